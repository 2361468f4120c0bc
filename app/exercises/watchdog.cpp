#include "exercises/watchdog.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <tuple>

namespace warpglass::exercises {

SweepPoint runUnlessStalled(Engine& engine, const Sweep& sweep, std::size_t point, const Context& context) {
  const std::chrono::duration<double> allowed(3 * sweep.base.timeoutSeconds + 30);
  std::stop_source stop;
  const std::stop_callback interrupt(context.stop, [&] { stop.request_stop(); });
  std::mutex mutex;
  std::condition_variable_any moved;
  std::tuple<Phase, std::int64_t, double> reached;
  const auto follow = [&](const Progress& progress) {
    context.report(progress);
    const std::scoped_lock lock(mutex);
    reached = {progress.phase, progress.launch, progress.fraction};
    moved.notify_one();
  };
  const std::jthread watchdog([&](const std::stop_token& finished) {
    std::unique_lock lock(mutex);
    for (auto seen = reached; moved.wait_for(lock, finished, allowed, [&] { return reached != seen; });) seen = reached;
    lock.unlock();
    stop.request_stop();
  });
  try {
    return runSweepPoint(engine, sweep, point, {stop.get_token(), follow});
  } catch (const Stopped&) {
    context.throwIfStopped();
    return {.refusal = say("It made no progress for %1.", duration(1e6 * allowed.count()))};
  }
}

}  // namespace warpglass::exercises
