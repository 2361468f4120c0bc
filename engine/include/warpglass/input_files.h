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

/// Whether the path is in or below the folder, at the end of any links.
bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder);
/// For a program that a file in `folder` describes: adds the files of these names, and the headers that it includes.
/// Whoever wrote that file may not choose what else of the user's it gets, so nothing outside the folder is read.
/// Throws Refusal.
void addFilesWithin(const std::filesystem::path& folder, const std::vector<std::string>& names, UserProgram& program);
/// One such file's contents.
std::string readFileWithin(const std::filesystem::path& folder, const std::string& name);

/// Reads the tensors into the experiment, for an engine that cannot reach them, and adds their paths to `attached`.
/// Throws Refusal.
void attachInputFiles(Experiment& experiment, std::set<std::string>& attached);
void detachInputFiles(Experiment& experiment, const std::set<std::string>& attached);

}  // namespace warpglass
