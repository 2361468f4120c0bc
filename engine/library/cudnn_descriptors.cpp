// cuDNN's handles, statuses and descriptors.
#include <algorithm>

#if __has_include(<cudnn_version.h>)
#include <cudnn_version.h>
#else
#define CUDNN_VERSION 90000
#endif

#include "library/cudnn.h"
#include "warpglass/tensor.h"

namespace warpglass::library {
namespace cudnn {
namespace {

using Extents = Tensor4::Extents;

std::string_view nameOfStatus(int status) {
  static const std::map<int, std::string_view> names{
      {0, "CUDNN_STATUS_SUCCESS"},           {1001, "CUDNN_STATUS_NOT_INITIALIZED"},
      {2000, "CUDNN_STATUS_BAD_PARAM"},      {3000, "CUDNN_STATUS_NOT_SUPPORTED"},
      {4000, "CUDNN_STATUS_INTERNAL_ERROR"}, {5000, "CUDNN_STATUS_EXECUTION_FAILED"}};
  const auto found = names.find(status);
  return found == names.end() ? "CUDNN_UNKNOWN_STATUS" : found->second;
}

/// From a cudnnDataType_t.
DataType typeOf(int code) {
  static const std::map<int, DataType> known{
      {0, DataType::F32}, {1, DataType::F64}, {2, DataType::F16}, {9, DataType::BF16}};
  const auto found = known.find(code);
  if (found == known.end()) lack(say("Its cudnnDataType_t %1 is none of f16, bf16, f32 and f64.", code));
  return found->second;
}

ConvLayout layoutOf(int format) {
  if (format == 2) lack(say("Its channels are packed into vectors."));
  if (format != 0 && format != 1)
    fail(BadParameter, say("%1 is %2, which is no %3.", "format", format, "cudnnTensorFormat_t"));
  return format == 0 ? ConvLayout::Nchw : ConvLayout::Nhwc;
}

Shape strided(int type, const Extents& sizes, const Extents& strides) {
  const Shape shape{type, typeOf(type), sizes, strides};
  if (std::ranges::min(sizes) < 1 || std::ranges::min(strides) < 1) {
    fail(BadParameter, say("The sizes %1 and their strides must all be at least 1.", shape.words()));
  }
  const std::int64_t elements = saturatingProduct({sizes[0], sizes[1], sizes[2], sizes[3]});
  if (std::max(elements, shape.spanBytes() / sizeOf(shape.type)) > kMaxElements) {
    fail(NotSupported,
         say("%1 is more than the %2 elements that a tensor can have.", shape.words(), grouped(kMaxElements)));
  }
  return shape;
}

Shape packed(int type, int format, const Extents& sizes) {
  strided(type, sizes, {1, 1, 1, 1});
  return strided(type, sizes, Tensor4::packedStrides(sizes, layoutOf(format)));
}

template <std::size_t kCount>
std::array<int, kCount> readInts(Caller& caller, int count, Address from) {
  if (count != int{kCount})
    lack(say("It has %1 dimensions, and only those of a 2-D convolution are computed: %2.", count, kCount));
  if (from == 0) fail(BadParameter, say("One of its arrays is null."));
  return readValue<std::array<int, kCount>>(caller, from);
}

Extents readExtents(Caller& caller, int count, Address from) {
  const auto [n, c, h, w] = readInts<4>(caller, count, from);
  return {n, c, h, w};
}

void giveExtents(Caller& caller, const std::array<Address, 4>& places, const Extents& extents) {
  for (std::size_t axis = 0; axis < places.size(); ++axis) give(caller, places[axis], static_cast<int>(extents[axis]));
}

template <class Object>
void addLifetime(Functions& functions, const std::string& kind, const std::shared_ptr<Library>& library,
                 Handles<Object> Library::* member) {
  const std::shared_ptr<Handles<Object>> all(library, &((*library).*member));
  functions.add("cudnnCreate" + kind, [=](Caller& caller, Address to) { give(caller, to, all->add({})); });
  functions.add("cudnnDestroy" + kind, [=](Caller&, Address handle) {
    if (handle != 0) objectOf(*all, "Its argument", handle);
    all->erase(handle);
  });
}

void addHandles(Functions& functions, const std::shared_ptr<Library>& library) {
  addLifetime(functions, "", library, &Library::handles);
  functions.add("cudnnSetStream", [=](Caller&, Address handle, Address stream) {
    objectOf(library->handles, "handle", handle).stream = stream;
  });
  functions.add("cudnnGetStream", [=](Caller& caller, Address handle, Address to) {
    give(caller, to, objectOf(library->handles, "handle", handle).stream);
  });
  functions.add("cudnnGetErrorString",
                [](Caller& caller, int status) { return Returned{caller.keep(nameOfStatus(status))}; });
  functions.add("cudnnGetVersion", [](Caller&) { return Returned{CUDNN_VERSION}; });
  functions.add("cudnnGetProperty", [](Caller& caller, int part, Address to) {
    give(caller, to, part == 0 ? CUDNN_VERSION / 10'000 : part == 1 ? CUDNN_VERSION / 100 % 100 : CUDNN_VERSION % 100);
  });
}

void addTensors(Functions& functions, const std::shared_ptr<Library>& library) {
  addLifetime(functions, "TensorDescriptor", library, &Library::tensors);
  const auto set = [=](Address descriptor, const Shape& shape) {
    objectOf(library->tensors, "tensorDesc", descriptor) = shape;
  };
  functions.add("cudnnSetTensor4dDescriptor",
                [=](Caller&, Address descriptor, int format, int type, int n, int c, int h, int w) {
                  set(descriptor, packed(type, format, {n, c, h, w}));
                });
  functions.add("cudnnSetTensor4dDescriptorEx", [=](Caller&, Address descriptor, int type, std::array<int, 4> sizes,
                                                    std::array<int, 4> steps) {
    set(descriptor, strided(type, {sizes[0], sizes[1], sizes[2], sizes[3]}, {steps[0], steps[1], steps[2], steps[3]}));
  });
  functions.add("cudnnSetTensorNdDescriptor", [=](Caller& caller, Address descriptor, int type, int count,
                                                  Address sizes, Address strides) {
    set(descriptor, strided(type, readExtents(caller, count, sizes), readExtents(caller, count, strides)));
  });
  functions.add("cudnnSetTensorNdDescriptorEx",
                [=](Caller& caller, Address descriptor, int format, int type, int count, Address sizes) {
                  set(descriptor, packed(type, format, readExtents(caller, count, sizes)));
                });
  functions.add("cudnnGetTensor4dDescriptor", [=](Caller& caller, Address descriptor, Address type,
                                                  std::array<Address, 4> sizes, std::array<Address, 4> strides) {
    const Shape& shape = shapeOf(library->tensors, "tensorDesc", descriptor);
    give(caller, type, shape.typeCode);
    giveExtents(caller, sizes, shape.sizes);
    giveExtents(caller, strides, shape.strides);
  });
  functions.add("cudnnGetTensorSizeInBytes", [=](Caller& caller, Address descriptor, Address to) {
    give(caller, to, shapeOf(library->tensors, "tensorDesc", descriptor).spanBytes());
  });
}

void addFilters(Functions& functions, const std::shared_ptr<Library>& library) {
  addLifetime(functions, "FilterDescriptor", library, &Library::filters);
  const auto set = [=](Address descriptor, const Shape& shape) {
    objectOf(library->filters, "filterDesc", descriptor) = shape;
  };
  functions.add("cudnnSetFilter4dDescriptor",
                [=](Caller&, Address descriptor, int type, int format, int k, int c, int h, int w) {
                  set(descriptor, packed(type, format, {k, c, h, w}));
                });
  functions.add("cudnnSetFilterNdDescriptor",
                [=](Caller& caller, Address descriptor, int type, int format, int count, Address sizes) {
                  set(descriptor, packed(type, format, readExtents(caller, count, sizes)));
                });
  functions.add("cudnnGetFilterSizeInBytes", [=](Caller& caller, Address descriptor, Address to) {
    give(caller, to, shapeOf(library->filters, "filterDesc", descriptor).spanBytes());
  });
}

void addLayers(Functions& functions, const std::shared_ptr<Library>& library) {
  using Pair = std::array<int, 2>;
  addLifetime(functions, "ConvolutionDescriptor", library, &Library::layers);
  const auto layerOf = [=](Address descriptor) -> Layer& { return objectOf(library->layers, "convDesc", descriptor); };
  const auto set = [=](Caller&, Address descriptor, Pair padding, Pair stride, Pair dilation, int mode, int type) {
    Layer& layer = layerOf(descriptor);
    if (std::ranges::min(padding) < 0 || std::ranges::min(stride) < 1 || std::ranges::min(dilation) < 1) {
      fail(BadParameter, say("The padding cannot be negative, and strides and dilations must be at least 1."));
    }
    if (mode != 0 && mode != 1)
      fail(BadParameter, say("%1 is %2, which is no %3.", "mode", mode, "cudnnConvolutionMode_t"));
    layer = {padding, stride, dilation, mode == 0, typeOf(type), layer.groups, layer.math};
  };
  functions.add("cudnnSetConvolution2dDescriptor", set);
  functions.add("cudnnSetConvolutionNdDescriptor", [=](Caller& caller, Address descriptor, int count, Address padding,
                                                       Address stride, Address dilation, int mode, int type) {
    set(caller, descriptor, readInts<2>(caller, count, padding), readInts<2>(caller, count, stride),
        readInts<2>(caller, count, dilation), mode, type);
  });

  const auto addSetting = [&](const std::string& name, int Layer::* setting, int least, int most) {
    functions.add("cudnnSetConvolution" + name, [=](Caller&, Address descriptor, int value) {
      if (value < least || value > most)
        fail(BadParameter, say("%1 is %2, but it must be from %3 to %4.", name, value, least, grouped(most)));
      layerOf(descriptor).*setting = value;
    });
    functions.add("cudnnGetConvolution" + name, [=](Caller& caller, Address descriptor, Address to) {
      give(caller, to, layerOf(descriptor).*setting);
    });
  };
  addSetting("GroupCount", &Layer::groups, 1, std::numeric_limits<int>::max());
  addSetting("MathType", &Layer::math, 0, 3);

  const auto giveOutput = [=](Caller& caller, Address layer, Address x, Address filter, std::array<Address, 4> to) {
    giveExtents(
        caller, to,
        outputSizes(layerOf(layer), shapeOf(library->tensors, "xDesc", x), shapeOf(library->filters, "wDesc", filter)));
  };
  functions.add("cudnnGetConvolution2dForwardOutputDim", giveOutput);
  functions.add("cudnnGetConvolutionNdForwardOutputDim",
                [=](Caller& caller, Address layer, Address x, Address filter, int count, Address to) {
                  if (count != 4)
                    fail(BadParameter, say("%1 is %2, but it must be from %3 to %4.", "nbDims", count, 4, 4));
                  giveOutput(caller, layer, x, filter, {to, to + 4, to + 8, to + 12});
                });

  addLifetime(functions, "ActivationDescriptor", library, &Library::activations);
  functions.add("cudnnSetActivationDescriptor", [=](Caller&, Address descriptor, int mode, int, double coefficient) {
    if (mode < 0 || mode > Activation::Identity) lack(say("Its activation is number %1.", mode));
    objectOf(library->activations, "activationDesc", descriptor) = {mode, coefficient};
  });
}

void addAll(Functions& functions) {
  const auto library = std::make_shared<Library>();
  addHandles(functions, library);
  addTensors(functions, library);
  addFilters(functions, library);
  addLayers(functions, library);
  addOperations(functions, library);
}

}  // namespace

void fail(Status status, Text why) {
  throw Rejection{status == NotSupported ? Answer::Kind::NotSupported : Answer::Kind::Failure, status, std::move(why)};
}

std::int64_t Shape::spanBytes() const {
  std::int64_t bytes = sizeOf(type);
  for (std::size_t axis = 0; axis < sizes.size(); ++axis)
    bytes += saturatingProduct({sizes[axis] - 1, strides[axis], sizeOf(type)});
  return bytes;
}

std::string Shape::words() const { return formatShape({sizes.begin(), sizes.end()}); }

const Shape& shapeOf(Handles<Shape>& all, const char* name, Address descriptor) {
  const Shape& shape = objectOf(all, name, descriptor);
  if (!shape.isSet()) fail(BadParameter, say("%1 was created, but never set.", name));
  return shape;
}

Tensor4::Extents outputSizes(const Layer& layer, const Shape& x, const Shape& filter) {
  if (filter.sizes[1] * layer.groups != x.sizes[1]) {
    fail(BadParameter,
         say("x is %1 and the filter is %2, but the filter's second size times the %3 groups must be x's channels.",
             x.words(), filter.words(), layer.groups));
  }
  Extents sizes{x.sizes[0], filter.sizes[0]};
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const std::int64_t padded = x.sizes[2 + axis] + 2 * std::int64_t{layer.padding[axis]};
    const std::int64_t span = (filter.sizes[2 + axis] - 1) * layer.dilation[axis] + 1;
    if (span > padded || padded > kMaxElements) {
      fail(BadParameter,
           say("The filter spans %1 with its dilation, which does not suit an image of %2 with its padding.", span,
               padded));
    }
    sizes[2 + axis] = (padded - span) / layer.stride[axis] + 1;
  }
  return sizes;
}

}  // namespace cudnn

Family cudnnFamily() {
  return {"cudnn", cudnn::NotSupported, cudnn::ExecutionFailed, cudnn::nameOfStatus, cudnn::addAll};
}

}  // namespace warpglass::library
