// The module that calls cuDNN.
#include <cudnn.h>

#include <algorithm>

#include "gpu/cudnn_module.h"

namespace warpglass::gpu {
namespace {

template <class Descriptor, cudnnStatus_t (*create)(Descriptor*), cudnnStatus_t (*destroy)(Descriptor)>
class Owned {
 public:
  Owned() { check(create(&descriptor_), "cudnnCreateDescriptor"); }
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() { destroy(descriptor_); }
  operator Descriptor() const { return descriptor_; }

 private:
  Descriptor descriptor_ = nullptr;
};
using TensorDescriptor = Owned<cudnnTensorDescriptor_t, cudnnCreateTensorDescriptor, cudnnDestroyTensorDescriptor>;

cudnnMathType_t mathType(ConvMath math) {
  return std::array{CUDNN_TENSOR_OP_MATH, CUDNN_DEFAULT_MATH, CUDNN_FMA_MATH}.at(static_cast<std::size_t>(math));
}

constexpr int kFirstAlgorithm = static_cast<int>(ConvAlgorithm::ImplicitGemm);

cudnnConvolutionFwdAlgo_t algorithmOf(const ConvMethod& method) {
  return static_cast<cudnnConvolutionFwdAlgo_t>(static_cast<int>(method.algorithm) - kFirstAlgorithm);
}

class Convolution final : public DnnConvolution {
 public:
  Convolution(const ConvCall& call, const ConvShapes& shapes, Handles& handles, int device)
      : call_(call), handles_(handles), device_(device) {
    const cudnnTensorFormat_t format = call.layout == ConvLayout::Nhwc ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW;
    const cudnnDataType_t type = dataType(call.type);
    const auto setTensor = [&](cudnnTensorDescriptor_t descriptor, const ConvShapes::Shape& shape) {
      check(cudnnSetTensor4dDescriptor(descriptor, format, type, shape[0], shape[1], shape[2], shape[3]),
            "cudnnSetTensor4dDescriptor");
    };
    setTensor(x_, shapes.x);
    setTensor(bias_, shapes.bias);
    setTensor(y_, shapes.y);
    const auto [k, c, r, s] = shapes.filter;
    check(cudnnSetFilter4dDescriptor(filter_, type, format, k, c, r, s), "cudnnSetFilter4dDescriptor");
    check(cudnnSetConvolution2dDescriptor(
              convolution_, call.padH, call.padW, call.strideH, call.strideW, call.dilationH, call.dilationW,
              call.flipFilter ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION, dataType(call.accumulator)),
          "cudnnSetConvolution2dDescriptor");
    check(cudnnSetConvolutionGroupCount(convolution_, call.groups), "cudnnSetConvolutionGroupCount");
    check(cudnnSetActivationDescriptor(relu_, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0),
          "cudnnSetActivationDescriptor");
  }

  std::vector<ConvMethod> rank() override {
    setMath(call_.math);
    std::array<cudnnConvolutionFwdAlgoPerf_t, std::size_t{2} * CUDNN_CONVOLUTION_FWD_ALGO_COUNT> ranked{};
    int count = 0;
    check(cudnnGetConvolutionForwardAlgorithm_v7(idleHandle(), x_, filter_, convolution_, y_,
                                                 static_cast<int>(ranked.size()), &count, ranked.data()),
          "cudnnGetConvolutionForwardAlgorithm_v7");
    std::vector<ConvMethod> methods;
    for (const cudnnConvolutionFwdAlgoPerf_t& entry : std::span(ranked).first(count)) {
      // Asked for tensor-op math, the heuristic also ranks algorithms without it.
      const bool without = call_.math == ConvMath::TensorOp && entry.mathType == CUDNN_DEFAULT_MATH;
      methods.push_back(
          {static_cast<ConvAlgorithm>(entry.algo + kFirstAlgorithm), without ? ConvMath::Default : call_.math});
    }
    return methods;
  }

  std::int64_t workspaceBytes(const ConvMethod& method) override {
    setMath(method.math);
    std::size_t bytes = 0;
    check(cudnnGetConvolutionForwardWorkspaceSize(idleHandle(), x_, filter_, convolution_, y_, algorithmOf(method),
                                                  &bytes),
          "cudnnGetConvolutionForwardWorkspaceSize");
    return static_cast<std::int64_t>(bytes);
  }

  void forward(const ConvMethod& method, const ConvOperands& operands, cudaStream_t stream) override {
    setMath(method.math);
    cudnnHandle_t handle = handleOn(stream);
    const Factor alpha(call_.alpha, call_.type), beta(call_.beta, call_.type);
    if (call_.biasRelu) {
      check(cudnnConvolutionBiasActivationForward(handle, alpha.address(), x_, operands.x, filter_, operands.filter,
                                                  convolution_, algorithmOf(method), operands.workspace,
                                                  operands.workspaceBytes, beta.address(), y_, operands.y, bias_,
                                                  operands.bias, relu_, y_, operands.y),
            "cudnnConvolutionBiasActivationForward");
    } else {
      check(cudnnConvolutionForward(handle, alpha.address(), x_, operands.x, filter_, operands.filter, convolution_,
                                    algorithmOf(method), operands.workspace, operands.workspaceBytes, beta.address(),
                                    y_, operands.y),
            "cudnnConvolutionForward");
    }
  }

 private:
  void setMath(ConvMath math) {
    check(cudnnSetConvolutionMathType(convolution_, mathType(math)), "cudnnSetConvolutionMathType");
  }

  cudnnHandle_t handleOn(cudaStream_t stream) {
    cudnnHandle_t handle = handles_.of(device_);
    check(cudnnSetStream(handle, stream), "cudnnSetStream");
    return handle;
  }

  /// The handle outlives each run's streams, so it must not be left on one of them for a query.
  cudnnHandle_t idleHandle() { return handleOn(nullptr); }

  ConvCall call_;
  Handles& handles_;
  int device_;
  TensorDescriptor x_, bias_, y_;
  Owned<cudnnFilterDescriptor_t, cudnnCreateFilterDescriptor, cudnnDestroyFilterDescriptor> filter_;
  Owned<cudnnConvolutionDescriptor_t, cudnnCreateConvolutionDescriptor, cudnnDestroyConvolutionDescriptor> convolution_;
  Owned<cudnnActivationDescriptor_t, cudnnCreateActivationDescriptor, cudnnDestroyActivationDescriptor> relu_;
};

class Softmax final : public Routine {
 public:
  Softmax(const SoftmaxCall& call, const std::byte* in, std::byte* out, cudnnHandle_t handle)
      : type_(call.type), in_(in), out_(out), handle_(handle) {
    check(cudnnSetTensor4dDescriptor(rows_, CUDNN_TENSOR_NCHW, dataType(type_), call.rows, call.columns, 1, 1),
          "cudnnSetTensor4dDescriptor");
  }

  std::int64_t workspaceBytes() const override { return 0; }

  void run(std::byte*, cudaStream_t stream) override {
    const Factor alpha(1, type_), beta(0, type_);
    check(cudnnSetStream(handle_, stream), "cudnnSetStream");
    check(cudnnSoftmaxForward(handle_, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE, alpha.address(), rows_, in_,
                              beta.address(), rows_, out_),
          "cudnnSoftmaxForward");
  }

 private:
  DataType type_;
  const std::byte* in_;
  std::byte* out_;
  cudnnHandle_t handle_;
  TensorDescriptor rows_;
};

class Cudnn final : public Dnn {
 public:
  std::string version() const override {
    const std::size_t number = cudnnGetVersion();
    return std::to_string(number / 10000) + "." + std::to_string(number / 100 % 100) + "." +
           std::to_string(number % 100);
  }

  std::unique_ptr<DnnConvolution> describe(const ConvCall& call, const ConvShapes& shapes, int device) override {
    return std::make_unique<Convolution>(call, shapes, handles_, device);
  }

  std::unique_ptr<Routine> prepare(const SoftmaxCall& call, const std::byte* in, std::byte* out, int device) override {
    return std::make_unique<Softmax>(call, in, out, handles_.of(device));
  }

 private:
  Handles handles_;
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::Dnn* warpglassDnn() {
  static auto* const dnn = new warpglass::gpu::Cudnn;
  return dnn;
}
