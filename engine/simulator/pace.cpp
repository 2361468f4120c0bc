// The part of Worker that chooses between turns and lockstep, and stands by a block that runs in lockstep.
#include "simulator/worker.h"

namespace warpglass::sim {
namespace {

/// A launch with less of both gains little from lockstep.
constexpr std::int64_t kManyThreads = 1 << 14, kManyInstructions = 200'000;
constexpr std::int64_t kLockstepPollInstructions = 1 << 14;
constexpr std::int64_t kLongestAsideInstructions = 1 << 14;

bool needsTurns(const Interests& interests) {
  return interests.globalStores || interests.accesses || interests.barriers || interests.steps || interests.runs;
}

}  // namespace

bool Worker::mayUseLockstep() const {
  const Options& options = launch_.options;
  return launch_.kernel.script && options.pace != Pace::ByTurns && !options.cooperative && !needsTurns(interests_);
}

/// Asked at the start of a block, and after its barriers.
bool Worker::prefersLockstep() {
  if (launch_.options.pace == Pace::Lockstep) return true;
  // What is found keeps its examples, and a race its wrong numbers, whatever the size of the launch.
  if (overlaps_ || sawOverlap_ || (checks_ && !(report_.empty() && checks_->races.conflicts().empty()))) return false;
  if (!isLong_) return false;
  const bool mayOverlap = !checks_ && warps_.size() > 1 && (!port_.shared().empty() || port_.worksInPlace());
  if (!mayOverlap || std::exchange(triedByTurns_, true)) return port_.instructions > 0 || !(checks_ || tally_);
  overlaps_ = std::make_unique<Overlaps>();
  port_.watchFor(overlaps_.get());
  return false;
}

void Worker::stopWatchingOverlaps() {
  sawOverlap_ = overlaps_->found();
  port_.watchFor(nullptr);
  overlaps_.reset();
}

std::optional<Worker::Ending> Worker::beginInLockstep() {
  inLockstepFrames_ = false;
  if (!mayUseLockstep()) return std::nullopt;
  if (overlaps_) stopWatchingOverlaps();
  // Only a long launch has workers that begin after its first block.
  isLong_ = isLong_ || launch_.shape.threads() >= kManyThreads || port_.instructions > kManyInstructions ||
            (port_.instructions == 0 && position() > 0);
  const bool atOnce = prefersLockstep();
  // A block that is watched for overlaps may change over at a barrier, once that has lasted long enough.
  if (!atOnce && !overlaps_) return std::nullopt;
  if (!lockstep_) {
    lockstep_ = std::make_unique<Lockstep>(launch_, warps_, tally_.get(), checks_.get(),
                                           [this](Warp& warp, const Path& path) { return takeAside(warp, path); });
  }
  inLockstepFrames_ = true;
  lockstep_->beginBlock();
  if (atOnce) return runInLockstep();
  lockstep_->handOverAtOnce();
  return std::nullopt;
}

std::optional<Worker::Ending> Worker::runInLockstep() {
  for (;;) {
    const Lockstep::Stop stop = lockstep_->run(port_.instructions + kLockstepPollInstructions);
    if (const auto [branch, thread] = lockstep_->takeRound(); branch) {
      const Loop loop{branch->line, thread, 0, branch->edge.rank};
      if (loop.encloses(recentLoop_)) recentLoop_ = loop;
    }
    if (stop == Lockstep::Stop::Ended) return Ending::Completed;
    if (stop == Lockstep::Stop::HandedOver) break;
    if (!mayGoOn()) return Ending::Interrupted;
  }
  aliveThreads_ = 0;
  for (const Warp& warp : warps_) aliveThreads_ += std::popcount(warp.alive());
  return std::nullopt;
}

bool Worker::takeAside(Warp& warp, const Path& path) {
  transfer(warp, path);
  turnEnd_ = port_.instructions + kLongestAsideInstructions;
  for (int rankLimit = 0; port_.instructions < turnEnd_;) {
    const std::optional<Path> next = warp.takeNext(rankLimit);
    if (!next) break;
    if (next->frame != path.frame) {
      follow(warp, *next, rankLimit);
    } else if (next->lanes == path.lanes) {
      warp.enter(*path.frame);
      return true;
    } else {
      warp.park(*next);
      break;
    }
  }
  return false;
}

}  // namespace warpglass::sim
