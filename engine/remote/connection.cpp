#include "remote/connection.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <array>

#include "core/process.h"

namespace warpglass::remote {
namespace {

using Clock = std::chrono::steady_clock;
using Chunk = std::array<char, 1 << 16>;

constexpr std::size_t kMaxLineBytes = 4096, kShownLineBytes = 300, kKeptRemarks = 3;

/// Removes a line from the front of `text`, if it holds a whole one.
std::optional<std::string> takeLine(std::string& text) {
  const std::size_t end = text.find('\n');
  if (end == std::string::npos && text.size() < kMaxLineBytes) return std::nullopt;
  std::string line = text.substr(0, end);
  text.erase(0, line.size() + 1);
  return line;
}

bool isReadable(const FileDescriptor& file) {
  pollfd watched{file.number(), POLLIN};
  return ::poll(&watched, 1, 0) > 0;
}

}  // namespace

Connection::Connection(std::vector<std::string> command, std::optional<std::chrono::milliseconds> silenceLimit)
    : silenceLimit_(silenceLimit),
      closeSignal_(::eventfd(0, EFD_CLOEXEC)),
      listener_(&Connection::live, this, std::move(command)) {}

Connection::~Connection() { close(); }

void Connection::close() {
  const std::scoped_lock lock(mutex_);
  closing_ = true;
  ::eventfd_write(closeSignal_.number(), 1);
}

bool Connection::isClosed() const {
  const std::scoped_lock lock(mutex_);
  return closing_;
}

bool Connection::hasGreeted() const {
  const std::scoped_lock lock(mutex_);
  return greeted_;
}

std::string Connection::call(std::uint64_t request, std::string body, const Context& context) {
  Lock lock(mutex_);
  awaitGreeting(lock, context);
  const std::uint64_t call = ++lastCall_;
  calls_[call];
  outbox_->send({{Heading::Kind::Request, call, request}, std::move(body)});
  Message message;
  try {
    while ((message = awaitMessage(lock, call, context)).heading.kind == Heading::Kind::Progress) {
      lock.unlock();
      context.report(decodeProgress(message.body));
      lock.lock();
    }
  } catch (...) {
    if (!lock) lock.lock();
    calls_.erase(call);
    if (outbox_) outbox_->send({{Heading::Kind::Stop, call}});
    throw;
  }
  calls_.erase(call);
  if (message.heading.kind == Heading::Kind::Failure) throwFailure(message.body);
  return std::move(message.body);
}

void Connection::awaitGreeting(Lock& lock, const Context& context) {
  const auto latestRemark = [&] { return remarks_.empty() ? std::string() : remarks_.back(); };
  while (!outbox_ || context.stop.stop_requested()) {
    if (ending_ || context.stop.stop_requested()) throwInterruption(context);
    const std::string shown = latestRemark();
    lock.unlock();
    context.report({Phase::Connect, 0, shown.empty() ? Text() : say("Waiting for the engine: %1", shown)});
    lock.lock();
    changed_.wait(lock, context.stop, [&] { return outbox_ || ending_ || latestRemark() != shown; });
  }
}

Message Connection::awaitMessage(Lock& lock, std::uint64_t call, const Context& context) {
  std::deque<Message>& arrived = calls_.at(call);
  changed_.wait(lock, context.stop, [&] { return !arrived.empty() || ending_; });
  if (arrived.empty() || context.stop.stop_requested()) throwInterruption(context);
  Message message = std::move(arrived.front());
  arrived.pop_front();
  return message;
}

void Connection::throwInterruption(const Context& context) const {
  context.throwIfStopped();
  throw Disconnected(*ending_, greeted_);
}

void Connection::live(std::vector<std::string> command) {
  Channel stream, errors;
  std::optional<Process> process;
  Text cause;
  try {
    stream = openChannel();
    errors = openChannel();
    process.emplace(ProcessOptions{.command = std::move(command),
                                   .descriptors = {{STDIN_FILENO, stream.theirs.number()},
                                                   {STDOUT_FILENO, stream.theirs.number()},
                                                   {STDERR_FILENO, errors.theirs.number()}},
                                   .sharesTerminal = true,  // ssh may ask for a password.
                                   .endsGently = true});
    stream.theirs = {};
    errors.theirs = {};
    const bool endedItself = listen(stream.ours, errors.ours);
    close();
    ::shutdown(stream.ours.number(), SHUT_RDWR);
    if (endedItself) process->waitFor(std::chrono::seconds(2));
    cause = describeEnding(process->end());
    for (int chunks = 0; chunks < 16 && isReadable(errors.ours) && overhear(errors.ours);) ++chunks;
    for (const std::string& unfinished : {banner_, errorText_}) remark(unfinished);
    const std::scoped_lock lock(mutex_);
    std::vector<Text> words;
    words.reserve(remarks_.size());
    for (const std::string& line : remarks_) words.push_back(verbatim(line));
    if (!words.empty()) cause = say("%1 Its last words: %2", cause, joined(words, " / "));
  } catch (const Refusal& refusal) {
    cause = refusal.message();
  } catch (const std::bad_alloc&) {
    cause = say("The host ran out of memory.");
  }
  std::unique_ptr<Outbox> outbox;
  {
    const std::scoped_lock lock(mutex_);
    closing_ = true;
    ending_ = std::move(cause);
    outbox = std::move(outbox_);
    changed_.notify_all();
  }
  ::shutdown(stream.ours.number(), SHUT_RDWR);  // Frees the outbox's thread, should it be stuck in a write.
}

/// True when the process closed its stream, and false when close() was called.
bool Connection::listen(const FileDescriptor& stream, const FileDescriptor& errors) {
  enum Watched { kStream, kErrors, kClose };
  std::array<pollfd, 3> watched{
      {{stream.number(), POLLIN}, {errors.number(), POLLIN}, {closeSignal_.number(), POLLIN}}};
  Clock::time_point lastHeard;
  Chunk chunk;
  while (true) {
    ::poll(watched.data(), watched.size(), silenceLimit_ ? 500 : -1);
    if (watched[kClose].revents) return false;
    if (watched[kErrors].revents && !overhear(errors)) watched[kErrors].fd = -1;
    if (watched[kStream].revents) {
      const ssize_t count = stream.readSome(chunk.data(), chunk.size());
      if (count <= 0) return true;
      const std::string_view bytes(chunk.data(), count);
      greeted_ ? inbox_.add(bytes) : findGreeting(bytes, stream);
      deliver();
      lastHeard = Clock::now();
    } else if (greeted_ && silenceLimit_ && Clock::now() - lastHeard > *silenceLimit_) {
      throw Refusal(say("Nothing came from it for %1.", duration(1e3 * static_cast<double>(silenceLimit_->count()))));
    }
    for (pollfd& one : watched) one.revents = 0;
  }
}

/// False at the end of the stream.
bool Connection::overhear(const FileDescriptor& errors) {
  Chunk chunk;
  const ssize_t count = errors.readSome(chunk.data(), chunk.size());
  if (count > 0) errorText_.append(chunk.data(), count);
  while (const auto line = takeLine(errorText_)) remark(*line);
  return count > 0;
}

void Connection::remark(std::string_view line) {
  std::string shown(line.substr(0, kShownLineBytes));
  std::erase_if(shown, [](unsigned char c) { return c < ' '; });
  if (shown.find_first_not_of(' ') == std::string::npos) return;
  const std::scoped_lock lock(mutex_);
  remarks_.push_back(std::move(shown));
  if (remarks_.size() > kKeptRemarks) remarks_.pop_front();
  changed_.notify_all();
}

void Connection::findGreeting(std::string_view bytes, const FileDescriptor& stream) {
  banner_ += bytes;
  while (const auto line = takeLine(banner_)) {
    const std::size_t start = line->find(kGreeting);
    if (start == std::string::npos) {
      remark(*line);
      continue;
    }
    if (start != 0 || line->ends_with('\r')) {
      throw Refusal(
          say("The command alters what the engine writes. Leave out options that add a terminal or labels, "
              "such as -t for ssh and --pty or --label for srun."));
    }
    if (const std::string theirs = line->substr(kGreeting.size()); theirs != protocolVersion()) {
      throw Refusal(say("It is Warpglass %1, and this is %2. Install the same version on both sides.", theirs,
                        protocolVersion()));
    }
    inbox_.add(std::exchange(banner_, {}));
    const std::scoped_lock lock(mutex_);
    remarks_.clear();
    greeted_ = true;
    outbox_ = std::make_unique<Outbox>(stream);
    changed_.notify_all();
  }
}

void Connection::deliver() {
  while (std::optional<Message> message = inbox_.take()) {
    const std::scoped_lock lock(mutex_);
    const auto call = calls_.find(message->heading.call);
    if (call == calls_.end()) continue;  // A heartbeat, or for a caller that stopped.
    call->second.push_back(std::move(*message));
    changed_.notify_all();
  }
}

}  // namespace warpglass::remote
