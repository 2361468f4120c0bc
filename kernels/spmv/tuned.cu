// Every warp takes as many entries as every other, wherever the rows begin and end.
// A lane multiplies a few neighbouring entries, and adds them up row by row. What it has of an unfinished row is
// passed on to the next lanes by a scan. Only a row that crosses into another warp's share needs atomics.
#ifndef ITEMS
#define ITEMS 8  // The entries of a lane: a multiple of 4.
#endif

constexpr int SHARE = 32 * ITEMS;

// The row that holds an entry, which is one of low…high.
__device__ int rowOf(int entry, const int* starts, int low, int high) {
  while (low < high) {
    const int middle = high - (high - low) / 2;
    if (starts[middle] <= entry)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

__global__ void tuned(const int* __restrict__ starts, const int* __restrict__ indices, const float* __restrict__ a,
                      const float* __restrict__ x, float* __restrict__ y, const int* __restrict__ firstRows, int rows,
                      int entries) {
  const int lane = threadIdx.x % 32;
  const size_t share = (size_t(blockIdx.x) * blockDim.x + threadIdx.x) / 32;
  if (share * SHARE >= entries) return;
  const unsigned first = share * SHARE + lane * ITEMS;
  const bool isLast = (share + 1) * SHARE >= entries;
  const int firstRow = firstRows[share], lastRow = isLast ? rows - 1 : firstRows[share + 1];

  // __ldcs tells the caches that the matrix will not be wanted again, which leaves them to x.
  alignas(16) int columns[ITEMS];
  alignas(16) float terms[ITEMS];
  if (!isLast) {
#pragma unroll
    for (int i = 0; i < ITEMS; i += 4) {
      *reinterpret_cast<int4*>(columns + i) = __ldcs(reinterpret_cast<const int4*>(indices + first + i));
      *reinterpret_cast<float4*>(terms + i) = __ldcs(reinterpret_cast<const float4*>(a + first + i));
    }
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) terms[i] *= x[columns[i]];
  } else {
#pragma unroll
    for (int i = 0; i < ITEMS; ++i) terms[i] = first + i < entries ? a[first + i] * x[indices[first + i]] : 0;
  }

  // The first row that ends in this lane may have begun in another, and waits for the scan.
  int row = rowOf(min(first, entries - 1), starts, firstRow, lastRow), end = starts[row + 1];
  const int headRow = row;
  float head = 0, sum = 0;
  bool endsRow = false;
#pragma unroll
  for (int i = 0; i < ITEMS; ++i) {
    sum += terms[i];
    if (first + i + 1 != end) continue;
    if (endsRow)
      y[row] = sum;
    else
      head = sum;
    endsRow = true;
    sum = 0;
    if (i + 1 == ITEMS || end == entries) continue;
    if (starts[++row + 1] == end) row = rowOf(end, starts, row, lastRow);  // Over empty rows.
    end = starts[row + 1];
  }

  // A scan that starts afresh at each lane in which a row ends.
  const unsigned enders = __ballot_sync(~0u, endsRow);
  const int reach = __clz((enders | 1) << (31 - lane));
  for (int distance = 1; distance < 32; distance *= 2) {
    const float below = __shfl_up_sync(~0u, sum, distance);
    if (distance <= reach) sum += below;
  }
  const float carried = __shfl_up_sync(~0u, sum, 1);
  if (lane > 0) head += carried;
  if (endsRow && headRow == firstRow) atomicAdd(&y[headRow], head);
  if (endsRow && headRow != firstRow) y[headRow] = head;
  if (lane == 31 && !isLast) atomicAdd(&y[lastRow], sum);
}
