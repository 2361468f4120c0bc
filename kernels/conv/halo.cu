// Rung 6: fetch everything once. Needs Hopper: sm_90a.
// `wgmma` fetches the filters again for every patch, and x again for every tap. Where the filters fit in shared memory:
// - They stay there for the whole launch.
// - A patch of 8 x 8 pixels comes with its halo, the ring of neighbours that its taps reach. Each tap is then only
//   another starting address in the same tile.
// - Warpgroups take turns at the tensor cores. While one multiplies, the others store a patch and fetch their next.
// As for `wgmma`, tensors are channels-last and in one group. Also, c is at most 64, and strides and dilations are 1.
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
#ifndef TAPS_DOWN
#define TAPS_DOWN 3
#define TAPS_ACROSS 3
#define TILE_FILTERS 128
#define WARPGROUPS 3
#endif

constexpr int SIDE = 8, CHANNELS = 64, TAPS = TAPS_DOWN * TAPS_ACROSS;

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};

struct alignas(4) Pair {
  T at[2];
};

// The host describes a tensor to the copy engine (TMA) in one of these (cuTensorMapEncodeTiled).
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

using Barrier = unsigned long long;

struct alignas(1024) Halo {
  T pixels[SIDE + TAPS_DOWN - 1][SIDE + TAPS_ACROSS - 1][CHANNELS];
};

struct Shared {
  T filters[TAPS][TILE_FILTERS][CHANNELS];
  Halo halos[WARPGROUPS];
  T results[4 * WARPGROUPS][16][64];  // A warp's two rows of the patch, 64 filters at a time.
  Barrier filtersCame, haloCame[WARPGROUPS], residualCame[4 * WARPGROUPS];
};

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// An mbarrier flips its phase each time that its one arrival, and all the bytes that it expects, have come.
__device__ void initialise(Barrier& barrier) {
  asm volatile("mbarrier.init.shared.b64 [%0], 1;" ::"r"(sharedAddress(&barrier)));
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

__device__ void loadBox(void* to, const TensorMap& map, int4 at, Barrier& came) {
  asm volatile(
      "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4, %5}], [%6];" ::"r"(
          sharedAddress(to)),
      "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w), "r"(sharedAddress(&came))
      : "memory");
}

__device__ void storeBox(const void* from, const TensorMap& map, int4 at) {
  asm volatile("cp.async.bulk.tensor.4d.global.shared::cta.bulk_group [%0, {%1, %2, %3, %4}], [%5]; cp.async.bulk.commit_group;" ::"l"(&map),
               "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w), "r"(sharedAddress(from))
               : "memory");
}

// Waits until the TMA has read what this thread asked it to store.
__device__ void awaitStores() { asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory"); }

// Named barriers: one for each warpgroup alone, and one at which it waits for the warpgroup before it.
__device__ void syncWarpgroup(int warpgroup) { asm volatile("bar.sync %0, 128;" ::"r"(1 + warpgroup) : "memory"); }
__device__ void awaitTurn(int warpgroup) { asm volatile("bar.sync %0, 256;" ::"r"(1 + WARPGROUPS + warpgroup) : "memory"); }
__device__ void giveTurn(int warpgroup) { asm volatile("bar.arrive %0, 256;" ::"r"(1 + WARPGROUPS + warpgroup) : "memory"); }

// Tells wgmma where a tile lies: swizzled rows of 128 bytes, in groups of 8 that start `groupBytes` apart.
// The swizzle depends on the address alone, so a tile may start at any row.
__device__ unsigned long long describe(const T* tile, unsigned long long groupBytes) {
  return sharedAddress(tile) % (1 << 18) / 16 | groupBytes / 16 << 32 | 1ull << 62;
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

// The warpgroup starts the products of all taps: 64 pixels by TILE_FILTERS filters, 16 channels an instruction.
__device__ void startProducts(Sums& sums, const Halo& halo, const T* filters) {
  const auto firstPixel = describe(halo.pixels[0][0], sizeof(halo.pixels[0])), firstFilter = describe(filters, 1024);
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
  for (int tap = 0; tap < TAPS; ++tap)
#pragma unroll
    for (int channel = 0; channel < CHANNELS; channel += 16) {  // Descriptions count in units of 8 elements.
      const int shift = tap / TAPS_ACROSS * (SIDE + TAPS_ACROSS - 1) + tap % TAPS_ACROSS;
      auto a = firstPixel + (shift * CHANNELS + channel) / 8, b = firstFilter + (tap * TILE_FILTERS * CHANNELS + channel) / 8;
      int keep = tap > 0 || channel > 0;
      asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; " WGMMA " {" NAMES "}, %0, %1, p, 1, 1, 0, 0; }"
                   : "+l"(a), "+l"(b), "+r"(keep), SUMS);
    }
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

__device__ void awaitProducts(Sums& sums) { asm volatile("wgmma.wait_group.sync.aligned 0;" : SUMS::"memory"); }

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

// A patch's first pixel.
struct Corner {
  int column, row, image;
};

__device__ Corner cornerOf(unsigned patch, const Shape& shape) {
  const unsigned across = (shape.q - 1u) / SIDE + 1, down = (shape.p - 1u) / SIDE + 1;
  return {int(patch % across * SIDE), int(patch / across % down * SIDE), int(patch / across / down)};
}

// blockIdx.y chooses the filters. Along x the blocks share out the patches, and deal theirs to their warpgroups in turn.
__global__ void __launch_bounds__(128 * WARPGROUPS, 1)
    halo(const __grid_constant__ TensorMap x, const __grid_constant__ TensorMap filter,
         const __grid_constant__ TensorMap y, const Pair* bias, Shape shape, int patches, float alpha, float beta) {
  extern __shared__ __align__(1024) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);
  if (blockIdx.x >= patches || blockIdx.y > (shape.k - 1) / TILE_FILTERS) return;
  const int firstFilter = blockIdx.y * TILE_FILTERS, turns = (patches - 1 - blockIdx.x) / gridDim.x + 1;
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);  // The shuffle shows the compiler that all lanes agree.
  const int warpgroup = warp / 4, lane = threadIdx.x % 32;

  if (threadIdx.x == 0) {
    initialise(shared.filtersCame);
    for (Barrier& came : shared.haloCame) initialise(came);
    for (Barrier& came : shared.residualCame) initialise(came);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();  // The barriers exist before anyone uses them.

  auto fetchHalo = [&](int turn) {
    if (threadIdx.x % 128 != 0 || turn >= turns) return;
    const auto [column, row, image] = cornerOf(blockIdx.x + turn * gridDim.x, shape);
    arriveExpecting(shared.haloCame[warpgroup], sizeof(Halo::pixels));
    loadBox(&shared.halos[warpgroup], x, {0, column - shape.padW, row - shape.padH, image}, shared.haloCame[warpgroup]);
  };
  fetchHalo(warpgroup);
  if (threadIdx.x == 32) {
    arriveExpecting(shared.filtersCame, sizeof(shared.filters));
    for (int tap = 0; tap < TAPS; ++tap)
      loadBox(shared.filters[shape.flip ? TAPS - 1 - tap : tap], filter, {0, tap % TAPS_ACROSS, tap / TAPS_ACROSS, firstFilter}, shared.filtersCame);
  }
  Pair biases[TILE_FILTERS / 8] = {};  // Of every 8 filters, a lane holds two.
#pragma unroll
  for (int j = 0; j < TILE_FILTERS / 8; ++j)
    if (BIAS_RELU && firstFilter + 8 * j < shape.k) biases[j] = bias[firstFilter / 2 + 4 * j + lane % 4];
  awaitPhase(shared.filtersCame, 0);

  auto& results = shared.results[warp];
  Sums sums = {};
  for (int turn = warpgroup, phase = 0, residualPhase = 0; turn < turns; turn += WARPGROUPS, phase ^= 1) {
    awaitPhase(shared.haloCame[warpgroup], phase);
    if (turn > 0) awaitTurn(warpgroup);
    startProducts(sums, shared.halos[warpgroup], shared.filters[0][0]);
    if (turn + 1 < turns) giveTurn((warpgroup + 1) % WARPGROUPS);
    awaitProducts(sums);
    syncWarpgroup(warpgroup);  // All four warps have finished with the halo.
    fetchHalo(turn + WARPGROUPS);

    const auto [column, row, image] = cornerOf(blockIdx.x + turn * gridDim.x, shape);
#pragma unroll
    for (int part = 0; part < TILE_FILTERS / 64; ++part) {
      const int4 box = {firstFilter + 64 * part, column, row + warp % 4 * 2, image};
      awaitStores();
      __syncwarp();  // The TMA has read the last results.
      if (RESIDUAL) {
        if (lane == 0) {
          arriveExpecting(shared.residualCame[warp], sizeof(results));
          loadBox(results, y, box, shared.residualCame[warp]);
        }
        awaitPhase(shared.residualCame[warp], residualPhase);
        residualPhase ^= 1;
      }
#pragma unroll
      for (int j = 0; j < 4; ++j)  // The exclusive or is the swizzle.
        finishSquare(&results[lane % 16][8 * ((2 * j + lane / 16) ^ lane % 8)], sums + 32 * part + 8 * j, biases + 8 * part + 2 * j, alpha, beta);
      asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
      __syncwarp();  // Every lane's stores are visible to the TMA.
      if (lane == 0) storeBox(results, y, box);
    }
  }
  awaitStores();
}
