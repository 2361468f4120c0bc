// Finds the place at which the sampled blocks' atomics queue longest.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "estimate/requests.h"
#include "warpglass/speed.h"

namespace warpglass::estimate {

class AtomicQueues {
 public:
  struct Source {
    std::string_view buffer;
    std::int64_t block = 0;
    int line = 0;
    bool onFloats = false;
  };
  void add(const sim::Access& access, const Request& request, std::span<const Touch> touches, const Source& source);

  enum class Kind : std::uint8_t { Slice, FloatSector, Shared };
  /// The launch has `scale` times the blocks that were added. Shared memory's turns are those of all blocks.
  std::optional<AtomicQueue> longest(Kind kind, double scale) const;
  std::int64_t globalRequests() const { return globalRequests_; }

 private:
  struct Count {
    double turns = 0;
    std::int64_t firstBlock = -1;
    bool common = false;  ///< To several blocks, so that those which were not sampled come here too.

    void add(double more, std::int64_t block);
    double scaled(double scale) const { return common ? turns * scale : turns; }
  };
  struct Target {
    std::string name;
    int elementBytes = 0;
    double updates = 0;
    std::map<int, double> turnsByLine;
    std::unordered_map<std::int64_t, Count> addresses;
    std::array<std::unordered_map<std::int64_t, Count>, 3> queues;  ///< By Kind.
  };

  std::map<std::pair<sim::Space, int>, Target> targets_;
  std::int64_t globalRequests_ = 0;
};

}  // namespace warpglass::estimate
