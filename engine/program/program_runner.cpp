#include "program/program_runner.h"

#include <fcntl.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "compiler/compiler_log.h"
#include "core/sandbox.h"
#include "core/stopwatch.h"
#include "io/included_files.h"
#include "program/building/built_program.h"
#include "program/building/source_build.h"
#include "program/building/stage.h"
#include "program/gpu_target.h"
#include "program/gpu_trace.h"
#include "program/runtime/server.h"
#include "program/supervisor.h"
#include "warpglass/program_files.h"

namespace warpglass::program {
namespace {

constexpr double kMostSeconds = 86'400;

class ProgramRunner {
 public:
  ProgramRunner(const Experiment& experiment, const DeviceInfo& device, const Context& context,
                const RunOptions& options)
      : experiment_(experiment),
        program_(experiment.program()),
        context_(context),
        options_(options),
        limits_(options.limits.value_or(programsLimits(program_.confined))),
        stage_(program_),
        result_{.experiment = experiment, .device = device, .timing = {.source = device.kind}} {
    if (program_.limitSeconds) limits_.process.seconds = *program_.limitSeconds;
  }

  FinishedProgram run() {
    timed(Phase::Compile, [&] { build(); });
    if (built_) result_.device.isGpu() ? runOnGpu() : simulate();
    conclude();
    return {std::move(result_), std::move(kept_)};
  }

 private:
  template <class Action>
  void timed(Phase phase, const Action& action) {
    context_.step(phase, 0);
    const Stopwatch stopwatch;
    action();
    result_.phases.push_back({phase, stopwatch.microseconds()});
  }

  void build() {
    target_ = result_.device.isGpu() ? targetFor(result_.device)
                                     : BuildTarget{.computeCapability = result_.device.limits.computeCapability,
                                                   .libraries = {findStandIn()}};
    if (!program_.executable.empty()) {
      executable_ = fs::absolute(program_.executable).lexically_normal();
      built_ = std::make_shared<const BuiltProgram>(BuiltProgram::read(program_, context_.stop));
      return;
    }
    SourceBuild build = buildFromSources(program_, target_, context_);
    result_.findings = std::move(build.findings);
    auto built = std::make_shared<const BuiltProgram>(std::move(build.units), false);
    keepHeaders(built->files());
    if (hasError(result_.findings)) return;

    const fs::path name = "bin" / fs::path(unitsOf(program_).front()->name).stem();
    executable_ = stage_.folder().path() / name;
    fs::create_directories(executable_.parent_path());
    stage_.folder().write(name, build.executable);
    fs::permissions(executable_, fs::perms::owner_all);
    built_ = std::move(built);
  }

  /// So that the result's experiment can be shown, and run again, where they are not.
  void keepHeaders(std::vector<SourceFile> read) {
    std::vector<SourceFile>& files = result_.experiment.program().files;
    const auto pathOf = [](const SourceFile& file) { return fs::path(file.name).lexically_normal(); };
    for (SourceFile& file : read) {
      if (files.size() < kMaxProgramFiles && std::ranges::count(files, pathOf(file), pathOf) == 0) {
        files.push_back(std::move(file));
      }
    }
  }

  ProcessOptions processOptions(const FileDescriptor& input) const {
    const bool sharesInput = program_.inheritsInput && !program_.confined;
    ProcessOptions options{.command = Words{executable_} + program_.arguments,
                           .variables = {{runtime::Server::kSocketVariable, std::to_string(kProgramsSocket)}},
                           .descriptors = {{STDIN_FILENO, sharesInput ? STDIN_FILENO : input.number()}},
                           .scratch = stage_.folder().path(),
                           .sharesTerminal = sharesInput};
    Sandbox sandbox{.readable = target_.libraries, .scratch = stage_.folder().path()};
    std::vector<fs::path> libraryFolders{target_.libraries.front().parent_path()};
    if (result_.device.isGpu()) {
      libraryFolders = openToGpu(sandbox, target_);
      options.variables["CUDA_VISIBLE_DEVICES"] = devicesStartingWith(result_.device);
    }
    Words searched(libraryFolders.begin(), libraryFolders.end());
    if (const char* usual = std::getenv("LD_LIBRARY_PATH"); usual && *usual && !program_.confined)
      searched.emplace_back(usual);
    options.variables["LD_LIBRARY_PATH"] = fmt::format("{}", fmt::join(searched, ":"));
    if (!program_.confined) return options;

    sandbox.readable.push_back(executable_);
    for (const SourceFile& file : program_.files) sandbox.readable.push_back(stage_.put(file));
    options.folder = stage_.here();
    return sandbox.confine(std::move(options));
  }

  Supervised execute(Supervision supervision) {
    const FileDescriptor input = memoryFile("input", program_.input);
    ::lseek(input.number(), 0, SEEK_SET);
    supervision.process = processOptions(input);
    supervision.copiesInput = program_.inheritsInput && program_.confined;
    supervision.limits = limits_;
    supervision.hostSeconds = experiment_.timeoutSeconds;
    Supervised run;
    timed(Phase::Program, [&] { run = supervise(std::move(supervision), context_); });
    if (run.ending && program_.confined) run.ending = Sandbox::endingWithin(*run.ending);
    return run;
  }

  runtime::ServerOptions serverOptions() const {
    const auto unitOf = [built = built_](std::string_view ptx) -> std::optional<runtime::UnitCode> {
      const std::shared_ptr<const UnitRecord> unit = built->unitOf(ptx);
      if (!unit) return std::nullopt;
      return runtime::UnitCode{[unit] { return unit->debugPtx; },
                               [unit](const std::string& entry) { return resourcesOf(unit->log, entry); }};
    };
    return {.unitOf = unitOf,
            .ownFile = [built = built_](const std::string& path) { return built->ownFile(path); },
            .card = &findCard(result_.device.card),
            .estimates = !options_.isLast,
            .estimatingBudget = options_.estimatingBudget,
            .inspect = experiment_.inspect,
            .patience = std::chrono::duration<double>(experiment_.timeoutSeconds),
            .deviceBytes = limits_.deviceBytes,
            .keep = options_.keep,
            .isLast = options_.isLast};
  }

  void simulate() {
    using Served = runtime::Server::Ending;
    runtime::Server server(serverOptions());
    Supervised run = execute({.socket = server.takeProgramsSocket(),
                              .serve =
                                  [&](const Context& context) {
                                    const Served served = server.serve(context);
                                    return served == Served::LastLaunch || served == Served::Broken;
                                  },
                              .secondsServing = [&] { return server.busy().count(); }});
    runtime::Recording recording;
    timed(Phase::Inspect, [&] { recording = server.finish({run.endedByItself(), signalOf(run)}, context_); });
    context_.throwIfStopped();
    describe(std::move(recording), std::move(run));
  }

  void runOnGpu() {
    Channel channel = openChannel();
    FileDescriptor executable(::open(executable_.c_str(), O_RDONLY | O_CLOEXEC));
    GpuTrace trace;
    Supervised run = execute({.socket = std::move(channel.theirs),
                              .serve =
                                  [&](const Context& context) {
                                    trace.listen(channel.ours, context);
                                    return false;
                                  },
                              .secondsServing = [] { return 0.0; }});
    runtime::Recording recording = trace.finish(std::move(executable), serverOptions().ownFile, signalOf(run));
    if (!target_.alwaysLoaded) {
      recording.notes.push_back(
          say("This Warpglass was built without CUPTI, or cannot find it, so the program's calls "
              "were not recorded, and none that failed is named."));
    }
    for (LaunchInfo& launch : recording.launches) {
      launch.occupancy = occupancyOf(launch.shape, launch.resources, result_.device.limits);
    }
    describe(std::move(recording), std::move(run));
  }

  static std::optional<int> signalOf(const Supervised& run) {
    return run.ending && run.ending->cause == Ending::Cause::Signal ? std::optional(run.ending->number) : std::nullopt;
  }

  void describe(runtime::Recording recording, Supervised run) {
    ProgramRun& recorded = recording.run;
    if (run.ending && run.ending->cause == Ending::Cause::Exit) recorded.exitStatus = run.ending->number;
    recorded.signal = signalOf(run);
    recorded.output = std::move(run.output);
    recorded.errors = std::move(run.errors);
    for (const SourceFile& file : built_->files()) {
      const bool isListed = std::ranges::count(recorded.files, file.name, &SourceFile::name) > 0;
      if (isCompiledFile(file.name) && !isListed) recorded.files.push_back(file);
    }

    std::vector<Finding> findings = std::move(recording.findings);
    if (const auto limit =
            run.ending ? findingOfLimit(*run.ending, limits_, experiment_.timeoutSeconds) : std::nullopt) {
      findings.insert(findings.begin(), *limit);
    }
    std::ranges::move(result_.findings, std::back_inserter(findings));
    result_.findings = std::move(findings);
    result_.notes = std::move(recording.notes);
    result_.search = std::move(recording.search);
    result_.estimate = std::move(recording.estimate);
    result_.launches = std::move(recording.launches);
    result_.launchCounters = std::move(recording.counters);
    result_.program = std::make_shared<const ProgramRun>(std::move(recorded));
    kept_ = std::move(recording.kept);
  }

  /// The launch that views open on: the first that went wrong, or else the first that can be opened.
  void chooseMainLaunch() {
    const auto isKept = [&](int launch) { return launch >= 0 && launch < std::ssize(kept_) && kept_[launch]; };
    const auto faulty = std::ranges::find_if(result_.findings, [&](const Finding& finding) {
      return finding.severity == Severity::Error && isKept(finding.launch);
    });
    const auto first = std::ranges::find_if(kept_, [](const auto& launch) { return launch != nullptr; });
    if (first != kept_.end()) result_.mainLaunch = static_cast<int>(first - kept_.begin());
    if (faulty != result_.findings.end()) result_.mainLaunch = faulty->launch;
    if (result_.mainLaunch < std::ssize(result_.launchCounters))
      result_.counters = result_.launchCounters[result_.mainLaunch];
  }

  Text summaryOfSoundRun() const {
    if (result_.device.isGpu()) {
      return say("The program ran on the GPU, and ended well. Only the simulator checks what its kernels access.");
    }
    if (result_.program->launchesMade == 0) return say("The program ran on the simulator, and launched no kernel.");
    const Text sound = say("The program ran on the simulator, and no mistake was found; its output has no reference.");
    const bool isWhole = !result_.search || result_.search->extent == Search::Extent::Full;
    return isWhole ? sound : joined({sound, result_.search->leftOut}, " ");
  }

  void conclude() {
    std::ranges::stable_sort(result_.findings, {}, &Finding::severity);
    chooseMainLaunch();
    const int status = result_.program ? result_.program->exitStatus.value_or(0) : 0;
    const Text ending = result_.device.isGpu() ? say("On the GPU, the program ended with status %1.", status)
                                               : say("On the simulator, the program ended with status %1.", status);
    const bool faulty = hasError(result_.findings);
    result_.verdict = faulty || status != 0 ? Verdict::Fail : Verdict::Unchecked;
    result_.summary = faulty ? result_.findings.front().message : status != 0 ? ending : summaryOfSoundRun();
    if (faulty && status != 0) result_.notes.insert(result_.notes.begin(), ending);
  }

  const Experiment& experiment_;
  const UserProgram& program_;
  const Context& context_;
  const RunOptions& options_;
  ProgramLimits limits_;
  const Stage stage_;
  BuildTarget target_;
  fs::path executable_;
  std::shared_ptr<const BuiltProgram> built_;  ///< Kept launches go on using it.
  Result result_;
  std::vector<std::shared_ptr<const CapturedLaunch>> kept_;
};

}  // namespace

DeviceChoice checkedDeviceChoice(const Experiment& experiment) {
  const UserProgram& program = experiment.program();
  if (program.files.empty() && program.executable.empty()) throw Refusal(say("The program has no files."));
  for (const double seconds : {experiment.timeoutSeconds, program.limitSeconds.value_or(kMostSeconds)}) {
    if (seconds > 0 && seconds <= kMostSeconds) continue;
    throw Refusal(say("The timeout is %1 seconds, but it must be above 0 and at most %2.", seconds, kMostSeconds),
                  Culprit::Timeout);
  }
  if (program.executable.empty()) return experiment.device;
  if (experiment.device.kind == DeviceChoice::Kind::Gpu) {
    throw Refusal(say("%1 was built for the simulator. To run on a GPU, give its source files.", program.executable),
                  Culprit::Device);
  }
  if (!program.includeFolders.empty() || !program.defines.empty() || !program.libraries.empty() ||
      !program.nvccOptions.empty()) {
    throw Refusal(say("%1 is built already, so -I, -D, -l and --nvcc cannot change it.", program.executable));
  }
  return {.kind = DeviceChoice::Kind::Simulator, .card = experiment.device.card};
}

FinishedProgram runProgram(const Experiment& experiment, const DeviceInfo& device, const Context& context,
                           const RunOptions& options) {
  return ProgramRunner(experiment, device, context, options).run();
}

}  // namespace warpglass::program
