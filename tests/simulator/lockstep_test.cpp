// Lockstep gives what taking turns gives.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>
#include <set>

#include "simulator/scratch_kernel.h"

namespace warpglass::testing {
namespace {

using sim::Pace;

/// Writes kernels that have no races, and all kinds of control flow.
class KernelWriter {
 public:
  std::string kernel(int number) {
    return fmt::format(R"(extern "C" __global__ void k{}(int* in, unsigned* out) {{
      __shared__ unsigned tile[256], tickets;
      const unsigned t = threadIdx.y * blockDim.x + threadIdx.x, n = blockDim.x * blockDim.y, b = blockIdx.x;
      unsigned v0 = t, v1 = b, v2 = n, v3 = in[b * n + t], own[4] = {{1, 2, 3, t}};
      if (t == 0) tickets = 0;
      tile[t] = t;
      __syncthreads();
      {} {}
      out[b * n + t] += v0 ^ v1 * 3 ^ v2 * 5 ^ v3 * 7 ^ own[t % 4];
    }}
    )",
                       number, statements(6, 0, true), statements(3, 1, false));
  }

 private:
  unsigned below(unsigned end) { return random_() % end; }
  std::string variable() { return fmt::format("v{}", below(4)); }
  std::string term() {
    const std::array<std::string, 7> terms{variable(), variable(), "t", "b", "threadIdx.x", "threadIdx.y", "n"};
    return terms[below(terms.size())];
  }
  std::string value() {
    const std::string a = term(), b = term();
    switch (below(8)) {
      case 0: return fmt::format("in[({} + {}) % 4096]", a, b);
      case 1: return fmt::format("reinterpret_cast<unsigned char*>(in)[{} % 99 + t]", a);
      case 2: return fmt::format("reinterpret_cast<int2*>(in)[{} % 2048].y", a);
      case 3: return fmt::format("own[{} % 4] + __popc({})", a, b);
      case 4: return fmt::format("mixed({}, {})", a, b);
      case 5: return fmt::format("{} / ({} % 7 + 1)", a, b);
      default: return fmt::format("{} * 13 + ({} >> 1)", a, b);
    }
  }
  std::string condition() {
    const std::string a = term();
    return below(2) == 0 ? fmt::format("{} % 3 == 0", a) : fmt::format("{} % 128 < {}", a, below(128));
  }

  /// `together`: all threads of the block come here.
  std::string statement(int depth, bool together) {
    const std::string target = variable(), given = value(), test = condition();
    switch (below(depth < 3 ? 11 : 3)) {
      case 0: return fmt::format("own[{} % 4] = {};", term(), given);
      case 1: return fmt::format("out[b * n + t] += {};", given);
      case 3: {
        const std::string yes = statements(2, depth + 1, false);
        return fmt::format("if ({}) {{ {} }} else {{ {} }}", test, yes, statements(1, depth + 1, false));
      }
      case 4: return fmt::format("for (int i = {} % 4; i > 0; --i) {{ {} }}", target, statements(2, depth + 1, false));
      case 5: return fmt::format("for (int i = 0; i < in[b % 3]; ++i) {{ {} }}", statements(3, depth + 1, together));
      case 6:
      case 7:
        if (!together) break;
        return fmt::format("__syncthreads(); tile[t] = {}; __syncthreads(); {} += tile[{} % n];", given, target,
                           term());
      case 8:
        if (!together) break;
        return fmt::format("{} += __shfl_xor_sync(~0u, {}, 1);", target, given);
      case 9: return fmt::format("if ({}) atomicAdd(out + 4095, {});", test, given);
      case 10:
        return together ? fmt::format("if (b == 3) {} += atomicAdd(&tickets, 1);", target)
                        : "if (v0 % 31 == 5 && "
                          "b == 4) return;";
      default: break;
    }
    return fmt::format("{} = {};", target, given);
  }

  std::string statements(int count, int depth, bool together) {
    std::string text;
    for (int i = 0; i < count; ++i) text += statement(depth, together) + '\n';
    return text;
  }

  std::mt19937 random_{15};
};

std::vector<int> outOf(const ScratchKernel& kernel) {
  const std::span<const int> out = kernel.out(ScratchKernel::kElements);
  return {out.begin(), out.end()};
}

auto figuresOf(const sim::Outcome& outcome) {
  const Counts& all = outcome.counters.total;
  return std::array{all.instructions,  all.activeLanes,       all.branches,           all.divergentBranches,
                    all.barriers,      all.globalLoadSectors, all.globalStoreSectors, all.sharedLoadConflicts,
                    all.atomicRequests};
}

class InLockstep : public ::testing::TestWithParam<Build> {
 protected:
  static ScratchKernel kernelOf(const std::string& body) {
    return ScratchKernel("__global__ void k(int* in, int* out, int* unset) { const int t = threadIdx.x; " + body + "}",
                         GetParam());
  }
};

TEST_P(InLockstep, RandomKernelsGiveTheSameResultsAndCounters) {
  constexpr int kKernels = 16;
  KernelWriter writer;
  std::string text = "__noinline__ __device__ unsigned mixed(unsigned a, unsigned b) { return a % 2 ? a + b : a ^ b; }";
  for (int number = 0; number < kKernels; ++number) text += writer.kernel(number);
  ScratchKernel kernels(text, GetParam(), "k0");
  for (int number = 0; number < kKernels; ++number) {
    for (const Dim3& block : {Dim3{256}, Dim3{16, 8}, Dim3{10, 7}, Dim3{32}}) {
      const std::string name = fmt::format("k{}", number);
      SCOPED_TRACE(name + ", " + formatExtent(block));
      const auto launch = [&](sim::Options options) {
        options.workers = 1;
        return kernels.launch({{7}, block}, std::move(options), name);
      };
      const sim::Outcome turns = launch({.count = true, .pace = Pace::ByTurns});
      ASSERT_EQ(turns.ending, sim::Ending::Completed);
      const std::vector<int> expected = outOf(kernels);
      EXPECT_EQ(figuresOf(launch({.count = true, .pace = Pace::Lockstep})), figuresOf(turns));
      EXPECT_EQ(outOf(kernels), expected);
      EXPECT_EQ(launch({.pace = Pace::Lockstep}).findings.size(), turns.findings.size());
      EXPECT_EQ(outOf(kernels), expected);
      const std::size_t found = launch({.check = true, .pace = Pace::ByTurns}).findings.size();
      EXPECT_EQ(launch({.check = true, .pace = Pace::Lockstep}).findings.size(), found);
      EXPECT_EQ(outOf(kernels), expected);
    }
  }
}

TEST_P(InLockstep, EveryLaneThatLeavesItsBufferIsCaught) {
  for (const char* index : {"3900 + t", "t - 60", "t * 17", "blockIdx.x + 4096", "t % 16 + t / 16 * 270"}) {
    SCOPED_TRACE(index);
    ScratchKernel kernel = kernelOf(fmt::format("out[t] = in[{0}] + 1; unset[{0}] = t;", index));
    const sim::Outcome turns = kernel.launch({{1}, {256}}, {.pace = Pace::ByTurns});
    const std::vector<int> expected = outOf(kernel);
    const sim::Outcome together = kernel.launch({{1}, {256}}, {.pace = Pace::Lockstep});
    ASSERT_EQ(together.findings.size(), turns.findings.size());
    for (std::size_t i = 0; i < turns.findings.size(); ++i) {
      EXPECT_EQ(together.findings[i].count, turns.findings[i].count);
      EXPECT_EQ(together.findings[i].message.english(), turns.findings[i].message.english());
    }
    EXPECT_EQ(outOf(kernel), expected);
  }
}

TEST_P(InLockstep, AMissingBarrierStillGivesWrongNumbersInALongLaunch) {
  ScratchKernel kernel = kernelOf(R"(
    __shared__ int tile[64];
    tile[t] = in[t] >= 0;
    out[t] = tile[63 - t];)");
  kernel.launch({{1000}, {64}}, {.workers = 1});
  EXPECT_THAT(kernel.out(32), ::testing::Each(0));
  kernel.launch({{1000}, {64}}, {.workers = 1, .pace = Pace::Lockstep});
  EXPECT_THAT(kernel.out(32), ::testing::Each(1));
}

TEST_P(InLockstep, SoDoesOneInGlobalMemory) {
  ScratchKernel kernel = kernelOf("unset[t] = blockIdx.x; out[t] = unset[in[63 - t]] == blockIdx.x;");
  kernel.launch({{1000}, {64}}, {.workers = 1});
  EXPECT_THAT(kernel.out(32), ::testing::Each(0));
  kernel.launch({{1000}, {64}}, {.workers = 1, .pace = Pace::Lockstep});
  EXPECT_THAT(kernel.out(32), ::testing::Each(1));
}

TEST_P(InLockstep, AtomicsKeepTheOrderOfTheWarps) {
  ScratchKernel kernel = kernelOf("atomicAdd(out + 64, in[1]); out[t] = atomicAdd(out + 64, in[1]);");
  kernel.launch({{1}, {64}}, {.pace = Pace::Lockstep});
  EXPECT_EQ(kernel.out(64)[0], 32);
  EXPECT_EQ(kernel.out(64)[32], 96);
}

TEST_P(InLockstep, AnEndlessLoopTimesOutAtItsLine) {
  const sim::Outcome outcome =
      kernelOf("\nfor (unsigned i = t; in[i % 64] >= 0; ++i) out[t] = i;")
          .launch({{1}, {64}}, {.timeout = std::chrono::milliseconds(20), .pace = Pace::Lockstep});
  EXPECT_EQ(outcome.ending, sim::Ending::TimedOut);
  EXPECT_EQ(outcome.findings.at(0).line, 2);
}

TEST_P(InLockstep, AFootprintHasEveryElementThatWasTouched) {
  struct Recorder : sim::Observer {
    explicit Recorder(std::set<std::pair<std::string, std::int64_t>>& into) : touched(into) {}
    void accessed(const sim::WarpView& /*warp*/, const sim::Access& access) override {
      for (int lane = 0; lane < kWarpSize; ++lane) {
        if ((access.lanes >> lane & 1) != 0) touched.emplace(access.allocation->name, access.offsets[lane] / 4);
      }
    }
    std::set<std::pair<std::string, std::int64_t>>& touched;
  };
  std::set<std::pair<std::string, std::int64_t>> touched, expected;
  for (int t = 0; t < 100; ++t) expected.insert({{"in", t % 32}, {"in", 200 + 3 * t}, {"out", t}, {"out", 128 + t}});
  kernelOf("if (t < 100) out[blockIdx.x * 128 + t] = in[t % 32] + in[200 + 3 * t];")
      .launch({{2}, {128}}, {.workers = 1,
                             .watches = {{{.footprint = true}, [&] { return std::make_unique<Recorder>(touched); }}},
                             .pace = Pace::Lockstep});
  EXPECT_EQ(touched, expected);
}

INSTANTIATE_TEST_SUITE_P(BothBuilds, InLockstep, ::testing::Values(Build::Optimised, Build::Debug));

TEST(Lockstep, MarksExactlyTheBytesThatItWrites) {
  const ScratchKernel kernel(
      "__global__ void k(int* out) { int i = blockIdx.x * 64 + threadIdx.x; if (i < 300) out[i + 3] = i; }");
  std::vector<int> out(400);
  std::vector<std::byte> written(4 * out.size()), expected(written);
  std::fill_n(expected.begin() + 4 * 3, 4 * 300, std::byte{1});
  sim::Device device;
  const std::array address{device.map({.bytes = std::as_writable_bytes(std::span(out)), .written = written})};
  sim::launch(kernel.module(), kernel.module().entries()[0], {{6}, {64}}, std::as_bytes(std::span(address)), device,
              {.pace = Pace::Lockstep});
  EXPECT_EQ(written, expected);
}

}  // namespace
}  // namespace warpglass::testing
