// Graphs of work, as a program builds or captures them.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "program/runtime/handles.h"
#include "program/runtime/work.h"

namespace warpglass::runtime {

constexpr std::size_t kMaxGraphNodes = 1 << 18;  ///< In all graphs together, with the instantiated ones.
constexpr int kMaxGraphDepth = 16;

struct Node {
  Task task;
  std::vector<Address> after;
  Address original = 0;  ///< In a clone: the node that it is a copy of.
  bool enabled = true;
};

struct Graph {
  Address handle = 0;
  std::map<Address, Node> nodes;                          ///< So in the order in which they were added.
  std::map<Address, std::optional<unsigned>> conditions;  ///< With the value that each launch starts them at.

  /// Each after those that it depends on. Throws Failure for a cycle.
  std::vector<Address> inOrder() const;
};

struct Executable {
  std::shared_ptr<Graph> graph;  ///< A copy, whose nodes have the handles of the original's.
  unsigned long long flags = 0;
  Past lastLaunch;  ///< Its launches never overlap.
};

class Graphs {
 public:
  explicit Graphs(HandleSource& source);

  Handles<Graph> graphs;
  Handles<Executable> executables;
  std::map<Address, unsigned> conditions;
  /// Of the memory that graphs have allocated. It stays reserved until it is trimmed.
  std::int64_t usedBytes = 0, reservedBytes = 0, mostUsedBytes = 0;

  std::shared_ptr<Graph> create();
  void destroy(Address handle);
  Address addNode(Graph& graph, Task task, std::vector<Address> after);
  void removeNode(Address handle);
  std::shared_ptr<Graph> graphOf(Address node) const;
  Node& node(Address handle) const { return graphOf(handle)->nodes.at(handle); }

  std::shared_ptr<Graph> clone(const Graph& graph, int depth = 0);
  /// For an executable: it has no handle, and changes to the original do not reach it.
  std::shared_ptr<Graph> freeze(const Graph& graph, int depth = 0);

 private:
  void requireRoom(std::size_t nodes, int depth) const;

  HandleSource& source_;
  std::map<Address, std::weak_ptr<Graph>> owners_;
  const std::shared_ptr<std::size_t> frozenNodes_ = std::make_shared<std::size_t>();
};

}  // namespace warpglass::runtime
