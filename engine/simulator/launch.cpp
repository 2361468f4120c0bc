// A launch as a whole: its own grid, and then those that its kernels launch.
#include <algorithm>
#include <iterator>
#include <utility>

#include "simulator/dispatcher.h"
#include "simulator/observers.h"
#include "simulator/simulator.h"

namespace warpglass::sim {
namespace {

/// The size of the workspace, and then the counter at which the grid's blocks meet.
constexpr std::size_t kGridWorkspaceBytes = 8;

void validate(const Launch& launch) {
  const LaunchShape& shape = launch.shape;
  const DeviceLimits& limits = launch.device.limits();
  validateShape(launch.entry, launch.kernel, shape, limits);
  if (std::ssize(launch.parameters) < launch.entry.parameterBytes) {
    throw Refusal(say("The kernel takes %1 bytes of parameters, but was given %2.", launch.entry.parameterBytes,
                      launch.parameters.size()));
  }
  for (const std::int64_t block : launch.options.blocks) {
    if (block < 0 || block >= shape.grid.volume()) throw Refusal(say("The grid has no block number %1.", block));
  }
  const std::int64_t resident = std::int64_t{limits.multiprocessors} * limits.blocksPerMultiprocessor;
  if (launch.options.cooperative && shape.grid.volume() > resident) {
    throw Refusal(say("All blocks of a cooperative launch run at once. It has %1, and the device holds %2.",
                      grouped(shape.grid.volume()), grouped(resident)));
  }
}

/// What the driver gives a cooperative launch, for as long as that lasts.
class GridWorkspace {
 public:
  explicit GridWorkspace(Device& device)
      : device_(device), address_(device.map({.name = "grid", .bytes = bytes_, .elementBytes = 4})) {}
  GridWorkspace(const GridWorkspace&) = delete;
  GridWorkspace& operator=(const GridWorkspace&) = delete;
  ~GridWorkspace() { device_.release(address_); }

  std::uint64_t address() const { return address_; }
  int number() const { return device_.find(address_)->number; }

 private:
  alignas(std::uint64_t) std::array<std::byte, kGridWorkspaceBytes> bytes_{};
  Device& device_;
  std::uint64_t address_;
};

Outcome dispatchCooperatively(const Launch& launch, std::vector<ChildLaunch>& children) {
  Options whole = launch.options;
  const std::vector<std::int64_t> watched = std::exchange(whole.blocks, {});
  const GridWorkspace workspace(launch.device);
  Outcome outcome = dispatch({launch.program, launch.entry, launch.kernel, launch.shape, launch.parameters,
                              launch.device, whole, launch.interests, workspace.address()},
                             watched, children);
  outcome.buffersRead.erase(workspace.number());
  outcome.buffersWritten.erase(workspace.number());
  return outcome;
}

void addChildOutcome(Outcome& whole, Outcome child) {
  for (Finding& finding : child.findings) {
    const auto same = std::ranges::find_if(whole.findings, [&](const Finding& known) {
      return std::tie(known.kind, known.severity, known.file, known.line, known.otherLine, known.buffer) ==
             std::tie(finding.kind, finding.severity, finding.file, finding.line, finding.otherLine, finding.buffer);
    });
    if (same != whole.findings.end()) {
      same->count += finding.count;
    } else if (whole.findings.size() < kMaxFindings) {
      whole.findings.push_back(std::move(finding));
    }
  }
  const std::size_t room = kMaxPrintedBytes - whole.printed.size();
  whole.printed.append(child.printed, 0, room);
  whole.printedTooMuch |= child.printedTooMuch || child.printed.size() > room;
  whole.ending = child.ending;
  whole.stuck = std::move(child.stuck);
  if (whole.fault == Fault::None) whole.fault = child.fault;
  whole.assertion += child.assertion;
  whole.instructions += child.instructions;
  whole.buffersRead.merge(child.buffersRead);
  whole.buffersWritten.merge(child.buffersWritten);
  whole.blocksCommunicate |= child.blocksCommunicate;
  whole.touchedBytes += child.touchedBytes;
  whole.uncheckedBytes += child.uncheckedBytes;
}

/// Each runs with all its descendants before the next, which keeps the order of every stream.
void runChildren(const Launch& parent, std::vector<ChildLaunch> children, Outcome& outcome) {
  Options options = parent.options;
  options.blocks.clear();
  options.progress = {};
  options.cooperative = options.count = options.adviseOnMemory = options.adviseOnBranches = false;
  if (!options.blockBudget) options.blockBudget = options.instructionBudget;
  std::erase_if(options.watches, [](const Watch& watch) { return !watch.followsChildren; });
  // Launches that never stop making others must end too, so all of them count as one block.
  const auto limit = options.timeout ? options.timeout : options.patience;
  const auto start = std::chrono::steady_clock::now();

  std::vector<ChildLaunch> waiting;
  while (outcome.ending == Ending::Completed) {
    std::move(children.rbegin(), children.rend(), std::back_inserter(waiting));
    children.clear();
    if (waiting.empty()) break;
    if (options.instructionBudget) options.instructionBudget = *parent.options.instructionBudget - outcome.instructions;
    if (options.instructionBudget.value_or(1) <= 0) {
      outcome.ending = Ending::BudgetSpent;
      break;
    }
    if ((limit && std::chrono::steady_clock::now() - start > *limit) || waiting.size() > kMaxChildLaunches) {
      outcome.ending = Ending::TimedOut;
      outcome.stuck = {
          .kind = FindingKind::Timeout,
          .message = say("Kernels were still launching others after %1 such launches.", grouped(outcome.childLaunches)),
          .remedy = say("Make sure that the recursion ends. If the work is only long, allow more time.")};
      outcome.findings.push_back(*outcome.stuck);
      break;
    }
    ChildLaunch child = std::move(waiting.back());
    waiting.pop_back();
    ++outcome.childLaunches;
    const Program& program = parent.program;
    addChildOutcome(outcome,
                    dispatch({program, program.entries[child.kernel], program.kernels[child.kernel], child.shape,
                              child.parameters, parent.device, options, interestsOf(options.watches)},
                             {}, children));
  }
  outcome.childrenLeftOut = outcome.ending != Ending::Completed;
  std::ranges::stable_sort(outcome.findings, {}, &Finding::severity);
}

}  // namespace

void validateShape(const Entry& entry, const Kernel& kernel, const LaunchShape& shape, const DeviceLimits& limits) {
  bool fits = shape.sharedBytes >= 0;
  for (int axis = 0; axis < 3; ++axis) {
    fits &= shape.block[axis] >= 1 && shape.block[axis] <= limits.block[axis];
    fits &= shape.grid[axis] >= 1 && shape.grid[axis] <= limits.grid[axis];
  }
  if (!fits || shape.block.volume() > limits.threadsPerBlock) {
    throw Refusal(say("The launch %1 is beyond the device's limits.", formatLaunch(shape)));
  }
  if (kernel.maxThreads > 0 && shape.block.volume() > kernel.maxThreads) {
    throw Refusal(say("A block has %1 threads, but the kernel's __launch_bounds__ allow %2.", shape.block.volume(),
                      kernel.maxThreads),
                  Culprit::Block);
  }
  if (shape.sharedBytes > limits.sharedBytesPerBlock - entry.staticSharedBytes) {
    throw Refusal(
        say("A block needs %1 bytes of static and %2 of dynamic shared memory, and may have %3 in all.",
            grouped(entry.staticSharedBytes), grouped(shape.sharedBytes), grouped(limits.sharedBytesPerBlock)),
        Culprit::Shared);
  }
}

Outcome launch(const Module& module, const Entry& entry, const LaunchShape& shape,
               std::span<const std::byte> parameters, Device& device, const Options& options) {
  const Program& program = module.program();
  const Entry& own = module.entry(entry.name);
  const Kernel& kernel = program.kernels[&own - program.entries.data()];
  std::vector<std::byte> parameterCopy(parameters.begin(), parameters.end());
  device.load(module);
  const Launch launch{program, own, kernel, shape, parameterCopy, device, options, interestsOf(options.watches)};
  validate(launch);
  std::vector<ChildLaunch> children;
  Outcome outcome = options.cooperative ? dispatchCooperatively(launch, children) : dispatch(launch, {}, children);
  // A child may read what any block of its parent wrote.
  outcome.childrenLeftOut = !children.empty() && outcome.blocksCompleted < shape.grid.volume();
  if (!children.empty() && !outcome.childrenLeftOut) runChildren(launch, std::move(children), outcome);
  return outcome;
}

}  // namespace warpglass::sim
