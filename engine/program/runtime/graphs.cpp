#include "program/runtime/graphs.h"

#include <algorithm>
#include <set>

namespace warpglass::runtime {

std::vector<Address> Graph::inOrder() const {
  std::vector<Address> order;
  const auto followsOnlyOlder = [](const auto& node) {
    return std::ranges::all_of(node.second.after, [&](Address earlier) { return earlier < node.first; });
  };
  if (std::ranges::all_of(nodes, followsOnlyOlder)) {
    for (const auto& [id, node] : nodes) order.push_back(id);
    return order;
  }
  std::map<Address, std::size_t> waiting;
  std::multimap<Address, Address> followers;
  std::set<Address> ready;
  for (const auto& [id, node] : nodes) {
    for (const Address earlier : node.after) followers.emplace(earlier, id);
    waiting[id] = node.after.size();
    if (node.after.empty()) ready.insert(id);
  }
  while (!ready.empty()) {
    order.push_back(ready.extract(ready.begin()).value());
    for (auto [edge, end] = followers.equal_range(order.back()); edge != end; ++edge) {
      if (--waiting[edge->second] == 0) ready.insert(edge->second);
    }
  }
  if (order.size() < nodes.size()) {
    fail(cudaErrorInvalidValue, say("The graph's dependencies form a cycle."), say("Remove one of them."));
  }
  return order;
}

Graphs::Graphs(HandleSource& source)
    : graphs(source, "cudaGraph_t", cudaErrorInvalidValue),
      executables(source, "cudaGraphExec_t", cudaErrorInvalidValue),
      source_(source) {}

void Graphs::requireRoom(std::size_t nodes, int depth) const {
  if (depth > kMaxGraphDepth) lack(say("graphs within graphs, more than %1 deep", kMaxGraphDepth));
  if (owners_.size() + *frozenNodes_ + nodes > kMaxGraphNodes) {
    fail(cudaErrorMemoryAllocation, say("The simulator holds at most %1 nodes of graphs.", grouped(kMaxGraphNodes)),
         say("Destroy those that are no longer needed."));
  }
}

std::shared_ptr<Graph> Graphs::create() {
  auto graph = std::make_shared<Graph>();
  graph->handle = graphs.add(graph);
  return graph;
}

void Graphs::destroy(Address handle) {
  for (std::vector doomed{graphs.at(handle)}; !doomed.empty();) {
    const auto graph = std::move(doomed.back());
    doomed.pop_back();
    graphs.forget(graph->handle);
    for (const auto& [id, node] : std::exchange(graph->nodes, {})) {
      owners_.erase(id);
      if (const auto* nested = std::get_if<GraphWork>(&node.task.work)) {
        doomed.insert(doomed.end(), nested->bodies.begin(), nested->bodies.end());
      }
    }
  }
}

Address Graphs::addNode(Graph& graph, Task task, std::vector<Address> after) {
  requireRoom(1, 0);
  for (const Address earlier : after) {
    if (!graph.nodes.contains(earlier)) {
      fail(cudaErrorInvalidValue, say("A node that it depends on is not in this graph."),
           say("Check the list of dependencies and its length."));
    }
  }
  const Address id = source_.next();
  owners_[id] = graphs.at(graph.handle);
  graph.nodes.emplace(id, Node{std::move(task), std::move(after)});
  return id;
}

void Graphs::removeNode(Address handle) {
  const auto graph = graphOf(handle);
  graph->nodes.erase(handle);
  owners_.erase(handle);
  for (auto& [id, node] : graph->nodes) std::erase(node.after, handle);
}

std::shared_ptr<Graph> Graphs::graphOf(Address node) const {
  const auto found = owners_.find(node);
  if (auto graph = found != owners_.end() ? found->second.lock() : nullptr) return graph;
  fail(cudaErrorInvalidValue, say("The %1 was never created, or has been destroyed.", "cudaGraphNode_t"),
       say("Create it before this call, and destroy it only after its last use."));
}

std::shared_ptr<Graph> Graphs::clone(const Graph& graph, int depth) {
  requireRoom(graph.nodes.size(), depth);
  const auto copy = create();
  copy->conditions = graph.conditions;
  std::map<Address, Address> copies;
  for (const auto& [id, node] : graph.nodes) {
    Task task = node.task;
    if (auto* nested = std::get_if<GraphWork>(&task.work)) {
      for (auto& body : nested->bodies) body = clone(*body, depth + 1);
    }
    copies[id] = addNode(*copy, std::move(task), {});
  }
  for (const auto& [id, node] : graph.nodes) {
    Node& twin = copy->nodes.at(copies[id]);
    twin.original = id;
    for (const Address earlier : node.after) twin.after.push_back(copies[earlier]);
  }
  return copy;
}

std::shared_ptr<Graph> Graphs::freeze(const Graph& graph, int depth) {
  const std::size_t nodes = graph.nodes.size();
  requireRoom(nodes, depth);
  graph.inOrder();
  *frozenNodes_ += nodes;
  const std::shared_ptr<Graph> copy(new Graph(graph), [count = frozenNodes_, nodes](const Graph* frozen) {
    *count -= nodes;
    delete frozen;
  });
  for (auto& [id, node] : copy->nodes) {
    if (auto* nested = std::get_if<GraphWork>(&node.task.work)) {
      for (auto& body : nested->bodies) body = freeze(*body, depth + 1);
    }
  }
  return copy;
}

}  // namespace warpglass::runtime
