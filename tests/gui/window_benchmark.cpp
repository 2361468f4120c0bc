// The window's promises: no stall of 50 ms, Stop within 200 ms, 1,000 runs open within a second, and flat memory.
#include <benchmark/benchmark.h>
#include <malloc.h>
#include <unistd.h>

#include <QElapsedTimer>
#include <QEventLoop>
#include <QTimer>
#include <ctime>
#include <fstream>

#include "gui/endurance.h"
#include "view/sheet_canvas.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

/// The longest gap between ticks of a 1 ms timer. The GUI thread's own CPU time in a gap is kept too, since on a busy
/// machine a gap also holds the time that other programs took.
class StallMeter {
 public:
  StallMeter() {
    ticker_.setTimerType(Qt::PreciseTimer);
    ticker_.callOnTimeout([this] {
      longestMs_ = std::max(longestMs_, double(gap_.restart()));
      const double now = threadMs();
      longestCpuMs_ = std::max(longestCpuMs_, now - std::exchange(cpuMs_, now));
    });
    gap_.start();
    ticker_.start(1);
  }
  void report(benchmark::State& state) const {
    state.counters["longest_stall_ms"] = longestMs_;
    state.counters["longest_stall_cpu_ms"] = longestCpuMs_;
  }

 private:
  static double threadMs() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return double(time.tv_sec) * 1e3 + double(time.tv_nsec) / 1e6;
  }

  QTimer ticker_;
  QElapsedTimer gap_;
  double cpuMs_ = threadMs(), longestMs_ = 0, longestCpuMs_ = 0;
};

Experiment simulated(std::string operation, std::map<std::string, Value> parameters) {
  return {.operation = std::move(operation),
          .parameters = std::move(parameters),
          .device = {DeviceChoice::Kind::Simulator},
          .inspect = Inspect::Off};
}

Experiment bigProduct() { return simulated("matmul", {{"m", 1000}, {"n", 1000}, {"k", 1000}}); }

double residentMiB() {
  malloc_trim(0);
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * double(getpagesize()) / (1 << 20);
}

void stallsWhileSimulating(benchmark::State& state) {
  WindowDriver driver;
  driver.run(simulated("matmul", {}));
  for ([[maybe_unused]] const auto iteration : state) {
    const StallMeter meter;
    driver.workspace().setExperiment(bigProduct());
    driver.workspace().runHoweverLong();
    driver.settle();
    meter.report(state);
  }
}

/// Until the engine's threads are free again; the window itself answers within the click.
void stopOfASimulation(benchmark::State& state) {
  WindowDriver driver;
  driver.workspace().setExperiment(bigProduct());
  driver.settle();
  for ([[maybe_unused]] const auto iteration : state) {
    state.PauseTiming();
    driver.workspace().runHoweverLong();
    driver.waitUntil([&] { return driver.workspace().progress().phase == Phase::Kernel; });
    state.ResumeTiming();
    driver.click("Stop");
    driver.settle();
  }
}

void stallsWhileZooming(benchmark::State& state) {
  WindowDriver driver;
  driver.workspace().setExperiment(simulated("matrix-add", {{"rows", 7072}, {"columns", 7072}}));
  driver.workspace().runHoweverLong();
  driver.window().desk().move(&driver.view("error"), gui::Pane::Launch);
  driver.settle();
  auto& map = driver.find<gui::SheetCanvas>("errorMap");
  for ([[maybe_unused]] const auto iteration : state) {
    const StallMeter meter;
    for (int step = 0; step < 60; ++step) {
      QTest::keyClick(&map, step < 30 ? Qt::Key_Plus : Qt::Key_Minus);
      QEventLoop frame;
      QTimer::singleShot(16, &frame, &QEventLoop::quit);
      frame.exec();
    }
    driver.settle();
    meter.report(state);
  }
}

void openAThousandRuns(benchmark::State& state) {
  WindowDriver driver;
  const QString path = driver.pathOf("term.warpglass");
  const Result result = driver.run({.operation = "matmul", .parameters = {{"m", 100}, {"n", 100}}});
  writeNotebook(path.toStdString(), {.runs = std::vector<KeptRun>(1000, result)});
  for ([[maybe_unused]] const auto iteration : state) {
    driver.window().openFile(path);
    driver.settle();
  }
  state.counters["runs"] = double(driver.workspace().history().size());
}

void endure(benchmark::State& state) {
  WindowDriver driver;
  Endurance endurance(driver, 1);
  for ([[maybe_unused]] const auto iteration : state) {
    for (int quarter = 1; quarter <= 4; ++quarter) {
      const std::int64_t runs = state.range(0) * quarter / 4;
      while (endurance.finishedRuns() < runs) endurance.step();
      state.counters["MiB_after_" + std::to_string(runs)] = residentMiB();
    }
    endurance.closeInMidRun();
  }
  state.counters["stops"] = endurance.stoppedRuns();
}

void once(benchmark::internal::Benchmark* measured) {
  measured->Unit(benchmark::kMillisecond)->UseRealTime()->MeasureProcessCPUTime()->Iterations(1);
}

BENCHMARK(stallsWhileSimulating)->Apply(once);
BENCHMARK(stopOfASimulation)->Apply(once)->Repetitions(3);
BENCHMARK(stallsWhileZooming)->Apply(once);
BENCHMARK(openAThousandRuns)->Apply(once);
BENCHMARK(endure)->Arg(200)->Arg(2000)->Apply(once);

}  // namespace
}  // namespace warpglass::testing
