// Each test follows a remedy, and looks whether the kernel is then right.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include "simulator/scratch_kernel.h"

namespace warpglass::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

ScratchKernel kernelOf(const std::string& body, Build build = Build::Debug) {
  return ScratchKernel("__global__ void k(int* in, int* out) { const int t = threadIdx.x;\n" + body + "}", build);
}

std::string remedyOf(const std::string& body, const LaunchShape& shape) {
  return kernelOf(body).launch(shape, {.check = true}).findings.at(0).remedy.english();
}

TEST(Remedies, PaddingKeepsTheWidestAccessAligned) {
  const auto outcomeWith = [](int padding) {
    const std::string tile = "__shared__ __align__(16) int s[32][32 + " + std::to_string(padding) + "];";
    return kernelOf(tile + R"(
      for (int j = 0; j < 8; ++j) *(int4*)&s[j * 4 + t / 8][t % 8 * 4] = ((int4*)in)[j * 32 + t];
      __syncthreads();
      out[t] = s[t][0];)",
                    Build::Optimised)
        .launch({{1}, {32}}, {.adviseOnMemory = true});
  };
  const sim::Outcome plain = outcomeWith(0), padded = outcomeWith(4);
  EXPECT_THAT(plain.findings.at(0).remedy.english(), HasSubstr("by 4 elements"));
  EXPECT_FALSE(hasError(padded.findings));
  EXPECT_EQ(plain.counters.total.sharedLoadConflicts, 31);
  EXPECT_EQ(padded.counters.total.sharedLoadConflicts, 3);
  EXPECT_THAT(padded.findings.at(0).remedy.english(), HasSubstr("Padding cannot help"));
}

TEST(Remedies, PaddingOfBytesIsAWholeWord) {
  const auto findingsWith = [](int padding) {
    const std::string tile = "__shared__ char s[32][128 + " + std::to_string(padding) + "];";
    return kernelOf(tile + "s[t][in[0]] = t; __syncthreads(); out[t] = s[31 - t][0];", Build::Optimised)
        .launch({{1}, {32}}, {.adviseOnMemory = true})
        .findings;
  };
  EXPECT_THAT(findingsWith(0).at(0).remedy.english(), HasSubstr("by 4 elements"));
  EXPECT_THAT(findingsWith(4), IsEmpty());
}

TEST(Remedies, ThePaddingThatIsSuggestedLowersTheConflicts) {
  struct Tile {
    int side, columns;
    std::string read, padding;
  };
  // With 16 threads a row, a warp covers two rows, and one more element in each helps little or not at all.
  for (const Tile& tile : {Tile{32, 32, "s[x][y]", "one"}, {16, 16, "s[x][y]", "2"}, {16, 18, "s[y][x + 2]", "30"}}) {
    const auto outcomeWith = [&](int padding) {
      return kernelOf(fmt::format("__shared__ int s[{}][{}]; const int x = threadIdx.x, y = threadIdx.y;\n"
                                  "s[y][x] = s[y][x + {}] = x; __syncthreads();\nif ({} < 0) *out = 1;",
                                  tile.side, tile.columns + padding, tile.columns - tile.side, tile.read),
                      Build::Optimised)
          .launch({{1}, {tile.side, tile.side}}, {.adviseOnMemory = true});
    };
    const sim::Outcome plain = outcomeWith(0),
                       padded = outcomeWith(tile.padding == "one" ? 1 : std::stoi(tile.padding));
    EXPECT_THAT(plain.findings.back().remedy.english(), HasSubstr("by " + tile.padding + " element"));
    EXPECT_EQ(padded.counters.total.sharedLoadConflicts, 0) << tile.columns;
    for (const Finding& left : padded.findings) EXPECT_THAT(left.remedy.english(), HasSubstr("Padding cannot help"));
  }
}

TEST(Remedies, AStencilGetsASecondArray) {
  const std::string index = "const int i = 1 + blockIdx.x * 32 + t;";
  const std::string remedy = remedyOf(index + "in[i] = in[i + 1] - in[i - 1];", {{2}, {32}});
  EXPECT_THAT(remedy, HasSubstr("second array"));
  EXPECT_THAT(remedy, Not(HasSubstr("__syncthreads")));
  ScratchKernel mended = kernelOf(index + "out[i - 1] = in[i + 1] - in[i - 1];");
  EXPECT_THAT(mended.launch({{2}, {32}}, {.check = true}).findings, IsEmpty());
  EXPECT_THAT(mended.out(64), Each(2));
}

TEST(Remedies, ASumInLockstepGetsSyncwarp) {
  const std::string start = "__shared__ volatile int s[64]; s[t] = t; s[32 + t] = 0; __syncwarp();\n";
  const std::string loop = "for (int gap = 16; gap > 0; gap /= 2) ", end = "\nif (t == 0) *out = s[0];";
  EXPECT_THAT(remedyOf(start + loop + "s[t] += s[t + gap];" + end, {{1}, {32}}),
              HasSubstr("Read into a variable, call __syncwarp(), write, and call __syncwarp() again"));
  ScratchKernel mended =
      kernelOf(start + loop + "{ const int v = s[t] + s[t + gap]; __syncwarp(); s[t] = v; __syncwarp(); }" + end);
  EXPECT_THAT(mended.launch({{1}, {32}}, {.check = true}).findings, IsEmpty());
  EXPECT_THAT(mended.out(1), ElementsAre(496));
}

TEST(Remedies, ALoopOfUnevenLengthGetsEvenRoundsBeforeABarrier) {
  const std::string remedy =
      remedyOf("for (int i = t; i < 100; i += 64) {\n in[i] = 1;\n out[i] = in[i ^ 1];\n }", {{1}, {64}});
  EXPECT_THAT(remedy, HasSubstr("give all threads the same rounds"));
  EXPECT_THAT(remedy, Not(HasSubstr("__syncthreads")));
  ScratchKernel mended = kernelOf(
      "for (int i = t; i < 128; i += 64) { if (i < 100) in[i] = 1; __syncthreads(); if (i < 100) out[i] = in[i ^ 1]; "
      "}");
  EXPECT_THAT(mended.launch({{1}, {64}}, {.check = true}).findings, IsEmpty());
  EXPECT_THAT(mended.out(100), Each(1));
}

}  // namespace
}  // namespace warpglass::testing
