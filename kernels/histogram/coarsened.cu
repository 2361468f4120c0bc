// Fewer blocks, whose threads count many values each. So
// there are fewer copies to clear and to hand in.
__global__ void coarsened(const int* in, int* counts,
                          int n, int bins) {
  extern __shared__ int mine[];  // One for each bin.
  for (int b = threadIdx.x; b < bins; b += blockDim.x)
    mine[b] = 0;
  __syncthreads();  // The copy is clear: now count.

  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  size_t threads = size_t(gridDim.x) * blockDim.x;
  for (; i < n; i += threads) {
    int value = in[i];
    if (value >= 0 && value < bins)
      atomicAdd(&mine[value], 1);
  }
  __syncthreads();  // All have counted: now hand in.

  for (int b = threadIdx.x; b < bins; b += blockDim.x)
    if (mine[b] > 0) atomicAdd(&counts[b], mine[b]);
}
