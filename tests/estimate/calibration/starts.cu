// What it costs to start a kernel, a block and a warp.

__global__ void nothing(int* out, int never) {
  if (never) *out = 0;
}

// A block holds its place until its stores have left.
__global__ void storeOne(int* out) { out[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

// Code that runs once must first be fetched.
__global__ void longCode(float* out, float factor) {
  float a = threadIdx.x, b = a + 1, c = a + 2, d = a + 3;
#pragma unroll
  for (int i = 0; i < 512; ++i) a = a * factor + i, b = b * factor + a, c = c * factor + 1, d = d * factor + 2;
  out[blockIdx.x * blockDim.x + threadIdx.x] = a + b + c + d;
}

__global__ void shortLoop(float* out, int rounds) {
  float x = threadIdx.x;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) x = x * 0.99f + 1;
  out[blockIdx.x * blockDim.x + threadIdx.x] = x;
}

__global__ void barriers(float* out, int rounds) {
#pragma unroll 8
  for (int round = 0; round < rounds; ++round) __syncthreads();
  out[blockIdx.x * blockDim.x + threadIdx.x] = 0;
}
