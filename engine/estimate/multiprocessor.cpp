#include "estimate/multiprocessor.h"

#include <algorithm>
#include <bit>
#include <map>
#include <queue>

#include "estimate/memory_path.h"

namespace warpglass::estimate {
namespace {

/// A warp goes on past a request once the port's queue is no longer than this.
constexpr double kPortQueueCycles = 64;

/// A scheduler's own slots, and then its pipes. The third is for multiplying whole numbers.
constexpr std::size_t kIssue = 0;
constexpr std::array kPipeResources{Resource::Issue,   Resource::F32, Resource::Integer,
                                    Resource::Integer, Resource::F64, Resource::SpecialFunction,
                                    Resource::Tensor};
using PipeCycles = std::array<double, kPipeResources.size()>;

/// Whole numbers are multiplied by one half of the f32 pipe.
PipeCycles pipeCyclesOf(const Step& step, const Rates& rates) {
  const auto work = [&](Arithmetic kind) { return step.work[static_cast<std::size_t>(kind)]; };
  const double multiplier =
      work(Arithmetic::Multiply) * rates.multiply + work(Arithmetic::WideMultiply) * rates.wideMultiply;
  const double f32 = work(Arithmetic::F32) * rates.f32 + work(Arithmetic::Half) * rates.half;
  const double f64 = work(Arithmetic::F64) * rates.f64, reads = std::ranges::max(step.bankReads);
  // Waiting for operands holds the scheduler too, but counts against the pipe that needs them.
  const auto fed = [&](double cycles, bool waits) { return waits ? std::max(cycles, reads) : cycles; };
  return {fed(step.count, f32 == 0 && f64 == 0),
          fed(f32 > 0 ? f32 + multiplier / 2 : 0, f32 > 0 && f64 == 0),
          multiplier,
          work(Arithmetic::Integer) * rates.integer,
          fed(f64, f64 > 0),
          work(Arithmetic::Special) * rates.special,
          work(Arithmetic::Tensor) * rates.tensor + work(Arithmetic::TensorF64) * rates.tensorF64};
}

class Multiprocessor {
 public:
  Multiprocessor(const Observation& observation, std::span<const BlockSample* const> blocks, const Rates& rates,
                 const Backing& backing, Queues queues)
      : program_(observation.program),
        waiting_(blocks),
        rates_(rates),
        load_(queues == Queues::Modelled ? 1 : 0),
        memory_(observation, rates, backing, load_),
        warpsInBlock_(static_cast<int>(blocks.front()->warps.size())),
        blockStartCycles_(load_ * rates.blockStartNs * rates.clockGhz *
                          static_cast<double>(observation.launch.shape.grid.volume()) /
                          static_cast<double>(observation.blocksOnBusiest())),
        places_(std::min(observation.resident(), std::ssize(blocks))),
        warps_(places_.size() * warpsInBlock_),
        fetchedAt_(program_.steps.size(), -1),
        result_{.byStep = std::vector<Demands>(program_.steps.size()),
                .executions = std::vector<std::int64_t>(program_.steps.size())} {
    for (const Step& step : program_.steps) pipeCycles_.push_back(pipeCyclesOf(step, rates));
  }

  Replayed run() {
    for (int place = 0; place < std::ssize(places_); ++place) startBlock(place, 0);
    while (!ready_.empty()) {
      const auto [now, number] = ready_.top();
      ready_.pop();
      if (number >= 0) {
        runWarp(number, now);
      } else if (!waiting_.empty()) {
        startBlock(~number, now);
      }
    }
    sumUp();
    return std::move(result_);
  }

 private:
  struct Place {
    const BlockSample* block = nullptr;
    int guise = 0, running = 0;
    std::vector<int> atBarrier;
    double releaseAt = 0, endsAt = 0;
  };
  struct Warp {
    const WarpSample* sample = nullptr;
    int scheduler = 0;
    std::size_t block = 0, request = 0;  ///< Into the path, and into the requests.
    int step = 0, lastStep = 0;
    bool released = false;
    std::array<double, kScoreboards> boards{};
    std::array<int, kScoreboards> producers{};
    double portDone = 0, storesDone = 0, copiesDone = 0;
    std::vector<double> copyGroups;
  };

  void startBlock(int number, double now) {
    Place& place = places_[number];
    place = {.block = waiting_.front(), .guise = guises_[waiting_.front()]++, .running = warpsInBlock_};
    waiting_ = waiting_.subspan(1);
    now = blockStarts_.serve(now, blockStartCycles_) - blockStartCycles_;
    for (int i = 0; i < warpsInBlock_; ++i) {
      Warp& warp =
          warps_[number * warpsInBlock_ + i] = {.sample = &place.block->warps[i], .scheduler = dealt_++ % kSchedulers};
      enterBlock(warp);
      ready_.emplace(warpStarts_.serve(now, load_ * rates_.warpStart), number * warpsInBlock_ + i);
    }
    // A block takes whichever places are free, so the first warps of all blocks do not meet at one scheduler.
    if (warpsInBlock_ % kSchedulers == 0) ++dealt_;
  }

  void enterBlock(Warp& warp) const {
    const CodeBlock& block = program_.blocks[warp.sample->path->blocks[warp.block]];
    warp.step = block.firstStep;
    warp.lastStep = block.firstStep + block.steps - 1;
  }

  /// For as long as no other is due.
  void runWarp(int number, double now) {
    std::optional<double> next = advance(number, now);
    while (next && (ready_.empty() || *next <= ready_.top().first)) next = advance(number, *next);
    if (next) ready_.emplace(*next, number);
  }

  /// Runs a step. Gives the time of the warp's next, unless it has ended or waits at a barrier.
  std::optional<double> advance(int number, double now) {
    Warp& warp = warps_[number];
    const Step& step = program_.steps[warp.step];
    if (step.head.action == Action::Barrier && !std::exchange(warp.released, false)) {
      arrive(number, now);
      return std::nullopt;
    }
    ++result_.executions[warp.step];
    Demands& used = result_.byStep[warp.step];
    double& fetched = fetchedAt_[warp.step];
    if (fetched < 0) fetched = now + step.count * rates_.fetch;

    double issued = now;
    std::array<Server, kPipeResources.size()>& pipes = schedulers_[warp.scheduler];
    for (std::size_t pipe = 0; load_ > 0 && pipe < pipes.size(); ++pipe) {
      const double cycles = pipeCycles_[warp.step][pipe];
      // The last instruction need only have entered its pipe.
      if (cycles > 0)
        issued = std::max(issued, pipes[pipe].serve(now, cycles) - (pipe == kIssue ? 0 : cycles / step.count));
    }
    const double operandWait = std::max(step.bankReads[0], step.bankReads[1]) - pipeCycles_[warp.step][kIssue];
    if (load_ > 0 && operandWait > 0) issued = std::max(issued, pipes[kIssue].freeAt += operandWait);
    const double goesOn = act(number, step, now, issued, used);
    double next = std::max({goesOn + step.stallCycles, issued, fetched});
    used[Resource::Latency] += next - now;

    if (warp.step++ == warp.lastStep) {
      if (++warp.block == warp.sample->path->blocks.size()) {
        finish(number, next);
        return std::nullopt;
      }
      const int following = warp.step;
      enterBlock(warp);
      if (warp.step != following) {
        pipes[kIssue].serve(now, load_ * rates_.branchIssue);
        next += rates_.branch;
      }
    }
    return awaitBoards(warp, next);
  }

  double awaitBoards(const Warp& warp, double now) {
    for (unsigned boards = program_.steps[warp.step].awaitedBoards; boards != 0; boards &= boards - 1) {
      const int board = std::countr_zero(boards);
      if (warp.boards[board] <= now) continue;
      result_.byStep[warp.producers[board]][Resource::Latency] += warp.boards[board] - now;
      now = warp.boards[board];
    }
    return now;
  }

  /// What a step's first instruction does. Gives the time at which the warp may go on.
  double act(int number, const Step& step, double now, double issued, Demands& used) {
    Warp& warp = warps_[number];
    MemoryPath::Times times{now, now};
    switch (step.head.action) {
      case Action::None:
      case Action::Barrier: return now;
      case Action::Compute: times.done = std::max(now, issued - step.count) + rates_.specialLatency; break;
      case Action::Shuffle: times = memory_.shuffle(now, used); break;
      case Action::Spill: times = memory_.spill(now, used); break;
      case Action::Access:
      case Action::AsyncCopy: times = access(number, step, now, used); break;
      case Action::Commit: warp.copyGroups.push_back(warp.copiesDone); return now;
      case Action::AwaitCopies: {
        const std::int64_t group = std::ssize(warp.copyGroups) - 1 - step.head.pendingAllowed;
        return group < 0 ? now : std::max(now, warp.copyGroups[group]);
      }
      case Action::Fence: return std::max(now, warp.storesDone) + rates_.fence;
    }
    const auto hold = [&](int board, double until) {
      if (board < 0 || until <= warp.boards[board]) return;
      warp.boards[board] = until;
      warp.producers[board] = warp.step;
    };
    hold(step.operandsBoard, times.accepted);
    if (step.head.action != Action::AsyncCopy) hold(step.resultBoard, times.done);
    warp.portDone = std::max(warp.portDone, times.accepted);
    return std::max(now, times.accepted - kPortQueueCycles);
  }

  MemoryPath::Times access(int number, const Step& step, double now, Demands& used) {
    Warp& warp = warps_[number];
    const Place& place = places_[number / warpsInBlock_];
    const Request& request = warp.sample->requests[warp.request++];
    MemoryPath::Times times = memory_.request(request, {place.block->touches, number, place.guise}, now, used);
    if (step.head.action == Action::AsyncCopy) warp.copiesDone = std::max(warp.copiesDone, times.done);
    if (request.kind == Request::Kind::Store || request.kind == Request::Kind::Atomic) {
      warp.storesDone = std::max(warp.storesDone, times.done + rates_.storeDrain);
    }
    if (request.kind == Request::Kind::Atomic) times.done += rates_.atomicLatency;
    return times;
  }

  void arrive(int number, double now) {
    Place& place = places_[number / warpsInBlock_];
    const double counted = barriers_.serve(now, load_ * rates_.barrierWarp);
    place.releaseAt = std::max({place.releaseAt, counted, warps_[number].portDone});
    place.atBarrier.push_back(number);
    result_.byStep[warps_[number].step][Resource::Latency] -= now;
    releaseIfAllWait(place);
  }

  void releaseIfAllWait(Place& place) {
    if (std::ssize(place.atBarrier) < place.running) return;
    const double now = place.releaseAt + rates_.barrier;
    for (const int number : place.atBarrier) {
      warps_[number].released = true;
      result_.byStep[warps_[number].step][Resource::Latency] += now;
      ready_.emplace(now, number);
    }
    place.atBarrier.clear();
  }

  void finish(int number, double now) {
    const Warp& warp = warps_[number];
    Place& place = places_[number / warpsInBlock_];
    place.releaseAt = std::max(place.releaseAt, now);
    place.endsAt = std::max({place.endsAt, now, warp.portDone, warp.storesDone, std::ranges::max(warp.boards)});
    if (--place.running > 0) return releaseIfAllWait(place);
    result_.cycles = std::max(result_.cycles, place.endsAt);
    ready_.emplace(place.endsAt + rates_.blockTurn, ~(number / warpsInBlock_));
  }

  void sumUp() {
    for (const Demands& step : result_.byStep) {
      for (const Resource resource : {Resource::L1, Resource::Shared, Resource::Constant, Resource::Atomics}) {
        result_.busy[resource] += step[resource];
      }
    }
    for (const auto& pipes : schedulers_) {
      for (std::size_t pipe = 0; pipe < pipes.size(); ++pipe) {
        double& busy = result_.busy[kPipeResources[pipe]];
        busy = std::max(busy, pipes[pipe].busy);
      }
    }
    result_.busy[Resource::L2] = memory_.l2Cycles();
    result_.l2Bytes = memory_.l2Bytes();
    result_.repeatedDramBytes = memory_.repeatedDramBytes();
  }

  const Program& program_;
  std::span<const BlockSample* const> waiting_;
  const Rates& rates_;
  double load_;
  MemoryPath memory_;
  int warpsInBlock_, dealt_ = 0;
  double blockStartCycles_;
  std::vector<Place> places_;
  std::vector<Warp> warps_;  ///< Those of each place in turn.
  std::vector<PipeCycles> pipeCycles_;
  std::vector<double> fetchedAt_;
  std::map<const BlockSample*, int> guises_;
  std::array<std::array<Server, kPipeResources.size()>, kSchedulers> schedulers_;
  Server blockStarts_, warpStarts_, barriers_;
  using Event = std::pair<double, int>;  ///< A warp's number, or below 0 the complement of a place that is free.
  std::priority_queue<Event, std::vector<Event>, std::greater<>> ready_;
  Replayed result_;
};

}  // namespace

Replayed replayOnMultiprocessor(const Observation& observation, std::span<const BlockSample* const> blocks,
                                const Rates& rates, const Backing& backing, Queues queues) {
  return Multiprocessor(observation, blocks, rates, backing, queues).run();
}

Demands arithmeticOf(const Step& step, const Rates& rates) {
  const PipeCycles cycles = pipeCyclesOf(step, rates);
  Demands demands;
  for (std::size_t pipe = 0; pipe < cycles.size(); ++pipe) demands[kPipeResources[pipe]] += cycles[pipe];
  return demands;
}

}  // namespace warpglass::estimate
