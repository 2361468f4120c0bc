// As many tiny launches as its argument says.
#include <cstdlib>

__global__ void count(int* x) { x[threadIdx.x] += 1; }

int main(int, char** words) {
  const int launches = atoi(words[1]);
  int *x, counted = 0;
  cudaMalloc(&x, 32 * sizeof(int));
  cudaMemset(x, 0, 32 * sizeof(int));
  for (int launch = 0; launch < launches; ++launch) count<<<1, 32>>>(x);
  cudaMemcpy(&counted, x, sizeof counted, cudaMemcpyDeviceToHost);
  cudaFree(x);
  return counted != launches;
}
