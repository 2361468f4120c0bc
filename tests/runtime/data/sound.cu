// Right programs, each of which checks itself. They pass on a GPU too.
#include <pthread.h>
#include <unistd.h>

#include "scenarios.h"

__global__ void fill(int* x, int value) { x[blockIdx.x * blockDim.x + threadIdx.x] = value; }
__global__ void add(int* x, int by) { x[blockIdx.x * blockDim.x + threadIdx.x] += by; }
__global__ void fillEvery(int* x, int first, int step) { x[first + step * threadIdx.x] = first + 1; }
__global__ void hello() { printf("device\n"); }

static int* onDevice(int count, int value) {
  int* x;
  cudaMalloc(&x, count * sizeof(int));
  fill<<<1, count>>>(x, value);
  return x;
}

static int lastOf(int* x, int count) {
  int value = 0;
  cudaMemcpy(&value, x + count - 1, sizeof value, cudaMemcpyDeviceToHost);
  cudaFree(x);
  return value;
}

SCENARIO(printsWhenTheHostWaits) {
  hello<<<1, 1>>>();
  puts("host");
  cudaDeviceSynchronize();
  puts("after");
}

SCENARIO(describesTheDevice) {
  cudaDeviceProp device;
  int threads = 0, blocks = 0;
  CHECK(cudaGetDeviceProperties(&device, 0) == cudaSuccess && device.warpSize == 32 && device.maxGridSize[1] == 65535);
  cudaDeviceGetAttribute(&threads, cudaDevAttrMaxThreadsPerMultiProcessor, 0);
  CHECK(threads == device.maxThreadsPerMultiProcessor);
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, add, 256, 0);
  CHECK(blocks == threads / 256);
  cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, add);
  CHECK(threads >= 512 && blocks >= device.multiProcessorCount);
}

SCENARIO(copiesBoxes) {
  int host[2][3][5], back[2][3][5] = {};
  for (int i = 0; i < 30; ++i) host[i / 15][i / 5 % 3][i % 5] = i;
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(sizeof host[0][0], 3, 2);
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(host, sizeof host[0][0], 5, 3);
  copy.kind = cudaMemcpyDefault;
  CHECK(cudaMemcpy3D(&copy) == cudaSuccess && copy.dstPtr.pitch == 512);
  cudaMemset2D(copy.dstPtr.ptr, 512, 0, 2 * sizeof(int), 4);
  cudaMemcpy2D(back, sizeof back[0][0], copy.dstPtr.ptr, 512, sizeof back[0][0], 6, cudaMemcpyDeviceToHost);
  CHECK(back[1][0][1] == 0 && back[1][0][2] == 17 && back[1][1][1] == 21 && back[1][2][4] == 29);
  cudaFree(copy.dstPtr.ptr);
}

__constant__ int factors[2] = {2, 3};
__device__ int product;
__managed__ int total = 5;
__global__ void multiply() { total += product = factors[0] * factors[1]; }

SCENARIO(usesVariables) {
  int value = 7;
  cudaMemcpyToSymbol(factors, &value, sizeof value, sizeof(int));
  total *= 2;
  multiply<<<1, 1>>>();
  cudaMemcpyFromSymbol(&value, product, sizeof value);
  CHECK(value == 14 && total == 24);
}

SCENARIO(ordersStreamsInEveryWay) {
  int* x = onDevice(32, 0);
  cudaStream_t blocking, first, second;
  cudaEvent_t done;
  cudaStreamCreate(&blocking);
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreate(&done);
  add<<<1, 32, 0, blocking>>>(x, 1);
  add<<<1, 32>>>(x, 1);
  cudaEventRecord(done);
  cudaStreamWaitEvent(first, done);
  add<<<1, 32, 0, first>>>(x, 1);
  while (cudaStreamQuery(first) == cudaErrorNotReady) continue;
  add<<<1, 32, 0, second>>>(x, 1);
  cudaEventRecord(done, second);
  cudaEventSynchronize(done);
  add<<<1, 32, 0, first>>>(x, 1);
  cudaFree(onDevice(1, 0));
  CHECK(lastOf(x, 32) == 5);
}

SCENARIO(interleavesTwoStreams) {
  int* x = onDevice(64, 0);
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int i = 0; i < 2; ++i) fillEvery<<<1, 32, 0, streams[i]>>>(x, i, 2);
  CHECK(lastOf(x, 64) == 2);
}

SCENARIO(sharesAPageWithUnfinishedWork) {
  int *x, ends[2];
  cudaMallocManaged(&x, 96 * sizeof(int));
  fill<<<1, 32>>>(x, 1);
  for (int i = 32; i < 64; ++i) x[i] = i;
  CHECK(pipe(ends) == 0 && write(ends[1], x + 32, 128) == 128 && read(ends[0], x + 64, 128) == 128);
  cudaDeviceSynchronize();
  CHECK(x[31] == 1 && x[95] == 63);
  cudaFree(x);
}

SCENARIO(registersHostMemory) {
  static int host[1024];
  int* x;
  host[31] = 4;
  cudaHostRegister(host, sizeof host, cudaHostRegisterMapped);
  cudaHostGetDevicePointer(&x, host, 0);
  add<<<1, 32>>>(x, 3);
  cudaDeviceSynchronize();
  CHECK(host[31] == 7 && host[32] == 0);
  cudaHostUnregister(host);
}

SCENARIO(callsBack) {
  static int seen = 0;
  int *x = onDevice(32, 9), *pinned;
  cudaMallocHost(&pinned, 32 * sizeof(int));
  cudaMemcpyAsync(pinned, x, 32 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaStreamAddCallback(0, [](cudaStream_t, cudaError_t, void* data) { seen = static_cast<int*>(data)[31]; }, pinned, 0);
  cudaFree(x);
  CHECK(seen == 9);
  cudaFreeHost(pinned);
}

SCENARIO(runsHostThreads) {
  pthread_t threads[4];
  const auto work = [](void*) -> void* {
    int* x;
    cudaMallocManaged(&x, 32 * sizeof(int));
    for (int round = 0; round < 20; ++round) {
      x[0] = round;
      add<<<1, 32, 0, cudaStreamPerThread>>>(x, 1);
      cudaStreamSynchronize(cudaStreamPerThread);
      CHECK(x[0] == round + 1);
    }
    cudaFree(x);
    return nullptr;
  };
  for (pthread_t& thread : threads) pthread_create(&thread, nullptr, work, nullptr);
  for (pthread_t thread : threads) pthread_join(thread, nullptr);
}

SCENARIO(capturesAndUpdatesAGraph) {
  int* x = onDevice(64, 0);
  cudaStream_t main, side;
  cudaEvent_t event;
  cudaGraph_t graph;
  cudaGraphExec_t executable = nullptr;
  cudaStreamCreate(&main);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);
  for (int by = 1; by <= 10; by *= 10) {
    int* scratch;
    cudaStreamBeginCapture(main, cudaStreamCaptureModeGlobal);
    cudaEventRecord(event, main);
    cudaStreamWaitEvent(side, event);
    add<<<1, 32, 0, main>>>(x, by);
    add<<<1, 32, 0, side>>>(x + 32, by);
    cudaEventRecord(event, side);
    cudaStreamWaitEvent(main, event);
    add<<<1, 64, 0, main>>>(x, 100);
    CHECK(cudaStreamEndCapture(main, &graph) == cudaSuccess);
    cudaGraphExecUpdateResultInfo update;
    CHECK((executable ? cudaGraphExecUpdate(executable, graph, &update) : cudaGraphInstantiate(&executable, graph)) == cudaSuccess);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(executable, main);
    cudaGraphLaunch(executable, side);
    cudaMallocAsync(&scratch, 4, side);
    cudaFreeAsync(scratch, side);
    cudaDeviceSynchronize();
  }
  CHECK(lastOf(x, 64) == 422);
}

SCENARIO(buildsAGraphWithItsOwnMemory) {
  int host[32], by = 5;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaGraphNode_t nodes[5];
  cudaGraphCreate(&graph, 0);
  cudaMemAllocNodeParams memory = {};
  memory.bytesize = sizeof host;
  memory.poolProps.allocType = cudaMemAllocationTypePinned;
  memory.poolProps.location.type = cudaMemLocationTypeDevice;
  cudaGraphAddMemAllocNode(&nodes[0], graph, nullptr, 0, &memory);
  const cudaMemsetParams set = {memory.dptr, 0, 1000, sizeof(int), 32, 1};
  cudaGraphAddMemsetNode(&nodes[1], graph, &nodes[0], 1, &set);
  void* arguments[] = {&memory.dptr, &by};
  const cudaKernelNodeParams launch = {reinterpret_cast<void*>(add), 1, 32, 0, arguments};
  cudaGraphAddKernelNode(&nodes[2], graph, &nodes[1], 1, &launch);
  cudaGraphAddMemcpyNode1D(&nodes[3], graph, &nodes[2], 1, host, memory.dptr, sizeof host, cudaMemcpyDeviceToHost);
  cudaGraphAddMemFreeNode(&nodes[4], graph, &nodes[3], 1, memory.dptr);
  CHECK(cudaGraphInstantiate(&executable, graph) == cudaSuccess);
  for (int round = 0; round < 2; ++round) CHECK(cudaGraphLaunch(executable, 0) == cudaSuccess);
  CHECK(cudaDeviceSynchronize() == cudaSuccess && host[31] == 1005);
}

SCENARIO(resetsTheDevice) {
  int value = 9;
  onDevice(32, 0);
  cudaMemcpyToSymbol(factors, &value, sizeof value);
  cudaDeviceReset();
  cudaMemcpyFromSymbol(&value, factors, sizeof value);
  CHECK(value == 2);
}

SCENARIO(loops) {
  int *x = onDevice(32, 0), *table = onDevice(64, 1);
  for (int outer = 0; outer < 400; ++outer) {
    for (int inner = 0; inner < 3; ++inner) add<<<1, 32>>>(x, 1);
    cudaDeviceSynchronize();
  }
  add<<<2, 32>>>(table, 1);
  CHECK(lastOf(x, 32) == 1200 && lastOf(table, 64) == 2);
}

__global__ void transpose(float* turned, const float* const* rows, int height, int width) {
  turned[threadIdx.x * height + threadIdx.y] = rows[threadIdx.y][threadIdx.x];
}

SCENARIO(followsPointers) {
  float host[8] = {1, 2, 3, 4, 5, 6, 7, 8}, *rows[2], **table, *result;
  for (int row = 0; row < 2; ++row) {
    cudaMalloc(&rows[row], 4 * sizeof(float));
    cudaMemcpy(rows[row], host + 4 * row, 4 * sizeof(float), cudaMemcpyHostToDevice);
  }
  cudaMalloc(&table, sizeof rows);
  cudaMalloc(&result, sizeof host);
  cudaMemcpy(table, rows, sizeof rows, cudaMemcpyHostToDevice);
  for (int round = 0; round < 2; ++round) transpose<<<1, dim3(4, 2)>>>(result, table, 2, 4);
  cudaMemcpy(host, result, sizeof host, cudaMemcpyDeviceToHost);
  CHECK(host[1] == 5 && host[6] == 4);
  cudaDeviceReset();
}

// Each block may lie where a shorter one did.
SCENARIO(reusesHeap) {
  int* x = onDevice(64, 7);
  int* grown = static_cast<int*>(realloc(malloc(60 * sizeof(int) + 10), 64 * sizeof(int)));
  cudaMemcpy(grown, x, 64 * sizeof(int), cudaMemcpyDeviceToHost);
  for (int round = 0; round < 20; ++round) {
    free(malloc(60 * sizeof(int) + 10));
    void* aligned = aligned_alloc(16, 64 * sizeof(int));
    cudaMemcpy(aligned, x, 64 * sizeof(int), cudaMemcpyDeviceToHost);
    free(aligned);
  }
  CHECK(grown[63] == 7);
  free(grown);
  cudaFree(x);
}
