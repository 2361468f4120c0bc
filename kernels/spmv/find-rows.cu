// Prepares for `tuned`: finds the row in which each share of the entries begins, and clears y.
#ifndef SHARE
#define SHARE 256
#endif

__global__ void findRows(const int* starts, int* firstRows, float* y, int rows, int entries) {
  const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (4 * i + 4 <= rows) {
    reinterpret_cast<float4*>(y)[i] = {};
  } else {
    for (size_t row = 4 * i; row < rows; ++row) y[row] = 0;
  }
  if (i * SHARE >= entries) return;
  int low = 0, high = rows - 1;
  while (low < high) {
    const int middle = high - (high - low) / 2;
    if (starts[middle] <= i * SHARE)
      low = middle;
    else
      high = middle - 1;
  }
  firstRows[i] = low;
}
