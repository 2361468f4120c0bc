#include "options/interruption.h"

#include <semaphore.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <csignal>
#include <cstdio>
#include <utility>

#include "warpglass/plain_text.h"
#include "warpglass/text.h"

namespace warpglass::options {
namespace {

/// For what is under way to tidy up after itself. Most work stops within milliseconds.
constexpr std::chrono::milliseconds kPatience(1000);
constexpr int kSignalledStatus = 128;

// A signal handler may do little more than post a semaphore.
sem_t signalOrEnd;
std::atomic<int> firstSignal = 0;

void onSignal(int signal) {
  if (int none = 0; firstSignal.compare_exchange_strong(none, signal)) {
    ::sem_post(&signalOrEnd);
  } else if (signal == SIGINT && firstSignal == SIGINT) {
    // Not after another SIGTERM: timeout and Slurm send theirs both to a process and to its group.
    ::_exit(kSignalledStatus + signal);
  }
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(signal, &action, nullptr);
}

}  // namespace

Interruption::Interruption() {
  ::sem_init(&signalOrEnd, 0, 0);
  handle(SIGINT, onSignal);
  handle(SIGTERM, onSignal);
  if (struct sigaction old{}; ::sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {
    handle(SIGHUP, onSignal);  // Unless nohup started us.
  }
  // A write past `ulimit -f` then fails as on a full disk. Were it ignored, the programs that we start would be so too.
  handle(SIGXFSZ, [](int) {});
  watcher_ = std::jthread([this](const std::stop_token& ending) { watch(ending); });
}

Interruption::~Interruption() {
  watcher_.request_stop();
  ::sem_post(&signalOrEnd);
}

int Interruption::exitStatus() { return firstSignal == 0 ? 0 : kSignalledStatus + firstSignal; }

void Interruption::throwIfSignalled() {
  if (firstSignal != 0) throw Stopped();
}

void Interruption::watch(const std::stop_token& ending) {
  TEMP_FAILURE_RETRY(::sem_wait(&signalOrEnd));
  if (ending.stop_requested()) return;
  stop_.request_stop();

  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, ending, kPatience, [] { return false; });
  if (ending.stop_requested()) return;
  std::string message = Stopped().what();
  try {
    saveOnce();
  } catch (const std::exception& failure) {
    message = printable(failure.what());
  }
  ::dprintf(STDERR_FILENO, "%s\n", message.c_str());
  ::_exit(exitStatus());
}

void Interruption::saveOnce() {
  const auto lock = lockWork();
  if (save_) std::exchange(save_, {})();
}

void Interruption::saveAfter(const std::function<void()>& work, std::function<void()> save) {
  {
    const auto lock = lockWork();
    save_ = std::move(save);
  }
  try {
    work();
  } catch (const std::exception&) {
    saveOnce();
    throw;
  }
  saveOnce();
}

}  // namespace warpglass::options
