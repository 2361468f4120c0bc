#include "compiler/compiler.h"

#include <gmock/gmock.h>

#include "compiler/toolkit.h"

namespace warpglass {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr const char* kFill = "__global__ void fill(float* out) { out[threadIdx.x] = 1; }\n";

std::shared_ptr<const CompiledKernel> build(const std::string& text, const std::string& entry = {}) {
  return compile({"test.cu", text, entry}, {});
}

std::vector<Finding> errorsOf(const std::string& text, const std::string& entry = {}) {
  try {
    build(text, entry);
  } catch (const CompileFailure& failure) {
    return failure.findings();
  }
  return {};
}

TEST(Compiler, GivesPtxMachineCodeAndResources) {
  const auto kernel = build(R"(
    __global__ void other() {}
    __global__ void turn(float* out, int i) {
      __shared__ float tile[32];
      float local[10];
      for (int k = 0; k < i; ++k) local[k] = out[k];
      tile[threadIdx.x] = local[i];
      __syncthreads();
      out[threadIdx.x] = tile[31 - threadIdx.x];
    })",
                            "turn");
  EXPECT_EQ(kernel->loweredName, "_Z4turnPfi");
  EXPECT_THAT(kernel->entries, ElementsAre("other", "turn"));
  EXPECT_THAT(kernel->ptx, HasSubstr(".entry _Z4turnPfi"));
  EXPECT_NE(kernel->ptx.back(), '\0');
  EXPECT_EQ(kernel->machineCode.at(1), std::byte{'E'});
  EXPECT_GT(kernel->resources.registers, 8);
  EXPECT_EQ(kernel->resources.staticSharedBytes, 128);
  EXPECT_EQ(kernel->resources.localBytes, 40);
}

TEST(Compiler, AnswersRepeatsFromItsCacheAndTellsOptionsApart) {
  EXPECT_EQ(build(kFill), build(kFill));
  EXPECT_THAT(compile({"", kFill}, {.computeCapability = 75})->ptx, HasSubstr(".target sm_75"));
  EXPECT_THAT(compile({"", kFill}, {.needsHopper = true})->ptx, HasSubstr(".target sm_90a"));
  const KernelSource product{"", "__global__ void k(float* x) { x[0] = x[1] * x[2] + x[3]; }"};
  EXPECT_THAT(compile(product, {})->ptx, HasSubstr("fma."));
  EXPECT_THAT(compile(product, {.fuseMultiplyAdd = false})->ptx, ::testing::Not(HasSubstr("fma.")));
}

TEST(Compiler, PutsErrorsAndWarningsOnTheirLines) {
  const auto findings = errorsOf("\xEF\xBB\xBF__global__ void k(int* out) {\r\n int unused;\r\n out[0] = nope;\r\n}");
  ASSERT_EQ(findings.size(), 2);
  EXPECT_EQ(findings[0].line, 3);
  EXPECT_THAT(findings[0].message.english(), HasSubstr("nope"));
  EXPECT_EQ(findings[1].line, 2);
  EXPECT_EQ(findings[1].severity, Severity::Advice);
}

TEST(Compiler, ReportsWhatOnlyTheAssemblerSees) {
  const auto badInstruction = errorsOf("__global__ void k() {\n\n asm volatile(\"no.such;\");\n}");
  ASSERT_FALSE(badInstruction.empty());
  EXPECT_EQ(badInstruction[0].line, 3);
  const auto tooLarge = errorsOf("__global__ void k(int* x) { __shared__ int s[20000]; s[*x] = 1; *x = s[9]; }");
  ASSERT_FALSE(tooLarge.empty());
  EXPECT_THAT(tooLarge[0].remedy.english(), HasSubstr("48 KiB"));
}

TEST(Compiler, ChoosesTheEntry) {
  const std::string text = R"(
    namespace math { __global__ void add(int*) {} }
    __global__ void twice(int*) {}
    __global__ void twice(float*) {}
    extern "C" __global__ void f() {}
    template <class E, int N> __global__ void scale(E* x) { *x *= N; })";
  EXPECT_EQ(build(text, "add")->name, "math::add");
  EXPECT_EQ(build(text, "f")->loweredName, "f");
  EXPECT_EQ(build(text, "twice(float *)")->loweredName, "_Z5twicePf");
  EXPECT_EQ(build(text, "scale<float,4*4>")->name, "scale<float, 16>");
  EXPECT_THAT([&] { build(text); }, ThrowsMessage<UnclearEntry>(HasSubstr("twice(int*), twice(float*), f, math::add")));
  EXPECT_THAT([&] { build(text, "sum"); }, ThrowsMessage<Refusal>(HasSubstr("no kernel named sum")));
  EXPECT_THAT([&] { build(text, "other::add"); }, ThrowsMessage<Refusal>(HasSubstr("no kernel named other::add")));
  EXPECT_THAT([&] { build(text, "sum<int>"); }, ThrowsMessage<Refusal>(HasSubstr("no kernel sum<int>")));
  EXPECT_THAT([&] { build(""); }, ThrowsMessage<Refusal>(HasSubstr("no __global__")));
}

TEST(Compiler, NamesVariables) {
  const auto kernel = build(R"(
    namespace physics { __constant__ float table[2][3]; }
    static __device__ double gain = 2;
    __global__ void k(double* x) { *x = gain++ * physics::table[1][2]; printf("%d", 1); })");
  EXPECT_EQ(kernel->variables.size(), 2);
  EXPECT_EQ(kernel->variable("physics::table").loweredName, "_ZN7physics5tableE");
  EXPECT_EQ(kernel->variable("physics::table").sizeBytes, 24);
  EXPECT_TRUE(kernel->variable("physics::table").isConstant);
  EXPECT_EQ(kernel->variable("gain").sizeBytes, 8);
  EXPECT_THAT([&] { kernel->variable("loss"); }, ThrowsMessage<Refusal>(HasSubstr("gain, physics::table")));
}

TEST(Compiler, NeedsNoHostCompilerForTheUsualHeaders) {
  const auto kernel = build(R"(
    #include <cstdint>
    #include <cmath>
    #include <cfloat>
    #include <cstddef>
    #include <cstdio>
    #include <cstdlib>
    #include <cstring>
    #include <assert.h>
    #include <cuda.h>
    #include <cooperative_groups.h>
    #include "cuda_runtime.h"
    using namespace std;
    __constant__ float lowest = -INFINITY;
    static_assert(offsetof(int2, y) == 4);
    __global__ void k(std::uint8_t* out, uint n, int64_t m) {
      assert(out != NULL && n < INT_MAX);
      out[cooperative_groups::this_thread_block().thread_rank()] = std::sqrt(M_PI * m) < FLT_MAX + lowest;
    })");
  EXPECT_THAT(kernel->ptx, ::testing::Not(HasSubstr("/warpglass-")));  // nvcc's folder
  EXPECT_TRUE(kernel->warnings.empty());
}

TEST(Compiler, DefinesMacrosAfterTheHeadersThatTheyNeed) {
  const KernelSource source{
      "", "#include <mma.h>\n__global__ void k(T* x, U* y) {}", "", {{"T", "float"}, {"U", "__half"}}};
  EXPECT_EQ(compile(source, {})->loweredName, "_Z1kPfP6__half");
  EXPECT_THROW(compile({"", kFill, "", {{"A B", "1"}}}, {}), Refusal);
  EXPECT_THROW(compile({"", kFill, "", {{"A", "1\n#error"}}}, {}), Refusal);
}

TEST(Compiler, TakesAKernelOutOfAWholeProgram) {
  const std::string program = R"(
    #include <stdio.h>
    template <int N> __global__ void add(int* x) { *x += N; }
    int main() { add<1><<<1, 1>>>(nullptr); puts(WORDS); })";
  const auto kernel = compile({"", program, "add<2>", {{"WORDS", "\"$(false) `false`\""}}}, {});
  EXPECT_EQ(kernel->name, "add<2>");
  EXPECT_GT(kernel->resources.registers, 0);
  EXPECT_FALSE(kernel->machineCode.empty());
  EXPECT_EQ(errorsOf(program).at(0).line, 4);
  EXPECT_EQ(errorsOf(std::string("\n#include <no_such.h>\n") + kFill).at(0).line, 2);
}

TEST(Compiler, FindsTheInstanceThatAWholeProgramSpellsOtherwise) {
  const auto kernel = build(R"(
    template <unsigned B> __global__ void k(float* a) { *a = B; }
    void host(float* a) { k<32><<<1, 32>>>(a); k<64><<<1, 64>>>(a); })",
                            "k<64>");
  EXPECT_EQ(kernel->name, "k<64u>");
  EXPECT_TRUE(kernel->variables.empty());
  EXPECT_FALSE(kernel->hasMain);
}

TEST(Compiler, CountsNoKernelOfCubAmongTheTextsOwn) {
  const auto kernel = build(std::string("#include <vector>\n#include <cub/util_device.cuh>\n") + kFill);
  EXPECT_THAT(kernel->ptx, HasSubstr("EmptyKernel"));
  EXPECT_THAT(kernel->entries, ElementsAre("fill"));
}

TEST(Compiler, AcceptsWhatCuda12Had) {
  const std::string kernel = R"(__global__ void k(float* x, int* n) {
    x[0] = __shfl(x[1], 0) + __shfl_up(x[2], 1) + __shfl_down(x[3], 1, 16) + __shfl_xor(1.0, 1);
    n[0] = __ballot(n[1]) + __any(n[2]) + __all(n[3]); })";
  EXPECT_THAT(build(kernel)->warnings.at(0).message.english(), HasSubstr("_sync, with a mask"));
  EXPECT_TRUE(build(kernel + R"(
    int main() {
      struct cudaDeviceProp p;
      cudaGetDeviceProperties(&p, 0);
      int clockRate = p.clockRate + p.memoryClockRate + p.computeMode + p.deviceOverlap + p.kernelExecTimeoutEnabled;
      cudaMemPrefetchAsync(&p, 4, cudaCpuDeviceId);
      cudaMemPrefetchAsync(&p, 4, 0, NULL);
      cudaMemPrefetchAsync(&p, 4, cudaMemLocation{cudaMemLocationTypeDevice, 0}, 0);
      cudaMemAdvise(&p, 4, cudaMemAdviseSetReadMostly, 0);
      cudaGraphAddDependencies(nullptr, nullptr, nullptr, 0);
      cudaThreadSynchronize();
      return cudaThreadExit() + clockRate;
    })")
                  ->hasMain);
}

TEST(Compiler, KnowsHoppersInstructionsByThePtxAndForEachKernel) {
  const std::string text = R"(
    __device__ __noinline__ void fence() { asm volatile("wg" "mma.fence.sync.aligned;"); }
    __global__ void hopper() { fence(); }
    __global__ void wgmma(const char** words) { *words = "wgmma.fence"; asm volatile("// wgmma.fence.sync.aligned;"); })";
  EXPECT_TRUE(build(text, "hopper")->needsHopper);
  EXPECT_FALSE(build(text, "wgmma")->needsHopper);
  EXPECT_TRUE(build("__global__ void k() {\n#ifdef __CUDA_ARCH_FEAT_SM90_ALL\n"
                    "asm volatile(\"wgmma.fence.sync.aligned;\");\n#endif\n}")
                  ->needsHopper);
}

TEST(Compiler, TakesNoHeaderFromAComment) {
  EXPECT_EQ(build(std::string("// Later: __half and <mma.h>\nconst int half = 2, nvcuda = 3;\n") + kFill)->name,
            "fill");
}

TEST(Compiler, RefusesOnlyTheForeignCommentThatWouldSwallowCode) {
  const auto with = [](const std::string& lines) { return build("__global__ void k(int* x) {\n" + lines + "\n}"); };
  for (const char* swallowing :
       {"// \xA6\xA8\xA5\\\n*x = 1;", "*x = '\"'; // \x95\\\r\n*x = 1;", "*x = 1'0; // \xB3\\ \n*x = 1;"}) {
    EXPECT_THAT([&] { with(swallowing); }, ThrowsMessage<Refusal>(AllOf(HasSubstr("UTF-8"), HasSubstr("line 3"))));
  }
  for (const char* harmless :
       {"// \xCF\xDF\xB3\xCC caf\xE9\n*x = 1;", "// \xA5\\\n\n*x = 1;", "// \xA5\\\n // more\n*x = 1;",
        "/* // \xA5\\\n */ *x = 1;", "// \xA5\\ and more\n*x = 1;"}) {
    EXPECT_THAT(with(harmless)->ptx, HasSubstr("st.global")) << harmless;
  }
}

TEST(Compiler, RefusesWhatIsNoKernelText) {
  EXPECT_THAT([] { build(std::string(kMaxSourceBytes + 1, ' ')); }, ThrowsMessage<Refusal>(HasSubstr("1,048,577")));
  EXPECT_THAT([] { build(std::string("\xFF\xFE_\0_\0", 6)); }, ThrowsMessage<Refusal>(HasSubstr("UTF-8")));
}

TEST(Compiler, ReportsItsComponents) {
  const auto components = compilerComponents();
  ASSERT_EQ(components.size(), 4);
  for (const Component& component : components) EXPECT_TRUE(component.found) << component.remedy.english();
  EXPECT_THAT(components[0].version, ::testing::StartsWith(std::to_string(toolkitMajor()) + "."));
  EXPECT_THAT(components[2].version, ::testing::StartsWith(std::to_string(toolkitMajor()) + "."));
}

}  // namespace
}  // namespace warpglass
