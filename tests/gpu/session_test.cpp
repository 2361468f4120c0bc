// Our own kernels in a GPU session.
#include <thread>

#include "compiler/compiler.h"
#include "gpu/gpu_fixture.h"
#include "gpu/output_capture.h"
#include "gpu/waiting.h"
#include "plan/inputs.h"

namespace warpglass::gpu {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

class GpuSession : public OnGpu {
 protected:
  void addTensor(TensorInfo tensor, std::optional<double> constant = {}) {
    if (constant) workload_.plan.fills[tensor.name] = {Fill::Kind::Constant, {*constant}};
    workload_.plan.tensors.push_back(std::move(tensor));
  }

  void addIntegers(const std::string& name, Role role, std::int64_t count, std::optional<double> constant = {}) {
    addTensor(denseTensor(name, DataType::I32, role, {{"", count}}), constant);
  }

  /// The kernel takes every tensor that is no symbol, in order.
  KernelStep& addKernel(const std::string& text, const LaunchShape& shape, int stream = 0) {
    KernelStep step{.source = {"test.cu", text}, .shape = shape};
    for (std::size_t i = 0; i < workload_.plan.tensors.size(); ++i) {
      if (workload_.plan.tensors[i].placement != Placement::Symbol) step.arguments.push_back({"", Pointer{i}});
    }
    workload_.kernels.push_back(compile(step.source, {device().limits.computeCapability}));
    return std::get<KernelStep>(workload_.plan.steps.emplace_back(step, stream).action);
  }

  Session& open() {
    session_.reset();
    workload_.plan.device = device();
    workload_.images = makeImages(workload_.plan, {});
    session_ = openSession(workload_);
    session_->upload({});
    return *session_;
  }

  std::vector<int> integers(std::size_t tensor) {
    const HostBuffer bytes = session_->download(tensor, {});
    return {bytes.as<int>().begin(), bytes.as<int>().end()};
  }

  double median() {
    std::vector<double> samples(15);
    for (double& sample : samples) sample = session_->sample({});
    return spreadOf(samples).median;
  }

  /// A lost device stays lost, so the launch is made in a process of its own.
  void expectLoss(const char* findingPattern) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    const auto launchAndReport = [this] {
      const Execution execution = open().execute({});
      session_.reset();
      const Finding& finding = execution.findings.at(0);
      std::fprintf(stderr, "%s line %d: %s", std::string(nameOf(finding.kind)).c_str(), finding.line,
                   finding.message.english().c_str());
      std::exit(execution.deviceLost && !execution.finished ? 0 : 1);
    };
    EXPECT_EXIT(launchAndReport(), ::testing::ExitedWithCode(0), findingPattern);
  }

  Workload workload_;
  std::unique_ptr<Session> session_;
};

TEST_F(GpuSession, AWritePastTheEndIsAFinding) {
  addIntegers("in", Role::Input, 22, 7);
  addIntegers("out", Role::Output, 22);
  addKernel("__global__ void k(int* in, int* out) { out[threadIdx.x] = in[threadIdx.x]; }", {{1}, {32}});
  const Execution execution = open().execute({});
  ASSERT_EQ(execution.findings.size(), 1);
  EXPECT_EQ(execution.findings[0].kind, FindingKind::OutOfBounds);
  EXPECT_EQ(execution.findings[0].buffer, "out");
  EXPECT_EQ(execution.findings[0].byteOffset, 88);
  EXPECT_EQ(execution.findings[0].count, 10);
  EXPECT_THAT(integers(1), Each(7));
}

TEST_F(GpuSession, PitchedTensorsComeBackWithTheirPadding) {
  const std::int64_t pitch = device().limits.pitchAlignmentBytes;
  addTensor({"plane", DataType::I32, Role::InOut, {{"", 3, pitch}, {"", 5, 4}}, 0, 3 * pitch, Placement::Pitched2D}, 1);
  addTensor({"volume",
             DataType::I32,
             Role::InOut,
             {{"", 2, 3 * pitch}, {"", 3, pitch}, {"", 5, 4}},
             0,
             6 * pitch,
             Placement::Pitched3D},
            2);
  addKernel("__global__ void k(int* plane, int* volume) { plane[5] = volume[5] = 9; }", {});
  EXPECT_THAT(open().execute({}).findings, ::testing::IsEmpty());
  for (const std::size_t tensor : {0, 1}) {
    const auto image = workload_.images[tensor].as<int>();
    std::vector<int> expected(image.begin(), image.end());
    expected[5] = 9;
    EXPECT_EQ(integers(tensor), expected);
  }
}

TEST_F(GpuSession, SymbolsAreSetAndReadBack) {
  addIntegers("table", Role::Input, 4, 5);
  addIntegers("total", Role::Output, 1);
  for (TensorInfo& tensor : workload_.plan.tensors) tensor.placement = Placement::Symbol;
  addIntegers("data", Role::Input, 1, 100);
  addKernel(R"(__constant__ int table[8]; __device__ int total, *where; static __device__ int scale;
               __global__ void k(int*) { total = table[3] * scale++ + *where; })",
            {})
      .symbols = {{"scale", Scalar::of(DataType::I32, 3)}, {"where", Pointer{2}}};
  open().execute({});
  EXPECT_THAT(integers(1), Each(115));
}

TEST_F(GpuSession, EachLaunchStartsFromTheSameData) {
  addIntegers("sum", Role::InOut, 1, 10);
  addKernel("__device__ int calls = 1; __global__ void k(int* sum) { *sum += calls++; }", {});
  open();
  median();
  EXPECT_THAT(integers(0), Each(11));
  session_->execute({});
  EXPECT_THAT(integers(0), Each(11));
}

TEST_F(GpuSession, ABlockMayTakeAllTheSharedMemoryAndNoMore) {
  const std::int64_t bytes = device().limits.sharedBytesPerBlock;
  addIntegers("out", Role::InOut, 1, static_cast<double>(bytes - 1));
  KernelStep& step =
      addKernel("__global__ void k(int* out) { extern __shared__ volatile char s[]; s[*out] = 3; *out = s[*out]; }",
                {{1}, {1}, bytes});
  EXPECT_TRUE(open().execute({}).finished);
  EXPECT_THAT(integers(0), Each(3));
  step.shape.sharedBytes += 1;
  const Execution refused = open().execute({});
  EXPECT_FALSE(refused.deviceLost);
  EXPECT_EQ(refused.findings.at(0).kind, FindingKind::InvalidLaunch);
}

TEST_F(GpuSession, OnlyTheCheckedLaunchPrints) {
  addKernel(R"(__global__ void k() { printf("thread %d\n", threadIdx.x); })", {{1}, {2}});
  const OutputCapture leaked(stdout);
  open().sample({});
  const std::string printed = session_->execute({}).printed;
  median();
  session_->measureTimeline({});
  session_.reset();
  EXPECT_EQ(printed + leaked.text(), "thread 0\nthread 1\n");
}

TEST_F(GpuSession, AnIllegalAddressLosesTheDevice) {
  addKernel("__global__ void k() { *(volatile int*)16 = 1; }", {});
  expectLoss("device-fault.*cudaErrorIllegalAddress");
}

TEST_F(GpuSession, AFailedAssertNamesItsLineAndThread) {
  addKernel("__global__ void k() {\n assert(threadIdx.x != 5); }", {{1}, {32}});
  expectLoss("device-fault line 2: .*threadIdx.x != 5.*thread 5 of block 0");
}

TEST_F(GpuSession, ALaunchThatOutlastsTheTimeoutIsLeftBehind) {
  addIntegers("milliseconds", Role::Input, 1, 8000);
  addKernel(kDawdle, {});
  workload_.plan.suspect = true;
  workload_.plan.experiment.timeoutSeconds = 0.1;
  expectLoss("timeout.*after 0.1 s");
}

TEST_F(GpuSession, StopAnswersWhileAKernelRunsAndTheNextSessionWorks) {
  addIntegers("milliseconds", Role::Input, 1, 600);
  addKernel(kDawdle, {});
  open();
  std::stop_source stop;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    stop.request_stop();
  });
  EXPECT_THROW(session_->execute({stop.get_token()}), Stopped);
  EXPECT_GT(open().execute({}).sampleUs.value_or(0), 590'000);
}

TEST_F(GpuSession, TheTimelineShowsTheCallReturningBeforeTheKernelEnds) {
  addIntegers("milliseconds", Role::Input, 1, 2);
  addKernel(kDawdle, {});
  const Timeline timeline = open().measureTimeline({});
  ASSERT_EQ(timeline.spans.size(), 3);
  const TimelineSpan &call = timeline.spans[0], &kernel = timeline.spans[1], &wait = timeline.spans[2];
  EXPECT_EQ(kernel.stream, 0);
  EXPECT_LE(call.startUs, kernel.startUs);
  EXPECT_LT(call.endUs, kernel.endUs);
  EXPECT_LE(kernel.endUs, wait.endUs);
  EXPECT_GT(kernel.endUs - kernel.startUs, 1900);
  EXPECT_FALSE(timeline.oneStreamUs);
}

TEST_F(GpuSession, StreamsOverlap) {
  addIntegers("milliseconds", Role::Input, 1, 2);
  for (int stream = 0; stream < 3; ++stream) addKernel(kDawdle, {}, stream);
  const Timeline timeline = open().measureTimeline({});
  EXPECT_GT(timeline.oneStreamUs.value_or(0), 2 * median());
  EXPECT_GT(median(), 1900);
  EXPECT_EQ(timeline.spans.at(5).stream, 2);
}

TEST_F(GpuSession, AColdCacheHoldsNoneOfTheData) {
  // One thread follows a chain of dependent loads, so its time is their latency.
  addIntegers("zeros", Role::InOut, 1 << 20, 0);
  addKernel(
      "__global__ void k(int* data) { int at = 0; while (at < (1 << 20)) at += 512 + __ldcg(data + at); *data = at; }",
      {});
  open();
  const double cold = median();
  workload_.plan.experiment.cache = Cache::Warm;
  open();
  EXPECT_GT(cold, 1.3 * median());
}

TEST_F(GpuSession, RunningOutOfMemoryIsARefusalAndNothingLeaks) {
  addIntegers("small", Role::InOut, 1 << 20, 0);
  addKernel("__global__ void k(int* data) { *data += 1; }", {});
  const auto freeAfterARun = [this] {
    open().execute({});
    session_->measureTimeline({});
    session_.reset();
    std::size_t free = 0, total = 0;
    check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    return free;
  };
  const std::size_t before = freeAfterARun();
  Workload huge{workload_.plan, workload_.kernels};
  huge.plan.tensors.push_back(denseTensor("huge", DataType::U8, Role::Output, {{"", 2 * device().memoryBytes}}));
  EXPECT_THAT([&] { openSession(huge)->upload({}); },
              ::testing::ThrowsMessage<Refusal>(HasSubstr("no memory left for huge")));
  for (int run = 0; run < 20; ++run) freeAfterARun();
  EXPECT_EQ(freeAfterARun(), before);
}

TEST_F(GpuSession, TheRoofsAreInTheirUsualOrder) {
  const Roofs roofs = measureRoofs(device(), {});
  std::map<std::string, double> rates;
  for (const auto& [name, rate] : roofs.arithmetic) RecordProperty(name, std::to_string(rates[name] = rate));
  RecordProperty("copy", std::to_string(roofs.copyGigabytesPerSecond));
  EXPECT_GT(roofs.copyGigabytesPerSecond, 0);
  EXPECT_GT(rates.at("f32"), roofs.copyGigabytesPerSecond);
  if (rates.contains("tf32")) {
    EXPECT_GT(rates.at("f16"), rates.at("tf32"));
  }
}

}  // namespace
}  // namespace warpglass::gpu
