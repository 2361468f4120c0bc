// A program's calls of NVIDIA's libraries, which the CPU computes on the simulated device's memory.
#pragma once

#include "program/runtime/functions.h"

namespace warpglass::runtime {

/// Serves it, and gives the finding if it fails. The symbol may have a version that the call's own name leaves out.
Functions::Returned serveLibraryCall(Call& call, std::string_view symbol, std::span<const std::byte> arguments);

}  // namespace warpglass::runtime
