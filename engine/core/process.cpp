#include "core/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>

namespace warpglass {
namespace {

struct Ends {
  FileDescriptor ours, theirs;
};

Ends connectedEnds() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Refusal(say("Cannot start another process: %1.", systemMessage()));
  }
  return {FileDescriptor(ends[0]), FileDescriptor(ends[1])};
}

/// posix_spawn cannot set the signal for a parent's death, and fork would stop OpenBLAS's threads in mid-work.
/// If the program cannot be run, the child writes errno to `report`.
pid_t spawn(char* const* arguments, int stream, int errors, int report) {
  const pid_t parent = ::getpid();
  const pid_t child = ::vfork();  // NOLINT(bugprone-unsafe-functions): the child makes only system calls.
  if (child != 0) return child;
  if (::prctl(PR_SET_PDEATHSIG, SIGTERM) == 0 && ::getppid() == parent && ::dup2(stream, STDIN_FILENO) >= 0 &&
      ::dup2(stream, STDOUT_FILENO) >= 0 && ::dup2(errors, STDERR_FILENO) >= 0) {
    ::execvp(arguments[0], arguments);
  }
  const int error = errno;
  ::_exit(::write(report, &error, sizeof error) < 0 ? 126 : 127);
}

}  // namespace

Process::Process(std::vector<std::string> command) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) arguments[i] = command[i].data();
  Ends stream = connectedEnds(), errors = connectedEnds(), report = connectedEnds();
  id_ = spawn(arguments.data(), stream.theirs.number(), errors.theirs.number(), report.theirs.number());
  if (id_ < 0) throw Refusal(say("Cannot start another process: %1.", systemMessage()));

  report.theirs = {};
  if (int error = 0; report.ours.readSome(reinterpret_cast<char*>(&error), sizeof error) > 0) {
    end(true);
    throw Refusal(say("Cannot start %1: %2.", command.front(), systemMessage(error)));
  }
  stream_ = std::move(stream.ours);
  errors_ = std::move(errors.ours);
}

bool Process::waitFor(int milliseconds) {
  for (int waited = 0; id_ > 0; ++waited) {
    if (::waitpid(id_, &status_, WNOHANG) != 0) id_ = 0;
    if (id_ == 0 || waited == milliseconds) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return id_ == 0;
}

Text Process::end(bool patiently) {
  constexpr int kGraceMilliseconds = 2000;
  if (stream_) ::shutdown(stream_.number(), SHUT_RDWR);
  // SIGTERM lets srun give its job back; SIGCONT lets a suspended process hear it.
  if (!waitFor(patiently ? kGraceMilliseconds : 0)) {
    ::kill(id_, SIGTERM);
    ::kill(id_, SIGCONT);
  }
  if (!waitFor(kGraceMilliseconds)) {
    ::kill(id_, SIGKILL);
    TEMP_FAILURE_RETRY(::waitpid(id_, &status_, 0));
    id_ = 0;
  }
  if (WIFSIGNALED(status_))
    return say("It was ended by signal %1 (%2).", WTERMSIG(status_), ::strsignal(WTERMSIG(status_)));
  return say("It ended with status %1.", WEXITSTATUS(status_));
}

}  // namespace warpglass
