// Rung 3: layers of few channels, such as a network's first, with nothing padded to 8 channels. Needs sm_80.
// With the channels last, all that one row of a filter touches is one strip of x: s x c elements, side by side.
// A block fetches the rows of x under its patch once, and each lane picks its operands for the tensor cores
// straight out of them. The matrix of `implicit-gemm` is never built, not even in shared memory.
// The layer is known when this is compiled, so every division is by a constant. It has one group, and dilation_w is 1.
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
#define LAYER 8, 3, 224, 224, 64, 7, 7, 112, 112, 3, 3, 2, 2, 1, 1, 1, 0
#define NHWC 1
#define PATCH_ROWS 16
#define PATCH_COLUMNS 16
#define TILE_FILTERS 64
#define WARP_PIXELS 32
#endif

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};
constexpr Shape shape = {LAYER};

// mma takes its terms in pairs. A strip is a whole number of them, and a step of the product is 8.
constexpr int STRIP = shape.s * shape.c, STRIP_PAIRS = (STRIP + 1) / 2, STEPS = (shape.r * STRIP_PAIRS + 7) / 8;
// If strips start at odd elements too, a pair is kept for every element: (0, 1), (1, 2), (2, 3) and so on.
constexpr int PIXEL_STEP = shape.strideW * shape.c, PAIR_STEP = PIXEL_STEP % 2 ? 1 : 2;
constexpr int HALO_ROWS = (PATCH_ROWS - 1) * shape.strideH + (shape.r - 1) * shape.dilationH + 1;
constexpr int HALO_PAIRS = ((PATCH_COLUMNS - 1) * PIXEL_STEP + 2 * STRIP_PAIRS - 2) / PAIR_STEP + 1;
constexpr int WARPS = 4, THREADS = 32 * WARPS, PIXELS = PATCH_ROWS * PATCH_COLUMNS;
constexpr int RUN = TILE_FILTERS % 32 == 0 ? 8 : 4;  // The filters that a lane stores at once.

using Pair = unsigned;  // Of elements.

struct alignas(2 * RUN) Run {
  T at[RUN];
};

struct alignas(16) Shared {
  Pair filters[TILE_FILTERS][8 * STEPS + 4];  // An extra 16 bytes put the eight rows of a matrix in different banks.
  Pair halo[HALO_ROWS * HALO_PAIRS];
};

// Where an element lies in one of the tensors. `inRow` counts along a row as if the channels were last.
template <int CHANNELS, int ROWS, int COLUMNS, class Element>
__device__ Element* elementOf(Element* tensor, int image, int row, int inRow) {
  if (NHWC) return tensor + (1ll * image * ROWS + row) * COLUMNS * CHANNELS + inRow;
  return tensor + ((1ll * image * CHANNELS + inRow % CHANNELS) * ROWS + row) * COLUMNS + inRow / CHANNELS;
}

// The block's threads form a rectangle, and move it over ROWS x COLUMNS places, so that a thread's addresses differ by
// constants. This is the rectangle's width that takes the fewest moves.
__device__ constexpr int widthFor(int rows, int columns) {
  int best = THREADS, fewest = rows * columns;
  for (int width = 8; width <= THREADS; width *= 2) {
    const int moves = ((rows - 1) / (THREADS / width) + 1) * ((columns - 1) / width + 1);
    if (moves <= fewest) best = width, fewest = moves;
  }
  return best;
}

// One element's bits, or 0. Given an `if`, the compiler would work out each address anew inside it.
__device__ unsigned loadIf(bool inside, const T* from) {
  unsigned bits = 0;
  asm("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p ld.global.nc.u16 %0, [%1]; }" : "+r"(bits) : "l"(from), "r"(int(inside)));
  return bits;
}

// With an even number of channels, and those last, a pair lies within a pixel and takes one load.
__device__ Pair loadPair(bool firstInside, const T* first, bool secondInside, const T* second) {
  if (!NHWC || shape.c % 2 != 0) return loadIf(firstInside, first) | loadIf(secondInside, second) << 16;
  Pair pair = 0;
  asm("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p ld.global.nc.u32 %0, [%1]; }" : "+r"(pair) : "l"(first), "r"(int(firstInside)));
  return pair;
}

// In one instruction, which the compiler would split.
__device__ void store(T* to, const Run& run) {
  const Pair* pairs = reinterpret_cast<const Pair*>(&run);
  if constexpr (RUN == 8)
    asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(to), "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3]));
  else
    asm volatile("st.global.v2.b32 [%0], {%1, %2};" ::"l"(to), "r"(pairs[0]), "r"(pairs[1]));
}

// The warp loads four 8 x 8 matrices. Each lane names one row, and receives two elements of each matrix.
__device__ void loadMatrices(unsigned (&to)[4], const Pair* row) {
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

// mma gives a lane two of every 8 columns. Filters are dealt to the columns so that those are RUN in a row.
__device__ unsigned columnOfFilter(unsigned filter) {
  return filter / (4 * RUN) * 4 * RUN + filter % RUN / 2 * 8 + filter / RUN % 4 * 2 + filter % 2;
}

__device__ void fetchHalo(Shared& shared, const T* x, int image, int top, int left) {
  constexpr int WIDTH = widthFor(HALO_ROWS, HALO_PAIRS), ROW_PITCH = NHWC ? shape.w * shape.c : shape.w;
  const int threadRow = threadIdx.x / WIDTH, row = top + threadRow;
#pragma unroll
  for (int j = 0; j < HALO_PAIRS; j += WIDTH) {
    const int place = j + threadIdx.x % WIDTH, inRow = left * shape.c + place * PAIR_STEP;
    const T* first = elementOf<shape.c, shape.h, shape.w>(x, image, row, inRow);
    const T* second = NHWC ? first + 1 : elementOf<shape.c, shape.h, shape.w>(x, image, row, inRow + 1);
#pragma unroll
    for (int i = 0; i < HALO_ROWS; i += THREADS / WIDTH) {
      const bool inside = unsigned(row + i) < shape.h;  // Negative places wrap, and fail the tests.
      const Pair pair = loadPair(inside && unsigned(inRow) < shape.w * shape.c, first + 1ll * i * ROW_PITCH,
                                 inside && unsigned(inRow + 1) < shape.w * shape.c, second + 1ll * i * ROW_PITCH);
      if (threadRow + i < HALO_ROWS && place < HALO_PAIRS) shared.halo[(threadRow + i) * HALO_PAIRS + place] = pair;
    }
  }
}

__device__ void fetchFilters(Shared& shared, const T* filter, int firstFilter) {
  constexpr int WIDTH = widthFor(TILE_FILTERS, 8 * STEPS);
  const int threadFilter = threadIdx.x / WIDTH, number = firstFilter + threadFilter;
#pragma unroll
  for (int j = 0; j < 8 * STEPS; j += WIDTH) {
    const int place = j + threadIdx.x % WIDTH, row = place / STRIP_PAIRS, term = place % STRIP_PAIRS * 2;
    auto weight = [&](int at) {
      if (shape.flip) return elementOf<shape.c, shape.r, shape.s>(filter, number, shape.r - 1 - row, (shape.s - 1 - at / shape.c) * shape.c + at % shape.c);
      return elementOf<shape.c, shape.r, shape.s>(filter, number, row, at);
    };
    const T *first = weight(term), *second = weight(term + 1);
#pragma unroll
    for (int i = 0; i < TILE_FILTERS; i += THREADS / WIDTH) {
      const bool inside = row < shape.r && number + i < shape.k;
      const Pair pair = loadPair(inside, first + i * shape.r * STRIP, inside && term + 1 < STRIP, second + i * shape.r * STRIP);
      if (threadFilter + i < TILE_FILTERS && place < 8 * STEPS) shared.filters[columnOfFilter(threadFilter + i)][place] = pair;
    }
  }
}

__global__ void __launch_bounds__(THREADS, 4) strips(const T* __restrict__ x, const T* __restrict__ filter,
                                                     const T* __restrict__ bias, T* y, float alpha, float beta) {
  extern __shared__ Shared memory[];
  Shared& shared = memory[0];

  constexpr unsigned TILES = (shape.k - 1) / TILE_FILTERS + 1;
  constexpr unsigned ACROSS = (shape.q - 1) / PATCH_COLUMNS + 1, DOWN = (shape.p - 1) / PATCH_ROWS + 1;
  const int patch = blockIdx.x / TILES, firstFilter = blockIdx.x % TILES * TILE_FILTERS;
  const int image = patch / ACROSS / DOWN, firstRow = patch / ACROSS % DOWN * PATCH_ROWS, firstColumn = patch % ACROSS * PATCH_COLUMNS;
  if (image >= shape.n) return;

  fetchHalo(shared, x, image, firstRow * shape.strideH - shape.padH, firstColumn * shape.strideW - shape.padW);
  fetchFilters(shared, filter, firstFilter);
  __syncthreads();  // Both are complete, and are only read from here on.

  const unsigned lane = threadIdx.x % 32;
#pragma unroll 1
  for (unsigned firstPixel = threadIdx.x / 32 * WARP_PIXELS; firstPixel < PIXELS; firstPixel += WARPS * WARP_PIXELS) {
    const Pair* windows[WARP_PIXELS / 8];  // Of every 8 pixels, a lane serves number lane / 4.
#pragma unroll
    for (int i = 0; i < WARP_PIXELS / 8; ++i) {
      const unsigned pixel = min(firstPixel + 8 * i + lane / 4, PIXELS - 1);
      windows[i] = shared.halo + pixel / PATCH_COLUMNS * shape.strideH * HALO_PAIRS +
                   pixel % PATCH_COLUMNS * (PIXEL_STEP / PAIR_STEP);
    }

    float sums[WARP_PIXELS / 16][TILE_FILTERS / 8][4] = {};
#pragma unroll(STEPS <= 12 ? STEPS : 4)
    for (int step = 0; step < STEPS; ++step) {
      unsigned fromX[WARP_PIXELS / 16][4];
#pragma unroll
      for (int half = 0; half < 2; ++half) {
        const unsigned pair = 8 * step + 4 * half + lane % 4, row = pair / STRIP_PAIRS, term = pair % STRIP_PAIRS * 2;
        const unsigned offset = min(row, shape.r - 1) * shape.dilationH * HALO_PAIRS + term / PAIR_STEP;
        // What only fills up a pair or a step has a weight of 0. It is cleared all the same, since 0 x infinity is NaN.
        const unsigned mask = row >= shape.r ? 0 : term + 1 == STRIP ? 0xffff
                                                                     : ~0u;
#pragma unroll
        for (int i = 0; i < WARP_PIXELS / 8; ++i) fromX[i / 2][2 * half + i % 2] = windows[i][offset] & mask;
      }
#pragma unroll
      for (int j = 0; j < TILE_FILTERS / 16; ++j) {
        unsigned fromFilter[4];
        loadMatrices(fromFilter, &shared.filters[16 * j + lane / 16 * 8 + lane % 8][8 * step + lane / 8 % 2 * 4]);
#pragma unroll
        for (int i = 0; i < WARP_PIXELS / 8; ++i) multiplyAdd(sums[i / 2][2 * j + i % 2], fromX[i / 2], fromFilter + i % 2 * 2);
      }
    }

    constexpr bool IN_RUNS = NHWC && shape.k % RUN == 0;
#pragma unroll
    for (int i = 0; i < WARP_PIXELS / 8; ++i) {
      const unsigned pixel = firstPixel + 8 * i + lane / 4;
      const unsigned row = firstRow + pixel / PATCH_COLUMNS, column = firstColumn + pixel % PATCH_COLUMNS;
      if (pixel >= PIXELS || row >= shape.p || column >= shape.q) continue;
#pragma unroll
      for (int j = 0; j < TILE_FILTERS / (4 * RUN); ++j) {
        const unsigned first = firstFilter + (4 * j + lane % 4) * RUN;
        if (first >= shape.k) continue;
        auto output = [&](int e) -> T& { return *elementOf<shape.k, shape.p, shape.q>(y, image, row, column * shape.k + first + e); };
        Run run = {}, biases = {};
        if (BIAS_RELU && shape.k % RUN == 0) biases = reinterpret_cast<const Run&>(bias[first]);
        if (RESIDUAL && IN_RUNS) run = reinterpret_cast<Run&>(output(0));
#pragma unroll
        for (int e = 0; e < RUN; ++e) {
          if (shape.k % RUN != 0 && first + e >= shape.k) continue;
          float value = alpha * sums[i / 2][RUN / 2 * j + e / 2][i % 2 * 2 + e % 2];
          if (RESIDUAL) value += beta * float(IN_RUNS ? run.at[e] : output(e));
          if (BIAS_RELU) value += float(shape.k % RUN == 0 ? biases.at[e] : bias[first + e]);
          run.at[e] = T(BIAS_RELU && value < 0 ? 0.0f : value);
          if (!IN_RUNS) output(e) = run.at[e];
        }
        if (IN_RUNS) store(&output(0), run);
      }
    }
  }
}
