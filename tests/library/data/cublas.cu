// Every cuBLAS routine that has a stand-in. Beside it is what it prints on an H100.
#include <cublas_v2.h>

#include "calls.h"

#define CALL(function, ...) printf("%s %d:", #function, function(__VA_ARGS__))
#define STATUS(function, ...) printf("%s %s\n", #function, cublasGetStatusName(function(__VA_ARGS__)))

constexpr auto N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr auto UPPER = CUBLAS_FILL_MODE_UPPER, LOWER = CUBLAS_FILL_MODE_LOWER;
constexpr auto LEFT = CUBLAS_SIDE_LEFT, RIGHT = CUBLAS_SIDE_RIGHT;
constexpr auto UNIT = CUBLAS_DIAG_UNIT, NON_UNIT = CUBLAS_DIAG_NON_UNIT;
cublasHandle_t h;

#define ROUTINES(name, Real, S, s)                                                                                   \
  void name() {                                                                                                      \
    const Real two = 2, minus = -1, zero = 0;                                                                        \
    Real *a = numbers<Real>(40, 1), *b = numbers<Real>(40, 2), *c, result;                                           \
    Real* triangle = onDevice<Real>({2, 1, -3, 9, 5, 1, 2, 9, -2, 3, 4, 9});                                         \
    const auto fresh = [&] { return c = numbers<Real>(40, 3); };                                                     \
    int index;                                                                                                       \
    CALL(cublas##S##axpy, h, 4, &two, a, 2, fresh(), -1), show(c, 5);                                                \
    CALL(cublas##S##scal, h, 3, &two, fresh(), 2), show(c, 6);                                                       \
    CALL(cublas##S##scal, h, 3, &two, fresh(), -1), show(c, 4);                                                      \
    CALL(cublas##S##copy, h, 3, a, -2, fresh(), 1), show(c, 4);                                                      \
    CALL(cublas##S##copy, h, 3, a, 0, fresh(), 1), show(c, 4);                                                       \
    CALL(cublas##S##swap, h, 3, fresh() + 3, 1, numbers<Real>(3, 4), 1), show(c, 7);                                 \
    fresh(), CALL(cublas##S##rot, h, 3, c, 1, c + 3, 1, &two, &minus), show(c, 7);                                   \
    CALL(cublas##S##dot, h, 7, a, 1, b, -3, &result), printf(" %g\n", result);                                       \
    CALL(cublas##S##dot, h, 0, a, 1, b, 1, &result), printf(" %g\n", result);                                        \
    CALL(cublas##S##nrm2, h, 9, a, 2, &result), printf(" %.4g\n", result);                                           \
    CALL(cublas##S##asum, h, 9, a, 2, &result), printf(" %g\n", result);                                             \
    CALL(cublas##S##asum, h, 9, a, -1, &result), printf(" %g\n", result);                                            \
    CALL(cublasI##s##amax, h, 20, a, 1, &index), printf(" %d\n", index);                                             \
    CALL(cublasI##s##amin, h, 20, b, 2, &index), printf(" %d\n", index);                                             \
    CALL(cublasI##s##amax, h, 0, a, 1, &index), printf(" %d\n", index);                                              \
    CALL(cublas##S##gemv, h, N, 3, 4, &two, a, 5, b, -2, &minus, fresh(), 2), show(c, 6);                            \
    CALL(cublas##S##gemv, h, T, 3, 4, &two, a, 5, b, 1, &zero, fresh(), -1), show(c, 5);                             \
    CALL(cublas##S##gemv, h, N, 3, 0, &two, a, 5, b, 1, &two, fresh(), 1), show(c, 4);                               \
    CALL(cublas##S##ger, h, 2, 3, &two, a, 1, b, 2, fresh(), 3), show(c, 9);                                         \
    CALL(cublas##S##symv, h, UPPER, 3, &two, a, 4, b, 1, &minus, fresh(), 1), show(c, 4);                            \
    CALL(cublas##S##syr, h, LOWER, 3, &two, a, 2, fresh(), 3), show(c, 9);                                           \
    CALL(cublas##S##syr2, h, UPPER, 3, &two, a, 1, b, 1, fresh(), 3), show(c, 9);                                    \
    CALL(cublas##S##trmv, h, LOWER, T, UNIT, 3, triangle, 4, fresh(), 1), show(c, 4);                                \
    CALL(cublas##S##trsv, h, UPPER, N, NON_UNIT, 3, triangle, 4, fresh(), 2), show(c, 6);                            \
    CALL(cublas##S##gemm, h, N, N, 2, 3, 4, &two, a, 3, b, 5, &minus, fresh(), 3), show(c, 9);                       \
    CALL(cublas##S##gemm, h, T, CUBLAS_OP_C, 2, 3, 4, &two, a, 4, b, 3, &zero, fresh(), 2), show(c, 7);              \
    CALL(cublas##S##gemm, h, N, N, 2, 2, 0, &two, a, 2, b, 1, &two, fresh(), 2), show(c, 5);                         \
    CALL(cublas##S##geam, h, T, N, 2, 3, &two, a, 3, &minus, b, 4, fresh(), 2), show(c, 7);                          \
    CALL(cublas##S##geam, h, T, N, 2, 3, &two, a, 3, &zero, nullptr, 2, fresh(), 2), show(c, 7);                     \
    fresh(), CALL(cublas##S##geam, h, N, T, 2, 3, &two, c, 2, &minus, b, 3, c, 2), show(c, 7);                       \
    CALL(cublas##S##dgmm, h, LEFT, 2, 3, a, 3, b, 2, fresh(), 2), show(c, 7);                                        \
    CALL(cublas##S##dgmm, h, RIGHT, 2, 3, a, 3, b, -1, fresh(), 2), show(c, 7);                                      \
    CALL(cublas##S##symm, h, RIGHT, LOWER, 2, 3, &two, a, 3, b, 2, &minus, fresh(), 2), show(c, 7);                  \
    CALL(cublas##S##syrk, h, UPPER, T, 3, 4, &two, a, 4, &minus, fresh(), 3), show(c, 10);                           \
    CALL(cublas##S##syr2k, h, LOWER, N, 3, 2, &two, a, 3, b, 4, &zero, fresh(), 3), show(c, 10);                     \
    CALL(cublas##S##trmm, h, LEFT, UPPER, N, NON_UNIT, 3, 2, &two, triangle, 4, b, 4, fresh(), 3), show(c, 7);       \
    CALL(cublas##S##trsm, h, LEFT, LOWER, N, NON_UNIT, 3, 2, &two, triangle, 4, fresh(), 3), show(c, 7);             \
    CALL(cublas##S##trsm, h, RIGHT, UPPER, T, UNIT, 2, 3, &two, triangle, 4, fresh(), 2), show(c, 7);                \
    CALL(cublas##S##gemmStridedBatched, h, N, T, 2, 2, 3, &two, a, 2, 6, b, 2, 0, &minus, fresh(), 2, 5, 3);         \
    show(c, 15), fresh();                                                                                            \
    Real **as = onDevice<Real*>({a, a + 7}), **bs = onDevice<Real*>({b + 1, b}), **cs = onDevice<Real*>({c + 4, c}); \
    CALL(cublas##S##gemmBatched, h, N, N, 2, 2, 3, &two, as, 2, bs, 3, &zero, cs, 2, 2), show(c, 9);                 \
    CALL(cublas##S##gemvBatched, h, T, 2, 3, &two, as, 2, bs, 1, &minus, cs, 1, 2), show(c, 9);                      \
    CALL(cublas##S##trsmBatched, h, LEFT, LOWER, N, UNIT, 2, 2, &two, as, 2, cs, 2, 2), show(c, 9);                  \
    CALL(cublas##S##gemvStridedBatched, h, N, 2, 3, &two, a, 2, 6, b, 1, 3, &zero, fresh(), 1, 2, 2), show(c, 5);    \
  }

ROUTINES(singles, float, S, s)
ROUTINES(doubles, double, D, d)

void mixedTypes() {
  const float two = 2, minus = -1;
  const __half halfTwo = 2.0f, halfMinus = -1.0f;
  const int one = 1, three = 3;
  __half *a = numbers<__half>(40, 1), *b = numbers<__half>(40, 2), *c = numbers<__half>(40, 3);
  float *wide = numbers<float>(40, 3), *x = numbers<float>(40, 1), result;
  constexpr auto F16 = CUDA_R_16F, BF16 = CUDA_R_16BF, F32 = CUDA_R_32F, I8 = CUDA_R_8I;
  constexpr auto ANY = CUBLAS_GEMM_DEFAULT_TENSOR_OP;
  CALL(cublasHgemm, h, N, T, 2, 3, 4, &halfTwo, a, 2, b, 3, &halfMinus, c, 2), show(c, 7);
  CALL(cublasHgemmStridedBatched, h, N, N, 2, 2, 2, &halfTwo, a, 2, 4, b, 2, 4, &halfMinus, c, 2, 4, 2), show(c, 9);
  CALL(cublasGemmEx, h, N, N, 2, 3, 4, &two, a, F16, 2, b, F16, 4, &minus, wide, F32, 2, CUBLAS_COMPUTE_32F, ANY);
  show(wide, 7);
  CALL(cublasGemmEx, h, N, N, 2, 3, 4, &two, a, F16, 2, b, F16, 4, &minus, wide, F32, 2, F32, ANY), show(wide, 7);
  CALL(cublasGemmEx, h, T, N, 2, 2, 4, &halfTwo, a, F16, 4, b, F16, 4, &halfMinus, c, F16, 2, CUBLAS_COMPUTE_16F, ANY);
  show(c, 5);
  CALL(cublasSgemmEx, h, N, N, 2, 2, 3, &two, a, F16, 2, b, F16, 3, &minus, wide, F32, 2), show(wide, 5);
  auto *brain = numbers<__nv_bfloat16>(40, 1), *brains = numbers<__nv_bfloat16>(40, 3);
  CALL(cublasGemmStridedBatchedEx, h, N, T, 2, 2, 2, &two, brain, BF16, 2, 4, brain, BF16, 2, 2, &minus, brains, BF16,
       2, 4, 2, CUBLAS_COMPUTE_32F, ANY);
  show(brains, 9);
  void **xs = onDevice<void*>({x, x + 4}), **wides = onDevice<void*>({wide, wide + 4});
  CALL(cublasGemmBatchedEx, h, N, N, 2, 2, 2, &two, xs, F32, 2, xs, F32, 2, &minus, wides, F32, 2, 2,
       CUBLAS_COMPUTE_32F_FAST_TF32, ANY);
  show(wide, 9);
  signed char* bytes = numbers<signed char>(40, 1);
  int* whole = numbers<int>(40, 3);
  CALL(cublasGemmEx, h, T, N, 4, 4, 8, &one, bytes, I8, 8, bytes, I8, 8, &one, whole, CUDA_R_32I, 4, CUBLAS_COMPUTE_32I,
       ANY);
  show(whole, 17);
  CALL(cublasAxpyEx, h, 4, &two, F32, a, F16, 1, c, F16, 2, F32), show(c, 8);
  CALL(cublasScalEx, h, 4, &two, F32, c, F16, 2, F32), show(c, 8);
  CALL(cublasDotEx, h, 9, x, F32, 1, x, F32, 2, &result, F32, F32), printf(" %g\n", result);
  CALL(cublasNrm2Ex, h, 9, x, F32, 1, &result, F32, F32), printf(" %.4g\n", result);
  STATUS(cublasGemmEx, h, N, N, 2, 2, 2, &two, a, F16, 2, x, F32, 2, &two, wide, F32, 2, CUBLAS_COMPUTE_32F, ANY);
  STATUS(cublasGemmEx, h, N, N, 2, 2, 2, &two, x, F32, 2, x, F32, 2, &two, c, F16, 2, CUBLAS_COMPUTE_32F, ANY);
  STATUS(cublasGemmEx, h, T, N, 3, 3, 3, &three, bytes, I8, 3, bytes, I8, 3, &one, whole, CUDA_R_32I, 3,
         CUBLAS_COMPUTE_32I, ANY);
}

void settingsAndCopies() {
  float host[12] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}, *c = numbers<float>(12, 3);
  cudaStream_t stream, seen;
  cudaStreamCreate(&stream);
  CALL(cublasSetVector, 3, 4, host, 2, c, 3), show(c, 8);
  CALL(cublasSetMatrix, 2, 3, 4, host, 4, c, 3), show(c, 9);
  CALL(cublasGetMatrix, 2, 2, 4, c, 3, host, 2), printf(" %g %g\n", host[2], host[4]);
  CALL(cublasSetVectorAsync, 2, 4, host + 10, 1, c, 1, stream), cudaStreamSynchronize(stream), show(c, 3);
  CALL(cublasGetVector, 2, 4, c, 3, host, 2), printf(" %g %g %g\n", host[0], host[1], host[2]);

  STATUS(cublasSetStream, h, stream);
  CALL(cublasGetStream, h, &seen), printf(" %d\n", seen == stream);
  cublasMath_t math;
  STATUS(cublasSetMathMode, h, CUBLAS_TF32_TENSOR_OP_MATH);
  CALL(cublasGetMathMode, h, &math), printf(" %d\n", math);
  STATUS(cublasSetMathMode, h, CUBLAS_DEFAULT_MATH);
  STATUS(cublasSetPointerMode, h, CUBLAS_POINTER_MODE_DEVICE);
  CALL(cublasSdot, h, 3, c, 1, c, 1, c + 11), show(c + 11, 1);
  CALL(cublasSscal, h, 3, c + 11, c, 1), show(c, 4);
  STATUS(cublasSetPointerMode, h, CUBLAS_POINTER_MODE_HOST);

  // A captured call keeps the factor that it was given.
  float factor = 2;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  STATUS(cublasSaxpy, h, 3, &factor, c + 3, 1, c + 6, 1);
  cudaStreamEndCapture(stream, &graph);
  factor = 100;
  cudaGraphInstantiate(&ready, graph, 0);
  for (int round = 0; round < 2; ++round) cudaGraphLaunch(ready, stream);
  cudaStreamSynchronize(stream);
  show(c + 6, 3);
  cudaGraphExecDestroy(ready), cudaGraphDestroy(graph);
  cublasSetStream(h, nullptr);
  cudaStreamDestroy(stream);
}

void mistakes() {
  const float one = 1;
  float *a = numbers<float>(40, 1), *c = numbers<float>(40, 3), host[4];
  double* wide = numbers<double>(40, 1);
  const double wideOne = 1;
  STATUS(cublasSgemm, nullptr, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2);
  STATUS(cublasSgemm, h, cublasOperation_t(7), N, 2, 2, 2, &one, a, 2, a, 2, &one, c, 2);
  STATUS(cublasSgemm, h, N, N, -1, 2, 2, &one, a, 2, a, 2, &one, c, 2);
  STATUS(cublasSgemm, h, N, N, 3, 2, 2, &one, a, 2, a, 2, &one, c, 3);
  STATUS(cublasSgemm, h, N, T, 2, 3, 2, &one, a, 2, a, 2, &one, c, 2);
  STATUS(cublasDgemm, h, N, N, 2, 2, 2, &wideOne, wide, 2, wide, 2, &wideOne, wide, 1);
  STATUS(cublasSgemm, h, N, N, 0, 2, 2, &one, a, 1, a, 2, &one, c, 1);
  STATUS(cublasSgemm, h, N, N, 2, 2, 2, nullptr, a, 2, a, 2, &one, c, 2);
  STATUS(cublasSgemmStridedBatched, h, N, N, 3, 2, 2, &one, a, 2, 0, a, 2, 0, &one, c, 3, 6, 2);
  STATUS(cublasSgemv, h, N, 3, 2, &one, a, 2, a, 1, &one, c, 1);
  STATUS(cublasSgemv, h, N, 2, 2, &one, a, 2, a, 0, &one, c, 1);
  STATUS(cublasSger, h, 2, 2, &one, a, 1, a, 0, c, 2);
  STATUS(cublasSsymv, h, UPPER, 3, &one, a, 2, a, 1, &one, c, 1);
  STATUS(cublasStrsv, h, UPPER, N, UNIT, -1, a, 2, c, 1);
  STATUS(cublasSgeam, h, T, N, 2, 3, &one, a, 2, &one, a, 2, c, 2);
  STATUS(cublasSgeam, h, T, N, 2, 2, &one, c, 2, &one, a, 2, c, 2);
  STATUS(cublasSdgmm, h, LEFT, 3, 2, a, 2, a, 1, c, 3);
  STATUS(cublasSsyrk, h, UPPER, N, 3, 2, &one, a, 2, &one, c, 3);
  STATUS(cublasStrsm, h, LEFT, UPPER, N, UNIT, 3, 2, &one, a, 3, c, 2);
  STATUS(cublasSaxpy, h, -1, &one, a, 1, c, 1);
  STATUS(cublasSetVector, 2, 4, host, 0, c, 1);
  STATUS(cublasSetVector, 0, 4, host, 1, c, 1);
  STATUS(cublasSetMatrix, -1, 1, 4, host, 1, c, 1);
  STATUS(cublasSetMatrix, 2, 2, 4, host, 1, c, 2);
  STATUS(cublasSetPointerMode, h, cublasPointerMode_t(5));
  STATUS(cublasSetMathMode, h, cublasMath_t(9));
  for (int status : {0, 1, 3, 7, 8, 11, 13, 14, 15, 16, 99}) {
    printf("%s: %s\n", cublasGetStatusName(cublasStatus_t(status)), cublasGetStatusString(cublasStatus_t(status)));
  }
}

int main(int count, char**) {
  STATUS(cublasCreate, &h);
  if (count > 1) {
    mistakes();
  } else {
    singles(), doubles(), mixedTypes(), settingsAndCopies();
  }
  STATUS(cublasDestroy, h);
  freeAll();
}
