// Correct kernels that a careless checker would accuse. They check their own results.
#include <cuda_pipeline.h>

#include <cassert>
#define KERNEL(name, blocks, threads) extern "C" __global__ void name(int* in, int* out, int* unset)
#define T int(threadIdx.x)

KERNEL(syncwarpOnEachBranch, 1, 32) {
  if (T % 2 == 0) {
    out[T] = T;
    __syncwarp();
  } else {
    __syncwarp();
    assert(out[T - 1] == T - 1);
  }
}

KERNEL(halfWarpsApart, 1, 32) {
  const unsigned half = T < 16 ? 0xffff : 0xffff0000;
  out[T] = T;
  __syncwarp(half);
  assert(out[T ^ 1] == __shfl_xor_sync(half, T, 1));
}

KERNEL(maskFromBallot, 1, 32) {
  const unsigned mask = __ballot_sync(0xffffffff, T < 20);
  if (T < 20) assert(__shfl_sync(mask, T, 19) == 19);
  __syncthreads();
}

KERNEL(valueFromOneLane, 1, 32) {
  int value;
  if (T == 0) value = in[9];
  assert(__shfl_sync(0xffffffff, value, 0) == 9);
}

KERNEL(votingBarrier, 1, 96) {
  out[T] = T;
  assert(__syncthreads_count(T % 3 == 0) == 32);
  assert(out[95 - T] == 95 - T);
  assert(__syncthreads_or(T == 70) && !__syncthreads_and(T != 70));
}

KERNEL(spinLock, 3, 64) {
  while (atomicCAS(out, 0, 1) != 0) continue;
  __threadfence();
  assert(out[1]++ == atomicAdd(out + 2, 1));
  __threadfence();
  atomicExch(out, 0);
}

KERNEL(sharedSpinLock, 2, 64) {
  __shared__ int lock, count;
  if (T == 0) lock = count = 0;
  __syncthreads();
  for (bool done = false; !done;) {
    if (atomicExch(&lock, 1) != 0) continue;
    __threadfence_block();
    ++count;
    __threadfence_block();
    atomicExch(&lock, 0);
    done = true;
  }
  __syncthreads();
  assert(count == 64);
}

KERNEL(firstLaneWaitsForTheLast, 1, 64) {
  volatile int* flag = out;
  if (T == 0 || T == 32) {
    while (*flag == 0) continue;
    __threadfence();
    assert(out[1] == 5);
  } else if (T == 63) {
    out[1] = 5;
    __threadfence();
    *flag = 1;
  }
}

KERNEL(lastBlockSums, 12, 32) {
  __shared__ bool isLast;
  out[1 + blockIdx.x * 32 + T] = 1;
  __syncthreads();
  if (T == 0) {
    __threadfence();
    isLast = atomicAdd(out, 1) == gridDim.x - 1;
  }
  __syncthreads();
  for (int block = 0; isLast && block < gridDim.x; ++block) assert(out[1 + block * 32 + T] == 1);
}

KERNEL(chainOfBlocks, 12, 1) {
  volatile int* turn = out;
  while (*turn != blockIdx.x) continue;
  __threadfence();
  for (int earlier = 0; earlier < blockIdx.x; ++earlier) assert(out[1 + earlier] == 1);
  out[1 + blockIdx.x] = 1;
  __threadfence();
  *turn = blockIdx.x + 1;
}

KERNEL(maximumByCompareAndSwap, 2, 64) {
  for (int seen = out[0], assumed = -1; seen != assumed;) {
    assumed = seen;
    seen = atomicCAS(out, assumed, max(assumed, T));
  }
}

KERNEL(bytesOfOneWord, 2, 32) {
  __shared__ char letters[32];
  letters[T] = T;
  reinterpret_cast<char*>(out)[blockIdx.x * 32 + T] = letters[T];
}

KERNEL(exchangeAsFirstWrite, 1, 32) {
  __shared__ int last;
  atomicExch(&last, T);
  atomicExch(unset, T);
  __syncthreads();
  assert(last + unset[0] < 64);
}

KERNEL(outputSetAndThenAddedTo, 1, 32) {
  unset[T] = 0;
  for (int i = 0; i < 4; ++i) unset[T] += in[i];
  assert(unset[T] == 6);
}

struct Padded {
  char tag;
  double value;
  int count;
};
struct Large {
  Padded parts[8];
};

__device__ Padded makePadded(int count) {
  Padded made;
  made.tag = 1;
  made.value = 2;
  made.count = count;
  return made;
}

KERNEL(structsWithPadding, 1, 2) {
  __shared__ Padded staged[2];
  Padded* to = reinterpret_cast<Padded*>(out);
  to[T] = makePadded(T);
  staged[T] = makePadded(T);
  to[2 + T] = staged[T];
  Large large;
  for (Padded& part : large.parts) part = staged[T];
  reinterpret_cast<Large*>(to + 4)[T] = large;
  assert(to[4 + 8 * T + 7].count == T);
}

KERNEL(unsetValueCopiedAndDropped, 1, 32) {
  __shared__ int tile[32];
  if (T < 10) tile[T] = 1;
  const int value = tile[T];
  out[T] = T < 10 ? value : 0;
}

__device__ int sumOf(const int* begin, const int* end) { return begin == end ? 0 : *begin + sumOf(begin + 1, end); }

KERNEL(pointersToLocals, 1, 32) {
  int first[5], second[3], scalar = T;
  for (int& each : first) each = 1;
  for (int& each : second) each = 2;
  const int* chosen = T % 2 ? first : second;
  assert(sumOf(chosen, chosen + 3) + sumOf(&scalar, &scalar + 1) == (T % 2 ? 3 : 6) + T);
}

KERNEL(lastBlockResetsTheCounter, 6, 32) {
  __shared__ bool isLast;
  if (T == 0) {
    static_cast<volatile int*>(out)[1 + blockIdx.x] = 1;
    __threadfence();
    isLast = atomicInc(reinterpret_cast<unsigned*>(out), gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (!isLast) return;
  if (T < gridDim.x) assert(out[1 + T] == 1);
  if (T == 0) out[0] = 0;
}

__device__ void peek(volatile int* from, int& to) { to = *from; }

KERNEL(lookBack, 8, 32) {
  int seen = 1;
  if (T == 0) static_cast<volatile int*>(out)[blockIdx.x] = 1;
  do {
    if (T < blockIdx.x) peek(out + T, seen);
  } while (__any_sync(0xffffffff, seen == 0));
  if (T == 0) static_cast<volatile int*>(out)[blockIdx.x] = 2;
}

KERNEL(flagLookedAtOnce, 4, 64) {
  __shared__ int stop;
  if (T == 0) stop = *static_cast<volatile int*>(out);
  __syncthreads();
  if (stop != 0) return;
  if (T == 9) *static_cast<volatile int*>(out) = 1 + blockIdx.x;
}

KERNEL(ticketLock, 4, 2) {
  volatile int *serving = out + 1, *count = out + 2;
  const int ticket = atomicAdd(out, 1);
  while (*serving != ticket) continue;
  __threadfence();
  *count = *count + 1;
  __threadfence();
  *serving = *serving + 1;
}

KERNEL(lockGivenUpByAVolatileStore, 3, 2) {
  while (atomicCAS(out, 0, 1) != 0) continue;
  __threadfence();
  ++out[1];
  __threadfence();
  *static_cast<volatile int*>(out) = 0;
}

KERNEL(readsThatPrune, 2, 64) {
  const int value = in[blockIdx.x * 64 + T];
  if (value > out[0]) atomicMax(out, value);
  if (float(value) > __int_as_float(out[1])) atomicMax(out + 1, __float_as_int(value));
  const int least = out[2];
  if (-value >= least) return;
  atomicMin(out + 2, -value);
}

KERNEL(blockAtomicsInOneBlockEach, 2, 64) { atomicAdd_block(out + blockIdx.x, 1); }

KERNEL(producerAndConsumer, 1, 96) {
  __shared__ int box[32];
  for (int round = 0; round < 3 && T < 64; ++round) {
    if (T < 32) {
      box[T] = round;
      asm volatile("bar.arrive 1, 64;" ::: "memory");
      asm volatile("bar.sync 2, 64;" ::: "memory");
    } else {
      asm volatile("bar.sync 1, 64;" ::: "memory");
      assert(box[63 - T] == round);
      asm volatile("bar.arrive 2, 64;" ::: "memory");
    }
  }
}

KERNEL(copiesAwaitedGroupByGroup, 1, 64) {
  __shared__ int tiles[2][64];
  for (int stage = 0; stage < 2; ++stage) {
    __pipeline_memcpy_async(&tiles[stage][T], in + 64 * stage + T, 4);
    __pipeline_commit();
  }
  for (int stage = 0; stage < 2; ++stage) {
    __pipeline_wait_prior(1 - stage);
    __syncthreads();
    assert(tiles[stage][63 - T] == 64 * stage + 63 - T);
  }
}

KERNEL(unsetSumsThatNobodyUses, 1, 32) {
  __shared__ int parts[32], moved[32];
  if (T < 8) parts[T] = 1;
  __syncwarp();
  moved[31 - T] = 2 * parts[T];
  __syncwarp();
  int sum = moved[31 - T];
  for (int gap = 4; gap > 0; gap /= 2) sum += __shfl_down_sync(0xffffffff, sum, gap);
  if (T == 0) assert(sum == 16);
}

KERNEL(shuffleFromExitedLanesIgnored, 1, 32) {
  if (T >= 20) return;
  const int next = __shfl_down_sync(0xffffffff, T, 1);
  out[T] = T + 1 < 20 ? next : 0;
}

__device__ void doubleInPlace() {
  extern __shared__ int work[];
  work[T] *= 2;
}

KERNEL(dynamicMemoryUnderTwoNames, 1, 32) {
  extern __shared__ int cells[];
  cells[T] = T;
  doubleInPlace();
  out[T] = cells[T];
}

KERNEL(exclusiveSumOfAPartlySetWarp, 1, 32) {
  int own;
  if (T < 5) own = 1;
  const int before = own + in[0];
  int sum = before;
  for (int gap = 1; gap < 32; gap *= 2) {
    const int other = __shfl_up_sync(0xffffffff, sum, gap);
    if (T >= gap) sum = other + sum;
  }
  if (T <= 5) out[T] = sum - before;
}
