// The rows that grading writes.
#pragma once

#include <filesystem>
#include <string>

#include "warpglass/sweep.h"

namespace warpglass::cli {

/// A mistake may lie in what was not searched, so such a run is no pass.
bool passes(const SweepPoint& point);
std::string_view gradeOf(const SweepPoint& point);  ///< pass, fail, incomplete or refused.

// As lines of CSV.
std::string gradeHeading(const Sweep& sweep);
std::string gradeRow(const std::filesystem::path& submission, const Sweep& sweep, std::size_t point);

}  // namespace warpglass::cli
