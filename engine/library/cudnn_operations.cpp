// cuDNN's forward convolution with its queries, and the bias and the activation that follow it.
#include <algorithm>
#include <cmath>
#include <vector>

#include "library/call_descriptions.h"
#include "library/cudnn.h"

namespace warpglass::library::cudnn {
namespace {
namespace forward {

using Use = Operand::Use;

constexpr int kAlgorithms = 8;

/// A descriptor with its data.
struct Given {
  Address descriptor, data;
};

struct Stored {
  const char* name = "";
  Shape shape;
  Address address = 0;

  /// An axis of size 1 repeats.
  Tensor4 on(Device& device, Use use) const {
    const std::int64_t bytes = shape.spanBytes();
    const bool hasGaps =
        bytes != shape.sizes[0] * shape.sizes[1] * shape.sizes[2] * shape.sizes[3] * sizeOf(shape.type);
    if (hasGaps) use = use == Use::Read ? Use::ReadPart : Use::UpdatePart;
    Tensor4 tensor{shape.type,
                   device.reach({name, use, address, sizeOf(shape.type), bytes, 1, bytes,
                                 say("%1 values of %2", shape.words(), nameOf(shape.type))}),
                   shape.strides};
    for (std::size_t axis = 0; axis < shape.sizes.size(); ++axis) tensor.strides[axis] *= shape.sizes[axis] > 1 ? 1 : 0;
    return tensor;
  }
};

Stored storedOf(Handles<Shape>& all, const char* name, const Given& given) {
  if (given.data == 0) fail(BadParameter, say("%1 is null.", name));
  return {name, shapeOf(all, (name + std::string("Desc")).c_str(), given.descriptor), given.data};
}

/// They are doubles for f64 tensors, and floats for all others.
double factorOf(Caller& caller, const char* name, Address address, DataType type) {
  if (address == 0) fail(BadParameter, say("%1 is null.", name));
  return type == DataType::F64 ? readValue<double>(caller, address) : readValue<float>(caller, address);
}

void enqueue(Caller& caller, const Handle& handle, Work work) {
  if (!caller.enqueue(handle.stream, std::move(work))) fail(ExecutionFailed, whyWorkFailed());
}

void requireSizes(const char* name, const Shape& shape, const Tensor4::Extents& sizes) {
  if (shape.sizes == sizes) return;
  fail(BadParameter,
       say("The descriptor of %1 says %2, but it must be %3.", name, shape.words(), Shape{.sizes = sizes}.words()));
}

ConvCall callOf(const Shape& x, const Shape& filter, const Layer& layer, const Shape& y) {
  requireSizes("y", y, outputSizes(layer, x, filter));
  if (filter.sizes[0] % layer.groups != 0)
    fail(BadParameter, say("groups = %1 must divide %2 = %3.", layer.groups, "k", filter.sizes[0]));
  if (filter.type != x.type || y.type != x.type) {
    fail(NotSupported, say("x, w and y hold %1, %2 and %3, but must be of one type.", nameOf(x.type),
                           nameOf(filter.type), nameOf(y.type)));
  }
  if (filter.layout() == ConvLayout::Nhwc && x.layout() == ConvLayout::Nchw && filter.sizes[1] > 1 &&
      filter.sizes[2] * filter.sizes[3] > 1 && x.sizes[2] * x.sizes[3] > 1) {
    fail(NotSupported, say("A filter in NHWC needs its images in NHWC too."));
  }
  const DataType usual = x.type == DataType::F64 ? DataType::F64 : DataType::F32;
  if (layer.accumulator != usual && !(layer.accumulator == DataType::F16 && x.type == DataType::F16)) {
    fail(NotSupported, say("Tensors of %1 cannot be added up in %2.", nameOf(x.type), nameOf(layer.accumulator)));
  }
  const auto size = [](const Shape& shape, std::size_t axis) { return static_cast<int>(shape.sizes[axis]); };
  return {.type = x.type,
          .accumulator = layer.accumulator,
          .n = size(x, 0),
          .c = size(x, 1),
          .h = size(x, 2),
          .w = size(x, 3),
          .k = size(filter, 0),
          .r = size(filter, 2),
          .s = size(filter, 3),
          .p = size(y, 2),
          .q = size(y, 3),
          .padH = layer.padding[0],
          .padW = layer.padding[1],
          .strideH = layer.stride[0],
          .strideW = layer.stride[1],
          .dilationH = layer.dilation[0],
          .dilationW = layer.dilation[1],
          .groups = layer.groups,
          .layout = x.layout(),
          .flipFilter = layer.flips};
}

std::optional<gpu::Blame> ruleAgainst(const ConvCall& call, int algorithm) {
  return gpu::brokenRule(call, static_cast<ConvAlgorithm>(static_cast<int>(ConvAlgorithm::ImplicitGemm) + algorithm));
}

void requireAlgorithm(const ConvCall& call, int algorithm) {
  if (algorithm < 0 || algorithm >= kAlgorithms) {
    fail(NotSupported, say("%1 is %2, which is no %3.", "algo", algorithm, "cudnnConvolutionFwdAlgo_t"));
  }
  if (const auto broken = ruleAgainst(call, algorithm)) fail(NotSupported, broken->rule);
}

/// A cudnnConvolutionFwdAlgoPerf_t. No algorithm takes a GPU's time here, so all have the heuristic's −1.
struct Ranked {
  int algorithm = 0, status = 0;
  float milliseconds = -1;
  int padding = 0;
  std::uint64_t workspaceBytes = 0;
  int isDeterministic = 1, math = 0;
  std::array<int, 4> reserved{};
};

void addQueries(Functions& functions, const std::shared_ptr<Library>& library) {
  const auto described = [=](Address handle, Address x, Address filter, Address layer, Address y) {
    objectOf(library->handles, "handle", handle);
    return callOf(shapeOf(library->tensors, "xDesc", x), shapeOf(library->filters, "wDesc", filter),
                  objectOf(library->layers, "convDesc", layer), shapeOf(library->tensors, "yDesc", y));
  };
  const auto rank = [=](Caller& caller, Address handle, Address x, Address filter, Address layer, Address y, int asked,
                        Address given, Address to) {
    const ConvCall call = described(handle, x, filter, layer, y);
    if (asked < 1)
      fail(BadParameter, say("%1 is %2, but it must be from %3 to %4.", "requestedAlgoCount", asked, 1, kAlgorithms));
    std::vector<Ranked> ranking;
    for (const int algorithm : {1, 0, 2, 6, 7, 5, 4, 3}) {
      ranking.push_back({.algorithm = algorithm,
                         .status = ruleAgainst(call, algorithm) ? NotSupported : 0,
                         .math = library->layers.find(layer)->math});
    }
    std::ranges::stable_sort(ranking, {}, &Ranked::status);
    const int count = std::min(asked, kAlgorithms);
    for (int place = 0; place < count; ++place) give(caller, to + place * sizeof(Ranked), ranking[place]);
    give(caller, given, count);
  };
  functions.add("cudnnGetConvolutionForwardAlgorithm_v7", rank);
  functions.add("cudnnFindConvolutionForwardAlgorithm", rank);
  functions.add("cudnnFindConvolutionForwardAlgorithmEx",
                [=](Caller& caller, Address handle, Given x, Given filter, Address layer, Given y, int asked,
                    Address given, Address to, Address, std::uint64_t) {
                  rank(caller, handle, x.descriptor, filter.descriptor, layer, y.descriptor, asked, given, to);
                });
  functions.add("cudnnGetConvolutionForwardAlgorithmMaxCount",
                [](Caller& caller, Address, Address to) { give(caller, to, kAlgorithms); });
  functions.add("cudnnGetConvolutionForwardWorkspaceSize",
                [=](Caller& caller, Address handle, Address x, Address filter, Address layer, Address y, int algorithm,
                    Address to) {
                  requireAlgorithm(described(handle, x, filter, layer, y), algorithm);
                  give(caller, to, std::uint64_t{0});
                });
}

/// y = alpha·(x ⋆ w) + beta·z + bias.
struct Forward {
  Forward(Library& library, Caller& caller, Address alpha, Given images, Given filters, Address layer, int algorithm,
          Address beta, Given result)
      : x(storedOf(library.tensors, "x", images)),
        w(storedOf(library.filters, "w", filters)),
        y(storedOf(library.tensors, "y", result)),
        z(y),
        call(callOf(x.shape, w.shape, objectOf(library.layers, "convDesc", layer), y.shape)) {
    requireAlgorithm(call, algorithm);
    call.alpha = factorOf(caller, "alpha", alpha, call.type);
    call.beta = factorOf(caller, "beta", beta, call.type);
  }

  void operator()(Device& device) const {
    // In this order: z may be y, and must be found set before y is marked so.
    const ConvTensors tensors{.x = x.on(device, Use::Read),
                              .filter = w.on(device, Use::Read),
                              .z = call.beta != 0 ? z.on(device, Use::Read) : Tensor4{},
                              .bias = bias ? bias->on(device, Use::Read) : Tensor4{},
                              .y = y.on(device, Use::Write),
                              .relu = relu};
    convolve(call, tensors, precisionOf(call.type), device.context());
    const double outputs = 1.0 * call.n * call.k * call.p * call.q;
    device.noteMultiplyAdds(outputs * call.c / call.groups * call.r * call.s, call.type);
  }

  Stored x, w, y, z;
  ConvCall call;
  std::optional<Stored> bias;
  bool relu = false;
};

/// The workspace goes unused, since every algorithm asks for none.
void addConvolutions(Functions& functions, const std::shared_ptr<Library>& library) {
  functions.add("cudnnConvolutionForward",
                [=](Caller& caller, Address handle, Address alpha, Given x, Given w, Address layer, int algorithm,
                    Address, std::uint64_t, Address beta, Given y) {
                  const Handle& owner = objectOf(library->handles, "handle", handle);
                  enqueue(caller, owner, Forward(*library, caller, alpha, x, w, layer, algorithm, beta, y));
                });
  functions.add("cudnnConvolutionBiasActivationForward",
                [=](Caller& caller, Address handle, Address alpha, Given x, Given w, Address layer, int algorithm,
                    Address, std::uint64_t, Address beta, Given z, Given bias, Address activation, Given y) {
                  const Handle& owner = objectOf(library->handles, "handle", handle);
                  Forward fused(*library, caller, alpha, x, w, layer, algorithm, beta, y);
                  fused.z = storedOf(library->tensors, "z", z);
                  requireSizes("z", fused.z.shape, fused.y.shape.sizes);
                  const Stored added = storedOf(library->tensors, "bias", bias);
                  requireSizes("bias", added.shape, {1, fused.call.k, 1, 1});
                  fused.bias = added;
                  const int mode = objectOf(library->activations, "activationDesc", activation).mode;
                  fused.relu = mode == Activation::Relu;
                  if (!fused.relu && mode != Activation::Identity)
                    fail(NotSupported, say("Only ReLU and the identity can be fused."));
                  enqueue(caller, owner, fused);
                });
}

double activated(const Activation& activation, double x) {
  switch (activation.mode) {
    case Activation::Sigmoid: return 1 / (1 + std::exp(-x));
    case Activation::Relu: return std::max(x, 0.0);
    case Activation::Tanh: return std::tanh(x);
    case Activation::ClippedRelu: return std::min(std::max(x, 0.0), activation.coefficient);
    case Activation::Elu: return x < 0 ? activation.coefficient * std::expm1(x) : x;
    default: return x;
  }
}

/// to = alpha·activation(from) + beta·to, where an axis of `from` of size 1 repeats.
Work elementwise(Caller& caller, const Activation& activation, Address alpha, const Stored& from, Address beta,
                 const Stored& to) {
  return [=, scale = factorOf(caller, "alpha", alpha, to.shape.type),
          old = factorOf(caller, "beta", beta, to.shape.type)](Device& device) {
    const Tensor4 in = from.on(device, Use::Read), out = to.on(device, old == 0 ? Use::Write : Use::Update);
    const Tensor4::Extents& sizes = to.shape.sizes;
    // An image's rows are the columns of a matrix.
    const auto plane = [&](const Tensor4& tensor, std::int64_t index) {
      const std::int64_t bytes = sizeOf(tensor.type);
      return Matrix{tensor.type,
                    tensor.channels(index / sizes[1], index % sizes[1], 0, 0).first,
                    sizes[3],
                    sizes[2],
                    tensor.strides[3] * bytes,
                    tensor.strides[2] * bytes};
    };
    for (std::int64_t index = 0; index < sizes[0] * sizes[1]; ++index) {
      const Matrix source = plane(in, index), target = plane(out, index);
      forEachRun(target, device.context(), [&](std::int64_t row, std::int64_t column, std::span<double> values) {
        source.load(row, column, values);
        for (double& value : values) value = activated(activation, value);
        target.blend(row, column, scale, values, old);
      });
    }
  };
}

enum class SoftmaxAlgorithm { Fast, Accurate, Log };

void applySoftmax(SoftmaxAlgorithm algorithm, std::span<double> values) {
  const double shift = algorithm == SoftmaxAlgorithm::Fast ? 0 : std::ranges::max(values);
  double sum = 0;
  for (const double value : values) sum += std::exp(value - shift);
  for (double& value : values)
    value = algorithm == SoftmaxAlgorithm::Log ? value - shift - std::log(sum) : std::exp(value - shift) / sum;
}

/// Over the channels of each position, or over all of each image.
Work softmax(Caller& caller, SoftmaxAlgorithm algorithm, bool byPosition, Address alpha, const Stored& from,
             Address beta, const Stored& to) {
  return [=, scale = factorOf(caller, "alpha", alpha, to.shape.type),
          old = factorOf(caller, "beta", beta, to.shape.type)](Device& device) {
    const Tensor4 in = from.on(device, Use::Read), out = to.on(device, old == 0 ? Use::Write : Use::Update);
    const std::int64_t channels = to.shape.sizes[1], width = to.shape.sizes[3], positions = to.shape.sizes[2] * width;
    const std::int64_t together = byPosition ? 1 : positions;
    std::vector<double> values(together * channels);
    const auto columnOf = [&](const Tensor4& tensor, std::int64_t place) {
      return tensor.channels(place / positions, 0, place % positions / width, place % width);
    };
    for (std::int64_t first = 0; first < to.shape.sizes[0] * positions; first += together) {
      device.context().throwIfStopped();
      for (std::int64_t each = 0; each < together; ++each)
        columnOf(in, first + each).load(0, 0, std::span(values).subspan(each * channels, channels));
      applySoftmax(algorithm, values);
      for (std::int64_t each = 0; each < together; ++each)
        columnOf(out, first + each).blend(0, 0, scale, std::span(values).subspan(each * channels, channels), old);
    }
  };
}

void addEpilogues(Functions& functions, const std::shared_ptr<Library>& library) {
  functions.add("cudnnAddTensor", [=](Caller& caller, Address handle, Address alpha, Given a, Address beta, Given c) {
    const Stored from = storedOf(library->tensors, "a", a), to = storedOf(library->tensors, "c", c);
    if (!std::ranges::equal(from.shape.sizes, to.shape.sizes,
                            [](auto added, auto sum) { return added == 1 || added == sum; })) {
      fail(NotSupported,
           say("%1 cannot be added to %2: each size must be the same, or 1.", from.shape.words(), to.shape.words()));
    }
    enqueue(caller, objectOf(library->handles, "handle", handle),
            elementwise(caller, {Activation::Identity}, alpha, from, beta, to));
  });
  functions.add("cudnnSoftmaxForward", [=](Caller& caller, Address handle, int algorithm, int mode, Address alpha,
                                           Given x, Address beta, Given y) {
    if (algorithm < 0 || algorithm > 2)
      fail(BadParameter, say("%1 is %2, which is no %3.", "algo", algorithm, "cudnnSoftmaxAlgorithm_t"));
    if (mode < 0 || mode > 1) fail(BadParameter, say("%1 is %2, which is no %3.", "mode", mode, "cudnnSoftmaxMode_t"));
    const Stored from = storedOf(library->tensors, "x", x), to = storedOf(library->tensors, "y", y);
    requireSizes("y", to.shape, from.shape.sizes);
    enqueue(caller, objectOf(library->handles, "handle", handle),
            softmax(caller, static_cast<SoftmaxAlgorithm>(algorithm), mode == 1, alpha, from, beta, to));
  });
  functions.add("cudnnActivationForward", [=](Caller& caller, Address handle, Address activation, Address alpha,
                                              Given x, Address beta, Given y) {
    const Stored from = storedOf(library->tensors, "x", x), to = storedOf(library->tensors, "y", y);
    requireSizes("y", to.shape, from.shape.sizes);
    enqueue(caller, objectOf(library->handles, "handle", handle),
            elementwise(caller, objectOf(library->activations, "activationDesc", activation), alpha, from, beta, to));
  });
}

}  // namespace forward
}  // namespace

void addOperations(Functions& functions, const std::shared_ptr<Library>& library) {
  forward::addQueries(functions, library);
  forward::addConvolutions(functions, library);
  forward::addEpilogues(functions, library);
}

}  // namespace warpglass::library::cudnn
