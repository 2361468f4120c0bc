#include "warpglass/notebook.h"

#include <sys/resource.h>

#include <cmath>
#include <csignal>
#include <thread>

#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/program.h"

namespace warpglass::testing {
namespace {

Notebook notebookOf(int runs) {
  Result result{.id = 7, .experiment = {.operation = "matmul"}, .summary = say("%1 is %2.", "100%2", say("right"))};
  result.timing.samplesUs.assign(100, 2.5);
  result.checks = {{.maxAbsError = std::numeric_limits<double>::quiet_NaN(), .overview = {{}, 2, 1, {1, 255}}}};
  return {.runs = std::vector<KeptRun>(runs, result)};
}

/// Saves with every file limited to 4 KiB. The write that passes the limit raises SIGXFSZ, and then fails.
[[noreturn]] void saveOnASmallDisk(const std::string& path, void (*atTheLimit)(int)) {
  const rlimit limit{4096, 4096};
  ::setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, atTheLimit);
  try {
    writeNotebook(path, notebookOf(100));
  } catch (const Refusal& refusal) {
    std::fputs(refusal.what(), stderr);
  }
  std::_Exit(0);
}

TEST(Notebook, KeepsAllThatARunFound) {
  const ScratchFolder folder;
  writeNotebook(folder / "a.warpglass", notebookOf(2));
  const Notebook read = readNotebook(folder / "a.warpglass");
  ASSERT_EQ(read.runs.size(), 2);
  const Result& result = read.runs.back();
  EXPECT_EQ(result.id, 0);
  EXPECT_EQ(result.summary, notebookOf(1).runs[0].summary);
  EXPECT_EQ(result.timing.samplesUs, std::vector(100, 2.5));
  EXPECT_TRUE(std::isnan(result.check()->maxAbsError));
  EXPECT_THAT(result.check()->overview.levels, ::testing::ElementsAre(1, 255));
}

TEST(Notebook, RefusesADamagedOrNewerFileAndLeavesItAlone) {
  const ScratchFolder folder;
  writeNotebook(folder / "a.warpglass", notebookOf(1));
  const std::string sound = folder.read("a.warpglass");
  const auto edited = [&](const std::string& from, const std::string& to) {
    return std::string(sound).replace(sound.find(from), from.size(), to);
  };
  for (const auto& [text, reason] : std::vector<std::pair<std::string, std::string>>{
           {sound.substr(0, sound.size() / 2), "syntax is broken"},
           {edited("\"version\":", "\"version\":9"), "newer Warpglass"},
           {edited("\"unchecked\"", "\"maybe\""), "runs[0].verdict"},
           {edited("\"width\":2", "\"width\":3"), "sizes in run 1"},
           {edited("\"summary\"", "\"sumary\""), "no such key"},
           {"{\"operation\": \"matmul\"}", "warpglass-notebook"},
           {std::string(100'000, '['), "nested"},
       }) {
    const std::string path = folder.write("a.warpglass", text);
    EXPECT_THAT([&] { readNotebook(path); }, RefusesWith(path, reason));
    EXPECT_THAT([&] { appendToNotebook(path, notebookOf(1)); }, RefusesWith(reason));
    EXPECT_EQ(folder.read("a.warpglass"), text);
  }
}

TEST(NotebookDeathTest, AKillOrAFullDiskDuringASaveLosesNothing) {
  const ScratchFolder folder;
  const std::string path = folder / "a.warpglass";
  writeNotebook(path, notebookOf(3));

  EXPECT_EXIT(saveOnASmallDisk(path, SIG_IGN), ::testing::ExitedWithCode(0), "Cannot write .*a.warpglass");
  EXPECT_EQ(readNotebook(path).runs.size(), 3);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);

  EXPECT_EXIT(saveOnASmallDisk(path, [](int) { std::raise(SIGKILL); }), ::testing::KilledBySignal(SIGKILL), "");
  EXPECT_EQ(readNotebook(path).runs.size(), 3);
}

std::vector<int> numbersOf(const Notebook& notebook) {
  std::vector<int> numbers;
  numbers.reserve(notebook.runs.size());
  for (const KeptRun& run : notebook.runs) numbers.push_back(run.number);
  return numbers;
}

/// A notebook as a window holds it.
struct Opened : Notebook {
  explicit Opened(std::string file) : Notebook(readNotebook(file)), path(std::move(file)), formerDraft(draft) {
    numberRuns(*this);
  }
  void addRun(const std::string& name) { runs.emplace_back(Result{.printed = name}, newEntryKey(), ++lastNumber); }
  void deleteRun(std::ptrdiff_t place) {
    deleted.push_back(runs[place].key);
    runs.erase(runs.begin() + place);
  }
  Notebook save() const { return updateNotebook(path, *this, formerDraft); }

  std::string path;
  std::optional<Experiment> formerDraft;
};

TEST(Notebook, ASaveKeepsWhatWasAppendedMeanwhile) {
  const ScratchFolder folder;
  const std::string path = folder / "a.warpglass";
  writeNotebook(path, notebookOf(3));
  Opened window(path);
  appendToNotebook(path, {.runs = {Result{.printed = "appended"}}, .roofs = {{"H100", {}}}});
  window.deleteRun(1);
  window.addRun("ours");
  for (int save = 0; save < 2; ++save) window.save();

  const Opened again(path);
  ASSERT_THAT(numbersOf(again), ::testing::ElementsAre(1, 3, 4, 5));
  EXPECT_EQ(again.runs[2].printed, "ours");
  EXPECT_EQ(again.runs[3].printed, "appended");
  EXPECT_EQ(again.roofs.size(), 1);
}

TEST(Notebook, TheLaterRemarksStayAndThoseOfTwoWindowsAreJoined) {
  const ScratchFolder folder;
  const std::string path = folder / "a.warpglass";
  writeNotebook(path, notebookOf(1));
  const auto write = [](Opened& window, const char* name, const char* notes) {
    RunRemarks& remarks = window.runs[0].remarks;
    remarks = {name, notes, remarks.edits};
    remarks.edits.push_back(newEntryKey());
    window.save();
  };
  const auto saved = [&] { return readNotebook(path).runs.at(0).remarks; };
  Opened idle(path), one(path);
  write(one, "first", "A long note");
  write(one, "second", "Short");
  idle.save();
  EXPECT_EQ(saved(), one.runs[0].remarks);

  Opened other(path);
  write(one, "second", "Mine");
  write(other, "third", "Theirs");
  one.save();
  EXPECT_EQ(saved().name, "second / third");
  EXPECT_EQ(saved().notes, "Mine\nTheirs");

  Opened last(path);
  write(last, "", "");
  other.save();
  EXPECT_EQ(saved().name + saved().notes, "");
}

TEST(Notebook, TwoWindowsLoseNothingAndBringNothingBack) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.warpglass", readFile("tests/io/data/notebook-1.warpglass", 1 << 20));
  Opened one(path), other(path);
  one.deleteRun(0);
  one.addRun("one");
  one.draft = {.operation = "gemm"};
  one.save();
  other.addRun("other");
  other.draft = {.operation = "gemv"};

  const Notebook both = other.save();
  ASSERT_THAT(numbersOf(both), ::testing::ElementsAre(2, 3, 4, 5));
  EXPECT_EQ(both.runs[1].printed, "one");
  EXPECT_EQ(both.runs[2].printed, "other");
  EXPECT_EQ(both.runs[3].experiment.operation, "gemm");
  EXPECT_EQ(both.draft, other.draft);
  EXPECT_EQ(both.sweeps.size(), 1);
}

TEST(Notebook, ASaveKeepsItsOwnRunsWhenTheFileWasReplaced) {
  const ScratchFolder folder;
  const std::string path = folder / "a.warpglass";
  writeNotebook(path, notebookOf(2));
  const Opened window(path);
  std::filesystem::remove(path);
  appendToNotebook(path, notebookOf(1));
  EXPECT_THAT(numbersOf(window.save()), ::testing::ElementsAre(1, 2, 3));
}

TEST(Notebook, LosesNoRunWhenManyAppendAtOnce) {
  const ScratchFolder folder;
  std::vector<std::jthread> writers(8);
  for (std::jthread& writer : writers) {
    writer = std::jthread([&] { appendToNotebook(folder / "a.warpglass", notebookOf(2)); });
  }
  writers.clear();
  EXPECT_EQ(readNotebook(folder / "a.warpglass").runs.size(), 16);
}

TEST(Notebook, SavingFollowsALinkAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder.write("real", ""), kPrivate);
  fs::create_symlink("real", folder / "link");
  writeNotebook(folder / "link", notebookOf(1));
  EXPECT_EQ(readNotebook(folder / "real").runs.size(), 1);
  EXPECT_EQ(fs::status(folder / "real").permissions(), kPrivate);
}

TEST(Notebook, KeepsAProgramsRunToBeRunAgainOnlyConfined) {
  const ScratchFolder folder;
  const std::string path = folder / "a.warpglass";
  ProgramRun recorded{
      .output = "42\n", .calls = {{.function = "cudaMalloc", .allocation = 0}}, .allocations = {{"d_x"}}};
  Result run{.experiment = {.code = UserProgram{.files = {{"a.cu", "int main() {}"}}, .confined = false}},
             .program = std::make_shared<const ProgramRun>(recorded)};
  writeNotebook(path, {.runs = {run}});
  const Result read = readNotebook(path).runs.at(0);
  EXPECT_EQ(read.program->output, "42\n");
  EXPECT_EQ(read.program->calls.at(0).allocation, 0);
  EXPECT_EQ(read.experiment.program().files, run.experiment.program().files);
  EXPECT_TRUE(read.experiment.program().confined);

  recorded.allocations.clear();
  run.program = std::make_shared<const ProgramRun>(recorded);
  writeNotebook(path, {.runs = {run}});
  EXPECT_THAT([&] { readNotebook(path); }, RefusesWith("sizes in run 1"));
}

}  // namespace
}  // namespace warpglass::testing
