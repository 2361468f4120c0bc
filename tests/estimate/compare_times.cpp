// compare_times LIST TIMES CARD [RATES]: holds the estimates for a list against the times that it took on a card.
#include <fmt/core.h>

#include "core/stopwatch.h"
#include "estimate/timed_list.h"
#include "plan/inputs.h"
#include "run/plan_estimate.h"
#include "run/preparation.h"
#include "warpglass/files.h"

int main(int count, char** given) try {
  using namespace warpglass;
  if (count < 4) throw std::invalid_argument("Usage: compare_times LIST TIMES CARD [RATES]");
  const testing::Times times = testing::readTimes(given[2]);
  const Card& card = findCard(given[3]);
  const estimate::Rates rates = count > 4 ? estimate::parseRates(readFile(given[4], 1 << 20)) : estimate::ratesOf(card);
  fmt::print("name,measured_us,us,low_us,high_us,limit,seconds\n");
  for (auto& [name, experiment] : testing::readList(given[1])) {
    if (!times.contains(name)) continue;
    const Stopwatch stopwatch;
    experiment.device = {.kind = DeviceChoice::Kind::Simulator, .card = card.id};
    const Workload workload = prepareWorkload(experiment, {});
    const Estimate estimate = estimatePlan(workload.plan, observePlan(workload, {}), rates).estimate;
    fmt::print("{},{},{:.2f},{:.2f},{:.2f},{},{:.2f}\n", name, times.at(name), estimate.us, estimate.lowUs,
               estimate.highUs, nameOf(estimate.limit), stopwatch.seconds());
    std::fflush(stdout);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
