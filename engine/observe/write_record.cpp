#include "observe/write_record.h"

#include <algorithm>
#include <utility>

namespace warpglass::observe {
namespace {

constexpr std::size_t kMaxStraysDrawn = 1 << 16;
constexpr std::int64_t kRowsAbove = 2;

void lower(auto& map, const auto& key, auto value) {
  const auto [place, added] = map.try_emplace(key, value);
  if (!added) place->second = std::min(place->second, value);
}

}  // namespace

TensorRecord::TensorRecord(const TensorInfo& tensor)
    : tensor_(&tensor),
      sheet_(sheetOf(tensor)),
      pages_(sheet_.elements * std::int64_t{sizeof(std::uint32_t)}),
      table_(pages_.as<std::uint32_t>()) {}

Sheet::Cell TensorRecord::horizon() const {
  return {2 * sheet_.slices + 2, 2 * sheet_.rows + kWarpSize, 2 * sheet_.columns + 4 * kWarpSize};
}

void TensorRecord::add(std::int64_t index, ThreadNumber thread, bool atomic, Tally& tally) {
  const std::atomic_ref entry(table_[index]);
  const std::uint32_t mine = thread + 1, plain = atomic ? 0 : kPlain;
  std::uint32_t before = 0, after = mine | plain;
  while (!entry.compare_exchange_strong(before, after, std::memory_order_relaxed)) {
    const std::uint32_t other = before & kThread;
    after = (before & ~kThread) | plain | (other != mine ? kSeveral : 0) | std::min(other, mine);
    if (after == before) return;
  }
  const auto countOf = [&](std::uint32_t bits) -> std::int64_t& {
    return (bits & kPlain) != 0 ? tally.writtenTwice : tally.combined;
  };
  if (before == 0) ++tally.written;
  if ((before & kSeveral) != 0) --countOf(before);
  if ((after & kSeveral) != 0) ++countOf(after);
}

void TensorRecord::addStray(std::int64_t byteOffset, ThreadNumber thread) {
  const Sheet::Cell cell = strayCell(*tensor_, byteOffset), limit = horizon();
  const bool near = cell.slice >= 0 && cell.slice < limit.slice && cell.row >= -kRowsAbove && cell.row < limit.row &&
                    cell.column >= 0 && cell.column < limit.column;
  if (!near) return;
  const std::scoped_lock lock(mutex_);
  auto& strays = particulars_.strays;
  lower(strays, std::array{cell.slice, cell.row, cell.column}, thread);
  if (strays.size() > kMaxStraysDrawn) strays.erase(std::prev(strays.end()));
}

/// One for each of the simulator's workers. It gathers a block's counts, and hands them over when the block ends.
class WriteRecord::Recorder final : public sim::Observer {
 public:
  explicit Recorder(WriteRecord& record) : record_(record), tallies_(record.tensors_.size()) {
    for (const TensorRecord& tensor : record.tensors_) finders_.emplace_back(tensor.tensor());
  }

  void blockBegan(std::int64_t block) override {
    firstWarp_ = block * record_.warpsPerBlock_;
    sampled_ = std::ranges::count(record_.sampleBlocks_, block) != 0;
    warps_ = {};
  }

  void accessed(const sim::WarpView& warp, const sim::Access& access) override {
    if (access.space == sim::Space::Local) return;
    const int number = warp.warp();
    warps_[number].touched |= access.lanes;
    if (access.kind != sim::AccessKind::Load && access.space == sim::Space::Global) stored(number, access);
  }

  void blockEnded(std::int64_t /*block*/, bool /*completed*/) override {
    for (std::size_t i = 0; i < tallies_.size(); ++i) {
      const TensorRecord::Tally mine = std::exchange(tallies_[i], {});
      if (mine == TensorRecord::Tally{}) continue;
      record_.tensors_[i].withParticulars([&](TensorRecord::Particulars& all) {
        all.tally.written += mine.written;
        all.tally.writtenTwice += mine.writtenTwice;
        all.tally.combined += mine.combined;
        all.tally.outOfRange += mine.outOfRange;
      });
    }
    std::int64_t idle = record_.shape().block.volume(), helpers = 0, strayed = 0;
    for (std::int64_t warp = 0; warp < record_.warpsPerBlock_; ++warp) {
      const WarpActivity& mine = warps_[warp];
      idle -= std::popcount(mine.touched);
      helpers += std::popcount(mine.touched & ~mine.wrote);
      strayed += std::popcount(mine.strayed);
      WarpActivity& shared = record_.warps_[firstWarp_ + warp];
      for (const auto lanes : {&WarpActivity::touched, &WarpActivity::wrote, &WarpActivity::strayed}) {
        std::atomic_ref(shared.*lanes).store(mine.*lanes, std::memory_order_relaxed);
      }
      std::atomic_ref(shared.observed).store(sim::kAllLanes, std::memory_order_relaxed);
    }
    record_.idleThreads_ += idle;
    record_.helperThreads_ += helpers;
    record_.strayedThreads_ += strayed;
    ++record_.blocksObserved_;
  }

 private:
  void stored(int warp, const sim::Access& access) {
    warps_[warp].wrote |= access.lanes;
    warps_[warp].strayed |= access.faulty;
    const auto which = Replay::bufferOf(access.allocation);
    if (!which) return;
    TensorRecord& tensor = record_.tensors_[*which];
    TensorRecord::Tally& tally = tallies_[*which];
    const bool atomic = access.kind == sim::AccessKind::Atomic, linked = record_.keepsLinks(tensor.tensor());

    forEachLane(access.lanes, [&](int lane) {
      const ThreadNumber thread = (firstWarp_ + warp) * kWarpSize + lane;
      const std::int64_t start = access.offsets[lane];
      finders_[*which].forEach(start, access.bytes, [&](std::int64_t offset, std::optional<std::int64_t> index) {
        // Of the stores that make up an element, the one to its first byte stands for all.
        if (offset < start) return;
        if (!index) {
          ++tally.outOfRange;
          warps_[warp].strayed |= 1U << lane;
          tensor.addStray(offset, thread);
          if (linked) link(tensor, thread, offset / sizeOf(tensor.tensor().type));
        } else if ((access.faulty >> lane & 1) == 0) {
          tensor.add(*index, thread, atomic, tally);
          if (linked) link(tensor, thread, *index);
          if (sampled_) noteFirstWrite(tensor, thread, *index);
        }
      });
    });
  }

  static void link(const TensorRecord& tensor, ThreadNumber thread, std::int64_t index) {
    if (index < -kMaxLinkedElements || index >= 2 * kMaxLinkedElements) return;
    tensor.withParticulars([&](TensorRecord::Particulars& all) { all.links.insert({thread, index}); });
  }

  /// Most threads write in ascending order, so a later write seldom needs the lock.
  void noteFirstWrite(const TensorRecord& tensor, ThreadNumber thread, std::int64_t index) {
    Noted& noted = noted_[thread - firstWarp_ * kWarpSize];
    if (noted.tensor == &tensor && noted.thread == thread && noted.index <= index) return;
    noted = {&tensor, thread, index};
    tensor.withParticulars([&](TensorRecord::Particulars& all) { lower(all.firstWrites, thread, index); });
  }

  struct Noted {
    const TensorRecord* tensor = nullptr;
    ThreadNumber thread = 0;
    std::int64_t index = 0;
  };
  WriteRecord& record_;
  std::vector<ElementFinder> finders_;
  std::vector<TensorRecord::Tally> tallies_;
  std::int64_t firstWarp_ = 0;
  bool sampled_ = false;
  std::array<WarpActivity, kWarpSize> warps_;
  std::vector<Noted> noted_ = std::vector<Noted>(std::size_t{kWarpSize} * kWarpSize);
};

WriteRecord::WriteRecord(const CapturedLaunch& captured)
    : shape_(captured.shape()),
      warpsPerBlock_(divideUp(shape().block.volume(), kWarpSize)),
      warpPages_(shape().warps() * std::int64_t{sizeof(WarpActivity)}),
      warps_(warpPages_.as<WarpActivity>()) {
  for (const CapturedBuffer& buffer : captured.buffers) tensors_.emplace_back(buffer.description);
  for (int axis = 0; axis < 3; ++axis) {
    Dim3 next{0, 0, 0};
    next[axis] = 1;
    if (shape().grid[axis] > 1) sampleBlocks_.push_back(shape().grid.indexOf(next));
  }
}

void WriteRecord::watch(sim::Options& options) {
  options.watches.push_back({{.accesses = true}, [this] { return std::make_unique<Recorder>(*this); }});
}

bool WriteRecord::keepsLinks(const TensorInfo& tensor) const {
  if (tensor.axes.size() != 1 || tensor.axes[0].size > kMaxLinkedElements) return false;
  const std::int64_t threads = shape().threads();
  return tensor.axes[0].strideBytes == sizeOf(tensor.type) && threads <= kMaxLinkedThreads &&
         threads == shape().grid.x * shape().block.x;
}

Mark WriteRecord::markOf(ThreadNumber thread) const {
  WarpActivity& warp = warps_[thread / kWarpSize];
  const sim::LaneMask lane = 1U << thread % kWarpSize;
  if (load(warp.observed) == 0) return Mark::Pending;
  if ((load(warp.strayed) & lane) != 0) return Mark::OutOfRange;
  if ((load(warp.wrote) & lane) != 0) return Mark::Written;
  return (load(warp.touched) & lane) != 0 ? Mark::Helper : Mark::Idle;
}

}  // namespace warpglass::observe
