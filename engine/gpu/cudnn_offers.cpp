// The plans that cuDNN's graph API offers for a convolution.
#include <algorithm>
#include <map>
#include <optional>
#include <span>

#include "gpu/cudnn_module.h"
#include "library/offers.h"

namespace warpglass::gpu {
namespace {

const std::map<int, const char*> kKnobs{
#include "knobs.inc"
};

/// One of the graph API's descriptors. Copies share it.
class Node {
 public:
  explicit Node(cudnnBackendDescriptorType_t type) {
    cudnnBackendDescriptor_t created = nullptr;
    check(cudnnBackendCreateDescriptor(type, &created), "cudnnBackendCreateDescriptor");
    descriptor_.reset(created, cudnnBackendDestroyDescriptor);
  }

  cudnnBackendDescriptor_t get() const { return descriptor_.get(); }

  template <class Value>
  Node& set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, const std::vector<Value>& values) {
    return setAll(name, type, std::ssize(values), static_cast<const void*>(values.data()));
  }
  template <class Value>
  Node& set(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, const Value& value) {
    return setAll(name, type, 1, static_cast<const void*>(&value));
  }
  Node& set(cudnnBackendAttributeName_t name, const std::vector<std::int64_t>& values) {
    return set(name, CUDNN_TYPE_INT64, values);
  }
  Node& set(cudnnBackendAttributeName_t name, const Node& other) {
    return set(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, other.get());
  }
  Node& set(cudnnBackendAttributeName_t name, const Factor& factor) {
    return setAll(name, factor.type(), 1, factor.address());
  }

  Node& finalize() {
    check(cudnnBackendFinalize(get()), "cudnnBackendFinalize");
    return *this;
  }

  /// Up to as many as `room` holds.
  template <class Value>
  std::vector<Value> read(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
                          std::vector<Value> room) const {
    std::int64_t count = 0;
    check(cudnnBackendGetAttribute(get(), name, type, std::ssize(room), &count, static_cast<void*>(room.data())),
          "cudnnBackendGetAttribute");
    room.resize(std::min(count, std::ssize(room)));
    return room;
  }
  std::int64_t number(cudnnBackendAttributeName_t name) const {
    return read(name, CUDNN_TYPE_INT64, std::vector<std::int64_t>(1)).at(0);
  }
  /// cuDNN fills descriptors that it is handed.
  std::vector<Node> nodes(cudnnBackendAttributeName_t name, cudnnBackendDescriptorType_t type, std::size_t most) const {
    std::vector<Node> all;
    while (all.size() < most) all.emplace_back(type);
    all.erase(all.begin() + std::ssize(read(name, CUDNN_TYPE_BACKEND_DESCRIPTOR, descriptorsOf(all))), all.end());
    return all;
  }

  static std::vector<cudnnBackendDescriptor_t> descriptorsOf(const std::vector<Node>& nodes) {
    std::vector<cudnnBackendDescriptor_t> descriptors(nodes.size());
    std::ranges::transform(nodes, descriptors.begin(), &Node::get);
    return descriptors;
  }

 private:
  Node& setAll(cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type, std::int64_t count,
               const void* values) {
    check(cudnnBackendSetAttribute(get(), name, type, count, values), "cudnnBackendSetAttribute");
    return *this;
  }

  std::shared_ptr<void> descriptor_;
};

/// A call as a graph of operations: the convolution, and then its epilogue one step at a time.
class OperationGraph {
 public:
  OperationGraph(cudnnHandle_t handle, const ConvCall& call, const ConvShapes& shapes, const ConvOperands& operands)
      : handle_(handle), call_(call), sums_(call.type == DataType::F64 ? CUDNN_DATA_DOUBLE : CUDNN_DATA_FLOAT) {
    const Node y = tensor(shapes.y, operands.y);
    Node result = call.biasRelu ? tensor(shapes.y) : y;
    operations_.push_back(
        Node(CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR)
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X, tensor(shapes.x, operands.x))
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W, tensor(shapes.filter, operands.filter))
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y, result)
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC, convolution())
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA, Factor(call.alpha, call.type))
            .set(CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA, Factor(call.biasRelu ? 0 : call.beta, call.type))
            .finalize());
    if (call.biasRelu) {
      if (call.beta != 0) {
        result = pointwise(CUDNN_POINTWISE_ADD, result, tensor(shapes.y), tensor(shapes.y, operands.y), call.beta);
      }
      result = pointwise(CUDNN_POINTWISE_ADD, result, tensor(shapes.y), tensor(shapes.bias, operands.bias));
      pointwise(CUDNN_POINTWISE_RELU_FWD, result, y);
    }
    graph_.set(CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, Node::descriptorsOf(operations_))
        .set(CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, handle)
        .finalize();
  }

  cudnnHandle_t handle() const { return handle_; }

  /// Engines with their knobs set, best first.
  std::vector<Node> configurations(cudnnBackendHeurMode_t mode) {
    constexpr std::size_t kMost = 256;
    return keep(Node(CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR)
                    .set(CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, graph_)
                    .set(CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, mode))
        .nodes(CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR, kMost);
  }

  /// Where each tensor lies.
  Node variantPack(std::byte* workspace) const {
    return Node(CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR)
        .set(CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, ids_)
        .set(CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, addresses_)
        .set(CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, workspace)
        .finalize();
  }

 private:
  /// A descriptor must outlive those that were made from it.
  Node keep(Node& node) { return kept_.emplace_back(node.finalize()); }

  /// With no address it is virtual: a value that passes from one operation to the next, in the type of the sums.
  Node tensor(const ConvShapes::Shape& shape, const std::byte* address = nullptr) {
    const std::int64_t n = shape[0], c = shape[1], h = shape[2], w = shape[3], id = ++latestId_;
    if (address) {
      ids_.push_back(id);
      addresses_.push_back(address);
    }
    return keep(Node(CUDNN_BACKEND_TENSOR_DESCRIPTOR)
                    .set(CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, address ? dataType(call_.type) : sums_)
                    .set(CUDNN_ATTR_TENSOR_DIMENSIONS, {n, c, h, w})
                    .set(CUDNN_ATTR_TENSOR_STRIDES, call_.layout == ConvLayout::Nhwc
                                                        ? std::vector<std::int64_t>{h * w * c, 1, w * c, c}
                                                        : std::vector<std::int64_t>{c * h * w, h * w, w, 1})
                    .set(CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, id)
                    .set(CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, std::int64_t{32})
                    .set(CUDNN_ATTR_TENSOR_IS_VIRTUAL, CUDNN_TYPE_BOOLEAN, address == nullptr));
  }

  Node convolution() {
    return keep(Node(CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR)
                    .set(CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, dataType(call_.accumulator))
                    .set(CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE,
                         call_.flipFilter ? CUDNN_CONVOLUTION : CUDNN_CROSS_CORRELATION)
                    .set(CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, CUDNN_TYPE_INT64, std::int64_t{2})
                    .set(CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, {call_.padH, call_.padW})
                    .set(CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, {call_.padH, call_.padW})
                    .set(CUDNN_ATTR_CONVOLUTION_DILATIONS, {call_.dilationH, call_.dilationW})
                    .set(CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, {call_.strideH, call_.strideW}));
  }

  /// Gives `out`.
  Node pointwise(cudnnPointwiseMode_t mode, const Node& in, const Node& out, const std::optional<Node>& other = {},
                 double otherFactor = 1) {
    Node operation(CUDNN_BACKEND_OPERATION_POINTWISE_DESCRIPTOR);
    operation
        .set(CUDNN_ATTR_OPERATION_POINTWISE_PW_DESCRIPTOR,
             keep(Node(CUDNN_BACKEND_POINTWISE_DESCRIPTOR)
                      .set(CUDNN_ATTR_POINTWISE_MODE, CUDNN_TYPE_POINTWISE_MODE, mode)
                      .set(CUDNN_ATTR_POINTWISE_MATH_PREC, CUDNN_TYPE_DATA_TYPE, sums_)))
        .set(CUDNN_ATTR_OPERATION_POINTWISE_XDESC, in)
        .set(CUDNN_ATTR_OPERATION_POINTWISE_YDESC, out);
    if (other) {
      operation.set(CUDNN_ATTR_OPERATION_POINTWISE_BDESC, *other)
          .set(CUDNN_ATTR_OPERATION_POINTWISE_ALPHA2, Factor(otherFactor, call_.type));
    }
    operations_.push_back(operation.finalize());
    return out;
  }

  cudnnHandle_t handle_;
  ConvCall call_;
  cudnnDataType_t sums_;
  std::int64_t latestId_ = 0;
  std::vector<std::int64_t> ids_;
  std::vector<const std::byte*> addresses_;
  std::vector<Node> kept_, operations_;
  Node graph_{CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR};
};

class ExecutionPlan final : public Routine {
 public:
  ExecutionPlan(std::shared_ptr<const OperationGraph> graph, Node configuration)
      : graph_(std::move(graph)), configuration_(std::move(configuration)) {
    plan_.set(CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, graph_->handle())
        .set(CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, configuration_)
        .finalize();
  }

  std::int64_t workspaceBytes() const override { return plan_.number(CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE); }

  void run(std::byte* workspace, cudaStream_t stream) override {
    check(cudnnSetStream(graph_->handle(), stream), "cudnnSetStream");
    check(cudnnBackendExecute(graph_->handle(), plan_.get(), graph_->variantPack(workspace).get()),
          "cudnnBackendExecute");
  }

 private:
  std::shared_ptr<const OperationGraph> graph_;
  Node configuration_, plan_{CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR};
};

Offer offerOf(const Node& configuration) {
  const Node engine = configuration.nodes(CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_BACKEND_ENGINE_DESCRIPTOR, 1).at(0);
  const std::int64_t index = engine.number(CUDNN_ATTR_ENGINE_GLOBAL_INDEX);
  const auto notes = engine.read(CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, CUDNN_TYPE_NUMERICAL_NOTE,
                                 std::vector<cudnnBackendNumericalNote_t>(CUDNN_NUMERICAL_NOTE_TYPE_COUNT));
  const auto noted = [&](cudnnBackendNumericalNote_t note) { return std::ranges::count(notes, note) > 0; };
  Offer offer{.name = "engine " + std::to_string(index),
              .settings = {{"ENGINE_GLOBAL_INDEX", index, ""}},
              .tensorCores = noted(CUDNN_NUMERICAL_NOTE_TENSOR_CORE),
              .narrowsInputs = noted(CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS),
              .narrowsSums = noted(CUDNN_NUMERICAL_NOTE_REDUCED_PRECISION_REDUCTION),
              .transforms = noted(CUDNN_NUMERICAL_NOTE_FFT) || noted(CUDNN_NUMERICAL_NOTE_WINOGRAD)};
  if (offer.transforms) offer.name += noted(CUDNN_NUMERICAL_NOTE_FFT) ? ", fft" : ", winograd";
  for (const Node& choice : configuration.nodes(CUDNN_ATTR_ENGINECFG_KNOB_CHOICES, CUDNN_BACKEND_KNOB_CHOICE_DESCRIPTOR,
                                                CUDNN_KNOB_TYPE_COUNTS)) {
    const int knob = choice.read(CUDNN_ATTR_KNOB_CHOICE_KNOB_TYPE, CUDNN_TYPE_KNOB_TYPE, std::vector<int>(1)).at(0);
    offer.settings.push_back({kKnobs.contains(knob) ? kKnobs.at(knob) : "KNOB_" + std::to_string(knob),
                              choice.number(CUDNN_ATTR_KNOB_CHOICE_KNOB_VALUE), ""});
  }
  return offer;
}

class GraphApi final : public DnnOffers {
 public:
  std::vector<Offer> of(const ConvCall& call, const ConvShapes& shapes, const ConvOperands& operands,
                        int device) override {
    // The handle outlives each run's streams, so it must not be left on one of them for a query.
    check(cudnnSetStream(handles_.of(device), nullptr), "cudnnSetStream");
    const auto graph = std::make_shared<OperationGraph>(handles_.of(device), call, shapes, operands);
    std::vector<Offer> offers;
    for (const cudnnBackendHeurMode_t mode : {CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_B, CUDNN_HEUR_MODE_FALLBACK}) {
      for (const Node& configuration : graph->configurations(mode)) {
        offers.push_back(offerOf(configuration));
        offers.back().prepare = [graph, configuration] {
          return std::make_unique<ExecutionPlan>(graph, configuration);
        };
      }
    }
    return offers;
  }

 private:
  Handles handles_;
};

}  // namespace
}  // namespace warpglass::gpu

warpglass::gpu::DnnOffers* warpglassDnnOffers() {
  static auto* const offers = new warpglass::gpu::GraphApi;
  return offers;
}
