// Adding nodes to a graph, and getting and setting what they do.
#include "program/runtime/allocation.h"
#include "program/runtime/api/api.h"
#include "program/runtime/copies.h"
#include "program/runtime/launching.h"

namespace warpglass::runtime {
namespace {

/// The first four arguments of every function that adds a node.
struct NewNode {
  Pointer<Address> result;
  Address graph = 0;
  Pointer<Address> after;
  std::size_t count = 0;
};

void addNode(Call& call, const NewNode& node, Work work) {
  Graphs& graphs = call.session.graphs;
  call.entry.kind = ProgramCall::Kind::Other;
  call.set(node.result, graphs.addNode(*graphs.graphs.at(node.graph), {std::move(work), call.function, call.source},
                                       call.get(node.after, node.count)));
}

void replaceWork(Call& call, Node& node, Work work) {
  call.entry.kind = ProgramCall::Kind::Other;
  if (work.index() != node.task.work.index()) fail(cudaErrorInvalidValue, say("The node is of another type."));
  node.task = {std::move(work), call.function, call.source};
}

void setNode(Call& call, Address node, Work work) {
  replaceWork(call, call.session.graphs.node(node), std::move(work));
}

Node& executableNode(Call& call, Address executable, Address node) {
  for (std::vector graphs{call.session.graphs.executables.at(executable)->graph}; !graphs.empty();) {
    const auto graph = std::move(graphs.back());
    graphs.pop_back();
    if (const auto found = graph->nodes.find(node); found != graph->nodes.end()) return found->second;
    for (const auto& [id, other] : graph->nodes) {
      if (const auto* nested = std::get_if<GraphWork>(&other.task.work))
        graphs.insert(graphs.end(), nested->bodies.begin(), nested->bodies.end());
    }
  }
  fail(cudaErrorInvalidValue, say("The node is not in this graph."));
}

void setExecutableNode(Call& call, Address executable, Address node, Work work) {
  replaceWork(call, executableNode(call, executable, node), std::move(work));
}

template <class Kind>
const Kind& workOfNode(Call& call, Address node) {
  if (const auto* work = std::get_if<Kind>(&call.session.graphs.node(node).task.work)) return *work;
  fail(cudaErrorInvalidValue, say("The node is of another type."));
}

template <class Parameters>
Work kernelWorkOf(Call& call, const Parameters& parameters) {
  if (parameters.extra) lack(say("a kernel's arguments given as one buffer"));
  return prepareLaunch(call, addressOf(parameters.func),
                       shapeOf(parameters.gridDim, parameters.blockDim, parameters.sharedMemBytes),
                       addressOf(parameters.kernelParams));
}

Work checkedCopy(Call& call, const CopyWork& copy, cudaMemcpyKind kind) {
  validateCopy(call, copy, kind, true);
  return copy;
}

Work copyWorkOf(Call& call, const cudaMemcpy3DParms& parameters) {
  return checkedCopy(call, copyOf(call, parameters), parameters.kind);
}

template <class Parameters>
Work fillWorkOf(Call& call, const Parameters& parameters) {
  const unsigned bytes = parameters.elementSize;
  if (bytes != 1 && bytes != 2 && bytes != 4)
    fail(cudaErrorInvalidValue, say("An element has 1, 2 or 4 bytes, and not %1.", bytes));
  const FillWork fill{{addressOf(parameters.dst), sizeFrom(parameters.pitch)},
                      {sizeFrom(parameters.width) * bytes, sizeFrom(parameters.height)},
                      parameters.value,
                      static_cast<int>(bytes)};
  validateFill(call, fill, true);
  return fill;
}

template <class Parameters>
Work hostWorkOf(const Parameters& parameters) {
  return HostWork{addressOf(parameters.fn), addressOf(parameters.userData)};
}

Work childWorkOf(Call& call, Address graph) {
  return GraphWork{.bodies = {call.session.graphs.clone(*call.session.graphs.graphs.at(graph), 1)}};
}
Work frozenChildWorkOf(Call& call, Address graph) {
  return GraphWork{.bodies = {call.session.graphs.freeze(*call.session.graphs.graphs.at(graph), 1)}};
}

template <class Parameters>
Work allocateWorkOf(Call& call, Parameters& parameters) {
  const auto buffer = reserveBuffer(call, sizeFrom(parameters.bytesize));
  setAddress(parameters.dptr, buffer->address);
  return AllocateWork{buffer};
}

Work conditionalWorkOf(Call& call, cudaConditionalNodeParams& parameters) {
  using Rule = GraphWork::Rule;
  constexpr unsigned kMaxCases = 1024;
  const Rule rule = parameters.type == cudaGraphCondTypeIf      ? Rule::If
                    : parameters.type == cudaGraphCondTypeWhile ? Rule::While
                                                                : Rule::Switch;
  if (parameters.size < 1 || parameters.size > (rule == Rule::If ? 2 : rule == Rule::While ? 1 : kMaxCases)) {
    fail(cudaErrorInvalidValue, say("A conditional node of this type cannot have %1 bodies.", parameters.size));
  }
  if (!call.session.graphs.conditions.contains(parameters.handle)) {
    fail(cudaErrorInvalidValue, say("The %1 was never created, or has been destroyed.", "cudaGraphConditionalHandle"));
  }
  GraphWork work{rule, parameters.handle};
  std::vector<Address> handles;
  while (handles.size() < parameters.size)
    handles.push_back(work.bodies.emplace_back(call.session.graphs.create())->handle);
  setAddress(parameters.phGraph_out, call.channel().keep(std::as_bytes(std::span(handles))));
  return work;
}

/// Fills in what the node gives back.
Work workOf(Call& call, cudaGraphNodeParams& parameters) {
  switch (parameters.type) {
    case cudaGraphNodeTypeEmpty: return {};
    case cudaGraphNodeTypeKernel: return kernelWorkOf(call, parameters.kernel);
    case cudaGraphNodeTypeMemcpy: return copyWorkOf(call, parameters.memcpy.copyParams);
    case cudaGraphNodeTypeMemset: return fillWorkOf(call, parameters.memset);
    case cudaGraphNodeTypeHost: return hostWorkOf(parameters.host);
    case cudaGraphNodeTypeGraph: return childWorkOf(call, addressOf(parameters.graph.graph));
    case cudaGraphNodeTypeWaitEvent:
      return WaitWork{call.session.streams.events.at(addressOf(parameters.eventWait.event))};
    case cudaGraphNodeTypeEventRecord:
      return RecordWork{call.session.streams.events.at(addressOf(parameters.eventRecord.event))};
    case cudaGraphNodeTypeMemAlloc: return allocateWorkOf(call, parameters.alloc);
    case cudaGraphNodeTypeMemFree: return FreeWork{bufferToFree(call, addressOf(parameters.free.dptr), true)};
    case cudaGraphNodeTypeConditional: return conditionalWorkOf(call, parameters.conditional);
    default: lack(say("nodes of type %1", static_cast<int>(parameters.type)));
  }
}

/// The struct has a union that cannot be default-constructed.
struct NodeParameters {
  alignas(cudaGraphNodeParams) std::array<std::byte, sizeof(cudaGraphNodeParams)> bytes;

  cudaGraphNodeParams& get() { return *reinterpret_cast<cudaGraphNodeParams*>(bytes.data()); }
};

void cudaGraphAddNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after, Address,
                      std::size_t count, Pointer<NodeParameters> given) {
  NodeParameters parameters = call.get(given);
  addNode(call, {result, graph, after, count}, workOf(call, parameters.get()));
  call.set(given, parameters);
}

void cudaGraphNodeSetParams(Call& call, Address node, Pointer<NodeParameters> given) {
  setNode(call, node, workOf(call, call.get(given).get()));
}

void cudaGraphExecNodeSetParams(Call& call, Address executable, Address node, Pointer<NodeParameters> given) {
  NodeParameters read = call.get(given);
  cudaGraphNodeParams& parameters = read.get();
  if (parameters.type == cudaGraphNodeTypeConditional) fail(cudaErrorInvalidValue, say("The node is of another type."));
  setExecutableNode(call, executable, node,
                    parameters.type == cudaGraphNodeTypeGraph
                        ? frozenChildWorkOf(call, addressOf(parameters.graph.graph))
                        : workOf(call, parameters));
}

void cudaGraphNodeGetType(Call& call, Address node, Pointer<cudaGraphNodeType> type) {
  // In the order of Work. A library's call is one kernel or more.
  constexpr cudaGraphNodeType kTypes[] = {
      cudaGraphNodeTypeEmpty,    cudaGraphNodeTypeKernel,  cudaGraphNodeTypeMemcpy,      cudaGraphNodeTypeMemset,
      cudaGraphNodeTypeHost,     cudaGraphNodeTypeKernel,  cudaGraphNodeTypeEventRecord, cudaGraphNodeTypeWaitEvent,
      cudaGraphNodeTypeMemAlloc, cudaGraphNodeTypeMemFree, cudaGraphNodeTypeGraph};
  static_assert(std::size(kTypes) == std::variant_size_v<Work>);
  const Work& work = call.session.graphs.node(node).task.work;
  const auto* nested = std::get_if<GraphWork>(&work);
  call.set(type,
           nested && nested->rule != GraphWork::Rule::Always ? cudaGraphNodeTypeConditional : kTypes[work.index()]);
}

void cudaGraphNodeSetEnabled(Call& call, Address executable, Address node, unsigned enabled) {
  executableNode(call, executable, node).enabled = enabled != 0;
}
void cudaGraphNodeGetEnabled(Call& call, Address executable, Address node, Pointer<unsigned> enabled) {
  call.set(enabled, executableNode(call, executable, node).enabled);
}

void cudaGraphAddEmptyNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                           std::size_t count) {
  addNode(call, {result, graph, after, count}, {});
}

void cudaGraphAddKernelNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                            std::size_t count, Pointer<cudaKernelNodeParams> given) {
  addNode(call, {result, graph, after, count}, kernelWorkOf(call, call.get(given)));
}

void cudaGraphKernelNodeSetParams(Call& call, Address node, Pointer<cudaKernelNodeParams> given) {
  setNode(call, node, kernelWorkOf(call, call.get(given)));
}

void cudaGraphExecKernelNodeSetParams(Call& call, Address executable, Address node,
                                      Pointer<cudaKernelNodeParams> given) {
  setExecutableNode(call, executable, node, kernelWorkOf(call, call.get(given)));
}

void cudaGraphKernelNodeGetParams(Call& call, Address node, Pointer<cudaKernelNodeParams> result) {
  const auto& work = workOfNode<KernelWork>(call, node);
  const auto narrow = [](const Dim3& extent) { return dim3(extent.x, extent.y, extent.z); };
  cudaKernelNodeParams parameters{nullptr, narrow(work.shape.grid), narrow(work.shape.block),
                                  static_cast<unsigned>(work.shape.sharedBytes)};
  setAddress(parameters.func, work.kernel->hostFunction);
  if (!work.parameters.empty()) {
    const Address values = call.channel().keep(work.parameters);
    std::vector<Address> pointers;
    for (const sim::Parameter& parameter : work.kernel->entry->parameters)
      pointers.push_back(values + parameter.offset);
    setAddress(parameters.kernelParams, call.channel().keep(std::as_bytes(std::span(pointers))));
  }
  call.set(result, parameters);
}

void cudaGraphAddMemcpyNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                            std::size_t count, Pointer<cudaMemcpy3DParms> given) {
  addNode(call, {result, graph, after, count}, copyWorkOf(call, call.get(given)));
}

void cudaGraphMemcpyNodeSetParams(Call& call, Address node, Pointer<cudaMemcpy3DParms> given) {
  setNode(call, node, copyWorkOf(call, call.get(given)));
}

void cudaGraphExecMemcpyNodeSetParams(Call& call, Address executable, Address node, Pointer<cudaMemcpy3DParms> given) {
  setExecutableNode(call, executable, node, copyWorkOf(call, call.get(given)));
}

void cudaGraphAddMemcpyNode1D(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                              std::size_t count, Address to, Address from, std::size_t bytes, cudaMemcpyKind kind) {
  addNode(call, {result, graph, after, count}, checkedCopy(call, linearCopy(to, from, bytes), kind));
}

void cudaGraphMemcpyNodeSetParams1D(Call& call, Address node, Address to, Address from, std::size_t bytes,
                                    cudaMemcpyKind kind) {
  setNode(call, node, checkedCopy(call, linearCopy(to, from, bytes), kind));
}

void cudaGraphExecMemcpyNodeSetParams1D(Call& call, Address executable, Address node, Address to, Address from,
                                        std::size_t bytes, cudaMemcpyKind kind) {
  setExecutableNode(call, executable, node, checkedCopy(call, linearCopy(to, from, bytes), kind));
}

void cudaGraphAddMemcpyNodeToSymbol(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                                    std::size_t count, Address symbol, Address from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind) {
  addNode(call, {result, graph, after, count},
          checkedCopy(call, copyToSymbol(call, symbol, from, bytes, offset, kind), kind));
}

void cudaGraphAddMemcpyNodeFromSymbol(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                                      std::size_t count, Address to, Address symbol, std::size_t bytes,
                                      std::size_t offset, cudaMemcpyKind kind) {
  addNode(call, {result, graph, after, count},
          checkedCopy(call, copyFromSymbol(call, to, symbol, bytes, offset, kind), kind));
}

void cudaGraphAddMemsetNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                            std::size_t count, Pointer<cudaMemsetParams> given) {
  addNode(call, {result, graph, after, count}, fillWorkOf(call, call.get(given)));
}

void cudaGraphMemsetNodeSetParams(Call& call, Address node, Pointer<cudaMemsetParams> given) {
  setNode(call, node, fillWorkOf(call, call.get(given)));
}

void cudaGraphExecMemsetNodeSetParams(Call& call, Address executable, Address node, Pointer<cudaMemsetParams> given) {
  setExecutableNode(call, executable, node, fillWorkOf(call, call.get(given)));
}

void cudaGraphAddHostNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after, std::size_t count,
                          Pointer<cudaHostNodeParams> given) {
  addNode(call, {result, graph, after, count}, hostWorkOf(call.get(given)));
}

void cudaGraphHostNodeSetParams(Call& call, Address node, Pointer<cudaHostNodeParams> given) {
  setNode(call, node, hostWorkOf(call.get(given)));
}

void cudaGraphExecHostNodeSetParams(Call& call, Address executable, Address node, Pointer<cudaHostNodeParams> given) {
  setExecutableNode(call, executable, node, hostWorkOf(call.get(given)));
}

void cudaGraphAddChildGraphNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                                std::size_t count, Address child) {
  addNode(call, {result, graph, after, count}, childWorkOf(call, child));
}

void cudaGraphChildGraphNodeGetGraph(Call& call, Address node, Pointer<Address> graph) {
  call.set(graph, workOfNode<GraphWork>(call, node).bodies.front()->handle);
}

void cudaGraphExecChildGraphNodeSetParams(Call& call, Address executable, Address node, Address child) {
  setExecutableNode(call, executable, node, frozenChildWorkOf(call, child));
}

void cudaGraphAddEventRecordNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                                 std::size_t count, Address event) {
  addNode(call, {result, graph, after, count}, RecordWork{call.session.streams.events.at(event)});
}

void cudaGraphAddEventWaitNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                               std::size_t count, Address event) {
  addNode(call, {result, graph, after, count}, WaitWork{call.session.streams.events.at(event)});
}

void cudaGraphAddMemAllocNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                              std::size_t count, Pointer<cudaMemAllocNodeParams> given) {
  cudaMemAllocNodeParams parameters = call.get(given);
  addNode(call, {result, graph, after, count}, allocateWorkOf(call, parameters));
  call.set(given, parameters);
}

void cudaGraphAddMemFreeNode(Call& call, Pointer<Address> result, Address graph, Pointer<Address> after,
                             std::size_t count, Address pointer) {
  addNode(call, {result, graph, after, count}, FreeWork{bufferToFree(call, pointer, true)});
}

}  // namespace

void addNodeFunctions(Functions& functions) {
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphAddNode, 3, _v2);
  WARPGLASS_SERVE(cudaGraphNodeSetParams);
  WARPGLASS_SERVE(cudaGraphExecNodeSetParams);
  WARPGLASS_SERVE(cudaGraphNodeGetType);
  WARPGLASS_SERVE(cudaGraphNodeSetEnabled);
  WARPGLASS_SERVE(cudaGraphNodeGetEnabled);
  WARPGLASS_SERVE(cudaGraphAddEmptyNode);
  WARPGLASS_SERVE(cudaGraphAddKernelNode);
  WARPGLASS_SERVE(cudaGraphKernelNodeSetParams);
  WARPGLASS_SERVE(cudaGraphExecKernelNodeSetParams);
  WARPGLASS_SERVE(cudaGraphKernelNodeGetParams);
  WARPGLASS_SERVE(cudaGraphAddMemcpyNode);
  WARPGLASS_SERVE(cudaGraphMemcpyNodeSetParams);
  WARPGLASS_SERVE(cudaGraphExecMemcpyNodeSetParams);
  WARPGLASS_SERVE(cudaGraphAddMemcpyNode1D);
  WARPGLASS_SERVE(cudaGraphMemcpyNodeSetParams1D);
  WARPGLASS_SERVE(cudaGraphExecMemcpyNodeSetParams1D);
  WARPGLASS_SERVE(cudaGraphAddMemcpyNodeToSymbol);
  WARPGLASS_SERVE(cudaGraphAddMemcpyNodeFromSymbol);
  WARPGLASS_SERVE(cudaGraphAddMemsetNode);
  WARPGLASS_SERVE(cudaGraphMemsetNodeSetParams);
  WARPGLASS_SERVE(cudaGraphExecMemsetNodeSetParams);
  WARPGLASS_SERVE(cudaGraphAddHostNode);
  WARPGLASS_SERVE(cudaGraphHostNodeSetParams);
  WARPGLASS_SERVE(cudaGraphExecHostNodeSetParams);
  WARPGLASS_SERVE(cudaGraphAddChildGraphNode);
  WARPGLASS_SERVE(cudaGraphChildGraphNodeGetGraph);
  WARPGLASS_SERVE(cudaGraphExecChildGraphNodeSetParams);
  WARPGLASS_SERVE(cudaGraphAddEventRecordNode);
  WARPGLASS_SERVE(cudaGraphAddEventWaitNode);
  WARPGLASS_SERVE(cudaGraphAddMemAllocNode);
  WARPGLASS_SERVE(cudaGraphAddMemFreeNode);
}

}  // namespace warpglass::runtime
