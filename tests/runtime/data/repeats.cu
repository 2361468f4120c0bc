// Programs that launch the same thing again and again, and check each result. They pass on a GPU too.
#include <algorithm>
#include <random>
#include <vector>

#include "scenarios.h"

constexpr int kCount = 1 << 14, kBytes = kCount * sizeof(int), kRounds = 10;
#define WHOLE <<<kCount / 256, 256>>>
#define PLACE (blockIdx.x * blockDim.x + threadIdx.x)

__constant__ int factor = 1;
__device__ int offset;

__global__ void fill(int* out, int value) { out[PLACE] = value + PLACE; }
__global__ void twice(const int* in, int* out) { out[PLACE] = 2 * in[PLACE]; }
__global__ void add(int* x, int by) { x[PLACE] += by; }
__global__ void flip(int* x) { x[PLACE] = ~x[PLACE]; }
__global__ void copyOdd(const int* in, int* out) {
  if (in[PLACE] % 2 != 0) out[PLACE] = in[PLACE];
}
__global__ void sum(const int* in, int* total) { atomicAdd(total, in[PLACE] % 4); }
__global__ void scale(const int* in, int* out) { out[PLACE] = factor * in[PLACE] + offset; }
__global__ void follow(int* const* table, int* out) { out[PLACE] = (*table)[PLACE]; }
__global__ void fetch(cudaTextureObject_t texture, int* out) { out[PLACE] = tex1Dfetch<int>(texture, PLACE); }

static int* filled(int value) {
  int* x;
  cudaMalloc(&x, kBytes);
  std::vector<int> values(kCount, value);
  cudaMemcpy(x, values.data(), kBytes, cudaMemcpyHostToDevice);
  return x;
}

static int* unset() {
  int* x;
  cudaMalloc(&x, kBytes);
  return x;
}

template <class T>
static T valueAt(const T* place) {
  T value;
  cudaMemcpy(&value, place, sizeof value, cudaMemcpyDefault);
  return value;
}

SCENARIO(timesOneKernel) {
  int *in = filled(3), *out = filled(0);
  for (int round = 0; round < kRounds; ++round) twice WHOLE(in, out);
  CHECK(valueAt(out + 77) == 6);
}

SCENARIO(timesSeveralKernels) {
  int *first = unset(), *second = unset();
  for (int round = 0; round < kRounds; ++round) {
    fill WHOLE(first, 1);
    add WHOLE(first, 2);
    twice WHOLE(first, second);
    CHECK(valueAt(first + 5) == 8 && valueAt(second + 5) == 16);
  }
}

SCENARIO(timesAGraph) {
  int *in = filled(3), *total = filled(9);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemsetAsync(total, 0, sizeof(int), stream);
  sum<<<kCount / 256, 256, 0, stream>>>(in, total);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&executable, graph);
  for (int round = 0; round < kRounds; ++round) cudaGraphLaunch(executable, stream);
  CHECK(valueAt(total) == 3 * kCount && valueAt(total + 1) == 9);
}

SCENARIO(restoresItsInputByACopy) {
  int *original = filled(3), *x = unset();
  for (int round = 0; round < kRounds; ++round) {
    cudaMemcpy(x, original, kBytes, cudaMemcpyDeviceToDevice);
    add WHOLE(x, 4);
    CHECK(valueAt(x + round) == 7);
  }
}

SCENARIO(addsInPlace) {
  int* x = filled(0);
  for (int round = 0; round < kRounds; ++round) add WHOLE(x, 1);
  CHECK(valueAt(x + 9) == kRounds);
}

SCENARIO(flipsInPlace) {
  int* x = filled(5);
  for (int round = 0; round < kRounds; ++round) {
    flip WHOLE(x);
    CHECK(valueAt(x + 9) == (round % 2 == 0 ? ~5 : 5));
  }
}

SCENARIO(accumulatesAtomically) {
  int *in = filled(1), *total = filled(0);
  for (int round = 0; round < kRounds; ++round) sum WHOLE(in, total);
  CHECK(valueAt(total) == kRounds * kCount);
}

SCENARIO(writesOnlySomeElements) {
  int *in = unset(), *out = unset();
  fill WHOLE(in, 0);
  for (int round = 0; round < kRounds; ++round) {
    cudaMemset(out, round, kBytes);
    copyOdd WHOLE(in, out);
    CHECK(valueAt(out + 2) == round * 0x01010101 && valueAt(out + 3) == 3);
  }
}

SCENARIO(changesVariables) {
  int *in = filled(3), *out = unset();
  for (int round = 0; round < kRounds; ++round) {
    const int by = round / 2 % 2, plus = round / 4;
    cudaMemcpyToSymbol(factor, &by, sizeof by);
    cudaMemcpyToSymbol(offset, &plus, sizeof plus);
    scale WHOLE(in, out);
    CHECK(valueAt(out) == 3 * by + plus);
  }
}

SCENARIO(changesWhatAPointerLeadsTo) {
  int *in = filled(0), *out = unset(), **table;
  cudaMalloc(&table, sizeof in);
  cudaMemcpy(table, &in, sizeof in, cudaMemcpyHostToDevice);
  for (int round = 0; round < kRounds; ++round) {
    cudaMemset(in + 8, round / 2, 1);
    follow WHOLE(table, out);
    CHECK(valueAt(out + 8) == round / 2);
  }
}

SCENARIO(changesATexture) {
  int *in = filled(0), *out = unset();
  cudaResourceDesc resource{cudaResourceTypeLinear};
  resource.res.linear = {in, cudaCreateChannelDesc<int>(), kBytes};
  const cudaTextureDesc reading{};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &reading, nullptr);
  for (int round = 0; round < kRounds; ++round) {
    cudaMemset(in + 8, round / 2, 1);
    fetch WHOLE(texture, out);
    CHECK(valueAt(out + 8) == round / 2);
  }
}

static void changeOnHost(int* in, int* out) {
  std::fill(in, in + kCount, 1);
  in[0] = 2;
  for (int round = 0; round < kRounds; ++round) {
    in[kCount - 1] = round / 2 * 2 + 1;
    out[0] = out[7] = -round;
    copyOdd WHOLE(in, out);
    cudaDeviceSynchronize();
    CHECK(out[0] == -round && out[7] == 1 && out[kCount - 1] == round / 2 * 2 + 1);
  }
}

SCENARIO(changesManagedMemory) {
  int *in, *out;
  cudaMallocManaged(&in, kBytes);
  cudaMallocManaged(&out, kBytes);
  changeOnHost(in, out);
}

SCENARIO(changesPinnedMemory) {
  int *in, *out;
  cudaMallocHost(&in, kBytes);
  cudaMallocHost(&out, kBytes);
  changeOnHost(in, out);
}

SCENARIO(changesRegisteredMemory) {
  alignas(4096) static int in[kCount], out[kCount];
  cudaHostRegister(in, kBytes, 0);
  cudaHostRegister(out, kBytes, 0);
  changeOnHost(in, out);
}

__global__ void print(const char* text, int* out) {
  out[PLACE] = PLACE;
  if (PLACE == 0) printf("%s", text);
}

SCENARIO(prints) {
  char* text = reinterpret_cast<char*>(filled(0));
  int* out = unset();
  for (int round = 0; round < kRounds; ++round) {
    if (round == 6) cudaMemset(text, 'a', 1);
    print WHOLE(text, out);
  }
  cudaDeviceSynchronize();
}

__global__ void stamp(int* out) { out[PLACE] = static_cast<int>(clock64()); }

SCENARIO(readsTheClock) {
  int* out = unset();
  for (int round = 0; round < kRounds; ++round) stamp WHOLE(out);
}

__device__ void* block;
__global__ void allocate(int* out) {
  out[PLACE] = PLACE;
  if (PLACE == 0) block = malloc(16);
}

SCENARIO(allocatesOnTheDevice) {
  int* out = unset();
  void *last = nullptr, *next = nullptr;
  for (int round = 0; round < kRounds; ++round, last = next) {
    allocate WHOLE(out);
    cudaMemcpyFromSymbol(&next, block, sizeof next);
    CHECK(next && next != last);
  }
}

__global__ void make() { *static_cast<int*>(block = malloc(sizeof(int))) = 0; }
__global__ void count(int* out) {
  if (PLACE == 0) out[0] = ++*static_cast<int*>(block);
  if (PLACE != 0) out[PLACE] = PLACE;
}

SCENARIO(countsOnTheHeap) {
  int* out = unset();
  make<<<1, 1>>>();
  for (int round = 0; round < kRounds; ++round) count WHOLE(out);
  CHECK(valueAt(out) == kRounds);
}

__global__ void parent(int* out, int* x) {
  out[PLACE] = PLACE;
  if (PLACE == 0) add<<<1, 32>>>(x, 1);
}

SCENARIO(launchesChildren) {
  int *out = unset(), *x = filled(0);
  for (int round = 0; round < kRounds; ++round) {
    if (round < kRounds / 2) cudaMemset(x, 0, kBytes);
    parent WHOLE(out, x);
  }
  CHECK(valueAt(x) == kRounds / 2 + 1);
}

SCENARIO(usesFreedMemoryInALaterRound) {
  int *in = filled(3), *out = unset();
  for (int round = 0; round < kRounds; ++round) {
    if (round == kRounds - 1) cudaFree(in);
    twice WHOLE(in, out);
  }
}

SCENARIO(racesInALaterRound) {
  int *in = filled(3), *out = unset();
  cudaStream_t streams[2];
  for (cudaStream_t& stream : streams) cudaStreamCreate(&stream);
  for (int round = 0; round < kRounds; ++round) twice<<<kCount / 256, 256, 0, streams[round == kRounds - 1]>>>(in, out);
}

/// A few steps on a few buffers, so that states come round again, beside the same steps on the host.
SCENARIO(takesRandomSteps) {
  constexpr int kLarge = 2 * kCount, kBuffers = 3;
  std::minstd_rand random(7);
  int* device[kBuffers];
  std::vector<int> host[kBuffers], back(kLarge);
  for (int which = 0; which < kBuffers; ++which) {
    cudaMalloc(&device[which], kLarge * sizeof(int));
    cudaMemset(device[which], 0, kLarge * sizeof(int));
    host[which].resize(kLarge);
  }
  for (int step = 0; step < 400; ++step) {
    const int to = random() % kBuffers, from = (to + 1) % kBuffers, value = random() % 2, kind = random() % 6;
    // Only those of the smaller size have footprints.
    const int length = random() % 4 == 0 ? kCount : kLarge, blocks = length / 256;
    int *out = host[to].data(), *in = host[from].data();
    if (kind == 0) fill<<<blocks, 256>>>(device[to], value);
    if (kind == 1) flip<<<blocks, 256>>>(device[to]);
    if (kind == 2 || kind == 3) copyOdd<<<blocks, 256>>>(device[from], device[to]);
    if (kind == 4) cudaMemset(device[to], -value, length * sizeof(int));
    if (kind == 5) cudaMemcpy(device[to], device[from], length * sizeof(int), cudaMemcpyDeviceToDevice);
    for (int i = 0; i < length; ++i) {
      const int odd = in[i] % 2 != 0 ? in[i] : out[i], results[] = {value + i, ~out[i], odd, odd, -value, in[i]};
      out[i] = results[kind];
    }
    cudaMemcpy(back.data(), device[to], kLarge * sizeof(int), cudaMemcpyDeviceToHost);
    CHECK(back == host[to]);
  }
}
