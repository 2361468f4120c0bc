#include "program/supervisor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <future>

#include "core/stopwatch.h"

namespace warpglass::program {
namespace {

using namespace std::chrono_literals;
using Cause = Ending::Cause;

constexpr std::size_t kKeptOfEndlessOutput = 1 << 20, kWorthWakingBytes = 16 << 10;
constexpr int kWatchMilliseconds = 20;

/// One of the program's two streams. A pipe, since a socket cannot be opened again as /dev/stdout.
struct OutputStream {
  OutputStream() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Refusal(say("Cannot start another process: %1.", systemMessage()));
    ours = FileDescriptor(ends[0]);
    theirs = FileDescriptor(ends[1]);
    ::fcntl(ours.number(), F_SETFL, O_NONBLOCK);
  }

  /// The number of bytes that were waiting.
  std::size_t read() {
    std::array<char, 1 << 16> chunk;
    const ssize_t count = ours ? ours.readSome(chunk.data(), chunk.size()) : -1;
    if (count == 0) ours = {};
    if (count > 0) text.append(chunk.data(), count);
    return std::max<ssize_t>(count, 0);
  }

  std::string takeNews() { return text.substr(std::exchange(reported, text.size())); }

  FileDescriptor ours, theirs;
  std::string text;
  std::size_t reported = 0;
};

class InputCopier {
 public:
  const FileDescriptor& programsEnd() const { return channel_.theirs; }

  /// Never waits.
  void copySome() {
    if (pollfd ours{STDIN_FILENO, POLLIN}; unsent_.empty() && channel_.ours && ::poll(&ours, 1, 0) > 0) {
      unsent_.resize(1 << 16);
      unsent_.resize(std::max<ssize_t>(::read(STDIN_FILENO, unsent_.data(), unsent_.size()), 0));
      if (unsent_.empty()) channel_.ours = {};
    }
    if (unsent_.empty()) return;
    const ssize_t sent = ::send(channel_.ours.number(), unsent_.data(), unsent_.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    unsent_.erase(0, std::max<ssize_t>(sent, 0));
  }

 private:
  Channel channel_ = openChannel();
  std::string unsent_;
};

class Supervisor {
 public:
  Supervisor(Supervision supervision, const Context& context)
      : given_(std::move(supervision)), context_(context), process_(processOptions()) {
    output_.theirs = {};
    errors_.theirs = {};
    given_.socket = {};
  }

  Supervised run() {
    const std::stop_callback stopper(context_.stop, [this] { halt(); });
    std::future<bool> serving = std::async(std::launch::async, [this] { return serve(); });
    std::optional<Ending> ending;
    try {
      ending = watch(serving);
    } catch (...) {
      halt();
      throw;
    }
    const bool wasDismissed = serving.get();
    context_.throwIfStopped();
    if (ending->cause == Cause::Output) {
      for (OutputStream* stream : {&output_, &errors_}) stream->text = stream->text.substr(0, kKeptOfEndlessOutput);
    }
    return {wasDismissed ? std::nullopt : ending, std::move(output_.text), std::move(errors_.text)};
  }

 private:
  ProcessOptions processOptions() const {
    ProcessOptions options = given_.process;
    options.limits = given_.limits.process;
    if (input_) options.descriptors[STDIN_FILENO] = input_->programsEnd().number();
    options.descriptors.insert({{STDOUT_FILENO, output_.theirs.number()},
                                {STDERR_FILENO, errors_.theirs.number()},
                                {kProgramsSocket, given_.socket.number()}});
    return options;
  }

  void halt() {
    process_.kill();
    halt_.request_stop();
  }

  bool serve() {
    try {
      const bool dismisses = given_.serve({halt_.get_token(), context_.onProgress});
      if (dismisses) process_.kill();
      return dismisses;
    } catch (...) {
      process_.kill();
      throw;
    }
  }

  /// Returns once both the program and the serving of it have ended.
  Ending watch(const std::future<bool>& serving) {
    std::optional<Ending> ending;
    while (!ending) {
      std::array<pollfd, 3> watched{
          {{process_.endSignal().number(), POLLIN}, {output_.ours.number(), POLLIN}, {errors_.ours.number(), POLLIN}}};
      ::poll(watched.data(), watched.size(), kWatchMilliseconds);
      if (input_) input_->copySome();
      // Waking for each line would cost a talkative program more than its printing does.
      if (output_.read() + errors_.read() < kWorthWakingBytes) ::poll(watched.data(), 1, 1);
      if (const std::optional<Cause> limit = limitPassed()) {
        halt();
        process_.end();
        ending = {*limit, SIGKILL};
      } else if (watched[0].revents) {
        ending = process_.end();
      }
      if (clock_.microseconds() - lastReportUs_ > 1000.0 * kWatchMilliseconds) reportOutput();
    }
    while (!printedTooMuch() && output_.read() + errors_.read() > 0) {
    }
    reportOutput();

    // A program may end before the work that it queued, which is still worth checking; but not if it was killed.
    if (ending->cause != Cause::Exit && ending->cause != Cause::Signal) halt();
    while (serving.wait_for(20ms) != std::future_status::ready) {
      const double limit = given_.limits.process.seconds;
      if (limit > 0 && clock_.microseconds() > limit * 1e6 && halt_.request_stop()) ending = {Cause::Time, SIGKILL};
    }
    return *ending;
  }

  bool printedTooMuch() const { return output_.text.size() + errors_.text.size() > given_.limits.outputBytes; }

  std::optional<Cause> limitPassed() {
    if (printedTooMuch()) return Cause::Output;
    const double nowUs = clock_.microseconds();
    if (const double passedUs = nowUs - lastLookUs_; passedUs > 1000.0 * kWatchMilliseconds) {
      if (waitsForInput()) excusedUs_ += passedUs;
      lastLookUs_ = nowUs;
    }
    const double ownSeconds = (lastLookUs_ - excusedUs_) / 1e6 - given_.secondsServing();
    return ownSeconds > given_.hostSeconds ? std::optional(Cause::ProcessorTime) : std::nullopt;
  }

  bool waitsForInput() const {
    if (!given_.process.sharesTerminal) return false;
    std::string call;
    std::getline(std::ifstream(fmt::format("/proc/{}/syscall", process_.id())), call);
    return call.starts_with(fmt::format("{} 0x0 ", SYS_read));
  }

  /// A slow reader, such as a pager, holds the program up through no fault of its own.
  void reportOutput() {
    const Progress news{.phase = Phase::Program, .output = output_.takeNews(), .errors = errors_.takeNews()};
    if (news.output.empty() && news.errors.empty()) return;
    const double beforeUs = clock_.microseconds();
    context_.report(news);
    lastReportUs_ = clock_.microseconds();
    excusedUs_ += lastReportUs_ - beforeUs;
  }

  Supervision given_;
  const Context& context_;
  OutputStream output_, errors_;
  std::unique_ptr<InputCopier> input_ = given_.copiesInput ? std::make_unique<InputCopier>() : nullptr;
  Process process_;
  std::stop_source halt_;
  const Stopwatch clock_;
  double lastReportUs_ = 0, lastLookUs_ = 0, excusedUs_ = 0;
};

}  // namespace

Supervised supervise(Supervision supervision, const Context& context) {
  context.step(Phase::Program, 0);
  return Supervisor(std::move(supervision), context).run();
}

std::optional<Finding> findingOfLimit(const Ending& ending, const ProgramLimits& limits, double hostSeconds) {
  const auto error = [](FindingKind kind, Text message, Text remedy) {
    return Finding{kind, Severity::Error, std::move(message), std::move(remedy)};
  };
  switch (ending.cause) {
    case Cause::Exit:
    case Cause::Signal: break;
    case Cause::ProcessorTime:
      return error(
          FindingKind::Timeout,
          say("The program was still running after %1 seconds of its own, and was ended.", hostSeconds),
          say("Look for a loop that never ends, or a wait that nothing answers. If it only needs longer, raise "
              "the timeout."));
    case Cause::Time:
      return error(FindingKind::Timeout,
                   say("The whole run took more than %1 seconds, and was ended.", limits.process.seconds),
                   say("Give the program a smaller problem or fewer repeats, or raise --time-limit."));
    case Cause::Memory:
      return error(FindingKind::Crash,
                   say("The program took more than %1 of the host's memory, and was ended.",
                       byteSize(static_cast<double>(limits.process.memoryBytes))),
                   say("Look for a loop that allocates and never frees, or give it a smaller problem."));
    case Cause::Processes:
      return error(FindingKind::Crash,
                   say("The program had more than %1 processes or %2 threads at once, and was ended.",
                       limits.process.processes, limits.process.threads),
                   say("Look for a fork in a loop, or a child that goes on into its parent's code."));
    case Cause::Output:
      return error(FindingKind::Crash,
                   say("The program printed more than %1, and was ended. The first %2 of each stream is kept.",
                       byteSize(static_cast<double>(limits.outputBytes)), byteSize(kKeptOfEndlessOutput)),
                   say("Look for a loop that prints without end. Write large results to a file."));
  }
  return std::nullopt;
}

}  // namespace warpglass::program
