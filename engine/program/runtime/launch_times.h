// Estimates a program's launches from samples of a few, since a sample costs more than most launches do.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "estimate/estimate.h"
#include "estimate/schedule.h"
#include "program/runtime/launch_keeper.h"
#include "program/runtime/launch_memo.h"

namespace warpglass::runtime {

/// The first launch of each of so many kernels is sampled, whatever it costs.
constexpr std::size_t kMaxEstimatedKernels = 256;
/// For all other samples, and for working each out for what L2 holds, in instructions of the sampled blocks. Those with
/// an earlier one's shape and arguments get only the first half.
constexpr std::int64_t kEstimatingBudget = 40'000'000;
constexpr int kMaxSamplesOfCall = 8;

class LaunchTimes {
 public:
  explicit LaunchTimes(Session& session);

  /// Asked before a launch is simulated.
  bool wantsSample(const KernelWork& work) const;

  struct Time {
    estimate::Job job;
    double aloneUs = 0;  ///< Between two events of its own.
  };
  /// For a launch that has ended: its time, or why it has none. It leaves its data in the timeline's L2.
  std::variant<Time, Text> timeOf(const KernelWork& work, const LaunchEffects& effects,
                                  const std::optional<LaunchKeeper::Sampled>& sampled);

  void noteGap(const Text& why);
  /// Says what the times rest on.
  void addNotes();

 private:
  struct Prediction {
    estimate::L2Contents before, after;
    Time time;
  };
  struct Sample {
    ShapeFigures shape{};
    std::vector<std::byte> parameters;
    std::int64_t simulation = 0, instructions = 0;
    std::shared_ptr<const estimate::Observation> observation;
    std::int64_t cost = 0;
    std::vector<Prediction> predictions;
  };
  struct OfKernel {
    std::vector<Sample> samples;
    Text obstacle;  ///< Why its latest sample failed. It is not tried again unless another succeeded.
  };

  void addSample(OfKernel& kernel, const KernelWork& work, const LaunchEffects& effects,
                 const LaunchKeeper::Sampled& sampled);
  static Sample& nearest(std::vector<Sample>& samples, const KernelWork& work, const LaunchEffects& effects);
  LaunchSpeed predictAnew(Sample& sample);
  Time predict(Sample& sample);
  void allowForHostMemory(Time& time, const LaunchEffects& effects);

  Session& session_;
  std::map<const Kernel*, OfKernel> kernels_;
  const std::int64_t budget_;
  std::int64_t budgetLeft_ = budget_, timed_ = 0, borrowed_ = 0;
  std::vector<Text> gaps_;
  bool meetsManaged_ = false;
};

}  // namespace warpglass::runtime
