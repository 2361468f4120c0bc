#include <cstdio>
#define KERNEL(name, blocks, threads) extern "C" __global__ void name(int* in, int* out, int* unset)
#define T int(threadIdx.x)

KERNEL(sumNeverCleared, 1, 1) {
  int sum;
  for (int i = 0; i < 4; ++i) sum += in[i];  // finds uninitialized: sum is used by thread 0
  out[0] = sum;
}

KERNEL(setOnOneBranch, 1, 8) {
  int value;
  if (T < 5) value = in[T];
  out[T] = value;  // finds uninitialized: thread 5
}

KERNEL(localArray, 1, 1) {
  int sums[2][3];
  for (int i = 0; i < 5; ++i) sums[i / 3][i % 3] = 0;
  for (int i = 0; i < 6; ++i) out[0] += sums[i / 3][i % 3];  // finds uninitialized: sums[1][2]
}

KERNEL(tileHalfFilled, 1, 32) {
  __shared__ int tile[32];
  if (T < 20) tile[T] = in[T];
  __syncthreads();
  out[T] = tile[T];  // finds uninitialized: tile[20] is read by thread 20
}

KERNEL(binsNeverCleared, 1, 32) {
  __shared__ int bins[4];
  atomicAdd(&bins[T % 4], 1);  // finds uninitialized: bins[0]
  __syncthreads();
  out[T] = bins[T % 4];
}

KERNEL(clearedInTheFirstBlockOnly, 2, 1) {
  __shared__ int total;
  if (blockIdx.x == 0) total = 0;
  out[blockIdx.x] = total + 1;  // finds uninitialized: total is read by thread 0 of block 1
}

KERNEL(dynamicShared, 1, 8) {
  extern __shared__ int cells[];
  if (cells[T] > 0) out[T] = 1;  // finds uninitialized: cells[0]
}

__device__ int twice(int value) { return 2 * value; }

KERNEL(throughACall, 1, 1) {
  __shared__ int row[2];
  out[0] = twice(row[1]);  // finds uninitialized: row[1]
}

KERNEL(wholeStruct, 1, 1) {
  __shared__ int4 quads[2];
  reinterpret_cast<int4*>(out)[0] = quads[1];  // finds uninitialized: quads[1]
}

KERNEL(addsToAnOutput, 1, 4) {
  unset[T] += in[T];  // finds uninitialized: unset[0] is read by thread 0
}

KERNEL(addsAtomicallyToAnOutput, 1, 4) {
  atomicAdd(unset + 3, in[T]);  // finds uninitialized: give it zeros
}

KERNEL(scalesAnOutput, 1, 4) {
  const int old = in[0] * unset[T];  // finds uninitialized: give it zeros
  unset[T] = old + in[T];
}

KERNEL(shuffleFromAnExitedLane, 1, 32) {
  if (T >= 20) return;
  int sum = in[T];
  for (int gap = 16; gap > 0; gap /= 2)
    sum += __shfl_down_sync(0xffffffff, sum, gap);  // finds uninitialized: has exited
  if (T == 0) atomicAdd(out, sum);
}

KERNEL(shuffleFromOutsideTheMask, 1, 32) {
  out[T] = __shfl_sync(T < 16 ? 0xffff : 0xffff0000, T, 3);  // finds uninitialized: thread 16 of block 0 an arbitrary
}

KERNEL(throughShufflesAndSharedMemory, 1, 64) {
  __shared__ int first[64], second[64];
  if (T != 37) first[T] = 1;
  const int value = first[T] + 1;  // finds uninitialized: first[37] is read by thread 37
  int local[2];
  local[T % 2] = __shfl_xor_sync(0xffffffff, value, 1);
  second[63 - T] = local[T % 2];
  __syncthreads();
  out[T] = second[T];
}

KERNEL(throughAReduction, 1, 32) {
  __shared__ int cells[32];
  if (T < 31) cells[T] = 1;
  const int sum = __reduce_add_sync(0xffffffff, cells[T]);  // finds uninitialized: cells[31]
  if (T == 0) out[0] = sum;
}

KERNEL(printed, 1, 1) {
  __shared__ int cells[2];
  printf("%d %d\n", T, cells[1]);  // finds uninitialized: cells[1]
}

KERNEL(usedAsAnIndex, 1, 1) {
  __shared__ int cells[2];
  const int index = cells[1] & 1023;  // finds uninitialized: cells[1]
  cells[0] = in[index];
}
