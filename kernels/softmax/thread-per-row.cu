// A thread goes over its row three times. Taking the largest
// value from all of them changes no quotient, and keeps exp
// from overflowing.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

__global__ void threadPerRow(const T* in, T* out,
                             int rows, int columns) {
  size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  in += row * columns;
  out += row * columns;

  SUM largest = in[0], sum = 0;
  for (int c = 1; c < columns; ++c)
    largest = max(largest, SUM(in[c]));
  for (int c = 0; c < columns; ++c)
    sum += exp(SUM(in[c]) - largest);
  for (int c = 0; c < columns; ++c)
    out[c] = exp(SUM(in[c]) - largest) / sum;
}
