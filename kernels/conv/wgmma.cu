// Rung 5: the implicit GEMM on wgmma and the tensor memory accelerator (TMA). Needs Hopper: sm_90a.
// This is matmul's `wgmma`, and the TMA does the gathering. A consumer warpgroup owns a patch of output pixels: a box
// of columns x rows x images. What one tap needs for it is the same box of x, shifted; the TMA steps by the stride, and
// fills the padding with zeros. No thread works out an address.
// x, the filter and y must be channels-last, in one group, with multiples of 8 channels.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifndef T
#define T __half
#endif
#ifndef PTX_TYPE  // T's name in PTX.
#define PTX_TYPE "f16"
#endif
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef RESIDUAL  // 1 when beta is not 0.
#define RESIDUAL 0
#endif
#ifndef PATCH  // The most pixels in a patch.
#define PATCH 64
#define CONSUMERS 3
#define TILE_FILTERS 128
#define TILE_CHANNELS 64
#define STAGES 4
#endif

constexpr int SLABS = PATCH / 64;         // One wgmma takes 64 pixels.
constexpr int PARTS = TILE_FILTERS / 64;  // One box of y holds 64 filters.

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};

struct Box {
  int columns, rows, images;
  __device__ int pixels() const { return columns * rows * images; }
};

struct alignas(4) Pair {
  T at[2];
};

struct Stage {
  T x[CONSUMERS][PATCH][TILE_CHANNELS];
  T filter[TILE_FILTERS][TILE_CHANNELS];
};

// The host describes a tensor to the copy engine in one of these (cuTensorMapEncodeTiled).
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

using Barrier = unsigned long long;

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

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

// Tells wgmma where a tile lies: in groups of 8 rows, with a swizzle as wide as a row (128, 64 or 32 bytes).
__device__ unsigned long long describe(const T* tile) {
  constexpr unsigned long long GROUP_BYTES = 8 * TILE_CHANNELS * sizeof(T);
  constexpr unsigned long long SWIZZLE = 1 + (TILE_CHANNELS <= 32) + (TILE_CHANNELS <= 16);
  return sharedAddress(tile) % (1 << 18) / 16 | GROUP_BYTES / 16 << 32 | SWIZZLE << 62;
}

template <int PENDING>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// wgmma names every one of a thread's TILE_FILTERS / 2 sums, so the instruction's text is put together from these.
#define NAMES_64                                                            \
  "%3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18" \
  ", %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34"
#define NAMES_128                                                                    \
  NAMES_64                                                                           \
  ", %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50" \
  ", %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66"
#define SUMS_8(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_32(i) SUMS_8(i), SUMS_8(i + 4), SUMS_8(i + 8), SUMS_8(i + 12)
#define SUMS_64(i) SUMS_32(i), SUMS_32(i + 16)
#define SUMS_128(i) SUMS_64(i), SUMS_64(i + 32)
#define JOIN(a, b) a##b
#define FOR_WIDTH(name, width) JOIN(name, width)
#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)
#define WGMMA "wgmma.mma_async.sync.aligned.m64n" TEXT_OF(TILE_FILTERS) "k16.f32." PTX_TYPE "." PTX_TYPE
#define NAMES FOR_WIDTH(NAMES_, TILE_FILTERS)
#define SUMS FOR_WIDTH(SUMS_, TILE_FILTERS)(0)

using Sums = float[TILE_FILTERS / 2];

// The warpgroup starts sums (64 x TILE_FILTERS) = a (64 x 16) * b (TILE_FILTERS x 16)^T + (keep ? sums : 0).
__device__ void multiplyAsync(Sums& sums, unsigned long long a, unsigned long long b, int keep) {
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; " WGMMA " {" NAMES "}, %0, %1, p, 1, 1, 0, 0; }"
               : "+l"(a), "+l"(b), "+r"(keep), SUMS);
}

// Keeps the compiler from reading the sums any earlier than this.
__device__ void pin(Sums& sums) { asm volatile("" : SUMS); }

struct Shared {
  Stage stages[STAGES];
  T results[CONSUMERS][PARTS][PATCH][64];
  Barrier full[STAGES], empty[STAGES], residual[CONSUMERS];
};

// A patch's first pixel.
struct Corner {
  int column, row, image;
};

__device__ Corner cornerOf(unsigned patch, const Shape& shape, Box box) {
  const unsigned across = (shape.q - 1u) / box.columns + 1, down = (shape.p - 1u) / box.rows + 1;
  return {int(patch % across * box.columns), int(patch / across % down * box.rows), int(patch / across / down * box.images)};
}

__device__ void loadBox(void* to, const TensorMap& map, int4 at, Barrier& full) {
  asm volatile(
      "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4, %5}], [%6];" ::"r"(
          sharedAddress(to)),
      "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w), "r"(sharedAddress(&full))
      : "memory");
}

__device__ void release(Barrier& empty) {
  if (threadIdx.x % 32 == 0) asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(sharedAddress(&empty)) : "memory");
}

__device__ void syncWarpgroup(int consumer) { asm volatile("bar.sync %0, 128;" ::"r"(consumer + 1) : "memory"); }

__device__ void produce(Shared& shared, Cursor& at, int firstPatch, int firstFilter, const TensorMap& x,
                        const TensorMap& filter, const Shape& shape, Box box) {
  Corner corners[CONSUMERS];
#pragma unroll
  for (int i = 0; i < CONSUMERS; ++i) corners[i] = cornerOf(firstPatch + i, shape, box);
  const int bytes = (CONSUMERS * box.pixels() + TILE_FILTERS) * TILE_CHANNELS * sizeof(T);
  for (int channel = 0; channel < shape.c; channel += TILE_CHANNELS)
    for (int r = 0; r < shape.r; ++r)
      for (int s = 0; s < shape.s; ++s, at.advance()) {
        const int down = (shape.flip ? shape.r - 1 - r : r) * shape.dilationH - shape.padH;
        const int across = (shape.flip ? shape.s - 1 - s : s) * shape.dilationW - shape.padW;
        Stage& stage = shared.stages[at.stage];
        Barrier& full = shared.full[at.stage];
        awaitPhase(shared.empty[at.stage], at.phase ^ 1);  // Passes at once on the first lap.
        arriveExpecting(full, bytes);
        loadBox(stage.filter, filter, {channel, s, r, firstFilter}, full);
#pragma unroll
        for (int i = 0; i < CONSUMERS; ++i) {
          const auto [column, row, image] = corners[i];
          loadBox(stage.x[i], x, {channel, column * shape.strideW + across, row * shape.strideH + down, image}, full);
        }
      }
}

template <class Errand>
__device__ void consume(Shared& shared, Cursor& at, int tiles, int consumer, Sums (&sums)[SLABS], Errand midway) {
  int previous = 0;
  for (int tile = 0; tile < tiles; ++tile, at.advance()) {
    const Stage& stage = shared.stages[at.stage];
    const auto a = describe(stage.x[consumer][0]), b = describe(stage.filter[0]);
    awaitPhase(shared.full[at.stage], at.phase);
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
    for (int step = 0; step < TILE_CHANNELS; step += 16)
#pragma unroll
      for (int slab = 0; slab < SLABS; ++slab)  // Descriptions count in units of 8 elements.
        multiplyAsync(sums[slab], a + (slab * 64 * TILE_CHANNELS + step) / 8, b + step / 8, tile > 0 || step > 0);
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
    awaitProducts<1>();  // This stage's products run on; the previous stage's are done.
    if (tile > 0) release(shared.empty[previous]);
    previous = at.stage;
    if (RESIDUAL && tile == tiles / 2) midway();
  }
  awaitProducts<0>();
  release(shared.empty[previous]);
#pragma unroll
  for (int slab = 0; slab < SLABS; ++slab) pin(sums[slab]);
}

// Waits until the TMA has read what this thread asked it to store.
__device__ void awaitStores() { asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory"); }

// The epilogue of a 16 x 16 square. Each lane names half a row of it in shared memory, where the old y may be waiting.
__device__ void finishSquare(T* halfRow, const float* sums, const Pair* bias, float alpha, float beta) {
  unsigned pairs[4] = {};
  if (RESIDUAL)
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(pairs[0]), "=r"(pairs[1]), "=r"(pairs[2]), "=r"(pairs[3])
                 : "r"(sharedAddress(halfRow)));
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    float values[2];
#pragma unroll
    for (int e = 0; e < 2; ++e) {
      values[e] = alpha * sums[2 * i + e];
      if (RESIDUAL) values[e] += beta * float(reinterpret_cast<Pair&>(pairs[i]).at[e]);
      if (BIAS_RELU) values[e] += float(bias[i / 2].at[e]);
    }
    if (BIAS_RELU)
      asm("cvt.rn.relu." PTX_TYPE "x2.f32 %0, %1, %2;" : "=r"(pairs[i]) : "f"(values[1]), "f"(values[0]));
    else
      asm("cvt.rn." PTX_TYPE "x2.f32 %0, %1, %2;" : "=r"(pairs[i]) : "f"(values[1]), "f"(values[0]));
  }
  asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(sharedAddress(halfRow)),
               "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
               : "memory");
}

__device__ void storeBox(const void* from, const TensorMap& map, int4 at) {
  asm volatile("cp.async.bulk.tensor.4d.global.shared::cta.bulk_group [%0, {%1, %2, %3, %4}], [%5]; cp.async.bulk.commit_group;" ::"l"(&map),
               "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w), "r"(sharedAddress(from))
               : "memory");
}

__global__ void __launch_bounds__(128 * CONSUMERS + 32, 1)
    wgmma(const __grid_constant__ TensorMap x, const __grid_constant__ TensorMap filter,
          const __grid_constant__ TensorMap y, const Pair* bias, Shape shape, Box box, int patches, float alpha, float beta) {
  extern __shared__ __align__(1024) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);
  const int warpgroup = __shfl_sync(~0u, threadIdx.x / 128, 0);  // The shuffle shows the compiler that all lanes agree.
  const bool leads = threadIdx.x % 128 == 0;

  if (leads && warpgroup == CONSUMERS) {
    asm volatile("prefetch.tensormap [%0]; prefetch.tensormap [%1];" ::"l"(&x), "l"(&filter));
    for (Barrier& full : shared.full) initialise(full, 1);
    for (Barrier& empty : shared.empty) initialise(empty, 4 * CONSUMERS);
    for (Barrier& residual : shared.residual) initialise(residual, 1);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();  // The barriers exist before anyone uses them.

  // A job is one patch for each consumer, and one tile of filters.
  const unsigned tilesAcross = (shape.k - 1) / TILE_FILTERS + 1, jobs = ((patches - 1) / CONSUMERS + 1) * tilesAcross;
  Cursor at;
  if (warpgroup == CONSUMERS) {
    for (unsigned job = blockIdx.x; leads && job < jobs; job += gridDim.x)
      produce(shared, at, job / tilesAcross * CONSUMERS, job % tilesAcross * TILE_FILTERS, x, filter, shape, box);
    return;
  }

  auto& results = shared.results[warpgroup];
  const int lane = threadIdx.x % 32, pixel = threadIdx.x % 128 / 32 * 16 + lane % 16;
  Sums sums[SLABS] = {};
  for (unsigned job = blockIdx.x, phase = 0; job < jobs; job += gridDim.x, phase ^= 1) {
    const Corner corner = cornerOf(job / tilesAcross * CONSUMERS + warpgroup, shape, box);
    const int firstFilter = job % tilesAcross * TILE_FILTERS;
    auto boxOfY = [&](int part) { return int4{firstFilter + 64 * part, corner.column, corner.row, corner.image}; };

    // The biases and the old y travel while the products run. Of every 8 filters, a lane holds two.
    Pair biases[TILE_FILTERS / 8] = {};
#pragma unroll
    for (int j = 0; j < TILE_FILTERS / 8; ++j)
      if (BIAS_RELU && firstFilter + 8 * j < shape.k) biases[j] = bias[firstFilter / 2 + 4 * j + lane % 4];
    consume(shared, at, ((shape.c - 1) / TILE_CHANNELS + 1) * shape.r * shape.s, warpgroup, sums, [&] {
      if (!leads) return;
      awaitStores();
      arriveExpecting(shared.residual[warpgroup], box.pixels() * TILE_FILTERS * sizeof(T));
      for (int part = 0; part < PARTS; ++part) loadBox(results[part], y, boxOfY(part), shared.residual[warpgroup]);
    });

    // The warpgroup lays its patch out in shared memory, and the TMA takes it from there.
    if (RESIDUAL) {
      awaitPhase(shared.residual[warpgroup], phase);
    } else {
      awaitStores();
      syncWarpgroup(warpgroup);  // The last patch has left.
    }
#pragma unroll
    for (int j = 0; j < TILE_FILTERS / 16; ++j)
#pragma unroll
      for (int slab = 0; slab < SLABS; ++slab)  // The exclusive or is the swizzle.
        finishSquare(&results[j / 4][64 * slab + pixel][8 * ((j % 4 * 2 + lane / 16) ^ lane % 8)], sums[slab] + 8 * j, biases + 2 * j, alpha, beta);
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
    syncWarpgroup(warpgroup);  // Every thread's stores are visible to the TMA.
    for (int part = 0; leads && part < PARTS; ++part) storeBox(results[part], y, boxOfY(part));
  }
  awaitStores();
}
