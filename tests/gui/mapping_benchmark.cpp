// How quickly the views of a launch answer, and in how much memory.
#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <QElapsedTimer>
#include <ctime>

#include "gui/window_driver.h"
#include "observe/subjects.h"
#include "view/sheet_canvas.h"
#include "view/view.h"

namespace warpglass::testing {
namespace {

double threadCpuMs() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return 1e3 * double(now.tv_sec) + double(now.tv_nsec) / 1e6;
}

/// Times each call of `act`. Beside the mean it reports the worst, this thread's CPU time in a call, which a busy
/// machine does not stretch, and the process's peak memory.
void measure(
    benchmark::State& state, const std::function<void(int)>& act, const std::function<void()>& between = [] {}) {
  double worstMs = 0, cpuMs = 0;
  int round = 0;
  for ([[maybe_unused]] auto iteration : state) {
    QElapsedTimer timer;
    timer.start();
    cpuMs -= threadCpuMs();
    act(round++);
    cpuMs += threadCpuMs();
    const double seconds = double(timer.nsecsElapsed()) / 1e9;
    state.SetIterationTime(seconds);
    worstMs = std::max(worstMs, 1e3 * seconds);
    between();
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  state.counters["worst_ms"] = worstMs;
  state.counters["thread_cpu_ms"] = cpuMs / round;
  state.counters["peak_MiB"] = double(usage.ru_maxrss) / 1024;
}

/// Target: under 16 ms a frame. It zooms from the whole launch down to single threads and back, panning at each level.
void panAndZoomSixteenMillionThreads(benchmark::State& state) {
  WindowDriver driver;
  driver.workspace().setExperiment(
      launched(quick("matrix-add", "x-is-column", {{"rows", 4096}, {"columns", 4096}}), {256, 256}, {16, 16}));
  gui::View& view = driver.view("launch");
  if (auto* rest = view.findChild<QAbstractButton*>("rest"); rest->isVisible()) rest->click();
  driver.settle();
  auto& map = driver.find<gui::SheetCanvas>("map", &view);
  measure(
      state,
      [&](int round) {
        if (round % 3 == 0) {
          QTest::keyClick(&map, round / 3 % 32 < 16 ? Qt::Key_Plus : Qt::Key_Minus);
        } else {
          QTest::keyClick(&map, round % 3 == 1 ? Qt::Key_Right : Qt::Key_Up, Qt::ShiftModifier);
        }
        map.repaint();
      },
      [&] { driver.settle(); });
}
BENCHMARK(panAndZoomSixteenMillionThreads)
    ->MeasureProcessCPUTime()
    ->UseManualTime()
    ->Iterations(192)
    ->Unit(benchmark::kMillisecond);

/// Target: within 100 ms, from the change until the whole launch is observed and painted.
void spinAFieldAt65536Threads(benchmark::State& state) {
  WindowDriver driver;
  Experiment experiment = quick("matrix-add", "x-is-column", {{"rows", 256}, {"columns", 256}});
  driver.workspace().setExperiment(experiment);
  gui::View& view = driver.view("launch");
  measure(state, [&](int round) {
    experiment.block = {8 + round, 8};
    driver.workspace().setExperiment(experiment);
    driver.settle();
    view.repaint();
  });
}
BENCHMARK(spinAFieldAt65536Threads)
    ->MeasureProcessCPUTime()
    ->UseManualTime()
    ->Iterations(25)
    ->Unit(benchmark::kMillisecond);

/// Target: within 0.5 s.
template <class Ask>
void inspectBlocksOfALargeProduct(benchmark::State& state, const char* kernel, Ask ask) {
  const Subject subject{product(kernel, 1000, 1000, 1000)};
  measure(state, [&](int round) { ask(subject, ThreadId{{round * 31 % 63, round * 17 % 63, 0}, {3, 5, 0}}); });
}
constexpr auto kOneThread = [](const Subject& subject, const ThreadId& id) {
  engine().ask(InspectThreads{subject, id}, {});
};
constexpr auto kWholeBlock = [](const Subject& subject, const ThreadId& id) {
  engine().ask(InspectThreads{subject, id, Scope::Block}, {});
};
constexpr auto kAccesses = [](const Subject& subject, const ThreadId& id) {
  engine().ask(TraceAccesses{subject, id}, {});
};
constexpr auto kSteps = [](const Subject& subject, const ThreadId& id) {
  engine().ask(TraceBlock{subject, id.block}, {});
};
void tenBlocks(benchmark::internal::Benchmark* one) {
  one->MeasureProcessCPUTime()->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(inspectBlocksOfALargeProduct, naiveThread, "naive", kOneThread)->Apply(tenBlocks);
BENCHMARK_CAPTURE(inspectBlocksOfALargeProduct, tiledThread, "tiled", kOneThread)->Apply(tenBlocks);
BENCHMARK_CAPTURE(inspectBlocksOfALargeProduct, tiledBlock, "tiled", kWholeBlock)->Apply(tenBlocks);
BENCHMARK_CAPTURE(inspectBlocksOfALargeProduct, tiledAccesses, "tiled", kAccesses)->Apply(tenBlocks);
BENCHMARK_CAPTURE(inspectBlocksOfALargeProduct, tiledSteps, "tiled", kSteps)->Apply(tenBlocks);

}  // namespace
}  // namespace warpglass::testing
