// The parts of the GPU back end that need no GPU.
#include <gmock/gmock.h>

#include <cmath>

#include "core/strings.h"
#include "gpu/device_tensor.h"
#include "gpu/gpu.h"
#include "gpu/libraries.h"
#include "gpu/library_kernels.h"
#include "gpu/output_capture.h"
#include "library/offer_descriptions.h"

namespace warpglass::gpu {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::vector<TensorInfo> kTensors{{.name = "a"}, {.name = "b"}, {.name = "c"}, {.name = "d"}};

std::string valuesOf(const std::vector<CallArgument>& arguments) {
  std::string text;
  for (const CallArgument& argument : arguments) text += (text.empty() ? "" : " ") + argument.value;
  return text;
}

ConvCall smallConv() {
  return {.n = 2,
          .c = 4,
          .h = 9,
          .w = 7,
          .k = 6,
          .r = 3,
          .s = 3,
          .p = 7,
          .q = 5,
          .x = {0},
          .filter = {1},
          .bias = {2},
          .y = {3}};
}

TEST(Survey, ExplainsWhatIsMissing) {
  EXPECT_NE(survey().devices.empty(), survey().whyNone.empty());
  const std::vector<Component> found = components();
  EXPECT_EQ(listOf(found, &Component::name).english(), "NVIDIA driver, cuBLAS, cuDNN, CUB, cuSPARSE");
  for (const Component& component : found) {
    EXPECT_NE(component.found, !component.remedy.empty()) << component.name;
    EXPECT_TRUE(!component.found || !component.version.empty()) << component.name;
  }
}

TEST(BlasCalls, ListTheirArgumentsInTheLibrarysOrder) {
  GemmCall gemm{.transA = Transpose::Transposed,
                .m = 2,
                .n = 3,
                .k = 4,
                .alpha = 1.5,
                .a = {0},
                .b = {1, 8},
                .c = {2},
                .lda = 5,
                .ldb = 6,
                .ldc = 7};
  const LibraryCall single = describe(gemm, kTensors);
  EXPECT_EQ(single.function, "cublasSgemm");
  EXPECT_EQ(valuesOf(single.arguments), "handle CUBLAS_OP_T CUBLAS_OP_N 2 3 4 1.5 a 5 b + 2 6 0 c 7");
  EXPECT_THAT(single.arguments[7].meaning.english(), HasSubstr("4 × 2"));

  gemm.type = DataType::F16;
  const LibraryCall half = describe(gemm, kTensors);
  EXPECT_EQ(half.function, "cublasGemmEx");
  EXPECT_THAT(valuesOf(half.arguments),
              HasSubstr("a CUDA_R_16F 5 b + 2 CUDA_R_16F 6 0 c CUDA_R_16F 7 CUBLAS_COMPUTE_32F"));

  const GemvCall gemv{.type = DataType::F64, .m = 2, .n = 3, .a = {0}, .x = {1}, .y = {2}, .lda = 2, .incX = -2};
  EXPECT_EQ(describe(gemv, kTensors).function, "cublasDgemv");
  EXPECT_EQ(valuesOf(describe(gemv, kTensors).arguments), "handle CUBLAS_OP_N 2 3 1 a 2 b -2 0 c 1");
  const GeamCall geam{.m = 2, .n = 3, .beta = 4, .a = {0}, .b = {1}, .c = {2}, .lda = 5, .ldb = 6, .ldc = 7};
  EXPECT_EQ(valuesOf(describe(geam, kTensors).arguments), "handle CUBLAS_OP_N CUBLAS_OP_N 2 3 1 a 5 4 b 6 c 7");
}

TEST(ConvCalls, ShowTheFourDescriptorsAsTheyAreSet) {
  ConvCall call = smallConv();
  call.groups = 2;
  const LibraryCall described = describe(call, kTensors, ConvMethod{ConvAlgorithm::FftTiling, ConvMath::Fma}, 512);
  ASSERT_EQ(described.descriptors.size(), 4);
  EXPECT_EQ(valuesOf(described.descriptors[1].settings), "CUDNN_TENSOR_NCHW CUDNN_DATA_FLOAT 6, 2, 3, 3");
  EXPECT_THAT(valuesOf(described.descriptors[2].settings), HasSubstr("2 CUDNN_FMA_MATH"));
  EXPECT_THAT(valuesOf(described.arguments), HasSubstr("CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING 512"));
}

TEST(ConvCalls, PitfallsSetOneDescriptorWrongly) {
  ConvCall call = smallConv();
  call.pitfall = ConvPitfall::OutputChannels;
  EXPECT_THAT(shapesOf(call).y, ElementsAre(2, 4, 7, 5));
  EXPECT_EQ(blame(call, call.algorithm).parameter, "pitfall");
  call.pitfall = ConvPitfall::FilterOrder;
  EXPECT_THAT(shapesOf(call).filter, ElementsAre(4, 6, 3, 3));
  EXPECT_THAT(shapesOf(call).y, ElementsAre(2, 6, 7, 5));
}

TEST(ConvCalls, ARefusalNamesTheStatusTheParameterAndTheRule) {
  ConvCall call = smallConv();
  call.strideW = 2;
  EXPECT_EQ(blame(call, ConvAlgorithm::Fft).parameter, "stride_w");
  call.r = call.s = 5;
  const LibraryRefusal refusal = refusalOf({"cudnnConvolutionForward", "CUDNN_STATUS_NOT_SUPPORTED"},
                                           describe(call, kTensors), blame(call, ConvAlgorithm::Winograd));
  EXPECT_EQ(refusal.culprit().name, "r");
  EXPECT_EQ(refusal.call().status, "CUDNN_STATUS_NOT_SUPPORTED");
  EXPECT_THAT(refusal.what(), ::testing::AllOf(HasSubstr("NOT_SUPPORTED"), HasSubstr("3 × 3 filter, not 5 × 5")));
}

TEST(ConvCalls, AFailureOfTheLibraryItselfBlamesNoParameter) {
  const LibraryRefusal refusal = refusalOf({"cudnnCreate", "CUDNN_STATUS_NOT_INITIALIZED", "no device"}, {},
                                           blame(smallConv(), ConvAlgorithm::Heuristic));
  EXPECT_STREQ(refusal.what(), "cudnnCreate answered CUDNN_STATUS_NOT_INITIALIZED: no device");
}

TEST(ConvCalls, CudnnChecksDescriptorsWithoutAGpu) {
  const std::vector<Component> all = components();
  const Component& cudnn = *std::ranges::find(all, "cuDNN", &Component::name);
  if (!cudnn.found) GTEST_SKIP() << cudnn.remedy.english();
  ConvCall call = smallConv();
  EXPECT_NE(dnn().describe(call, shapesOf(call), 0), nullptr);
  call.strideH = 0;
  EXPECT_THAT([&] { dnn().describe(call, shapesOf(call), 0); },
              ::testing::ThrowsMessage<LibraryError>(HasSubstr("BAD_PARAM")));
}

TEST(Searches, DescribeTheCallThatTheWinnerMakes) {
  const Offer offer{.name = "#2", .settings = {{"TILE_ID", 23, "128x256"}}};
  const LibraryCall product =
      describe(GemmCall{.type = DataType::F16, .a = {0}, .b = {1}, .c = {2}}, kTensors, offer, 64);
  EXPECT_EQ(product.function, "cublasLtMatmul");
  EXPECT_EQ(product.descriptors.at(0).settings.at(0).meaning.english(), "128x256");
  EXPECT_EQ(product.arguments.back().value, "64");

  ConvCall call = smallConv();
  call.biasRelu = true;
  const LibraryCall convolution = describe(call, kTensors, offer, 0);
  EXPECT_EQ(convolution.function, "cudnnBackendExecute");
  EXPECT_EQ(listOf(convolution.descriptors.back().settings, &CallArgument::name).english(),
            "x, w, bias, y, workspace, bytes");
}

TEST(GuardBands, ReadAsNotANumberAndDifferBetweenNeighbours) {
  for (const DataType type : {DataType::F16, DataType::BF16, DataType::F32, DataType::F64}) {
    EXPECT_TRUE(std::isnan(loadValue(type, guardPattern(0).data())));
    EXPECT_TRUE(std::isnan(loadValue(type, guardPattern(14).data())));
  }
  EXPECT_NE(guardPattern(0), guardPattern(1));
}

TEST(GuardBands, ReportTheDamageNearestTheTensor) {
  const TensorInfo tensor = denseTensor("c", DataType::F32, Role::Output, {{"", 100}});
  const std::vector<std::byte> pattern = guardPattern(0);
  EXPECT_FALSE(guardDamage(tensor, pattern, pattern, pattern));
  std::vector<std::byte> damaged = pattern;
  damaged[9] = damaged[kGuardBytes - 6] = std::byte{0};
  EXPECT_EQ(guardDamage(tensor, pattern, pattern, damaged)->byteOffset, 408);
  EXPECT_EQ(guardDamage(tensor, pattern, damaged, pattern)->byteOffset, -8);
  EXPECT_EQ(guardDamage(tensor, pattern, damaged, damaged)->count, 4);
}

TEST(OutputCapture, TakesAStreamOnlyWhileItLives) {
  const OutputCapture outer(stdout);
  {
    const OutputCapture inner(stdout);
    std::fputs("inner", stdout);
    EXPECT_EQ(inner.text(), "inner");
  }
  std::fputs("outer", stdout);
  EXPECT_EQ(outer.text(), "outer");
}

TEST(FailedAssertions, FoldIntoTheFirstThreads) {
  const std::string report =
      "warpglass_kernel.cu:7: void k(int *): block: [1,0,0], thread: [0,0,0] Assertion `i < n` failed.\n"
      "warpglass_kernel.cu:7: void k(int *): block: [0,0,0], thread: [5,0,0] Assertion `i < n` failed.\n";
  const auto finding = failedAssertion(report, {{2}, {32}});
  ASSERT_TRUE(finding);
  EXPECT_EQ(finding->line, 7);
  EXPECT_EQ(finding->count, 2);
  EXPECT_EQ(finding->message.english(), "The assertion i < n failed on the GPU, in thread 5 of block 0.");
  EXPECT_FALSE(failedAssertion("something else\n", {}));
}

}  // namespace
}  // namespace warpglass::gpu
