// A plan's steps, made ready to be queued on a stream again and again.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gpu/loaded_code.h"
#include "plan/session.h"

namespace warpglass::gpu {

/// Each tensor's place on the device.
struct Addresses {
  std::vector<std::uint64_t> ofTensors;

  std::byte* operator[](const Pointer& at) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the host never follows it.
    return reinterpret_cast<std::byte*>(ofTensors[at.tensor]) + at.offsetBytes;
  }
};

/// How a timeline names a step.
struct StepLabel {
  TimelineSpan::Kind kind = TimelineSpan::Kind::Kernel;
  std::string call, work;  ///< On the host's lane, and on the stream's.
  bool blocks = false;     ///< The call may wait for the stream.
};

/// Ways to try an action apart from the plan's other steps, each from the run's own data.
struct Trials {
  using Enqueue = std::function<void(cudaStream_t)>;
  std::function<void(const Enqueue&)> run;
  /// The median of a few samples, or of fewer once `budgetUs` is spent.
  std::function<double(const Enqueue&, double budgetUs)> time;
  std::function<double(const Enqueue&, const Pointer& output)> judge;
};

class Action {
 public:
  virtual ~Action() = default;

  virtual void enqueue(cudaStream_t stream) = 0;
  virtual StepLabel label() const = 0;

  /// Makes the choices that are left to a library, and has it load its code.
  virtual void settle(const Trials&) {}
  /// Adds what is known of a library's call.
  virtual void report(Execution&, cudaStream_t) {}
  virtual void judge(LibraryCall&, const Trials&) {}
};

std::unique_ptr<Action> makeKernelAction(const KernelStep& step, const CompiledKernel& compiled, const LoadedCode& code,
                                         const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeCopyAction(const CopyStep& step, const Workload& workload, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const GemmCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const GeamCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const GemvCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const ConvCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const CubCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const SoftmaxCall& call, const Plan& plan, const Addresses& addresses);
std::unique_ptr<Action> makeLibraryAction(const SpmvCall& call, const Plan& plan, const Addresses& addresses);

}  // namespace warpglass::gpu
