// Texts as students paste them, run with nothing but `*=auto`.
#include "compiler/launch_hints.h"
#include "support/running.h"
#include "warpglass/signature.h"

namespace warpglass {
namespace {

using ::testing::ElementsAre;
using testing::findingOf;
using ::testing::HasSubstr;

Result runPasted(const std::string& text, std::vector<Binding> given = {}, const std::string& operation = {}) {
  Experiment experiment = testing::quick(operation, {}, {});
  experiment.inspect = Inspect::Auto;
  given.push_back(guessTheRest());
  experiment.code = UserKernel{{.text = text}, std::move(given)};
  return testing::run(experiment);
}

std::string launchOf(const std::string& text) {
  const LaunchShape shape = launchHintsOf({.text = text}).shape;
  return formatExtent(shape.grid) + " of " + formatExtent(shape.block) + ", " + std::to_string(shape.sharedBytes);
}

TEST(LaunchHints, FollowAProgramsConstants) {
  EXPECT_EQ(launchOf("k<<<4, 8>>>();"), "4 of 8, 0");
  EXPECT_EQ(launchOf("#define N (1 << 10) // k<<<1,1>>>\r\n k<<<(N + 99) / 100, 100, 3 * sizeof(double)>>>();"),
            "11 of 100, 24");
  EXPECT_EQ(launchOf("int w = 70, h = 40; dim3 b(16, 8), g((w + b.x - 1) / b.x, ceil(h / (float)b.y));"
                     "k<float, 2><<<g, b>>>(w);"),
            "5 × 5 of 16 × 8, 0");
  EXPECT_EQ(launchOf("dim3 g = dim3(2, 3, 4); dim3 b{5, 6}; k<<<g, b>>>();"), "2 × 3 × 4 of 5 × 6, 0");
  EXPECT_EQ(launchOf("#define B (4 * 8)\n k<<<dim3(2, 2), B>>>();"), "2 × 2 of 32, 0");
}

TEST(LaunchHints, OtherwiseFollowTheKernelsAxesAndTiles) {
  EXPECT_EQ(launchOf("__global__ void k() { threadIdx.x; }"), "1 of 64, 0");
  EXPECT_EQ(launchOf("__global__ void k() { __shared__ int s[128 + 2 * 3]; blockIdx.x; }"), "4 of 128, 0");
  EXPECT_EQ(
      launchOf("#define T 8\n__global__ void k() { __shared__ int s[T][T]; threadIdx.y; blockIdx.x; blockIdx.y; }"),
      "4 × 4 of 8 × 8, 0");
  EXPECT_EQ(launchOf("__global__ void k() { extern __shared__ int s[]; } k<<<atoi(v), 32, bytes(n)>>>();"),
            "1 of 32, 512");
}

TEST(LaunchHints, EndOnAnyText) {
  for (const std::string text : {"", "<<<", "><<<", "/*", "\"\\", "__global__", "#define A A\nk<<<A, A.x>>>(",
                                 "int a = a + a; k<<<1 / 0, 1e99, -1>>>(a", "dim3 g(g.x); k<<<g, 0>>>"}) {
    EXPECT_EQ(launchOf(text), "1 of 64, 0") << text;
  }
  EXPECT_EQ(launchOf("k<<<" + std::string(100'000, '(')), "1 of 64, 0");
}

TEST(Guesses, RaiseNoFalseAlarm) {
  const char* const sound[] = {
      R"(__global__ void gemv(float* A, float* x, float* y, int n) {
           int r = blockIdx.x * blockDim.x + threadIdx.x;
           if (r >= n) return;
           float sum = 0;
           for (int c = 0; c < n; ++c) sum += A[r * n + c] * x[c];
           y[r] = sum; })",
      R"(const int N = 100;
         __global__ void twice(int* a) { for (int i = threadIdx.x; i < N * N; i += blockDim.x) a[i] *= 2; })",
      R"(__global__ void histogram(const unsigned char* text, int size, unsigned* bins) {
           int i = blockIdx.x * blockDim.x + threadIdx.x;
           if (i < size) atomicAdd(&bins[text[i]], 1); })",
      R"(__global__ void grey(unsigned char* out, unsigned char* rgb, int width, int height) {
           int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
           if (x < width && y < height) out[y * width + x] = rgb[3 * (y * width + x) + 2]; })",
      R"(__global__ void sum(float* g_idata, float* g_odata) {
           extern __shared__ float s[];
           int t = threadIdx.x;
           s[t] = g_idata[blockIdx.x * blockDim.x + t];
           __syncthreads();
           for (int half = blockDim.x / 2; half > 0; half /= 2) { if (t < half) s[t] += s[t + half]; __syncthreads(); }
           if (t == 0) g_odata[blockIdx.x] = s[0]; })",
      R"(typedef struct { int width, height; float* elements; } Matrix;
         __global__ void copy(Matrix A, Matrix C) {
           int at = (blockIdx.y * blockDim.y + threadIdx.y) * A.width + blockIdx.x * blockDim.x + threadIdx.x;
           C.elements[at] = A.elements[at]; })",
      R"(struct View { int columns, stride; float* cells; };
         __global__ void last(View view, float* out) {
           out[threadIdx.x] = view.cells[threadIdx.x * view.stride + view.columns - 1]; })",
      R"(__global__ void warpOfEachBlock(int* out) {
           out[blockIdx.x * 32 + threadIdx.x % 32] = __shfl_xor_sync(~0u, threadIdx.x, 1); })",
      R"(__global__ void rows(float* image, size_t pitch, int width, int height) {
           int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
           if (x < width && y < height) ((float*)((char*)image + y * pitch))[x] = y; })"};
  for (const char* text : sound) {
    const Result result = runPasted(text);
    EXPECT_EQ(result.verdict, Verdict::Unchecked) << text << "\n" << result.summary.english();
    EXPECT_GT(result.launch()->shape.threads(), 1);
  }
}

constexpr const char* kUnguarded = R"(__global__ void add(const float* a, const float* b, float* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
})";

TEST(Guesses, HideNoMistake) {
  const Result offByOne = runPasted(R"(__global__ void next(const float* in, float* out, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) out[i] = in[i + 1]; })");
  ASSERT_TRUE(findingOf(offByOne, FindingKind::OutOfBounds));
  EXPECT_EQ(findingOf(offByOne, FindingKind::OutOfBounds)->buffer, "in");

  EXPECT_TRUE(findingOf(runPasted(kUnguarded), FindingKind::OutOfBounds));
  const Result smaller = runPasted(kUnguarded, {{"n", "100"}, {"gone", "7"}});
  EXPECT_EQ(smaller.tensor("c")->elements(), 100);
  EXPECT_TRUE(findingOf(smaller, FindingKind::OutOfBounds));
  EXPECT_THAT(smaller.notes.at(0).english(), HasSubstr("guessed: a=f32[100]:random, b=f32[100]:random, c=f32[100]."));
}

TEST(Guesses, TakeAWholeProgramsKernelLaunchAndSizes) {
  const Result result =
      runPasted(std::string("\xEF\xBB\xBF#include <stdio.h>\r\n__global__ void unused() {}\r\n") + kUnguarded + R"(
    int main() {
      int n = 1000;
      size_t bytes = n * sizeof(float);
      float *a, *b, *c;
      cudaMalloc((void**)&a, bytes);
      cudaMalloc(&b, 2 * bytes);
      cudaMallocManaged(&c, bytes);
      add<<<(n + 255) / 256, 256>>>(a, b, c, n);
      cudaThreadSynchronize();
    })");
  EXPECT_EQ(formatLaunch(result.launch()->shape), "<<<4, 256>>>");
  EXPECT_EQ(result.experiment.kernel().source.entry, "add");
  EXPECT_THAT(result.experiment.kernel().arguments,
              ElementsAre(Binding{"a", "f32[1000]:random"}, Binding{"b", "f32[2000]:random"}, Binding{"c", "f32[1000]"},
                          Binding{"n", "1000"}));
  ASSERT_TRUE(findingOf(result, FindingKind::OutOfBounds));
  EXPECT_EQ(findingOf(result, FindingKind::OutOfBounds)->line, 5);
  EXPECT_THAT(result.notes.back().english(), HasSubstr("says nothing of the text's main"));
}

TEST(Guesses, MapAnOperationsTensors) {
  const Result result =
      runPasted(R"(__global__ void scaled(float factor, float* sum, const float* x, const float* y, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) sum[i] = factor * (x[i] + y[i]); })",
                {}, "vector-add");
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
}

TEST(Pasted, DeviceVariablesAreOutputsThatStartAsDeclared) {
  const Result result = runPasted(
      "namespace lab { __device__ int total = 5; }\r__global__ void k() {\r\xC2\xA0 atomicAdd(&lab::total, 1); }");
  const Array total = testing::engine().ask(ReadTensor{result.id, "lab::total"}, {});
  EXPECT_EQ(loadValue(total.type, total.bytes.data()), 5 + result.launch()->shape.threads());
}

TEST(Pasted, ABlockBeyondTheLaunchBoundsIsAnInvalidLaunch) {
  EXPECT_TRUE(findingOf(runPasted("__global__ void __launch_bounds__(32) k() {}"), FindingKind::InvalidLaunch));
  EXPECT_FALSE(findingOf(runPasted("__global__ void __launch_bounds__(64) k() {}"), FindingKind::InvalidLaunch));
}

std::string notesOf(const Result& result) { return joined(result.notes, "\n").english(); }

TEST(Pasted, TheKernelsThatDidNotRunAreNamed) {
  const std::string text = "__global__ void one() {}\n__global__ void two() {}\n// int main() {}";
  const Result result = runPasted(text);
  EXPECT_THAT(notesOf(result), HasSubstr("Only one was run and checked, and not the text's other kernels: two."));
  EXPECT_THAT(notesOf(result), ::testing::Not(HasSubstr("main")));
}

TEST(Pasted, ANamedEntryIsNeverExchangedForAnother) {
  Experiment experiment = testing::quick({}, {}, {});
  experiment.code = UserKernel{{.text = "__global__ void one() {}", .entry = "won"}, {guessTheRest()}};
  EXPECT_THAT([&] { testing::run(experiment); }, testing::RefusesWith("no kernel named won"));
}

TEST(Pasted, AWordInACommentChangesNothing) {
  const Result result = runPasted(R"(// TODO: wgmma, #ifndef T, __managed__
    __device__ int last;
    __global__ void k() { __shared__ int s[64]; s[threadIdx.x] = threadIdx.x; if (threadIdx.x == 0) last = s[63]; })");
  EXPECT_TRUE(findingOf(result, FindingKind::Race));
  EXPECT_TRUE(result.tensor("last"));
}

TEST(Pasted, AnOperationsMacrosWinOverDefaultsHoweverTheseAreGuarded) {
  Experiment experiment = testing::quick("vector-add", {}, {{"dtype", "f64"}});
  experiment.code = UserKernel{{.text = std::string("#if !defined(T)\n#define T float\n#endif\n") + R"(
    __global__ void sum(const T* a, const T* b, T* c, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) c[i] = a[i] + b[i]; })"}};
  EXPECT_EQ(testing::run(experiment).verdict, Verdict::Pass);
}

TEST(Pasted, MoreThan48KiBOfSharedMemoryNamesTheOptIn) {
  Experiment experiment = testing::quick({}, {}, {});
  experiment.code = UserKernel{{.text = R"(__global__ void k(int* x) {
    __shared__ int fixed[256];
    extern __shared__ int more[];
    fixed[*x] = 1; more[*x] = 2; *x = fixed[0] + more[0]; })"},
                               {{"x", "i32[1]"}}};
  experiment.sharedBytes = 48128;
  EXPECT_THAT(notesOf(testing::run(experiment)), ::testing::Not(HasSubstr("opt-in")));
  experiment.sharedBytes = 48132;
  EXPECT_THAT(notesOf(testing::run(experiment)),
              HasSubstr("cudaFuncSetAttribute(k, cudaFuncAttributeMaxDynamicSharedMemorySize, 48132);"));
}

TEST(Guesses, NameWhatPastingFromASlideBroke) {
  const Result result = runPasted("__global__ void k() {\n printf(“hello”);\n}");
  EXPECT_EQ(result.findings.at(0).line, 2);
  EXPECT_THAT(result.findings.at(0).remedy.english(), HasSubstr("curly quotes"));
}

}  // namespace
}  // namespace warpglass
