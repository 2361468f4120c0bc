// The module that calls cuBLAS.
#include <cublas_v2.h>

#include <map>

#include "library/library_interface.h"

namespace warpglass::gpu {
namespace {

void check(cublasStatus_t status, const char* function) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    throw LibraryError(function, cublasGetStatusName(status), cublasGetStatusString(status));
  }
}

cublasOperation_t operation(Transpose transpose) {
  return std::array{CUBLAS_OP_N, CUBLAS_OP_T, CUBLAS_OP_C}.at(static_cast<std::size_t>(transpose));
}

/// A call's factors and operands in one element type.
template <class T>
struct Typed {
  template <class Call>
  Typed(const Call& call, const BlasOperands& operands)
      : alpha(static_cast<T>(call.alpha)),
        beta(static_cast<T>(call.beta)),
        first(reinterpret_cast<const T*>(operands.first)),
        second(reinterpret_cast<const T*>(operands.second)),
        result(reinterpret_cast<T*>(operands.result)) {}

  T alpha, beta;
  const T *first, *second;
  T* result;
};

/// Calls `with(function, typed)` for whichever of a routine's two precisions the call names.
template <class Call, class Single, class Double, class With>
cublasStatus_t byPrecision(const Call& call, const BlasOperands& operands, Single forF32, Double forF64, With with) {
  if (call.type == DataType::F32) return with(forF32, Typed<float>(call, operands));
  if (call.type == DataType::F64) return with(forF64, Typed<double>(call, operands));
  return CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t halfGemm(cublasHandle_t handle, const GemmCall& call, const BlasOperands& operands) {
  const cudaDataType type = call.type == DataType::F16 ? CUDA_R_16F : CUDA_R_16BF;
  const auto alpha = static_cast<float>(call.alpha), beta = static_cast<float>(call.beta);
  return cublasGemmEx(handle, operation(call.transA), operation(call.transB), call.m, call.n, call.k, &alpha,
                      operands.first, type, call.lda, operands.second, type, call.ldb, &beta, operands.result, type,
                      call.ldc, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}

class Cublas final : public Blas {
 public:
  std::string version() const override {
    std::string text;
    for (const libraryPropertyType part : {MAJOR_VERSION, MINOR_VERSION, PATCH_LEVEL}) {
      int number = 0;
      check(cublasGetProperty(part, &number), "cublasGetProperty");
      text += (text.empty() ? "" : ".") + std::to_string(number);
    }
    return text;
  }

  void call(const GemmCall& call, const BlasOperands& operands, int device, cudaStream_t stream) override {
    if (call.type == DataType::F16 || call.type == DataType::BF16) {
      // Otherwise cuBLAS may add up a split sum's parts in 16 bits.
      cublasHandle_t handle = prepare(device, stream, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
      check(halfGemm(handle, call, operands), "cublasGemmEx");
      return;
    }
    cublasHandle_t handle = prepare(device, stream, call.tf32 ? CUBLAS_TF32_TENSOR_OP_MATH : CUBLAS_DEFAULT_MATH);
    const auto with = [&](auto gemm, const auto& typed) {
      return gemm(handle, operation(call.transA), operation(call.transB), call.m, call.n, call.k, &typed.alpha,
                  typed.first, call.lda, typed.second, call.ldb, &typed.beta, typed.result, call.ldc);
    };
    check(byPrecision(call, operands, cublasSgemm, cublasDgemm, with), "");
  }

  void call(const GeamCall& call, const BlasOperands& operands, int device, cudaStream_t stream) override {
    cublasHandle_t handle = prepare(device, stream, CUBLAS_DEFAULT_MATH);
    const auto with = [&](auto geam, const auto& typed) {
      return geam(handle, operation(call.transA), operation(call.transB), call.m, call.n, &typed.alpha, typed.first,
                  call.lda, &typed.beta, typed.second, call.ldb, typed.result, call.ldc);
    };
    check(byPrecision(call, operands, cublasSgeam, cublasDgeam, with), "");
  }

  void call(const GemvCall& call, const BlasOperands& operands, int device, cudaStream_t stream) override {
    cublasHandle_t handle = prepare(device, stream, CUBLAS_DEFAULT_MATH);
    const auto with = [&](auto gemv, const auto& typed) {
      return gemv(handle, operation(call.transA), call.m, call.n, &typed.alpha, typed.first, call.lda, typed.second,
                  call.incX, &typed.beta, typed.result, call.incY);
    };
    check(byPrecision(call, operands, cublasSgemv, cublasDgemv, with), "");
  }

 private:
  cublasHandle_t prepare(int device, cudaStream_t stream, cublasMath_t math) {
    if (!handles_.contains(device)) {
      cublasHandle_t created = nullptr;
      check(cublasCreate(&created), "cublasCreate");
      handles_[device] = created;
    }
    cublasHandle_t handle = handles_[device];
    check(cublasSetStream(handle, stream), "cublasSetStream");
    check(cublasSetMathMode(handle, math), "cublasSetMathMode");
    return handle;
  }

  std::map<int, cublasHandle_t> handles_;
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::Blas* warpglassBlas() {
  static auto* const blas = new warpglass::gpu::Cublas;
  return blas;
}
