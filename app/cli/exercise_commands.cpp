// The commands for exercises: trying one, handing it out, and marking a class.
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "cli/commands.h"
#include "cli/marker.h"
#include "cli/marks_formats.h"
#include "exercises/shelf.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/outputs.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char *kPageName = "feedback.html", *kResultsName = "results.json";

options::Option unconfinedFlag(bool& unconfined) {
  return options::flag("--unconfined", "Give your rights to the exercise's code and to submissions", unconfined);
}

options::Option wordsOption(const char* valueName, const char* help, std::vector<std::string>& words) {
  return {"words", valueName, help, [&words](const std::string& word) { words.push_back(word); }};
}

void makeFolder(const fs::path& folder) {
  std::error_code failed;
  fs::create_directories(folder, failed);
  if (failed) throw Refusal(say("Cannot write %1: %2.", folder.string(), failed.message()));
}

std::string listOfExercises() {
  std::string list;
  for (const exercises::ShelvedExercise& known : exercises::builtInExercises()) {
    list += fmt::format("{:<20}{}\n", known.name, titleOf(known));
  }
  return list;
}

std::string describeTask(const exercises::Exercise& exercise) {
  std::string text = fmt::format("{}\n\n{}\n\n", exercise.title, fmt::join(exercise.task, "\n\n"));
  for (std::size_t size = 0; size < exercise.sizes.size(); ++size) {
    text += fmt::format("{:>6}  {}{}\n", exercises::formatPoints(exercise.sizes[size].points), exercise.titleOf(size),
                        exercise.parts[exercise.sizes[size].part].hidden ? " (hidden)" : "");
  }
  return text + fmt::format("{:>6}  points in all\n", exercises::formatPoints(exercise.points()));
}

/// A file that is there may be hours of work.
void writeNewFiles(const fs::path& folder, const std::vector<SourceFile>& files, Terminal& terminal) {
  for (const SourceFile& file : files) {
    std::error_code absent;
    if (!fs::exists(fs::symlink_status(folder / file.name, absent))) continue;
    throw Refusal(say("%1 is there already, and is left as it is.", (folder / file.name).string()));
  }
  if (!folder.empty()) makeFolder(folder);
  for (const SourceFile& file : files) {
    writeFile(folder / file.name, {file.text});
    terminal.print(fmt::format("Wrote {}\n", (folder / file.name).string()));
  }
}

struct OneStudent {
  std::vector<fs::path> places;
  std::string pageFile, resultsFile;
  bool json = false;
};

/// Gives whether every size passes.
bool markOne(const std::string& name, const OneStudent& asked, bool confined, Terminal& terminal) {
  const exercises::Exercise exercise = exercises::readExercise(name);
  HandIns handIns = readStudent(asked.places);
  handIns.inputs.emplace_back(name);
  checkOutputFiles({{asked.pageFile, FileType::Feedback}, {asked.resultsFile, FileType::Marks}}, handIns.inputs);
  for (const Text& skipped : handIns.skipped) terminal.warn(skipped);

  const HandIn& student = handIns.students.front();
  const exercises::Marks marks = Marker(exercise, confined, terminal.context()).mark(student, terminal.context());
  const MarkedWork work{exercise, student, marks};
  if (!asked.pageFile.empty()) writeFile(asked.pageFile, {formatFeedbackPage(work)});
  if (!asked.resultsFile.empty()) writeFile(asked.resultsFile, {formatGradescope(work)});
  terminal.print(asked.json ? formatGradescope(work) : reportMarks(work));
  return allPass(marks);
}

void writeHandout(const std::string& name, const fs::path& file, bool confined, Terminal& terminal) {
  const std::string text = exercises::readExerciseText(name);
  const exercises::Exercise exercise = exercises::parseExercise(text, name);
  if (typeByName(file) != FileType::Exercise) {
    throw Refusal(say("The name %1 must end in %2.", file.string(), exercises::kExerciseExtension));
  }
  checkOutputFiles({{file, FileType::Exercise}}, {name});
  std::error_code absent;
  if (fs::file_size(file, absent) > 0 && !absent && !exercises::readExercise(fs::path(".") / file).answers) {
    throw Refusal(say("%1 is a teacher's copy of an exercise, and is left as it is.", file.string()));
  }
  Marker marker(exercise, confined, terminal.context());
  marker.checkSolution(terminal.context());
  const exercises::Marks untouched = marker.mark({.files = exercise.starter}, terminal.context());
  writeFile(file, {formatHandout(text, exercise, marker.answers())});
  terminal.print(fmt::format("{}The starter earns {}.\nWrote {}\n",
                             exercise.solution.empty() ? "" : "The solution earns all points. ",
                             MarkedWork{exercise, {}, untouched}.score(), file.string()));
}

class ClassMarking {
 public:
  explicit ClassMarking(Terminal& terminal) : terminal_(terminal) {}

  options::Syntax syntax() {
    const auto takeJobs = [this](const std::string& given) {
      const Value count = parseValue(given);
      const auto* whole = std::get_if<std::int64_t>(&count);
      if (!whole || *whole < 1 || *whole > kMostJobs) {
        throw Refusal(say("--jobs takes a whole number from 1 to %1, not “%2”.", kMostJobs, given));
      }
      jobs_ = *whole;
    };
    return {
        "warpglass-cli grade",
        "Marks every submission for an exercise, confined, on the simulator.",
        {{"Options",
          {wordsOption("EXERCISE SUBMISSIONS…", "A .exercise file; a folder, or the zip from Canvas or Moodle", words_),
           options::text(kExerciseOption, "NAME|FILE", "In place of the first word; a built-in one too", name_),
           options::text("--csv", "FILE", "Write a row for each student", csvFile_),
           options::text("--feedback", "FOLDER", "Write feedback.html and results.json for each student", feedback_),
           options::text("--gradescope", "FILE", "Take the submissions as one student's, and write results.json",
                         resultsFile_),
           {"--jobs", "N", "Submissions to mark at once; by default one for each core, up to 4", takeJobs},
           unconfinedFlag(unconfined_)}}},
        "As in: warpglass-cli grade hw1.exercise submissions.zip --csv grades.csv --feedback feedback"};
  }

  ExitStatus run() {
    if (name_.empty() && !words_.empty()) {
      name_ = words_.front();
      words_.erase(words_.begin());
    }
    if (words_.size() != 1 || resultsFile_.empty() == (csvFile_.empty() && feedback_.empty())) {
      throw Refusal(
          say("Name an exercise and a folder or a zip, and then --csv FILE or --feedback FOLDER for a class, "
              "or --gradescope FILE for one student."));
    }
    if (resultsFile_.empty()) return markClass();
    markOne(name_, {.places = {words_.front()}, .resultsFile = resultsFile_}, !unconfined_, terminal_);
    return ExitStatus::Done;  // The marks are the news, and an autograder's script may stop at any other status.
  }

 private:
  static constexpr std::int64_t kMostJobs = 256;

  void checkOutputs(const HandIns& handIns) const {
    std::vector<fs::path> inputs = handIns.inputs;
    inputs.emplace_back(name_);
    checkOutputFiles({{csvFile_, FileType::Csv}}, inputs);
    if (feedback_.empty()) return;
    if (liesWithin(feedback_, words_.front())) {
      throw Refusal(say("The feedback would lie among the submissions in %1. Choose another folder.", words_.front()));
    }
    // What they may replace is of their own kind, and so is no input.
    for (const HandIn& student : handIns.students) {
      const fs::path folder = fs::path(feedback_) / student.folder;
      std::error_code absent;
      if (!fs::exists(folder, absent)) continue;
      checkOutputFiles({{folder / kPageName, FileType::Feedback}, {folder / kResultsName, FileType::Marks}},
                       {csvFile_});
    }
  }

  void writeFeedback(const MarkedWork& work) const {
    const fs::path folder = fs::path(feedback_) / work.student.folder;
    makeFolder(folder);
    writeFile(folder / kPageName, {formatFeedbackPage(work)});
    writeFile(folder / kResultsName, {formatGradescope(work)});
  }

  ExitStatus markClass() {
    const exercises::Exercise exercise = exercises::readExercise(name_);
    const HandIns handIns = readClass(words_.front());
    checkOutputs(handIns);
    Marker marker(exercise, !unconfined_, terminal_.context());
    marker.checkSolution(terminal_.context());
    for (const Text& skipped : handIns.skipped) terminal_.warn(skipped);
    if (!feedback_.empty()) makeFolder(feedback_);

    std::vector<std::string> rows(handIns.students.size());
    std::size_t done = 0, passed = 0;
    const auto take = [&](std::size_t index, const exercises::Marks& marks) {
      const MarkedWork work{exercise, handIns.students[index], marks};
      if (!feedback_.empty()) writeFeedback(work);
      const auto lock = terminal_.interruption().lockWork();
      rows[index] = marksRow(work);
      passed += allPass(marks);
      terminal_.print(fmt::format("{:>4}/{}  {}: {}\n", ++done, rows.size(),
                                  printable(work.student.name, LineBreaks::Escape), work.score()));
    };
    // Ctrl-C must not cost the rows that are done.
    terminal_.interruption().saveAfter([&] { marker.markAll(handIns.students, jobs_, terminal_.context().stop, take); },
                                       [&] {
                                         if (done > 0 && !csvFile_.empty())
                                           writeFile(csvFile_,
                                                     {marksHeading(exercise), fmt::format("{}", fmt::join(rows, ""))});
                                       });
    terminal_.print(fmt::format("\n{} of {} submissions earn all points.\n", passed, rows.size()));
    return passed == rows.size() ? ExitStatus::Done : ExitStatus::Failed;
  }

  Terminal& terminal_;
  std::vector<std::string> words_;
  std::string name_, csvFile_, feedback_, resultsFile_;
  /// The simulator uses several cores too, and a kernel's timeout runs on the clock.
  std::size_t jobs_ = std::clamp(std::thread::hardware_concurrency(), 1U, 4U);
  bool unconfined_ = false;
};

}  // namespace

ExitStatus exerciseCommand(const options::Arguments& arguments, Terminal& terminal) {
  std::vector<std::string> words;
  std::string starterFolder, copyFile, handoutFile;
  OneStudent student;
  bool unconfined = false;
  const options::Syntax syntax{
      "warpglass-cli exercise",
      "Shows an exercise's task, or checks your code against it. With no words it lists the built-in exercises.",
      {{"For students",
        {wordsOption("EXERCISE CODE…", "A built-in one's name or a .exercise file; your files, folder or zip", words),
         options::text("--starter", "FOLDER", "Write the files to start from", starterFolder),
         options::text("--page", "FILE.html", "Write the marks as a page, with pictures", student.pageFile),
         options::flag("--json", "Print the marks in the form of Gradescope's results.json", student.json),
         unconfinedFlag(unconfined)}},
       {"For teachers",
        {options::text("--copy", "FILE.exercise", "Write its whole text, to make your own from", copyFile),
         options::text("--handout", "FILE.exercise", "Check the solution, and write the students' copy without it",
                       handoutFile)}}},
      "To mark a class, see warpglass-cli grade --exercise NAME --help."};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  const bool writes = !starterFolder.empty() || !copyFile.empty() || !handoutFile.empty();
  const bool checks = words.size() > 1;
  if ((writes && words.size() != 1) || (!checks && (student.json || !student.pageFile.empty()))) {
    throw Refusal(
        say("--starter, --copy and --handout take an exercise alone, and --page and --json one with your code."));
  }
  if (words.empty() || words == std::vector<std::string>{"list"}) {
    terminal.print(listOfExercises());
    return ExitStatus::Done;
  }

  const std::string& name = words.front();
  if (checks) {
    student.places.assign(words.begin() + 1, words.end());
    return markOne(name, student, !unconfined, terminal) ? ExitStatus::Done : ExitStatus::Failed;
  }
  exercises::Exercise exercise = exercises::readExercise(name);
  if (!writes) terminal.print(describeTask(exercise));
  if (!starterFolder.empty()) {
    std::ranges::move(exercise.given, std::back_inserter(exercise.starter));
    writeNewFiles(starterFolder, exercise.starter, terminal);
  }
  if (!copyFile.empty()) writeNewFiles({}, {{copyFile, exercises::readExerciseText(name)}}, terminal);
  if (!handoutFile.empty()) writeHandout(name, handoutFile, !unconfined, terminal);
  return ExitStatus::Done;
}

ExitStatus gradeExerciseCommand(const options::Arguments& arguments, Terminal& terminal) {
  ClassMarking marking(terminal);
  return terminal.parse(marking.syntax(), arguments) ? marking.run() : ExitStatus::Done;
}

}  // namespace warpglass::cli
