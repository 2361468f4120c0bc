// What orders the device's work. It runs at once, in the order in which it is issued; this keeps track of what a GPU
// would have guaranteed.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

namespace warpglass::runtime {

/// Work that runs one piece after another: a stream's, or that of a branch of a graph.
struct Lane {
  std::int64_t issued = 0;
  /// How much of it the host has waited for. The host's threads count as one, since their own locks cannot be seen.
  std::int64_t finished = 0;
};

struct Moment {
  std::shared_ptr<Lane> lane;
  std::int64_t tick = 0;

  bool isFinished() const { return tick <= lane->finished; }
};

/// A point in estimated time.
struct Instant {
  double us = 0;
  std::optional<double> workEndedUs;  ///< The latest of the work before it.
  std::int64_t latestGap = 0;         ///< Tells apart the pieces of work before it that have no estimate; 0 for none.

  void add(const Instant& other);  ///< Becomes the later of the two.
};

/// All the work that comes before some point. It forgets what is finished, which comes before anything new.
class Past {
 public:
  Instant instant;  ///< When all of it has ended.

  bool includes(const Moment& moment) const;
  bool isFinished() const;

  void add(const Past& other);
  /// Adds the lane's next piece of work, which this must be the past of.
  Moment advance(const std::shared_ptr<Lane>& lane);
  /// The host has waited for it.
  void finish();

 private:
  std::map<std::shared_ptr<Lane>, std::int64_t> ticks_;
};

}  // namespace warpglass::runtime
