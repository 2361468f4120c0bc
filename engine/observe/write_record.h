// What the blocks observed so far wrote to global memory.
#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>
#include <set>

#include "observe/geometry.h"
#include "observe/watching.h"

namespace warpglass::observe {

struct Writer {
  Mark mark = Mark::Nothing;
  ThreadNumber thread = 0;
};

/// The writes to one tensor. Any thread may add to it or read it at any time.
class TensorRecord {
 public:
  struct Tally {
    std::int64_t written = 0, writtenTwice = 0, combined = 0, outOfRange = 0;

    bool operator==(const Tally&) const = default;
  };
  /// What is kept of the few writes that get more than a table's entry.
  struct Particulars {
    Tally tally;
    std::map<std::array<std::int64_t, 3>, ThreadNumber> strays;  ///< By slice, row and column; those near the tensor.
    std::map<ThreadNumber, std::int64_t> firstWrites;            ///< Of the sample blocks.
    std::set<Link> links;
  };

  explicit TensorRecord(const TensorInfo& tensor);

  const TensorInfo& tensor() const { return *tensor_; }
  const Sheet& sheet() const { return sheet_; }
  /// The furthest that the picture follows threads and writes beyond the tensor.
  Sheet::Cell horizon() const;

  void add(std::int64_t index, ThreadNumber thread, bool atomic, Tally& tally);
  /// Pending where nothing is recorded. The lowest thread is kept, so the order of the blocks does not matter.
  Writer writerOf(std::int64_t index) const {
    const std::uint32_t entry = std::atomic_ref(table_[index]).load(std::memory_order_relaxed);
    if (entry == 0) return {Mark::Pending};
    const Mark several = (entry & kPlain) != 0 ? Mark::WrittenTwice : Mark::Combined;
    return {(entry & kSeveral) != 0 ? several : Mark::Written, (entry & kThread) - 1};
  }

  template <class Body>
  auto withParticulars(const Body& body) const {
    const std::scoped_lock lock(mutex_);
    return body(particulars_);
  }
  void addStray(std::int64_t byteOffset, ThreadNumber thread);

 private:
  static constexpr std::uint32_t kSeveral = 1U << 31, kPlain = 1U << 30, kThread = kPlain - 1;

  const TensorInfo* tensor_;
  Sheet sheet_;
  HostBuffer pages_;
  std::span<std::uint32_t> table_;  ///< By index: 0, or the flags above and the thread's number plus one.
  mutable std::mutex mutex_;
  mutable Particulars particulars_;
};

class WriteRecord {
 public:
  explicit WriteRecord(const CapturedLaunch& captured);

  /// Sets the options up to record a launch here.
  void watch(sim::Options& options);

  const LaunchShape& shape() const { return shape_; }
  const std::deque<TensorRecord>& tensors() const { return tensors_; }
  /// The first block, and the next along each axis: what a Lattice is fitted to.
  const std::vector<std::int64_t>& sampleBlocks() const { return sampleBlocks_; }
  bool keepsLinks(const TensorInfo& tensor) const;

  bool hasObserved(std::int64_t block) const { return load(warps_[block * warpsPerBlock_].observed) != 0; }
  Mark markOf(ThreadNumber thread) const;
  sim::LaneMask strayedLanes(std::int64_t warp) const { return load(warps_[warp].strayed); }
  std::int64_t blocksObserved() const { return blocksObserved_; }
  std::int64_t idleThreads() const { return idleThreads_; }
  std::int64_t helperThreads() const { return helperThreads_; }
  std::int64_t strayedThreads() const { return strayedThreads_; }

 private:
  class Recorder;
  struct WarpActivity {
    sim::LaneMask observed = 0, touched = 0, wrote = 0, strayed = 0;
  };
  static sim::LaneMask load(sim::LaneMask& lanes) { return std::atomic_ref(lanes).load(std::memory_order_relaxed); }

  LaunchShape shape_;
  std::int64_t warpsPerBlock_;
  std::vector<std::int64_t> sampleBlocks_{0};
  std::deque<TensorRecord> tensors_;
  HostBuffer warpPages_;
  std::span<WarpActivity> warps_;
  std::atomic<std::int64_t> blocksObserved_ = 0, idleThreads_ = 0, helperThreads_ = 0, strayedThreads_ = 0;
};

}  // namespace warpglass::observe
