// WRONG on purpose: starts[row + 1] is the next row's first
// entry, not this row's last. The last row leaves the arrays.
__global__ void oneTooMany(
    const int* starts, const int* indices, const float* a,
    const float* x, float* y, int rows) {
  size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (int e = starts[row]; e <= starts[row + 1]; ++e)
    sum += a[e] * x[indices[e]];
  y[row] = sum;
}
