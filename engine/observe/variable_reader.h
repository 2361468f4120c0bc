// A source variable's value in one thread of a debug build that the simulator is running.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/debug_info.h"
#include "simulator/observer.h"

namespace warpglass {

/// The bytes of a variable of the running function, before the warp's next instruction; none where it has no value.
/// One that has yet to be assigned reads as zero.
std::optional<std::vector<std::byte>> readVariable(const SourceVariable& variable, const sim::WarpView& warp, int lane);

/// "37", "0.5", "true", "{2, 4, 0x1000}". Long arrays are cut short.
std::string formatVariable(const SourceType& type, std::span<const std::byte> bytes);

}  // namespace warpglass
