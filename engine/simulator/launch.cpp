// Hands a launch's blocks to workers, watches the clock, and puts together what they found.
#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>

#include "simulator/observers.h"
#include "simulator/simulator.h"
#include "simulator/worker.h"

namespace warpglass::sim {
namespace {

using Clock = std::chrono::steady_clock;

/// A shorter launch stays on the caller's thread, which is quicker and makes even a racy kernel repeatable.
constexpr std::int64_t kInstructionsBeforeHelp = 200'000;
constexpr std::int64_t kMaxBatchBlocks = 16, kBlocksPerBatchBlock = 1024;
constexpr std::chrono::milliseconds kProgressInterval(50);
/// Fewer blocks run at once where their threads' local memory would take more than this together.
constexpr std::int64_t kResidentLocalBytes = std::int64_t{1} << 30;

std::int64_t mostResidentBlocks(const Launch& launch) {
  std::int64_t threadBytes = 1;
  for (const Function& function : launch.program.functions) threadBytes += function.localBytes;
  const std::int64_t blockBytes =
      std::min(threadBytes, kMaxStackBytes) * roundUp(launch.shape.block.volume(), kWarpSize);
  return std::min<std::int64_t>(kResidentLocalBytes / blockBytes, kMaxResidentBlocks);
}

void validate(const Launch& launch) {
  const LaunchShape& shape = launch.shape;
  const DeviceLimits& limits = launch.device.limits();
  bool fits = shape.sharedBytes >= 0;
  for (int axis = 0; axis < 3; ++axis) {
    fits &= shape.block[axis] >= 1 && shape.block[axis] <= limits.block[axis];
    fits &= shape.grid[axis] >= 1 && shape.grid[axis] <= limits.grid[axis];
  }
  if (!fits || shape.block.volume() > limits.threadsPerBlock) {
    throw Refusal(say("The launch %1 is beyond the device's limits.", formatLaunch(shape)));
  }
  if (launch.kernel.maxThreads > 0 && shape.block.volume() > launch.kernel.maxThreads) {
    throw Refusal(say("A block has %1 threads, but the kernel's __launch_bounds__ allow %2.", shape.block.volume(),
                      launch.kernel.maxThreads),
                  Culprit::Block);
  }
  if (shape.sharedBytes > limits.sharedBytesPerBlock - launch.entry.staticSharedBytes) {
    throw Refusal(
        say("A block needs %1 bytes of static and %2 of dynamic shared memory, and may have %3 in all.",
            grouped(launch.entry.staticSharedBytes), grouped(shape.sharedBytes), grouped(limits.sharedBytesPerBlock)),
        Culprit::Shared);
  }
  if (std::ssize(launch.parameters) < launch.entry.parameterBytes) {
    throw Refusal(say("The kernel takes %1 bytes of parameters, but was given %2.", launch.entry.parameterBytes,
                      launch.parameters.size()));
  }
  for (const std::int64_t block : launch.options.blocks) {
    if (block < 0 || block >= shape.grid.volume()) throw Refusal(say("The grid has no block number %1.", block));
  }
}

class Dispatcher {
 public:
  explicit Dispatcher(const Launch& launch)
      : launch_(launch),
        options_(launch.options),
        blocks_(options_.blocks.empty() ? launch.shape.grid.volume() : std::ssize(options_.blocks)) {
    if (options_.check) history_.emplace();
    // What fences order passes from block to block, and only one worker can follow that.
    const bool serial = options_.instructionBudget || (options_.check && launch.program.hasFences);
    const std::int64_t cores = options_.workers > 0 ? options_.workers : std::thread::hardware_concurrency();
    helpersWanted_ = serial ? 0 : std::min(cores, blocks_) - 1;
    mayOutnumberCores_ = !serial && options_.workers == 0;
  }

  Outcome run() {
    work(true);
    while (takeHelper().joinable()) {
    }
    if (error_) std::rethrow_exception(error_);
    if (options_.stop.stop_requested()) throw Stopped();
    return collect();
  }

 private:
  /// Helpers start others, so the list may grow while they are being joined.
  std::jthread takeHelper() {
    const std::scoped_lock lock(mutex_);
    if (helpers_.empty()) return {};
    std::jthread helper = std::move(helpers_.back());
    helpers_.pop_back();
    return helper;
  }

  void addHelper() {
    const std::scoped_lock lock(mutex_);
    if (next_ >= blocks_ || helpersStarted_ + 1 >= mostResident_) return;
    ++helpersStarted_;
    helpers_.emplace_back([this] { work(false); });
  }

  void work(bool isFirst) {
    try {
      takeBlocks(addWorker(isFirst), isFirst);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      error_ = std::current_exception();
      ended_ = true;
    }
  }

  Worker& addWorker(bool isFirst) {
    const std::scoped_lock lock(mutex_);
    return *workers_.emplace_back(
        std::make_unique<Worker>(launch_, history_ ? &*history_ : nullptr, makeObservers(options_.watches),
                                 [this, isFirst](Worker& worker) { return mayContinue(worker, isFirst); }));
  }

  void takeBlocks(Worker& worker, bool isFirst) {
    const std::int64_t batch = std::clamp<std::int64_t>(blocks_ / kBlocksPerBatchBlock, 1, kMaxBatchBlocks);
    for (std::int64_t first = 0; (first = next_.fetch_add(batch)) < blocks_;) {
      std::int64_t completed = 0;
      bool going = mayContinue(worker, isFirst);
      for (std::int64_t position = first; going && position < std::min(first + batch, blocks_); ++position) {
        const Worker::Ending ending = runBlock(worker, position);
        completed += ending == Worker::Ending::Completed;
        going = ending == Worker::Ending::Completed || ending == Worker::Ending::Satisfied;
      }
      completed_ += completed;
      if (!going) return;
    }
  }

  Worker::Ending runBlock(Worker& worker, std::int64_t position) {
    if (options_.instructionBudget && position > 0 && worker.instructions() >= *options_.instructionBudget) {
      end(Ending::BudgetSpent);
      return Worker::Ending::Interrupted;
    }
    const Worker::Ending ending = worker.runBlock(position);
    if (ending == Worker::Ending::Faulted) end(Ending::Faulted);
    return ending;
  }

  bool mayContinue(Worker& worker, bool isFirst) {
    if (ended_.load(std::memory_order_relaxed) || options_.stop.stop_requested()) return false;
    const auto& blockBudget = options_.blockBudget ? options_.blockBudget : options_.instructionBudget;
    if (blockBudget && worker.inBlock() && worker.instructionsInBlock() > *blockBudget) {
      return end(Ending::MayHang,
                 stuckFinding(worker, say("A single block was still running after %1 instructions, with %2 in this "
                                          "loop, so the kernel may hang.",
                                          grouped(*blockBudget), loopingThread(worker))));
    }
    if (isFirst && helpersWanted_ > 0 && worker.instructions() > kInstructionsBeforeHelp) {
      for (; helpersWanted_ > 0; --helpersWanted_) addHelper();
    }
    // It may wait for a block that a GPU would have started by now.
    if (worker.seemsToWait() && mayOutnumberCores_) {
      addHelper();
      std::this_thread::yield();
    }
    if (!options_.timeout && !options_.patience && !options_.progress) return true;
    const Clock::duration elapsed = Clock::now() - start_;
    if (options_.timeout && elapsed > *options_.timeout) return end(Ending::TimedOut, timeoutFinding(worker));
    if (options_.patience && timeSinceBlockEnded(elapsed) > *options_.patience) {
      const double limitUs = std::chrono::duration<double, std::micro>(*options_.patience).count();
      return end(Ending::TimedOut, stuckFinding(worker, say("No block had ended for %1, and %2 was still in this loop.",
                                                            duration(limitUs), loopingThread(worker))));
    }
    if (options_.progress && elapsed.count() > nextProgress_.load(std::memory_order_relaxed)) {
      const std::scoped_lock lock(mutex_);
      nextProgress_ = (elapsed + kProgressInterval).count();
      options_.progress(static_cast<double>(completed_) / static_cast<double>(blocks_));
    }
    return true;
  }

  Clock::duration timeSinceBlockEnded(Clock::duration elapsed) {
    if (const std::int64_t completed = completed_; completed != completedWhenSeen_) {
      blockEndSeen_ = elapsed.count();
      completedWhenSeen_ = completed;
    }
    return elapsed - Clock::duration(blockEndSeen_);
  }

  Text loopingThread(const Worker& worker) const {
    return launch_.describe(launch_.thread(worker.position(), worker.loop().thread));
  }

  Finding stuckFinding(const Worker& worker, Text message) const {
    return {
        .kind = FindingKind::Timeout,
        .message = std::move(message),
        .remedy = say(
            "Check that the loop's condition can become false: an unsigned counter is never below zero, and a thread "
            "may wait for something that no other does. If the work is only long, make it smaller or allow more time."),
        .line = worker.loop().line,
        .threads = {launch_.thread(worker.position(), worker.loop().thread)}};
  }

  Finding timeoutFinding(const Worker& worker) const {
    const Text limit = duration(std::chrono::duration<double, std::micro>(*options_.timeout).count());
    if (worker.inBlock() && worker.instructionsInBlock() > worker.instructions() / 2) {
      return stuckFinding(worker, say("The kernel had not ended after %1, and %2 was still in this loop.", limit,
                                      loopingThread(worker)));
    }
    return {.kind = FindingKind::Timeout,
            .message = say("After %1 the simulator had run only %2 of the %3 blocks.", limit, grouped(completed_),
                           grouped(blocks_)),
            .remedy = say("Make the launch smaller, or allow more time."),
            .line = worker.loop().line};
  }

  /// The first reason counts. Returns false, for mayContinue.
  bool end(Ending ending, std::optional<Finding> stuck = std::nullopt) {
    const std::scoped_lock lock(mutex_);
    if (!ended_.exchange(true)) {
      outcome_.ending = ending;
      outcome_.stuck = std::move(stuck);
    }
    return false;
  }

  void collectPrinted() {
    std::vector<std::pair<std::int64_t, std::string_view>> pieces;
    for (const auto& worker : workers_) pieces.insert(pieces.end(), worker->printed().begin(), worker->printed().end());
    std::ranges::sort(pieces);
    for (const auto& [position, text] : pieces) {
      const std::size_t room = kMaxPrintedBytes - outcome_.printed.size();
      outcome_.printed += text.substr(0, room);
      outcome_.printedTooMuch |= text.size() > room;
    }
  }

  Outcome collect() {
    Worker& first = *workers_.front();
    for (const auto& worker : workers_) {
      outcome_.instructions += worker->instructions();
      worker->port().addTo(outcome_);
      if (worker.get() == &first) continue;
      first.report().merge(worker->report());
      if (first.tally()) first.tally()->merge(*worker->tally());
    }
    if (first.tally()) {
      first.tally()->addTo(outcome_.counters);
      first.tally()->advise();
    }
    outcome_.findings = first.report().findings();
    if (outcome_.ending == Ending::TimedOut) outcome_.findings.insert(outcome_.findings.begin(), *outcome_.stuck);
    outcome_.blocksCompleted = outcome_.counters.blocksInspected = completed_;
    outcome_.counters.blocksLaunched = launch_.shape.grid.volume();
    outcome_.racesPartlyChecked = history_ && history_->overflowed();
    collectPrinted();
    return std::move(outcome_);
  }

  const Launch& launch_;
  const Options& options_;
  const std::int64_t blocks_;
  const std::int64_t mostResident_ = mostResidentBlocks(launch_);
  const Clock::time_point start_ = Clock::now();
  std::optional<GlobalHistory> history_;
  std::int64_t helpersWanted_ = 0, helpersStarted_ = 0;
  bool mayOutnumberCores_ = false;
  std::atomic<bool> ended_ = false;
  std::atomic<Clock::rep> nextProgress_ = 0, blockEndSeen_ = 0;
  std::atomic<std::int64_t> completedWhenSeen_ = 0;
  alignas(CacheLine) std::atomic<std::int64_t> next_ = 0;
  std::atomic<std::int64_t> completed_ = 0;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::exception_ptr error_;
  Outcome outcome_;
  /// Threads of their own, not a pool's tasks: a block may spin until one on another worker lets go of a lock.
  std::vector<std::jthread> helpers_;
};

}  // namespace

Outcome launch(const Module& module, const Entry& entry, const LaunchShape& shape,
               std::span<const std::byte> parameters, Device& device, const Options& options) {
  const Program& program = module.program();
  const Entry& own = module.entry(entry.name);
  std::vector<std::byte> parameterCopy(parameters.begin(), parameters.end());
  device.load(module);
  const Launch launch{program,
                      own,
                      program.kernels[&own - program.entries.data()],
                      shape,
                      parameterCopy,
                      device,
                      options,
                      interestsOf(options.watches)};
  validate(launch);
  return Dispatcher(launch).run();
}

}  // namespace warpglass::sim
