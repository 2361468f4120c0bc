// For channels-last layers in which each channel has one filter of its own. Nothing is summed over channels, so there
// is no matrix product to tile. Neighbouring threads take neighbouring channels, VECTOR each, and keep their weights in
// registers. A thread makes a patch of outputs, and loads each input under it once, for all the taps that meet it.
// The layer is known when this is compiled, so the loops unroll and every division is by a constant.
#ifndef T
#define T float
#endif
#ifndef SUM  // The type that sums are kept in.
#define SUM T
#endif
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef RESIDUAL  // 1 when beta is not 0.
#define RESIDUAL 0
#endif
#ifndef LAYER  // The members of Shape.
#define LAYER 8, 64, 56, 56, 64, 3, 3, 56, 56, 1, 1, 1, 1, 1, 1, 64, 0
#define VECTOR 4
#define PATCH_ROWS 4
#define PATCH_COLUMNS 2
#endif

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};
constexpr Shape shape = {LAYER};
constexpr int TAPS = shape.r * shape.s;

struct alignas(VECTOR * sizeof(T)) Pack {
  T at[VECTOR];
};

// A pack, or zeros. Choosing between whole words saves taking 16-bit elements apart and putting them together again.
template <int WORDS = sizeof(Pack) / 4>
__device__ Pack loadIf(bool inside, const Pack* from) {
  if constexpr (WORDS == 0) {
    return inside ? *from : Pack{};
  } else {
    struct alignas(4 * WORDS) Words {
      unsigned at[WORDS];
    } words = {};
    if (inside) words = *reinterpret_cast<const Words*>(from);
#pragma unroll
    for (unsigned& word : words.at) asm("" : "+r"(word));
    return reinterpret_cast<Pack&>(words);
  }
}

// One side of the patches. A patch's outputs lie as far apart as the taps do, or they would share no inputs.
template <int OUTPUTS, int PATCH, int TAPS_ALONG, int STRIDE, int DILATION>
struct Side {
  static constexpr unsigned APART = PATCH > 1 ? DILATION : 1, PATCHES = ((OUTPUTS - 1) / (PATCH * APART) + 1) * APART;
  static constexpr int INPUTS = (PATCH - 1) * STRIDE + TAPS_ALONG;
  __device__ static unsigned firstOutput(unsigned patch) { return patch / APART * PATCH * APART + patch % APART; }
};
using Down = Side<shape.p, PATCH_ROWS, shape.r, shape.strideH, shape.dilationH>;
using Across = Side<shape.q, PATCH_COLUMNS, shape.s, shape.strideW, shape.dilationW>;

__global__ void __launch_bounds__(128) depthwise(const Pack* __restrict__ x, const Pack* __restrict__ filter,
                                                 const Pack* __restrict__ bias, Pack* y, SUM alpha, SUM beta) {
  constexpr unsigned PACKS = shape.c / VECTOR;
  const size_t thread = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (thread >= size_t(shape.n) * Down::PATCHES * Across::PATCHES * PACKS) return;
  const unsigned pack = unsigned(thread) % PACKS, patch = unsigned(thread) / PACKS, image = patch / Across::PATCHES / Down::PATCHES;
  const unsigned firstRow = Down::firstOutput(patch / Across::PATCHES % Down::PATCHES), firstColumn = Across::firstOutput(patch % Across::PATCHES);

  Pack stored[TAPS];  // VECTOR whole filters, one after another.
#pragma unroll
  for (int i = 0; i < TAPS; ++i) stored[i] = filter[pack * TAPS + i];
  auto weight = [&](int channel, int tap) {
    const int at = channel * TAPS + (shape.flip ? TAPS - 1 - tap : tap);
    return SUM(stored[at / VECTOR].at[at % VECTOR]);
  };

  const unsigned top = firstRow * shape.strideH - shape.padH, left = firstColumn * shape.strideW - shape.padW;
  const Pack* corner = x + ((1ll * image * shape.h + int(top)) * shape.w + int(left)) * PACKS + pack;
  SUM sums[PATCH_ROWS][PATCH_COLUMNS][VECTOR] = {};
#pragma unroll
  for (int down = 0; down < Down::INPUTS; ++down)
#pragma unroll
    for (int across = 0; across < Across::INPUTS; ++across) {
      // Negative rows and columns wrap, and fail the test.
      const Pack inputs = loadIf(top + down * shape.dilationH < shape.h && left + across * shape.dilationW < shape.w,
                                 corner + (1ll * down * shape.dilationH * shape.w + across * shape.dilationW) * PACKS);
#pragma unroll
      for (int output = 0; output < PATCH_ROWS * PATCH_COLUMNS; ++output) {
        const int i = output / PATCH_COLUMNS, j = output % PATCH_COLUMNS, r = down - i * shape.strideH, s = across - j * shape.strideW;
        if (r < 0 || r >= shape.r || s < 0 || s >= shape.s) continue;
#pragma unroll
        for (int e = 0; e < VECTOR; ++e) sums[i][j][e] += SUM(inputs.at[e]) * weight(e, r * shape.s + s);
      }
    }

  Pack biases = {};
  if (BIAS_RELU) biases = bias[pack];
#pragma unroll
  for (int i = 0; i < PATCH_ROWS; ++i)
#pragma unroll
    for (int j = 0; j < PATCH_COLUMNS; ++j) {
      const unsigned row = firstRow + i * Down::APART, column = firstColumn + j * Across::APART;
      if (row >= shape.p || column >= shape.q) continue;
      Pack& output = y[((image * shape.p + row) * shape.q + column) * PACKS + pack];
      Pack result = {};
      if (RESIDUAL) result = output;
#pragma unroll
      for (int e = 0; e < VECTOR; ++e) {
        SUM sum = alpha * sums[i][j][e];
        if (RESIDUAL) sum += beta * SUM(result.at[e]);
        if (BIAS_RELU) sum += SUM(biases.at[e]);
        result.at[e] = BIAS_RELU && T(sum) < T(0) ? T(0) : T(sum);
      }
      output = result;
    }
}
