// Experiment files, and the JSON that the command line prints.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/catalog.h"

namespace warpglass {

struct LaunchSpeed;
struct Machine;
struct Result;
struct Sweep;

std::string formatExperiment(const Experiment& experiment);
/// Throws a Refusal that names the key to blame, also for one that it does not know.
Experiment parseExperiment(std::string_view json);

/// Paths in the file start from the file's folder. A kernel that has a `file_name` and no `text` is read too.
Experiment readExperimentFile(const std::filesystem::path& path);
void writeExperimentFile(const std::filesystem::path& path, const Experiment& experiment);

/// Throws Refusal.
KernelSource readKernelFile(const std::filesystem::path& path);

std::string formatJson(const Result& result);
std::string formatJson(const Result& result, const std::vector<LaunchSpeed>& speeds);
std::string formatJson(const Sweep& sweep);
std::string formatJson(const Machine& machine);
std::string formatJson(const std::vector<OperationInfo>& operations);

}  // namespace warpglass
