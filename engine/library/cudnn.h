// What the handlers of cuDNN's functions share: its numbers, its handles and its descriptors.
#pragma once

#include <memory>

#include "library/convolution.h"
#include "library/functions.h"

namespace warpglass::library::cudnn {

enum Status { BadParameter = 2000, NotSupported = 3000, ExecutionFailed = 5000 };

[[noreturn]] void fail(Status status, Text why);

struct Handle {
  Address stream = 0;
};

/// Of a tensor or a filter.
struct Shape {
  int typeCode = 0;  ///< A cudnnDataType_t.
  DataType type = DataType::F32;
  Tensor4::Extents sizes{}, strides{};

  bool isSet() const { return sizes[0] != 0; }
  ConvLayout layout() const { return strides[1] == 1 && strides[3] != 1 ? ConvLayout::Nhwc : ConvLayout::Nchw; }
  std::int64_t spanBytes() const;
  std::string words() const;  ///< "8 × 64 × 224 × 224"
};

struct Layer {
  std::array<int, 2> padding{}, stride{1, 1}, dilation{1, 1};
  bool flips = true;
  DataType accumulator = DataType::F32;
  int groups = 1, math = 0;
};

struct Activation {
  enum Mode { Sigmoid, Relu, Tanh, ClippedRelu, Elu, Identity };
  int mode = Sigmoid;
  double coefficient = 0;
};

struct Library {
  Handles<Handle> handles{2};
  Handles<Shape> tensors{3}, filters{4};
  Handles<Layer> layers{5};
  Handles<Activation> activations{6};
};

template <class Object>
Object& objectOf(Handles<Object>& all, const char* name, Address handle) {
  Object* found = all.find(handle);
  if (!found) fail(BadParameter, whyNoObject(name, handle));
  return *found;
}

/// Of a descriptor that has been set.
const Shape& shapeOf(Handles<Shape>& all, const char* name, Address descriptor);
Tensor4::Extents outputSizes(const Layer& layer, const Shape& x, const Shape& filter);

template <class Value>
void give(Caller& caller, Address to, const Value& value) {
  if (to == 0) fail(BadParameter, say("A pointer for its answer is null."));
  writeValue(caller, to, value);
}

void addOperations(Functions& functions, const std::shared_ptr<Library>& library);

}  // namespace warpglass::library::cudnn
