// A host program's calls to the libraries for the parallel patterns.
#include <fmt/format.h>

#include "host_code/writer.h"
#include "library/call_descriptions.h"
#include "library/patterns.h"

namespace warpglass::host_code {
namespace {

void writeWithWorkspace(Writer& out, const std::string& query, const std::string& call) {
  out.line("size_t bytes;");
  out.line("CHECK({});", query);
  out.line("void* workspace;");
  out.line("CHECK(cudaMalloc(&workspace, bytes));");
  out.line("CHECK({});", call);
  out.line("CHECK(cudaDeviceSynchronize());");
  out.line("CHECK(cudaFree(workspace));");
}

}  // namespace

void writeCall(Writer& out, const CubCall& call, int) {
  out.need(Extra::Cub);
  const std::string levels =
      call.algorithm == CubCall::Algorithm::Histogram ? fmt::format("{0} + 1, 0, {0}, ", call.bins) : "";
  const auto with = [&](const char* workspace) {
    return fmt::format("{}({}, bytes, {}, {}, {}{})", library::functionOf(call), workspace, out.pointer(call.in),
                       out.pointer(call.out), levels, call.n);
  };
  out.line("// With no workspace, CUB only says how much it needs.");
  writeWithWorkspace(out, with("nullptr"), with("workspace"));
}

void writeCall(Writer& out, const SoftmaxCall& call, int) {
  out.need(Extra::Cudnn);
  out.line("cudnnHandle_t handle;");
  out.line("CHECK(cudnnCreate(&handle));");
  out.line("cudnnTensorDescriptor_t desc;  // Each row is an image of one pixel.");
  out.line("CHECK(cudnnCreateTensorDescriptor(&desc));");
  out.line("CHECK(cudnnSetTensor4dDescriptor(desc, CUDNN_TENSOR_NCHW, {}, {}, {}, 1, 1));",
           gpu::dataTypeConstant(call.type), call.rows, call.columns);
  out.line("const {} alpha = 1, beta = 0;", call.type == DataType::F64 ? "double" : "float");
  out.line(
      "CHECK(cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, &alpha, desc, {}, "
      "&beta, desc, {}));",
      out.pointer(call.in), out.pointer(call.out));
  out.line("CHECK(cudnnDestroyTensorDescriptor(desc));");
}

void writeCall(Writer& out, const SpmvCall& call, int) {
  out.need(Extra::Cusparse);
  out.line("cusparseHandle_t handle;");
  out.line("CHECK(cusparseCreate(&handle));");
  out.line("cusparseSpMatDescr_t matA;");
  out.line(
      "CHECK(cusparseCreateCsr(&matA, {}, {}, {}, {}, {}, {}, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, "
      "CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));",
      call.rows, call.columns, call.entries, out.pointer(call.starts), out.pointer(call.indices),
      out.pointer(call.values));
  out.line("cusparseDnVecDescr_t vecX, vecY;");
  out.line("CHECK(cusparseCreateDnVec(&vecX, {}, {}, CUDA_R_32F));", call.columns, out.pointer(call.x));
  out.line("CHECK(cusparseCreateDnVec(&vecY, {}, {}, CUDA_R_32F));", call.rows, out.pointer(call.y));
  out.line("const float alpha = 1, beta = 0;");
  constexpr std::string_view kArguments =
      "handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &alpha, matA, vecX, &beta, vecY, CUDA_R_32F, "
      "CUSPARSE_SPMV_ALG_DEFAULT";
  writeWithWorkspace(out, fmt::format("cusparseSpMV_bufferSize({}, &bytes)", kArguments),
                     fmt::format("cusparseSpMV({}, workspace)", kArguments));
  out.line("CHECK(cusparseDestroyDnVec(vecY));");
  out.line("CHECK(cusparseDestroyDnVec(vecX));");
  out.line("CHECK(cusparseDestroySpMat(matA));");
  out.line("CHECK(cusparseDestroy(handle));");
}

}  // namespace warpglass::host_code
