// Somebody's code for an exercise, and how it takes its place in the exercise's runs.
#pragma once

#include "exercises/exercise.h"

namespace warpglass::exercises {

struct Attempt {
  std::vector<SourceFile> files;
  std::vector<std::string> includeFolders;  ///< Where a kernel's own headers lie.
  bool confined = true;

  bool operator==(const Attempt&) const = default;
};

/// The user's own code in an experiment. It has no files if there is none.
Attempt attemptIn(const Experiment& experiment);

/// The file that holds the kernels: the one with the starter's name, or else the only .cu file. Throws Refusal.
const SourceFile& kernelFileOf(const Exercise& exercise, const Attempt& attempt);

/// The run of one size, without the solution's answer. Throws Refusal.
Experiment experimentOf(const Exercise& exercise, std::size_t size, const Attempt& attempt);

}  // namespace warpglass::exercises
