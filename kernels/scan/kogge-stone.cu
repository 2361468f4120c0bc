// In each round every thread adds the sum that lies `gap`
// before its own, and the gap doubles. One block takes the
// array section by section.
#ifndef T
#define T float      // The type of the elements,
#define SUM float    // and of their sums.
#define EXCLUSIVE 0  // 1 leaves each element out of its sum.
#endif

__global__ void koggeStone(const T* in, T* out, int n) {
  extern __shared__ SUM sums[];  // One for each thread.
  int t = threadIdx.x;
  SUM carry = 0;  // Of the sections before this one.

  for (size_t first = 0; first < n; first += blockDim.x) {
    size_t i = first + t;
    sums[t] = i < n ? SUM(in[i]) : 0;
    __syncthreads();  // All have loaded: now read.

    for (int gap = 1; gap < blockDim.x; gap *= 2) {
      SUM before = t >= gap ? sums[t - gap] : 0;
      __syncthreads();  // All have read: now write.
      if (t >= gap) sums[t] += before;
      __syncthreads();  // This round is done: now the next.
    }
    int from = t - EXCLUSIVE;
    SUM result = from < 0 ? carry : carry + sums[from];
    carry += sums[blockDim.x - 1];
    if (i < n) out[i] = result;
    __syncthreads();  // All have read: now load again.
  }
}
