// A block takes its tile through many layers. A thread keeps
// the points below and above its own in registers, so each
// is loaded once, and not three times.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

constexpr int W = 32, H = 8;  // A block, and its tile.
constexpr int STEPS = 16;     // The layers that it takes.

__global__ void marching(const T* in, T* out,
                         int width, int height, int depth) {
  __shared__ T tile[H + 2][W + 2];
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
  size_t x = size_t(blockIdx.x) * W + threadIdx.x;
  size_t y = size_t(blockIdx.y) * H + threadIdx.y;
  size_t first = blockIdx.z * STEPS;
  size_t layer = size_t(width) * height;
  size_t i = first * layer + y * width + x;
  bool exists = x < width && y < height && first < depth;

  T below = 0.f, here = 0.f, above = 0.f;
  if (exists && first > 0) below = in[i - layer];
  if (exists) here = in[i];
  for (size_t z = first; z < first + STEPS && z < depth; ++z) {
    bool inside = x > 0 && x < width - 1 &&
                  y > 0 && y < height - 1 &&
                  (depth == 1 || (z > 0 && z < depth - 1));
    if (exists && z + 1 < depth) above = in[i + layer];
    tile[ty][tx] = here;
    if (inside) {  // The tile's edges fetch the halo.
      if (tx == 1) tile[ty][0] = in[i - 1];
      if (tx == W) tile[ty][W + 1] = in[i + 1];
      if (ty == 1) tile[0][tx] = in[i - width];
      if (ty == H) tile[H + 1][tx] = in[i + width];
    }
    __syncthreads();  // All have loaded: now read.

    if (inside) {
      auto pull = [&](T other) { return SUM(other) - SUM(here); };
      SUM change =
          pull(tile[ty][tx - 1]) + pull(tile[ty][tx + 1]) +
          pull(tile[ty - 1][tx]) + pull(tile[ty + 1][tx]);
      if (depth > 1) change += pull(below) + pull(above);
      out[i] = SUM(here) + change / 8;
    } else if (exists) {
      out[i] = here;
    }
    __syncthreads();  // All have read: now load again.
    below = here;
    here = above;
    i += layer;
  }
}
