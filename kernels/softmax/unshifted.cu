// WRONG on purpose: the formula just as it is written. In
// f32, exp(89) is already infinite, and inf / inf is NaN.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

__global__ void unshifted(const T* in, T* out,
                          int rows, int columns) {
  size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;

  SUM sum = 0;
  for (int c = 0; c < columns; ++c)
    sum += exp(SUM(in[c]));
  for (int c = 0; c < columns; ++c)
    out[c] = exp(SUM(in[c])) / sum;
}
