#define KERNEL(name, blocks, threads) extern "C" __global__ void name(int* in, int* out, int* unset)
#define T int(threadIdx.x)

KERNEL(barrierOnEachBranch, 1, 64) {
  if (T < 32) {
    __syncthreads();  // finds barrier: thread 32 of block 0 on line 8
  } else {
    __syncthreads();
  }
}

KERNEL(barrierInsideTheReductionsGuard, 1, 64) {
  for (int gap = 32; gap > 0; gap /= 2)
    if (T < gap) __syncthreads();  // finds barrier: different __syncthreads() calls
  __syncthreads();
}

KERNEL(loopsOfDifferentLength, 1, 32) {
  for (int i = T; i < 40; i += 32) __syncthreads();  // finds barrier: same number of rounds
  __syncthreads();
}

__device__ void wait() { __syncthreads(); }

KERNEL(barrierInAHelper, 1, 64) {
  if (T % 2 == 0)
    wait();  // finds barrier: different __syncthreads() calls
  else
    wait();
}

KERNEL(maskNamesAbsentLanes, 1, 32) {
  if (T < 16) out[T] = __shfl_xor_sync(0xffffffff, T, 1);  // finds barrier: never come
  __syncthreads();
}

KERNEL(maskLeavesOutTheCaller, 1, 32) {
  out[T] = __shfl_sync(0xffff, T, 0);  // finds barrier: its own lane, 16
}

KERNEL(unsignedCountdown, 1, 32) {
  for (unsigned i = 8; i >= 0; --i)  // finds timeout: may hang
    for (int j = 0; j < 100; ++j) out[T] += j;
}

KERNEL(flagThatNobodySets, 1, 64) {
  if (T == 40)
    while (*static_cast<volatile int*>(out) == 0) continue;  // finds timeout: thread 40
  __syncthreads();
}

KERNEL(lockNeverGivenUp, 1, 2) {
  while (atomicCAS(out, 0, 1) != 0) continue;  // finds timeout: thread 1
}

KERNEL(barrierSkippedInALoop, 1, 64) {
  for (int gap = 32; gap > 0; gap /= 2)
    if (T < gap) __syncthreads();  // finds barrier: skips it and goes round the loop
}

KERNEL(barrierMetInDifferentRounds, 1, 64) {
  for (int round = 0; round < 2; ++round)
    if (T / 32 == round) __syncthreads();  // finds barrier: thread 32 of block 0 skips it and goes round
}

KERNEL(barrierSkippedBeforeAStore, 1, 64) {
  if (T >= 32) __syncthreads();  // finds barrier: thread 0 of block 0 skips it and then accesses memory
  out[T] = 1;
}

KERNEL(storeOnTheWayOut, 1, 64) {
  if (T >= 40) {
    out[T] = 0;
    return;
  }
  __syncthreads();  // finds barrier: then accesses memory
}

KERNEL(exitBeforeTheBarrier, 1, 64) {
  __shared__ int tile[64];
  tile[T] = T;
  if (T >= 40) return;
  __syncthreads();  // advises barrier: thread 40 of block 0 exits
  out[T] = tile[39 - T];
  __syncthreads();
}

KERNEL(exitFromALoopWithABarrier, 1, 64) {
  for (int i = T; i < 100; i += 64) {
    __syncthreads();  // advises barrier: thread 36 of block 0 exits
    out[i] = 1;
  }
}
