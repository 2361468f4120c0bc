// Confines a process with bubblewrap.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "core/process.h"

namespace warpglass {

/// What a confined process sees, each at its usual path, beside the system's programs, libraries and headers. It has
/// no network, no other process in sight and none of our environment. Paths that are missing are passed over.
struct Sandbox {
  static constexpr std::int64_t kScratchBytes = std::int64_t{256} << 20;

  std::vector<std::filesystem::path> readable;
  std::vector<std::filesystem::path> writable;
  std::vector<std::filesystem::path> devices;
  /// Like /tmp, it starts empty but for what is named above, holds kScratchBytes, and goes with the process.
  std::filesystem::path scratch;

  /// Empty where confinement works.
  static Text whyUnavailable();

  /// The same command, variables, folder, descriptors and limits, confined. Throws a Refusal that blames
  /// Culprit::Confinement.
  ProcessOptions confine(ProcessOptions options) const;
  /// bubblewrap tells of a signal as a shell does, by an exit status above 128.
  static Ending endingWithin(const Ending& ending);
};

}  // namespace warpglass
