#include <cuda_pipeline.h>
#define KERNEL(name, blocks, threads) extern "C" __global__ void name(int* in, int* out, int* unset)
#define T int(threadIdx.x)

KERNEL(lostUpdates, 1, 64) {
  out[0] += 1;  // finds race: atomicAdd
}

KERNEL(betweenBlocks, 2, 1) {
  out[0] = blockIdx.x;  // finds race: out[0] is written by thread 0 of block 1 on line 10 and by thread 0 of block 0
}

KERNEL(noBarrierAfterLoading, 1, 64) {
  __shared__ int tile[4][16];
  tile[T / 16][T % 16] = 0;
  __syncthreads();
  tile[T / 16][T % 16] = in[T];
  out[T] = tile[3 - T / 16][5];  // finds race: tile[2][5] is written by thread 37
}

KERNEL(noBarrierBeforeReloading, 1, 64) {
  __shared__ int part[64];
  for (int round = 0; round < 2; ++round) {
    part[T] = in[64 * round + T];
    __syncthreads();
    out[T] += part[63 - T];  // finds race: Put __syncthreads() between
  }
}

KERNEL(warpTakenToRunInStep, 1, 32) {
  __shared__ int sums[32];
  sums[T] = in[T];
  __syncwarp();
  for (int gap = 16; gap > 0; gap /= 2)
    if (T < gap) sums[T] += sums[T + gap];  // finds race: sums[
}

KERNEL(syncwarpForAWholeBlock, 1, 64) {
  __shared__ int cells[64];
  cells[T] = 0;
  __syncthreads();
  cells[T] = T;
  __syncwarp();
  out[T] = cells[(T + 1) % 64];  // finds race: cells[32]
}

KERNEL(syncwarpOfOtherLanes, 1, 32) {
  out[T] = T;
  __syncwarp(T < 16 ? 0xffff : 0xffff0000);
  out[32 + T] = out[T ^ 16];  // finds race: out[16]
}

KERNEL(scanInPlace, 1, 64) {
  out[T] = in[T];
  __syncthreads();
  for (int gap = 1; gap < 64; gap *= 2) {
    if (T >= gap) out[T] += out[T - gap];  // finds race: read into a variable
    __syncthreads();
  }
}

KERNEL(stencilInPlace, 2, 32) {
  const int i = blockIdx.x * 32 + T;
  const int next = in[i + 1];
  __syncthreads();
  in[i] = next;  // finds race: second array
}

KERNEL(clearedByOneBlock, 2, 32) {
  if (blockIdx.x == 0 && T == 0) out[0] = 0;
  __syncthreads();
  atomicAdd(out, 1);  // finds race: out[0]
}

KERNEL(binsReadTooEarly, 1, 64) {
  __shared__ int bins[4];
  if (T < 4) bins[T] = 0;
  __syncthreads();
  atomicAdd(&bins[T % 4], 1);
  if (T < 4) out[T] = bins[T];  // finds race: bins[0]
}

KERNEL(lockWithoutFence, 2, 1) {
  while (atomicCAS(out, 0, 1) != 0) continue;
  out[1] += 1;  // finds race: __threadfence()
  atomicExch(out, 0);
}

KERNEL(fenceBeforeTheData, 2, 1) {
  if (blockIdx.x == 0) {
    __threadfence();
    out[1] = 7;
    atomicExch(out, 1);
  } else {
    while (atomicAdd(out, 0) == 0) continue;
    out[2] = out[1];  // finds race: out[1]
  }
}

KERNEL(fenceOfTheBlockAlone, 2, 1) {
  if (blockIdx.x == 0) {
    out[1] = 7;
    __threadfence_block();
    atomicExch(out, 1);
  } else {
    while (atomicAdd(out, 0) == 0) continue;
    out[2] = out[1];  // finds race: out[1]
  }
}

KERNEL(byteAgainstWord, 1, 2) {
  if (T == 0) out[0] = 1;
  if (T == 1) reinterpret_cast<char*>(out)[3] = 1;  // finds race: out[0]
}

KERNEL(halfOfADoubleTheSame, 1, 2) {
  *reinterpret_cast<double*>(out) = T + 1;  // finds race: is written by
}

KERNEL(sameValue, 2, 32) {
  out[0] = 1;  // advises same-value-stores: harmless for a flag
}

KERNEL(sumInLockstep, 1, 32) {
  __shared__ volatile int sums[64];
  sums[T] = sums[32 + T] = in[T];
  __syncwarp();
  for (int gap = 16; gap > 0; gap /= 2) sums[T] += sums[T + gap];  // finds race: call __syncwarp()
  if (T == 0 && sums[0] > 0) out[0] = 1;
}

KERNEL(maximumInLockstep, 1, 32) {
  __shared__ volatile int most[64];
  most[T] = most[32 + T] = in[T];
  __syncwarp();
  for (int gap = 16; gap > 0; gap /= 2)
    if (most[T + gap] > most[T]) most[T] = most[T + gap];  // finds race: volatile orders nothing
}

KERNEL(volatileInPlaceOfABarrier, 1, 64) {
  __shared__ volatile int cells[64];
  cells[T] = T;
  out[T] = cells[0];  // finds race: Put __syncthreads()
}

KERNEL(volatileCounter, 2, 1) {
  *static_cast<volatile int*>(out) += 1;  // finds race: out[0]
}

KERNEL(volatileDataWithoutAFence, 2, 1) {
  volatile int* cells = out;
  if (blockIdx.x == 0) {
    cells[1] = 7;
    cells[0] = 1;
  } else {
    while (cells[0] == 0) continue;
    out[2] = cells[1];  // finds race: __threadfence()
  }
}

KERNEL(atomicOfTooSmallAScope, 2, 32) {
  atomicAdd_block(out, 1);  // finds race: atomicAdd_block
}

KERNEL(maximumReadTooEarly, 1, 64) {
  atomicMax(out, T);
  if (out[0] == T) out[1 + T] = 1;  // finds race: out[0]
}

KERNEL(readThatDoesMoreThanPrune, 1, 64) {
  const int seen = out[0];  // finds race: out[0]
  if (T > seen) atomicMax(out, T);
  out[1 + T] = seen;
}

KERNEL(barrierOfOtherWarps, 1, 128) {
  __shared__ int cells[128];
  cells[T] = T;
  asm volatile("bar.sync %0, 64;" ::"r"(1 + T / 64) : "memory");
  out[T] = cells[T ^ 32];
  if (T >= 64) out[T] = cells[T - 64];  // finds race: cells[0]
}

KERNEL(arrivalIsNoWait, 1, 64) {
  __shared__ int cells[64];
  cells[T] = T;
  if (T < 32) asm volatile("bar.sync 1, 64;" ::: "memory");
  if (T >= 32) asm volatile("bar.arrive 1, 64;" ::: "memory");
  out[T] = cells[T ^ 32];  // finds race: cells[0]
}

KERNEL(copyNeverAwaited, 1, 32) {
  __shared__ int tile[32];
  __pipeline_memcpy_async(&tile[T], in + T, 4);
  __pipeline_commit();
  __syncthreads();
  out[T] = tile[T];  // finds race: __pipeline_wait_prior
}

KERNEL(lastGroupNotAwaited, 1, 32) {
  __shared__ int tiles[2][32];
  for (int stage = 0; stage < 2; ++stage) {
    __pipeline_memcpy_async(&tiles[stage][T], in + T, 4);
    __pipeline_commit();
  }
  __pipeline_wait_prior(1);
  out[T] = tiles[0][T];
  out[T] += tiles[1][T];  // finds race: tiles[1][0]
}

KERNEL(copyAwaitedAfterTheBarrier, 1, 64) {
  __shared__ int tile[64];
  __pipeline_memcpy_async(&tile[T], in + T, 4);
  __pipeline_commit();
  __syncthreads();
  __pipeline_wait_prior(0);
  if (T >= 32) out[T] = tile[T - 32];  // finds race: tile[0]
}

KERNEL(smoothedInPlaceByOneBlock, 1, 64) {
  in[T + 1] = in[T] + in[T + 2];  // finds race: second array
}

KERNEL(loopOfUnevenLength, 1, 64) {
  __shared__ int cells[128];
  cells[T] = cells[64 + T] = 0;
  __syncthreads();
  for (int i = T; i < 100; i += 64) {
    cells[i] = in[i];
    out[i] = cells[i ^ 1];  // finds race: No barrier can stand in the loop
  }
}

KERNEL(loadedByALoopOfUnevenLength, 1, 64) {
  __shared__ int cells[100];
  for (int i = T; i < 100; i += 64) cells[i] = in[i];
  out[T] = cells[0];  // finds race: but outside the loop
}
