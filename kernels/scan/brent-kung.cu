// A tree adds up ever longer runs, and a second tree hands
// their sums back down. That takes twice the rounds of
// `kogge-stone`, but under two additions an element.
#ifndef T
#define T float      // The type of the elements,
#define SUM float    // and of their sums.
#define EXCLUSIVE 0  // 1 leaves each element out of its sum.
#endif

__global__ void brentKung(const T* in, T* out, int n) {
  extern __shared__ SUM sums[];  // One for each thread.
  int t = threadIdx.x, size = blockDim.x;
  SUM carry = 0;  // Of the sections before this one.

  for (size_t first = 0; first < n; first += size) {
    size_t i = first + t;
    sums[t] = i < n ? SUM(in[i]) : 0;
    __syncthreads();  // All have loaded: now read.

    int gap = 1;
    for (; 2 * gap <= size; gap *= 2) {
      int at = (t + 1) * 2 * gap - 1;
      if (at < size) sums[at] += sums[at - gap];
      __syncthreads();  // This round is done: now the next.
    }
    while (3 * gap > size) gap /= 2;
    for (; gap > 0; gap /= 2) {
      int at = (t + 1) * 2 * gap - 1 + gap;
      if (at < size) sums[at] += sums[at - gap];
      __syncthreads();  // This round is done: now the next.
    }
    int from = t - EXCLUSIVE;
    SUM result = from < 0 ? carry : carry + sums[from];
    carry += sums[size - 1];
    if (i < n) out[i] = result;
    __syncthreads();  // All have read: now load again.
  }
}
