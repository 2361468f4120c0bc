// What whole programs need of the simulator: files, linking, faults, cooperative launches and launches from the device.
#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"

namespace warpglass::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct LinkedRun {
  std::array<int, 8> words{};
  sim::Outcome outcome;
};

/// Runs the kernel `k` on the words, and a count that is `depth`.
LinkedRun runLinked(const std::vector<std::string>& units, const LaunchShape& shape = {},
                    const sim::Options& options = {}, std::uint64_t depth = 0) {
  sim::Linker linker;
  const sim::Module module(units, linker, "program");
  sim::Device device;
  LinkedRun run;
  const std::array parameters{device.map({"out", std::as_writable_bytes(std::span(run.words)), 4}), depth};
  run.outcome = sim::launch(module, module.entry("k"), shape, std::as_bytes(std::span(parameters)), device, options);
  return run;
}

const std::string kCaller = R"(.version 8.0
.extern .func store(.param .b64 to);
.extern .global .u32 scale;
.global .b8 $str[1] = {3};
.func atomicAdd(.param .b64 to) { .reg .b64 %to;
  .loc 2 900 1
  ld.param.b64 %to, [to]; red.add.u32 [%to+32], 1; }
.entry k(.param .u64 p) { .reg .b64 %out; .reg .b32 %r; .param .b64 to;
  .loc 1 5 1
  ld.param.u64 %out, [p]; st.param.b64 [to], %out; call store, (to);
  .loc 1 6 1
  ld.global.u32 %r, [scale]; st.u32 [%out+4], %r; ld.global.u8 %r, [$str]; st.u32 [%out+8], %r; st.u32 [%out], %tid.x;
  .loc 1 7 1
  call atomicAdd, (to); }
.file 1 "/project/main.cu"
.file 2 "/opt/cuda/bin/../targets/x86_64-linux/include/device_atomic_functions.hpp")";

const std::string kCallee = R"(.version 8.0
.visible .global .u32 scale = 7;
.global .b8 $str[1] = {4};
.visible .func store(.param .b64 to) { .reg .b64 %to; .reg .b32 %r;
  .loc 1 12 1
  ld.param.b64 %to, [to]; ld.global.u8 %r, [$str]; st.u32 [%to+12], %r;
  .loc 1 13 1
  ld.u32 %r, [%to]; }
.file 1 "/project/include/store.cuh")";

TEST(Units, AreLinkedByNameAndKeepTheirOwnLiterals) {
  EXPECT_THAT(runLinked({kCaller, kCallee}).words, ElementsAre(0, 7, 3, 4, 0, 0, 0, 0));
  EXPECT_THAT([] { runLinked({kCaller, ".version 8.0"}); }, ::testing::ThrowsMessage<Refusal>(HasSubstr("scale")));
}

TEST(Units, GiveFindingsAndCountersTheUsersFiles) {
  const sim::Outcome outcome = runLinked({kCaller, kCallee}, {{1}, {2}}, {.count = true, .check = true}).outcome;
  const Finding& overrun = outcome.findings.at(0);
  EXPECT_EQ(std::tuple(overrun.kind, overrun.file, overrun.line),
            std::tuple(FindingKind::OutOfBounds, "/project/main.cu", 7));
  const Finding& race = outcome.findings.at(1);
  EXPECT_EQ(std::tuple(race.file, race.line, race.otherFile, race.otherLine),
            std::tuple("/project/main.cu", 6, "/project/include/store.cuh", 13));
  EXPECT_THAT(race.message.english(), HasSubstr("line 13 (store.cuh)"));
  const LineCounts& last = outcome.counters.lines.back();
  EXPECT_EQ(std::tuple(last.file, last.line, last.counts.globalLoadRequests),
            std::tuple("/project/include/store.cuh", 13, 1));
}

TEST(Faults, AreThoseThatAGpuWouldHave) {
  ScratchKernel kernel(R"(#include <cassert>
    __global__ void k(int* in, int* out) {
      if (gridDim.x == 1) out[4100] = 1;
      if (gridDim.x == 2) out[1 << 28] = 1;
      if (gridDim.x == 3) **(int**)out = 1;
      if (gridDim.x == 4) *(int*)((char*)out + in[1]) = 1;
      assert(blockIdx.x != 4);
    })",
                       Build::Debug);
  using enum sim::Fault;
  std::int64_t blocks = 0;
  for (const sim::Fault fault : {None, IllegalAddress, IllegalAddress, Misaligned, Assertion}) {
    EXPECT_EQ(kernel.launch({{++blocks}, {1}}).fault, fault) << blocks;
  }
  EXPECT_THAT(kernel.launch({{5}, {1}}).assertion,
              HasSubstr("block: [4,0,0], thread: [0,0,0] Assertion `blockIdx.x != 4` failed.\n"));
}

TEST(CooperativeLaunches, MeetAtGridSyncWhichOrdersTheirAccesses) {
  ScratchKernel kernel(R"(#include <cooperative_groups.h>
    __global__ void k(int* in, int* out) {
      const auto grid = cooperative_groups::this_grid();
      const int own = grid.thread_rank(), other = grid.size() - 1 - own;
      for (int round = 0; round < 2; ++round) {
        in[own] = round + 1;
        grid.sync();
        out[own] += in[other];
        if (blockDim.x > 1) grid.sync();
      }
    })",
                       Build::Debug);
  for (const int workers : {1, 3}) {
    const sim::Outcome outcome = kernel.launch({{300}, {2}}, {.workers = workers, .cooperative = true, .check = true});
    EXPECT_THAT(outcome.findings, IsEmpty());
    EXPECT_EQ(outcome.blocksCompleted, 300);
    EXPECT_THAT(kernel.out(600), Each(3));
  }
  EXPECT_EQ(kernel.launch({{4}, {1}}, {.workers = 1, .cooperative = true, .check = true}).findings.at(0).kind,
            FindingKind::Race);
  EXPECT_THAT(kernel.launch({{4}, {2}}).findings.at(0).remedy.english(), HasSubstr("cudaLaunchCooperativeKernel"));
  EXPECT_THROW(kernel.launch({{5000}, {1}}, {.cooperative = true}), Refusal);
}

/// Each launch appends its depth to the digits of out[0]. Above depth 1, it launches depth 1 at its tail, and then
/// depth - 1 with `threads` threads; out[1] gets the status.
std::string recursionWith(int threads) {
  const auto launchOf = [](const std::string& depth, int stream, int count) {
    return "st.param.b32 [block], " + std::to_string(count) + "; st.param.b64 [stream], " + std::to_string(stream) +
           R"(; call (buffer), __cudaCDP2GetParameterBufferV2, (kernel, grid, block, shared);
           ld.param.b64 %buffer, [buffer]; setp.ne.u64 %p, %buffer, 0; @%p st.u64 [%buffer], %out;
           @%p st.u32 [%buffer+8], )" +
           depth + "; @%p call (status), __cudaCDP2LaunchDeviceV2, (buffer, stream);";
  };
  return R"(.version 8.0
    .extern .func (.param .b64 r) __cudaCDP2GetParameterBufferV2(.param .b64 a, .param .b8 b[12], .param .b8 c[12], .param .b32 d);
    .extern .func (.param .b32 r) __cudaCDP2LaunchDeviceV2(.param .b64 a, .param .b64 b);
    .extern .func (.param .b32 r) __cudaCDP2GetLastError();
    .entry k(.param .u64 p, .param .u32 d) {
      .reg .b64 %out, %buffer; .reg .b32 %depth, %r; .reg .pred %p;
      .param .b64 kernel, buffer, stream; .param .b8 grid[12], block[12]; .param .b32 shared, status;
      ld.param.u64 %out, [p]; ld.param.u32 %depth, [d];
      ld.u32 %r, [%out]; mad.lo.u32 %r, %r, 10, %depth; st.u32 [%out], %r;
      setp.eq.u32 %p, %depth, 1; @%p ret;
      mov.u64 %buffer, k; st.param.b64 [kernel], %buffer; st.param.b32 [shared], 0; sub.u32 %depth, %depth, 1;
      st.param.b32 [grid], 1; st.param.b32 [grid+4], 1; st.param.b32 [grid+8], 1;
      st.param.b32 [block+4], 1; st.param.b32 [block+8], 1;)" +
         launchOf("1", 3, 1) + launchOf("%depth", 0, threads) +
         "call (status), __cudaCDP2GetLastError, (); ld.param.b32 %r, [status]; st.u32 [%out+4], %r; }";
}

TEST(LaunchesFromTheDevice, RunDepthFirstAndTheTailLast) {
  const LinkedRun run = runLinked({recursionWith(1)}, {}, {.check = true}, 3);
  EXPECT_THAT(run.outcome.findings, IsEmpty());
  EXPECT_EQ(run.words[0], 32111);
  EXPECT_EQ(run.outcome.childLaunches, 4);
}

TEST(LaunchesFromTheDevice, IncludeFillsAndCopiesInTheirOrder) {
  const LinkedRun run = runLinked({R"(.version 8.0
    .extern .func __cudaCDP2MemsetAsync(); .extern .func __cudaCDP2MemcpyAsync();
    .entry k(.param .u64 p) {
      .reg .b64 %out, %further; .param .b64 to, from, size, stream; .param .b32 value, status;
      ld.param.u64 %out, [p]; add.u64 %further, %out, 16; griddepcontrol.wait;
      st.param.b64 [to], %out; st.param.b32 [value], 1; st.param.b64 [size], 6; st.param.b64 [stream], 0;
      call (status), __cudaCDP2MemsetAsync, (to, value, size, stream);
      st.param.b64 [to], %further; st.param.b64 [from], %out;
      call (status), __cudaCDP2MemcpyAsync, (to, from, size, value, stream); })"},
                                  {}, {.check = true});
  EXPECT_THAT(run.outcome.findings, IsEmpty());
  EXPECT_THAT(run.words, ElementsAre(0x01010101, 0x0101, 0, 0, 0x01010101, 0x0101, 0, 0));
}

TEST(LaunchesFromTheDevice, AreSearchedToo) {
  EXPECT_EQ(runLinked({recursionWith(2)}, {}, {.check = true}, 2).outcome.findings.at(0).kind, FindingKind::Race);
}

TEST(LaunchesFromTheDevice, FailWithAStatusAndAFinding) {
  const LinkedRun run = runLinked({recursionWith(2000)}, {}, {}, 2);
  EXPECT_EQ(run.outcome.findings.at(0).kind, FindingKind::InvalidLaunch);
  EXPECT_EQ(run.words[1], 9);
}

TEST(LaunchesFromTheDevice, ThatNeverEndAreBounded) {
  EXPECT_EQ(runLinked({recursionWith(1)}, {}, {.timeout = std::chrono::milliseconds(20)}).outcome.ending,
            sim::Ending::TimedOut);
  EXPECT_TRUE(runLinked({recursionWith(1)}, {}, {.instructionBudget = 50'000}).outcome.childrenLeftOut);
}

TEST(AsynchronousCopies, AreCompleteOnlyForThoseWhoWaitAtTheirBarrier) {
  ScratchKernel kernel(R"(#include <cuda/barrier>
    __global__ void k(int* in, int* out) {
      __shared__ alignas(16) int tile[64];
      __shared__ alignas(8) char room[8];
      auto& barrier = *reinterpret_cast<cuda::barrier<cuda::thread_scope_block>*>(room);
      const int t = threadIdx.x;
      if (t == 0) init(&barrier, 64);
      __syncthreads();
      if (gridDim.y == 1) cuda::memcpy_async(tile + t, in + t, cuda::aligned_size_t<4>(4), barrier);
      if (gridDim.y == 2 && t == 0) cuda::memcpy_async(tile, in, cuda::aligned_size_t<16>(256), barrier);
      if (gridDim.x == 1) barrier.arrive_and_wait(); else __syncthreads();
      if (tile[63 - t] != 63 - t) __trap();
      if (gridDim.z == 1) return;
      tile[t] = t;
      barrier.arrive_and_wait();
    })",
                       Build::Debug);
  for (const int way : {1, 2}) {
    EXPECT_THAT(kernel.launch({{1, way}, {64}}, {.check = true}).findings, IsEmpty());
    EXPECT_THAT(kernel.launch({{2, way}, {64}}, {.check = true}).findings.at(0).remedy.english(),
                HasSubstr("asynchronous"));
  }
  // The barrier's next phase does not order what comes before it.
  EXPECT_EQ(kernel.launch({{1, 1, 2}, {64}}, {.check = true}).findings.at(0).kind, FindingKind::Race);
}

}  // namespace
}  // namespace warpglass::testing
