// A plan's steps on the simulator, whatever device the plan is for.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "capture/replay.h"
#include "plan/workload.h"

namespace warpglass {

/// One pass through the steps, in order, on one device.
class SimulatedPlan {
 public:
  /// What several passes through one plan can share: each step's code, decoded once.
  using StepCode = std::vector<std::shared_ptr<const KernelCode>>;
  static StepCode codeOf(const Plan& plan);

  enum class Unset {
    Ignored,
    Followed,  ///< Keeps track of what is written, so that a later launch can be searched for unset values.
  };

  enum class Pages {
    OnDemand,  ///< For a pass that runs few blocks.
    Resident,  ///< As after an upload, so that a launch's time is not that of page faults.
  };

  /// The plan and the images must outlive it, and the images also the launches that it captures.
  SimulatedPlan(const Plan& plan, std::span<const HostBuffer> images, StepCode code, Unset unset = Unset::Ignored,
                Pages pages = Pages::OnDemand);

  /// A kernel's step, with the tensors as they are now. Throws Refusal.
  CapturedLaunch capture(std::size_t step, const Context& context);
  /// Carries a step out. For one that is no kernel, the outcome is empty. A library's kernels are machine code, so the
  /// CPU computes its call.
  sim::Outcome run(std::size_t step, sim::Options options, const Context& context, Phase phase);

  /// The first that has been carried out.
  const std::optional<LibraryCall>& libraryCall() const { return libraryCall_; }
  HostBuffer take(std::size_t tensor) { return std::move(tensors_[tensor].bytes); }

 private:
  struct Tensor {
    HostBuffer bytes, written;
    std::uint64_t address = 0;
    bool changed = false;
  };
  /// A variable of the kernel's file that the host sets, or reads back.
  struct Variable {
    const sim::GlobalVariable* declared = nullptr;
    std::optional<std::size_t> tensor;
    std::vector<std::byte> bytes;
  };

  CapturedLaunch launchOf(std::size_t step, const Context& context) const;  ///< Without its buffers.
  std::map<std::string, Variable> variablesOf(std::size_t step, const Context& context) const;
  std::vector<std::uint64_t> addresses() const;
  sim::Outcome runKernel(std::size_t step, sim::Options options, const Context& context, Phase phase);
  template <class Call>
  void callLibrary(const Call& call, const Context& context);

  const Plan& plan_;
  std::span<const HostBuffer> images_;
  StepCode code_;
  std::vector<Tensor> tensors_;
  sim::Device device_;
  std::optional<LibraryCall> libraryCall_;
};

/// Runs the steps before it, so as to capture one. The workload must outlive what it gives.
CapturedLaunch captureStep(const Workload& workload, std::size_t step, const Context& context);

}  // namespace warpglass
