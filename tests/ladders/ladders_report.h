// What the ladders' benchmark measured, as Markdown and as a chart.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "ladders/ladders_entries.h"
#include "warpglass/device.h"

namespace warpglass::testing {

struct Measurement {
  std::string name;
  double medianUs = 0;
  std::string rate;  ///< "52.1 TFLOP/s"
};

/// One piece of work, done by a library and by some rungs.
struct Contest {
  Entry entry;
  Measurement library;             ///< As it is called by default.
  std::optional<double> searchUs;  ///< Of the winner of its search, if it has one.
  bool lacksSearch = false;        ///< The library has one, but it was left out, failed or was offered nothing.
  bool searchIsRough = false;      ///< Its winner missed the tolerance.
  std::vector<Measurement> rungs;

  double libraryUs() const { return std::min(library.medianUs, searchUs.value_or(library.medianUs)); }
  double shareOf(const Measurement& rung) const { return libraryUs() / rung.medianUs; }
  double share() const { return shareOf(rungs.back()); }
  double shareOfDefault() const { return library.medianUs / rungs.back().medianUs; }
};

std::string ladderTables(const std::vector<Contest>& contests, const DeviceInfo& device);
/// An SVG of the headlines.
std::string ladderChart(const std::vector<Contest>& contests, const DeviceInfo& device);
/// A line for each headline or suite whose share is below its floor.
std::string missedFloors(const std::vector<Contest>& contests);

}  // namespace warpglass::testing
