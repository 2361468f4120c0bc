// warpglass-cli grade: every kernel in a folder against one operation, or every whole program.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/grade_table.h"
#include "cli/report.h"
#include "cli/submissions.h"
#include "exercises/exercise.h"
#include "exercises/expected_output.h"
#include "exercises/watchdog.h"
#include "options/experiment_options.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/program.h"
#include "warpglass/program_files.h"
#include "warpglass/requests.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;
using exercises::ExpectedOutput;

constexpr const char* kProgramsFlag = "--programs";

/// A program's own run has no reference. A submission's has its exit status, and may have the output to expect.
void judgeProgram(Result& result, const std::optional<ExpectedOutput>& expected) {
  if (result.verdict == Verdict::Fail || !result.program) return;
  const std::optional<Text> difference = expected ? expected->differenceFrom(result.program->output) : std::nullopt;
  result.verdict = difference ? Verdict::Fail : Verdict::Pass;
  result.summary = difference.value_or(expected ? say("It printed what is expected, and no mistake was found.")
                                                : say("It ended with status 0, and no mistake was found."));
  if (result.partlySearched()) result.summary = joined({result.summary, result.search->leftOut}, " ");
}

/// What the command line asks for, and the work of it.
class Grading {
 public:
  explicit Grading(Terminal& terminal) : terminal_(terminal) {}

  options::Syntax syntaxForKernels() {
    options::Syntax syntax{
        "warpglass-cli grade",
        "Checks every .cu file in a folder against an operation, and writes one CSV of verdicts.", given_.groups(),
        "For whole programs, see warpglass-cli grade --programs --help.\n"
        "For an exercise, with points and feedback, see warpglass-cli grade --exercise NAME --help."};
    options::dropOptions(syntax.groups, {"--kernel", "--save", "--notebook"});
    syntax.groups.push_back(gradingGroup());
    syntax.groups.back().options.push_back(
        options::flag("--unconfined", "Let submissions include any file that you can read", unconfined_));
    return syntax;
  }

  options::Syntax syntaxForPrograms() {
    options::Syntax syntax{"warpglass-cli grade",
                           "Builds and runs every program in a folder, confined, and writes one CSV of verdicts.",
                           given_.groupsForPrograms(),
                           "As in: warpglass-cli grade --programs hw1 --expect-output out.txt --csv grades.csv -- 1024",
                           &given_.program.arguments};
    options::dropOptions(syntax.groups, {"subject", "files", "--confined", "--unconfined", "--notebook"});
    syntax.groups.push_back(gradingGroup());
    std::vector<options::Option>& own = syntax.groups.back().options;
    own.insert(own.end(),
               {options::flag(kProgramsFlag, "Each file, and each subfolder, is a whole program", gradesPrograms_),
                {"--data", "FILE", "A file to put in each one's working folder",
                 [this](const std::string& file) { dataFiles_.emplace_back(file); }},
                options::text("--expect-output", "FILE", "What each is to print; * stands for any word", outputFile_),
                {"--tolerance", "X", "Allow printed numbers to be off by X * max(1, |expected|)",
                 [this](const std::string& value) { tolerance_ = options::parseAmount("--tolerance", value); }},
                options::flag("--unconfined", "Give submissions your rights", unconfined_)});
    return syntax;
  }

  ExitStatus run() {
    if (folder_.empty() || csvFile_.empty()) {
      throw Refusal(
          say("Name an operation, a folder and a CSV file: warpglass-cli grade OPERATION FOLDER --csv FILE. For whole "
              "programs, give --programs in place of the operation."));
    }
    const Experiment base = gradesPrograms_ ? baseForPrograms() : baseForKernels();
    plan_ = axes_.empty() ? Sweep{base} : planSweep(base, axes_);
    const std::vector<Submission> submissions = (gradesPrograms_ ? programsIn : kernelsIn)(folder_, terminal_);
    checkCsvFile(submissions);
    startEngine();

    std::size_t passed = 0;
    const auto gradeAll = [&] {
      for (const Submission& submission : submissions) passed += grade(submission);
    };
    // Ctrl-C or a lost link must not cost the rows that are done.
    terminal_.interruption().saveAfter(gradeAll, [this] {
      if (!rows_.empty()) writeFile(csvFile_, {gradeHeading(plan_), rows_});
    });
    terminal_.print(fmt::format("\n{} of {} submissions pass.\n", passed, submissions.size()));
    return passed == submissions.size() ? ExitStatus::Done : ExitStatus::Failed;
  }

 private:
  options::Group gradingGroup() {
    return {"Grading",
            {options::text("folder", "FOLDER", "The submissions; subfolders count too", folder_),
             options::overOption(axes_),
             options::text("--csv", "FILE", "Write a row for each submission and size", csvFile_)}};
  }

  Experiment baseForKernels() const {
    Experiment base = given_.subjectExperiment();
    if (!base.is<UserKernel>()) base.code.emplace<UserKernel>();
    base.inspect = Inspect::All;
    base.kernel().source.confined = !unconfined_;
    return given_.appliedTo(base);
  }

  Experiment baseForPrograms() {
    // On a GPU nothing would check what its kernels access.
    Experiment base =
        given_.appliedTo({.code = UserProgram{}, .device = {DeviceChoice::Kind::Simulator}, .inspect = Inspect::All});
    base.program().confined = !unconfined_;
    provide(base.program(), dataFiles_);
    if (!outputFile_.empty()) expected_ = {readFile(outputFile_, kMaxProgramBytes), tolerance_};
    return base;
  }

  void checkCsvFile(const std::vector<Submission>& submissions) const {
    std::vector<fs::path> inputs = dataFiles_;
    inputs.insert(inputs.end(), {outputFile_, given_.program.inputFile()});
    std::ranges::move(inputFilesOf(plan_), std::back_inserter(inputs));
    for (const Submission& submission : submissions) std::ranges::copy(submission.files, std::back_inserter(inputs));
    given_.checkOutputs(plan_.base, {{csvFile_, FileType::Csv}}, std::move(inputs));
  }

  void startEngine() {
    given_.engine.isolateEveryRun = true;
    engine_ = makeEngine(given_.engine);
    // A mistake of the teacher's is refused here, once.
    for (std::size_t point = 0; point < plan_.size(); ++point) {
      Experiment trial = plan_.experimentAt(point);
      if (gradesPrograms_) trial.program().files.push_back({"submission.cu"});
      engine_->ask(PreviewRun{trial}, terminal_.context());
    }
  }

  SweepPoint runPoint(const Submission& submission, std::size_t point) {
    Sweep sweep = plan_;
    try {
      sweep.base = withSubmission(std::move(sweep.base), submission);
    } catch (const Refusal& refusal) {
      return {.refusal = refusal.message()};
    }
    SweepPoint done = exercises::runUnlessStalled(*engine_, sweep, point, terminal_.context());
    options::Interruption::throwIfSignalled();
    if (gradesPrograms_ && done.result) judgeProgram(*done.result, expected_);
    return done;
  }

  bool grade(const Submission& submission) {
    terminal_.print(printable(submission.name.string(), LineBreaks::Escape) + '\n');
    Sweep graded = plan_;
    for (std::size_t point = 0; point < plan_.size(); ++point) {
      graded.points.push_back(runPoint(submission, point));
      {
        const auto lock = terminal_.interruption().lockWork();
        rows_ += gradeRow(submission.name, graded, point);
      }
      terminal_.print("  " + reportPoint(graded, point, gradeOf(graded.points.back())));
    }
    return std::ranges::all_of(graded.points, passes);
  }

  Terminal& terminal_;
  options::ExperimentOptions given_;
  std::vector<SweepAxis> axes_;
  std::string folder_, csvFile_, outputFile_;
  std::vector<fs::path> dataFiles_;
  double tolerance_ = 0;
  bool gradesPrograms_ = false, unconfined_ = false;

  Sweep plan_;  ///< That each submission's code is put into.
  std::optional<ExpectedOutput> expected_;
  std::unique_ptr<Engine> engine_;
  std::string rows_;
};

}  // namespace

ExitStatus gradeCommand(const options::Arguments& arguments, Terminal& terminal) {
  const auto namesExercise = [](const std::string& word) {
    return word.starts_with(kExerciseOption) || word.ends_with(exercises::kExerciseExtension);
  };
  if (std::ranges::find_if(arguments, namesExercise) < std::ranges::find(arguments, "--")) {
    return gradeExerciseCommand(arguments, terminal);
  }
  Grading grading(terminal);
  const bool forPrograms = std::ranges::find(arguments, kProgramsFlag) < std::ranges::find(arguments, "--");
  if (!terminal.parse(forPrograms ? grading.syntaxForPrograms() : grading.syntaxForKernels(), arguments)) {
    return ExitStatus::Done;
  }
  return grading.run();
}

}  // namespace warpglass::cli
