// Rung 7: small images with many channels, whose few tiles would leave most of the GPU idle. Needs Hopper: sm_90a.
// - The blocks of a cluster share out one tile's channels. At the end each adds up a part of the tile, reading the
//   others' sums straight from their shared memory.
// - As in `patches`, one halo serves every tap, whatever the patch's shape: ldmatrix gathers the pixels, and wgmma takes
//   them from registers. The copy engine (TMA) brings the halos, and streams the filters past them.
// The layer is known when this is compiled. x and the filter are channels-last, in one group, with 8 x N channels.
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
#ifndef LAYER  // The members of Shape.
#define LAYER 16, 512, 7, 7, 512, 3, 3, 7, 7, 1, 1, 1, 1, 1, 1, 1, 0
#define NHWC 1  // The layout of y.
#define PATCH_IMAGES 2
#define PATCH_ROWS 7
#define PATCH_COLUMNS 7
#define TILE_FILTERS 64
#define TILE_CHANNELS 64
#define SLABS 1  // Of 64 pixels, for each warpgroup.
#define STAGE_TAPS 3
#define STAGES 6
#define CLUSTER 2
#define BLOCKS 1   // That share a multiprocessor.
#define OVERLAP 1  // 1 if there are registers for the pixels of two taps.
#endif

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};
constexpr Shape shape = {LAYER};

constexpr int PIXELS = PATCH_IMAGES * PATCH_ROWS * PATCH_COLUMNS, TAPS = shape.r * shape.s;
constexpr int CONSUMERS = (PIXELS - 1) / (64 * SLABS) + 1, THREADS = 128 * CONSUMERS + 32;
constexpr int PIXEL_BYTES = TILE_CHANNELS * sizeof(T);
constexpr int RUN = NHWC && shape.k % 4 == 0 ? 4 : 1;  // The filters that a thread stores at once.

// A round takes one tile of channels through all taps. Its halo comes with its first stage, and there are so many
// halos that a free stage means a free halo too.
constexpr int ROUNDS = (shape.c - 1) / (TILE_CHANNELS * CLUSTER) + 1, ROUND_STAGES = TAPS / STAGE_TAPS;
constexpr int HALOS_IN_RING = (STAGES + ROUND_STAGES - 2) / ROUND_STAGES + 1, HALOS = ROUNDS < HALOS_IN_RING ? ROUNDS : HALOS_IN_RING;

// One side of the halo. With a stride of 2, the even places and the odd ones are two phases, each a box of its own, so
// that under any one tap neighbouring outputs read neighbouring places.
template <int OUTPUTS, int TAPS_ALONG, int STRIDE, int DILATION>
struct Side {
  static constexpr int REACH = (TAPS_ALONG - 1) * DILATION, PLACES = OUTPUTS + REACH / STRIDE;
  static constexpr int PHASES = REACH < STRIDE ? REACH + 1 : STRIDE;
};
using Down = Side<PATCH_ROWS, shape.r, shape.strideH, shape.dilationH>;
using Across = Side<PATCH_COLUMNS, shape.s, shape.strideW, shape.dilationW>;

struct alignas(1024) Phase {
  T pixels[PATCH_IMAGES][Down::PLACES][Across::PLACES][TILE_CHANNELS];
};

using Barrier = unsigned long long;

struct Shared {
  union {
    struct {
      Phase halos[HALOS][Down::PHASES][Across::PHASES];
      T filters[STAGES][STAGE_TAPS][TILE_FILTERS][TILE_CHANNELS];
    } ring;
    float sums[PIXELS][TILE_FILTERS + 8];
  };
  Barrier full[STAGES], empty[STAGES];
};

template <class Element>
struct alignas(RUN * sizeof(Element)) Run {
  Element at[RUN];
};

// The host describes a tensor to the copy engine in one of these (cuTensorMapEncodeTiled).
struct alignas(64) TensorMap {
  unsigned long long opaque[16];
};

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// An mbarrier flips its phase each time that all its arrivals, and all the bytes that it expects, have come.
__device__ void initialise(Barrier& barrier, int arrivals) {
  asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(sharedAddress(&barrier)), "r"(arrivals));
}

__device__ void arriveExpecting(Barrier& barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(sharedAddress(&barrier)), "r"(bytes) : "memory");
}

__device__ void release(Barrier& empty) {
  asm volatile("{ .reg .pred p; setp.eq.b32 p, %1, 0; @p mbarrier.arrive.shared.b64 _, [%0]; }" ::"r"(sharedAddress(&empty)), "r"(threadIdx.x % 32) : "memory");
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

__device__ void loadBox(void* to, const TensorMap& map, int4 at, Barrier& full) {
  asm volatile(
      "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4, %5}], [%6];" ::"r"(
          sharedAddress(to)),
      "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w), "r"(sharedAddress(&full))
      : "memory");
}

// The TMA swizzles what it writes: the higher bits of an address shuffle the 16-byte pieces of a pixel.
__device__ unsigned swizzled(unsigned address) { return address ^ (address >> 3 & PIXEL_BYTES - 16); }

// Tells wgmma where a tile of filters lies: in groups of 8 rows, with a swizzle as wide as a row.
__device__ unsigned long long describe(const T* tile) {
  constexpr unsigned long long GROUP_BYTES = 8 * PIXEL_BYTES, SWIZZLE = 1 + (TILE_CHANNELS <= 32) + (TILE_CHANNELS <= 16);
  return sharedAddress(tile) % (1 << 18) / 16 | GROUP_BYTES / 16 << 32 | SWIZZLE << 62;
}

// The warp loads four 8 x 8 matrices. Each lane names one row, and receives two elements of each matrix.
__device__ void loadMatrices(unsigned (&to)[4], unsigned row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(row)
               : "memory");
}

// wgmma names every one of a thread's TILE_FILTERS / 2 sums, so the instruction's text is put together from these.
#define NAMES_16 "%0, %1, %2, %3, %4, %5, %6, %7"
#define NAMES_32 NAMES_16 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define NAMES_64 NAMES_32 ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define NAMES_128                                                                    \
  NAMES_64                                                                           \
  ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
  ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define OPERANDS_16 "{%8, %9, %10, %11}, %12"
#define OPERANDS_32 "{%16, %17, %18, %19}, %20"
#define OPERANDS_64 "{%32, %33, %34, %35}, %36"
#define OPERANDS_128 "{%64, %65, %66, %67}, %68"
#define SUMS_8(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define SUMS_16(i) SUMS_8(i), SUMS_8(i + 4)
#define SUMS_32(i) SUMS_16(i), SUMS_16(i + 8)
#define SUMS_64(i) SUMS_32(i), SUMS_32(i + 16)
#define SUMS_128(i) SUMS_64(i), SUMS_64(i + 32)
#define JOIN(a, b) a##b
#define FOR_WIDTH(name, width) JOIN(name, width)
#define QUOTE(text) #text
#define TEXT_OF(macro) QUOTE(macro)
#define WGMMA "wgmma.mma_async.sync.aligned.m64n" TEXT_OF(TILE_FILTERS) "k16.f32." PTX_TYPE "." PTX_TYPE
#define SUMS FOR_WIDTH(SUMS_, TILE_FILTERS)(0)

using Sums = float[TILE_FILTERS / 2];

// The warpgroup starts sums (64 x TILE_FILTERS) += a (64 x 16) * b (TILE_FILTERS x 16)^T.
__device__ void multiplyAsync(Sums& sums, const unsigned (&a)[4], unsigned long long b) {
  asm volatile(WGMMA " {" FOR_WIDTH(NAMES_, TILE_FILTERS) "}, " FOR_WIDTH(OPERANDS_, TILE_FILTERS) ", 1, 1, 1, 0;"
               : SUMS
               : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b));
}

template <int PENDING>
__device__ void awaitProducts() {
  asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(PENDING) : "memory");
}

// Keeps the compiler from moving any use of the sums past this.
__device__ void pin(Sums& sums) { asm volatile("" : SUMS); }

struct Pixel {
  int image, row, column;
};

__device__ Pixel pixelInPatch(unsigned pixel) {
  return {int(pixel / (PATCH_ROWS * PATCH_COLUMNS)), int(pixel / PATCH_COLUMNS % PATCH_ROWS), int(pixel % PATCH_COLUMNS)};
}

__device__ int firstChannel() { return blockIdx.x % CLUSTER * TILE_CHANNELS; }

__device__ void produce(Shared& shared, const TensorMap& x, const TensorMap& filter, Pixel corner, int firstFilter) {
  const int top = corner.row * shape.strideH - shape.padH, left = corner.column * shape.strideW - shape.padW;
  Cursor at;
  for (int channel = firstChannel(), round = 0; channel < shape.c; channel += CLUSTER * TILE_CHANNELS, ++round)
    for (int tap = 0; tap < TAPS; tap += STAGE_TAPS, at.advance()) {
      Barrier& full = shared.full[at.stage];
      awaitPhase(shared.empty[at.stage], at.phase ^ 1);  // Passes at once on the first lap.
      const int phases = tap == 0 ? Down::PHASES * Across::PHASES : 0;
      arriveExpecting(full, sizeof(shared.ring.filters[0]) + phases * sizeof(Phase::pixels));
      loadBox(shared.ring.filters[at.stage], filter, {channel, firstFilter, tap, 0}, full);
      for (int phase = 0; phase < phases; ++phase) {
        const int down = phase / Across::PHASES, across = phase % Across::PHASES;
        loadBox(&shared.ring.halos[round % HALOS][down][across], x, {channel, left + across, top + down, corner.image}, full);
      }
    }
}

__device__ void consume(Shared& shared, int warpgroup) {
  const int lane = threadIdx.x % 32, firstPixel = warpgroup * SLABS * 64 + threadIdx.x % 128 / 32 * 16;
  unsigned windows[SLABS];  // Where this lane's rows for ldmatrix start in a phase, in bytes.
  Sums sums[SLABS] = {};
#pragma unroll
  for (int slab = 0; slab < SLABS; ++slab) {
    const auto [image, row, column] = pixelInPatch(min(firstPixel + 64 * slab + lane % 16, PIXELS - 1));
    windows[slab] = ((image * Down::PLACES + row) * Across::PLACES + column) * PIXEL_BYTES + lane / 16 * 16;
    pin(sums[slab]);
  }

  Cursor at;
#pragma unroll 1
  for (int channel = firstChannel(), round = 0; channel < shape.c; channel += CLUSTER * TILE_CHANNELS, ++round) {
    int previous = 0;
#pragma unroll
    for (int tap = 0; tap < TAPS; ++tap) {
      if (tap % STAGE_TAPS == 0) awaitPhase(shared.full[at.stage], at.phase);
      const int turned = shape.flip ? TAPS - 1 - tap : tap;
      const int down = turned / shape.s * shape.dilationH, across = turned % shape.s * shape.dilationW;
      const Phase& phase = shared.ring.halos[round % HALOS][down % shape.strideH][across % shape.strideW];
      const unsigned shifted = sharedAddress(phase.pixels[0][down / shape.strideH][across / shape.strideW]);
      unsigned fromX[SLABS][TILE_CHANNELS / 16][4];
#pragma unroll
      for (int slab = 0; slab < SLABS; ++slab)
#pragma unroll
        for (int step = 0; step < TILE_CHANNELS / 16; ++step) loadMatrices(fromX[slab][step], swizzled(shifted + windows[slab]) ^ 32 * step);
      const auto filters = describe(shared.ring.filters[at.stage][tap % STAGE_TAPS][0]);
      asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
#pragma unroll
      for (int step = 0; step < TILE_CHANNELS / 16; ++step)
#pragma unroll
        for (int slab = 0; slab < SLABS; ++slab) multiplyAsync(sums[slab], fromX[slab][step], filters + 2 * step);
      asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
      awaitProducts<OVERLAP>();  // This tap's products may run on; the previous tap's are done.
      if (tap > 0 && tap % STAGE_TAPS == 0) release(shared.empty[previous]);
      previous = at.stage;
      if ((tap + 1) % STAGE_TAPS == 0) at.advance();
    }
    awaitProducts<0>();
    release(shared.empty[previous]);
  }

  asm volatile("bar.sync 1, %0;" ::"n"(128 * CONSUMERS) : "memory");  // All have finished with the ring, which the sums replace.
#pragma unroll
  for (int slab = 0; slab < SLABS; ++slab) {
    pin(sums[slab]);
#pragma unroll
    for (int i = 0; i < TILE_FILTERS / 4; ++i) {
      const int pixel = firstPixel + 64 * slab + i % 2 * 8 + lane / 4;
      if (pixel < PIXELS) reinterpret_cast<float2&>(shared.sums[pixel][i / 2 * 8 + lane % 4 * 2]) = {sums[slab][2 * i], sums[slab][2 * i + 1]};
    }
  }
}

// The cluster's threads share out the tile. Neighbours take what lies side by side in y.
__device__ void finish(const Shared& shared, const T* bias, T* y, Pixel corner, int firstFilter, float alpha, float beta) {
  constexpr int RUNS = TILE_FILTERS / RUN, EACH = (PIXELS * RUNS - 1) / (THREADS * CLUSTER) + 1;
#pragma unroll(EACH <= 8 ? EACH : 4)
  for (int i = 0; i < EACH; ++i) {
    const unsigned at = (i * CLUSTER + blockIdx.x % CLUSTER) * THREADS + threadIdx.x, within = min(at, PIXELS * RUNS - 1);
    const unsigned pixel = NHWC ? within / RUNS : within % PIXELS, inTile = NHWC ? within % RUNS * RUN : within / PIXELS;
    Run<float> totals;
#pragma unroll
    for (int rank = 0; rank < CLUSTER; ++rank) {
      const void* own = &shared.sums[pixel][inTile];
      const auto part = *static_cast<const Run<float>*>(CLUSTER > 1 ? __cluster_map_shared_rank(own, rank) : own);
#pragma unroll
      for (int e = 0; e < RUN; ++e) totals.at[e] = rank == 0 ? part.at[e] : totals.at[e] + part.at[e];
    }

    const Pixel inPatch = pixelInPatch(pixel);
    const unsigned image = corner.image + inPatch.image, row = corner.row + inPatch.row, column = corner.column + inPatch.column;
    const unsigned number = firstFilter + inTile;
    const bool exists = at == within && image < shape.n && row < shape.p && column < shape.q && number < shape.k;
    auto& output = reinterpret_cast<Run<T>&>(y[NHWC ? ((image * shape.p + row) * shape.q + column) * shape.k + number
                                                    : ((image * shape.k + number) * shape.p + row) * shape.q + column]);
    Run<T> run = {}, biases = {};
    if (RESIDUAL && exists) run = output;
    if (BIAS_RELU && exists) biases = reinterpret_cast<const Run<T>&>(bias[number]);
#pragma unroll
    for (int e = 0; e < RUN; ++e) {
      float value = alpha * totals.at[e];
      if (RESIDUAL) value += beta * float(run.at[e]);
      if (BIAS_RELU) value += float(biases.at[e]);
      run.at[e] = T(BIAS_RELU && value < 0 ? 0.0f : value);
    }
    if (exists) output = run;
  }
}

__global__ void __launch_bounds__(THREADS, BLOCKS)
#if CLUSTER > 1
    __cluster_dims__(CLUSTER)
#endif
        clusters(const __grid_constant__ TensorMap x, const __grid_constant__ TensorMap filter, const T* __restrict__ bias,
                 T* __restrict__ y, float alpha, float beta) {
  extern __shared__ __align__(1024) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);
  constexpr unsigned TILES = (shape.k - 1) / TILE_FILTERS + 1;
  constexpr unsigned ACROSS = (shape.q - 1) / PATCH_COLUMNS + 1, DOWN = (shape.p - 1) / PATCH_ROWS + 1;
  const unsigned patch = blockIdx.x / CLUSTER / TILES, firstFilter = blockIdx.x / CLUSTER % TILES * TILE_FILTERS;
  if (patch / ACROSS / DOWN > (shape.n - 1) / PATCH_IMAGES) return;
  const Pixel corner = {int(patch / ACROSS / DOWN * PATCH_IMAGES), int(patch / ACROSS % DOWN * PATCH_ROWS), int(patch % ACROSS * PATCH_COLUMNS)};
  const int warpgroup = __shfl_sync(~0u, threadIdx.x / 128, 0);  // The shuffle shows the compiler that all lanes agree.

  if (threadIdx.x == 128 * CONSUMERS) asm volatile("prefetch.tensormap [%0]; prefetch.tensormap [%1];" ::"l"(&x), "l"(&filter));
  if (threadIdx.x < STAGES) {
    initialise(shared.full[threadIdx.x], 1);
    initialise(shared.empty[threadIdx.x], 4 * CONSUMERS);
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
  }
  __syncthreads();  // The barriers exist before anyone uses them.

  if (warpgroup < CONSUMERS)
    consume(shared, warpgroup);
  else if (threadIdx.x % 32 == 0)
    produce(shared, x, filter, corner, firstFilter);
  __syncwarp();

  if (CLUSTER == 1)
    __syncthreads();  // Everyone's sums are there.
  else
    asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
  finish(shared, bias, y, corner, firstFilter, alpha, beta);
  // No block leaves while another may still read its sums.
  if (CLUSTER > 1) asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory");
}
