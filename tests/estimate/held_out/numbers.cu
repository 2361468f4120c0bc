// Kernels that mostly compute.
#include <cuda_fp16.h>

__constant__ float coefficients[256];

__device__ int own() { return blockIdx.x * blockDim.x + threadIdx.x; }

__global__ void darts(int* hits, int throws) {
  unsigned state = own() * 747796405U + 1;
  const auto next = [&] {
    state ^= state << 13, state ^= state >> 17, state ^= state << 5;
    return state * 0x1p-32f;
  };
  int inside = 0;
  for (int i = 0; i < throws; ++i) {
    const float x = next(), y = next();
    inside += x * x + y * y < 1;
  }
  atomicAdd(hits, inside);
}

__global__ void primes(int* out) {
  const int n = 2 * own() + 3;
  int divisor = 3;
  while (divisor * divisor <= n && n % divisor != 0) divisor += 2;
  out[own()] = divisor * divisor > n;
}

__global__ void polynomial(const float* in, float* out, int degree, int spread) {
  float sum = 0;
  for (int i = 0; i < degree; ++i) sum = sum * in[own()] + coefficients[(i + threadIdx.x * spread) % 256];
  out[own()] = sum;
}

__global__ void fourier(const float* in, float2* out, int n) {
  float2 sum{0, 0};
  for (int i = 0; i < n; ++i) {
    float sine, cosine;
    sincospif(2.0f * (own() * i % n) / n, &sine, &cosine);
    sum.x += in[i] * cosine, sum.y -= in[i] * sine;
  }
  out[own()] = sum;
}

__global__ void kepler(const double* mean, double* out) {
  double angle = mean[own()];
  for (int i = 0; i < 8; ++i) angle -= (angle - 0.3 * sin(angle) - mean[own()]) / (1 - 0.3 * cos(angle));
  out[own()] = angle;
}

__global__ void cipher(uint2* data) {
  uint2 block = data[own()];
  for (unsigned round = 0, sum = 0; round < 64; ++round) {
    sum += 0x9e3779b9;
    block.x += ((block.y << 4) + 11) ^ (block.y + sum) ^ ((block.y >> 5) + 23);
    block.y += ((block.x << 4) + 37) ^ (block.x + sum) ^ ((block.x >> 5) + 41);
  }
  data[own()] = block;
}

__global__ void gelu(const __half2* in, __half2* out) {
  const auto one = [](float x) { return 0.5f * x * (1 + tanhf(0.7978846f * (x + 0.044715f * x * x * x))); };
  const float2 pair = __half22float2(in[own()]);
  out[own()] = __floats2half2_rn(one(pair.x), one(pair.y));
}

__global__ void nearestCentre(const float* points, const float* centres, int* out, int count, int pointStep,
                              int axisStep) {
  float least = 1e30f;
  for (int centre = 0; centre < count; ++centre) {
    float distance = 0;
    for (int axis = 0; axis < 16; ++axis) {
      const float difference = points[own() * pointStep + axis * axisStep] - centres[centre * 16 + axis];
      distance += difference * difference;
    }
    if (distance < least) least = distance, out[own()] = centre;
  }
}

__global__ void editDistance(const unsigned char* texts, int* out, int length) {
  int costs[33];
  const unsigned char* text = texts + own() * 64;
  for (int j = 0; j <= length; ++j) costs[j] = j;
  for (int i = 1; i <= length; ++i) {
    int diagonal = costs[0]++;
    for (int j = 1; j <= length; ++j) {
      const int best = min(min(costs[j], costs[j - 1]) + 1, diagonal + (text[i - 1] != text[31 + j]));
      diagonal = costs[j], costs[j] = best;
    }
  }
  out[own()] = costs[length];
}
