// The libraries' calls for the parallel patterns.
#include <algorithm>

#include "gpu/action.h"
#include "gpu/libraries.h"
#include "gpu/library_kernels.h"
#include "library/call_descriptions.h"
#include "library/patterns.h"

namespace warpglass::gpu {
namespace {

class RoutineAction final : public Action {
 public:
  using Prepare = std::function<std::unique_ptr<Routine>()>;

  RoutineAction(LibraryCall described, std::string version, Prepare prepare)
      : described_(std::move(described)), version_(std::move(version)), prepare_(std::move(prepare)) {}

  void enqueue(cudaStream_t stream) override {
    explaining([&] { routine_->run(workspace_.get(), stream); });
  }

  StepLabel label() const override { return {.call = described_.function, .work = described_.function}; }

  void settle(const Trials& trials) override {
    explaining([&] { routine_ = prepare_(); });
    // To CUB, a null pointer would be another question about the size.
    workspace_ = allocate(std::max<std::int64_t>(routine_->workspaceBytes(), 1), say("the library's workspace"));
    trials.run([this](cudaStream_t stream) { enqueue(stream); });
  }

  void report(Execution& execution, cudaStream_t stream) override {
    execution.libraryLaunches = kernelsBehind(*this, stream);
    execution.call = described_;
    execution.details = {{"library_version", version_}, {"workspace_bytes", routine_->workspaceBytes()}};
  }

 private:
  template <class Call>
  void explaining(const Call& call) const {
    try {
      call();
    } catch (LibraryError& error) {
      if (error.function.empty()) error.function = described_.function;
      throw refusalOf(error, described_, {});
    }
  }

  LibraryCall described_;
  std::string version_;
  Prepare prepare_;
  std::unique_ptr<Routine> routine_;
  DeviceMemory workspace_;
};

}  // namespace

std::unique_ptr<Action> makeLibraryAction(const CubCall& call, const Plan& plan, const Addresses& addresses) {
  return std::make_unique<RoutineAction>(library::describe(call, plan.tensors), cub().version(),
                                         [=] { return cub().prepare(call, addresses[call.in], addresses[call.out]); });
}

std::unique_ptr<Action> makeLibraryAction(const SoftmaxCall& call, const Plan& plan, const Addresses& addresses) {
  const int device = plan.device.index;
  return std::make_unique<RoutineAction>(library::describe(call, plan.tensors), dnn().version(), [=] {
    return dnn().prepare(call, addresses[call.in], addresses[call.out], device);
  });
}

std::unique_ptr<Action> makeLibraryAction(const SpmvCall& call, const Plan& plan, const Addresses& addresses) {
  const SpmvOperands operands{addresses[call.starts], addresses[call.indices], addresses[call.values],
                              addresses[call.x], addresses[call.y]};
  const int device = plan.device.index;
  return std::make_unique<RoutineAction>(library::describe(call, plan.tensors), sparse().version(),
                                         [=] { return sparse().prepare(call, operands, device); });
}

}  // namespace warpglass::gpu
