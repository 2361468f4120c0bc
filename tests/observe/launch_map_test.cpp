#include "observe/subjects.h"
#include "support/programs.h"
#include "support/scratch_folder.h"
#include "warpglass/command.h"
#include "warpglass/remote.h"

namespace warpglass::testing {
namespace {

ThreadId writerOf(const Experiment& experiment, const std::string& tensor, std::int64_t index) {
  const LaunchShape shape = engine().ask(ObserveLaunch{{experiment}, 0}, {}).launch.shape;
  const Writers writers = engine().ask(ReadWriters{{experiment}, tensor, index}, {});
  EXPECT_EQ(writers.mark(0), Mark::Written);
  return threadOf(writers.threads[0], shape);
}

std::map<Mark, int> marksIn(const Experiment& experiment, const std::string& tensor, int side) {
  const LaunchPixels picture =
      engine().ask(ReadLaunchMap{{experiment}, tensor, {0, 0, 1 << 20, 1 << 20}, side, side}, {});
  std::map<Mark, int> counts;
  for (std::size_t at = 0; at < picture.pixels.marks.size(); ++at) ++counts[picture.pixels.mark(at)];
  return counts;
}

TEST(LaunchMap, ThirtyTwoElementsUnderThreeLaunches) {
  for (const std::int64_t block : {8, 32, 1}) {
    const Experiment sum = launched(quick("vector-add", "guarded", {{"n", 32}}), {32 / block}, {block});
    const OutputSurvey output = observeAll(sum).outputs.at(0);
    EXPECT_EQ(output.written, 32);
    EXPECT_EQ(output.links.value().size(), 32);
    EXPECT_EQ(writerOf(sum, "c", 21), (ThreadId{{21 / block, 0, 0}, {21 % block, 0, 0}}));
  }
}

TEST(LaunchMap, IgnoringTheBlockWritesSomeTwiceAndMostNever) {
  const Experiment sum = launched(quick("vector-add", "thread-only", {{"n", 32}}), {4}, {8});
  EXPECT_EQ(observeAll(sum).outputs.at(0).writtenTwice, 8);
  const Writers writers = engine().ask(ReadWriters{{sum}, "c", 7, 2}, {});
  EXPECT_EQ(writers.mark(0), Mark::WrittenTwice);
  EXPECT_EQ(writers.mark(1), Mark::Unwritten);
}

TEST(LaunchMap, WritesPastTheEndAreOutOfRange) {
  const Experiment sum = launched(quick("vector-add", "unguarded", {{"n", 100}}), {2}, {64});
  const LaunchSurvey survey = observeAll(sum);
  EXPECT_EQ(survey.strayedThreads, 28);
  EXPECT_EQ(marksIn(sum, "c", 512)[Mark::OutOfRange], 28);
  EXPECT_EQ(marksIn(sum, "", 512)[Mark::OutOfRange], 28);
}

TEST(LaunchMap, IdleThreadsLieBesideTheDataAndMissedColumnsAreUnwritten) {
  const Experiment stopsShort = launched(product("naive", 40, 70, 4), {4, 3}, {16, 16});
  EXPECT_EQ(observeAll(stopsShort).idleThreads, 8 * 64);
  std::map<Mark, int> marks = marksIn(stopsShort, "c", 512);
  EXPECT_EQ(marks[Mark::Written], 40 * 64);
  EXPECT_EQ(marks[Mark::Unwritten], 40 * 6);
  EXPECT_EQ(marks[Mark::Idle], 8 * 64);
}

TEST(LaunchMap, WhichAxisIsXIsObserved) {
  const auto add = [](const char* kernel) {
    return launched(quick("matrix-add", kernel, {{"rows", 40}, {"columns", 48}}), {3, 3}, {16, 16});
  };
  EXPECT_EQ(writerOf(add("x-is-column"), "c", 21 * 48 + 37), (ThreadId{{2, 1, 0}, {5, 5, 0}}));
  EXPECT_EQ(writerOf(add("x-is-row"), "c", 21 * 48 + 38), (ThreadId{{1, 2, 0}, {5, 6, 0}}));
}

TEST(LaunchMap, AStridingThreadWritesAcrossPitchedSlices) {
  const Experiment volume =
      launched(quick("pitched-3d", "by-pitch", {{"width", 10}, {"height", 6}, {"depth", 4}}), {2}, {32});
  const OutputSurvey output = observeAll(volume).outputs.at(0);
  EXPECT_EQ(output.written, 240);
  EXPECT_EQ(output.layout.panels, 4);
  EXPECT_EQ(writerOf(volume, "out", 3 * 64 + 35), (ThreadId{{1, 0, 0}, {3, 0, 0}}));
}

TEST(LaunchMap, AtomicsAreNoMistake) {
  const OutputSurvey output =
      observeAll(kernelWithBody("atomicAdd(out + threadIdx.x % 4, 1);", {2}, {64})).outputs.at(0);
  EXPECT_EQ(output.combined, 4);
  EXPECT_EQ(output.writtenTwice, 0);
}

TEST(LaunchMap, OneMissedElementShowsInAnyPixel) {
  Experiment experiment =
      kernelWithBody("int i = blockIdx.x * 256 + threadIdx.x; if (i != 54321) out[i] = 1;", {256}, {256});
  experiment.kernel().arguments[0].spec = "i32[65536]";
  observeAll(experiment);
  EXPECT_EQ(marksIn(experiment, "out", 10)[Mark::Unwritten], 1);
}

TEST(LaunchMap, AnElementOfALargeLaunchIsFoundBeforeItsBlockHasHadItsTurn) {
  const Experiment large = launched(product("naive", 1000, 1000, 8), {63, 63}, {16, 16});
  EXPECT_EQ(writerOf(large, "c", 500 * 1000 + 700), (ThreadId{{43, 31, 0}, {12, 4, 0}}));
  EXPECT_FALSE(engine().ask(ObserveLaunch{{large}, 0}, {}).finished);
}

TEST(LaunchMap, ALaterKernelCanBeChosen) {
  const Experiment sum = quick("reduce", "sequential", {{"n", 5000}});
  const LaunchSurvey last = engine().ask(ObserveLaunch{{sum, 1}, 5}, {});
  EXPECT_EQ(last.launch.shape.grid.volume(), 1);
  EXPECT_EQ(last.outputs.at(0).tensor.name, "sum");
}

TEST(LaunchMap, AnEndlessKernelIsGivenUp) {
  const LaunchSurvey survey = observeAll(kernelWithBody("while (*(volatile int*)out == 0) {}", {1}, {1}));
  EXPECT_THAT(survey.caveat.english(), ::testing::HasSubstr("may never end"));
}

TEST(LaunchMap, WhatCannotBeObservedIsRefusedWithTheCause) {
  const Experiment sum = quick("vector-add", "guarded", {{"n", 32}});
  EXPECT_THAT([&] { observeAll(launched(sum, {1}, {2048})); }, RefusesWith("2048", "1,024"));
  EXPECT_THAT([&] { observeAll(launched(sum, {2'000'000'000}, {32})); }, RefusesWith("2,000,000,000 warps"));
  EXPECT_THAT([&] { observeAll(kernelWithBody("oops", {1}, {1})); }, RefusesWith("does not compile"));
  EXPECT_THAT([&] { engine().ask(ReadWriters{{sum}, "c", 32}, {}); }, RefusesWith("32 elements"));
}

TEST(LaunchMap, ARemoteEngineGivesTheSameAnswersFromAFileThatOnlyTheClientHas) {
  const ScratchFolder folder;
  Experiment experiment = kernelWithBody("out[out[threadIdx.x + 32]] = 1;", {1}, {4});
  std::string numbers;
  for (int index = 0; index < 64; ++index) numbers += std::to_string(63 - index) + '\n';
  experiment.kernel().arguments[0].spec =
      "i32[64]:@" + std::filesystem::relative(folder.write("in.csv", numbers)).string();
  const std::string server = folder.writeScript(
      "server", "mkdir -p a/b/c/d/e/f && cd a/b/c/d/e/f && exec " + joinCommand({commandLineProgram(), "serve"}));
  const std::unique_ptr<Engine> remote = makeEngine({.remoteCommand = joinCommand({server})});
  const Subject subject{experiment};
  const ThreadId third{{0, 0, 0}, {2, 0, 0}};

  EXPECT_EQ(observeAll(experiment, *remote).outputs.at(0).links, observeAll(experiment).outputs.at(0).links);
  EXPECT_EQ(remote->ask(ReadWriters{subject, "out", 29}, {}).threads.at(0), 2);
  const ReadLaunchMap map{subject, "out", {0, 0, 64, 64}, 64, 64};
  EXPECT_EQ(remote->ask(map, {}).pixels.marks, engine().ask(map, {}).pixels.marks);
  EXPECT_EQ(remote->ask(InspectThreads{subject, third}, {}).footprints.at(0).written.runs.at(0).first, 29);
  EXPECT_EQ(remote->ask(TraceAccesses{subject, third}, {}).sites.size(), 2);
  EXPECT_EQ(remote->ask(TraceBlock{subject}, {}).steps.size(), engine().ask(TraceBlock{subject}, {}).steps.size());
  EXPECT_GT(remote->ask(CompileFor{subject, 75}, {}).resources.registers, 0);
}

}  // namespace
}  // namespace warpglass::testing
