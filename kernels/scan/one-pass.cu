// Each block scans its section, waits for the carry of the
// block before, and passes its own on. The input is read
// once, but the carries travel in single file.
#ifndef T
#define T float      // The type of the elements,
#define SUM float    // and of their sums.
#define EXCLUSIVE 0  // 1 leaves each element out of its sum.
#endif

constexpr int WARPS = 8;  // In a block.

// The sum of the values of the threads before this one.
__device__ SUM sumBefore(SUM value) {
  __shared__ SUM warpSums[WARPS];
  int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int gap = 1; gap < 32; gap *= 2) {
    SUM other = __shfl_up_sync(~0u, value, gap);
    if (lane >= gap) value += other;
  }
  if (lane == 31) warpSums[warp] = value;
  __syncthreads();  // Every warp's sum is there: now read.

  SUM before = __shfl_up_sync(~0u, value, 1);
  if (lane == 0) before = 0;
  for (int w = 0; w < warp; ++w) before += warpSums[w];
  return before;
}

// `flags` starts as zeros. The first counts the sections
// that are taken, and flags[s] says that carries[s] is set.
__global__ void onePass(const T* in, T* out, int* flags,
                        SUM* carries, int n) {
  __shared__ int section;
  __shared__ SUM carry;
  // Not blockIdx: a block must never wait for one that has
  // not started, and blocks may start in any order.
  if (threadIdx.x == 0) section = atomicAdd(&flags[0], 1);
  __syncthreads();  // Everyone learns the section.
  size_t first = size_t(section) * blockDim.x;
  if (first >= n) return;

  size_t i = first + threadIdx.x;
  SUM value = i < n ? SUM(in[i]) : 0;
  SUM before = sumBefore(value), with = before + value;
  if (threadIdx.x == blockDim.x - 1) {
    while (section > 0 && atomicOr(&flags[section], 0) == 0) {
    }
    __threadfence();  // First the flag, then the carry.
    carry = section > 0 ? carries[section] : 0;
    carries[section + 1] = carry + with;
    __threadfence();  // First the carry, then the flag.
    atomicExch(&flags[section + 1], 1);
  }
  __syncthreads();  // Everyone learns the carry.
  if (i < n) out[i] = carry + (EXCLUSIVE ? before : with);
}
