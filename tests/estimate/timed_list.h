// Lists of experiments to time on a GPU, and the times that they took.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass::testing {

constexpr std::int64_t kLargeCopyBytes = 64 << 20;

struct Listed {
  std::string name;
  Experiment experiment;
};

/// Each line is a name and the options of `warpglass-cli run`, with paths from the list's folder. # starts a comment.
std::vector<Listed> readList(const std::filesystem::path& file);

/// Each line is a name and microseconds.
using Times = std::map<std::string, double>;
Times readTimes(const std::filesystem::path& file);

}  // namespace warpglass::testing
