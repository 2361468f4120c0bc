// A warp takes a row, so its loads coalesce. The lanes swap
// their results until every one has that of the whole row.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

constexpr int WARPS = 4;  // In a block.

__global__ void warpPerRow(const T* in, T* out,
                           int rows, int columns) {
  size_t row = size_t(blockIdx.x) * WARPS + threadIdx.x / 32;
  int lane = threadIdx.x % 32;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;

  SUM largest = in[0], sum = 0;
  for (size_t c = lane; c < columns; c += 32)
    largest = max(largest, SUM(in[c]));
  for (int gap = 16; gap > 0; gap /= 2)
    largest = max(largest, __shfl_xor_sync(~0u, largest, gap));

  for (size_t c = lane; c < columns; c += 32)
    sum += exp(SUM(in[c]) - largest);
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_xor_sync(~0u, sum, gap);

  for (size_t c = lane; c < columns; c += 32)
    out[c] = exp(SUM(in[c]) - largest) / sum;
}
