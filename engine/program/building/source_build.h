// Builds a program from its source files, with no Makefile.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "program/building/unit.h"
#include "warpglass/context.h"
#include "warpglass/finding.h"

namespace warpglass::program {

struct BuildTarget {
  int computeCapability = 90;
  bool isSimulator = true;
  /// What takes the calls: the stand-in, or NVIDIA's libraries.
  std::vector<fs::path> libraries;
  std::optional<fs::path> alwaysLoaded;
  std::vector<fs::path> headerFolders;  ///< Of libraries that lie outside the toolkit.
};

struct SourceBuild {
  std::string executable;  ///< Its bytes. Empty if there is an error.
  std::vector<UnitRecord> units;
  std::vector<Finding> findings;  ///< With the warnings.
};

/// Answers from the disk's cache for all that has not changed. Throws Refusal and Stopped.
SourceBuild buildFromSources(UserProgram program, const BuildTarget& target, const Context& context);

}  // namespace warpglass::program
