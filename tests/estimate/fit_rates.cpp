// fit_rates LIST TIMES CARD: prints the rates with which the model gives each microbenchmark the time that it took.
// A microbenchmark has the name of the one rate that it decides.
#include <fmt/core.h>

#include <cmath>

#include "estimate/timed_list.h"
#include "run/plan_estimate.h"
#include "run/preparation.h"

namespace warpglass {
namespace {

/// Rates bear on each other's benchmarks a little, so all are gone through several times.
constexpr int kSweeps = 4, kMostSteps = 6;
constexpr double kCloseEnough = 0.002;

struct Benchmark {
  std::string rate;
  Plan plan;
  PlanObservations observations;
  double us = 0;

  double errorWith(const estimate::Rates& rates) const {
    return std::log(estimatePlan(plan, observations, rates).estimate.us / us);
  }
};

/// By secants, within a factor of two of where it stood. It keeps the best value that it has tried.
void fit(const Benchmark& benchmark, estimate::Rates& rates) {
  double& rate = *estimate::namedRates(rates).at(benchmark.rate);
  const double start = rate;
  double last = rate, lastError = benchmark.errorWith(rates), best = rate, bestError = std::abs(lastError);
  rate *= 1.1;
  for (int step = 0; step < kMostSteps && bestError > kCloseEnough; ++step) {
    const double error = benchmark.errorWith(rates);
    if (std::abs(error) < bestError - kCloseEnough / 4) std::tie(best, bestError) = std::pair(rate, std::abs(error));
    if (error == lastError) break;
    const double next = rate - error * (rate - last) / (error - lastError);
    last = std::exchange(rate, std::clamp(next, start / 2, start * 2));
    lastError = error;
  }
  rate = best;
}

void takeTransfers(const testing::Times& times, estimate::Rates& rates) {
  rates.copyUs = times.at("copyUs");
  rates.nextLaunchUs = times.at("nextLaunchUs");
  rates.hostCallUs = times.at("hostCallUs");
  for (const char* name : {"pinnedGbs", "pageableUploadGbs", "pageableDownloadGbs"}) {
    *estimate::namedRates(rates).at(name) = testing::kLargeCopyBytes / (times.at(name) - rates.copyUs) / 1e3;
  }
}

}  // namespace
}  // namespace warpglass

int main(int count, char** given) try {
  using namespace warpglass;
  if (count != 4) throw std::invalid_argument("Usage: fit_rates LIST TIMES CARD");
  const testing::Times times = testing::readTimes(given[2]);
  const Card& card = findCard(given[3]);
  std::vector<Benchmark> benchmarks;
  for (auto& [name, experiment] : testing::readList(given[1])) {
    if (!times.contains(name)) {
      fmt::print(stderr, "{} has no time, and keeps its value.\n", name);
      continue;
    }
    experiment.device = {.kind = DeviceChoice::Kind::Simulator, .card = card.id};
    const Workload workload = prepareWorkload(experiment, {});
    benchmarks.push_back({name, workload.plan, observePlan(workload, {}), times.at(name)});
  }
  estimate::Rates rates = estimate::ratesOf(card);
  takeTransfers(times, rates);
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const Benchmark& benchmark : benchmarks) fit(benchmark, rates);
  }

  fmt::print("# Made by packaging/calibrate. rates.h says what each is.\n");
  for (const auto& [name, rate] : estimate::namedRates(rates)) fmt::print("{} {:.4g}\n", name, *rate);
  for (const Benchmark& benchmark : benchmarks) {
    const double error = std::expm1(benchmark.errorWith(rates));
    if (std::abs(error) > 0.02) fmt::print(stderr, "{} is still {:+.0f}% off.\n", benchmark.rate, 100 * error);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
