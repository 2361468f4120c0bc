// What a faulty kernel does to the engine that the programs use: a finding, and then the next run works.
#include <csignal>

#include "gpu/gpu_fixture.h"
#include "support/programs.h"
#include "support/scratch_folder.h"
#include "warpglass/remote.h"

namespace warpglass::gpu {
namespace {

class Recovery : public OnGpu {
 protected:
  pid_t child() const { return std::stoi(folder_.read("pid")); }

  static Experiment own(const std::string& text, const std::string& buffer = "i32[1]") {
    return {.grid = Dim3{1},
            .block = Dim3{2},
            .code = UserKernel{{"own.cu", text}, {{"out", buffer}}},
            .device = {DeviceChoice::Kind::Gpu},
            .inspect = Inspect::Off,
            .samples = 1};
  }
  static Experiment eightSeconds() { return own(kDawdle, "i32[1]:const:8000"); }

  Result run(const Experiment& experiment, const Context& context = {}) {
    return engine_->ask(warpglass::Run{experiment}, context);
  }

  void expectBothProcessesWork() {
    EXPECT_EQ(run({.operation = "gemm", .implementation = "cublas", .samples = 1}).verdict, Verdict::Pass);
    EXPECT_EQ(run(own(R"(__global__ void k(int*) { printf("%d ", threadIdx.x); })")).printed, "0 1 ");
  }

  void expectFindingThenWork(const Result& result, FindingKind kind, const char* words) {
    EXPECT_EQ(result.verdict, Verdict::Fail);
    EXPECT_EQ(result.findings.at(0).kind, kind);
    EXPECT_THAT(result.summary.english(), ::testing::HasSubstr(words));
    expectBothProcessesWork();
  }

 private:
  testing::ScratchFolder folder_;
  /// Its child starts through a script that notes its process number.
  std::unique_ptr<Engine> engine_ =
      makeEngine({.childProgram = folder_.writeScript(
                      "child", "echo $$ >pid; exec '" + testing::commandLineProgram() + "' \"$@\"")});
};

TEST_F(Recovery, FromAnIllegalAddress) {
  expectFindingThenWork(run(own("__global__ void k(int* out) { out[1ll << 40] = 1; }")), FindingKind::DeviceFault,
                        "cudaErrorIllegalAddress");
}

TEST_F(Recovery, FromAFailedAssert) {
  expectFindingThenWork(run(own("__global__ void k(int* out) { assert(*out == 1); }")), FindingKind::DeviceFault,
                        "*out == 1");
}

TEST_F(Recovery, FromATimeout) {
  Experiment experiment = eightSeconds();
  experiment.timeoutSeconds = 0.2;
  expectFindingThenWork(run(experiment), FindingKind::Timeout, "0.2 s");
}

TEST_F(Recovery, FromAKilledChild) {
  const auto killAtTheLaunch = [this](const Progress& progress) {
    if (progress.phase == Phase::Kernel) kill(child(), SIGKILL);
  };
  expectFindingThenWork(run(eightSeconds(), {{}, killAtTheLaunch}), FindingKind::DeviceFault, "is gone");
}

TEST_F(Recovery, FromStopWhichEndsTheChild) {
  std::stop_source stop;
  const auto stopAtTheLaunch = [&](const Progress& progress) {
    if (progress.phase == Phase::Kernel) stop.request_stop();
  };
  EXPECT_THROW(run(eightSeconds(), {stop.get_token(), stopAtTheLaunch}), Stopped);
  const pid_t stopped = child();
  expectBothProcessesWork();
  EXPECT_NE(kill(stopped, 0), 0);
}

TEST_F(Recovery, AKernelThatMayHangIsHeldBack) {
  Experiment experiment = own("__global__ void k(volatile int* out) { while (*out == 0) {} }");
  experiment.inspect = Inspect::Auto;
  // Should it not be held back, this ends the run before anything reaches the GPU.
  const auto forbidUpload = [](const Progress& progress) {
    if (progress.phase == Phase::Upload) throw Stopped();
  };
  EXPECT_TRUE(makeLocalEngine()->ask(warpglass::Run{experiment}, {{}, forbidUpload}).heldBack);
}

}  // namespace
}  // namespace warpglass::gpu
