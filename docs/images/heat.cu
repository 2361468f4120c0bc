// Heat spreads from a hot spot over a plate.
#include <cstdio>
#include <vector>

constexpr int W = 64, H = 40;

__global__ void diffuse(const float* from, float* to) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= W || y >= H) return;
  float sum = 0;
  for (int d : {-1, 1}) {
    sum += from[y * W + (x + d + W) % W];
    sum += from[(y + d + H) % H * W + x];
  }
  to[y * W + x] = (from[y * W + x] + sum) / 5;
}

int main() {
  std::vector<float> host(W * H);
  float *a, *b, *plate = host.data();
  size_t size = W * H * sizeof(float);
  plate[H / 2 * W + W / 2] = 1000;

  dim3 block(16, 8), grid(W / 16, H / 8);
  cudaMalloc(&a, size);
  cudaMalloc(&b, size);
  cudaMemcpy(a, plate, size, cudaMemcpyDefault);
  for (int step = 0; step < 20; ++step) {
    diffuse<<<grid, block>>>(a, b);
    diffuse<<<grid, block>>>(b, a);
  }
  cudaDeviceSynchronize();
  cudaMemcpy(plate, a, size, cudaMemcpyDefault);
  cudaFree(a);
  cudaFree(b);

  printf("After 40 steps the middle is at %.2f degrees.\n", plate[H / 2 * W + W / 2]);
}
