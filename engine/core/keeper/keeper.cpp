// The small program between Warpglass and each process that it starts. It outlives a Warpglass that is killed, and
// inherits every orphan below it, so it can end them all. It also holds them to their limits.
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <optional>
#include <sstream>
#include <thread>
#include <vector>

#include "core/descriptor.h"
#include "core/keeper/orders.h"

namespace warpglass::keeper {
namespace {

namespace fs = std::filesystem;
using Clock = std::chrono::steady_clock;
using Cause = Ending::Cause;
using namespace std::chrono_literals;

fs::path folderOf(pid_t process) { return fs::path("/proc") / std::to_string(process); }

std::string contentsOf(const fs::path& file) {
  std::ostringstream text;
  text << std::ifstream(file).rdbuf();
  return std::move(text).str();
}

std::vector<pid_t> childrenOf(pid_t process) {
  std::vector<pid_t> children;
  std::error_code gone;
  for (fs::directory_iterator thread(folderOf(process) / "task", gone), end; thread != end; thread.increment(gone)) {
    std::istringstream numbers(contentsOf(thread->path() / "children"));
    for (pid_t child = 0; numbers >> child;) children.push_back(child);
  }
  return children;
}

struct Usage {
  double processorSeconds = 0;
  std::int64_t memoryBytes = 0, processes = 0, threads = 0;
};

/// Of all that is below the keeper.
Usage measure() {
  // As proc(5) numbers them. The times are the process's own two, and those of the children that it has reaped.
  constexpr int kAfterName = 3, kFirstTime = 14, kLastTime = 17, kThreads = 20, kResidentPages = 24;
  Usage usage{.processes = -1, .threads = -1};
  std::vector<pid_t> family{::getpid()};
  for (std::size_t index = 0; index < family.size(); ++index) {
    const std::string status = contentsOf(folderOf(family[index]) / "stat");
    std::istringstream words(status.substr(status.rfind(')') + 1));
    std::string word;
    for (int field = kAfterName; field <= kResidentPages && words >> word; ++field) {
      if (field >= kFirstTime && field <= kLastTime) {
        usage.processorSeconds += std::stod(word) / static_cast<double>(::sysconf(_SC_CLK_TCK));
      }
      if (field == kThreads) usage.threads += std::stoll(word);
      if (field == kResidentPages) usage.memoryBytes += std::stoll(word) * ::sysconf(_SC_PAGESIZE);
    }
    ++usage.processes;
    for (const pid_t child : childrenOf(family[index])) family.push_back(child);
  }
  return usage;
}

[[noreturn]] void become(char** command, const Orders& orders, pid_t group, int report) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  ::setpgid(0, group);
  const rlimit none{},
      fileBytes{static_cast<rlim_t>(orders.limits.fileBytes), static_cast<rlim_t>(orders.limits.fileBytes)};
  if (!orders.endsGently) ::setrlimit(RLIMIT_CORE, &none);
  if (orders.limits.fileBytes > 0) ::setrlimit(RLIMIT_FSIZE, &fileBytes);
  sigset_t blocked;
  sigemptyset(&blocked);
  ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
  ::execvp(command[0], command);
  const int error = errno;
  ::_exit(::write(report, &error, sizeof error) < 0 ? 126 : 127);
}

class Keeper {
 public:
  Keeper(const FileDescriptor& owner, const Orders& orders) : owner_(owner), orders_(orders) {}

  Started start(char** command) {
    const pid_t ownersGroup = ::getpgrp();
    ::setpgid(0, 0);  // Whoever kills the owner's whole group must not hit the keeper.
    if (!orders_.endsGently) ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) return {0, errno};
    child_ = ::fork();
    if (child_ < 0) return {0, errno};
    if (child_ == 0) become(command, orders_, orders_.sharesTerminal ? ownersGroup : 0, ends[1]);
    ::close(ends[1]);
    Started started{child_};
    if (FileDescriptor(ends[0]).readValue(started.error)) ::waitpid(child_, nullptr, 0);
    return started;
  }

  /// Returns when the child has ended, the owner has spoken or died, or a limit is passed, which it then gives.
  std::optional<Cause> watch() {
    sigset_t wanted;
    sigemptyset(&wanted);
    sigaddset(&wanted, SIGCHLD);
    const FileDescriptor deaths(::signalfd(-1, &wanted, SFD_NONBLOCK));
    std::array<pollfd, 2> watched{{{owner_.number(), POLLIN}, {deaths.number(), POLLIN}}};
    const ProcessLimits& limits = orders_.limits;
    const bool isLimited = limits.seconds > 0 || limits.processorSeconds > 0 || limits.memoryBytes > 0 ||
                           limits.processes > 0 || limits.threads > 0;
    const Clock::time_point begun = Clock::now();
    Clock::time_point lastBusy = begun;
    for (Usage usage; !childHasEnded();) {
      const int restMilliseconds = Clock::now() - lastBusy < 2s ? 25 : 250;
      ::poll(watched.data(), watched.size(), isLimited ? restMilliseconds : -1);
      if (watched[0].revents) break;
      if (signalfd_siginfo death{}; deaths.readValue(death) && childHasEnded()) break;
      const double earlier = std::exchange(usage, measure()).processorSeconds;
      if (usage.processorSeconds != earlier) lastBusy = Clock::now();
      const auto passes = [](auto amount, auto limit) { return limit > 0 && amount > limit; };
      if (passes(usage.processes, limits.processes) || passes(usage.threads, limits.threads)) return Cause::Processes;
      if (passes(usage.memoryBytes, limits.memoryBytes)) return Cause::Memory;
      if (passes(usage.processorSeconds, limits.processorSeconds)) return Cause::ProcessorTime;
      if (passes(std::chrono::duration<double>(Clock::now() - begun).count(), limits.seconds)) return Cause::Time;
    }
    return std::nullopt;
  }

  Ending endAll() {
    if (orders_.endsGently) {
      // SIGTERM lets srun give its job back; SIGCONT lets a suspended process hear it.
      ::kill(child_, SIGTERM);
      ::kill(child_, SIGCONT);
      for (const auto last = Clock::now() + 2s; !childHasEnded() && Clock::now() < last;)
        std::this_thread::sleep_for(1ms);
    } else {
      ::kill(-child_, SIGKILL);
    }
    ::kill(child_, SIGKILL);
    int status = 0;
    ::waitpid(child_, &status, 0);
    // Each generation that left the group becomes the keeper's own once its parents are dead.
    for (std::vector<pid_t> orphans; !(orphans = childrenOf(::getpid())).empty();) {
      for (const pid_t orphan : orphans) {
        ::kill(-orphan, SIGKILL);
        ::kill(orphan, SIGKILL);
      }
      for (const pid_t orphan : orphans) ::waitpid(orphan, nullptr, 0);
    }
    return WIFSIGNALED(status) ? Ending{Cause::Signal, WTERMSIG(status)} : Ending{Cause::Exit, WEXITSTATUS(status)};
  }

 private:
  /// Reaps orphans, but not the child: until then its number, which is also its group's, cannot be another's.
  bool childHasEnded() const {
    while (true) {
      siginfo_t ended{};
      if (::waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) != 0 || ended.si_pid == child_) return true;
      if (ended.si_pid == 0) return false;
      ::waitpid(ended.si_pid, nullptr, 0);
    }
  }

  const FileDescriptor& owner_;
  const Orders orders_;
  pid_t child_ = 0;
};

int keep(char** arguments) {
  ::prctl(PR_SET_NAME, "warpglass-keep");
  const FileDescriptor owner(std::stoi(arguments[0]));
  const fs::path scratch = arguments[1];
  ::fcntl(owner.number(), F_SETFD, FD_CLOEXEC);
  // The keeper's own file. Any above it belong to a preloaded tool, such as compute-sanitizer, which needs them.
  ::close(owner.number() + 1);
  Orders orders;
  if (!owner.readValue(orders)) return 1;
  char** const variables = arguments + 2;
  for (int index = 0; index < orders.variables; ++index) ::putenv(variables[index]);

  Keeper keeper(owner, orders);
  const Started started = keeper.start(variables + orders.variables);
  // A stream ends only when its last copy is closed.
  for (int number = 0; number < owner.number(); ++number) ::close(number);
  owner.sendValue(started);
  if (started.error != 0) return 1;
  const std::optional<Cause> limit = keeper.watch();
  const Ending ending = keeper.endAll();
  const bool ownerLives = owner.sendValue(limit ? Ending{*limit, SIGKILL} : ending);
  if (std::error_code ignored; !ownerLives && !scratch.empty()) fs::remove_all(scratch, ignored);
  return 0;
}

}  // namespace
}  // namespace warpglass::keeper

int main(int count, char** words) { return count < 4 ? 2 : warpglass::keeper::keep(words + 1); }
