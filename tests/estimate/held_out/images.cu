// Kernels on images and grids.

__device__ int column() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int row() { return blockIdx.y * blockDim.y + threadIdx.y; }

__global__ void life(const unsigned char* in, unsigned char* out, int n) {
  const int x = column(), y = row();
  int alive = 0;
  for (int dy = -1; dy <= 1; ++dy)
    for (int dx = -1; dx <= 1; ++dx) alive += in[(y + dy + n) % n * n + (x + dx + n) % n] & 1;
  const int self = in[y * n + x] & 1;
  out[y * n + x] = alive - self == 3 || (self && alive - self == 2);
}

__global__ void sobel(const float* in, float* out, int n) {
  __shared__ float tile[18][18];
  for (int i = threadIdx.y * 16 + threadIdx.x; i < 18 * 18; i += 256) {
    const int x = min(max(int(blockIdx.x) * 16 + i % 18 - 1, 0), n - 1);
    const int y = min(max(int(blockIdx.y) * 16 + i / 18 - 1, 0), n - 1);
    tile[i / 18][i % 18] = in[y * n + x];
  }
  __syncthreads();
  const int x = threadIdx.x + 1, y = threadIdx.y + 1;
  float across = 0, down = 0;
  for (int d = -1; d <= 1; ++d) {
    across += (d ? 1 : 2) * (tile[y + d][x + 1] - tile[y + d][x - 1]);
    down += (d ? 1 : 2) * (tile[y + 1][x + d] - tile[y - 1][x + d]);
  }
  out[row() * n + column()] = sqrtf(across * across + down * down);
}

__global__ void rotate(const float* in, float* out, int n, float angle) {
  const float x = column() - n / 2, y = row() - n / 2;
  const float u = x * cosf(angle) - y * sinf(angle) + n / 2, v = x * sinf(angle) + y * cosf(angle) + n / 2;
  float value = 0;
  if (u >= 0 && v >= 0 && u < n - 1 && v < n - 1) {
    const float* at = in + int(v) * n + int(u);
    const float s = u - int(u), t = v - int(v);
    value = (1 - t) * ((1 - s) * at[0] + s * at[1]) + t * ((1 - s) * at[n] + s * at[n + 1]);
  }
  out[row() * n + column()] = value;
}

__global__ void maxPool(const float* in, float* out, int n, int size) {
  float most = -1e30f;
  for (int dy = 0; dy < size; ++dy)
    for (int dx = 0; dx < size; ++dx) most = fmaxf(most, in[(row() * size + dy) * n + column() * size + dx]);
  out[row() * (n / size) + column()] = most;
}

__global__ void shortestPaths(float* distance, int n, int through) {
  const float other = distance[row() * n + through] + distance[through * n + column()];
  if (row() != through && column() != through && other < distance[row() * n + column()]) {
    distance[row() * n + column()] = other;
  }
}

__global__ void wave(const double* now, double* before, int n) {
  const int x = column(), y = row();
  if (x < 1 || y < 1 || x >= n - 1 || y >= n - 1) return;
  for (int z = 1; z < n - 1; ++z) {
    const int i = (z * n + y) * n + x;
    const double around = now[i - 1] + now[i + 1] + now[i - n] + now[i + n] + now[i - n * n] + now[i + n * n];
    before[i] = 2 * now[i] - before[i] + 0.1 * (around - 6 * now[i]);
  }
}

__global__ void spheres(const float4* balls, float* out, int count, int n) {
  const float x = 2.0f * column() / n - 1, y = 2.0f * row() / n - 1;
  float nearest = -2, shade = 0;
  for (int i = 0; i < count; ++i) {
    const float4 ball = balls[i];
    const float dx = x - ball.x, dy = y - ball.y, left = 0.04f * ball.w * ball.w - dx * dx - dy * dy;
    if (left > 0 && ball.z + sqrtf(left) > nearest) {
      nearest = ball.z + sqrtf(left);
      shade = sqrtf(left) / fabsf(ball.w);
    }
  }
  out[row() * n + column()] = shade;
}
