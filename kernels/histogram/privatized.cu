// Each block counts in a private copy in shared memory,
// where atomics are quick and only its own threads compete.
// At the end it adds its copy to the global one.
__global__ void privatized(const int* in, int* counts,
                           int n, int bins) {
  extern __shared__ int mine[];  // One for each bin.
  for (int b = threadIdx.x; b < bins; b += blockDim.x)
    mine[b] = 0;
  __syncthreads();  // The copy is clear: now count.

  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) {
    int value = in[i];
    if (value >= 0 && value < bins)
      atomicAdd(&mine[value], 1);
  }
  __syncthreads();  // All have counted: now hand in.

  for (int b = threadIdx.x; b < bins; b += blockDim.x)
    if (mine[b] > 0) atomicAdd(&counts[b], mine[b]);
}
