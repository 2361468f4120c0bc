// What fences and flags have passed from block to block. All workers share it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "simulator/checks/stamp.h"

namespace warpglass::sim {

/// Which releases have been seen: all up to `floor`, and those of a few locations up to a later number.
class Knowledge {
 public:
  bool empty() const { return floor_ == 0 && latest_[0].number == 0; }
  void learn(std::uint64_t location, std::uint32_t number);
  void learn(const Knowledge& other);
  std::uint32_t latestAt(std::uint64_t location) const;

 private:
  struct Latest {
    std::uint64_t location = 0;
    std::uint32_t number = 0;
  };

  std::uint32_t floor_ = 0;
  std::array<Latest, 4> latest_{};
};

/// The accesses that a thread was ordered after when it fenced: its own, its warp's and its block's before these times.
struct Fence {
  std::uint32_t ownTime = 0, warpTime = 0, blockTime = 0;
};

class Releases {
 public:
  /// Past `limit` releases none is recorded, and a thread that has acquired anything is ordered after everything.
  explicit Releases(std::int64_t limit) : limit_(limit) {}

  void release(const Stamp& who, const Fence& fence, std::uint64_t location, const Knowledge& known);
  void acquire(std::uint64_t location, Knowledge& known);
  bool cover(const Stamp& earlier, const Knowledge& known);
  bool overflowed() const { return count_ >= limit_; }

 private:
  struct Release {
    Fence fence;
    std::uint32_t thread = 0, number = 0;
    std::uint64_t location = 0;
  };

  const std::int64_t limit_;
  std::mutex mutex_;
  std::atomic<std::uint32_t> count_ = 0;
  std::unordered_map<std::uint64_t, Knowledge> locations_;
  std::unordered_map<std::uint32_t, std::vector<Release>> byBlock_;
};

}  // namespace warpglass::sim
