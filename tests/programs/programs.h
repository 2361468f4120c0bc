// Running whole programs from tests.
#pragma once

#include "core/sandbox.h"
#include "support/running.h"
#include "warpglass/program.h"

namespace warpglass::testing {

/// The user's own, on the simulator.
inline Experiment ownProgram(std::vector<SourceFile> files, std::vector<std::string> arguments = {}) {
  return {.code = UserProgram{.files = std::move(files), .arguments = std::move(arguments), .confined = false},
          .device = {DeviceChoice::Kind::Simulator}};
}

/// Or else why it printed nothing.
inline std::string outputOf(const Result& result) {
  return result.program && !result.program->output.empty() ? result.program->output : result.summary.english();
}

}  // namespace warpglass::testing

#define SKIP_WITHOUT_CONFINEMENT()                                                           \
  do {                                                                                       \
    const ::warpglass::Text cause = ::warpglass::Sandbox::whyUnavailable();                  \
    if (!cause.empty()) GTEST_SKIP() << "Nothing can be confined here: " << cause.english(); \
  } while (false)
