// cuDNN's forward convolution, with its descriptors and queries. Beside it is what it prints on an H100.
#include <cudnn.h>

#include "calls.h"

#define CALL(function, ...) printf("%s %d:", #function, function(__VA_ARGS__))
#define STATUS(function, ...) printf("%s %s\n", #function, cudnnGetErrorString(function(__VA_ARGS__)))

constexpr auto NCHW = CUDNN_TENSOR_NCHW, NHWC = CUDNN_TENSOR_NHWC;
constexpr auto F32 = CUDNN_DATA_FLOAT;
constexpr auto PLAIN = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM,
               PRECOMPUTED = CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM;
cudnnHandle_t h;
cudnnTensorDescriptor_t xs, ys, biases;
cudnnFilterDescriptor_t ws;
cudnnConvolutionDescriptor_t layer;
cudnnActivationDescriptor_t activation;
char* workspace;
constexpr size_t kRoom = 16 << 20;

struct Layer {
  cudnnTensorFormat_t format = NCHW;
  cudnnDataType_t type = F32;
  int c = 2, k = 2, taps = 3, pad = 1, stride = 1, dilation = 1, groups = 1;
  cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
};

// Returns the number of outputs.
int describe(const Layer& l) {
  int n, k, p, q;
  cudnnSetTensor4dDescriptor(xs, l.format, l.type, 2, l.c, 3, 4);
  cudnnSetFilter4dDescriptor(ws, l.type, l.format, l.k, l.c / l.groups, l.taps, l.taps);
  cudnnSetConvolution2dDescriptor(layer, l.pad, l.pad, l.stride, 1, 1, l.dilation, l.mode,
                                  l.type == CUDNN_DATA_DOUBLE ? l.type : F32);
  cudnnSetConvolutionGroupCount(layer, l.groups);
  cudnnGetConvolution2dForwardOutputDim(layer, xs, ws, &n, &k, &p, &q);
  cudnnSetTensor4dDescriptor(ys, l.format, l.type, n, k, p, q);
  cudnnSetTensor4dDescriptor(biases, l.format, l.type, 1, k, 1, 1);
  return n * k * p * q;
}

template <class T, class Factor = float>
void convolve(const Layer& l) {
  const int outputs = describe(l);
  const Factor two = 2, minus = -1;
  T *x = numbers<T>(400, 1), *w = numbers<T>(400, 2), *y = numbers<T>(outputs, 3);
  CALL(cudnnConvolutionForward, h, &two, xs, x, ws, w, layer, PLAIN, workspace, kRoom, &minus, ys, y), show(y, outputs);
}

void aroundAConvolution() {
  const int outputs = describe({});
  const float one = 1, two = 2, zero = 0;
  float *x = numbers<float>(400, 1), *w = numbers<float>(400, 2), *y = numbers<float>(outputs, 3);
  float *z = numbers<float>(outputs, 4), *bias = numbers<float>(2, 5);
  for (auto mode : {CUDNN_ACTIVATION_RELU, CUDNN_ACTIVATION_IDENTITY}) {
    cudnnSetActivationDescriptor(activation, mode, CUDNN_NOT_PROPAGATE_NAN, 0);
    CALL(cudnnConvolutionBiasActivationForward, h, &one, xs, x, ws, w, layer, PRECOMPUTED, workspace, kRoom, &two, ys,
         z, biases, bias, activation, ys, y);
    show(y, outputs);
  }
  CALL(cudnnAddTensor, h, &two, biases, bias, &one, ys, z), show(z, outputs);
  for (auto mode : {CUDNN_ACTIVATION_CLIPPED_RELU, CUDNN_ACTIVATION_RELU}) {
    cudnnSetActivationDescriptor(activation, mode, CUDNN_PROPAGATE_NAN, 3);
    CALL(cudnnActivationForward, h, activation, &two, ys, z, &zero, ys, y), show(y, outputs);
  }

  const int sizes[] = {2, 2, 3, 4}, strides[] = {60, 20, 6, 1}, taps[] = {2, 2, 3, 3}, ones[] = {1, 1};
  int got[8];
  size_t bytes;
  cudnnDataType_t type;
  STATUS(cudnnSetTensorNdDescriptor, xs, F32, 4, sizes, strides);
  STATUS(cudnnSetFilterNdDescriptor, ws, F32, NCHW, 4, taps);
  STATUS(cudnnSetConvolutionNdDescriptor, layer, 2, ones, ones, ones, CUDNN_CONVOLUTION, F32);
  CALL(cudnnGetConvolutionNdForwardOutputDim, layer, xs, ws, 4, got), printf(" %d %d\n", got[1], got[3]);
  CALL(cudnnGetTensorSizeInBytes, xs, &bytes), printf(" %zu\n", bytes);
  CALL(cudnnConvolutionForward, h, &one, xs, x, ws, w, layer, PLAIN, workspace, kRoom, &zero, ys, y), show(y, outputs);
  cudnnSetTensor4dDescriptor(xs, NHWC, CUDNN_DATA_HALF, 2, 3, 4, 5);
  CALL(cudnnGetTensor4dDescriptor, xs, &type, got, got + 1, got + 2, got + 3, got + 4, got + 5, got + 6, got + 7);
  for (int number : got) printf(" %d", number);
  printf(" %d\n", type);
}

void algorithmsFor(const Layer& l) {
  describe(l);
  for (int algorithm = 0; algorithm < CUDNN_CONVOLUTION_FWD_ALGO_COUNT; ++algorithm) {
    size_t bytes;
    printf("%d ",
           cudnnGetConvolutionForwardWorkspaceSize(h, xs, ws, layer, ys, cudnnConvolutionFwdAlgo_t(algorithm), &bytes));
  }
  cudnnConvolutionFwdAlgoPerf_t ranked[2];
  int found;
  CALL(cudnnGetConvolutionForwardAlgorithm_v7, h, xs, ws, layer, ys, 2, &found, ranked);
  printf(" %d %d %g\n", found, ranked[0].status, ranked[0].time);
}

void mistakes() {
  algorithmsFor({});
  algorithmsFor({.taps = 5, .pad = 2});
  algorithmsFor({.taps = 2});
  algorithmsFor({.stride = 2});
  algorithmsFor({.pad = 2, .dilation = 2});
  algorithmsFor({.groups = 2});
  algorithmsFor({NHWC});
  algorithmsFor({NHWC, CUDNN_DATA_HALF, 8, 8});
  algorithmsFor({NCHW, CUDNN_DATA_HALF, 8, 8});
  algorithmsFor({NCHW, CUDNN_DATA_BFLOAT16, 8, 8});
  algorithmsFor({NCHW, CUDNN_DATA_DOUBLE});
  algorithmsFor({NHWC, CUDNN_DATA_DOUBLE});

  const float one = 1;
  float *x = numbers<float>(400, 1), *y = numbers<float>(400, 3);
  const auto forward = [&](const char* mistake, const float* input, cudnnConvolutionFwdAlgo_t algorithm = PLAIN) {
    const auto status =
        cudnnConvolutionForward(h, &one, xs, input, ws, x, layer, algorithm, workspace, kRoom, &one, ys, y);
    printf("%s: %s\n", mistake, cudnnGetErrorString(status));
    describe({.k = 4});
  };
  describe({.k = 4});
  forward("no input", nullptr);
  forward("direct", x, CUDNN_CONVOLUTION_FWD_ALGO_DIRECT);
  forward("no such algorithm", x, cudnnConvolutionFwdAlgo_t(12));
  cudnnSetTensor4dDescriptor(ys, NCHW, F32, 2, 2, 3, 4), forward("output channels", x);
  cudnnSetTensor4dDescriptor(ys, NCHW, F32, 2, 4, 5, 4), forward("output too tall", x);
  cudnnSetTensor4dDescriptor(ys, NCHW, F32, 2, 4, 2, 4), forward("output too short", x);
  cudnnSetTensor4dDescriptor(ys, NCHW, F32, 1, 4, 3, 4), forward("images", x);
  cudnnSetFilter4dDescriptor(ws, F32, NCHW, 2, 4, 3, 3), forward("filter order", x);
  cudnnSetFilter4dDescriptor(ws, F32, NCHW, 4, 3, 3, 3), forward("filter channels", x);
  cudnnSetFilter4dDescriptor(ws, CUDNN_DATA_HALF, NCHW, 4, 2, 3, 3), forward("filter type", x);
  cudnnSetFilter4dDescriptor(ws, F32, NHWC, 4, 2, 3, 3), forward("filter in another layout", x);
  cudnnSetTensor4dDescriptor(xs, NHWC, F32, 2, 2, 3, 4), forward("input in another layout", x);
  cudnnSetConvolution2dDescriptor(layer, 1, 1, 1, 1, 1, 1, CUDNN_CONVOLUTION, CUDNN_DATA_HALF),
      forward("sums in f16", x);
  cudnnSetActivationDescriptor(activation, CUDNN_ACTIVATION_TANH, CUDNN_PROPAGATE_NAN, 0);
  STATUS(cudnnConvolutionBiasActivationForward, h, &one, xs, x, ws, x, layer, PRECOMPUTED, workspace, kRoom, &one, ys,
         y, biases, x, activation, ys, y);
  STATUS(cudnnConvolutionForward, nullptr, &one, xs, x, ws, x, layer, PLAIN, workspace, kRoom, &one, ys, y);
  STATUS(cudnnSetTensor4dDescriptor, xs, NCHW, F32, 0, 1, 1, 1);
  STATUS(cudnnSetTensor4dDescriptor, xs, NCHW, F32, 1, 1, -1, 1);
  STATUS(cudnnSetTensor4dDescriptor, xs, NCHW, F32, 1, 2, 32768, 32768);
  STATUS(cudnnSetTensor4dDescriptor, nullptr, NCHW, F32, 1, 1, 1, 1);
  STATUS(cudnnSetFilter4dDescriptor, ws, F32, NCHW, 1, 0, 1, 1);
  STATUS(cudnnSetConvolution2dDescriptor, layer, -1, 0, 1, 1, 1, 1, CUDNN_CONVOLUTION, F32);
  STATUS(cudnnSetConvolution2dDescriptor, layer, 0, 0, 0, 1, 1, 1, CUDNN_CONVOLUTION, F32);
  STATUS(cudnnSetConvolutionGroupCount, layer, 0);
}

int main(int count, char**) {
  STATUS(cudnnCreate, &h);
  for (auto* tensor : {&xs, &ys, &biases}) cudnnCreateTensorDescriptor(tensor);
  cudnnCreateFilterDescriptor(&ws), cudnnCreateConvolutionDescriptor(&layer),
      cudnnCreateActivationDescriptor(&activation);
  cudaMalloc(&workspace, kRoom);
  if (count > 1) {
    mistakes();
  } else {
    convolve<float>({});
    convolve<float>({.c = 4, .k = 6, .stride = 2, .groups = 2, .mode = CUDNN_CONVOLUTION});
    convolve<float>({.format = NHWC, .c = 3, .taps = 2, .pad = 0, .dilation = 2});
    convolve<__half>({NHWC, CUDNN_DATA_HALF});
    convolve<double, double>({NCHW, CUDNN_DATA_DOUBLE});
    aroundAConvolution();
  }
  for (auto tensor : {xs, ys, biases}) cudnnDestroyTensorDescriptor(tensor);
  cudnnDestroyFilterDescriptor(ws), cudnnDestroyConvolutionDescriptor(layer),
      cudnnDestroyActivationDescriptor(activation);
  STATUS(cudnnDestroy, h);
  cudaFree(workspace);
  freeAll();
}
