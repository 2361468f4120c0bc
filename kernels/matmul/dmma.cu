// Rung 10: the tensor cores for f64. Needs sm_80.
// The pipeline is that of `mma`. A lane holds single elements here, so ordinary loads take the place of ldmatrix.
// An H100 multiplies f64 this way as fast as f32 in its ordinary units, with a 32nd of the instructions. So this serves
// f32 too: the factors are widened, which is exact, and the sums are kept in f64 and rounded at the end.
// As in `skinny`, k can be shared out among a block's warps, and along blockIdx.y.
#ifndef T
#define T double
#endif
#ifndef TILE_M
#define TILE_M 128
#define TILE_N 128
#define TILE_K 16
#define WARP_M 64
#define WARP_N 32
#define WARPS_K 1
#define STAGES 3
#define BLOCKS_PER_SM 1
#define VECTOR_A 2  // Elements in one copy. Rows must be whole vectors.
#define VECTOR_B 2
#endif

constexpr int MMA_K = 8;  // The terms of one instruction.
constexpr int WARPS_M = TILE_M / WARP_M, WARPS_N = (TILE_N - 1) / WARP_N + 1;
constexpr int THREADS = 32 * WARPS_M * WARPS_N * WARPS_K;
constexpr int STEPS = TILE_K / (MMA_K * WARPS_K);
static_assert(STEPS % 2 == 0, "The two sets of fragments take turns.");
// Padding puts the elements that a warp loads together in different banks.
constexpr int PAD_A = 4, PAD_B = TILE_N * sizeof(T) <= 32 ? 0 : 32 / sizeof(T);

struct alignas(16) Stage {
  T a[TILE_M][TILE_K + PAD_A];
  T b[TILE_K][TILE_N + PAD_B];
};

struct Fragments {
  T a[WARP_M / 16][MMA_K / 2], b[WARP_N / 8][MMA_K / 4];
};

struct alignas(2 * sizeof(T)) Pair {
  T first, second;
};

// Starts a copy and returns at once. What lies `outside` the matrix is not read, and arrives as zeros.
// NARROW rows go through the L1 cache, which joins neighbours into fewer requests to L2.
template <int BYTES, bool NARROW>
__device__ void copyAsync(T* to, const T* from, bool outside) {
  const unsigned address = __cvta_generic_to_shared(to);
  if constexpr (BYTES == 16 && !NARROW)
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global.L2::128B [%0], [%1], 16, p; }" ::"r"(address),
                 "l"(from), "r"(int(outside)));
  else
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.ca.shared.global.L2::128B [%0], [%1], %3, p; }" ::"r"(address),
                 "l"(from), "r"(int(outside)), "n"(BYTES));
}

// Waits until at most PENDING of this thread's groups of copies are still on their way.
template <int PENDING>
__device__ void awaitCopies() {
  asm volatile("cp.async.wait_group %0;" ::"n"(PENDING) : "memory");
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

// sums (16 x 8) += a (16 x 8) * b (8 x 8), each spread over the warp's lanes.
__device__ void multiplyAdd(double (&sums)[4], const T* a, const T* b) {
#if __CUDA_ARCH__ >= 900
  asm("mma.sync.aligned.m16n8k8.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+d"(sums[0]), "+d"(sums[1]), "+d"(sums[2]), "+d"(sums[3])
      : "d"(double(a[0])), "d"(double(a[1])), "d"(double(a[2])), "d"(double(a[3])), "d"(double(b[0])), "d"(double(b[1])));
#else  // Before Hopper there is only 8 x 8 x 4.
#pragma unroll
  for (int i = 0; i < MMA_K / 2; ++i)
    asm("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0, %1}, {%2}, {%3}, {%0, %1};"
        : "+d"(sums[i % 2 * 2]), "+d"(sums[i % 2 * 2 + 1])
        : "d"(double(a[i])), "d"(double(b[i / 2])));
#endif
}

__global__ void __launch_bounds__(THREADS, BLOCKS_PER_SM)
    dmma(const T* a, const T* b, T* c, int m, int n, int k, int lda, int ldb, int ldc, int sliceK) {
  extern __shared__ Stage stages[];

  const int tilesDown = (m - 1) / TILE_M + 1, tilesAcross = (n - 1) / TILE_N + 1;
  if (blockIdx.x / tilesAcross >= tilesDown || blockIdx.y > (k - 1) / sliceK) return;
  // Blocks go down and across bands of tiles, so that those in progress together share much of A and B in the L2 cache.
  constexpr int BAND = 8;
  const int top = blockIdx.x / tilesAcross / BAND * BAND, height = min(BAND, tilesDown - top);
  const int inBand = blockIdx.x - top * tilesAcross;
  const int firstRow = (top + inBand % height) * TILE_M, firstColumn = inBand / height * TILE_N;
  const int firstK = blockIdx.y * sliceK, terms = min(sliceK, k - firstK);
  const int warp = threadIdx.x / 32, group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
  const int warpRow = warp / WARPS_N % WARPS_M * WARP_M, warpColumn = warp % WARPS_N * WARP_N;
  const int warpSlice = warp / (WARPS_M * WARPS_N);

  a += size_t(firstRow) * lda + firstK;
  b += size_t(firstK) * ldb + firstColumn;
  int termsToCopy = terms;
  auto startCopies = [&](Stage& stage) {
    copyTile<TILE_K, VECTOR_A, false>(stage.a, a, m - firstRow, termsToCopy, lda);
    copyTile<TILE_N, VECTOR_B, TILE_N * sizeof(T) <= 64>(stage.b, b, termsToCopy, n - firstColumn, ldb);
    asm volatile("cp.async.commit_group;");
    a += TILE_K, b += size_t(TILE_K) * ldb, termsToCopy -= TILE_K;
  };
  auto load = [&](Fragments& fragments, const Stage& stage, int step) {
    const int term = (step * WARPS_K + warpSlice) * MMA_K + member;
#pragma unroll
    for (int i = 0; i < WARP_M / 16; ++i)
#pragma unroll
      for (int part = 0; part < MMA_K / 2; ++part)
        fragments.a[i][part] = stage.a[warpRow + 16 * i + part % 2 * 8 + group][term + part / 2 * 4];
#pragma unroll
    for (int j = 0; j < WARP_N / 8; ++j)
#pragma unroll
      for (int part = 0; part < MMA_K / 4; ++part)  // A tile of under 8 columns repeats them.
        fragments.b[j][part] = stage.b[term + 4 * part][warpColumn + 8 * j + group % TILE_N];
  };

  for (int stage = 0; stage < STAGES - 1; ++stage) startCopies(stages[stage]);
  awaitCopies<STAGES - 2>();
  __syncthreads();  // Everyone's part of the first tile has arrived.

  double sums[WARP_M / 16][WARP_N / 8][4] = {};
  Fragments fragments[2];
  load(fragments[0], stages[0], 0);
  int reading = 0, writing = STAGES - 1;
  for (int termsLeft = terms; termsLeft > 0; termsLeft -= TILE_K) {
#pragma unroll
    for (int step = 0; step < STEPS; ++step) {
      if (step == STEPS - 1) {
        awaitCopies<STAGES - 2>();
        __syncthreads();  // The next tile has arrived, and everyone has read the last of this one.
        writing = reading;
        reading = reading + 1 == STAGES ? 0 : reading + 1;
      }
      load(fragments[(step + 1) % 2], stages[reading], (step + 1) % STEPS);
      if (step == 0) startCopies(stages[writing]);
#pragma unroll
      for (int i = 0; i < WARP_M / 16; ++i)
#pragma unroll
        for (int j = 0; j < WARP_N / 8; ++j) multiplyAdd(sums[i][j], fragments[step % 2].a[i], fragments[step % 2].b[j]);
    }
  }
  awaitCopies<0>();

  c += (size_t(blockIdx.y) * m + firstRow) * ldc + firstColumn;
  auto store = [&](int row, int column, double2 pair) {
    if (row >= m - firstRow || column >= n - firstColumn) return;
    T* to = c + size_t(row) * ldc + column;
    if (VECTOR_B > 1) {
      *reinterpret_cast<Pair*>(to) = {T(pair.x), T(pair.y)};
    } else {
      to[0] = T(pair.x);
      if (column + 1 < n - firstColumn) to[1] = T(pair.y);
    }
  };

  // Of each 16 x 8 result, a lane holds two neighbouring columns in rows `group` and `group` + 8.
  constexpr int PAIRS = WARPS_N * WARP_N / 2;
  constexpr bool SLICED = WARPS_K > 1;
  auto* partial = reinterpret_cast<double2(*)[TILE_M][PAIRS | 4]>(stages);
  if (SLICED) __syncthreads();  // No one copies to the stages or reads them any more.
#pragma unroll
  for (int i = 0; i < WARP_M / 8; ++i)
#pragma unroll
    for (int j = 0; j < WARP_N / 8; ++j) {
      const int row = warpRow + 8 * i + group, column = warpColumn + 8 * j + 2 * member;
      const double2 pair = {sums[i / 2][j][i % 2 * 2], sums[i / 2][j][i % 2 * 2 + 1]};
      if (SLICED)
        partial[warpSlice][row][column / 2] = pair;
      else
        store(row, column, pair);
    }
  if (!SLICED) return;

  __syncthreads();  // Every warp has left its sums.
#pragma unroll 4
  for (int i = threadIdx.x; i < TILE_M * PAIRS; i += THREADS) {
    double2 total = {};
#pragma unroll
    for (int slice = 0; slice < WARPS_K; ++slice) {
      const double2 part = partial[slice][i / PAIRS][i % PAIRS];
      total.x += part.x, total.y += part.y;
    }
    store(i / PAIRS, i % PAIRS * 2, total);
  }
}
