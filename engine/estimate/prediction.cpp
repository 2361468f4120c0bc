// From a few waves on one multiprocessor to the whole launch.
#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include "estimate/estimate.h"
#include "estimate/explanation.h"
#include "estimate/multiprocessor.h"

namespace warpglass::estimate {
namespace {

/// For one replay. A wave that is longer is still replayed whole.
constexpr std::int64_t kReplayedSteps = 400'000, kMostReplayedWaves = 16;
constexpr double kMostWeight = 1.3;

class Predictor {
 public:
  Predictor(const Observation& observation, const Rates& rates, L2Contents& l2)
      : observation_(observation),
        rates_(rates),
        backing_(backingOf(observation, rates, l2)),
        blocks_(observation.blocksOnBusiest()),
        resident_(observation.resident()) {
    for (const BlockSample& block : observation.blocks) byWork_.push_back(&block);
    std::ranges::stable_sort(byWork_, {}, &BlockSample::work);
  }

  LaunchSpeed run(const Card& card) {
    double us = rates_.usOf(replayWaves());
    addDemands();
    for (const Resource resource : {Resource::Issue, Resource::Dram, Resource::Atomics})
      us = std::max(us, demandsUs_[resource]);
    const double inFile = chainUs();
    if (const double longest = std::max(longestBlockUs(), inFile); longest > us)
      demandsUs_[Resource::Latency] = us = longest;

    LaunchSpeed speed{
        .launch = observation_.launch,
        .traffic = {observation_.askedOfShared, observation_.askedOfL1, l2_, dram_},
        .lines = lineShares(),
        .atomics = longestQueue(),
        .instructions = meanOf([](const BlockSample& block) { return block.instructions; }) * gridBlocks(),
        .warpsInFlight = static_cast<int>(resident_ * std::ssize(byWork_.front()->warps)),
        .blocksSampled = std::ssize(byWork_)};
    speed.launch.estimatedUs = rates_.launchUs + us;
    speed.estimate = estimateOf(rates_.launchUs + us, demandsUs_, card);
    explain(speed, observation_.limits);
    if (observation_.chain && inFile >= us) explainChain(speed.estimate, observation_.chain->links);
    return speed;
  }

 private:
  double gridBlocks() const { return static_cast<double>(observation_.launch.shape.grid.volume()); }

  template <class Amount>
  double meanOf(const Amount& amount) const {
    double sum = 0;
    for (const BlockSample* block : byWork_) sum += static_cast<double>(amount(*block)) * block->stretch;
    return sum / static_cast<double>(byWork_.size());
  }

  /// So many blocks, light and heavy in the sample's proportions, in the grid's order.
  std::vector<const BlockSample*> choose(std::int64_t count) const {
    std::vector<const BlockSample*> chosen;
    chosen.reserve(count);
    const std::int64_t sampled = std::ssize(byWork_);
    double owed = 0;
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t first = i * sampled / count;
      const auto group =
          std::span(byWork_).subspan(first, std::max<std::int64_t>((i + 1) * sampled / count - first, 1));
      for (const BlockSample* block : group) owed += block->work() / static_cast<double>(group.size());
      chosen.push_back(
          std::ranges::min(group, {}, [&](const BlockSample* block) { return std::abs(block->work() - owed); }));
      owed -= chosen.back()->work();
    }
    std::ranges::sort(chosen, {}, &BlockSample::number);
    return chosen;
  }

  struct Weighed {
    Replayed replayed;
    double weight = 1;  ///< The work that its blocks stand for, over that which they do.

    double cycles() const { return replayed.cycles * weight; }
  };
  Weighed replay(std::int64_t count, Queues queues) const {
    const std::vector<const BlockSample*> chosen = choose(count);
    double whole = 0, kept = 0;
    for (const BlockSample* block : chosen) {
      whole += block->work();
      kept += block->work() / block->stretch;
    }
    // Light blocks, which mostly wait, cannot stand for much heavier ones.
    const double mean = meanOf([](const BlockSample& block) { return block.work() / block.stretch; });
    return {replayOnMultiprocessor(observation_, chosen, rates_, backing_, queues),
            whole / kept * std::min(mean * static_cast<double>(count) / whole, kMostWeight)};
  }

  /// Two replays that end as the launch does, with its last, partial wave, give the time of those between.
  double replayWaves() {
    const std::int64_t waves = blocks_ / resident_, rest = blocks_ % resident_;
    const std::int64_t steps = resident_ * (byWork_.back()->steps + std::ssize(byWork_.back()->touches));
    const std::int64_t longer =
        std::min(waves, std::clamp<std::int64_t>(kReplayedSteps / steps, 1, kMostReplayedWaves));
    replayedBlocks_ = rest + longer * resident_;
    main_ = replay(replayedBlocks_, Queues::Modelled);

    const std::int64_t shorter = longer / 2, few = rest + shorter * resident_;
    const std::int64_t unqueued = std::min(blocks_, std::max<std::int64_t>(shorter, 1) * resident_);
    demandsUs_[Resource::Latency] =
        rates_.usOf(replay(unqueued, Queues::Ignored).cycles() * static_cast<double>(divideUp(blocks_, resident_)) /
                    static_cast<double>(divideUp(unqueued, resident_)));
    if (longer == waves) return main_.cycles();
    const double added = main_.cycles() - (few > 0 ? replay(few, Queues::Modelled).cycles() : 0);
    const double busiest =
        std::ranges::max(main_.replayed.busy.values) * main_.weight / static_cast<double>(replayedBlocks_);
    const double each =
        std::max(added / static_cast<double>(longer - shorter), busiest * static_cast<double>(resident_));
    return main_.cycles() + each * static_cast<double>(waves - longer);
  }

  /// A block far heavier than the rest may be missing from a replay, yet the launch cannot end before it.
  double longestBlockUs() const {
    const BlockSample* heaviest = byWork_.back();
    for (const BlockSample& end : observation_.ends) heaviest = end.work() > heaviest->work() ? &end : heaviest;
    if (heaviest->work() <= 1.1 * byWork_.front()->work()) return 0;
    const Replayed alone = replayOnMultiprocessor(observation_, {&heaviest, 1}, rates_, backing_, Queues::Ignored);
    double cycles = alone.cycles;
    for (const Resource resource : {Resource::L1, Resource::Shared}) cycles = std::max(cycles, alone.busy[resource]);
    return rates_.usOf(std::max(cycles, static_cast<double>(heaviest->instructions) / kSchedulers) * heaviest->stretch);
  }

  /// In each link the flag reaches L2, the next block sees it, and that waits for its own fences and loads.
  double chainUs() const {
    const std::optional<Chain>& chain = observation_.chain;
    if (!chain) return 0;
    double cycles = rates_.l2Latency + rates_.atomicLatency;
    std::set<int> counted;
    for (const Step& step : observation_.program.steps) {
      const MachineInstruction& first = observation_.program.code[step.first];
      const double wait = step.head.action == Action::Fence ? rates_.fence
                          : first.mnemonic() == "LDG"       ? rates_.l2Latency
                                                            : 0;
      const bool between = first.ptxLine > chain->waitPtxLine && first.ptxLine < chain->releasePtxLine;
      if (wait > 0 && between && counted.insert(first.ptxLine).second) cycles += wait;
    }
    return rates_.usOf(cycles * chain->links);
  }

  void addDemands() {
    const Replayed& replayed = main_.replayed;
    const double each = main_.weight / static_cast<double>(replayedBlocks_);
    for (std::size_t resource = 0; resource < demandsUs_.values.size(); ++resource) {
      demandsUs_.values[resource] += rates_.usOf(replayed.busy.values[resource] * each * static_cast<double>(blocks_));
    }
    const double all = each * gridBlocks();
    const Flow again{replayed.repeatedDramBytes.read * all, replayed.repeatedDramBytes.written * all};
    l2_ = {replayed.l2Bytes.read * all, replayed.l2Bytes.written * all};
    dram_ = {backing_.dram.read + again.read, backing_.dram.written + again.written};
    demandsUs_[Resource::Dram] =
        backing_.dramUs + (again.read / rates_.dramReadGbs + again.written / rates_.dramWriteGbs) / 1e3;
    const double instructions = meanOf([](const BlockSample& block) { return block.instructions; });
    demandsUs_[Resource::Issue] =
        std::max(demandsUs_[Resource::Issue], rates_.usOf(instructions * static_cast<double>(blocks_) / kSchedulers));
    demandsUs_[Resource::Launch] = rates_.launchUs;
    demandsUs_[Resource::BlockStarts] = (gridBlocks() - 1) * rates_.blockStartNs / 1e3;
  }

  std::optional<AtomicQueue> longestQueue() const {
    if (!observation_.sharedQueue || backing_.atomicUs > demandsUs_[Resource::Atomics] / 2) {
      return globalQueueOf(observation_, rates_);
    }
    std::optional<AtomicQueue> queue = observation_.sharedQueue;
    queue->turns *= static_cast<double>(blocks_) / gridBlocks();
    queue->nanosecondsEach = (demandsUs_[Resource::Atomics] - backing_.atomicUs) * 1e3 / queue->turns;
    return queue;
  }

  /// Each resource's time is shared among the lines that use it, and the busiest resources count for nearly all.
  std::vector<LineShare> lineShares() const {
    std::map<int, Demands> lines;
    Demands all;
    const auto add = [&](int instruction, const Demands& demands, double times) {
      Demands& line = lines[observation_.sourceLines[instruction]];
      for (std::size_t resource = 0; resource < all.values.size(); ++resource) {
        line.values[resource] += demands.values[resource] * times;
        all.values[resource] += demands.values[resource] * times;
      }
    };
    for (std::size_t number = 0; number < observation_.program.steps.size(); ++number) {
      const Step& step = observation_.program.steps[number];
      const auto times = static_cast<double>(main_.replayed.executions[number]);
      if (times == 0) continue;
      add(step.first, main_.replayed.byStep[number], 1);
      const Demands arithmetic = arithmeticOf(step, rates_);
      for (int i = 0; i < step.count; ++i) add(step.first + i, arithmetic, times / step.count);
    }

    std::vector<LineShare> shares;
    double sum = 0;
    for (const auto& [line, used] : lines) {
      Demands weighted;
      for (std::size_t resource = 0; resource < all.values.size(); ++resource) {
        if (all.values[resource] <= 0) continue;
        weighted.values[resource] =
            used.values[resource] / all.values[resource] * std::pow(demandsUs_.values[resource], 3);
      }
      const double share = std::reduce(weighted.values.begin(), weighted.values.end());
      sum += share;
      const auto most = std::ranges::max_element(weighted.values) - weighted.values.begin();
      if (line > 0) shares.push_back({line, share, static_cast<Resource>(most)});
    }
    for (LineShare& line : shares) line.share /= sum;
    return shares;
  }

  const Observation& observation_;
  const Rates& rates_;
  Backing backing_;
  std::int64_t blocks_, resident_;  ///< Of the busiest multiprocessor.
  std::vector<const BlockSample*> byWork_;
  Weighed main_;
  std::int64_t replayedBlocks_ = 0;
  Demands demandsUs_;
  Flow l2_, dram_;
};

}  // namespace

LaunchSpeed predict(const Observation& observation, const Card& card, const Rates& rates, L2Contents& l2) {
  return Predictor(observation, rates, l2).run(card);
}

}  // namespace warpglass::estimate
