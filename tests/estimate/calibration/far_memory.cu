// L2 and DRAM.

__device__ unsigned ownNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ unsigned mixed(unsigned x) {
  x = (x ^ x >> 16) * 0x7feb352dU;
  x = (x ^ x >> 15) * 0x846ca68bU;
  return x ^ x >> 16;
}

// Each round waits for the slowest of its loads. They give zeros, which the compiler cannot know.
template <int kLoads>
__global__ void chase(const int* in, int* out, int rounds, int apart) {
  int at = ownNumber();
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    int sum = 0;
#pragma unroll
    for (int i = 0; i < kLoads; ++i) sum += in[at + i * apart];
    at += kLoads * apart + sum;
  }
  out[ownNumber()] = at;
}

// The grid goes through `count` vectors, a power of two, `rounds` times each thread.
__global__ void readAll(const int4* in, int* out, int rounds, int count) {
  int bits = 0;
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) {
    const int4 value = __ldcg(in + ((ownNumber() + round * gridDim.x * blockDim.x) & (count - 1)));
    bits += value.x + value.y + value.z + value.w;
  }
  if (bits == 123456789) *out = bits;
}

__global__ void writeAll(int4* out, int rounds, int count) {
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) {
    out[(ownNumber() + round * gridDim.x * blockDim.x) & (count - 1)] = {round, round, round, round};
  }
}

__global__ void copyAll(const int4* in, int4* out) { out[ownNumber()] = in[ownNumber()]; }

// `together` neighbouring lanes share a place that is chosen at random.
__device__ unsigned randomPlace(int round, int together, int count) {
  return (mixed(ownNumber() / together + round * gridDim.x * blockDim.x) * together + ownNumber() % together) &
         (count - 1);
}

__global__ void readAnywhere(const int* in, int* out, int rounds, int together, int count) {
  int bits = 0;
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) bits += in[randomPlace(round, together, count)];
  if (bits == 123456789) *out = bits;
}

__global__ void writeAnywhere(int* out, int rounds, int together, int count) {
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) out[randomPlace(round, together, count)] = round;
}

__global__ void writeApart(int* out, int apart) { out[size_t{ownNumber()} * apart] = 1; }

template <class T>
__global__ void addAnywhere(T* sums, int rounds, int together, int count) {
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) atomicAdd(&sums[randomPlace(round, together, count)], T(1));
}

// One lane of each warp adds to one of `places` sums.
template <class T>
__global__ void addByWarp(T* sums, int rounds, int places, int apart) {
  if (threadIdx.x % 32 != 0) return;
  for (int round = 0; round < rounds; ++round) atomicAdd(&sums[(ownNumber() / 32 + round) % places * apart], T(1));
}

__global__ void chaseAtomic(int* next, int* out, int rounds) {
  int at = threadIdx.x;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) at += atomicExch(&next[at], 0);
  out[threadIdx.x] = at;
}

__global__ void fences(int* out, int rounds) {
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    out[ownNumber()] = round;
    __threadfence();
  }
}
