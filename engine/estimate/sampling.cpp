// Chooses the blocks that stand for a launch, and runs them.
#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "capture/replay.h"
#include "estimate/estimate.h"
#include "estimate/footprints.h"
#include "estimate/observation.h"
#include "estimate/recorder.h"

namespace warpglass::estimate {
namespace {

// In the simulator's instructions, so that every machine samples the same blocks.
constexpr std::int64_t kSamplingBudget = 3'000'000, kKeptForMultiprocessor = 8'000'000;
constexpr std::int64_t kLongestBlock = 1'000'000'000, kLongestWaitingBlock = 20'000'000;
/// The first are enough where they all do the same.
constexpr std::int64_t kFirstSample = 32, kLargestSample = 512;
constexpr double kMostForeignShare = 0.2;

/// Every beginning of the list is spread over the whole grid, and follows none of its periods.
std::vector<std::int64_t> spreadBlocks(std::int64_t blocks) {
  auto stride = std::max<std::int64_t>(1, std::llround(static_cast<double>(blocks) / std::numbers::phi));
  while (std::gcd(stride, blocks) != 1) ++stride;
  std::vector<std::int64_t> chosen{blocks / 2};
  while (std::ssize(chosen) < std::min(blocks, kLargestSample)) chosen.push_back((chosen.back() + stride) % blocks);
  return chosen;
}

bool allAlike(std::span<const BlockSample> blocks) {
  const auto [least, most] = std::ranges::minmax_element(blocks, {}, &BlockSample::work);
  return most->work() <= 1.05 * least->work();
}

void refuseUnless(const sim::Outcome& outcome) {
  if (outcome.childLaunches > 0) throw Refusal(say("Launches that a kernel makes are not estimated."));
  if (outcome.ending == sim::Ending::Faulted) throw Refusal(outcome.findings.front().message);
  if (outcome.ending == sim::Ending::TimedOut) throw Refusal(outcome.stuck->message, Culprit::Timeout);
  if (outcome.ending == sim::Ending::MayHang) {
    throw Refusal(say("One block alone runs for more than %1 instructions.", grouped(kLongestBlock)));
  }
}

bool waitsForOthers(const sim::Outcome& outcome) {
  return outcome.blocksCommunicate && (outcome.ending == sim::Ending::MayHang || outcome.fault == sim::Fault::Deadlock);
}

class Sampler {
 public:
  Sampler(const CapturedLaunch& launch, const Context& context, Timeout timeout)
      : launch_(launch),
        timeout_(timeout),
        context_{context.stop},
        assembly_(launch.code->assembly(launch.entry, launch.limits.computeCapability, context.stop)),
        module_(launch.code->module(Build::Optimised, context.stop)),
        lines_(sourceLinesOf(module_, assembly_)),
        observation_{launch.info, launch.limits, analyse(disassemble(assembly_, context.stop), assembly_.ptx)} {
    observation_.launch.occupancy = occupancyOf(launch.shape(), launch.info.resources, launch.limits);
    for (const MachineInstruction& instruction : observation_.program.code) {
      observation_.sourceLines.push_back(lines_.at(instruction.ptxLine));
    }
  }

  Observation run() {
    std::vector<std::int64_t> blocks = spreadBlocks(launch_.shape().grid.volume());
    sim::Outcome outcome = sample(blocks, kLongestWaitingBlock);
    if (waitsForOthers(outcome)) std::iota(blocks.begin(), blocks.end(), 0);
    if (outcome.ending == sim::Ending::MayHang || waitsForOthers(outcome)) outcome = sample(blocks, kLongestBlock);
    refuseUnless(outcome);
    if (static_cast<double>(recording_->foreignInstructions) >
        kMostForeignShare * static_cast<double>(recording_->instructions)) {
      throw Refusal(say("Much of the kernel's work is in functions of other files, which are not estimated."));
    }
    sumUp();
    if (outcome.ending == sim::Ending::Completed && !outcome.blocksCommunicate && !launch_.cooperative) sampleEnds();
    return std::move(observation_);
  }

 private:
  sim::Outcome sample(std::span<const std::int64_t> blocks, std::int64_t longestBlock) {
    observation_.blocks.clear();
    observation_.buffers.assign(1, {});
    const std::int64_t warps = observation_.resident() * divideUp(launch_.shape().block.volume(), kWarpSize);
    recording_.emplace(observation_, lines_, module_.entry(launch_.entry), kKeptForMultiprocessor / warps);

    replay_.emplace(launch_, Build::Optimised);
    const std::size_t first = std::min<std::size_t>(blocks.size(), kFirstSample);
    sim::Outcome outcome = runBlocks(blocks.first(first), kSamplingBudget, longestBlock);
    const bool enough = outcome.ending != sim::Ending::Completed || first == blocks.size() || launch_.cooperative ||
                        (allAlike(observation_.blocks) && recording_->atomics.globalRequests() == 0);
    if (enough || outcome.instructions >= kSamplingBudget) return outcome;
    return runBlocks(blocks.subspan(first), kSamplingBudget - outcome.instructions, longestBlock);
  }

  sim::Outcome runBlocks(std::span<const std::int64_t> blocks, std::int64_t budget, std::int64_t longestBlock) {
    sim::Options options{.blocks = {blocks.begin(), blocks.end()}, .blockBudget = longestBlock, .timeout = timeout_};
    if (!launch_.cooperative) options.instructionBudget = budget;
    options.watches.push_back(watchFor(*recording_));
    return replay_->run(std::move(options), context_);
  }

  void sampleEnds() {
    std::vector<std::int64_t> ends{0, launch_.shape().grid.volume() - 1};
    std::erase_if(
        ends, [&](std::int64_t end) { return std::ranges::count(observation_.blocks, end, &BlockSample::number) > 0; });
    if (ends.empty()) return;
    std::swap(observation_.blocks, observation_.ends);
    refuseUnless(runBlocks(ends, kLongestBlock, kLongestBlock));
    std::swap(observation_.blocks, observation_.ends);
  }

  void sumUp() {
    std::ranges::sort(observation_.blocks, {}, &BlockSample::number);
    double stretch = 0;
    for (const BlockSample& block : observation_.blocks) stretch += block.stretch;
    const auto sampled = static_cast<double>(observation_.blocks.size());
    const double scale = static_cast<double>(launch_.shape().grid.volume()) / sampled * stretch / sampled;
    const auto scaled = [&](const Flow& flow) { return Flow{flow.read * scale, flow.written * scale}; };
    observation_.askedOfShared = scaled(recording_->askedOfShared);
    observation_.askedOfL1 = scaled(recording_->askedOfL1);
    for (double& bytes : recording_->bytesStored) bytes *= scale;
    measureFootprints(observation_, recording_->sizes, recording_->bytesStored);

    observation_.globalAtomicRequests = static_cast<double>(recording_->atomics.globalRequests()) * scale;
    observation_.chain = recording_->handovers.longest(observation_.blocks.size(), scale);
    observation_.sliceQueue = recording_->atomics.longest(AtomicQueues::Kind::Slice, scale);
    observation_.floatQueue = recording_->atomics.longest(AtomicQueues::Kind::FloatSector, scale);
    observation_.sharedQueue = recording_->atomics.longest(AtomicQueues::Kind::Shared, scale);
  }

  const CapturedLaunch& launch_;
  Timeout timeout_;
  Context context_;
  Assembly assembly_;
  const sim::Module& module_;
  SourceLines lines_;
  Observation observation_;
  std::optional<Recording> recording_;
  std::optional<Replay> replay_;
};

}  // namespace

std::shared_ptr<const Observation> observe(const CapturedLaunch& launch, const Context& context, Timeout timeout) {
  return std::make_shared<Observation>(Sampler(launch, context, timeout).run());
}

}  // namespace warpglass::estimate
