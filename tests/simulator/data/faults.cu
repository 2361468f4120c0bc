#include <cassert>
#define KERNEL(name, blocks, threads) extern "C" __global__ void name(int* in, int* out, int* unset)
#define T int(threadIdx.x)

__constant__ int weights[2][3];
__device__ int counts[4];

KERNEL(pastTheEnd, 1, 32) {
  out[4080 + T] = 1;  // finds out-of-bounds: out[4096] is written by thread 16 of block 0
}

KERNEL(beforeTheStart, 1, 32) {
  out[T] = in[T - 1];  // finds out-of-bounds: in[-1] is read by thread 0
}

KERNEL(unsignedBelowZero, 1, 32) {
  out[T] = in[threadIdx.x - 1];  // finds out-of-bounds: unsigned
}

KERNEL(sharedTooSmall, 1, 32) {
  __shared__ int tile[4][4], neighbour[16];
  neighbour[T % 16] = 0;   // advises same-value-stores: neighbour[0]
  tile[T / 4][T % 4] = 1;  // finds out-of-bounds: tile[4][0] is written by thread 16
}

KERNEL(sharedUnsignedBelowZero, 1, 32) {
  __shared__ int halo[32];
  halo[threadIdx.x - 1] = 1;  // finds out-of-bounds: halo[4294967295]
}

KERNEL(dynamicSharedTooSmall, 1, 64) {
  extern __shared__ int cells[];
  cells[T] = 1;  // finds out-of-bounds: 128 bytes of dynamic shared memory
}

KERNEL(constantArray, 1, 4) {
  out[T] = weights[1][T];  // finds out-of-bounds: weights[2][0]
}

KERNEL(deviceArray, 1, 5) {
  atomicAdd(&counts[T], 1);  // finds out-of-bounds: counts[4]
}

KERNEL(fromOneLocalArrayIntoTheNext, 1, 1) {
  int first[3], second[3], third[3];
  for (int i = 0; i < 3; ++i) first[i] = third[i] = 0;
  for (int i = 0; i <= 3; ++i) second[i] = i;        // finds out-of-bounds: second[3] is written
  out[0] = first[0] + second[in[0] - 1] + third[0];  // finds out-of-bounds: second[-1] is read
}

KERNEL(nullPointer, 1, 1) {
  *reinterpret_cast<int**>(out)[0] = 1;  // finds out-of-bounds: null pointer
}

KERNEL(hostPointer, 1, 1) {
  out[0] = *reinterpret_cast<int*>(0x7ffd12345678);  // finds out-of-bounds: 0x7ffd12345678, which is the host's
}

KERNEL(misalignedVector, 1, 2) {
  out[T] = reinterpret_cast<int*>(reinterpret_cast<char*>(in) + 2)[T];  // finds misaligned: byte 2
}

KERNEL(misalignedShared, 1, 1) {
  extern __shared__ int cells[];
  *reinterpret_cast<double*>(cells + 1) = 1;  // finds misaligned: not a multiple of 8
}

KERNEL(failedAssertion, 2, 32) {
  assert(blockIdx.x == 0 || T != 7);  // finds device-fault: != 7” fails in thread 7 of block 1
}

KERNEL(wildCall, 1, 1) {
  reinterpret_cast<void (*)()>(in)();  // finds device-fault: not a function's
}

__device__ int forever(int depth);
KERNEL(endlessRecursion, 1, 1) { out[0] = forever(0); }
__device__ int forever(int depth) { return forever(depth + 1) + 1; }  // finds device-fault: recursion

__device__ int lonely;

KERNEL(misalignedScalar, 1, 1) {
  *reinterpret_cast<int*>(reinterpret_cast<char*>(&lonely) + 2) = 7;  // finds misaligned: byte 2
}

KERNEL(twoDynamicArrays, 1, 32) {
  extern __shared__ int highs[], lows[];
  highs[T] = 9;
  lows[T] = 1;  // finds aliased-shared: The store to lows
  out[T] = highs[T] - lows[T];
}
