// Launches that no plan could describe, on a device that lasts.
#include <gmock/gmock.h>

#include <deque>
#include <numeric>

#include "observe/inspection.h"
#include "observe/launch_map.h"
#include "observe/tracer.h"

namespace warpglass {
namespace captured_test {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Allocates and launches as a program does.
class Host {
 public:
  explicit Host(std::string text) : text_(std::move(text)) {}

  template <class T>
  std::uint64_t allocate(const std::string& name, const std::vector<T>& values, bool written = true,
                         std::optional<std::uint64_t> at = {}) {
    const auto bytes = std::as_bytes(std::span(values));
    sim::Allocation allocation{name, storage_.emplace_back(bytes.begin(), bytes.end()), sizeof(T)};
    if (!written) allocation.written = storage_.emplace_back(bytes.size());
    if (!at) return device.map(std::move(allocation));
    device.mapAt(*at, std::move(allocation));
    return *at;
  }

  CapturedLaunch capture(const std::string& entry, const LaunchShape& shape,
                         const std::vector<std::uint64_t>& arguments) {
    const KernelSource source{"host.cu", text_, entry};
    const auto code = std::make_shared<KernelCode>(source, CompileOptions{}, linker_);
    const auto bytes = std::as_bytes(std::span(arguments));
    CapturedLaunch launch{.code = code,
                          .entry = code->compiled(Build::Optimised, {})->loweredName,
                          .source = source,
                          .info = {entry, shape},
                          .parameters = {bytes.begin(), bytes.end()}};
    for (const auto& allocation : device.allocations()) {
      const DataType type = allocation->elementBytes == 8 ? DataType::U64 : DataType::F32;
      const std::int64_t elements = std::max<std::int64_t>(std::ssize(allocation->bytes) / sizeOf(type), 1);
      launch.buffers.push_back({allocation->address,
                                denseTensor(allocation->name, type, Role::InOut, {{"", elements}}),
                                Snapshot::of(allocation->bytes),
                                Snapshot::of(allocation->written),
                                {},
                                allocation->kind,
                                allocation->freed});
    }
    return launch;
  }

  sim::Outcome run(const CapturedLaunch& launch, sim::Options options = {}) {
    return launchOn(device, launch, Build::Optimised, std::move(options), {});
  }

  float floatAt(std::uint64_t address, int index) const {
    return static_cast<float>(loadValue(DataType::F32, &device.find(address)->bytes[index * sizeof(float)]));
  }

  sim::Device device;

 private:
  std::string text_;
  std::shared_ptr<sim::Linker> linker_ = std::make_shared<sim::Linker>();
  std::deque<std::vector<std::byte>> storage_;
};

std::vector<Finding> errorsOf(const CapturedLaunch& launch) {
  std::vector<Finding> findings = inspect(launch, {.search = true}, {}).findings;
  std::erase_if(findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
  return findings;
}

// The debug build keeps `unused` and its own string, so its variables are not those of the optimised one.
constexpr const char* kPointers = R"(static __device__ float unused[3] = {7, 7, 7};
__device__ float spare[2] = {40, 41};
__device__ const char* label;
__device__ float (*operation)(float);
__device__ __noinline__ float twice(float x) { return 2 * x; }
__global__ void store(float** rows) {
  if (threadIdx.x > 2000) printf("never %f", unused[0]);
  rows[2] = spare;
  label = "row";
  operation = twice;
}
__global__ void follow(float** rows) {
  float* row = rows[threadIdx.x];
  row[0] = operation(row[1]);
  printf("%s %d: %g\n", label, threadIdx.x, row[0]);
})";

TEST(CapturedLaunch, TheDebugBuildFollowsPointersThatTheOptimisedOneStored) {
  Host host(kPointers);
  const std::uint64_t first = host.allocate<float>("first", {1, 2}), second = host.allocate<float>("second", {3, 4});
  const std::uint64_t rows = host.allocate<std::uint64_t>("rows", {first, second, 0});
  ASSERT_THAT(host.run(host.capture("store", {}, {rows})).findings, IsEmpty());
  const CapturedLaunch launch = host.capture("follow", {{1}, {3}}, {rows});

  const std::string printed = "row 0: 4\nrow 1: 8\nrow 2: 82\n";
  EXPECT_EQ(Replay(launch, Build::Debug).run({}, {}).printed, printed);
  EXPECT_EQ(host.run(launch).printed, printed);
  EXPECT_EQ(host.floatAt(second, 0), 8);

  const BlockTrace trace = observe::traceBlock(launch, {}, {});
  std::vector<std::string> stored;
  for (const TraceStep& step : trace.steps) {
    for (const Touch& touch : step.touches) {
      if (touch.direction == Direction::Store) stored.push_back(trace.launch.buffers[touch.buffer].tensor.name);
    }
  }
  EXPECT_THAT(stored, ElementsAre("first", "second", "spare"));
  const ThreadReport third = observe::inspectThreads(launch, {.thread = {.thread = {2, 0, 0}}}, {});
  EXPECT_THAT(third.variables, Contains(Field(&VariableNote::values, "spare")));
}

constexpr const char* kRows = R"(__global__ void touch(float** rows, long long past) {
  rows[blockIdx.x * blockDim.x + threadIdx.x][past] += 1;
})";

TEST(CapturedLaunch, FiveThousandAllocationsStayApart) {
  Host host(kRows);
  std::vector<std::uint64_t> rows(5000);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i] = host.allocate<float>("row" + std::to_string(i), {static_cast<float>(i)});
  }
  const std::uint64_t table = host.allocate("rows", rows);
  const CapturedLaunch launch = host.capture("touch", {{50}, {100}}, {table, 0});
  const sim::Outcome outcome = host.run(launch);
  EXPECT_THAT(outcome.findings, IsEmpty());
  EXPECT_EQ(outcome.buffersWritten.size(), 5000);
  EXPECT_EQ(outcome.buffersRead.size(), 5001);
  for (std::size_t i = 0; i < rows.size(); ++i) ASSERT_EQ(host.floatAt(rows[i], 0), i + 1);
  EXPECT_EQ(observe::LaunchMap(launch).observe(60, {}).outputs.size(), 5000);

  ASSERT_TRUE(host.device.release(rows[4321]));
  EXPECT_FALSE(host.device.release(rows[4321]));
  const std::vector<Finding> stale = errorsOf(host.capture("touch", {{50}, {100}}, {table, 0}));
  ASSERT_THAT(stale, ElementsAre(Field(&Finding::kind, FindingKind::UseAfterFree)));
  EXPECT_EQ(stale[0].buffer, "row4321");
}

TEST(CapturedLaunch, ManagedMemoryLiesAtTheHostsAddressAndOtherHostMemoryIsOutOfReach) {
  Host host(kRows);
  constexpr std::uint64_t kManaged = 0x7f00'1234'0000;
  host.allocate<float>("managed", {5, 6}, true, kManaged);
  const auto errorsThrough = [&](std::uint64_t pointer, std::uint64_t past) {
    return host
        .run(host.capture("touch", {}, {host.allocate<std::uint64_t>(std::to_string(pointer + past), {pointer}), past}))
        .findings;
  };
  EXPECT_THAT(errorsThrough(kManaged, 1), IsEmpty());
  EXPECT_EQ(host.floatAt(kManaged, 1), 7);
  EXPECT_THAT(errorsThrough(kManaged, 2), ElementsAre(Field(&Finding::buffer, "managed")));
  EXPECT_THAT(errorsThrough(0x5555'0000'0000, 0),
              ElementsAre(AllOf(Field(&Finding::kind, FindingKind::OutOfBounds), Field(&Finding::buffer, ""))));
}

TEST(CapturedLaunch, WhatOneLaunchWroteIsSetForTheNext) {
  Host host(R"(__global__ void fill(char* bytes) { bytes[threadIdx.x] = 1; }
               __global__ void copy(const char* bytes, char* out) { out[threadIdx.x] = bytes[threadIdx.x]; })");
  const std::uint64_t bytes = host.allocate("bytes", std::vector<char>(64), false),
                      out = host.allocate("out", std::vector<char>(64));
  host.run(host.capture("fill", {{1}, {37}}, {bytes}));
  EXPECT_THAT(errorsOf(host.capture("copy", {{1}, {37}}, {bytes, out})), IsEmpty());
  EXPECT_THAT(errorsOf(host.capture("copy", {{1}, {38}}, {bytes, out})),
              ElementsAre(Field(&Finding::kind, FindingKind::Uninitialized)));
}

TEST(CapturedLaunch, TheHeapIsCheckedLikeAnyBuffer) {
  Host host(R"(__global__ void k(int* out, long long mistake) {
    int* a = (int*)malloc(16);
    int* b = (int*)malloc(64);
    for (int j = 0; j < (mistake == 1 ? 5 : 4); ++j) a[j] = j;
    out[threadIdx.x] = mistake == 2 ? b[0] : a[3];
    free(a);
    if (mistake == 3) out[threadIdx.x] = a[0];
    if (mistake == 4) free(a);
    free(mistake == 5 ? b + 1 : b);
    if (malloc(9 << 20)) out[-1] = 0;
  })");
  const std::uint64_t out = host.allocate("out", std::vector<int>(64));
  const auto errors = [&](std::uint64_t mistake) { return errorsOf(host.capture("k", {{1}, {64}}, {out, mistake})); };
  const auto only = [](FindingKind kind, int line) {
    return ElementsAre(AllOf(Field(&Finding::kind, kind), Field(&Finding::line, line)));
  };
  EXPECT_THAT(errors(0), IsEmpty());
  EXPECT_THAT(errors(1), only(FindingKind::OutOfBounds, 4));
  EXPECT_THAT(errors(1).at(0).message.english(), HasSubstr("Byte 16 of the 16 bytes that line 2 allocated"));
  EXPECT_THAT(errors(2), only(FindingKind::Uninitialized, 5));
  EXPECT_THAT(errors(3), only(FindingKind::UseAfterFree, 7));
  EXPECT_THAT(errors(4), only(FindingKind::UseAfterFree, 8));
  EXPECT_THAT(errors(5), only(FindingKind::DeviceFault, 9));
}

class Counter final : public sim::Observer {
 public:
  explicit Counter(int& accesses) : accesses_(accesses) {}
  void accessed(const sim::WarpView&, const sim::Access&) override { ++accesses_; }

 private:
  int& accesses_;
};

TEST(CapturedLaunch, EachObserverHearsWhatItAskedFor) {
  Host host(kRows);
  const std::uint64_t rows = host.allocate<std::uint64_t>("rows", {host.allocate<float>("row", {1})});
  int stores = 0, all = 0;
  host.run(host.capture("touch", {}, {rows, 0}),
           {.watches = {{{.globalStores = true}, [&] { return std::make_unique<Counter>(stores); }},
                        {{.accesses = true}, [&] { return std::make_unique<Counter>(all); }}}});
  EXPECT_EQ(stores, 1);
  EXPECT_EQ(all, 3);
}

}  // namespace captured_test
}  // namespace warpglass
