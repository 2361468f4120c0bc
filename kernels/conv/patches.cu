// Rung 4: small layers, where waiting for memory takes longer than multiplying. Needs sm_80.
// - A block fetches its patch of pixels with its halo, the neighbours that the taps reach, and all taps share that one
//   copy: each lane gives ldmatrix the address of a pixel, and a tap only adds a constant to it.
// - All the channels that fit in shared memory are asked for at once, so the block waits for memory about once.
// - Tiles may be tiny, so that every multiprocessor has one. Their warps then share out the channels, and add up last.
// The layer is known when this is compiled, so every division is by a constant. x and the filter are channels-last.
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
#define LAYER 2, 256, 14, 14, 256, 3, 3, 14, 14, 1, 1, 1, 1, 1, 1, 1, 0
#define NHWC 1  // The layout of y.
#define PATCH_IMAGES 1
#define PATCH_ROWS 4
#define PATCH_COLUMNS 14
#define TILE_FILTERS 16
#define TILE_CHANNELS 64
#define WARP_PIXELS 32
#define WARP_FILTERS 16
#define SHARES 4  // Of a tile's channels, each for other warps.
#define STAGES 4
#define MERGED 1
#endif

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};
constexpr Shape shape = {LAYER};

// Groups too narrow for a tile are MERGED into one, whose filters have weights of 0 for the other groups' channels.
constexpr int OWN_CHANNELS = shape.c / shape.groups, OWN_FILTERS = shape.k / shape.groups, GROUPS = shape.groups / MERGED;
constexpr int CHANNELS = MERGED * OWN_CHANNELS, FILTERS = MERGED * OWN_FILTERS, TAPS = shape.r * shape.s;
constexpr int PIXELS = PATCH_IMAGES * PATCH_ROWS * PATCH_COLUMNS;
constexpr int WARPS_DOWN = (PIXELS - 1) / WARP_PIXELS + 1, WARPS_ACROSS = TILE_FILTERS / WARP_FILTERS;
constexpr int THREADS = 32 * WARPS_DOWN * WARPS_ACROSS * SHARES;
constexpr int ROUNDS = (CHANNELS - 1) / TILE_CHANNELS + 1;

// The most elements, up to 16 bytes, that can move at once among rows of this length.
__device__ constexpr int vectorFor(int length) { return length % 8 == 0 ? 8 : length % 4 == 0 ? 4
                                                                          : length % 2 == 0   ? 2
                                                                                              : 1; }
constexpr int X_VECTOR = vectorFor(CHANNELS), FILTER_VECTOR = vectorFor(OWN_CHANNELS), RUN = NHWC ? vectorFor(FILTERS) : 1;

// One side of the halo. With a stride of 2, it keeps the even places and then the odd ones, so that under any one tap
// neighbouring outputs read neighbouring places. A 1 x 1 filter needs no odd ones.
template <int OUTPUTS, int TAPS_ALONG, int STRIDE, int DILATION>
struct Side {
  static constexpr int REACH = (TAPS_ALONG - 1) * DILATION, PHASE = OUTPUTS + REACH / STRIDE;
  static constexpr int PLACES = (REACH < STRIDE ? REACH + 1 : STRIDE) * PHASE;
  __device__ static unsigned inputAt(unsigned place) { return place % PHASE * STRIDE + place / PHASE; }
  __device__ static int placeOfTap(int tap) { return tap * DILATION % STRIDE * PHASE + tap * DILATION / STRIDE; }
};
using Down = Side<PATCH_ROWS, shape.r, shape.strideH, shape.dilationH>;
using Across = Side<PATCH_COLUMNS, shape.s, shape.strideW, shape.dilationW>;

// Any 8 outputs in a row find their pixels in different banks, also where they pass to the next row or image.
__device__ constexpr int padded(int pitch, int like) { return pitch + ((like - pitch) & 63); }
constexpr int PIXEL_PITCH = TILE_CHANNELS + 8, FILTER_PITCH = TAPS * TILE_CHANNELS + 8;
constexpr int ROW_PITCH = padded(Across::PLACES * PIXEL_PITCH, PATCH_COLUMNS* PIXEL_PITCH);
constexpr int IMAGE_PITCH = padded(Down::PLACES * ROW_PITCH, PATCH_ROWS* ROW_PITCH);

struct alignas(16) Stage {
  T halo[PATCH_IMAGES * IMAGE_PITCH];
  T filters[TILE_FILTERS][FILTER_PITCH];
};

union Shared {
  Stage stages[STAGES];
  float sums[SHARES][WARPS_DOWN * WARP_PIXELS][TILE_FILTERS + 8];
};

template <class Element, int LENGTH>
struct alignas(LENGTH * sizeof(Element) < 16 ? LENGTH * sizeof(Element) : 16) Pack {
  Element at[LENGTH];
};

// Starts a copy of VECTOR elements. What lies `outside` is not read, and arrives as zeros.
template <int VECTOR>
__device__ void copyAsync(T* to, const T* from, bool outside) {
  const unsigned address = __cvta_generic_to_shared(to);
  if constexpr (VECTOR == 8)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }" ::"r"(address), "l"(from), "r"(int(outside)));
  else if constexpr (VECTOR > 1)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], %3, p; }" ::"r"(address), "l"(from), "r"(int(outside)), "n"(2 * VECTOR));
  else  // cp.async moves no less than 4 bytes.
    *to = outside ? T(0.0f) : *from;
}

// The block calls copy(row, channel) for each vector of a tile's channels, in ROWS rows.
template <int ROWS, int VECTOR, class Copy>
__device__ void forEachVector(Copy copy) {
  constexpr int VECTORS = TILE_CHANNELS / VECTOR, EACH = (ROWS * VECTORS - 1) / THREADS + 1;
#pragma unroll(EACH <= 20 ? EACH : 8)
  for (int i = 0; i < EACH; ++i) {
    const unsigned at = i * THREADS + threadIdx.x;
    if (at < ROWS * VECTORS) copy(at / VECTORS, at % VECTORS * VECTOR);
  }
}

// The warp loads four 8 x 8 matrices. Each lane names one row, and receives two elements of each matrix.
__device__ void loadMatrices(unsigned (&to)[4], const T* row) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(unsigned(__cvta_generic_to_shared(row))));
}

// sums (16 x 8) += a (16 x 16) * b (16 x 8), each spread over the warp's lanes.
__device__ void multiplyAdd(float (&sums)[4], const unsigned (&a)[4], const unsigned* b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32." PTX_TYPE "." PTX_TYPE
      ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

struct Pixel {
  unsigned image, row, column;
};

__device__ Pixel pixelInPatch(unsigned pixel) {
  return {pixel / (PATCH_ROWS * PATCH_COLUMNS), pixel / PATCH_COLUMNS % PATCH_ROWS, pixel % PATCH_COLUMNS};
}

__global__ void __launch_bounds__(THREADS) patches(const T* __restrict__ x, const T* __restrict__ filter,
                                                   const T* __restrict__ bias, T* y, float alpha, float beta) {
  extern __shared__ __align__(16) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);
  __builtin_assume(threadIdx.x < THREADS);

  constexpr unsigned TILES = (FILTERS - 1) / TILE_FILTERS + 1;
  constexpr unsigned ACROSS = (shape.q - 1) / PATCH_COLUMNS + 1, DOWN = (shape.p - 1) / PATCH_ROWS + 1;
  const unsigned firstFilter = blockIdx.x % TILES * TILE_FILTERS, group = blockIdx.x / TILES % GROUPS;
  const unsigned patch = blockIdx.x / TILES / GROUPS;
  const Pixel corner = {patch / ACROSS / DOWN * PATCH_IMAGES, patch / ACROSS % DOWN * PATCH_ROWS, patch % ACROSS * PATCH_COLUMNS};
  if (corner.image >= shape.n) return;

  auto fetch = [&](Stage& stage, unsigned round) {
    const unsigned firstChannel = round * TILE_CHANNELS;
    auto beyond = [&](unsigned channel) { return CHANNELS % TILE_CHANNELS != 0 && firstChannel + channel >= CHANNELS; };
    forEachVector<TILE_FILTERS * TAPS, FILTER_VECTOR>([&](unsigned row, unsigned channel) {
      const unsigned number = firstFilter + row / TAPS, own = firstChannel + channel - (MERGED > 1 ? number / OWN_FILTERS * OWN_CHANNELS : 0);
      const unsigned offset = ((group * FILTERS + firstFilter) * TAPS + row) * OWN_CHANNELS + own;
      copyAsync<FILTER_VECTOR>(&stage.filters[row / TAPS][row % TAPS * TILE_CHANNELS + channel], filter + offset,
                               (MERGED > 1 ? own >= OWN_CHANNELS : beyond(channel)) || (FILTERS % TILE_FILTERS != 0 && number >= FILTERS));
    });
    forEachVector<PATCH_IMAGES * Down::PLACES * Across::PLACES, X_VECTOR>([&](unsigned place, unsigned channel) {
      const unsigned inPatch = place / (Down::PLACES * Across::PLACES), down = place / Across::PLACES % Down::PLACES, across = place % Across::PLACES;
      const unsigned image = corner.image + inPatch;  // Negative rows and columns wrap, and fail the test.
      const unsigned row = corner.row * shape.strideH - shape.padH + Down::inputAt(down);
      const unsigned column = corner.column * shape.strideW - shape.padW + Across::inputAt(across);
      const unsigned offset = ((image * shape.h + row) * shape.w + column) * shape.c + group * CHANNELS + channel;
      copyAsync<X_VECTOR>(&stage.halo[inPatch * IMAGE_PITCH + down * ROW_PITCH + across * PIXEL_PITCH + channel], x + firstChannel + offset,
                          beyond(channel) || image >= shape.n || row >= shape.h || column >= shape.w);
    });
  };
#pragma unroll 1
  for (int round = 0; round < STAGES; ++round) {
    fetch(shared.stages[round], round);
    asm volatile("cp.async.commit_group;");
  }

  const unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32, share = warp / (WARPS_DOWN * WARPS_ACROSS);
  const unsigned warpPixel = warp / WARPS_ACROSS % WARPS_DOWN * WARP_PIXELS, warpFilter = warp % WARPS_ACROSS * WARP_FILTERS;
  unsigned windows[WARP_PIXELS / 16];  // Where this lane's rows for ldmatrix start in the halo.
#pragma unroll
  for (int i = 0; i < WARP_PIXELS / 16; ++i) {
    const auto [image, row, column] = pixelInPatch(min(warpPixel + 16 * i + lane % 16, PIXELS - 1));
    windows[i] = image * IMAGE_PITCH + row * ROW_PITCH + column * PIXEL_PITCH + 16 * share + lane / 16 * 8;
  }

  float sums[WARP_PIXELS / 16][WARP_FILTERS / 8][4] = {};
#pragma unroll 1
  for (unsigned round = 0; round < ROUNDS; ++round) {
    Stage& stage = shared.stages[round % STAGES];
    asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 1) : "memory");
    __syncthreads();  // Everyone's part of this stage has arrived.
    const T* weights = &stage.filters[warpFilter + lane / 16 * 8 + lane % 8][16 * share + lane / 8 % 2 * 8];
#pragma unroll(TAPS <= 9 ? shape.r : 1)
    for (int r = 0; r < shape.r; ++r)
#pragma unroll
      for (int s = 0; s < shape.s; ++s)
#pragma unroll
        for (int channel = 0; channel < TILE_CHANNELS; channel += 16 * SHARES) {
          const int shift = Down::placeOfTap(r) * ROW_PITCH + Across::placeOfTap(s) * PIXEL_PITCH;
          const int tap = shape.flip ? TAPS - 1 - (r * shape.s + s) : r * shape.s + s;
          unsigned fromX[WARP_PIXELS / 16][4], fromFilter[WARP_FILTERS / 16][4];
#pragma unroll
          for (int i = 0; i < WARP_PIXELS / 16; ++i) loadMatrices(fromX[i], stage.halo + windows[i] + shift + channel);
#pragma unroll
          for (int j = 0; j < WARP_FILTERS / 16; ++j)
            loadMatrices(fromFilter[j], weights + 16 * j * FILTER_PITCH + tap * TILE_CHANNELS + channel);
#pragma unroll
          for (int i = 0; i < WARP_PIXELS / 16; ++i)
#pragma unroll
            for (int j = 0; j < WARP_FILTERS / 8; ++j) multiplyAdd(sums[i][j], fromX[i], &fromFilter[j / 2][j % 2 * 2]);
        }
    if (round + STAGES < ROUNDS) {
      __syncthreads();  // Everyone has finished with this stage.
      fetch(stage, round + STAGES);
    }
    asm volatile("cp.async.commit_group;");
  }

  __syncthreads();  // Everyone has finished with the stages, whose memory the sums take over.
#pragma unroll
  for (int i = 0; i < WARP_PIXELS / 8; ++i)
#pragma unroll
    for (int j = 0; j < WARP_FILTERS / 8; ++j)
      reinterpret_cast<float2&>(shared.sums[share][warpPixel + 8 * i + lane / 4][warpFilter + 8 * j + lane % 4 * 2]) = {
          sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]};
  __syncthreads();  // All shares are there.

  // The epilogue. Neighbouring threads take what lies side by side in y.
  constexpr int RUNS = TILE_FILTERS / RUN;
#pragma unroll 4
  for (unsigned at = threadIdx.x; at < PIXELS * RUNS; at += THREADS) {
    const unsigned pixel = NHWC ? at / RUNS : at % PIXELS, inTile = NHWC ? at % RUNS * RUN : at / PIXELS;
    const Pixel inPatch = pixelInPatch(pixel);
    const unsigned image = corner.image + inPatch.image, row = corner.row + inPatch.row, column = corner.column + inPatch.column;
    if (image >= shape.n || row >= shape.p || column >= shape.q || firstFilter + inTile >= FILTERS) continue;
    const unsigned number = group * FILTERS + firstFilter + inTile;
    auto& output = reinterpret_cast<Pack<T, RUN>&>(y[NHWC ? ((image * shape.p + row) * shape.q + column) * shape.k + number
                                                          : ((image * shape.k + number) * shape.p + row) * shape.q + column]);
    Pack<T, RUN> run = {}, biases = {};
    if (RESIDUAL) run = output;
    if (BIAS_RELU) biases = reinterpret_cast<const Pack<T, RUN>&>(bias[number]);
    Pack<float, RUN> totals = {};
#pragma unroll
    for (int i = 0; i < SHARES; ++i) {
      const auto part = reinterpret_cast<const Pack<float, RUN>&>(shared.sums[i][pixel][inTile]);
#pragma unroll
      for (int e = 0; e < RUN; ++e) totals.at[e] = i == 0 ? part.at[e] : totals.at[e] + part.at[e];
    }
#pragma unroll
    for (int e = 0; e < RUN; ++e) {
      float value = alpha * totals.at[e];
      if (RESIDUAL) value += beta * float(run.at[e]);
      if (BIAS_RELU) value += float(biases.at[e]);
      run.at[e] = T(BIAS_RELU && value < 0 ? 0.0f : value);
    }
    output = run;
  }
}
