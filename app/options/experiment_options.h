// The options that describe a run, which both programs take.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "options/parser.h"
#include "options/program_options.h"
#include "warpglass/experiment.h"
#include "warpglass/outputs.h"
#include "warpglass/remote.h"

namespace warpglass {
struct Result;
struct SweepAxis;
}  // namespace warpglass

namespace warpglass::options {

/// Put `groups()` in a Syntax, parse, and then ask for the experiment. It must not move in between.
class ExperimentOptions {
 public:
  std::string subject;  ///< The positional argument: an operation or a file. May be empty.
  std::vector<std::pair<std::string, std::string>> saves;  ///< Tensors, each with its file.
  std::string notebook;
  EngineOptions engine;
  ProgramOptions program;
  std::filesystem::path folder;  ///< Where the paths of code and tensors start, if not in the working folder.

  std::vector<Group> groups();
  /// To follow groups(). With it the subject may be a whole program.
  Group programGroup();
  /// In place of both: only those that apply to a whole program.
  std::vector<Group> groupsForPrograms();

  /// Whether a subject or a kernel was given.
  bool namesExperiment() const { return !subject.empty() || !kernelFile_.empty(); }
  /// The subject, an operation or an experiment file, with the options applied and without. Both throw Refusal.
  Experiment experiment() const { return appliedTo(subjectExperiment()); }
  Experiment subjectExperiment() const;
  /// The options applied to another experiment, such as the opening one or a lesson's.
  Experiment appliedTo(Experiment base) const;

  /// Before a run is spent on it, refuses a --save, a --notebook or one of the command's `further` outputs that is
  /// bound to fail, or would overwrite a file that the experiment reads, one of `moreInputs` or one of another type.
  void checkOutputs(const Experiment& experiment, std::vector<OutputFile> further = {},
                    std::vector<std::filesystem::path> moreInputs = {}) const;
  /// Carries out --save and --notebook. Throws Refusal.
  void writeOutputs(Engine& source, const Result& result, const Context& context) const;

 private:
  using Edit = std::function<void(Experiment&, const std::string& value)>;
  Option edit(std::string name, std::string valueName, std::string help, Edit change);
  Group problemGroup();
  Group kernelGroup();
  Group runGroup();
  Group outputGroup();

  std::string kernelFile_;
  bool givesArguments_ = false, takesPrograms_ = false;
  std::vector<std::function<void(Experiment&)>> edits_;
};

/// From what follows `warpglass-cli run`, such as {"matmul", "--set", "m=64"}. Throws Refusal.
Experiment parseExperimentArguments(const Arguments& arguments);

/// A number, 0 or more. Throws a Refusal that names `option`.
double parseAmount(const char* option, const std::string& given);

/// --over, which adds to `axes`.
Option overOption(std::vector<SweepAxis>& axes);

/// The catalog's operations, one a line, for the foot of --help.
std::string operationsHelp();

}  // namespace warpglass::options
