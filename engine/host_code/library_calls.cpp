// A host program's calls to cuBLAS and cuDNN.
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

#include "host_code/writer.h"
#include "library/offer_descriptions.h"
#include "operations/planning.h"

namespace warpglass::host_code {
namespace {

std::string constant(std::string_view prefix, std::string_view name) {
  std::string text(prefix);
  for (const char letter : name) text += letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return text;
}

std::string operation(Transpose transpose) { return constant("CUBLAS_OP_", nameOf(transpose)); }
char precisionLetter(DataType type) { return type == DataType::F64 ? 'D' : 'S'; }

template <class Call>
void writeFactors(Writer& out, const Call& call) {
  const DataType type = operations::sumType(call.type);
  out.line("const {} alpha = {}, beta = {};", cudaTypeName(type), literal(type, call.alpha), literal(type, call.beta));
}

/// All of a plan's calls share their factors and math mode.
template <class Call>
void prepareCublas(Writer& out, const Call& call, int stream, const std::string& mathMode = "CUBLAS_DEFAULT_MATH") {
  if (out.need(Extra::Cublas)) {
    out.line("cublasHandle_t handle;");
    out.line("CHECK(cublasCreate(&handle));");
    if (mathMode != "CUBLAS_DEFAULT_MATH") out.line("CHECK(cublasSetMathMode(handle, {}));", mathMode);
    writeFactors(out, call);
  }
  if (out.usesStreams()) out.line("CHECK(cublasSetStream(handle, streams[{}]));", stream);
}

/// A matrix's address and leading dimension, with its type between them for cublasGemmEx.
std::string matrix(const Writer& out, const Pointer& start, int leading, std::string_view type = {}) {
  return fmt::format("{}, {}{}", out.pointer(start), type, out.leadingDimension(start, leading));
}

std::string plainProduct(const Writer& out, const GemmCall& call, const std::string& result) {
  const bool sixteenBits = sizeOf(call.type) == 2;
  const std::string type = sixteenBits ? gpu::elementConstant(call.type) + ", " : "";
  return fmt::format("{}(handle, {}, {}, {}, {}, {}, &alpha, {}, {}, &beta, {}, {}{}{})",
                     sixteenBits ? "cublasGemmEx" : fmt::format("cublas{}gemm", precisionLetter(call.type)),
                     operation(call.transA), operation(call.transB), call.m, call.n, call.k,
                     matrix(out, call.a, call.lda, type), matrix(out, call.b, call.ldb, type), result, type,
                     out.leadingDimension(call.c, call.ldc),
                     sixteenBits ? ", CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT" : "");
}

void writeWhyNoSearch(Writer& out, std::string_view candidates) {
  out.line("// The simulator cannot time a library, so it searches nothing. For a GPU, Warpglass");
  out.line("// writes a search of {} here.", candidates);
}

void writeDescriptors(Writer& out, const ConvCall& call) {
  const gpu::ConvShapes shapes = gpu::shapesOf(call);
  const std::string layout = constant("CUDNN_TENSOR_", nameOf(call.layout));
  const auto sizes = [](const gpu::ConvShapes::Shape& shape) { return fmt::format("{}", fmt::join(shape, ", ")); };
  const auto tensor = [&](std::string_view name, const gpu::ConvShapes::Shape& shape) {
    out.line("cudnnTensorDescriptor_t {}Desc;", name);
    out.line("CHECK(cudnnCreateTensorDescriptor(&{}Desc));", name);
    out.line("CHECK(cudnnSetTensor4dDescriptor({}Desc, {}, {}, {}));", name, layout, gpu::dataTypeConstant(call.type),
             sizes(shape));
  };
  out.paragraph("Sizes are given as N, C, H, W and K, C, R, S, whatever the layout.");
  if (call.pitfall != ConvPitfall::None) out.line("// One of them is wrong on purpose: {}.", nameOf(call.pitfall));
  tensor("x", shapes.x);
  tensor("y", shapes.y);
  if (call.biasRelu) tensor("bias", shapes.bias);
  out.line("cudnnFilterDescriptor_t filterDesc;");
  out.line("CHECK(cudnnCreateFilterDescriptor(&filterDesc));");
  out.line("CHECK(cudnnSetFilter4dDescriptor(filterDesc, {}, {}, {}));", gpu::dataTypeConstant(call.type), layout,
           sizes(shapes.filter));

  out.paragraph("Padding, strides and dilations; the mode; the type of the sums.");
  out.line("cudnnConvolutionDescriptor_t convDesc;");
  out.line("CHECK(cudnnCreateConvolutionDescriptor(&convDesc));");
  out.line("CHECK(cudnnSetConvolution2dDescriptor(convDesc, {}, {}, {}, {}, {}, {}, {}, {}));", call.padH, call.padW,
           call.strideH, call.strideW, call.dilationH, call.dilationW,
           call.flipFilter ? "CUDNN_CONVOLUTION" : "CUDNN_CROSS_CORRELATION", gpu::dataTypeConstant(call.accumulator));
  if (call.groups != 1) out.line("CHECK(cudnnSetConvolutionGroupCount(convDesc, {}));", call.groups);
  out.line("CHECK(cudnnSetConvolutionMathType(convDesc, {}));", gpu::constantOf(call.math));
  if (!call.biasRelu) return;
  out.line("cudnnActivationDescriptor_t relu;");
  out.line("CHECK(cudnnCreateActivationDescriptor(&relu));");
  out.line("CHECK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));");
}

/// With the program's own `algorithm`, `workspace` and `bytes`.
std::string forwardCall(const Writer& out, const ConvCall& call, const std::string& y) {
  return fmt::format(
      "cudnnConvolution{}Forward(handle, &alpha, xDesc, {}, filterDesc, {}, convDesc, algorithm, workspace, bytes, "
      "&beta, yDesc, {}{})",
      call.biasRelu ? "BiasActivation" : "", out.pointer(call.x), out.pointer(call.filter), y,
      call.biasRelu ? fmt::format(", biasDesc, {}, relu, yDesc, {}", out.pointer(call.bias), y) : "");
}

constexpr std::string_view kWorkspaceQuery =
    "cudnnGetConvolutionForwardWorkspaceSize(handle, xDesc, filterDesc, convDesc, yDesc, algorithm, &bytes)";

void writeNamedWays(Writer& out, const ConvCall& call) {
  out.paragraph("The first ways are the named algorithms that can take these descriptors.");
  writeFactors(out, call);
  out.line("std::vector<Way> ways;");
  out.line("for (int number = 0; number < CUDNN_CONVOLUTION_FWD_ALGO_COUNT; ++number) {{");
  out.line("  const auto algorithm = cudnnConvolutionFwdAlgo_t(number);");
  out.line("  size_t bytes;");
  out.line("  if ({} != CUDNN_STATUS_SUCCESS) continue;", kWorkspaceQuery);
  out.line("  ways.push_back({{bytes, [=](void* result, void* workspace) {{");
  out.line("    return {} == CUDNN_STATUS_SUCCESS;", forwardCall(out, call, "result"));
  out.line("  }}}});");
  out.line("}}");
}

void writeConvolve(Writer& out, const ConvCall& call) {
  out.paragraph("Each algorithm needs a workspace of its own size.");
  writeFactors(out, call);
  out.line("auto convolve = [&](cudnnConvolutionFwdAlgo_t algorithm) {{");
  out.line("  size_t bytes;");
  out.line("  cudnnStatus_t status = {};", kWorkspaceQuery);
  out.line("  if (status != CUDNN_STATUS_SUCCESS) return status;");
  out.line("  void* workspace;");
  out.line("  CHECK(cudaMalloc(&workspace, bytes));");
  out.line("  status = {};", forwardCall(out, call, out.pointer(call.y)));
  out.line("  CHECK(cudaDeviceSynchronize());");
  out.line("  CHECK(cudaFree(workspace));");
  out.line("  return status;");
  out.line("}};");
}

void writeChoice(Writer& out, const ConvCall& call) {
  out.paragraph("Ask for a ranking of the algorithms, and take the first that works.");
  if (call.algorithm == ConvAlgorithm::Search) writeWhyNoSearch(out, "these and the graph API's plans");
  out.line("cudnnConvolutionFwdAlgoPerf_t ranking[16];");
  out.line("int count;");
  out.line(
      "CHECK(cudnnGetConvolutionForwardAlgorithm_v7(handle, xDesc, filterDesc, convDesc, yDesc, 16, &count, "
      "ranking));");
  out.line("cudnnStatus_t status = CUDNN_STATUS_NOT_SUPPORTED;");
  out.line("for (int i = 0; i < count && status != CUDNN_STATUS_SUCCESS; ++i) {{");
  if (call.math == ConvMath::TensorOp) out.line("  CHECK(cudnnSetConvolutionMathType(convDesc, ranking[i].mathType));");
  out.line("  status = convolve(ranking[i].algo);");
  out.line("}}");
  out.line("CHECK(status);");
}

}  // namespace

void writeCall(Writer& out, const GemmCall& call, int stream) {
  prepareCublas(out, call, stream, gpu::mathModeOf(call));
  if (!out.plan().searches || !out.plan().device.isGpu()) {
    if (out.plan().searches) writeWhyNoSearch(out, "cuBLASLt's algorithms");
    return out.line("CHECK({});", plainProduct(out, call, out.pointer(call.c)));
  }
  out.paragraph("The first way is the plain call, where cuBLAS chooses.");
  out.line("std::vector<Way> ways;");
  out.line("ways.push_back({{0, [&](void* result, void*) {{");
  out.line("  return {} == CUBLAS_STATUS_SUCCESS;",
           plainProduct(out, call, fmt::format("({}*)result", cudaTypeName(call.type))));
  out.line("}}}});");
  writeSearch(out, call);
}

void writeCall(Writer& out, const GeamCall& call, int stream) {
  prepareCublas(out, call, stream);
  out.line("CHECK(cublas{}geam(handle, {}, {}, {}, {}, &alpha, {}, &beta, {}, {}));", precisionLetter(call.type),
           operation(call.transA), operation(call.transB), call.m, call.n, matrix(out, call.a, call.lda),
           matrix(out, call.b, call.ldb), matrix(out, call.c, call.ldc));
}

void writeCall(Writer& out, const GemvCall& call, int stream) {
  prepareCublas(out, call, stream);
  out.line("CHECK(cublas{}gemv(handle, {}, {}, {}, &alpha, {}, {}, {}, &beta, {}, {}));", precisionLetter(call.type),
           operation(call.transA), call.m, call.n, matrix(out, call.a, call.lda), out.pointer(call.x), call.incX,
           out.pointer(call.y), call.incY);
}

void writeCall(Writer& out, const ConvCall& call, int) {
  out.need(Extra::Cudnn);
  out.line("cudnnHandle_t handle;");
  out.line("CHECK(cudnnCreate(&handle));");
  writeDescriptors(out, call);
  if (call.algorithm == ConvAlgorithm::Search && out.plan().device.isGpu()) {
    writeNamedWays(out, call);
    writeSearch(out, call);
  } else if (call.algorithm > ConvAlgorithm::Search) {
    writeConvolve(out, call);
    out.line("CHECK(convolve({}));", constant("CUDNN_CONVOLUTION_FWD_ALGO_", nameOf(call.algorithm)));
  } else {
    writeConvolve(out, call);
    writeChoice(out, call);
  }
  out.paragraph("The descriptors have done their work.");
  if (call.biasRelu) {
    out.line("CHECK(cudnnDestroyActivationDescriptor(relu));");
    out.line("CHECK(cudnnDestroyTensorDescriptor(biasDesc));");
  }
  out.line("CHECK(cudnnDestroyConvolutionDescriptor(convDesc));");
  out.line("CHECK(cudnnDestroyFilterDescriptor(filterDesc));");
  out.line("CHECK(cudnnDestroyTensorDescriptor(yDesc));");
  out.line("CHECK(cudnnDestroyTensorDescriptor(xDesc));");
}

}  // namespace warpglass::host_code
