// The host has padded every row to the longest, and stored
// all first entries, then all second ones. Neighbouring
// threads now read neighbours; one long row costs them all.
__global__ void ell(
    const int* ellIndices, const float* ellValues,
    const float* x, float* y, int rows, int longest) {
  size_t row = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  float sum = 0;
  for (size_t k = 0; k < longest; ++k) {
    int column = ellIndices[k * rows + row];
    if (column >= 0)  // Padding has -1.
      sum += ellValues[k * rows + row] * x[column];
  }
  y[row] = sum;
}
