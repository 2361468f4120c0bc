// Rung 8: `wgmma`, with tiles and clusters fitted to the product. Needs Hopper: sm_90a.
// Unless C is huge, the last wave of tiles leaves many SMs idle, or there is not even one wave.
// - The instruction's result is 64 high and of nearly any width. Here it is given the transposed product: a warpgroup
//   takes 64 columns of C, and a tile's height is whatever multiple of 16 shares C out evenly among the SMs.
// - When tiles are few, the blocks of a cluster take a slice of k each, and write their sums straight into each other's
//   shared memory. That saves the launch of sum-slices.cu, and its traffic.
// - Or they take neighbouring tiles. Those one above the other each fetch a share of B for both, and those side by side
//   a share of A.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifndef T
#define T __half
#endif
#ifndef PTX_TYPE  // T's name in PTX.
#define PTX_TYPE "f16"
#endif
#ifndef TILE_M
#define TILE_M 256
#define TILE_N 128
#define STAGES 4
#define CLUSTER_M 1
#define CLUSTER_N 2
#define CLUSTER_K 1
#define VECTOR_C 8    // The rows of C are whole vectors of this many elements.
#define PERSISTENT 1  // 0 promises a cluster for each job, which makes the code shorter and so quicker to start.
#define PARTIAL 0     // 1 when k comes in slices whose products are left for sum-slices.cu.
#endif
// The TMA stores whole tiles of aligned rows. Slices of k, and other rows, take ordinary stores.
#define TMA_STORES (VECTOR_C == 8 && CLUSTER_K == 1 && !PARTIAL)
#define CLUSTER (CLUSTER_M * CLUSTER_N * CLUSTER_K)

constexpr int TILE_K = 64;                                          // 128 bytes, the width of the swizzle.
constexpr int GROUPS = TILE_N / 64;                                 // Of consumers.
constexpr bool SHORT_OF_REGISTERS = TILE_M * TILE_N > 128 * 128;    // Then the producers hand theirs to the consumers.
constexpr int SHARERS = CLUSTER_M * CLUSTER_N;                      // Blocks that fill each other's stages.
[[maybe_unused]] constexpr int STRIPS = TILE_M / 8;                 // A thread has four sums in each strip of 8 rows.
[[maybe_unused]] constexpr int PARCEL = TILE_M < 64 ? TILE_M : 64;  // Rows of results that leave together.

struct Stage {
  T a[TILE_M][TILE_K];
  T b[GROUPS][TILE_K][64];
};

// The host describes a tensor to the copy engine in one of these (cuTensorMapEncodeTiled).
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

using Barrier = unsigned long long;
#if TMA_STORES
using Output = TensorMap;
#elif PARTIAL
using Output = float*;
#else
using Output = T*;
#endif
#if VECTOR_C == 4
using Vector = uint2;
#elif VECTOR_C == 2
using Vector = unsigned;
#else
using Vector = unsigned short;
#endif

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// True in one lane. Unlike a test of the lane's number, this tells the compiler so, which then issues copies directly.
__device__ bool isElected() {
  int elected;
  asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(elected));
  return elected;
}

// An mbarrier flips its phase each time that all its arrivals, and all the bytes that it expects, have come.
__device__ void initialise(Barrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(&barrier)), "r"(arrivals));
}

__device__ void arriveExpecting(Barrier& barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(&barrier)), "r"(bytes) : "memory");
}

__device__ void awaitPhase(Barrier& barrier, int phase) {
  for (int done = 0; !done;)
    asm volatile("{ .reg .pred p; mbarrier.try_wait.parity.shared.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                 : "=r"(done)
                 : "r"(sharedAddress(&barrier)), "r"(phase)
                 : "memory");
}

// A place in the ring of stages. The phase tells one lap from the next.
struct Cursor {
  int stage = 0, phase = 0;
  __device__ void advance() {
    if (++stage == STAGES) stage = 0, phase ^= 1;
  }
};

// Tells wgmma where a tile lies: 128-byte rows, swizzled, in groups of 8 rows and boxes of 64.
__device__ unsigned long long describe(const T* tile) {
  return sharedAddress(tile) % (1 << 18) / 16 | (8192ull / 16) << 16 | (1024ull / 16) << 32 | 1ull << 62;
}

template <int PENDING>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// wgmma names every one of a thread's TILE_M / 2 sums, so the instruction's text is put together from these.
#define NAMES_16 "%3, %4, %5, %6, %7, %8, %9, %10"
#define NAMES_32 NAMES_16 ", %11, %12, %13, %14, %15, %16, %17, %18"
#define NAMES_48 NAMES_32 ", %19, %20, %21, %22, %23, %24, %25, %26"
#define NAMES_64 NAMES_48 ", %27, %28, %29, %30, %31, %32, %33, %34"
#define NAMES_80 NAMES_64 ", %35, %36, %37, %38, %39, %40, %41, %42"
#define NAMES_96 NAMES_80 ", %43, %44, %45, %46, %47, %48, %49, %50"
#define NAMES_112 NAMES_96 ", %51, %52, %53, %54, %55, %56, %57, %58"
#define NAMES_128 NAMES_112 ", %59, %60, %61, %62, %63, %64, %65, %66"
#define NAMES_144 NAMES_128 ", %67, %68, %69, %70, %71, %72, %73, %74"
#define NAMES_160 NAMES_144 ", %75, %76, %77, %78, %79, %80, %81, %82"
#define NAMES_176 NAMES_160 ", %83, %84, %85, %86, %87, %88, %89, %90"
#define NAMES_192 NAMES_176 ", %91, %92, %93, %94, %95, %96, %97, %98"
#define NAMES_208 NAMES_192 ", %99, %100, %101, %102, %103, %104, %105, %106"
#define NAMES_224 NAMES_208 ", %107, %108, %109, %110, %111, %112, %113, %114"
#define NAMES_240 NAMES_224 ", %115, %116, %117, %118, %119, %120, %121, %122"
#define NAMES_256 NAMES_240 ", %123, %124, %125, %126, %127, %128, %129, %130"
#define SUMS_4(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4(i + 4), SUMS_4(i + 8), SUMS_4(i + 12)
#define SUMS_64(i) SUMS_16(i), SUMS_16(i + 16), SUMS_16(i + 32), SUMS_16(i + 48)
#define SUMS SUMS_64(0), SUMS_64(64)
#define JOIN(a, b) a##b
#define NAMES(height) JOIN(NAMES_, height)
#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)
#define WGMMA "wgmma.mma_async.sync.aligned.m64n" TEXT_OF(TILE_M) "k16.f32." PTX_TYPE "." PTX_TYPE

using Sums = float[128];  // Enough for the highest tile. Those that are never named take no register.

// The warpgroup starts sums (TILE_M x 64) = a (TILE_M x 16) * b (16 x 64) + (keep ? sums : 0).
__device__ void multiplyAsync(Sums& sums, unsigned long long a, unsigned long long b, int keep) {
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; " WGMMA " {" NAMES(TILE_M) "}, %1, %0, p, 1, 1, 1, 0; }"
               : "+l"(a), "+l"(b), "+r"(keep), SUMS);
}

struct Shared {
  Stage stages[STAGES];
#if CLUSTER_K > 1
  float4 ofSlice[CLUSTER_K][(STRIPS - 1) / CLUSTER_K + 1][128 * GROUPS];
#else
  T parcels[GROUPS][2][PARCEL][64];
#endif
  Barrier full[STAGES], empty[STAGES], delivered;
};

__device__ void loadBox(void* to, const TensorMap& map, int column, int row, Barrier& full) {
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3}], [%4];" ::"r"(
          sharedAddress(to)),
      "l"(&map), "r"(column), "r"(row), "r"(sharedAddress(&full))
      : "memory");
}

// A block's place in its cluster.
__device__ int rankM() { return blockIdx.x % CLUSTER_M; }
__device__ int rankN() { return blockIdx.x / CLUSTER_M % CLUSTER_N; }
__device__ int rankK() { return blockIdx.x / SHARERS % CLUSTER_K; }

// The same, delivered to BLOCKS blocks of the cluster, whose ranks go from `first` in steps of STEP.
template <int BLOCKS, int STEP>
__device__ void loadBoxForAll(void* to, const TensorMap& map, int column, int row, Barrier& full, int first) {
  if (BLOCKS == 1) return loadBox(to, map, column, row, full);
  constexpr int RANKS = ((1 << BLOCKS * STEP) - 1) / ((1 << STEP) - 1);
  asm volatile(
      "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
      " [%0], [%1, {%2, %3}], [%4], %5;" ::"r"(sharedAddress(to)),
      "l"(&map), "r"(column), "r"(row), "r"(sharedAddress(&full)), "h"(short(RANKS << first))
      : "memory");
}

// Tells every producer that fills it that this warp is done with a stage.
__device__ void release(Barrier& empty) {
  const int lane = threadIdx.x % 32;
  if (lane >= SHARERS) return;
  if (SHARERS == 1)
    asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(sharedAddress(&empty)) : "memory");
  else
    asm volatile(
        "{ .reg .b32 remote; mapa.shared::cluster.u32 remote, %0, %1;"
        " mbarrier.arrive.shared::cluster.b64 _, [remote]; }" ::"r"(sharedAddress(&empty)),
        "r"(rankK() * SHARERS + lane)
        : "memory");
}

// One tile of C, over one slice of k.
struct Job {
  int row, column, slice, firstK, terms;
};

// Jobs go down and across bands of tiles, so that those in progress together share much of A and B in the L2 cache.
struct Schedule {
  static constexpr int BAND = 2048 / TILE_M / CLUSTER_M;
  int down, across, k, sliceK;

  template <class Work>
  __device__ void forEachJob(Work work) const {
    if constexpr (PERSISTENT) {
      const int jobs = down * across * (PARTIAL ? (k - 1) / sliceK + 1 : 1);
      for (int i = blockIdx.x / CLUSTER; i < jobs; i += gridDim.x / CLUSTER) work(job(i));
    } else {
      work(job(blockIdx.x / CLUSTER));
    }
  }

  __device__ Job job(int index) const {
    const int slice = PARTIAL ? index / (down * across) : 0, tile = index - slice * down * across;
    const int top = PERSISTENT ? tile / (BAND * across) * BAND : 0, height = PERSISTENT ? min(BAND, down - top) : down;
    const unsigned inBand = tile - top * across, row = top + inBand % height, column = inBand / height;
    const int firstK = (slice * CLUSTER_K + rankK()) * sliceK, terms = min(sliceK, k - firstK);
    return {int(row * CLUSTER_M + rankM()) * TILE_M, int(column * CLUSTER_N + rankN()) * TILE_N, slice, firstK, terms};
  }
};

// The whole warp runs this loop, so that no lanes are left waiting at the cluster's barrier.
__device__ void produce(Shared& shared, Cursor& at, Job job, const TensorMap& a, const TensorMap& b) {
  for (int done = 0; done < job.terms; done += TILE_K, at.advance()) {
    Stage& stage = shared.stages[at.stage];
    Barrier& full = shared.full[at.stage];
    awaitPhase(shared.empty[at.stage], at.phase ^ 1);  // Passes at once on the first lap.
    if (isElected()) {
      arriveExpecting(full, sizeof(Stage));
      const int term = job.firstK + done, rank = blockIdx.x % CLUSTER;
      const int rowOfA = TILE_M / CLUSTER_N * rankN(), rowOfB = TILE_K / CLUSTER_M * rankM();
      loadBoxForAll<CLUSTER_N, CLUSTER_M>(stage.a[rowOfA], a, term, job.row + rowOfA, full, rank - rankN() * CLUSTER_M);
#pragma unroll
      for (int box = 0; box < GROUPS; ++box)
        loadBoxForAll<CLUSTER_M, 1>(stage.b[box][rowOfB], b, job.column + 64 * box, term + rowOfB, full, rank - rankM());
    }
  }
}

template <class Errand>
__device__ void consume(Shared& shared, Cursor& at, Job job, int warp, Sums& sums, Errand nowAndThen) {
  int previous = 0;
  int done = 0;
  do {  // If the loop might not run, the compiler would wait for each product in turn.
    const Stage& stage = shared.stages[at.stage];
    const auto a = describe(stage.a[0]), b = describe(stage.b[warp / 4][0]);
    awaitPhase(shared.full[at.stage], at.phase);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int step = 0; step < TILE_K; step += 16)  // Descriptions count in units of 8 elements.
      multiplyAsync(sums, a + step / 8, b + step * 64 / 8, done > 0 || step > 0);
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    awaitProducts<1>();  // This stage's products run on; the previous stage's are done.
    if (done > 0) release(shared.empty[previous]);
    previous = at.stage;
    if (done % (4 * TILE_K) == 0 || job.terms < 16 * TILE_K) nowAndThen();
    at.advance();
  } while ((done += TILE_K) < job.terms);
  awaitProducts<0>();
  release(shared.empty[previous]);
  asm volatile("" : SUMS);  // Keeps the compiler from reading the sums before that wait.
}

#if CLUSTER_K == 1 && !PARTIAL
// A warpgroup's part of a finished tile, rounded and waiting in registers.
struct Outbox {
  unsigned pairs[TILE_M / 4] = {};
  int row = 0, column = 0, rowsLeft = 0, turn = 0;

  __device__ void fill(Job job, int warp, const Sums& sums, int m) {
#pragma unroll
    for (int i = 0; i < TILE_M / 4; ++i)
      asm volatile("cvt.rn." PTX_TYPE "x2.f32 %0, %1, %2;" : "=r"(pairs[i]) : "f"(sums[2 * i + 1]), "f"(sums[2 * i]));
    row = job.row, column = job.column + warp / 4 * 64, rowsLeft = min(TILE_M, m - job.row);
  }

  // A lane's sums lie down C's columns. They are turned in shared memory, so that whole rows can be stored. Both kinds
  // of store carry a hint, which keeps C from crowding A and B out of the L2 cache.
  __device__ void sendParcel(Shared& shared, int warp, const Output& c, int n, int ldc) {
    if (rowsLeft <= 0) return;
    const int lane = threadIdx.x % 32;
    auto& parcel = shared.parcels[warp / 4][turn ^= 1];
    auto syncGroup = [&] { asm volatile("bar.sync %0, 128;" ::"r"(1 + warp / 4) : "memory"); };
#if TMA_STORES
    asm volatile("cp.async.bulk.wait_group.read 1;" ::: "memory");
    syncGroup();  // The TMA has read what this parcel last held.
#endif
#pragma unroll
    for (int i = 0; i < PARCEL / 16; ++i)  // Each lane names half a row of a 16 x 16 square. The xor is the swizzle.
      asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(sharedAddress(
                       &parcel[16 * i + lane / 16 * 8 + lane % 8][8 * ((warp % 4 * 2 + lane / 8 % 2) ^ lane % 8)])),
                   "r"(pairs[4 * i]), "r"(pairs[4 * i + 1]), "r"(pairs[4 * i + 2]), "r"(pairs[4 * i + 3])
                   : "memory");
#if TMA_STORES
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    syncGroup();  // Every warp's stores are visible to the TMA. Each warp sends 16 rows.
    if (lane == 0 && warp % 4 * 16 < rowsLeft)
      asm volatile(
          "{ .reg .b64 hint; createpolicy.fractional.L2::evict_first.b64 hint, 1.0;"
          " cp.async.bulk.tensor.2d.global.shared::cta.bulk_group.L2::cache_hint [%0, {%1, %2}], [%3], hint; }" ::"l"(&c),
          "r"(column), "r"(row + warp % 4 * 16), "r"(sharedAddress(parcel[warp % 4 * 16]))
          : "memory");
    asm volatile("cp.async.bulk.commit_group;" ::: "memory");
#else
    syncGroup();  // The warpgroup has filled this parcel, and has read the other one.
    constexpr int ACROSS = 64 / VECTOR_C;
    const int across = threadIdx.x % ACROSS * VECTOR_C;
#pragma unroll 4
    for (int i = 0; i < PARCEL; i += 128 / ACROSS) {
      const int down = i + threadIdx.x % 128 / ACROSS;
      if (down < rowsLeft && across < n - column)
        __stcs(reinterpret_cast<Vector*>(c + size_t(row + down) * ldc + column + across),
               reinterpret_cast<const Vector&>(parcel[down][across ^ down % 8 * 8]));
    }
#endif
    row += PARCEL, rowsLeft -= PARCEL;
#pragma unroll
    for (int i = 16; i < TILE_M / 4; ++i) pairs[i - 16] = pairs[i];  // Registers cannot be indexed, so the rest move up.
  }
};
#endif

// Of a strip, a lane holds two neighbouring rows in its warp's columns lane / 4 and lane / 4 + 8.
template <class Out>
__device__ void storeStrip(Job job, int warp, int strip, float4 sums, Out* c, int m, int n, int ldc) {
  const int lane = threadIdx.x % 32;
  const int row = job.row + 8 * strip + lane % 4 * 2, column = job.column + 16 * warp + lane / 4;
  Out* to = c + (size_t(job.slice) * m + row) * ldc + column;
  const float values[] = {sums.x, sums.y, sums.z, sums.w};
#pragma unroll
  for (int i = 0; i < 4; ++i)
    if (row + i % 2 < m && column + i / 2 * 8 < n) to[i % 2 * ldc + i / 2 * 8] = Out(values[i]);
}

__device__ float4 stripOf(const float* sums, int strip) {
  return {sums[4 * strip], sums[4 * strip + 1], sums[4 * strip + 2], sums[4 * strip + 3]};
}

#if CLUSTER_K > 1
// The slices' blocks share out the strips. Each sends its sums to a strip's owner, which adds them in a fixed order.
template <class Store>
__device__ void addSlices(Shared& shared, const float* sums, Store store) {
  constexpr int SHARE = (STRIPS - 1) / CLUSTER_K + 1;
  const int first = rankK() * SHARE, owned = max(0, min(SHARE, STRIPS - first));
  if (threadIdx.x == 0) arriveExpecting(shared.delivered, (CLUSTER_K - 1) * owned * sizeof shared.ofSlice[0][0]);
#pragma unroll
  for (int strip = 0; strip < STRIPS; ++strip) {
    float4& place = shared.ofSlice[rankK()][strip % SHARE][threadIdx.x];
    const float4 part = stripOf(sums, strip);
    if (strip / SHARE == rankK())
      place = part;
    else
      asm volatile(
          "{ .reg .b32 to, barrier; mapa.shared::cluster.u32 to, %0, %2; mapa.shared::cluster.u32 barrier, %1, %2;"
          " st.async.shared::cluster.mbarrier::complete_tx::bytes.v4.f32 [to], {%3, %4, %5, %6}, [barrier]; }" ::"r"(
              sharedAddress(&place)),
          "r"(sharedAddress(&shared.delivered)), "r"(strip / SHARE * SHARERS + blockIdx.x % SHARERS), "f"(part.x),
          "f"(part.y), "f"(part.z), "f"(part.w)
          : "memory");
  }
  awaitPhase(shared.delivered, 0);
#pragma unroll
  for (int i = 0; i < SHARE; ++i) {
    if (i == owned) break;
    float4 total = {};
#pragma unroll
    for (const auto& slice : shared.ofSlice) {
      const float4 part = slice[i][threadIdx.x];
      total.x += part.x, total.y += part.y, total.z += part.z, total.w += part.w;
    }
    store(first + i, total);
  }
}
#endif

__global__ void
#if CLUSTER > 1
__cluster_dims__(CLUSTER)
#endif
    __launch_bounds__(128 * GROUPS + 128, 1)
        fitted(const __grid_constant__ TensorMap a, const __grid_constant__ TensorMap b,
               const __grid_constant__ Output c, int m, int n, int k, int ldc, int sliceK) {
  extern __shared__ __align__(1024) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);  // The shuffle shows the compiler that all lanes agree.

  if (warp == 4 * GROUPS && isElected()) {
    asm volatile("prefetch.tensormap [%0]; prefetch.tensormap [%1];" ::"l"(&a), "l"(&b));
    if (TMA_STORES) asm volatile("prefetch.tensormap [%0];" ::"l"(&c));
    for (Barrier& full : shared.full) initialise(full, 1);
    for (Barrier& empty : shared.empty) initialise(empty, 4 * GROUPS * SHARERS);
    if (CLUSTER_K > 1) initialise(shared.delivered, 1);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  // Slices' blocks need each other's barriers only at the end, so they do not wait for them yet.
  if (CLUSTER > 1) asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory");
  if (SHARERS > 1)
    asm volatile("barrier.cluster.wait;" ::: "memory");
  else
    __syncthreads();

  const Schedule schedule = {(m - 1) / (TILE_M * CLUSTER_M) + 1, (n - 1) / (TILE_N * CLUSTER_N) + 1, k, sliceK};
  Cursor at;
  if (warp < 4 * GROUPS) {
    if constexpr (SHORT_OF_REGISTERS) asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(480 / GROUPS));
    Sums sums;
#if CLUSTER_K > 1
    schedule.forEachJob([&](Job job) {
      consume(shared, at, job, warp, sums, [] {});
      if (SHARERS == 1) asm volatile("barrier.cluster.wait;" ::: "memory");
      addSlices(shared, sums, [&](int strip, float4 total) { storeStrip(job, warp, strip, total, c, m, n, ldc); });
    });
#elif PARTIAL
    schedule.forEachJob([&](Job job) {
      consume(shared, at, job, warp, sums, [] {});
#pragma unroll
      for (int strip = 0; strip < STRIPS; ++strip) storeStrip(job, warp, strip, stripOf(sums, strip), c, m, n, ldc);
    });
#else
    Outbox outbox;
    auto sendParcel = [&] { outbox.sendParcel(shared, warp, c, n, ldc); };
    schedule.forEachJob([&](Job job) {
      consume(shared, at, job, warp, sums, [&] { if (PERSISTENT) sendParcel(); });
      while (PERSISTENT && outbox.rowsLeft > 0) sendParcel();
      outbox.fill(job, warp, sums, m);
    });
    while (outbox.rowsLeft > 0) sendParcel();
    if (TMA_STORES) asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
#endif
  } else {
    if constexpr (SHORT_OF_REGISTERS) asm volatile("setmaxnreg.dec.sync.aligned.u32 24;");
    if (warp == 4 * GROUPS) schedule.forEachJob([&](Job job) { produce(shared, at, job, a, b); });
    if (CLUSTER_K > 1 && SHARERS == 1) asm volatile("barrier.cluster.wait;" ::: "memory");
  }
  // No block leaves while another may still arrive at its barriers.
  if (SHARERS > 1) asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}
