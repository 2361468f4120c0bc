// cuBLAS's functions for real numbers, which are the engine's to answer.
#define CUBLASAPI
#include <cublas_api.h>

#include "forward.h"

// In C++ these three have overloads, so their types must be spelt out.
cublasStatus_t gemmEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void*, const void*,
                      cudaDataType, int, const void*, cudaDataType, int, const void*, void*, cudaDataType, int,
                      cublasComputeType_t, cublasGemmAlgo_t);
cublasStatus_t gemmBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void*,
                             const void* const*, cudaDataType, int, const void* const*, cudaDataType, int, const void*,
                             void* const*, cudaDataType, int, int, cublasComputeType_t, cublasGemmAlgo_t);
cublasStatus_t gemmStridedBatchedEx(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int, int, const void*,
                                    const void*, cudaDataType, int, long long, const void*, cudaDataType, int,
                                    long long, const void*, void*, cudaDataType, int, long long, int,
                                    cublasComputeType_t, cublasGemmAlgo_t);

WARPGLASS_FORWARD(cublasGemmEx, gemmEx)
WARPGLASS_FORWARD(cublasGemmBatchedEx, gemmBatchedEx)
WARPGLASS_FORWARD(cublasGemmStridedBatchedEx, gemmStridedBatchedEx)

#include "cublas_exports.inc"
#include "cublas_settings_exports.inc"
