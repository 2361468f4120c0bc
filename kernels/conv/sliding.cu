// Rung 3 for f32: a window that slides through registers. For NCHW.
// A matrix product fetches an input again for every tap, which only pays when many filters share it. With few filters,
// or few channels, it is better to use what the product forgets: that windows overlap. A thread takes a run of pixels
// down a column of y. It loads a column of x once, and uses each value for all the taps and filters that meet it.
// Neighbouring threads take neighbouring columns, so loads and stores coalesce whatever the width.
// The layer's sizes are fixed when the kernel is compiled, which turns most addresses into constant offsets.
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef RESIDUAL  // Whether beta is other than 0.
#define RESIDUAL 0
#endif
#ifndef CHANNELS
#define CHANNELS 3  // Both in one group.
#define FILTERS 64
#define GROUPS 1
#define HEIGHT 224
#define WIDTH 224
#define TAPS_DOWN 7
#define TAPS_ACROSS 7
#define PAD_H 3
#define PAD_W 3
#define STRIDE_H 2
#define STRIDE_W 2
#define DILATION_H 1
#define DILATION_W 1
#define FLIP 0  // 1 for a true convolution, 0 for cross-correlation.
#endif
#ifndef RUN
#define RUN 4
#define THREAD_FILTERS 16
#define CHUNK 3  // The channels whose weights are in shared memory at once.
#define SLICES 1
#define UNROLL 1
#define BLOCKS_PER_SM 4
#endif

constexpr int UNROLL_STEPS = UNROLL;
constexpr int THREADS = 128, TAPS = TAPS_DOWN * TAPS_ACROSS, TERMS = CHANNELS * TAPS;
constexpr int P = (HEIGHT + 2 * PAD_H - (TAPS_DOWN - 1) * DILATION_H - 1) / STRIDE_H + 1;
constexpr int Q = (WIDTH + 2 * PAD_W - (TAPS_ACROSS - 1) * DILATION_W - 1) / STRIDE_W + 1;
constexpr int RUNS = (P - 1) / RUN + 1, FILTER_TILES = (FILTERS - 1) / THREAD_FILTERS + 1;
constexpr int SLICE_CHANNELS = (CHANNELS - 1) / SLICES + 1;
constexpr int SPAN = (RUN - 1) * STRIDE_H + (TAPS_DOWN - 1) * DILATION_H + 1;  // The rows of x under a run.
// The threads of a block share their filters. Those that have just one, as in a depthwise layer, gain nothing by that.
constexpr bool SHARES = THREAD_FILTERS > 1;

struct alignas(SHARES ? 16 : 4) Weights {
  float at[THREAD_FILTERS + (SHARES ? 4 : 0)];  // Of one term. The padding spreads a filter over the banks.
};

struct Column {
  float at[SPAN];
};

// blockIdx.y cuts the channels into slices, which sum-slices.cu adds up.
__global__ void __launch_bounds__(THREADS, BLOCKS_PER_SM)
    sliding(const float* __restrict__ x, const float* __restrict__ filter, const float* bias, float* y, int images,
            float alpha, float beta) {
  __shared__ Weights weights[SHARES ? CHUNK * TAPS : 1];

  constexpr unsigned TILES = GROUPS * FILTER_TILES, PER_IMAGE = RUNS * Q;
  const unsigned thread = (SHARES ? blockIdx.x / TILES : blockIdx.x) * THREADS + threadIdx.x;
  const unsigned tile = SHARES ? blockIdx.x % TILES : thread / PER_IMAGE % TILES;
  const unsigned image = thread / PER_IMAGE / (SHARES ? 1 : TILES);
  const unsigned group = tile / FILTER_TILES, firstFilter = tile % FILTER_TILES * THREAD_FILTERS;
  const unsigned firstRow = thread % PER_IMAGE / Q * RUN, column = thread % Q;
  if (blockIdx.y >= SLICES) return;
  const int firstChannel = SLICES == 1 ? 0 : blockIdx.y * SLICE_CHANNELS;
  const int endChannel = min(firstChannel + SLICE_CHANNELS, CHANNELS);
  const int filters = FILTERS % THREAD_FILTERS == 0 ? THREAD_FILTERS : FILTERS - firstFilter;
  filter += (group * FILTERS + firstFilter) * TERMS;

  const unsigned top = firstRow * STRIDE_H - PAD_H, left = column * STRIDE_W - PAD_W;
  x += (ptrdiff_t(image * GROUPS + group) * CHANNELS * HEIGHT + int(top)) * WIDTH + int(left);
  unsigned rowsInside = 0;  // A bit for each. Negative rows and columns wrap, and so are too large.
  static_assert(SPAN <= 32);
#pragma unroll
  for (int i = 0; i < SPAN; ++i) rowsInside |= unsigned(image < images && top + i < HEIGHT) << i;
  auto load = [&](int channel, int across) {
    const float* from = x + channel * HEIGHT * WIDTH + across * DILATION_W;
    const unsigned inside = channel < endChannel && left + across * DILATION_W < WIDTH ? rowsInside : 0;
    Column values;
#pragma unroll
    for (int i = 0; i < SPAN; ++i) values.at[i] = inside >> i & 1 ? from[ptrdiff_t(i) * WIDTH] : 0;
    return values;
  };

  float sums[THREAD_FILTERS][RUN] = {};
  Column next = load(firstChannel, 0);
  for (int chunk = firstChannel; chunk < endChannel; chunk += CHUNK) {
    const int channels = min(CHUNK, endChannel - chunk);
    if (SHARES) {
      __syncthreads();  // Everyone has finished with the last weights.
#pragma unroll 1
      for (int term = threadIdx.x; term < channels * TAPS; term += THREADS) {
        const float* from = filter + chunk * TAPS + term;
#pragma unroll
        for (int j = 0; j < THREAD_FILTERS; ++j) weights[term].at[j] = j < filters ? from[size_t(j) * TERMS] : 0;
      }
      __syncthreads();  // The weights are complete before anyone reads them.
    }

#pragma unroll UNROLL_STEPS
    for (int step = 0, channel = 0, across = 0; step < channels * TAPS_ACROSS; ++step) {
      const Column values = next;
      const int first = channel * TAPS + (FLIP ? TAPS - 1 - across : across);
      if (++across == TAPS_ACROSS) across = 0, ++channel;
      next = load(chunk + channel, across);  // On its way while this column is used.
#pragma unroll
      for (int down = 0; down < TAPS_DOWN; ++down) {
        const int term = first + (FLIP ? -down : down) * TAPS_ACROSS;
        const Weights weight = SHARES ? weights[term] : Weights{filter[chunk * TAPS + term]};
#pragma unroll
        for (int j = 0; j < THREAD_FILTERS; ++j)
#pragma unroll
          for (int turn = 0; turn < RUN; ++turn) {
            const int i = j % 2 == 0 ? turn : RUN - 1 - turn;  // Down and up again, to reuse an operand at the turn.
            sums[j][i] += weight.at[j] * values.at[i * STRIDE_H + down * DILATION_H];
          }
      }
    }
  }

  if (image >= images) return;
  y += size_t(blockIdx.y) * images * GROUPS * FILTERS * P * Q;
  y += (((image * GROUPS + group) * FILTERS + firstFilter) * P + firstRow) * Q + column;
#pragma unroll
  for (int j = 0; j < THREAD_FILTERS; ++j) {
    if (j >= filters) break;
#pragma unroll
    for (int i = 0; i < RUN; ++i) {
      if (P % RUN != 0 && firstRow + i >= P) continue;
      float& output = y[(size_t(j) * P + i) * Q];
      float value = alpha * sums[j][i];
      if (RESIDUAL) value += beta * output;
      if (BIAS_RELU) value += bias[group * FILTERS + firstFilter + j];
      output = BIAS_RELU && value < 0 ? 0 : value;
    }
  }
}
