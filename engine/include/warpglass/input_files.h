// The files that an experiment reads: its code and its tensors.
#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass {

struct Sweep;

/// What no save may overwrite.
std::vector<std::filesystem::path> inputFilesOf(const Experiment& experiment);
std::vector<std::filesystem::path> inputFilesOf(const Sweep& sweep);  ///< Of all its points.

/// For an experiment that was read from a file in `folder`: makes its relative paths start from there.
void rebaseInputFiles(Experiment& experiment, const std::filesystem::path& folder);
/// The reverse, for one that is to be saved in `file`.
Experiment seenFrom(Experiment experiment, const std::filesystem::path& file);

/// Reads the tensors into the experiment, for an engine that cannot reach them, and adds their paths to `attached`.
/// Throws Refusal.
void attachInputFiles(Experiment& experiment, std::set<std::string>& attached);
void detachInputFiles(Experiment& experiment, const std::set<std::string>& attached);

}  // namespace warpglass
