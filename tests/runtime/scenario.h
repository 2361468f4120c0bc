// Runs one scenario of a program in data/.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "program/program_runner.h"
#include "simulated/simulator_session.h"
#include "warpglass/files.h"
#include "warpglass/program.h"

namespace warpglass::testing {

inline SourceFile scenarioFile(const std::string& name) {
  const std::string path = "tests/runtime/data/" + name;
  return {path, readFile(path, kMaxSourceBytes)};
}

inline program::FinishedProgram runScenario(const std::string& file, const std::string& name,
                                            const program::RunOptions& options = {}) {
  const UserProgram code{.files = {scenarioFile(file)}, .arguments = {name}, .confined = false};
  return program::runProgram({.code = code}, simulatorDevice(), {}, options);
}

inline std::string errorsOf(const Result& result) {
  std::string errors;
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::Error)
      errors += std::to_string(finding.line) + ": " + finding.message.english() + "\n";
  }
  return errors;
}

}  // namespace warpglass::testing
