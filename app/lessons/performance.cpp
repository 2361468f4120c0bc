#include "lessons/performance.h"

#include <algorithm>

#include "warpglass/confinement.h"
#include "warpglass/plain_text.h"

namespace warpglass::lessons {
namespace {

bool hasCodeOf(const Experiment& ran, const Experiment& asked) {
  if (asked.is<BuiltIn>()) return true;
  if (ran.code.index() != asked.code.index()) return false;
  if (asked.is<UserKernel>()) return ran.kernel().source.text == asked.kernel().source.text;
  const UserProgram &one = ran.program(), &other = asked.program();
  const auto ranWith = [&one](const SourceFile& file) {
    return std::ranges::any_of(one.files,
                               [&](const SourceFile& its) { return trimmed(its.text) == trimmed(file.text); });
  };
  return one.arguments == other.arguments && one.defines == other.defines && std::ranges::all_of(other.files, ranWith);
}

/// A run's experiment has its defaults filled in, so it may say more than the lesson does.
bool isRunOf(const Experiment& ran, const Experiment& asked) {
  const auto ranWith = [&ran](const auto& parameter) {
    const auto found = ran.parameters.find(parameter.first);
    return found != ran.parameters.end() && formatValue(found->second) == formatValue(parameter.second);
  };
  return ran.operation == asked.operation &&
         (asked.implementation.empty() || ran.implementation == asked.implementation) &&
         std::ranges::all_of(asked.parameters, ranWith) && (!asked.grid || ran.grid == asked.grid) &&
         (!asked.block || ran.block == asked.block) && hasCodeOf(ran, asked);
}

bool isSweepOf(const Sweep& ran, const Trial& asked) {
  const auto sameAxis = [](const SweepAxis& one, const SweepAxis& other) {
    return one.keys == other.keys && one.values == other.values;
  };
  return isRunOf(ran.base, asked.experiment) && std::ranges::equal(ran.axes, asked.axes, sameAxis);
}

}  // namespace

DeviceInfo deviceChosen(Engine& engine, const DeviceChoice& choice, const Context& context) {
  return engine.ask(PreviewRun{{.code = UserKernel{}, .device = choice}}, context).device;
}

Result resultOfRefusal(Experiment experiment, DeviceInfo device, const Refusal& why) {
  Result result{.experiment = std::move(experiment),
                .verdict = Verdict::Fail,
                .summary = why.message(),
                .device = std::move(device)};
  if (const auto* library = dynamic_cast<const LibraryRefusal*>(&why)) result.libraryCall = library->call();
  return result;
}

std::vector<Outcome> perform(Engine& engine, const Step& step, const DeviceChoice& device, const Context& context) {
  std::vector<Outcome> outcomes;
  for (const Trial& trial : step.trials) {
    Experiment experiment = trial.experiment;
    experiment.device = device;
    if (trial.axes.empty()) {
      try {
        outcomes.emplace_back(trial.onlyEstimated ? engine.ask(EstimateRun{experiment}, context)
                                                  : engine.ask(Run{experiment}, context));
      } catch (const Refusal& why) {
        if (why.culprit() == Culprit::Confinement) throw;
        outcomes.emplace_back(resultOfRefusal(experiment, deviceChosen(engine, device, context), why));
      }
      continue;
    }
    Sweep sweep = planSweep(experiment, trial.axes);
    sweep.onlyEstimates = trial.onlyEstimated;
    while (sweep.points.size() < sweep.size())
      sweep.points.push_back(runSweepPoint(engine, sweep, sweep.points.size(), context));
    outcomes.emplace_back(std::move(sweep));
  }
  return outcomes;
}

Notebook readRecording(const std::filesystem::path& lessonFile) {
  const std::filesystem::path path = recordingPathOf(lessonFile);
  std::error_code unreachable;
  Notebook recording = std::filesystem::exists(path, unreachable) ? readNotebook(path) : Notebook();
  confineKernels(recording, path);
  return recording;
}

void addToRecording(Notebook& recording, Outcome outcome) {
  if (auto* result = std::get_if<Result>(&outcome)) return recording.runs.push_back(std::move(*result));
  recording.sweeps.push_back(std::get<Sweep>(std::move(outcome)));
}

std::vector<Outcome> replay(const Lesson& lesson, std::size_t step, const Notebook& recording) {
  std::size_t run = 0, sweep = 0;
  for (std::size_t earlier = 0; earlier < step; ++earlier) {
    if (!lesson.steps[earlier].needsGpu) continue;
    for (const Trial& trial : lesson.steps[earlier].trials) ++(trial.axes.empty() ? run : sweep);
  }
  std::vector<Outcome> outcomes;
  for (const Trial& trial : lesson.steps[step].trials) {
    if (trial.axes.empty() && run < recording.runs.size() &&
        isRunOf(recording.runs[run].experiment, trial.experiment)) {
      outcomes.emplace_back(std::in_place_type<Result>, recording.runs[run++]);
    } else if (!trial.axes.empty() && sweep < recording.sweeps.size() && isSweepOf(recording.sweeps[sweep], trial)) {
      outcomes.emplace_back(std::in_place_type<Sweep>, recording.sweeps[sweep++]);
    } else {
      throw Refusal(
          say("Step %1 needs a GPU, and the lesson has no recording of it as it now stands. To make one, run "
              "warpglass-cli lesson FILE --record on a computer with a GPU.",
              step + 1));
    }
  }
  return outcomes;
}

}  // namespace warpglass::lessons
