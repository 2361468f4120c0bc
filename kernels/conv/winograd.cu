// Rung 4 for f32: Winograd's method, which needs fewer multiplications. For NCHW, with strides and dilations of 1.
// Convolving is multiplying polynomials, and polynomials multiply point by point. So take a tile of POINTS x POINTS
// inputs and a filter to as many points, multiply there, and come back. With 6 points and a 3 x 3 filter, 4 x 4 outputs
// take 36 multiplications and not 144. The sum over the channels is made at the points, where it is one plain matrix
// product for each point: gathered.cu computes those, between the two kernels of this file.
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef POINTS
#define POINTS 6
#define TAPS 3  // Down and across.
#endif

constexpr int OUTPUTS = POINTS - TAPS + 1, THREADS = 128;

struct Shape {
  int n, c, h, w, k, r, s, p, q;  // x is n x c x h x w, a filter is r x s, and y is n x k x p x q.
  int padH, padW, strideH, strideW, dilationH, dilationW, groups;
  int flip;  // 1 for a true convolution, 0 for cross-correlation.
};

// The compiler works out the three transforms from the points. Those near 1 in size round least. The last point is
// infinity, where a polynomial's value is its leading coefficient.
enum class Of { Input,
                Filter,
                Output };

__host__ __device__ constexpr float coefficient(Of transform, int point, int power) {
  constexpr double AT[] = {0, 1, -1, 2, -0.5, -2, 0.5};
  const bool infinite = point == POINTS - 1;
  double vanishing[POINTS] = {1}, scale = 1, raised = 1;  // The polynomial that is 0 at all other finite points.
  for (int other = 0; other < POINTS - 1; ++other) {
    if (other == point) continue;
    for (int i = POINTS - 1; i >= 0; --i) vanishing[i] = (i > 0 ? vanishing[i - 1] : 0) - AT[other] * vanishing[i];
    if (!infinite) scale *= AT[point] - AT[other];
  }
  if (transform == Of::Input) return vanishing[power];
  if (infinite) return power == (transform == Of::Filter ? TAPS : OUTPUTS) - 1;
  for (int i = 0; i < power; ++i) raised *= AT[point];
  return transform == Of::Filter ? raised / scale : raised;
}

template <Of TRANSFORM, int TO, int FROM>
struct Matrix {
  float at[TO][FROM] = {};
  __host__ __device__ constexpr Matrix() {
    for (int i = 0; i < TO; ++i)
      for (int j = 0; j < FROM; ++j)
        at[i][j] = TRANSFORM == Of::Output ? coefficient(TRANSFORM, j, i) : coefficient(TRANSFORM, i, j);
  }
};

// Transforms each row, and makes it a column. Done twice, that transforms a tile both ways.
template <Of TRANSFORM, int TO, int FROM, int ROWS>
__device__ void transformRows(const float (&in)[ROWS][FROM], float (&out)[TO][ROWS]) {
  constexpr Matrix<TRANSFORM, TO, FROM> matrix;
#pragma unroll
  for (int row = 0; row < ROWS; ++row)
#pragma unroll
    for (int i = 0; i < TO; ++i) {
      float sum = -0.0f;  // Adding to this zero changes nothing, so it costs no instruction.
#pragma unroll
      for (int j = 0; j < FROM; ++j)
        if (matrix.at[i][j] != 0) sum += matrix.at[i][j] * in[row][j];
      out[i][row] = sum;
    }
}

template <Of TRANSFORM, int TO, int FROM>
__device__ void transform(const float (&in)[FROM][FROM], float (&out)[TO][TO]) {
  float half[TO][FROM];
  transformRows<TRANSFORM>(in, half);
  transformRows<TRANSFORM>(half, out);
}

// A thread's tile of one channel. Each channel has a row of `tiles`, which was rounded up to whole quads.
struct alignas(16) Tile {
  unsigned channel, image, top, left;
};

__device__ Tile tileOf(unsigned index, unsigned tiles, const Shape& shape) {
  const unsigned down = (shape.p - 1) / OUTPUTS + 1, across = (shape.q - 1) / OUTPUTS + 1, tile = index % tiles;
  return {index / tiles, tile / across / down, tile / across % down * OUTPUTS, tile % across * OUTPUTS};
}

// Makes xAtPoints[point][channel][tile]. The threads that follow make filterAtPoints[point][filter][channel].
__global__ void __launch_bounds__(THREADS)
    toPoints(const float* x, const float* filter, float* xAtPoints, float* filterAtPoints, Shape shape, int tiles) {
  const unsigned inputs = shape.c * tiles, weights = shape.k * (shape.c / shape.groups);
  const unsigned index = blockIdx.x * THREADS + threadIdx.x;
  if (index >= inputs + weights) return;
  float atPoints[POINTS][POINTS];
  if (index < inputs) {
    const Tile tile = tileOf(index, tiles, shape);
    const unsigned top = tile.top - shape.padH, left = tile.left - shape.padW;  // Negative ones wrap.
    const unsigned corner = ((tile.image * shape.c + tile.channel) * shape.h + top) * shape.w + left;
    float values[POINTS][POINTS];
#pragma unroll
    for (int i = 0; i < POINTS; ++i) {
      const float* row = x + int(corner + i * shape.w);
#pragma unroll
      for (int j = 0; j < POINTS; ++j)
        values[i][j] = tile.image < shape.n && top + i < shape.h && left + j < shape.w ? row[j] : 0;
    }
    transform<Of::Input>(values, atPoints);
  } else {
    filter += (index - inputs) * TAPS * TAPS;
    float values[TAPS][TAPS];
#pragma unroll
    for (int tap = 0; tap < TAPS * TAPS; ++tap)
      values[tap / TAPS][tap % TAPS] = filter[shape.flip ? TAPS * TAPS - 1 - tap : tap];
    transform<Of::Filter>(values, atPoints);
  }
  float* to = index < inputs ? xAtPoints + index : filterAtPoints + (index - inputs);
  const unsigned perPoint = index < inputs ? inputs : weights;
#pragma unroll
  for (int point = 0; point < POINTS * POINTS; ++point) to[point * perPoint] = atPoints[point / POINTS][point % POINTS];
}

struct alignas(OUTPUTS == 4 ? 16 : 4) Row {
  float at[OUTPUTS];
};

// Reads yAtPoints[point][filter][tile]. A thread transforms a tile, but neighbouring threads should store neighbouring
// pixels, so the tiles change hands in shared memory.
__global__ void __launch_bounds__(THREADS)
    fromPoints(const float* yAtPoints, const float* bias, float* y, Shape shape, int tiles, float alpha, float beta) {
  __shared__ Row rows[OUTPUTS][THREADS];
  __shared__ Tile places[THREADS];

  const unsigned index = blockIdx.x * THREADS + threadIdx.x, perPoint = shape.k * tiles;
  places[threadIdx.x] = tileOf(index, tiles, shape);
  if (index < perPoint) {
    float atPoints[POINTS][POINTS], sums[OUTPUTS][OUTPUTS];
#pragma unroll
    for (int point = 0; point < POINTS * POINTS; ++point)
      atPoints[point / POINTS][point % POINTS] = yAtPoints[point * perPoint + index];
    transform<Of::Output>(atPoints, sums);
#pragma unroll
    for (int i = 0; i < OUTPUTS; ++i)
#pragma unroll
      for (int j = 0; j < OUTPUTS; ++j) rows[i][threadIdx.x].at[j] = sums[i][j];
  }
  __syncthreads();  // All the block's tiles are there.

#pragma unroll
  for (int turn = 0; turn < OUTPUTS; ++turn) {
    const unsigned column = turn * THREADS + threadIdx.x, owner = column / OUTPUTS, j = column % OUTPUTS;
    const Tile tile = places[owner];
    if (tile.channel >= shape.k || tile.image >= shape.n || tile.left + j >= shape.q) continue;
    float* output = y + (((tile.image * shape.k + tile.channel) * shape.p + tile.top) * shape.q + tile.left + j);
    const float shift = BIAS_RELU ? bias[tile.channel] : 0;
#pragma unroll
    for (int i = 0; i < OUTPUTS; ++i, output += shape.q) {
      if (tile.top + i >= shape.p) break;
      const float value = alpha * rows[i][owner].at[j] + (beta != 0 ? beta * *output : 0) + shift;
      *output = BIAS_RELU && value < 0 ? 0 : value;
    }
  }
}
