#include "simulator/dispatcher.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <iterator>
#include <mutex>
#include <thread>

#include "core/host_buffer.h"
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
  const std::int64_t threadBytes = 1 + launch.kernel.localBytes;
  const std::int64_t blockBytes =
      std::min(threadBytes, kMaxStackBytes) * roundUp(launch.shape.block.volume(), kWarpSize);
  return std::min<std::int64_t>(kResidentLocalBytes / blockBytes, kMaxResidentBlocks);
}

/// Hands a grid's blocks to workers, watches the clock, and puts together what they found.
class Dispatcher {
 public:
  Dispatcher(const Launch& launch, std::span<const std::int64_t> watchedBlocks)
      : launch_(launch),
        options_(launch.options),
        watchedBlocks_(watchedBlocks),
        blocks_(options_.blocks.empty() ? launch.shape.grid.volume() : std::ssize(options_.blocks)) {
    if (options_.check) races_.emplace(options_.historyBytes ? *options_.historyBytes : hostMemoryBytes() / 2);
    static const std::int64_t kCores = std::max(1U, std::thread::hardware_concurrency());
    const bool serial = options_.instructionBudget.has_value();
    threads_ = serial ? 1 : std::min(options_.workers > 0 ? options_.workers : kCores, blocks_);
    helpersWanted_ = options_.cooperative ? 0 : threads_ - 1;
    mayOutnumberCores_ = !serial && !options_.cooperative && options_.workers == 0;
  }

  Outcome run(std::vector<ChildLaunch>& children) {
    for (std::int64_t thread = 1; options_.cooperative && thread < threads_; ++thread) {
      helpers_.emplace_back([this, thread] { work(thread); });
    }
    work(0);
    while (takeHelper().joinable()) {
    }
    if (error_) std::rethrow_exception(error_);
    if (options_.stop.stop_requested()) throw Stopped();
    for (const auto& worker : workers_) std::ranges::move(worker->children(), std::back_inserter(children));
    std::ranges::stable_sort(children, {},
                             [](const ChildLaunch& child) { return std::pair(child.atTail, child.position); });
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
    helpers_.emplace_back([this, thread = ++helpersStarted_] { work(thread); });
  }

  void work(std::int64_t thread) {
    try {
      options_.cooperative ? takeTurns(thread) : takeBlocks(addWorker(thread == 0), thread == 0);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      error_ = std::current_exception();
      ended_ = true;
    }
  }

  Worker& addWorker(bool isFirst, bool watched = true) {
    const std::scoped_lock lock(mutex_);
    return *workers_.emplace_back(std::make_unique<Worker>(
        launch_, races_ ? &*races_ : nullptr, watched ? makeObservers(options_.watches) : nullptr,
        [this, isFirst](Worker& worker) { return mayContinue(worker, isFirst); }));
  }

  /// All blocks are under way at once. Each of this thread's share runs until it waits for the others.
  void takeTurns(std::int64_t thread) {
    std::vector<Worker*> running;
    for (std::int64_t block = thread; block < blocks_; block += threads_) {
      running.push_back(&addWorker(false, watchedBlocks_.empty() || std::ranges::count(watchedBlocks_, block) > 0));
      running.back()->beginBlock(block);
    }
    while (!running.empty()) {
      for (Worker*& worker : running) {
        const Worker::Ending ending = worker->resumeBlock();
        if (ending == Worker::Ending::Waiting && mayContinue(*worker, false)) continue;
        if (ending == Worker::Ending::Faulted) end(Ending::Faulted);
        if (ending == Worker::Ending::Satisfied) end(Ending::BudgetSpent);
        if (ending != Worker::Ending::Completed) return;
        ++completed_;
        worker = nullptr;
      }
      std::erase(running, nullptr);
      std::this_thread::yield();
    }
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
    worker.beginBlock(position);
    const Worker::Ending ending = worker.resumeBlock();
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
                                          grouped(*blockBudget), loopingThread(worker))),
                 worker.loop().line);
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
    if (options_.timeout && elapsed > *options_.timeout)
      return end(Ending::TimedOut, timeoutFinding(worker), worker.loop().line);
    if (options_.patience && timeSinceBlockEnded(elapsed) > *options_.patience) {
      const double limitUs = std::chrono::duration<double, std::micro>(*options_.patience).count();
      return end(Ending::TimedOut,
                 stuckFinding(worker, say("No block had ended for %1, and %2 was still in this loop.",
                                          duration(limitUs), loopingThread(worker))),
                 worker.loop().line);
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
            .remedy = say("Make the launch smaller, or allow more time.")};
  }

  /// The first reason counts. Returns false, for mayContinue.
  bool end(Ending ending, std::optional<Finding> stuck = std::nullopt, SourceLine line = {}) {
    const std::scoped_lock lock(mutex_);
    if (!ended_.exchange(true)) {
      outcome_.ending = ending;
      outcome_.stuck = std::move(stuck);
      if (outcome_.stuck) launch_.locate(*outcome_.stuck, line);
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
      if (first.checks()) first.checks()->merge(*worker->checks());
    }
    if (races_) {
      first.checks()->conclude(first.report());
      outcome_.touchedBytes = races_->history.touchedBytes();
      outcome_.uncheckedBytes = races_->uncheckedBytes();
    }
    if (first.tally()) {
      first.tally()->addTo(outcome_.counters);
      first.tally()->advise();
    }
    outcome_.findings = first.report().findings();
    outcome_.fault = first.report().fault;
    outcome_.assertion = first.report().assertion;
    if (outcome_.ending == Ending::TimedOut) outcome_.findings.insert(outcome_.findings.begin(), *outcome_.stuck);
    outcome_.blocksCompleted = outcome_.counters.blocksInspected = completed_;
    outcome_.counters.blocksLaunched = launch_.shape.grid.volume();
    collectPrinted();
    return std::move(outcome_);
  }

  const Launch& launch_;
  const Options& options_;
  const std::span<const std::int64_t> watchedBlocks_;
  const std::int64_t blocks_;
  const std::int64_t mostResident_ = mostResidentBlocks(launch_);
  const Clock::time_point start_ = Clock::now();
  std::optional<RaceMemory> races_;
  std::int64_t threads_ = 1, helpersWanted_ = 0, helpersStarted_ = 0;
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

Outcome dispatch(const Launch& launch, std::span<const std::int64_t> watchedBlocks,
                 std::vector<ChildLaunch>& children) {
  return Dispatcher(launch, watchedBlocks).run(children);
}

}  // namespace warpglass::sim
