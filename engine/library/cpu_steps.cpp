#include "library/cpu_steps.h"

#include "library/call_descriptions.h"
#include "library/convolution.h"

namespace warpglass::library {
namespace {

std::byte* bytesAt(const HostTensors& tensors, const Pointer& at) { return tensors.bytes[at.tensor] + at.offsetBytes; }

/// `rows` × `columns` after its transposition.
Matrix matrixAt(const HostTensors& tensors, const Pointer& at, int rows, int columns, int leading,
                Transpose transpose = Transpose::None) {
  const bool transposed = transpose != Transpose::None;
  if (transposed) std::swap(rows, columns);
  return Matrix::columnMajor(tensors.infos[at.tensor].type, bytesAt(tensors, at), rows, columns, leading)
      .transposed(transposed);
}

void refuseAsCudnnDoes(const ConvCall& call, const LibraryCall& described) {
  const gpu::ConvShapes given = gpu::shapesOf(call);
  const bool shapesAgree = given.y[1] == given.filter[0] && given.filter[1] * call.groups == call.c;
  if (shapesAgree && !gpu::brokenRule(call, call.algorithm)) return;
  const char* status = shapesAgree ? "CUDNN_STATUS_NOT_SUPPORTED" : "CUDNN_STATUS_BAD_PARAM";
  throw gpu::refusalOf({described.function, status}, described, gpu::blame(call, call.algorithm));
}

}  // namespace

Computed computeOnCpu(const GemmCall& call, const HostTensors& tensors, const Context& context) {
  const Matrix c = matrixAt(tensors, call.c, call.m, call.n, call.ldc);
  multiply(call.alpha, matrixAt(tensors, call.a, call.m, call.k, call.lda, call.transA),
           matrixAt(tensors, call.b, call.k, call.n, call.ldb, call.transB), call.beta, c,
           precisionOf(call.type, call.tf32), context);
  return {gpu::describe(call, tensors.infos), call.c.tensor, c};
}

Computed computeOnCpu(const GeamCall& call, const HostTensors& tensors, const Context& context) {
  const Matrix c = matrixAt(tensors, call.c, call.m, call.n, call.ldc);
  add(call.alpha, matrixAt(tensors, call.a, call.m, call.n, call.lda, call.transA), call.beta,
      matrixAt(tensors, call.b, call.m, call.n, call.ldb, call.transB), c, context);
  return {gpu::describe(call, tensors.infos), call.c.tensor, c};
}

Computed computeOnCpu(const GemvCall& call, const HostTensors& tensors, const Context& context) {
  const Matrix a = matrixAt(tensors, call.a, call.m, call.n, call.lda).transposed(call.transA != Transpose::None);
  const Matrix x = Matrix::vector(call.type, bytesAt(tensors, call.x), a.columns, call.incX);
  const Matrix y = Matrix::vector(call.type, bytesAt(tensors, call.y), a.rows, call.incY);
  multiply(call.alpha, a, x, call.beta, y, precisionOf(call.type), context);
  return {gpu::describe(call, tensors.infos), call.y.tensor, y};
}

Computed computeOnCpu(const ConvCall& call, const HostTensors& tensors, const Context& context) {
  // Only cuDNN itself could rank its algorithms, so none is chosen unless it was named.
  std::optional<gpu::ConvMethod> method;
  if (call.algorithm > ConvAlgorithm::Search) method = {call.algorithm, call.math};
  LibraryCall described = gpu::describe(call, tensors.infos, method);
  refuseAsCudnnDoes(call, described);

  const auto packed = [&](const Pointer& at, const Tensor4::Extents& sizes) {
    return Tensor4{call.type, bytesAt(tensors, at), Tensor4::packedStrides(sizes, call.layout)};
  };
  const Tensor4 y = packed(call.y, {call.n, call.k, call.p, call.q});
  convolve(call,
           {.x = packed(call.x, {call.n, call.c, call.h, call.w}),
            .filter = packed(call.filter, {call.k, call.c / call.groups, call.r, call.s}),
            .z = y,
            .bias = {call.type, call.biasRelu ? bytesAt(tensors, call.bias) : nullptr, {0, 1, 0, 0}},
            .y = y,
            .relu = call.biasRelu},
           precisionOf(call.type, call.math != ConvMath::Fma), context);
  return {std::move(described), call.y.tensor, Matrix::vector(call.type, y.first, call.n * y.strides[0], 1)};
}

}  // namespace warpglass::library
