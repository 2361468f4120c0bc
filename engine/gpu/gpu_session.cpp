#include <algorithm>

#include "gpu/event_timer.h"
#include "gpu/gpu.h"
#include "gpu/output_capture.h"
#include "gpu/resident.h"
#include "gpu/timeline.h"
#include "gpu/waiting.h"

namespace warpglass::gpu {
namespace {

/// Beyond this, what a first launch costs extra is lost in its time, and it counts as a sample.
constexpr double kLongLaunchUs = 500'000;

bool anyKernel(const Workload& workload, bool CompiledKernel::* does) {
  return std::ranges::any_of(workload.kernels, [&](const auto& compiled) { return compiled && (*compiled).*does; });
}

/// Takes what the kernels print, if they can.
class Printing {
 public:
  Printing(bool prints, bool asserts) {
    if (prints) output_.emplace(stdout);
    if (asserts) errors_.emplace(stderr);
  }
  std::string output() const { return output_ ? output_->text() : ""; }
  std::string errors() const { return errors_ ? errors_->text() : ""; }

 private:
  std::optional<OutputCapture> output_, errors_;
};

class GpuSession final : public Session {
 public:
  explicit GpuSession(const Workload& workload)
      : plan_(workload.plan),
        prints_(anyKernel(workload, &CompiledKernel::prints)),
        asserts_(anyKernel(workload, &CompiledKernel::asserts)),
        options_{.cache = plan_.experiment.cache,
                 .limitSeconds = plan_.suspect ? std::optional(plan_.experiment.timeoutSeconds) : std::nullopt},
        held_(std::make_shared<Held>(workload)) {}

  ~GpuSession() override { destroyWhenIdle(std::move(held_)); }

  void upload(const Context& context) override {
    const Turn turn(plan_.device.index, context);
    resident().load(context);
    held_->timer.emplace(plan_.device, resident().stream(), context);
    for (const Resident::Queued& step : resident().steps()) {
      step.action->settle(trials(context));
      if (step.action->label().blocks) options_.holdStream = false;
    }
    if (changed_) reset(context);
  }

  Execution execute(const Context& context) override {
    const Turn turn(plan_.device.index, context);
    if (changed_) reset(context);
    Execution execution;
    const Printing printing(prints_, asserts_);
    try {
      runOnce(context);
      if (*passUs_ > kLongLaunchUs) execution.sampleUs = passUs_;
      inspect(execution, context);
    } catch (const DeviceLost& lost) {
      const KernelStep* kernel = plan_.mainKernel();
      const auto assertion = kernel ? failedAssertion(printing.errors(), kernel->shape) : std::nullopt;
      execution = {.finished = false, .deviceLost = true, .findings = {assertion.value_or(lost.finding())}};
    } catch (const LaunchRefused& refused) {
      execution = {.finished = false,
                   .findings = {{.kind = FindingKind::InvalidLaunch,
                                 .message = refused.message(),
                                 .remedy = say("Use a smaller block or less shared memory.")}}};
    }
    execution.printed = printing.output();
    if (execution.printed.size() == kMaxCapturedBytes) {
      execution.notes.push_back(
          say("Only the first %1 of what the kernel printed are kept.", byteSize(kMaxCapturedBytes)));
    }
    return execution;
  }

  HostBuffer download(std::size_t tensor, const Context& context) override {
    const Turn turn(plan_.device.index, context);
    return resident().tensors()[tensor].download(resident().stream(), context);
  }

  double sample(const Context& context) override {
    const Turn turn(plan_.device.index, context);
    const Printing unwanted(prints_, asserts_);
    if (!passUs_) runOnce(context);
    changed_ = true;
    resident().restore();
    passUs_ = timer().time([&] { resident().enqueue(); }, options_, context);
    return *passUs_;
  }

  Timeline measureTimeline(const Context& context) override {
    const Turn turn(plan_.device.index, context);
    const Printing unwanted(prints_, asserts_);
    if (!passUs_) runOnce(context);
    changed_ = true;
    return gpu::measureTimeline(resident(), timer(), options_, *passUs_, context);
  }

  void judgeAlgorithms(LibraryCall& call, const Judge& judge, const Context& context) override {
    const Turn turn(plan_.device.index, context);
    Trials judging = trials(context);
    judging.judge = [&](const Trials::Enqueue& enqueue, const Pointer& output) {
      reset(context);
      judging.run(enqueue);
      return judge(resident().tensors()[output.tensor].download(resident().stream(), context));
    };
    for (const Resident::Queued& step : resident().steps()) step.action->judge(call, judging);
  }

 private:
  /// All that lives on the GPU.
  struct Held {
    explicit Held(const Workload& workload) : resident(workload) {}
    Resident resident;
    std::optional<EventTimer> timer;
  };

  Resident& resident() { return held_->resident; }

  EventTimer& timer() { return *held_->timer; }

  void reset(const Context& context) {
    resident().reset(context);
    changed_ = false;
  }

  /// With the stream not held: a first launch may load code, which waits for every running kernel.
  void runOnce(const Context& context) {
    const Event start = makeEvent(), stop = makeEvent();
    changed_ = true;
    record(start, resident().stream());
    resident().enqueue();
    record(stop, resident().stream());
    waitFor(resident().stream(), context, options_.limitSeconds);
    passUs_ = elapsedUs(start, stop);
  }

  void inspect(Execution& execution, const Context& context) {
    for (const DeviceTensor& tensor : resident().tensors()) {
      if (auto damage = tensor.checkGuards(resident().stream(), context)) execution.findings.push_back(*damage);
    }
    for (const Resident::Queued& step : resident().steps()) {
      const std::size_t known = execution.libraryLaunches.size();
      step.action->report(execution, resident().stream());
      for (LaunchInfo& launch : std::span(execution.libraryLaunches).subspan(known)) launch.stream = step.stream;
    }
  }

  Trials trials(const Context& context) {
    const auto run = [this, &context](const Trials::Enqueue& enqueue) {
      context.throwIfStopped();
      changed_ = true;
      enqueue(resident().stream());
      waitFor(resident().stream(), context);
    };
    const auto time = [this, &context](const Trials::Enqueue& enqueue, double budgetUs) {
      return timer().typicalTime([&] { resident().restore(); }, [&] { enqueue(resident().stream()); }, options_,
                                 context, budgetUs);
    };
    return {run, time};
  }

  const Plan& plan_;
  bool prints_, asserts_;
  EventTimer::Options options_;
  std::shared_ptr<Held> held_;
  bool changed_ = false;          ///< The device's data is no longer that of the images.
  std::optional<double> passUs_;  ///< How long the steps last took.
};

}  // namespace

std::unique_ptr<Session> openSession(const Workload& workload) { return std::make_unique<GpuSession>(workload); }

}  // namespace warpglass::gpu
