// Graphs as wholes: their edges, and instantiating, updating and launching them.
#include <algorithm>

#include "program/runtime/api/api.h"
#include "program/runtime/turn.h"

namespace warpglass::runtime {
namespace {

void cudaGraphCreate(Call& call, Pointer<Address> graph, unsigned) {
  call.set(graph, call.session.graphs.create()->handle);
}
void cudaGraphDestroy(Call& call, Address graph) { call.session.graphs.destroy(graph); }
void cudaGraphDestroyNode(Call& call, Address node) { call.session.graphs.removeNode(node); }

void cudaGraphClone(Call& call, Pointer<Address> clone, Address graph) {
  call.set(clone, call.session.graphs.clone(*call.session.graphs.graphs.at(graph))->handle);
}

/// The handles of those of the graph's nodes that pass the test.
template <class Test>
std::vector<Address> nodesWhere(const std::shared_ptr<Graph>& graph, const Test& test) {
  std::vector<Address> nodes;
  for (const auto& [id, node] : graph->nodes) {
    if (test(node)) nodes.push_back(id);
  }
  return nodes;
}

void cudaGraphNodeFindInClone(Call& call, Pointer<Address> result, Address original, Address clone) {
  const auto twins =
      nodesWhere(call.session.graphs.graphs.at(clone), [&](const Node& node) { return node.original == original; });
  if (twins.empty()) fail(cudaErrorInvalidValue, say("The node is not in this graph."));
  call.set(result, twins.front());
}

void cudaGraphGetNodes(Call& call, Address graph, Pointer<Address> nodes, Pointer<std::size_t> count) {
  setList(call, nodes, count, nodesWhere(call.session.graphs.graphs.at(graph), [](const Node&) { return true; }));
}

void cudaGraphGetRootNodes(Call& call, Address graph, Pointer<Address> nodes, Pointer<std::size_t> count) {
  setList(call, nodes, count,
          nodesWhere(call.session.graphs.graphs.at(graph), [](const Node& node) { return node.after.empty(); }));
}

/// Every edge is of the plain kind.
void clearEdgeData(Call& call, Pointer<cudaGraphEdgeData> edges, Pointer<std::size_t> count) {
  if (!edges) return;
  const std::vector<cudaGraphEdgeData> plain(std::min(call.get(count), kMaxObjectsOfKind));
  call.write(edges.address, std::as_bytes(std::span(plain)));
}

void cudaGraphGetEdges(Call& call, Address handle, Pointer<Address> from, Pointer<Address> to,
                       Pointer<cudaGraphEdgeData> edges, Pointer<std::size_t> count) {
  std::vector<Address> starts, ends;
  const auto graph = call.session.graphs.graphs.at(handle);
  for (const auto& [id, node] : graph->nodes) {
    starts.insert(starts.end(), node.after.begin(), node.after.end());
    ends.resize(starts.size(), id);
  }
  setList(call, from, count, std::move(starts));
  setList(call, to, count, std::move(ends));
  clearEdgeData(call, edges, count);
}

void cudaGraphNodeGetDependencies(Call& call, Address node, Pointer<Address> nodes, Pointer<cudaGraphEdgeData> edges,
                                  Pointer<std::size_t> count) {
  setList(call, nodes, count, call.session.graphs.node(node).after);
  clearEdgeData(call, edges, count);
}

void cudaGraphNodeGetDependentNodes(Call& call, Address handle, Pointer<Address> nodes,
                                    Pointer<cudaGraphEdgeData> edges, Pointer<std::size_t> count) {
  setList(call, nodes, count, nodesWhere(call.session.graphs.graphOf(handle), [&](const Node& node) {
            return std::ranges::count(node.after, handle) > 0;
          }));
  clearEdgeData(call, edges, count);
}

void changeEdges(Call& call, Address handle, Pointer<Address> from, Pointer<Address> to, std::size_t count, bool adds) {
  const auto graph = call.session.graphs.graphs.at(handle);
  const std::vector<Address> starts = call.get(from, count), ends = call.get(to, count);
  for (std::size_t edge = 0; edge < count; ++edge) {
    if (!graph->nodes.contains(starts[edge]) || !graph->nodes.contains(ends[edge]))
      fail(cudaErrorInvalidValue, say("The node is not in this graph."));
    std::vector<Address>& after = graph->nodes.at(ends[edge]).after;
    const bool existed = std::erase(after, starts[edge]) > 0;
    if (adds) after.push_back(starts[edge]);
    if (existed == adds)
      fail(cudaErrorInvalidValue,
           adds ? say("The graph has that dependency already.") : say("The graph has no such dependency."));
  }
}

void cudaGraphAddDependencies(Call& call, Address graph, Pointer<Address> from, Pointer<Address> to, Address,
                              std::size_t count) {
  changeEdges(call, graph, from, to, count, true);
}
void cudaGraphRemoveDependencies(Call& call, Address graph, Pointer<Address> from, Pointer<Address> to, Address,
                                 std::size_t count) {
  changeEdges(call, graph, from, to, count, false);
}

void cudaGraphInstantiate(Call& call, Pointer<Address> result, Address graph, unsigned long long flags) {
  Graphs& graphs = call.session.graphs;
  call.set(result, graphs.executables.add(
                       std::make_shared<Executable>(Executable{graphs.freeze(*graphs.graphs.at(graph)), flags})));
}

void cudaGraphInstantiateWithFlags(Call& call, Pointer<Address> result, Address graph, unsigned long long flags) {
  cudaGraphInstantiate(call, result, graph, flags);
}

void cudaGraphInstantiateWithParams(Call& call, Pointer<Address> result, Address graph,
                                    Pointer<cudaGraphInstantiateParams> given) {
  cudaGraphInstantiateParams parameters = call.get(given);
  cudaGraphInstantiate(call, result, graph, parameters.flags);
  parameters.errNode_out = nullptr;
  parameters.result_out = cudaGraphInstantiateSuccess;
  call.set(given, parameters);
}

void cudaGraphExecGetFlags(Call& call, Address executable, Pointer<unsigned long long> flags) {
  call.set(flags, call.session.graphs.executables.at(executable)->flags);
}
void cudaGraphExecDestroy(Call& call, Address executable) { call.session.graphs.executables.remove(executable); }

void cudaGraphUpload(Call& call, Address executable, Address stream) {
  call.session.graphs.executables.at(executable);
  submit(call, call.stream(stream), {});
}

void cudaGraphLaunch(Call& call, Address executable, Address stream) {
  launchGraph(call, call.stream(stream), call.session.graphs.executables.at(executable));
}

/// Nodes are paired in the order in which they were added. Those of `fresh` get the handles of their partners.
cudaGraphExecUpdateResult adoptHandles(Graph& fresh, const Graph& old) {
  if (fresh.nodes.size() != old.nodes.size()) return cudaGraphExecUpdateErrorTopologyChanged;
  std::map<Address, Address> partners;
  auto partner = old.nodes.begin();
  for (const auto& [id, node] : fresh.nodes) partners[id] = partner++->first;
  for (auto& [id, node] : std::exchange(fresh.nodes, {})) {
    const Node& before = old.nodes.at(partners[id]);
    for (Address& earlier : node.after) earlier = partners[earlier];
    if (!std::ranges::is_permutation(node.after, before.after)) return cudaGraphExecUpdateErrorTopologyChanged;
    if (node.task.work.index() != before.task.work.index()) return cudaGraphExecUpdateErrorNodeTypeChanged;
    node.enabled = before.enabled;
    fresh.nodes[partners[id]] = std::move(node);
  }
  return cudaGraphExecUpdateSuccess;
}

void cudaGraphExecUpdate(Call& call, Address handle, Address graph, Pointer<cudaGraphExecUpdateResultInfo> info) {
  Graphs& graphs = call.session.graphs;
  const auto executable = graphs.executables.at(handle);
  const auto fresh = graphs.freeze(*graphs.graphs.at(graph));
  const cudaGraphExecUpdateResult result = adoptHandles(*fresh, *executable->graph);
  call.setIfAsked(info, {.result = result});
  // No finding: programs try this, and instantiate the graph anew if it fails.
  if (result != cudaGraphExecUpdateSuccess) fail(cudaErrorGraphExecUpdateFailure, {});
  executable->graph = fresh;
}

void cudaGraphConditionalHandleCreate(Call& call, Pointer<Address> result, Address handle, unsigned value,
                                      unsigned flags) {
  const auto graph = call.session.graphs.graphs.at(handle);
  if (call.session.graphs.conditions.size() >= kMaxObjectsOfKind)
    lack(say("more than %1 conditions of graphs", grouped(kMaxObjectsOfKind)));
  const Address condition = call.session.handles.next();
  graph->conditions[condition] = (flags & cudaGraphCondAssignDefault) != 0 ? std::optional(value) : std::nullopt;
  call.session.graphs.conditions[condition] = 0;
  call.set(result, condition);
}

void cudaDeviceGraphMemTrim(Call& call, int device) {
  requireDevice(device);
  call.session.graphs.reservedBytes = call.session.graphs.usedBytes;
}

void cudaDeviceGetGraphMemAttribute(Call& call, int device, int attribute, Pointer<std::uint64_t> bytes) {
  requireDevice(device);
  const Graphs& graphs = call.session.graphs;
  const bool isCurrent = attribute == cudaGraphMemAttrUsedMemCurrent || attribute == cudaGraphMemAttrReservedMemCurrent;
  call.set(bytes, isCurrent ? graphs.reservedBytes : graphs.mostUsedBytes);
}

void cudaDeviceSetGraphMemAttribute(Call& call, int device, int, Address) {
  requireDevice(device);
  call.session.graphs.mostUsedBytes = call.session.graphs.usedBytes;
}

}  // namespace

void setList(Call& call, Pointer<Address> list, Pointer<std::size_t> length, std::vector<Address> items) {
  const std::size_t room = list ? std::min(call.get(length), kMaxObjectsOfKind) : items.size();
  call.set(length, std::min(room, items.size()));
  items.resize(room);
  if (list) call.write(list.address, std::as_bytes(std::span(items)));
}

void addGraphFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaGraphCreate);
  WARPGLASS_SERVE(cudaGraphDestroy);
  WARPGLASS_SERVE(cudaGraphDestroyNode);
  WARPGLASS_SERVE(cudaGraphClone);
  WARPGLASS_SERVE(cudaGraphNodeFindInClone);
  WARPGLASS_SERVE(cudaGraphGetNodes);
  WARPGLASS_SERVE(cudaGraphGetRootNodes);
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphGetEdges, 3, _v2);
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphNodeGetDependencies, 2, _v2);
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphNodeGetDependentNodes, 2, _v2);
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphAddDependencies, 3, _v2);
  WARPGLASS_SERVE_WITH_EDGES(cudaGraphRemoveDependencies, 3, _v2);
  WARPGLASS_SERVE(cudaGraphInstantiate);
  WARPGLASS_SERVE(cudaGraphInstantiateWithFlags);
  WARPGLASS_SERVE(cudaGraphInstantiateWithParams);
  WARPGLASS_SERVE(cudaGraphExecGetFlags);
  WARPGLASS_SERVE(cudaGraphExecDestroy);
  WARPGLASS_SERVE(cudaGraphUpload);
  WARPGLASS_SERVE(cudaGraphLaunch);
  WARPGLASS_SERVE(cudaGraphExecUpdate);
  WARPGLASS_SERVE(cudaGraphConditionalHandleCreate);
  WARPGLASS_SERVE(cudaDeviceGraphMemTrim);
  WARPGLASS_SERVE(cudaDeviceGetGraphMemAttribute);
  WARPGLASS_SERVE(cudaDeviceSetGraphMemAttribute);
}

}  // namespace warpglass::runtime
