// Launches to observe.
#pragma once

#include "support/running.h"
#include "warpglass/traces.h"

namespace warpglass::testing {

inline Experiment launched(Experiment experiment, Dim3 grid, Dim3 block) {
  experiment.grid = grid;
  experiment.block = block;
  return experiment;
}

inline Experiment product(const char* kernel, std::int64_t m, std::int64_t n, std::int64_t k) {
  return quick("matmul", kernel, {{"m", m}, {"n", n}, {"k", k}});
}

/// A kernel whose one parameter is `int* out`, of 64 elements.
inline Experiment kernelWithBody(const std::string& body, Dim3 grid, Dim3 block) {
  Experiment experiment = quick("", "", {});
  experiment.code = UserKernel{.source = {"own.cu", "__global__ void own(int* out) {\n" + body + "\n}\n"},
                               .arguments = {{"out", "i32[64]"}}};
  return launched(experiment, grid, block);
}

/// The first line of a text that holds these words, from 1.
inline int lineWith(const std::string& source, const std::string& words) {
  return 1 + static_cast<int>(std::ranges::count(source.substr(0, source.find(words)), '\n'));
}

inline LaunchSurvey observeAll(const Experiment& experiment, Engine& observer = engine()) {
  LaunchSurvey survey;
  while (!survey.finished) survey = observer.ask(ObserveLaunch{{experiment}, 1}, {});
  return survey;
}

}  // namespace warpglass::testing
