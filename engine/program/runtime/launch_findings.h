// Puts what the simulator found in a launch into the terms of the program that made it.
#pragma once

#include <vector>

#include "program/runtime/work.h"
#include "warpglass/finding.h"

namespace warpglass::runtime {

struct Session;

struct LaunchStory {
  KernelWork work;
  SourceLine source;
  /// Some that it reaches, with the names that its findings have for them.
  std::vector<std::pair<std::string, BufferStory>> buffers;
};

/// Names its files as the user does, and gives it a remedy in the host's code where that has the cause. False for
/// one that is about a library's own kernel, and no concern of the user's.
bool explain(Finding& finding, const LaunchStory& launch, Session& session);

/// For an access near no buffer: blames an argument that points to the host's memory, if one does. This must be asked
/// while the memory is as the launch found it.
void blameHostPointer(Finding& finding, const LaunchStory& launch, Session& session);

/// The values among a launch's parameters that may be pointers, in order.
std::vector<Address> wordsOf(std::span<const std::byte> parameters);

}  // namespace warpglass::runtime
