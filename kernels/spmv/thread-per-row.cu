// A thread adds up a row. Neighbouring threads read entries
// that lie a row apart, and a warp waits for its longest row.

// Row r has the entries starts[r] to starts[r + 1] - 1.
// Entry e has the value a[e], in column indices[e].
__global__ void threadPerRow(
    const int* starts, const int* indices, const float* a,
    const float* x, float* y, int rows) {
  size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int e = starts[row]; e < starts[row + 1]; ++e)
    sum += a[e] * x[indices[e]];
  y[row] = sum;
}
