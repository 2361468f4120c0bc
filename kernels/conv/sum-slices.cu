// A helper of the f32 rungs. When the terms were cut into slices, each left a y of its own: this adds them up, and
// applies the epilogue, which needs the whole sum.
#ifndef BIAS_RELU
#define BIAS_RELU 0
#endif
#ifndef VECTOR
#define VECTOR 4
#endif

struct alignas(4 * VECTOR) Pack {
  float at[VECTOR];
};

// `plane` elements in a row belong to one filter.
__global__ void sumSlices(const Pack* partial, const float* bias, Pack* y, int packs, int slices, int plane,
                          int filters, float alpha, float beta) {
  const unsigned pack = blockIdx.x * blockDim.x + threadIdx.x;
  if (pack >= packs) return;
  Pack sum = {}, result = {};
  if (beta != 0) result = y[pack];
#pragma unroll 8
  for (int slice = 0; slice < slices; ++slice) {
    const Pack part = partial[size_t(slice) * packs + pack];
#pragma unroll
    for (int i = 0; i < VECTOR; ++i) sum.at[i] += part.at[i];
  }
#pragma unroll
  for (int i = 0; i < VECTOR; ++i) {
    float value = alpha * sum.at[i] + beta * result.at[i];
    if (BIAS_RELU) value += bias[(pack * VECTOR + i) / plane % filters];
    result.at[i] = BIAS_RELU && value < 0 ? 0 : value;
  }
  y[pack] = result;
}
