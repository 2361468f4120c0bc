// What the command line prints for people.
#pragma once

#include <string>
#include <vector>

#include "warpglass/catalog.h"
#include "warpglass/requests.h"
#include "warpglass/speed.h"
#include "warpglass/sweep.h"

namespace warpglass::cli {

std::string report(const Result& result);
std::string report(const LaunchSpeed& speed);
/// One line. `verdict` takes the place of the point's own.
std::string reportPoint(const Sweep& sweep, std::size_t point, std::string_view verdict = {});
/// Which points are estimated to be the fastest, ties included. Empty for a sweep that a GPU timed.
std::string reportFastest(const Sweep& sweep);
std::string report(const Machine& machine);
std::string report(const OperationInfo& operation);
std::string report(const std::vector<OperationInfo>& operations);

}  // namespace warpglass::cli
