#include <cstdio>

constexpr int W = 64, H = 40;

__global__ void spread(float* in, float* out) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 8 + threadIdx.y;
  float sum = 0;
  for (int d : {-1, 1}) {
    sum += in[y * W + (x + d + W) % W];
    sum += in[(y + d + H) % H * W + x];
  }
  out[y * W + x] = (in[y * W + x] + sum) / 5;
}

// Heat spreads from a hot spot over a plate.
int main() {
  static float plate[W * H];
  float *a, *b;
  size_t size = sizeof plate;
  plate[H / 2 * W + W / 2] = 1000;

  dim3 block(16, 8), grid(W / 16, H / 8);
  cudaMalloc(&a, size);
  cudaMalloc(&b, size);
  cudaMemcpy(a, plate, size, cudaMemcpyDefault);
  for (int step = 0; step < 20; ++step) {
    spread<<<grid, block>>>(a, b);
    spread<<<grid, block>>>(b, a);
  }
  cudaDeviceSynchronize();
  cudaMemcpy(plate, a, size, cudaMemcpyDefault);
  cudaFree(a);
  cudaFree(b);

  printf("After 40 steps the middle is at %.2f degrees.\n", plate[H / 2 * W + W / 2]);
}
