// Each warp runs `kogge-stone` in its registers, which needs
// no barrier. Only the warps' sums go through shared memory.
#ifndef T
#define T float      // The type of the elements,
#define SUM float    // and of their sums.
#define EXCLUSIVE 0  // 1 leaves each element out of its sum.
#endif

constexpr int WARPS = 8;  // In a block.

// The sum of the values of the threads before this one.
__device__ SUM sumBefore(SUM value) {
  __shared__ SUM warpSums[WARPS];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int gap = 1; gap < 32; gap *= 2) {
    SUM other = __shfl_up_sync(~0u, value, gap);
    if (lane >= gap) value += other;
  }
  if (lane == 31) warpSums[warp] = value;
  __syncthreads();  // Every warp's sum is there: now read.

  SUM before = __shfl_up_sync(~0u, value, 1);
  if (lane == 0) before = 0;
  for (int w = 0; w < warp; ++w) before += warpSums[w];
  return before;
}

__global__ void shuffle(const T* in, T* out, int n) {
  __shared__ SUM ofSection;
  SUM carry = 0;  // Of the sections before this one.

  for (size_t first = 0; first < n; first += blockDim.x) {
    size_t i = first + threadIdx.x;
    SUM value = i < n ? SUM(in[i]) : 0;
    SUM before = sumBefore(value), with = before + value;
    if (i < n) out[i] = carry + (EXCLUSIVE ? before : with);
    if (threadIdx.x == blockDim.x - 1) ofSection = with;
    __syncthreads();  // The section's sum is there: now read.
    carry += ofSection;
  }
}
