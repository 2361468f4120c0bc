// Every warp takes as many entries as every other, wherever the rows begin and end.
// A lane multiplies a few neighbouring entries, and adds them up row by row. What it has of an unfinished row is
// passed on to the next lanes by a scan. Only a row that crosses into another warp's share needs atomics.
#ifndef ITEMS
#define ITEMS 8  // The entries of a lane: a multiple of 4.
#define THREADS 128
#endif

constexpr int SHARE = 32 * ITEMS;

__global__ void tuned(const int* __restrict__ starts, const int* __restrict__ indices, const float* __restrict__ a,
                      const float* __restrict__ x, float* __restrict__ y, const int* __restrict__ firstRows, int rows,
                      int entries) {
  const int lane = threadIdx.x % 32;
  const size_t share = (size_t(blockIdx.x) * blockDim.x + threadIdx.x) / 32;
  if (share * SHARE >= entries) return;
  const unsigned base = share * SHARE, first = base + lane * ITEMS;
  const bool isLast = (share + 1) * SHARE >= entries;
  const int firstRow = firstRows[share], lastRow = isLast ? rows - 1 : firstRows[share + 1];

  // __ldcs tells the caches that the matrix will not be wanted again, which leaves them to x.
  alignas(16) int columns[ITEMS];
  alignas(16) float terms[ITEMS];
  float factors[ITEMS];
  if (!isLast) {
#pragma unroll
    for (int i = 0; i < ITEMS; i += 4) {
      *reinterpret_cast<int4*>(columns + i) = __ldcs(reinterpret_cast<const int4*>(indices + first + i));
      *reinterpret_cast<float4*>(terms + i) = __ldcs(reinterpret_cast<const float4*>(a + first + i));
    }
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) factors[i] = x[columns[i]];
  } else {
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) {
      terms[i] = first + i < entries ? a[first + i] : 0;
      factors[i] = first + i < entries ? x[indices[first + i]] : 0;
    }
  }

  // While x is on its way, the lanes go through the share's rows together, and mark the last entry of each.
  __shared__ alignas(16) int marks[THREADS / 32][SHARE];
  int* const rowEndingAt = marks[threadIdx.x / 32];
#pragma unroll
  for (int i = 0; i < ITEMS; ++i) rowEndingAt[lane * ITEMS + i] = -1;
  __syncwarp();
  for (unsigned row = firstRow + lane; row <= lastRow; row += 32) {
    const unsigned end = __ldcs(starts + row + 1);
    if (end > __ldcs(starts + row) && end - base <= SHARE) rowEndingAt[end - base - 1] = row;
  }
  __syncwarp();

  // The first row that ends in this lane may have begun in another, and waits for the scan.
  int headRow = -1;
  float head = 0, sum = 0;
#pragma unroll
  for (int i = 0; i < ITEMS; ++i) {
    sum += terms[i] * factors[i];
    const int row = rowEndingAt[lane * ITEMS + i];
    if (row < 0) continue;
    if (headRow >= 0) {
      __stcs(y + row, sum);
    } else {
      headRow = row;
      head = sum;
    }
    sum = 0;
  }

  // A scan that starts afresh at each lane in which a row ends.
  const unsigned enders = __ballot_sync(~0u, headRow >= 0);
  const int reach = __clz((enders | 1) << (31 - lane));
  for (int distance = 1; distance < 32; distance *= 2) {
    const float below = __shfl_up_sync(~0u, sum, distance);
    if (distance <= reach) sum += below;
  }
  const float carried = __shfl_up_sync(~0u, sum, 1);
  if (lane > 0) head += carried;
  if (headRow == firstRow) atomicAdd(&y[headRow], head);
  if (headRow > firstRow) __stcs(y + headRow, head);
  if (lane == 31 && !isLast) atomicAdd(&y[lastRow], sum);
}
