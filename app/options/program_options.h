// The options that describe a whole program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "options/parser.h"
#include "warpglass/experiment.h"

namespace warpglass::options {

/// Part of ExperimentOptions, whose subject is the program's first file.
class ProgramOptions {
 public:
  Arguments arguments;  ///< For Syntax::afterDashes.

  Group group();

  /// Whether it is a source file or an executable, and so neither an operation nor an experiment's file.
  static bool namesProgram(const std::string& subject);
  /// The user's own files, which run with the user's rights. Throws Refusal.
  UserProgram read(const std::string& subject) const;
  /// Throws a Refusal if any was given, and the experiment is no program.
  void applyTo(Experiment& experiment) const;
  const std::string& inputFile() const { return inputFile_; }
  bool givesInput() const { return !inputFile_.empty(); }

 private:
  Option noting(Option option);

  std::vector<std::string> moreFiles_;
  UserProgram given_;
  std::string inputFile_;
  std::optional<bool> confined_;
  std::string firstGiven_;
};

}  // namespace warpglass::options
