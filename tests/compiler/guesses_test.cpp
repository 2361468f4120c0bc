// Texts as students paste them, run with nothing but `*=auto`.
#include "support/running.h"
#include "warpglass/signature.h"

namespace warpglass {
namespace {

using testing::findingOf;
using ::testing::HasSubstr;

Result runPasted(const std::string& text, std::vector<Binding> given = {}, const std::string& operation = {}) {
  Experiment experiment = testing::quick(operation, {}, {});
  experiment.inspect = Inspect::Auto;
  given.push_back(guessTheRest());
  experiment.code = UserKernel{{.text = text}, std::move(given)};
  return testing::run(experiment);
}

std::string launchOf(const std::string& body, const std::string& bounds = {}) {
  return formatLaunch(runPasted("__global__ void " + bounds + " k(int* x) { " + body + " }").launch()->shape);
}

TEST(Guesses, FollowTheKernelsAxesAndTiles) {
  EXPECT_EQ(launchOf("x[threadIdx.x] = 1;  /* threadIdx.y */"), "<<<1, 64>>>");
  EXPECT_EQ(launchOf("x[threadIdx.x] = 1;", "__launch_bounds__(32)"), "<<<1, 32>>>");
  EXPECT_EQ(launchOf("__shared__ int s[100]; s[99 - threadIdx.x] = blockIdx.x;"), "<<<4, 100>>>");
  EXPECT_EQ(launchOf("__shared__ int s[16 + 2 * 3]; s[threadIdx.x + 3] = 1; x[threadIdx.x] = s[*x + 3];"),
            "<<<1, 16>>>");
  EXPECT_EQ(launchOf("__shared__ double s[8][9]; s[threadIdx.y][threadIdx.x] = blockIdx.x + blockIdx.y;"),
            formatLaunch({{4, 4}, {8, 8}}));
  EXPECT_EQ(launchOf("extern __shared__ int s[]; s[threadIdx.x] = __shfl_sync(~0u, 1, 0);"), "<<<1, 32, 512>>>");
}

TEST(Guesses, TheGridCoversTheSizesThatAreGiven) {
  const Result row = runPasted(
      "__global__ void k(int* x, int n) { int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < n) x[i] = 1; }",
      {{"n", "1000"}});
  EXPECT_EQ(formatLaunch(row.launch()->shape), "<<<16, 64>>>");
  const Result image = runPasted(R"(__global__ void k(int* x, int width, int height) {
    int column = blockIdx.x * 16 + threadIdx.x, row = blockIdx.y * 16 + threadIdx.y;
    if (column < width && row < height) x[row * width + column] = 1;
  })",
                                 {{"width", "200"}, {"height", "100"}});
  EXPECT_EQ(image.launch()->shape.grid, (Dim3{13, 7}));
  EXPECT_EQ(image.verdict, Verdict::Unchecked);
}

TEST(Guesses, NeverBlameTheirOwnNullPointers) {
  EXPECT_THAT([] { runPasted("__global__ void k(float** rows) { rows[0][threadIdx.x] = 1; }"); },
              testing::RefusesWith("rows", "cannot be guessed"));
  EXPECT_THAT([] { runPasted("struct S { int* p; }; __global__ void k(S* all) { all->p[threadIdx.x] = 1; }"); },
              testing::RefusesWith("all", "cannot be guessed"));
  EXPECT_THAT([] { runPasted("__device__ float* table; __global__ void k() { table[threadIdx.x] = 1; }"); },
              testing::RefusesWith("--buffer table="));
  EXPECT_THAT([] { runPasted("__global__ void k(void (*call)()) { call(); }"); },
              testing::RefusesWith("cannot be guessed"));
  EXPECT_EQ(runPasted("__global__ void k(float** rows) { rows[threadIdx.x] = nullptr; }").verdict, Verdict::Unchecked);
  EXPECT_EQ(runPasted("__global__ void k(float* x) { *x = 1; }", {{"x", "nullptr"}}).verdict, Verdict::Fail);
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
  Experiment experiment = testing::quick({}, {}, {});
  experiment.code = UserKernel{{.text = "__global__ void __launch_bounds__(32) k() {}"}};
  experiment.block = {4, 8};
  EXPECT_FALSE(findingOf(testing::run(experiment), FindingKind::InvalidLaunch));
  experiment.block = {33};
  EXPECT_TRUE(findingOf(testing::run(experiment), FindingKind::InvalidLaunch));
}

TEST(Guesses, TakeTheKernelThatFitsTheOperation) {
  const Result result = runPasted(R"(__global__ void misfit(int2 pair) {}
    __global__ void sum(const float* a, const float* b, float* c, int n) {
      int i = blockIdx.x * blockDim.x + threadIdx.x;
      if (i < n) c[i] = a[i] + b[i]; })",
                                  {}, "vector-add");
  EXPECT_EQ(result.verdict, Verdict::Pass) << result.summary.english();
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
