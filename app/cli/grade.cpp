// warpglass-cli grade: every kernel in a folder against one operation.
#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <set>

#include "cli/commands.h"
#include "cli/report.h"
#include "options/experiment_options.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

/// Relative to the folder, in order. A learning platform's download often has a subfolder for each student.
std::vector<fs::path> submissionsIn(const fs::path& folder, Terminal& terminal) {
  std::error_code failed;
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, failed), end; !failed && entry != end; entry.increment(failed)) {
    if (std::error_code dangling; entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(dangling)) {
      files.insert(entry->path().lexically_relative(folder));
    }
  }
  if (failed) throw Refusal(say("Cannot read the folder %1: %2.", folder.string(), failed.message()));

  const auto isKernel = [](const fs::path& file) { return file.extension() == ".cu" || file.extension() == ".CU"; };
  if (std::ranges::none_of(files, isKernel)) throw Refusal(say("The folder %1 holds no .cu file.", folder.string()));
  std::vector<fs::path> kernels;
  for (const fs::path& file : files) {
    isKernel(file) ? kernels.push_back(file) : terminal.warn(say("Skipping %1, which is no .cu file.", file.string()));
  }
  return kernels;
}

/// Launches and the compiler have bounds of their own, and a search takes as long as it needs. This ends whatever else
/// hangs, so that grading can be left alone.
SweepPoint runUnlessStalled(Engine& engine, const Sweep& sweep, std::size_t point, const Context& context) {
  const std::chrono::duration<double> allowed(3 * sweep.base.timeoutSeconds + 30);
  std::stop_source stop;
  const std::stop_callback interrupt(context.stop, [&] { stop.request_stop(); });
  std::mutex mutex;
  std::condition_variable_any moved;
  std::pair<Phase, double> reached;
  const auto follow = [&](const Progress& progress) {
    context.report(progress);
    const std::scoped_lock lock(mutex);
    reached = {progress.phase, progress.fraction};
    moved.notify_one();
  };
  const std::jthread watchdog([&](const std::stop_token& finished) {
    std::unique_lock lock(mutex);
    for (auto seen = reached; moved.wait_for(lock, finished, allowed, [&] { return reached != seen; });) seen = reached;
    lock.unlock();
    stop.request_stop();
  });
  try {
    return runSweepPoint(engine, sweep, point, {stop.get_token(), follow});
  } catch (const Stopped&) {
    context.throwIfStopped();
    return {.refusal = say("It made no progress for %1.", duration(1e6 * allowed.count()))};
  }
}

SweepPoint gradePoint(Engine& engine, Sweep sweep, const fs::path& file, std::size_t point, const Context& context) {
  try {
    sweep.base.kernel().source.text = readKernelFile(file).text;
  } catch (const Refusal& refusal) {
    return {.refusal = refusal.message()};
  }
  sweep.base.kernel().source.fileName = file.filename();
  return runUnlessStalled(engine, sweep, point, context);
}

/// A mistake may lie in what was not searched, so such a run is no pass.
std::string_view gradeOf(const SweepPoint& point) {
  if (!point.result) return "refused";
  return !point.failed() && point.result->partlySearched() ? "incomplete" : nameOf(point.result->verdict);
}

bool passes(const SweepPoint& point) { return point.result && !point.failed() && !point.result->partlySearched(); }

std::string placeOf(const Finding& finding) {
  if (finding.line == 0) return "";
  return fmt::format("{}{}line {}: ", finding.file, finding.file.empty() ? "" : ", ", finding.line);
}

std::string kindsOf(const std::vector<Finding>& findings, Severity severity) {
  std::set<std::string_view> kinds;
  for (const Finding& finding : findings) {
    if (finding.severity == severity) kinds.insert(nameOf(finding.kind));
  }
  return fmt::format("{}", fmt::join(kinds, " "));
}

std::string gradeHeading(const Sweep& sweep) {
  std::vector<std::string> cells{"submission"};
  for (const SweepAxis& axis : sweep.axes) cells.insert(cells.end(), axis.keys.begin(), axis.keys.end());
  cells.insert(cells.end(), {"verdict", "summary", "errors", "advice", "mismatches", "median_us", "findings"});
  return csvLine(cells);
}

std::string gradeRow(const fs::path& submission, const Sweep& sweep, std::size_t point) {
  std::vector<std::string> cells{submission};
  for (std::size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    cells.insert(cells.end(), sweep.axes[axis].keys.size(), sweep.axes[axis].values[sweep.placeOf(point, axis)]);
  }
  const auto& [result, refusal] = sweep.points[point];
  if (!result) {
    cells.insert(cells.end(), {"refused", refusal.english(), "", "", "", "", ""});
    return csvLine(cells);
  }
  std::vector<std::string> findings;
  for (const Finding& finding : result->findings) {
    findings.push_back(placeOf(finding) + finding.message.english());
  }
  const auto time = measure(*result, Measure::Time);
  cells.insert(
      cells.end(),
      {std::string(gradeOf(sweep.points[point])), result->summary.english(), kindsOf(result->findings, Severity::Error),
       kindsOf(result->findings, Severity::Advice), result->check() ? std::to_string(result->check()->mismatches) : "",
       time ? fmt::format("{:.6g}", time->value) : "", fmt::format("{}", fmt::join(findings, " | "))});
  return csvLine(cells);
}

/// The sweep that each submission's text is put into.
Sweep planGrading(const options::ExperimentOptions& given, std::vector<SweepAxis> axes) {
  Experiment base = given.subjectExperiment();
  if (!base.is<UserKernel>()) base.code.emplace<UserKernel>();
  base.inspect = Inspect::All;
  base = given.appliedTo(base);
  return axes.empty() ? Sweep{base} : planSweep(base, std::move(axes));
}

}  // namespace

ExitStatus gradeCommand(const options::Arguments& arguments, Terminal& terminal) {
  options::ExperimentOptions given;
  std::vector<SweepAxis> axes;
  std::string folder, csvFile;
  bool unconfined = false;
  options::Syntax syntax{"warpglass-cli grade",
                         "Checks every .cu file in a folder against an operation, and writes one CSV of verdicts.",
                         given.groups()};
  for (options::Group& group : syntax.groups) {
    std::erase_if(group.options, [](const options::Option& option) {
      return option.name == "--kernel" || option.name == "--save" || option.name == "--notebook";
    });
  }
  syntax.groups.push_back(
      {"Grading",
       {options::text("folder", "FOLDER", "The submissions; subfolders count too", folder), options::overOption(axes),
        options::text("--csv", "FILE", "Write a row for each submission and size", csvFile),
        options::flag("--unconfined", "Let submissions #include any file that you can read", unconfined)}});
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  if (folder.empty() || csvFile.empty()) {
    throw Refusal(say("Name an operation, a folder and a CSV file: warpglass-cli grade OPERATION FOLDER --csv FILE."));
  }

  Sweep plan = planGrading(given, std::move(axes));
  plan.base.kernel().source.confined = !unconfined;
  const std::vector<fs::path> submissions = submissionsIn(folder, terminal);
  std::vector<fs::path> inputs = inputFilesOf(plan);
  for (const fs::path& submission : submissions) inputs.push_back(folder / submission);
  given.checkOutputs(plan.base, {{csvFile, FileType::Csv}}, std::move(inputs));

  given.engine.isolateEveryRun = true;
  const std::unique_ptr<Engine> engine = makeEngine(given.engine);
  // A mistake of the teacher's is refused here, once.
  for (std::size_t point = 0; point < plan.size(); ++point) {
    engine->ask(PreviewRun{plan.experimentAt(point)}, terminal.context());
  }

  std::string rows;
  std::size_t passed = 0;
  const auto gradeAll = [&] {
    for (const fs::path& submission : submissions) {
      terminal.print(printable(submission.string(), LineBreaks::Escape) + '\n');
      Sweep graded = plan;
      for (std::size_t point = 0; point < plan.size(); ++point) {
        graded.points.push_back(gradePoint(*engine, plan, folder / submission, point, terminal.context()));
        options::Interruption::throwIfSignalled();
        {
          const auto lock = terminal.interruption().lockWork();
          rows += gradeRow(submission, graded, point);
        }
        terminal.print("  " + reportPoint(graded, point, gradeOf(graded.points.back())));
      }
      passed += std::ranges::all_of(graded.points, passes);
    }
  };
  // Ctrl-C or a lost link must not cost the rows that are done.
  terminal.interruption().saveAfter(gradeAll, [&] {
    if (!rows.empty()) writeFile(csvFile, {gradeHeading(plan), rows});
  });
  terminal.print(fmt::format("\n{} of {} submissions pass.\n", passed, submissions.size()));
  return passed == submissions.size() ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace warpglass::cli
