// Each pair or family differs in the one thing that a test is about.

__constant__ float table[64];

__device__ int own() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void copy(const float* in, float* out, int stride) { out[own()] = in[own() * stride]; }

__global__ void twice(float* out, int steps) {
  float x = threadIdx.x;
  for (int i = 0; i < steps; ++i) x = x * 0.5f + 1;
  out[own()] = x;
}

__global__ void twiceInDouble(float* out, int steps) {
  double x = threadIdx.x;
  for (int i = 0; i < steps; ++i) x = x * 0.5 + 1;
  out[own()] = x;
}

__global__ void divide(float* out, int steps) {
  float x = threadIdx.x;
  for (int i = 0; i < steps; ++i) x = 3 / (x + 1);
  out[own()] = x;
}

__global__ void rowOfTile(float* out, int stride) {
  __shared__ float tile[2048];
  for (int i = threadIdx.x; i < 2048; i += blockDim.x) tile[i] = i;
  __syncthreads();
  float sum = 0;
  for (int i = 0; i < 64; ++i) sum += tile[threadIdx.x % 32 * stride + i];
  out[own()] = sum;
}

__global__ void lookUp(float* out, int kinds) {
  float sum = 0;
  for (int i = 0; i < 32; ++i) sum += table[threadIdx.x % kinds + i];
  out[own()] = sum;
}

__global__ void count(int* out, int places) { atomicAdd(&out[own() % places], int(threadIdx.x)); }

__global__ void countOnes(int* out, int rounds) {
  __shared__ int counts[4];
  if (threadIdx.x < 4) counts[threadIdx.x] = 0;
  __syncthreads();
  for (int i = 0; i < rounds; ++i) atomicAdd(&counts[(threadIdx.x + i) % 4], 1);
  __syncthreads();
  if (threadIdx.x < 4) out[blockIdx.x * 4 + threadIdx.x] = counts[threadIdx.x];
}

__global__ void oneHeavyBlock(float* out, int steps) {
  float x = threadIdx.x;
  for (int i = 0; i < (blockIdx.x == 0 ? steps : 1); ++i) x = x * 0.5f + 1;
  out[own()] = x;
}

__global__ void relay(volatile int* out, int) {
  if (threadIdx.x != 0) return;
  while (blockIdx.x > 0 && out[blockIdx.x - 1] != 1) {
  }
  out[blockIdx.x] = 1;
}

__global__ void __launch_bounds__(1024, 2) crowded(float* out, int steps) {
  float values[48];
  for (int i = 0; i < 48; ++i) values[i] = out[own() * 48 + i];
  for (int step = 0; step < steps; ++step)
    for (int i = 0; i < 48; ++i) values[i] = values[i] * values[(i + 7) % 48] + steps;
  for (int i = 0; i < 48; ++i) out[own() * 48 + i] = values[i];
}

__global__ void countUnderLock(int* out, int) {
  if (threadIdx.x != 0) return;
  while (atomicCAS(out, 0, 1) != 0) {
  }
  __threadfence();
  ++out[1];
  __threadfence();
  atomicExch(out, 0);
}
