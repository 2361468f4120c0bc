// A warp adds up a row, so its loads coalesce and a long row
// is shared. On a short row, most lanes have nothing to do.
constexpr int WARPS = 4;  // In a block.

__global__ void warpPerRow(
    const int* starts, const int* indices, const float* a,
    const float* x, float* y, int rows) {
  size_t row = size_t(blockIdx.x) * WARPS + threadIdx.x / 32;
  unsigned lane = threadIdx.x % 32;
  if (row >= rows) return;
  float sum = 0;
  unsigned end = starts[row + 1];
  for (unsigned e = starts[row] + lane; e < end; e += 32)
    sum += a[e] * x[indices[e]];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_down_sync(~0u, sum, gap);
  if (lane == 0) y[row] = sum;
}
