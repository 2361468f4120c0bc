// The calling thread's way to the engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "wire.h"

namespace warpglass::stand_in {

struct Stack {
  std::uint32_t size;
  std::uint64_t frames[wire::kMaxFrames];

  void capture();
};

/// False if the program was not started by Warpglass. Ends the program if the engine goes away.
bool ask(wire::Message::Kind kind, std::string_view name, const Stack& stack, std::span<const std::byte> arguments,
         std::span<std::byte> result);

/// Tells the engine of the files that were loaded since it was last told.
void announceCode();

void protect(std::uint64_t address, std::uint64_t bytes, wire::Protection protection);
/// Whether the engine may have taken away the right to access that byte.
bool isWatched(const void* address);

/// For a signal handler: if the fault came from an access that was only tried, it does not return.
void abandonAttempt();

}  // namespace warpglass::stand_in
