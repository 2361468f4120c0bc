// The functions that nvcc's own code calls. NVIDIA declares them in headers that only nvcc may include.
#pragma once

#include <cuda_runtime_api.h>

extern "C" {
void** __cudaRegisterFatBinary(void* wrapper);
void __cudaRegisterFatBinaryEnd(void** unit);
void __cudaUnregisterFatBinary(void** unit);
void __cudaRegisterFunction(void** unit, const char* hostFunction, char* deviceFunction, const char* name,
                            int threadLimit, uint3* thread, uint3* block, dim3* blockExtent, dim3* gridExtent,
                            int* warpSize);
void __cudaRegisterVar(void** unit, char* hostVariable, char* deviceAddress, const char* name, int isExtern,
                       size_t bytes, int isConstant, int isGlobal);
void __cudaRegisterManagedVar(void** unit, void** hostPointer, char* deviceAddress, const char* name, int isExtern,
                              size_t bytes, int isConstant, int isGlobal);
char __cudaInitModule(void** unit);
cudaError_t __cudaLaunchKernel(cudaKernel_t kernel, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                               cudaStream_t stream);
cudaError_t cudaProfilerStart();
cudaError_t cudaProfilerStop();
}
