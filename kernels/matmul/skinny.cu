// Rung 9: a product with few rows or few columns. Needs sm_80.
// Such a product only has to read its large matrix once, so all that counts is that every SM asks for its share of it
// at once. C has too few tiles of the usual size for that.
// - A block's tile is small and very deep. Its warps take turns along k, and add up their sums in shared memory.
// - If tiles are still too few, blockIdx.y cuts k into slices, and sum-slices.cu adds up their products.
// - B is read as it lies, whatever the length of its rows: padding it first would cost more than the product.
// Sums are always added in the same order, so every run gives the same bits.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#ifndef T
#define T __half
#endif
#ifndef PTX_TYPE  // T's name in PTX.
#define PTX_TYPE "f16"
#endif
#ifndef OUT  // float when sum-slices.cu follows.
#define OUT T
#endif
#ifndef TILE_M
#define TILE_M 16
#define TILE_N 16
#define TILE_K 256
#define WARP_M 16
#define WARP_N 16
#define WARPS_K 8
#define STAGES 4
#define VECTOR_A 8  // The rows of A are whole vectors of 8, 4 or 2 elements,
#define VECTOR_B 8  // and those of B and C also of 1.
#endif

constexpr int WARPS_M = TILE_M / WARP_M, WARPS_N = (TILE_N - 1) / WARP_N + 1;
constexpr int THREADS = 32 * WARPS_M * WARPS_N * WARPS_K;
constexpr int PAIRS = WARPS_N * WARP_N / 2;  // In a row of sums.
constexpr bool COLUMN = TILE_N == 1;         // B is a vector with no gaps, and is copied as one row, like those of A.
constexpr bool SHIFTED = VECTOR_B == 1 && !COLUMN;

// An odd number of 16-byte chunks a row puts the eight rows of a matrix in different banks.
struct alignas(16) Stage {
  T a[TILE_M][TILE_K + 8];
  T b[COLUMN ? 1 : TILE_K][COLUMN ? TILE_K : (TILE_N / 8 + SHIFTED) * 8 | 8];
};

struct alignas(2 * sizeof(OUT)) Pair {
  OUT first, second;
};

union Shared {
  Stage stages[STAGES];
  float2 ofWarp[WARPS_K][TILE_M][PAIRS | 4];
};

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// Starts a copy and returns at once. What lies `outside` the matrix is not read, and arrives as zeros.
// NARROW rows go through the L1 cache, which joins neighbours into fewer requests to L2.
template <int BYTES, bool NARROW>
__device__ void copyAsync(T* to, const T* from, bool outside) {
  if constexpr (BYTES == 16 && !NARROW)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global.L2::128B [%0], [%1], 16, p; }" ::"r"(sharedAddress(to)),
                 "l"(from), "r"(int(outside)));
  else
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.ca.shared.global.L2::128B [%0], [%1], %3, p; }" ::"r"(sharedAddress(to)),
                 "l"(from), "r"(int(outside)), "n"(BYTES));
}

template <int COLUMNS, int VECTOR, bool NARROW, int ROWS, int PITCH>
__device__ void copyTile(T (&tile)[ROWS][PITCH], const T* corner, int rowsLeft, int columnsLeft, int ld) {
  constexpr int VECTORS = COLUMNS / VECTOR | 32, ACROSS = VECTORS & -VECTORS;  // A power of two, up to a warp.
  constexpr int DOWN = THREADS / ACROSS;
  const int row = threadIdx.x / ACROSS, column = threadIdx.x % ACROSS * VECTOR;
  const T* from = corner + size_t(row) * ld + column;
#pragma unroll
  for (int i = 0; i < ROWS; i += DOWN, from += size_t(DOWN) * ld)
#pragma unroll
    for (int j = 0; j < COLUMNS; j += ACROSS * VECTOR)
      if (i + DOWN <= ROWS || row + i < ROWS)
        copyAsync<VECTOR * sizeof(T), NARROW>(&tile[row + i][column + j], from + j, i >= rowsLeft - row || j >= columnsLeft - column);
}

// Rows of an odd length start anywhere in a 16-byte chunk, and cp.async moves only aligned ones. So each row is copied
// with what comes before it in its first chunk, and lies that far to the right in the tile.
__device__ int shiftOf(unsigned row, int ld) { return row * ld % 8; }

template <int ROWS, int PITCH>
__device__ void copyShifted(T (&tile)[ROWS][PITCH], const T* corner, int rowsLeft, int columnsLeft, int ld) {
  constexpr int CHUNKS = TILE_N / 8 + 1;
#pragma unroll
  for (int first = 0; first < ROWS * CHUNKS; first += THREADS) {
    const int row = (first + threadIdx.x) / CHUNKS, place = (first + threadIdx.x) % CHUNKS * 8;
    const int column = place - shiftOf(row, ld), elements = row < rowsLeft ? min(max(columnsLeft - column, 0), 8) : 0;
    if (first + THREADS <= ROWS * CHUNKS || row < ROWS)
      asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(sharedAddress(&tile[row][place])),
                   "l"(corner + size_t(row) * ld + column), "r"(2 * elements));
  }
}

// This lane's part of the 16 x 16 square of A that starts at (row, term).
__device__ void loadA(unsigned (&to)[4], const Stage& stage, int row, int term) {
  const int lane = threadIdx.x % 32;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(sharedAddress(&stage.a[row + lane % 16][term + lane / 16 * 8])));
}

// The same for 16 x 8 of B. ldmatrix needs aligned rows, so shifted ones are read an element at a time.
__device__ void loadB(unsigned (&to)[2], const Stage& stage, int term, int column, int ld) {
  const int lane = threadIdx.x % 32;
  if constexpr (COLUMN) {
    const unsigned* pairs = reinterpret_cast<const unsigned*>(&stage.b[0][term]);
    to[0] = pairs[lane % 4], to[1] = pairs[lane % 4 + 4];
  } else if constexpr (SHIFTED) {
    auto bits = [&](int row) -> unsigned {
      return reinterpret_cast<const unsigned short&>(stage.b[term + row][column + lane / 4 + shiftOf(row % 8, ld)]);
    };
    const int row = lane % 4 * 2;
    to[0] = bits(row) | bits(row + 1) << 16, to[1] = bits(row + 8) | bits(row + 9) << 16;
  } else {
    asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.shared.b16 {%0, %1}, [%2];"
                 : "=r"(to[0]), "=r"(to[1])
                 : "r"(sharedAddress(&stage.b[term + lane % 16][column])));
  }
}

// sums (16 x 8) += a (16 x 16) * b (16 x 8), each spread over the warp's lanes.
__device__ void multiplyAdd(float (&sums)[4], const unsigned (&a)[4], const unsigned (&b)[2]) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32." PTX_TYPE "." PTX_TYPE
      ".f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__global__ void __launch_bounds__(THREADS)
    skinny(const T* a, const T* b, OUT* c, int m, int n, int k, int lda, int ldb, int ldc, int sliceK) {
  extern __shared__ __align__(16) unsigned char memory[];
  Shared& shared = *reinterpret_cast<Shared*>(memory);

  const int tilesAcross = (n - 1) / TILE_N + 1;
  if (blockIdx.x / tilesAcross > (m - 1) / TILE_M || blockIdx.y > (k - 1) / sliceK) return;
  const int firstRow = blockIdx.x / tilesAcross * TILE_M, firstColumn = blockIdx.x % tilesAcross * TILE_N;
  const int firstK = blockIdx.y * sliceK, terms = min(sliceK, k - firstK);
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  const int warpRow = warp / WARPS_N % WARPS_M * WARP_M, warpColumn = warp % WARPS_N * WARP_N;
  const int warpSlice = warp / (WARPS_M * WARPS_N);

  a += size_t(firstRow) * lda + firstK;
  b += size_t(firstK) * ldb + firstColumn;
  int termsToCopy = terms;
  auto startCopies = [&](Stage& stage) {
    if (termsToCopy > 0) {
      copyTile<TILE_K, VECTOR_A, false>(stage.a, a, m - firstRow, termsToCopy, lda);
      if constexpr (COLUMN)
        copyTile<TILE_K, VECTOR_A, false>(stage.b, b, 1, termsToCopy, 0);
      else if constexpr (SHIFTED)
        copyShifted(stage.b, b, termsToCopy, n - firstColumn, ldb);
      else
        copyTile<TILE_N, VECTOR_B, TILE_N <= 32>(stage.b, b, termsToCopy, n - firstColumn, ldb);
    }
    asm volatile("cp.async.commit_group;");
    a += TILE_K, b += size_t(TILE_K) * ldb, termsToCopy -= TILE_K;
  };
#pragma unroll 1
  for (int stage = 0; stage < STAGES - 1; ++stage) startCopies(shared.stages[stage]);

  float sums[WARP_M / 16][WARP_N / 8][4] = {};
  int reading = 0, writing = STAGES - 1;
  for (int termsLeft = terms; termsLeft > 0; termsLeft -= TILE_K) {
    asm volatile("cp.async.wait_group %0;" ::"n"(STAGES - 2) : "memory");
    __syncthreads();  // This tile has arrived, and everyone is done with the last.
    startCopies(shared.stages[writing]);
#pragma unroll
    for (int step = 0; step < TILE_K; step += 16 * WARPS_K) {
      unsigned fromA[WARP_M / 16][4], fromB[WARP_N / 8][2];
#pragma unroll
      for (int i = 0; i < WARP_M / 16; ++i) loadA(fromA[i], shared.stages[reading], warpRow + 16 * i, step + 16 * warpSlice);
#pragma unroll
      for (int j = 0; j < WARP_N / 8; ++j) loadB(fromB[j], shared.stages[reading], step + 16 * warpSlice, warpColumn + 8 * j, ldb);
#pragma unroll
      for (int i = 0; i < WARP_M / 16; ++i)
#pragma unroll
        for (int j = 0; j < WARP_N / 8; ++j) multiplyAdd(sums[i][j], fromA[i], fromB[j]);
    }
    writing = reading;
    reading = reading + 1 == STAGES ? 0 : reading + 1;
  }
  __syncthreads();  // The sums may take the stages' place.

  // Of each 16 x 8 result, a lane holds two neighbouring columns in rows lane / 4 and lane / 4 + 8.
#pragma unroll
  for (int i = 0; i < WARP_M / 8; ++i)
#pragma unroll
    for (int j = 0; j < WARP_N / 8; ++j)
      shared.ofWarp[warpSlice][warpRow + 8 * i + lane / 4][warpColumn / 2 + 4 * j + lane % 4] = {
          sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]};
  __syncthreads();  // Every warp has left its sums.

#pragma unroll 4
  for (int pair = threadIdx.x; pair < TILE_M * PAIRS; pair += THREADS) {
    const int row = pair / PAIRS, column = pair % PAIRS * 2;
    float2 total = {};
#pragma unroll
    for (const auto& part : shared.ofWarp) total.x += part[row][column / 2].x, total.y += part[row][column / 2].y;
    if (row >= m - firstRow || column >= n - firstColumn) continue;
    OUT* to = c + (size_t(blockIdx.y) * m + firstRow + row) * ldc + firstColumn + column;
    if (VECTOR_B > 1) {
      *reinterpret_cast<Pair*>(to) = {OUT(total.x), OUT(total.y)};
    } else {
      to[0] = OUT(total.x);
      if (column + 1 < n - firstColumn) to[1] = OUT(total.y);
    }
  }
}
