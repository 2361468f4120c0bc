// A row stays in registers, so memory is read once and written once.
// A team of threads takes a row, and is as large as the row needs: a few lanes, or a whole block. A row that even a
// block cannot hold is taken in parts, as in `online`, and all parts but the last are read again.
#ifndef T
#define T float
#define SUM float  // The type that sums are kept in.
#endif
#ifndef THREADS
#define THREADS 256
#define TEAM 256  // A power of two up to 32, or all the block's threads.
#define LOADS 4
#define VECTOR 4  // Divides the columns.
#define ONE_PART 1
#endif

constexpr unsigned PART = TEAM * LOADS * VECTOR;

struct alignas(VECTOR * sizeof(T)) Pack {
  T at[VECTOR];
};

// Every thread of the team receives the result. Each use has a `combine` of its own type, and so its own `ofWarp`.
template <class Combine>
__device__ SUM overTeam(SUM value, Combine combine) {
  for (int distance = min(TEAM, 32) / 2; distance > 0; distance /= 2)
    value = combine(value, __shfl_xor_sync(~0u, value, distance));
  if constexpr (TEAM > 32) {
    __shared__ SUM ofWarp[THREADS / 32];
    if (threadIdx.x % 32 == 0) ofWarp[threadIdx.x / 32] = value;
    __syncthreads();  // Every warp has left its value.
    value = ofWarp[0];
    for (int warp = 1; warp < TEAM / 32; ++warp) value = combine(value, ofWarp[warp]);
  }
  return value;
}

__device__ SUM minusInfinity() { return __int_as_float(0xff800000); }
// What is taken from the values before exp. While all are −∞ it must not be, since ∞ − ∞ is NaN.
__device__ SUM shiftFor(SUM largest) { return largest == minusInfinity() ? 0 : largest; }

__device__ void load(SUM (&values)[LOADS * VECTOR], const T* row, unsigned first, unsigned columns) {
  Pack packs[LOADS];
#pragma unroll
  for (int i = 0; i < LOADS; ++i)
    packs[i] = *reinterpret_cast<const Pack*>(row + min(first + i * TEAM * VECTOR, columns - VECTOR));
#pragma unroll
  for (int i = 0; i < LOADS * VECTOR; ++i)
    values[i] = first + i / VECTOR * TEAM * VECTOR < columns ? SUM(packs[i / VECTOR].at[i % VECTOR]) : minusInfinity();
}

__global__ void __launch_bounds__(THREADS) tuned(const T* __restrict__ in, T* __restrict__ out, int rows, int columns) {
  // Teams beyond the last row repeat it, so that every lane comes to the shuffles.
  const size_t row = size_t(blockIdx.x) * (THREADS / TEAM) + threadIdx.x / TEAM;
  in += min(row, size_t(rows - 1)) * columns;
  const unsigned mine = threadIdx.x % TEAM * VECTOR;
  const int parts = ONE_PART ? 1 : (columns - 1) / PART + 1;

  SUM values[LOADS * VECTOR], largest = minusInfinity(), sum = 0;
  for (int part = 0; part < parts; ++part) {
    load(values, in, part * PART + mine, columns);
    const SUM before = largest;
#pragma unroll
    for (SUM value : values) largest = max(largest, value);
    if (!ONE_PART) sum *= exp(before - shiftFor(largest));
#pragma unroll
    for (SUM& value : values) sum += value = exp(value - shiftFor(largest));
  }
  const SUM ofRow = overTeam(largest, [](SUM a, SUM b) { return max(a, b); });
  SUM scale = exp(largest - ofRow);
  const SUM inverse = 1 / overTeam(sum * scale, [](SUM a, SUM b) { return a + b; });
  scale *= inverse;
  if (row >= rows) return;

  out += row * columns;
  for (int part = parts - 1; part >= 0; --part) {
    const unsigned first = part * PART + mine;
    if (part < parts - 1) {
      load(values, in, first, columns);
#pragma unroll
      for (SUM& value : values) value = exp(value - ofRow);
      scale = inverse;
    }
#pragma unroll
    for (int i = 0; i < LOADS; ++i) {
      Pack result;
      for (int j = 0; j < VECTOR; ++j) result.at[j] = T(values[i * VECTOR + j] * scale);
      if (first + i * TEAM * VECTOR < columns) *reinterpret_cast<Pack*>(out + first + i * TEAM * VECTOR) = result;
    }
  }
}
