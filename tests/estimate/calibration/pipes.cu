// Each arithmetic pipe: one chain in one warp shows its latency, and many chains in many warps its rate.

struct F32 {
  float x = threadIdx.x;
  __device__ void step(int k) { asm volatile("fma.rn.f32 %0, %0, %1, 0f3F000000;" : "+f"(x) : "f"(__int_as_float(k))); }
};
struct F64 {
  double x = threadIdx.x;
  __device__ void step(int) { asm volatile("fma.rn.f64 %0, %0, %0, 0d3FC0000000000000;" : "+d"(x)); }
};
struct Half {
  unsigned x = threadIdx.x;
  __device__ void step(int k) { asm volatile("fma.rn.f16x2 %0, %0, %1, %1;" : "+r"(x) : "r"(k)); }
};
struct Multiply {
  int x = threadIdx.x;
  __device__ void step(int k) { asm volatile("mad.lo.s32 %0, %0, %0, %1;" : "+r"(x) : "r"(k)); }
};
struct MultiplyHigh {
  unsigned x = threadIdx.x;
  __device__ void step(int k) { asm volatile("mul.hi.u32 %0, %0, %1;" : "+r"(x) : "r"(k)); }
};
struct Shift {
  unsigned x = threadIdx.x;
  __device__ void step(int k) { asm volatile("shf.l.wrap.b32 %0, %0, %0, %1;" : "+r"(x) : "r"(k)); }
};
struct Exponential {
  float x = threadIdx.x;
  __device__ void step(int) { asm volatile("ex2.approx.ftz.f32 %0, %0;" : "+f"(x)); }
};
struct Shuffle {
  int x = threadIdx.x;
  __device__ void step(int k) { x = __shfl_xor_sync(~0U, x, k); }
};
struct TensorF16 {
  float x = threadIdx.x, y = 0, z = 0, w = 0;
  __device__ void step(int k) {
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
        : "+f"(x), "+f"(y), "+f"(z), "+f"(w)
        : "r"(k));
  }
};
struct TensorF64 {
  double x = threadIdx.x, y = 0;
  __device__ void step(int k) {
    asm volatile("mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {%0,%1}, {%2}, {%2}, {%0,%1};"
                 : "+d"(x), "+d"(y)
                 : "d"(__hiloint2double(k, k)));
  }
};

template <class Work, int kChains>
__global__ void chains(float* out, int rounds, int k) {
  Work work[kChains];
  for (int chain = 0; chain < kChains; ++chain) work[chain].x += chain;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
#pragma unroll
    for (int step = 0; step < 128; ++step) work[step % kChains].step(k);
  }
  float sum = 0;
  for (const Work& each : work) sum += each.x;
  out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}
