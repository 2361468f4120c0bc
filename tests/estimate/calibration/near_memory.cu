// Shared memory, constant memory and hits in L1. Lane n uses element n / together % kinds * apart.

__constant__ int table[2048];

__device__ int placeOfLane(int together, int kinds, int apart) { return threadIdx.x % 32 / together % kinds * apart; }
__device__ int bitsOf(int value) { return value; }
__device__ int bitsOf(int2 value) { return value.x ^ value.y; }
__device__ int bitsOf(int4 value) { return value.x ^ value.y ^ value.z ^ value.w; }

template <class T>
__device__ void readMany(const T* from, int* out, int rounds, int zero) {
  int bits = 0;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round, from += zero) {
#pragma unroll
    for (int i = 0; i < 16; ++i) bits ^= bitsOf(from[i * 128 / sizeof(T)]);
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = bits;
}

template <class T>
__global__ void readShared(int* out, int rounds, int together, int kinds, int apart, int zero) {
  __shared__ T tile[8192 / sizeof(T)];
  for (int i = threadIdx.x; i < 8192 / sizeof(T); i += blockDim.x) tile[i] = {};
  __syncthreads();
  readMany(tile + placeOfLane(together, kinds, apart), out, rounds, zero);
}

template <class T>
__global__ void readL1(const T* in, int* out, int rounds, int together, int kinds, int apart, int zero) {
  readMany(in + placeOfLane(together, kinds, apart), out, rounds, zero);
}

__global__ void readConstant(int* out, int rounds, int kinds, int zero) {
  int bits = 0;
#pragma unroll 1
  for (int round = 0, place = placeOfLane(1, kinds, 1); round < rounds; ++round, place += zero) {
#pragma unroll
    for (int i = 0; i < 8; ++i) bits ^= table[place + i * 32];
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = bits;
}

__global__ void chaseShared(int* out, int rounds, int zero) {
  __shared__ int next[32];
  next[threadIdx.x] = threadIdx.x + zero;
  __syncthreads();
  int at = threadIdx.x;
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) at = next[at];
  out[threadIdx.x] = at;
}

__global__ void chaseConstant(int* out, int rounds) {
  int at = threadIdx.x;
#pragma unroll 16
  for (int round = 0; round < rounds; ++round) at = table[at];
  out[threadIdx.x] = at;
}

template <class T>
__global__ void addInShared(T* out, int rounds, int kinds, T amount) {
  __shared__ T sums[1024];
  sums[threadIdx.x] = 0;
  __syncthreads();
  const int place = threadIdx.x / 32 * 32 + placeOfLane(1, kinds, 1);
#pragma unroll 4
  for (int round = 0; round < rounds; ++round) atomicAdd(&sums[place], amount);
  __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = sums[threadIdx.x];
}
