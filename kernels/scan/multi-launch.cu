// A block for each section. One launch has added up each
// section, and another has scanned those sums, so every
// block knows its carry. The input is read twice.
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

// upTo[b] is the sum of the sections 0 to b.
__global__ void multiLaunch(const T* in, T* out,
                            const SUM* upTo, int n) {
  size_t first = size_t(blockIdx.x) * blockDim.x;
  if (first >= n) return;
  size_t i = first + threadIdx.x;
  SUM value = i < n ? SUM(in[i]) : 0;
  SUM before = sumBefore(value), with = before + value;
  SUM carry = blockIdx.x > 0 ? upTo[blockIdx.x - 1] : 0;
  if (i < n) out[i] = carry + (EXCLUSIVE ? before : with);
}
