// WRONG on purpose: each thread loads only its own point.
// The threads at a tile's edge then read a halo that nobody
// has filled.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

constexpr int W = 32, H = 8;  // A block, and its tile.

__global__ void noHalo(const T* in, T* out,
                       int width, int height, int depth) {
  __shared__ T tile[H + 2][W + 2];
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
  size_t x = size_t(blockIdx.x) * W + threadIdx.x;
  size_t y = size_t(blockIdx.y) * H + threadIdx.y;
  size_t z = blockIdx.z, layer = size_t(width) * height;
  size_t i = z * layer + y * width + x;
  bool exists = x < width && y < height && z < depth;
  bool inside = x > 0 && x < width - 1 &&
                y > 0 && y < height - 1 &&
                (depth == 1 || (z > 0 && z < depth - 1));

  if (exists) tile[ty][tx] = in[i];
  __syncthreads();  // All have loaded: now read.

  if (exists && !inside) out[i] = tile[ty][tx];
  if (!inside) return;
  SUM centre = tile[ty][tx];
  auto pull = [&](T other) { return SUM(other) - centre; };
  SUM change = pull(tile[ty][tx - 1]) + pull(tile[ty][tx + 1]) +
               pull(tile[ty - 1][tx]) + pull(tile[ty + 1][tx]);
  if (depth > 1)
    change += pull(in[i - layer]) + pull(in[i + layer]);
  out[i] = centre + change / 8;
}
