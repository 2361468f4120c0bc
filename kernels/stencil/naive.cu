// A thread for each point, which reads all its neighbours
// from global memory: 5 loads a point, or 7 with depth.
#ifndef T
#define T float    // The type of the elements,
#define SUM float  // and of their sums.
#endif

__global__ void naive(const T* in, T* out,
                      int width, int height, int depth) {
  size_t x = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
  size_t y = size_t(blockIdx.y) * blockDim.y + threadIdx.y;
  size_t z = size_t(blockIdx.z) * blockDim.z + threadIdx.z;
  if (x >= width || y >= height || z >= depth) return;
  size_t layer = size_t(width) * height;
  size_t i = z * layer + y * width + x;
  bool inside = x > 0 && x < width - 1 &&
                y > 0 && y < height - 1 &&
                (depth == 1 || (z > 0 && z < depth - 1));
  if (!inside) {
    out[i] = in[i];
    return;
  }
  SUM centre = in[i];
  auto pull = [&](T other) { return SUM(other) - centre; };
  SUM change = pull(in[i - 1]) + pull(in[i + 1]) +
               pull(in[i - width]) + pull(in[i + width]);
  if (depth > 1)
    change += pull(in[i - layer]) + pull(in[i + layer]);
  out[i] = centre + change / 8;
}
