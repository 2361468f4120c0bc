// Mistakes with a library's operands, each on a line that is marked with the kind of its finding.
#include <cublas_v2.h>
#include <cudnn.h>

#include "calls.h"

int main() {
  cublasHandle_t blas;
  cublasCreate(&blas);
  const float one = 1, zero = 0;
  float *a = numbers<float>(6, 1), *c = numbers<float>(6, 2), *unset, *freed, host[6] = {};
  cudaMalloc(&unset, 16);
  cudaMalloc(&freed, 16);
  cudaFree(freed);
  constexpr auto N = CUBLAS_OP_N;
  cublasSgemm(blas, N, N, 2, 2, 2, &one, a, 5, a, 2, &zero, c, 2);                            // out-of-bounds
  cublasSscal(blas, 4, &one, c, 2);                                                           // out-of-bounds
  cublasSgemmStridedBatched(blas, N, N, 2, 2, 1, &one, a, 2, 0, a, 1, 0, &zero, c, 2, 4, 2);  // out-of-bounds
  cublasScopy(blas, 4, a, 1, freed, 1);                                                       // use-after-free
  cublasSgemm(blas, N, N, 2, 2, 2, &one, a, 2, a, 2, &one, unset, 2);                         // uninitialized
  cublasSscal(blas, 4, a, c, 1);                                                              // host-access
  cublasSgemv(blas, N, 3, 2, &one, a, 2, a, 1, &zero, c, 1);                                  // failed-call
  cublasSgetrfBatched(blas, 1, nullptr, 1, nullptr, nullptr, 1);                              // unsupported
  cublasSaxpy_64(blas, 1, &one, a, 1, c, 1);                                                  // unsupported

  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  cudaDeviceSynchronize();
  cudaMemsetAsync(c, 0, 8, stream);
  cublasSscal(blas, 2, &one, c, 1);  // race
  cudaDeviceSynchronize();

  cudnnHandle_t dnn;
  cudnnTensorDescriptor_t seven;
  cudnnCreate(&dnn);
  cudnnCreateTensorDescriptor(&seven);
  cudnnSetTensor4dDescriptor(seven, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, 1, 1, 7);
  cudnnAddTensor(dnn, &one, seven, a, &one, seven, c);  // out-of-bounds

  cublasSscal(blas, 6, &one, host, 1);  // out-of-bounds
  puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
