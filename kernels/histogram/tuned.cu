// Counts at the speed of memory.
// As `coarsened`, with several 16-byte loads in flight in each thread. Where the bins do not all fit in shared memory,
// the first `kept` stay there, and the lanes of a warp that hold the same one of the others share an atomic.
#ifndef THREADS
#define THREADS 512
#define LOADS 4
#define ALL_KEPT 1
#endif

constexpr size_t BATCH = LOADS * THREADS;  // The 16-byte packs that a block takes at a time.

extern __shared__ int mine[];

// As unsigned, a negative value is beyond the last bin too.
__device__ void count(unsigned value, int* counts, unsigned bins, unsigned kept) {
  if (value < kept) {
    atomicAdd(&mine[value], 1);
  } else if (!ALL_KEPT && value < bins) {
    const unsigned alike = __match_any_sync(__activemask(), value);
    if (threadIdx.x % 32 == __ffs(alike) - 1) atomicAdd(&counts[value], __popc(alike));
  }
}

__global__ void __launch_bounds__(THREADS) tuned(const int* in, int* counts, int n, int bins, int kept) {
  for (int bin = threadIdx.x; bin < kept; bin += THREADS) mine[bin] = 0;
  __syncthreads();  // The copy is clear: now count.

  const unsigned packs = n / 4;
  for (size_t first = blockIdx.x * BATCH + threadIdx.x; first < packs; first += gridDim.x * BATCH) {
    int4 loaded[LOADS];
#pragma unroll
    for (int i = 0; i < LOADS; ++i) {
      const size_t at = first + i * THREADS;
      loaded[i] = at < packs ? __ldcs(reinterpret_cast<const int4*>(in) + at) : make_int4(-1, -1, -1, -1);
    }
#pragma unroll
    for (int i = 0; i < LOADS * 4; ++i) count(reinterpret_cast<const int*>(loaded)[i], counts, bins, kept);
  }
  if (blockIdx.x == 0 && threadIdx.x < n % 4) count(in[packs * 4 + threadIdx.x], counts, bins, kept);
  __syncthreads();  // All have counted: now hand in.

  for (int bin = threadIdx.x; bin < kept; bin += THREADS)
    if (mine[bin] > 0) atomicAdd(&counts[bin], mine[bin]);
}
