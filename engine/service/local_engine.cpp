// The engine that does the work, in this process.
#include <mutex>

#include "compiler/compiler.h"
#include "core/demangle.h"
#include "core/locking.h"
#include "estimate/rates.h"
#include "gpu/gpu.h"
#include "host_code/program.h"
#include "operations/planner.h"
#include "program/program_runner.h"
#include "run/preparation.h"
#include "run/runner.h"
#include "run/simulation_time.h"
#include "service/mapping_service.h"
#include "service/program_launches.h"
#include "simulated/simulator_session.h"
#include "user_kernel/user_kernel.h"

namespace warpglass {
namespace {

/// The experiment that a request would have compiled, if it has one.
template <class Request>
auto* compiledExperimentOf(Request& request) {
  if constexpr (requires { request.subject; }) {
    return &request.subject.experiment;
  } else if constexpr (requires { request.experiment; } && !std::is_same_v<std::remove_const_t<Request>, PreviewRun>) {
    return &request.experiment;
  } else {
    return static_cast<Experiment*>(nullptr);
  }
}

class LocalEngine final : public Engine {
 public:
  void answer(const AnyCall& anyCall, const Context& context) override {
    try {
      std::visit([&](const auto& call) { call.reply.answer = this->completeAndHandle(call.request, context); },
                 anyCall);
    } catch (const CompileFailure& failure) {
      throw Refusal(failure.findings().front().message);
    } catch (const std::bad_alloc&) {
      throw Refusal(say("The host ran out of memory."));
    }
  }

 private:
  template <class Request>
  typename Request::Answer completeAndHandle(const Request& request, const Context& context) {
    const Experiment* asked = compiledExperimentOf(request);
    if (!asked || !LaunchesFromMain::appliesTo(*asked)) return handle(request, context);
    const auto completion = launchesFromMain_.complete(*asked, context);
    Request completed = request;
    *compiledExperimentOf(completed) = completion->experiment;
    typename Request::Answer answer = handle(completed, context);
    if constexpr (requires { completion->mark(answer); }) completion->mark(answer);
    return answer;
  }

  /// Timed work takes turns, so that neither disturbs the other's times.
  std::unique_lock<std::timed_mutex> takeTurn(const Context& context) { return lockUnlessStopped(turn_, context.stop); }

  static Machine handle(const ListDevices& request, const Context&) {
    Machine machine{gpu::survey().devices};
    machine.devices.push_back(machine.devices.empty() ? resolveDevice({}) : simulatorDevice());
    if (request.withComponents) {
      machine.components = compilerComponents();
      for (Component& component : gpu::components()) machine.components.push_back(std::move(component));
    }
    return machine;
  }

  static Preview handle(const PreviewRun& request, const Context&) {
    // A program is a process of its own, so on a GPU it is no risk to this one.
    if (request.experiment.is<UserProgram>()) return {request.experiment, deviceForProgram(request.experiment)};
    Plan plan = planWithoutCompiling(request.experiment);
    const Experiment& experiment = plan.experiment;
    Preview preview{.experiment = experiment,
                    .device = plan.device,
                    .tensors = plan.tensors,
                    .whyBlockIsFixed = plan.whyBlockIsFixed,
                    .notes = plan.launchNotes,
                    .risky = plan.suspect || plan.slow || experiment.is<UserKernel>()};
    if (const KernelStep* kernel = plan.mainKernel()) {
      preview.source = kernel->source;
      preview.launch = kernel->shape;
    } else if (experiment.is<UserKernel>() &&
               (!guessesTheRest(experiment.kernel()) || (experiment.grid && experiment.block))) {
      preview.launch = {experiment.grid.value_or(Dim3{}), experiment.block.value_or(Dim3{}),
                        experiment.sharedBytes.value_or(0)};
    }
    if (experiment.is<UserKernel>()) preview.source = experiment.kernel().source;
    return preview;
  }

  static SimulationForecast handle(const ForecastSimulation& request, const Context& context) {
    return request.experiment.is<UserProgram>() ? SimulationForecast()
                                                : forecastSimulation(request.experiment, context);
  }

  Result handle(const EstimateRun& request, const Context& context) {
    return estimateExperiment(request.experiment, runs_, context);
  }

  Result handle(const Run& request, const Context& context) {
    const auto turn = takeTurn(context);
    if (request.experiment.is<UserProgram>()) return runAndKeepProgram(request.experiment, context);
    return runExperiment(request.experiment, runs_, context);
  }

  static DeviceInfo deviceForProgram(const Experiment& experiment) {
    return resolveDevice(program::checkedDeviceChoice(experiment));
  }

  Result runAndKeepProgram(const Experiment& experiment, const Context& context) {
    auto [result, kept] = program::runProgram(experiment, deviceForProgram(experiment), context);
    if (!kept.empty()) {
      result.id = newRunId();
      mapping_.keep(result.id, result.experiment, std::move(kept), result.mainLaunch);
    }
    return std::move(result);
  }

  std::int64_t handle(const RepeatRun& request, const Context& context) {
    const auto turn = takeTurn(context);
    repeatRun(*runs_.find(request.run), request.samples, context);
    return request.samples;
  }

  template <class Question>
    requires requires(const RunRecord& record, const Question& question) { record.answer(question); }
  typename Question::Answer handle(const Question& question, const Context&) const {
    return runs_.find(question.run)->answer(question);
  }

  template <class Question>
    requires requires(MappingService& service, const Question& question) { service.answer(question, Context()); }
  typename Question::Answer handle(const Question& question, const Context& context) {
    return mapping_.answer(question, context);
  }

  static HostProgram handle(const WriteHostProgram& request, const Context& context) {
    Plan plan = planWithoutCompiling(request.experiment);
    if (request.experiment.is<UserKernel>()) {
      planUserKernel(plan, context);
      // An entry may be left out, or lack its namespace, and a launch in C++ may not.
      KernelStep& step = *plan.mainKernel();
      const CompileOptions options{plan.device.limits.computeCapability, false, Build::Debug, step.fuseMultiplyAdd};
      step.source.entry = plainName(compile(step.source, options, context.stop)->loweredName);
    }
    return writeHostProgram(plan);
  }

  static Signature handle(const ReadSignature& request, const Context& context) {
    return readSignature(planWithoutCompiling(request.experiment), context);
  }

  Roofs handle(const MeasureRoofs& request, const Context& context) {
    const DeviceInfo device = resolveDevice(request.device);
    if (!device.isGpu()) return estimate::roofsOf(findCard(device.card));
    const auto turn = takeTurn(context);
    return gpu::measureRoofs(device, context);
  }

  std::timed_mutex turn_;
  RunStore runs_;
  MappingService mapping_;
  LaunchesFromMain launchesFromMain_;
};

}  // namespace

std::unique_ptr<Engine> makeLocalEngine() { return std::make_unique<LocalEngine>(); }

}  // namespace warpglass
