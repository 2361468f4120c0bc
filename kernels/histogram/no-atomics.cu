// WRONG on purpose: += is a read and then a write. Threads
// that read the same old count all write the same new one,
// so only one of them is counted.
__global__ void noAtomics(const int* in, int* counts,
                          int n, int bins) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i >= n) return;
  int value = in[i];
  if (value >= 0 && value < bins)
    counts[value] += 1;
}
