#include "run/simulation_time.h"

#include <algorithm>

#include "core/stopwatch.h"
#include "run/preparation.h"
#include "simulated/simulated_plan.h"
#include "warpglass/catalog.h"

namespace warpglass {
namespace {

constexpr std::int64_t kProbeInstructions = 10'000'000, kProbeBlocks = 1 << 16;
constexpr double kProbeBytes = 16 << 20;
constexpr double kComfortableSeconds = 2;

double effortOf(const Plan& plan) { return plan.work.flops + plan.work.bytes; }

/// The plan with its largest size halved that can be. What only fitted the old sizes goes back to its default.
std::optional<Plan> halved(const Plan& plan) {
  if (plan.experiment.operation.empty()) return std::nullopt;
  Experiment smaller = plan.experiment;
  if (smaller.is<BuiltIn>()) smaller.grid.reset();
  std::erase_if(smaller.inputs, [](const auto& input) { return input.second.kind >= Fill::Kind::List; });

  std::vector<std::int64_t*> sizes;
  for (const ParameterInfo& parameter : findOperation(smaller.operation).parameters) {
    if (!parameter.byDefault) {
      smaller.parameters.erase(parameter.name);
    } else if (parameter.kind == ParameterInfo::Kind::Size) {
      sizes.push_back(&std::get<std::int64_t>(smaller.parameters.at(parameter.name)));
    }
  }
  std::ranges::stable_sort(sizes, std::greater{}, [](const std::int64_t* size) { return *size; });
  for (std::int64_t* size : sizes) {
    const std::int64_t whole = std::exchange(*size, *size / 2);
    try {
      if (Plan candidate = planWithoutCompiling(smaller); effortOf(candidate) < effortOf(plan)) return candidate;
    } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): this size cannot shrink, but the next may.
    }
    *size = whole;
  }
  return std::nullopt;
}

/// From the time that some of the main launch's blocks take. None if not even one ends within the probe's budget.
std::optional<double> probeSeconds(const Experiment& experiment, const Context& context) {
  const Workload workload = prepareWorkload(experiment, {context.stop});
  const Plan& plan = workload.plan;
  if (std::ranges::any_of(plan.launchNotes, &LaunchNote::breaksLimit)) return 0;

  const KernelStep* kernel = plan.mainKernel();
  if (!kernel) return 0;
  SimulatedPlan::StepCode code = SimulatedPlan::codeOf(plan);
  code[plan.mainStep]->module(Build::Optimised, context.stop);
  SimulatedPlan pass(plan, workload.images, std::move(code));
  sim::Options options{.blocks = blocksInOrder(kernel->shape.grid, kProbeBlocks),
                       .instructionBudget = kProbeInstructions};
  const Stopwatch stopwatch;
  const sim::Outcome outcome = pass.run(plan.mainStep, std::move(options), {context.stop}, Phase::Inspect);
  if (outcome.blocksCompleted == 0) return std::nullopt;

  double blocks = 0;
  for (const Step& step : plan.steps) {
    if (const auto* launch = std::get_if<KernelStep>(&step.action))
      blocks += static_cast<double>(launch->shape.grid.volume());
  }
  return stopwatch.seconds() * blocks / static_cast<double>(outcome.blocksCompleted);
}

/// Probes a smaller problem where this one's inputs, or its single blocks, would take too long.
double simulationSeconds(const Plan& plan, const Context& context) {
  // The user's own grid would not shrink with the sizes.
  const bool scales = plan.experiment.is<BuiltIn>() || !plan.experiment.grid;
  const std::optional<Plan> smaller = scales ? halved(plan) : std::nullopt;
  if (plan.work.bytes <= kProbeBytes || !smaller) {
    if (const auto seconds = probeSeconds(plan.experiment, context)) return *seconds;
  }
  return smaller ? simulationSeconds(*smaller, context) * effortOf(plan) / effortOf(*smaller) : 0;
}

}  // namespace

SimulationForecast forecastSimulation(const Experiment& experiment, const Context& context) {
  const Plan plan = planWithoutCompiling(experiment);
  if (plan.device.isGpu() || namesLibrary(experiment) ||
      std::ranges::any_of(plan.launchNotes, &LaunchNote::breaksLimit))
    return {};

  SimulationForecast forecast;
  try {
    forecast.seconds = simulationSeconds(plan, context) * static_cast<double>(experiment.samples.value_or(1));
  } catch (const CompileFailure&) {
    return {};  // The run will say so at once.
  }
  if (forecast.seconds <= kLongSimulationSeconds) return forecast;

  for (auto smaller = halved(plan); smaller; smaller = halved(*smaller)) {
    forecast.smaller = smaller->experiment;
    if (forecast.seconds * effortOf(*smaller) / effortOf(plan) <= kComfortableSeconds) break;
  }
  return forecast;
}

}  // namespace warpglass
