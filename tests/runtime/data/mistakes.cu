// Programs with one mistake each. A comment with the scenario's name marks the line that its finding must have.
#include <unistd.h>

#include <cassert>

#include "scenarios.h"

__global__ void fill(int* x, int value) { x[threadIdx.x] = value; }  // hostPointer nullPointer freedForKernel
__global__ void twice(const int* x, int* y) { y[threadIdx.x] = 2 * x[threadIdx.x]; }
__global__ void count(int* total) { atomicAdd(total, 1); }  // neverCleared unsetInLaterLaunch
__global__ void halve(double* x, int n) { x[threadIdx.x] = n / 2; }  // sizeofForgotten
__global__ void bump(int* x, int n) { x[threadIdx.x] += n; }  // sizeofForgottenInCopy
__global__ void hello() { printf("device\n"); }
__device__ int variable;

static int host[64];

static int* onDevice() {
  int* x;
  cudaMalloc(&x, sizeof host);
  cudaMemset(x, 0, sizeof host);
  return x;
}

static cudaStream_t newStream(unsigned flags = 0) {
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, flags);
  return stream;
}

SCENARIO(copyTooLong) {
  int* small;
  cudaMalloc(&small, 64);
  CHECK(cudaMemcpy(small, host, sizeof host, cudaMemcpyHostToDevice) == cudaErrorInvalidValue);  // copyTooLong
  CHECK(cudaPeekAtLastError() == cudaErrorInvalidValue && cudaGetLastError() == cudaErrorInvalidValue);
  CHECK(cudaGetLastError() == cudaSuccess);
}

SCENARIO(wrongDirection) {
  cudaMemcpy(host, onDevice(), sizeof host, cudaMemcpyHostToDevice);  // wrongDirection
}

SCENARIO(copyToVariable) {
  cudaMemcpy(&variable, host, 4, cudaMemcpyHostToDevice);  // copyToVariable
}

SCENARIO(copyFromNowhere) {
  cudaMemcpy(onDevice(), reinterpret_cast<void*>(4096), 4, cudaMemcpyHostToDevice);  // copyFromNowhere
}

SCENARIO(hostSourceTooShort) {
  int *host = static_cast<int*>(malloc(16)), *x;
  cudaMalloc(&x, 16 * sizeof(int));
  cudaMemcpy(x, host, 16 * sizeof(int), cudaMemcpyHostToDevice);  // hostSourceTooShort
}

// By so little that the heap comes to no harm.
SCENARIO(hostDestinationTooShort) {
  int *host = new int[5], *x;
  cudaMalloc(&x, 6 * sizeof(int));
  cudaMemset(x, 0, 6 * sizeof(int));
  cudaMemcpy(host, x, 6 * sizeof(int), cudaMemcpyDeviceToHost);  // hostDestinationTooShort
}

SCENARIO(freedTwice) {
  int* x = onDevice();
  cudaFree(x);
  cudaFree(x);  // freedTwice
}

SCENARIO(blockTooLarge) {
  fill<<<1, 2048>>>(onDevice(), 1);  // blockTooLarge
  CHECK(cudaDeviceSynchronize() == cudaSuccess && cudaGetLastError() == cudaErrorInvalidValue);
}

SCENARIO(hostPointer) {
  fill<<<1, 64>>>(host, 1);
}

SCENARIO(nullPointer) {
  int* x;
  fill<<<1, 64>>>(nullptr, 1);
  CHECK(cudaDeviceSynchronize() == cudaErrorIllegalAddress && cudaGetLastError() == cudaErrorIllegalAddress);
  CHECK(cudaGetLastError() == cudaSuccess && cudaMalloc(&x, 4) == cudaErrorIllegalAddress);
  CHECK(cudaDeviceReset() == cudaSuccess && cudaMalloc(&x, 4) == cudaErrorDevicesUnavailable);
}

SCENARIO(sizeofForgotten) {
  double* x;
  cudaMalloc(&x, 64);
  halve<<<1, 64>>>(x, 64);
  CHECK(cudaDeviceSynchronize() == cudaSuccess);
}

SCENARIO(sizeofForgottenInCopy) {
  int* x;
  cudaMalloc(&x, sizeof host);
  cudaMemcpy(x, host, 64, cudaMemcpyHostToDevice);
  bump<<<1, 64>>>(x, 64);
}

SCENARIO(neverCleared) {
  int* total;
  cudaMalloc(&total, sizeof(int));
  count<<<1, 32>>>(total);
}

SCENARIO(unsetInLaterLaunch) {
  int *unset, *x = onDevice();
  cudaMalloc(&unset, sizeof(int));
  count<<<1, 32>>>(x);
  cudaMemcpy(x, unset, sizeof(int), cudaMemcpyDeviceToDevice);
  count<<<1, 32>>>(x);
}

SCENARIO(freedForKernel) {
  int* x = onDevice();
  cudaFree(x);
  fill<<<1, 64>>>(x, 1);
}

SCENARIO(freedForHost) {
  int* x;
  cudaMallocManaged(&x, 4);
  cudaFree(x);
  printf("%d\n", *x);  // freedForHost
}

SCENARIO(hostReadsDevice) {
  int* x = onDevice();
  puts("before");
  printf("%d\n", x[3]);  // hostReadsDevice
}

SCENARIO(hostCrashes) {
  int* volatile nowhere = nullptr;
  *nowhere = 1;  // hostCrashes
}

SCENARIO(hostAborts) {
  assert(host[0] == 1);  // hostAborts
}

SCENARIO(streamsRace) {
  int *x = onDevice(), *y = onDevice();
  fill<<<1, 64, 0, newStream()>>>(x, 1);
  twice<<<1, 64, 0, newStream()>>>(x, y);  // streamsRace
}

SCENARIO(nonBlockingStreamRaces) {
  int* x = onDevice();
  fill<<<1, 64, 0, newStream(cudaStreamNonBlocking)>>>(x, 1);  // nonBlockingStreamRaces
}

SCENARIO(branchesRace) {
  int* x = onDevice();
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t node;
  cudaGraphCreate(&graph, 0);
  const cudaMemsetParams set = {x, 0, 0, 4, 64, 1};
  cudaGraphAddMemsetNode(&node, graph, nullptr, 0, &set);
  cudaGraphAddMemcpyNode1D(&node, graph, nullptr, 0, host, x, 4, cudaMemcpyDeviceToHost);  // branchesRace
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, 0);
}

SCENARIO(hostReadsTooEarly) {
  int* x;
  cudaMallocManaged(&x, sizeof host);
  fill<<<1, 32>>>(x, 1);
  x[40] = 0;
  printf("%d\n", x[31]);  // hostReadsTooEarly
}

SCENARIO(hostRefillsTooEarly) {
  int *pinned, ends[2];
  cudaMallocHost(&pinned, sizeof host);
  CHECK(pipe(ends) == 0 && write(ends[1], host, 4) == 4);
  cudaMemcpyAsync(onDevice(), pinned, sizeof host, cudaMemcpyHostToDevice);
  CHECK(read(ends[0], pinned, 4) == 4);  // hostRefillsTooEarly
}

SCENARIO(waitsDuringCapture) {
  cudaGraph_t graph;
  cudaStream_t stream = newStream();
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamSynchronize(stream);  // waitsDuringCapture
  CHECK(cudaStreamEndCapture(stream, &graph) == cudaErrorStreamCaptureInvalidated);
}

SCENARIO(lackingFunction) {
  cudaIpcMemHandle_t handle;
  cudaIpcGetMemHandle(&handle, onDevice());  // lackingFunction
}

SCENARIO(leaks) {
  int* kept;
  cudaMalloc(&kept, 4);  // leaks
}

SCENARIO(neverCopiedBack) {
  int* x = onDevice();
  fill<<<1, 64>>>(x, 1);  // neverCopiedBack
  cudaFree(x);
}

SCENARIO(neverWaitsForPrint) {
  hello<<<1, 32>>>();  // neverWaitsForPrint
}

SCENARIO(setsBytesToOne) {
  int* x = onDevice();
  cudaMemset(x, 0x3f, 64 * sizeof(int));
  cudaMemset(x, 1, 64 * sizeof(int));  // setsBytesToOne
  cudaFree(x);
}

SCENARIO(copiesBackTooLittle) {
  int* x = onDevice();
  cudaMemcpy(host, x, 64, cudaMemcpyDeviceToHost);  // copiesBackTooLittle
  cudaFree(x);
}

SCENARIO(launchesTooFew) {
  int* x;
  cudaMalloc(&x, sizeof host);
  fill<<<1, 32>>>(x, 1);
  cudaMemcpy(host, x, sizeof host, cudaMemcpyDeviceToHost);  // launchesTooFew
  cudaFree(x);
}
