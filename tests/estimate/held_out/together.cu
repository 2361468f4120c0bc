// Kernels whose threads work together, or meet in memory.

__device__ int own() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ unsigned hashOf(unsigned x) {
  x = (x ^ 61 ^ x >> 16) * 9;
  x = (x ^ x >> 4) * 0x27d4eb2d;
  return x ^ x >> 15;
}

__device__ float sumOverBlock(float value) {
  __shared__ float partial[32];
  for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(~0U, value, distance);
  __syncthreads();
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
  __syncthreads();
  float sum = 0;
  for (int warp = 0; warp < blockDim.x / 32; ++warp) sum += partial[warp];
  return sum;
}

__global__ void layerNorm(const float* in, float* out, int width) {
  in += blockIdx.x * width, out += blockIdx.x * width;
  float sum = 0, squares = 0;
  for (int i = threadIdx.x; i < width; i += blockDim.x) sum += in[i], squares += in[i] * in[i];
  const float mean = sumOverBlock(sum) / width, scale = rsqrtf(sumOverBlock(squares) / width - mean * mean + 1e-5f);
  for (int i = threadIdx.x; i < width; i += blockDim.x) out[i] = (in[i] - mean) * scale;
}

__global__ void oddEvenSort(float* data) {
  __shared__ float values[512];
  values[threadIdx.x] = data[blockIdx.x * 512 + threadIdx.x];
  values[threadIdx.x + 256] = data[blockIdx.x * 512 + threadIdx.x + 256];
  for (int phase = 0; phase < 512; ++phase) {
    __syncthreads();
    const int i = 2 * threadIdx.x + phase % 2;
    if (i + 1 < 512 && values[i] > values[i + 1]) {
      const float larger = values[i];
      values[i] = values[i + 1], values[i + 1] = larger;
    }
  }
  __syncthreads();
  data[blockIdx.x * 512 + threadIdx.x] = values[threadIdx.x];
  data[blockIdx.x * 512 + threadIdx.x + 256] = values[threadIdx.x + 256];
}

__global__ void butterflies(float2* data) {
  __shared__ float2 values[1024];
  for (int i = threadIdx.x; i < 1024; i += 512) values[__brev(i) >> 22] = data[blockIdx.x * 1024 + i];
  for (int half = 1; half < 1024; half *= 2) {
    __syncthreads();
    const int k = threadIdx.x & (half - 1), i = (threadIdx.x - k) * 2 + k;
    float sine, cosine;
    __sincosf(-3.14159265f * k / half, &sine, &cosine);
    const float2 a = values[i], b = values[i + half];
    const float2 turned{b.x * cosine - b.y * sine, b.x * sine + b.y * cosine};
    values[i] = {a.x + turned.x, a.y + turned.y}, values[i + half] = {a.x - turned.x, a.y - turned.y};
  }
  __syncthreads();
  for (int i = threadIdx.x; i < 1024; i += 512) data[blockIdx.x * 1024 + i] = values[i];
}

__global__ void potential(const float4* atoms, float* out, int count) {
  __shared__ float4 tile[128];
  const float x = own() % 256 / 128.0f - 1, y = own() / 256 / 128.0f - 1;
  float sum = 0;
  for (int first = 0; first < count; first += 128) {
    __syncthreads();
    tile[threadIdx.x] = atoms[first + threadIdx.x];
    __syncthreads();
    for (const float4& atom : tile) {
      sum += atom.w * rsqrtf((x - atom.x) * (x - atom.x) + (y - atom.y) * (y - atom.y) + atom.z * atom.z);
    }
  }
  out[own()] = sum;
}

__global__ void embed(const float* table, float* out, int rows, int width) {
  out[own()] = table[hashOf(own() / width) % rows * width + own() % width];
}

__global__ void reverseBits(const float* in, float* out, int bits) { out[__brev(own()) >> (32 - bits)] = in[own()]; }

__global__ void deposit(const float* places, float* cells, int count) {
  const float place = (places[own()] + 1) / 2 * (count - 2);
  atomicAdd(&cells[int(place)], 1 - (place - int(place)));
  atomicAdd(&cells[int(place) + 1], place - int(place));
}

__global__ void largest(const int* in, int* out) {
  __shared__ int most;
  if (threadIdx.x == 0) most = 0;
  __syncthreads();
  atomicMax(&most, in[own()]);
  __syncthreads();
  if (threadIdx.x == 0) atomicMax(out, most);
}

__global__ void walk(const int* graph, int* out, int nodes, int steps) {
  unsigned node = own();
  for (int step = 0; step < steps; ++step) node = hashOf(graph[node % nodes] + own() + step);
  out[own()] = node;
}

__global__ void tridiagonal(const float* diagonal, float* right, float* scratch, int n, int systemStep, int rowStep) {
  float factor = 0, value = 0;
  for (int i = 0, at = own() * systemStep; i < n; ++i, at += rowStep) {
    scratch[at] = factor = 1 / (diagonal[at] + 4 - factor);
    right[at] = value = (right[at] - value) * factor;
  }
  for (int i = n - 2, at = own() * systemStep + i * rowStep; i >= 0; --i, at -= rowStep) {
    right[at] = value = right[at] - scratch[at] * value;
  }
}

__global__ void matches(const unsigned char* text, unsigned* masks, int n) {
  int same = 0;
  while (same < 8 && own() + same < n && text[own() + same] % 2 == same % 2) ++same;
  const unsigned found = __ballot_sync(~0U, same == 8);
  if (threadIdx.x % 32 == 0) masks[own() / 32] = found;
}
