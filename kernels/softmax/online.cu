// One pass finds both the largest value and the sum: when
// the largest grows, the sum so far is scaled down to suit.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

constexpr int WARPS = 4;  // In a block.

// Takes in another part of the row.
__device__ void merge(SUM& largest, SUM& sum,
                      SUM otherLargest, SUM otherSum) {
  SUM both = max(largest, otherLargest);
  sum = sum * exp(largest - both) +
        otherSum * exp(otherLargest - both);
  largest = both;
}

__global__ void online(const T* in, T* out,
                       int rows, int columns) {
  size_t row = size_t(blockIdx.x) * WARPS + threadIdx.x / 32;
  int lane = threadIdx.x % 32;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;

  // Not -inf, which a row may hold: inf - inf is NaN.
  SUM largest = sizeof(SUM) > 4 ? -0x1.fffffffffffffp1023
                                : -0x1.fffffep127;
  SUM sum = 0;
  for (size_t c = lane; c < columns; c += 32)
    merge(largest, sum, in[c], 1);
  for (int gap = 16; gap > 0; gap /= 2)
    merge(largest, sum, __shfl_xor_sync(~0u, largest, gap),
          __shfl_xor_sync(~0u, sum, gap));

  for (size_t c = lane; c < columns; c += 32)
    out[c] = exp(SUM(in[c]) - largest) / sum;
}
