#include "program/runtime/launch_times.h"

#include <algorithm>
#include <cmath>

#include "estimate/observation.h"
#include "program/runtime/session.h"

namespace warpglass::runtime {
namespace {

/// What else counts against the budget: reading a kernel's machine code, and copying so many bytes for each
/// instruction.
constexpr std::int64_t kCostOfAnySample = 200'000, kCostOfAnyPrediction = 10'000, kBytesCopiedEach = 64;
constexpr std::size_t kMaxPredictionsOfSample = 8;
/// A launch whose instructions are within this share of a sample's, with its shape and arguments, is taken for its
/// like.
constexpr double kShareOfAlike = 0.02;

double logOfRatio(std::int64_t instructions, std::int64_t others) {
  return std::log(static_cast<double>(instructions + 1) / static_cast<double>(others + 1));
}

}  // namespace

LaunchTimes::LaunchTimes(Session& session)
    : session_(session), budget_(session.options.estimatingBudget.value_or(kEstimatingBudget)) {}

bool LaunchTimes::wantsSample(const KernelWork& work) const {
  if (!session_.options.estimates) return false;
  const auto known = kernels_.find(work.kernel.get());
  if (known == kernels_.end()) return kernels_.size() < kMaxEstimatedKernels;
  const std::vector<Sample>& samples = known->second.samples;
  if (budgetLeft_ <= 0 || (samples.empty() && !known->second.obstacle.empty())) return false;
  const auto alike = std::ranges::count_if(samples, [&, shape = figuresOf(work.shape)](const Sample& sample) {
    return sample.shape == shape && sample.parameters == work.parameters;
  });
  return alike == 0 || (alike < kMaxSamplesOfCall && budgetLeft_ > budget_ / 2);
}

void LaunchTimes::addSample(OfKernel& kernel, const KernelWork& work, const LaunchEffects& effects,
                            const LaunchKeeper::Sampled& sampled) {
  Sample sample{figuresOf(work.shape), work.parameters, effects.simulation, effects.outcome.instructions};
  std::int64_t cost = kCostOfAnySample;
  for (const CapturedBuffer& buffer : sampled.captured->buffers) cost += buffer.before.size() / kBytesCopiedEach;
  try {
    sample.observation = estimate::observe(*sampled.captured, session_.context);
  } catch (const Refusal& refusal) {
    kernel.obstacle = refusal.message();
    budgetLeft_ -= budget_ / 8;
    return;
  }
  sample.cost = kCostOfAnyPrediction;
  for (const estimate::BlockSample& block : sample.observation->blocks) sample.cost += std::llround(block.work());
  if (!kernel.samples.empty()) budgetLeft_ -= cost + 2 * sample.cost;

  std::optional<Finding> advice = estimate::adviseOnAtomics(predictAnew(sample));
  if (advice && explain(*advice, sampled.story, session_)) {
    advice->launch = sampled.index.value_or(kNoLaunch);
    // Its count would tell only how many launches were sampled.
    if (session_.findings.isNews(*advice)) session_.findings.add(std::move(*advice));
  }
  if (work.kernel->readsClock)
    session_.note(
        say("%1 reads the clock, which counts the simulator's instructions here. If it waits for a time to pass, its "
            "estimate is wrong.",
            work.kernel->name));
  kernel.samples.push_back(std::move(sample));
}

LaunchTimes::Sample& LaunchTimes::nearest(std::vector<Sample>& samples, const KernelWork& work,
                                          const LaunchEffects& effects) {
  // Of equals the latest, whose data is most like this launch's.
  return *std::ranges::min_element(samples.rbegin(), samples.rend(), {}, [&](const Sample& sample) {
    const double distance = std::abs(logOfRatio(effects.outcome.instructions, sample.instructions));
    return std::tuple(sample.simulation != effects.simulation, std::floor(distance / kShareOfAlike),
                      sample.shape != figuresOf(work.shape), sample.parameters != work.parameters);
  });
}

LaunchSpeed LaunchTimes::predictAnew(Sample& sample) {
  Timeline& timeline = session_.timeline;
  Prediction& prediction = sample.predictions.emplace_back(Prediction{timeline.l2(), timeline.l2()});
  LaunchSpeed speed = estimate::predict(*sample.observation, timeline.card(), timeline.rates(), prediction.after);
  prediction.time = {estimate::launchJob(speed, timeline.rates()), speed.estimate.us};
  return speed;
}

LaunchTimes::Time LaunchTimes::predict(Sample& sample) {
  estimate::L2Contents& l2 = session_.timeline.l2();
  auto known = std::ranges::find(sample.predictions, l2, &Prediction::before);
  if (known == sample.predictions.end()) {
    // The second is always worked out, since it is the one that tells a warm cache from a cold one.
    const std::size_t made = sample.predictions.size();
    if (made < 2 || (made < kMaxPredictionsOfSample && budgetLeft_ > 0)) {
      predictAnew(sample);
      if (made >= 2) budgetLeft_ -= sample.cost;
    }
    known = std::prev(sample.predictions.end());
  }
  l2 = known->after;
  return known->time;
}

void LaunchTimes::allowForHostMemory(Time& time, const LaunchEffects& effects) {
  std::int64_t read = 0, written = 0;
  for (const int number : numbersTouchedBy(effects.outcome)) {
    const auto buffer = session_.memory.numbered(number);
    meetsManaged_ |= buffer && buffer->kind == MemoryKind::Managed;
    if (!buffer || buffer->kind != MemoryKind::Pinned) continue;
    const bool isKnown = effects.footprints && effects.footprints->ofBuffers.contains(number);
    const auto bytesOf = [&](const ByteSet Footprint::* part, const std::set<int>& users) {
      const ByteSet* bytes = isKnown ? &(effects.footprints->ofBuffers.at(number).*part) : nullptr;
      return bytes && !bytes->isFull() ? bytes->bytes() : users.contains(number) ? buffer->size : 0;
    };
    read += bytesOf(&Footprint::read, effects.outcome.buffersRead);
    written += bytesOf(&Footprint::written, effects.outcome.buffersWritten);
  }
  if (read + written == 0) return;
  // A kernel reaches pinned memory over the same link as a copy does, in both directions at once.
  using Lane = estimate::Job::Lane;
  const estimate::Job link = estimate::copyJob(read > written ? Lane::Upload : Lane::Download, std::max(read, written),
                                               true, session_.timeline.card());
  if (link.us <= time.job.us) return;
  time.aloneUs += link.us - time.job.us;
  time.job.us = link.us;
  time.job.estimate = link.estimate;
}

std::variant<LaunchTimes::Time, Text> LaunchTimes::timeOf(const KernelWork& work, const LaunchEffects& effects,
                                                          const std::optional<LaunchKeeper::Sampled>& sampled) {
  const sim::Outcome& outcome = effects.outcome;
  const auto lacking = [&](const Text& why) { return say("%1 could not be estimated. %2", work.kernel->name, why); };
  if (outcome.ending != sim::Ending::Completed) return lacking(say("It did not run to its end."));
  if (!session_.options.estimates || (!kernels_.contains(work.kernel.get()) && kernels_.size() >= kMaxEstimatedKernels))
    return lacking(say("Only a program's first %1 kernels are.", kMaxEstimatedKernels));
  OfKernel& kernel = kernels_[work.kernel.get()];
  if (outcome.childLaunches > 0)
    return lacking(kernel.obstacle = say("Launches that a kernel makes are not estimated."));
  if (sampled) addSample(kernel, work, effects, *sampled);
  if (kernel.samples.empty()) {
    if (kernel.obstacle.empty()) kernel.obstacle = say("The memory that it reaches could not be copied for a sample.");
    return lacking(kernel.obstacle);
  }

  Sample& sample = nearest(kernel.samples, work, effects);
  Time time = predict(sample);
  const double stretch = logOfRatio(outcome.instructions, sample.instructions);
  ++timed_;
  borrowed_ += std::abs(stretch) >= kShareOfAlike || sample.shape != figuresOf(work.shape) ||
               sample.parameters != work.parameters;
  if (std::abs(stretch) >= kShareOfAlike) {
    const double moreUs = std::max(time.aloneUs - session_.timeline.rates().launchUs, 0.0) * std::expm1(stretch);
    time.job.estimate = scaled(std::move(time.job.estimate), 1 + moreUs / time.aloneUs);
    time.job.us += moreUs;
    time.aloneUs += moreUs;
  }
  allowForHostMemory(time, effects);
  return time;
}

void LaunchTimes::noteGap(const Text& why) {
  constexpr std::size_t kMostTold = 3;
  if (gaps_.size() < kMostTold && std::ranges::count(gaps_, why) == 0) gaps_.push_back(why);
}

void LaunchTimes::addNotes() {
  if (timed_ > 0) {
    session_.note(
        say("Times are estimated. Those that the program takes from the host's clocks are not: they include "
            "the simulation, and say nothing about a GPU."));
  }
  if (!gaps_.empty()) {
    session_.note(
        say("The program has no estimate as a whole, and later times leave a launch out. %1", joined(gaps_, " ")));
  }
  if (borrowed_ > 0) {
    session_.note(
        say("Of the %1 estimated launches, %2 were not sampled themselves. Each has the time of the nearest "
            "launch of its kernel that was, scaled by their instructions.",
            grouped(timed_), grouped(borrowed_)));
  }
  if (meetsManaged_)
    session_.note(
        say("The estimates take managed memory to be on the card already. Moving its pages there takes more."));
}

}  // namespace warpglass::runtime
