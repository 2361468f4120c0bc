// Kernels of the kinds that courses set, which were timed on a card before the model was written.

__device__ int own() { return blockIdx.x * blockDim.x + threadIdx.x; }
__constant__ float mask[81];

__global__ void blur(const unsigned char* in, unsigned char* out, int w, int h, int r) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= w || y >= h) return;
  int s = 0, c = 0;
  for (int j = -r; j <= r; ++j)
    for (int i = -r; i <= r; ++i) {
      int u = x + i, v = y + j;
      if (u >= 0 && u < w && v >= 0 && v < h) {
        s += in[v * w + u];
        ++c;
      }
    }
  out[y * w + x] = s / c;
}

__global__ void conv1(const float* in, float* out, int n, int m) {
  int i = own();
  float s = 0;
  for (int k = 0; k < m; ++k) {
    int j = i + k - m / 2;
    if (j >= 0 && j < n) s += in[j] * mask[k];
  }
  out[i] = s;
}

__global__ void nbody(const float4* p, float4* a, int n) {
  float4 me = p[own()];
  float x = 0, y = 0, z = 0;
  for (int j = 0; j < n; ++j) {
    float4 o = p[j];
    float dx = o.x - me.x, dy = o.y - me.y, dz = o.z - me.z;
    float r = rsqrtf(dx * dx + dy * dy + dz * dz + 1e-3f);
    r = r * r * r * o.w;
    x += dx * r;
    y += dy * r;
    z += dz * r;
  }
  a[own()] = {x, y, z, 0};
}

__global__ void mandel(int* out, int w, int most) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float cr = x * 3.f / w - 2, ci = y * 3.f / w - 1.5f, r = 0, i = 0;
  int k = 0;
  while (k < most && r * r + i * i < 4) {
    float t = r * r - i * i + cr;
    i = 2 * r * i + ci;
    r = t;
    ++k;
  }
  out[y * w + x] = k;
}

template <class T>
__global__ void price(const T* s, T* out) {
  T x = s[own()] + 2;
  T d = (log(x / T(1.5)) + T(.1)) / sqrt(x);
  for (int k = 0; k < 4; ++k) d = erfc(d) * exp(-d) + pow(x, d * T(.1));
  out[own()] = d;
}

__global__ void kogge(const float* in, float* out) {
  __shared__ float t[1024];
  int i = threadIdx.x;
  t[i] = in[own()];
  for (int s = 1; s < blockDim.x; s *= 2) {
    __syncthreads();
    float v = i >= s ? t[i - s] : 0;
    __syncthreads();
    t[i] += v;
  }
  out[own()] = t[i];
}

__global__ void softrow(const float* in, float* out, int c) {
  const float* r = in + size_t(own() / 32) * c;
  int l = threadIdx.x % 32;
  float m = -1e30f, s = 0;
  for (int j = l; j < c; j += 32) m = fmaxf(m, r[j]);
  for (int o = 16; o; o /= 2) m = fmaxf(m, __shfl_xor_sync(~0u, m, o));
  for (int j = l; j < c; j += 32) s += expf(r[j] - m);
  for (int o = 16; o; o /= 2) s += __shfl_xor_sync(~0u, s, o);
  for (int j = l; j < c; j += 32) out[size_t(own() / 32) * c + j] = expf(r[j] - m) / s;
}

__global__ void aos(float* p, int f) { p[size_t(own()) * f] += p[size_t(own()) * f + 1]; }

__global__ void gray(const unsigned char* in, unsigned char* out) {
  int i = own();
  out[i] = .21f * in[3 * i] + .71f * in[3 * i + 1] + .07f * in[3 * i + 2];
}

__global__ void jac3(const float* in, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y,
      z = blockIdx.z * blockDim.z + threadIdx.z;
  if (x < 1 || y < 1 || z < 1 || x >= n - 1 || y >= n - 1 || z >= n - 1) return;
  int i = (z * n + y) * n + x;
  out[i] = (in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n]) / 6;
}

__global__ void bitonic(float* v, int j, int k) {
  int i = own(), p = i ^ j;
  if (p > i && (v[i] > v[p]) == ((i & k) == 0)) {
    float t = v[i];
    v[i] = v[p];
    v[p] = t;
  }
}

__global__ void dotAtomic(const float* a, const float* b, float* s) { atomicAdd(s, a[own()] * b[own()]); }

__global__ void dotWarp(const float* a, const float* b, float* s) {
  float v = a[own()] * b[own()];
  for (int o = 16; o; o /= 2) v += __shfl_down_sync(~0u, v, o);
  if (threadIdx.x % 32 == 0) atomicAdd(s, v);
}

__global__ void compact(const float* a, float* out, int* n) {
  float v = a[own()];
  if (v > 0) out[atomicAdd(n, 1)] = v;
}

__global__ void histF(const float* a, float* h, int n) {
  __shared__ float t[64];
  if (threadIdx.x < 64) t[threadIdx.x] = 0;
  __syncthreads();
  for (int i = own(); i < n; i += gridDim.x * blockDim.x) atomicAdd(&t[min(63, max(0, int(a[i] * 32 + 32)))], 1.f);
  __syncthreads();
  if (threadIdx.x < 64) atomicAdd(h + threadIdx.x, t[threadIdx.x]);
}

__global__ void search(const int* a, int* out, int n) {
  unsigned key = (own() * 2654435761u) % n;
  int lo = 0, hi = n;
  while (lo < hi) {
    int m = (lo + hi) / 2;
    if (a[m] < key)
      lo = m + 1;
    else
      hi = m;
  }
  out[own()] = lo;
}

__global__ void ways(float* out, int d) {
  float x = threadIdx.x;
  switch (own() / d % 4) {
    case 0:
      for (int i = 0; i < 200; ++i) x = x * 1.01f + 1;
      break;
    case 1:
      for (int i = 0; i < 200; ++i) x = __expf(-x);
      break;
    case 2:
      for (int i = 0; i < 50; ++i) x = sqrtf(x + 1);
      break;
    default:
      for (int i = 0; i < 50; ++i) x = 1 / (x + 2);
  }
  out[own()] = x;
}

__global__ void rmw(const float* a, const float* b, float* c, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  for (int k = 0; k < n; ++k) c[y * n + x] += a[y * n + k] * b[k * n + x];
}

__global__ void chunk(const float* a, float* b, int c) {
  for (int k = 0; k < c; ++k) b[own() * c + k] = a[own() * c + k] * 2;
}

__global__ void mod64(long long* out, long long m) {
  long long x = own() + (1ll << 40);
  for (int i = 0; i < 32; ++i) x = (x * 48271 + i) % m;
  out[own()] = x;
}

__global__ void isort(const float* a, float* out) {
  float t[16];
  for (int i = 0; i < 16; ++i) {
    float v = a[i * gridDim.x * blockDim.x + own()];
    int j = i;
    while (j > 0 && t[j - 1] > v) {
      t[j] = t[j - 1];
      --j;
    }
    t[j] = v;
  }
  out[own()] = t[8];
}

__global__ void tri(float* out) {
  float x = threadIdx.x;
  for (int i = 0; i < blockIdx.x; ++i) x = x * .99f + 1;
  out[own()] = x;
}
