// Sets counters and flags to 0, before a launch that
// relies on that.
#ifndef T
#define T int
#endif

__global__ void clear(T* words, int n) {
  size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) words[i] = 0;
}
