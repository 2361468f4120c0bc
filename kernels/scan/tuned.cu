// One pass at the speed of memory.
// In `one-pass` a block waits for the whole sum before it, so the blocks finish one by one. Here it announces its own
// tile's sum at once, and then adds up the announcements before it, 32 at a time, back to the first that is a whole
// prefix. Each thread holds several 16-byte packs, so that few tiles are needed.
#ifndef T
#define T float
#define SUM float  // The type that sums are kept in.
#endif
#ifndef THREADS
#define THREADS 128
#define LOADS 16
#define EXCLUSIVE 0
#endif

constexpr int VECTOR = 16 / sizeof(T), WARPS = THREADS / 32, TILE = THREADS * LOADS * VECTOR;

struct alignas(16) Pack {
  T at[VECTOR];
};

// A notice has its state in the same 64-bit word as its sum, so that no fence is needed between them. A sum of 8 bytes
// takes two words, and counts once both have the same state.
enum State : unsigned { NOTHING_YET,
                        OF_TILE,
                        OF_ALL_SO_FAR };
using Word = unsigned long long;
constexpr int WORDS = sizeof(SUM) / 4;

__device__ void announce(volatile Word* notice, State state, SUM sum) {
  unsigned parts[WORDS];
  memcpy(parts, &sum, sizeof sum);
  for (int i = 0; i < WORDS; ++i) notice[i] = Word(state) << 32 | parts[i];
}

__device__ State await(const volatile Word* notice, SUM& sum) {
  Word first, last;
  while (true) {
    first = notice[0];
    last = WORDS > 1 ? notice[WORDS - 1] : first;
    if (first >> 32 != NOTHING_YET && first >> 32 == last >> 32) break;
    __nanosleep(300);  // Asking all the time would hold up the answer.
  }
  const unsigned parts[] = {unsigned(first), unsigned(last)};
  memcpy(&sum, parts, sizeof sum);
  return State(first >> 32);
}

__device__ SUM scanOverWarp(SUM value) {
  for (int distance = 1; distance < 32; distance *= 2) {
    const SUM below = __shfl_up_sync(~0u, value, distance);
    if (threadIdx.x % 32 >= distance) value += below;
  }
  return value;
}

// The sum of all tiles before this one. Lane 0 reads the nearest.
__device__ SUM lookBack(const volatile Word* notices, int tile) {
  const int lane = threadIdx.x;
  SUM before = 0;
  unsigned whole = 0;
  for (int other = tile - 1 - lane; !whole; other -= 32) {
    SUM sum = 0;
    const State state = other < 0 ? OF_ALL_SO_FAR : await(notices + other * WORDS, sum);
    whole = __ballot_sync(~0u, state == OF_ALL_SO_FAR);
    if (!whole || lane < __ffs(whole)) before += sum;
  }
  for (int distance = 16; distance > 0; distance /= 2) before += __shfl_xor_sync(~0u, before, distance);
  return before;
}

// `board` starts as zeros: a count of the tiles that are taken, and then each tile's notice.
__global__ void __launch_bounds__(THREADS) tuned(const T* in, T* out, Word* board, int n) {
  __shared__ int taken;
  __shared__ SUM ofWarp[WARPS], beforeWarp[WARPS];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  // Blocks may start in any order. Tiles go to those that have started, so none waits for one that has not.
  if (threadIdx.x == 0) taken = atomicAdd(board, 1);
  __syncthreads();  // Everyone learns the tile.
  const int tile = taken;
  const long long left = n - (long long)tile * TILE;
  if (left <= 0) return;
  in += n - left, out += n - left;
  const int first = (warp * LOADS * 32 + lane) * VECTOR;

  Pack packs[LOADS];
  if (left >= TILE) {
#pragma unroll
    for (int i = 0; i < LOADS; ++i) packs[i] = *reinterpret_cast<const Pack*>(in + first + i * 32 * VECTOR);
  } else {
#pragma unroll
    for (int i = 0; i < LOADS * VECTOR; ++i) {
      const int at = first + i / VECTOR * 32 * VECTOR + i % VECTOR;
      packs[i / VECTOR].at[i % VECTOR] = at < left ? in[at] : T(0.f);
    }
  }

  SUM beforePack[LOADS], soFar = 0;  // Within the warp.
#pragma unroll
  for (int i = 0; i < LOADS; ++i) {
    SUM sum = 0;
    for (int j = 0; j < VECTOR; ++j) sum += SUM(packs[i].at[j]);
    sum = scanOverWarp(sum);
    const SUM below = __shfl_up_sync(~0u, sum, 1);
    beforePack[i] = lane > 0 ? soFar + below : soFar;
    soFar += __shfl_sync(~0u, sum, 31);
  }
  if (lane == 0) ofWarp[warp] = soFar;
  __syncthreads();  // Every warp has left its sum.

  if (warp == 0) {
    volatile Word* notices = board + 1;
    const SUM upToWarp = scanOverWarp(lane < WARPS ? ofWarp[lane] : SUM(0));
    if (lane == 31) announce(notices + tile * WORDS, OF_TILE, upToWarp);
    __nanosleep(500);  // The tiles just before are unlikely to be ready sooner.
    const SUM before = lookBack(notices, tile);
    if (lane == 31) announce(notices + tile * WORDS, OF_ALL_SO_FAR, before + upToWarp);
    if (lane < WARPS) beforeWarp[(lane + 1) % WARPS] = lane + 1 < WARPS ? before + upToWarp : before;
  }
  __syncthreads();  // Each warp learns what came before it.

#pragma unroll
  for (int i = 0; i < LOADS; ++i) {
    SUM sum = beforeWarp[warp] + beforePack[i];
    Pack result;
    for (int j = 0; j < VECTOR; ++j) {
      const SUM with = sum + SUM(packs[i].at[j]);
      result.at[j] = T(EXCLUSIVE ? sum : with);
      sum = with;
    }
    const int at = first + i * 32 * VECTOR;
    if (left >= TILE) {
      *reinterpret_cast<Pack*>(out + at) = result;
    } else {
      for (int j = 0; j < VECTOR; ++j)
        if (at + j < left) out[at + j] = result.at[j];
    }
  }
}
