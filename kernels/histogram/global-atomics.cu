// Each thread adds 1 to its value's bin, which starts at 0.
// An atomic reads, adds and writes as one step, so threads
// that want the same bin take turns.
__global__ void globalAtomics(const int* in, int* counts,
                              int n, int bins) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int value = in[i];
  if (value >= 0 && value < bins)
    atomicAdd(&counts[value], 1);
}
