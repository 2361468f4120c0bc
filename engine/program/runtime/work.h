// The pieces of work that a stream or a graph holds.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "program/runtime/buffer.h"
#include "warpglass/launch.h"

namespace warpglass::runtime {

struct Event;
struct Graph;
struct Kernel;
class Turn;

struct KernelWork {
  std::shared_ptr<Kernel> kernel;
  LaunchShape shape;
  std::vector<std::byte> parameters;
  bool cooperative = false;
};

/// A shape, as a key.
using ShapeFigures = std::array<std::int64_t, 7>;
inline ShapeFigures figuresOf(const LaunchShape& shape) {
  const auto& [grid, block, sharedBytes] = shape;
  return {grid.x, grid.y, grid.z, block.x, block.y, block.z, sharedBytes};
}

struct Extent {
  std::int64_t rowBytes = 0, rows = 1, slices = 1;

  std::int64_t bytes() const;  ///< Saturates.
};

/// Where an extent lies.
struct Side {
  Address address = 0;
  std::int64_t pitchBytes = 0, slicePitchBytes = 0;

  std::int64_t spanOf(const Extent& extent) const;  ///< From its first byte to its last. Saturates.
};

struct CopyWork {
  Side to, from;
  Extent extent;
};

struct FillWork {
  Side to;
  Extent extent;
  std::uint32_t value = 0;
  int valueBytes = 1;
};

struct HostWork {
  Address function = 0, data = 0;
  std::optional<Address> stream;  ///< For cudaStreamAddCallback, whose function is told the stream and a status.
};

struct LibraryWork {
  std::function<void(Turn&)> run;  ///< May throw Failure.
};

struct RecordWork {
  std::shared_ptr<Event> event;
};

struct WaitWork {
  std::shared_ptr<Event> event;
};

struct AllocateWork {
  std::shared_ptr<Buffer> buffer;
};

struct FreeWork {
  std::shared_ptr<Buffer> buffer;
};

/// A child graph, or the bodies of a conditional node.
struct GraphWork {
  enum class Rule { Always, If, While, Switch };
  Rule rule = Rule::Always;
  Address condition = 0;
  std::vector<std::shared_ptr<Graph>> bodies;
};

using Work = std::variant<std::monostate, KernelWork, CopyWork, FillWork, HostWork, LibraryWork, RecordWork, WaitWork,
                          AllocateWork, FreeWork, GraphWork>;

struct Task {
  Work work;
  std::string function;  ///< That issued it.
  SourceLine source;
};

}  // namespace warpglass::runtime
