// Rung 2 for f32: the implicit product, double-buffered. For NCHW. Needs sm_80.
// As in `tiled`, a block multiplies filters x terms by terms x pixels, and gathers the second matrix from x. Here
// cp.async gathers in the background, and writes the padding's zeros too, while each thread sums a tile in registers.
// Small images have few pixels and many terms, so too few tiles to fill the GPU. Then the terms are shared out as
// well: between WARPS_DEEP warps of a block, and between the slices along blockIdx.y, which sum-slices.cu adds up.
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef TAPS_DOWN
#define TAPS_DOWN 3
#define TAPS_ACROSS 3
#define LOAD_VECTOR 1   // Pixels in one copy: 4 if the filter is 1 x 1, and the planes of x are read in whole quads.
#define STORE_VECTOR 4  // The same for y.
#define HOLDS_X 0       // Whether x goes through registers. cp.async is slow on unaligned rows that all miss the cache.
#endif
#ifndef TILE_FILTERS
#define TILE_FILTERS 128
#define TILE_PIXELS 128
#define THREAD_FILTERS 8
#define THREAD_PIXELS 8
#define WARPS_DEEP 1
#define STEPS 8  // The terms that a warp takes from each stage.
#define STAGES 3
#define BLOCKS_PER_SM 2
#endif

constexpr int TAPS = TAPS_DOWN * TAPS_ACROSS, TILE_TERMS = WARPS_DEEP * STEPS;
constexpr int LANES_DOWN = 4, LANES_ACROSS = 8;  // Filters run down a tile, and pixels across it.
constexpr int WARPS_DOWN = TILE_FILTERS / (LANES_DOWN * THREAD_FILTERS);
constexpr int WARPS_ACROSS = TILE_PIXELS / (LANES_ACROSS * THREAD_PIXELS);
constexpr int THREADS = 32 * WARPS_DOWN * WARPS_ACROSS * WARPS_DEEP;

// The threads copy a tile a few rows at a time, so many side by side.
constexpr int X_LANES = TILE_PIXELS / LOAD_VECTOR < 32 ? TILE_PIXELS / LOAD_VECTOR : 32;
constexpr int X_ROWS = THREADS / X_LANES, X_COPIES = TILE_PIXELS / LOAD_VECTOR / X_LANES;
constexpr int FILTER_LANES = THREADS / TILE_FILTERS > 8 ? THREADS / TILE_FILTERS : 8;
constexpr int FILTER_ROWS = THREADS / FILTER_LANES, FILTER_COPIES = TILE_FILTERS / FILTER_ROWS;
constexpr int Y_LANES = TILE_PIXELS / STORE_VECTOR < 32 ? TILE_PIXELS / STORE_VECTOR : 32;
static_assert(TILE_TERMS % X_ROWS == 0 && TILE_TERMS % FILTER_LANES == 0 && TILE_FILTERS % FILTER_ROWS == 0);

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};

template <int COUNT>
struct alignas(4 * COUNT) Floats {
  float at[COUNT];
};
using Quad = Floats<4>;

struct Stage {
  Quad filter[TILE_TERMS][TILE_FILTERS / 4 + 1];  // Transposed. The padding spreads a column over the banks.
  Quad x[TILE_TERMS][TILE_PIXELS / 4];
};

union Shared {
  Stage stages[STAGES];
  Quad sums[WARPS_DEEP][TILE_FILTERS][TILE_PIXELS / 4];
};

struct Fragments {
  Quad filter[THREAD_FILTERS / 4], x[THREAD_PIXELS / 4];
};

// A pixel's window in x. `outside` has a bit for each of its rows, then for each of its columns, that is padding.
struct Window {
  unsigned start, outside;
};
constexpr unsigned NO_TERM = 1u << 31;  // Set in every window: a term past the last is outside them all.
static_assert(TAPS_DOWN + TAPS_ACROSS < 32);

__device__ Window windowOf(unsigned pixel, const Shape& shape) {
  const unsigned row = pixel / shape.q, image = row / shape.p;
  const unsigned top = row % shape.p * shape.strideH - shape.padH, left = pixel % shape.q * shape.strideW - shape.padW;
  Window window{(image * shape.c * shape.h + top) * shape.w + left, NO_TERM};
#pragma unroll
  for (int i = 0; i < TAPS_DOWN; ++i)  // Negative rows and columns wrap, and so are too large.
    window.outside |= (top + i * shape.dilationH >= shape.h) << (shape.flip ? TAPS_DOWN - 1 - i : i);
#pragma unroll
  for (int i = 0; i < TAPS_ACROSS; ++i)
    window.outside |= (left + i * shape.dilationW >= shape.w) << TAPS_DOWN << (shape.flip ? TAPS_ACROSS - 1 - i : i);
  return window;
}

// Starts a copy and returns at once. What lies `outside` is not read, and arrives as zeros.
template <int COUNT>
__device__ void copyAsync(float* to, const float* from, bool outside) {
  const unsigned address = __cvta_generic_to_shared(to);
  if (COUNT == 4)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }" ::"r"(address),
                 "l"(from), "r"(int(outside)));
  else
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.ca.shared.global [%0], [%1], 4, p; }" ::"r"(address),
                 "l"(from), "r"(int(outside)));
}

// Waits until at most PENDING of this thread's groups of copies are still on their way.
template <int PENDING>
__device__ void awaitCopies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
}

// Goes down one column and up the next, so that each multiply-add shares an operand with the last and can reuse it.
__device__ void multiplyAdd(float (&sums)[THREAD_FILTERS][THREAD_PIXELS], const Fragments& from) {
#pragma unroll
  for (int j = 0; j < THREAD_PIXELS; ++j)
#pragma unroll
    for (int turn = 0; turn < THREAD_FILTERS; ++turn) {
      const int i = j % 2 == 0 ? turn : THREAD_FILTERS - 1 - turn;
      sums[i][j] += from.filter[i / 4].at[i % 4] * from.x[j / 4].at[j % 4];
    }
}

__global__ void __launch_bounds__(THREADS, BLOCKS_PER_SM)
    gathered(const float* x, const float* filter, const float* bias, float* y, Shape shape, int sliceTerms, float alpha,
             float beta) {
  extern __shared__ Shared shared[];
  Stage* const stages = shared->stages;

  const unsigned channels = unsigned(shape.c) / shape.groups, filters = unsigned(shape.k) / shape.groups;
  const unsigned terms = channels * TAPS, plane = shape.p * shape.q, pixels = shape.n * plane;
  const unsigned tilesDown = (filters - 1) / TILE_FILTERS + 1, tilesAcross = (pixels - 1) / TILE_PIXELS + 1;
  const unsigned firstFilter = blockIdx.x % tilesDown * TILE_FILTERS;
  const unsigned firstPixel = blockIdx.x / tilesDown % tilesAcross * TILE_PIXELS;
  const unsigned group = blockIdx.x / tilesDown / tilesAcross, firstTerm = blockIdx.y * sliceTerms;
  if (group >= shape.groups || firstTerm >= terms) return;
  const unsigned endTerm = min(firstTerm + sliceTerms, terms);

  // Where this thread copies from. Filters and pixels past the end repeat the last: their sums are never stored.
  const int filterRow = threadIdx.x / FILTER_LANES, filterColumn = threadIdx.x % FILTER_LANES;
  const int warp = __shfl_sync(~0u, threadIdx.x / 32, 0);  // Tells the compiler that the lanes agree.
  const int lane = threadIdx.x % 32;
  const int xRow = warp * (32 / X_LANES) + lane / X_LANES, xColumn = threadIdx.x % X_LANES * LOAD_VECTOR;
  const float* fromFilter[FILTER_COPIES];
#pragma unroll
  for (int i = 0; i < FILTER_COPIES; ++i) {
    const unsigned row = group * filters + min(firstFilter + filterRow + i * FILTER_ROWS, filters - 1);
    fromFilter[i] = filter + row * terms + firstTerm + filterColumn;
  }
  Window windows[X_COPIES];
#pragma unroll
  for (int j = 0; j < X_COPIES; ++j)
    windows[j] = windowOf(min(firstPixel + xColumn + j * X_LANES * LOAD_VECTOR, pixels - LOAD_VECTOR), shape);
  // The elements between neighbouring terms. A true convolution walks its window backwards.
  const unsigned perChannel = shape.h * shape.w, perColumn = shape.flip ? -1 : 1;
  const unsigned perTapDown = perColumn * shape.w * shape.dilationH, perTapAcross = perColumn * shape.dilationW;
  const unsigned firstOffset =
      group * channels * perChannel - shape.flip * ((TAPS_DOWN - 1) * perTapDown + (TAPS_ACROSS - 1) * perTapAcross);

  unsigned nextTerm = firstTerm;
  float held[TILE_TERMS / X_ROWS][X_COPIES];
  auto placeOf = [&](Stage& stage, int i, int j) {
    return reinterpret_cast<float*>(stage.x[xRow + i]) + xColumn + j * X_LANES * LOAD_VECTOR;
  };
  auto startCopies = [&](Stage& stage) {
#pragma unroll
    for (int i = 0; i < FILTER_COPIES; ++i) {  // One element at a time, which lets the copy transpose.
#pragma unroll
      for (int j = 0; j < TILE_TERMS; j += FILTER_LANES)
        copyAsync<1>(reinterpret_cast<float*>(stage.filter[filterColumn + j]) + filterRow + i * FILTER_ROWS,
                     fromFilter[i] + j, nextTerm + filterColumn + j >= endTerm);
      fromFilter[i] += TILE_TERMS;
    }
#pragma unroll
    for (int i = 0; i < TILE_TERMS; i += X_ROWS) {
      const unsigned term = nextTerm + xRow + i;  // Terms are numbered as a filter stores them.
      const unsigned channel = term / TAPS, tap = term % TAPS;
      const unsigned down = tap / TAPS_ACROSS, across = tap % TAPS_ACROSS;
      const unsigned offset = firstOffset + channel * perChannel + down * perTapDown + across * perTapAcross;
      const unsigned needs = term < endTerm ? 1 << down | 1 << TAPS_DOWN << across : NO_TERM;
#pragma unroll
      for (int j = 0; j < X_COPIES; ++j) {
        const float* from = x + (windows[j].start + offset);
        if (HOLDS_X)
          held[i / X_ROWS][j] = windows[j].outside & needs ? 0 : __ldg(from);
        else
          copyAsync<LOAD_VECTOR>(placeOf(stage, i, j), from, windows[j].outside & needs);
      }
    }
    nextTerm += TILE_TERMS;
    asm volatile("cp.async.commit_group;");
  };
  auto storeHeld = [&](Stage& stage) {
#pragma unroll
    for (int i = 0; i < TILE_TERMS; i += X_ROWS)
#pragma unroll
      for (int j = 0; j < X_COPIES; ++j) *placeOf(stage, i, j) = held[i / X_ROWS][j];
  };

  const int depth = warp / (WARPS_DOWN * WARPS_ACROSS);
  const int threadRow = warp / WARPS_ACROSS % WARPS_DOWN * THREAD_FILTERS + lane / LANES_ACROSS;  // Both count quads.
  const int threadColumn = warp % WARPS_ACROSS * (2 * THREAD_PIXELS) + lane % LANES_ACROSS;
  auto load = [&](Fragments& fragments, const Stage& stage, int step) {
#pragma unroll
    for (int i = 0; i < THREAD_FILTERS / 4; ++i)
      fragments.filter[i] = stage.filter[depth * STEPS + step][threadRow + i * LANES_DOWN];
#pragma unroll
    for (int j = 0; j < THREAD_PIXELS / 4; ++j)
      fragments.x[j] = stage.x[depth * STEPS + step][threadColumn + j * LANES_ACROSS];
  };

#pragma unroll 1
  for (int stage = 0; stage < STAGES - 1; ++stage) {
    startCopies(stages[stage]);
    if (HOLDS_X) storeHeld(stages[stage]);
  }
  awaitCopies<STAGES - 2>();
  __syncthreads();  // Everyone's part of the first tile has arrived.

  float sums[THREAD_FILTERS][THREAD_PIXELS] = {};
  Fragments fragments[2];
  load(fragments[0], stages[0], 0);
  int reading = 0, writing = STAGES - 1;
#pragma unroll 1
  for (int termsLeft = endTerm - firstTerm; termsLeft > 0; termsLeft -= TILE_TERMS) {
#pragma unroll
    for (int step = 0; step < STEPS; ++step) {
      if (step == STEPS - 1) {
        if (HOLDS_X) storeHeld(stages[writing]);
        awaitCopies<STAGES - 2>();
        __syncthreads();  // The next tile has arrived, and everyone has read the last of this one.
        writing = reading;
        reading = reading + 1 == STAGES ? 0 : reading + 1;
      }
      load(fragments[(step + 1) % 2], stages[reading], (step + 1) % STEPS);
      if (step == 0) startCopies(stages[writing]);
      multiplyAdd(sums, fragments[step % 2]);
    }
  }
  awaitCopies<0>();
  __syncthreads();  // The stages are free, and the sums take their place.

  // A quad is stored from four consecutive registers. Adding 0 moves the sums there only now, which leaves the
  // compiler free to keep them where the main loop has no conflicts between register banks.
#pragma unroll
  for (int i = 0; i < THREAD_FILTERS; ++i)
#pragma unroll
    for (int j = 0; j < THREAD_PIXELS; j += 4)
      shared->sums[depth][4 * (threadRow + i / 4 * LANES_DOWN) + i % 4][threadColumn + j / 4 * LANES_ACROSS] = {
          sums[i][j] + 0, sums[i][j + 1] + 0, sums[i][j + 2] + 0, sums[i][j + 3] + 0};
  __syncthreads();  // Every warp's sums are there, to be added up and stored a row at a time.

  using Pack = Floats<STORE_VECTOR>;
  y += size_t(blockIdx.y) * pixels * shape.k;
  const int rows = min(TILE_FILTERS, filters - firstFilter);
#pragma unroll 1
  for (int column = threadIdx.x % Y_LANES; column < TILE_PIXELS / STORE_VECTOR; column += Y_LANES) {
    const unsigned pixel = firstPixel + column * STORE_VECTOR;
    if (pixel >= pixels) break;
    const unsigned first = pixel / plane * shape.k * plane + pixel % plane;
#pragma unroll 4
    for (int row = threadIdx.x / Y_LANES; row < rows; row += THREADS / Y_LANES) {
      const unsigned channel = group * filters + firstFilter + row;
      Pack& output = *reinterpret_cast<Pack*>(y + (first + channel * plane));
      Pack sum = reinterpret_cast<const Pack*>(shared->sums[0][row])[column], result = {};
#pragma unroll
      for (int other = 1; other < WARPS_DEEP; ++other) {
        const Pack part = reinterpret_cast<const Pack*>(shared->sums[other][row])[column];
#pragma unroll
        for (int i = 0; i < STORE_VECTOR; ++i) sum.at[i] += part.at[i];
      }
      if (beta != 0) result = output;
#pragma unroll
      for (int i = 0; i < STORE_VECTOR; ++i) {
        const float value = alpha * sum.at[i] + beta * result.at[i] + (BIAS_RELU ? bias[channel] : 0);
        result.at[i] = BIAS_RELU && value < 0 ? 0 : value;
      }
      output = result;
    }
  }
}
