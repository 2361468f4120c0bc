// A stencil at the speed of a copy.
// A thread takes 16 bytes of a row through a few layers, and asks for all of them before it uses one. The neighbours
// within a layer were just loaded by the threads around it, so L1 has them, and no barrier is needed. The layers of a
// flat grid are its rows.
#ifndef T
#define T float
#define SUM float  // The type that sums are kept in.
#endif
#ifndef STEPS
#define STEPS 4   // The layers that a thread takes.
#define VECTOR 4  // Divides the width.
#define FLAT 0
#endif

struct alignas(VECTOR * sizeof(T)) Pack {
  T at[VECTOR];
};

__device__ Pack packAt(const T* place) { return *reinterpret_cast<const Pack*>(place); }

__global__ void tuned(const T* __restrict__ in, T* __restrict__ out, int width, int height, int depth) {
  const unsigned rows = FLAT ? 1 : height, layers = FLAT ? height : depth;
  // Blocks are numbered along x alone, since a grid is short along y and z.
  const unsigned across = (width / VECTOR - 1) / blockDim.x + 1, down = (rows - 1) / blockDim.y + 1;
  const unsigned x = (blockIdx.x % across * blockDim.x + threadIdx.x) * VECTOR;
  const unsigned y = blockIdx.x / across % down * blockDim.y + threadIdx.y;
  const size_t firstLayer = size_t(blockIdx.x / across / down) * STEPS;
  if (x >= width || y >= rows || firstLayer >= layers) return;
  const unsigned layer = rows * width, inLayer = y * width + x;  // A tensor has under 2³¹ elements.
  const bool isEdgeRow = !FLAT && (y == 0 || y == rows - 1);

  // Where a neighbour is missing, the point itself is loaded and not used. That needs no branch between the loads.
  const int toWest = x > 0 ? -1 : 0, toEast = x + VECTOR < width ? VECTOR : 0, toRow = isEdgeRow ? 0 : width;
  Pack column[STEPS + 2];
#pragma unroll
  for (int i = 0; i < STEPS + 2; ++i)
    column[i] = packAt(in + (min(max(unsigned(firstLayer) + i, 1u) - 1, layers - 1) * layer + inLayer));

#pragma unroll
  for (int i = 0; i < STEPS; ++i) {
    const unsigned z = firstLayer + i;
    const unsigned at = min(z, layers - 1) * layer + inLayer;
    const Pack here = column[i + 1];
    const Pack north = FLAT ? here : packAt(in + (at - toRow)), south = FLAT ? here : packAt(in + (at + toRow));
    const T west = in[at + toWest], east = in[at + toEast];
    Pack result;
#pragma unroll
    for (int j = 0; j < VECTOR; ++j) {
      const SUM centre = here.at[j];
      SUM change = (SUM(j > 0 ? here.at[j - 1] : west) - centre) + (SUM(j + 1 < VECTOR ? here.at[j + 1] : east) - centre);
      change += (SUM(column[i].at[j]) - centre) + (SUM(column[i + 2].at[j]) - centre);
      if (!FLAT) change += (SUM(north.at[j]) - centre) + (SUM(south.at[j]) - centre);
      const bool isEdge = isEdgeRow || z == 0 || z == layers - 1 || x + j == 0 || x + j == width - 1;
      result.at[j] = isEdge ? here.at[j] : T(centre + change / 8);
    }
    if (z < layers) *reinterpret_cast<Pack*>(out + at) = result;
  }
}
