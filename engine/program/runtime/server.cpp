#include "program/runtime/server.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>

#include "../../../stand_in/packets.h"
#include "program/runtime/allocation.h"
#include "program/runtime/functions.h"
#include "program/runtime/host_faults.h"
#include "simulated/simulator_session.h"

namespace warpglass::runtime {
namespace {

/// Each takes one of the engine's descriptors.
constexpr std::size_t kMaxHostThreads = 512;

struct TooManyThreads {};
struct OtherVersion {};

template <class T>
T onlyArgumentOf(const Request& request) {
  T value{};
  if (request.arguments.size() != sizeof value) throw Garbled();
  std::memcpy(&value, request.arguments.data(), sizeof value);
  return value;
}

}  // namespace

class Server::State {
 public:
  explicit State(ServerOptions options) : session(std::move(options)) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) refuseSocket();
    door_ = FileDescriptor(ends[0]);
    programsDoor = FileDescriptor(ends[1]);
    if (!wire::Packet().send(door_.number(), session.memory.sharedFile().number())) refuseSocket();
    session.serveDuringCallback = [this](HostThread& thread) {
      thread.inCallback = true;
      while (thread.inCallback && !thread.gone) serveOnce();
      if (thread.gone) throw Hangup();
    };
  }

  Ending serve() {
    try {
      while (door_ || !threads_.empty()) serveOnce();
      return Ending::Closed;
    } catch (const Stopped&) {
      return Ending::Stopped;
    } catch (const ReachedLastLaunch&) {
      return Ending::LastLaunch;
    } catch (const Garbled&) {
      return breakOff(
          FindingKind::Crash, say("The program has damaged its link to the simulator."),
          say("Check its host code for writes through stray pointers, and to descriptors that it did not open."));
    } catch (const OtherVersion&) {
      return breakOff(FindingKind::Unsupported,
                      say("The program has loaded the library of another version of Warpglass."),
                      say("Build it again."));
    } catch (const TooManyThreads&) {
      return breakOff(FindingKind::Unsupported,
                      say("More than %1 of the host's threads use CUDA at once.", kMaxHostThreads),
                      say("Use fewer threads."));
    }
  }

  Session session;
  FileDescriptor programsDoor;

 private:
  [[noreturn]] static void refuseSocket() {
    throw Refusal(say("No socket could be made for the program (%1).", systemMessage()));
  }

  Ending breakOff(FindingKind kind, Text message, Text remedy) {
    session.findings.add(findingAt({}, kind, Severity::Error, std::move(message), std::move(remedy)));
    return Ending::Broken;
  }

  /// The door comes first, so that the program's code is known before any call from it.
  void serveOnce() {
    session.context.throwIfStopped();
    const std::vector<std::shared_ptr<HostThread>> threads = threads_;
    std::vector<pollfd> waiting{{.fd = door_.number(), .events = POLLIN}};
    for (const auto& thread : threads) waiting.push_back({.fd = thread->channel.descriptor(), .events = POLLIN});
    const bool hasUnread = std::ranges::any_of(threads, [](const auto& thread) { return thread->channel.hasUnread(); });
    poll(waiting.data(), waiting.size(), hasUnread ? 0 : kStopPollMilliseconds);
    if (waiting.front().revents != 0) return answerDoor();
    // Only one, since serving it may serve the others too. They take turns.
    for (std::size_t count = 0; count < threads.size(); ++count) {
      const std::size_t index = ++turn_ % threads.size();
      if (waiting[index + 1].revents != 0 || threads[index]->channel.hasUnread()) return serveThread(threads[index]);
    }
  }

  void answerDoor() {
    wire::Packet packet;
    int number = -1;
    const ssize_t bytes = packet.receive(door_.number(), number);
    FileDescriptor sent(number);
    if (bytes < 0 && errno == EAGAIN) return;
    if (bytes <= 0) {
      door_ = {};
      return;
    }
    if (bytes == sizeof packet.knock && packet.knock.version != wire::kVersion) throw OtherVersion();
    if (bytes != sizeof packet.knock || !sent) throw Garbled();
    if (packet.knock.kind == wire::Knock::Kind::Code) return session.sources.addCode(packet.knock, std::move(sent));
    if (threads_.size() >= kMaxHostThreads) throw TooManyThreads();
    if (threadsSeen_ == 0) session.memory.setSharedBase(packet.knock.base);
    threads_.push_back(
        std::make_shared<HostThread>(HostThread{{std::move(sent), session.context.stop}, threadsSeen_++}));
  }

  void serveThread(const std::shared_ptr<HostThread>& thread) {
    try {
      const Request request = thread->channel.receive();
      if (request.kind == wire::Message::Kind::Returned) {
        if (!std::exchange(thread->inCallback, false)) throw Garbled();
        return;
      }
      const Functions::Returned returned = answer(*thread, request);
      thread->channel.answer(returned, session.watch.isWatching());
    } catch (const Hangup&) {
      thread->gone = true;
      std::erase(threads_, thread);
    }
  }

  Functions::Returned answer(HostThread& thread, const Request& request) {
    if (request.kind == wire::Message::Kind::Call) {
      Functions::Returned returned = dispatch(session, thread, request);
      session.watch.update(thread.channel);
      return returned;
    }
    const SourceLine place = session.sources.lineOf(request.frames);
    if (request.kind == wire::Message::Kind::Fault) {
      return Functions::bytesOf(judgeFault(session, thread.channel, onlyArgumentOf<wire::Fault>(request), place));
    }
    judgeTouch(session, thread.channel, onlyArgumentOf<wire::Touch>(request), place);
    return {};
  }

  FileDescriptor door_;
  std::vector<std::shared_ptr<HostThread>> threads_;
  int threadsSeen_ = 0;
  std::size_t turn_ = 0;
};

Server::Server(ServerOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Server::~Server() = default;

FileDescriptor Server::takeProgramsSocket() { return std::move(state_->programsDoor); }

Server::Ending Server::serve(const Context& context) {
  state_->session.context = context;
  return state_->serve();
}

std::chrono::duration<double> Server::busy() const { return state_->session.clock.total(); }

Recording Server::finish(const Exit& exit, const Context& context) {
  Session& session = state_->session;
  session.context = context;
  if (exit.signal && !session.crashed) session.findings.add(crashBy(*exit.signal, {}));
  Recording recording;
  session.launches.finish(recording);
  recording.estimate = session.timeline.whole();
  session.times.addNotes();
  // After an error, these would be only its consequences.
  if (exit.byItself && !session.findings.hasError()) adviseOnWhatIsLeft(session);
  if (session.findings.overflowed())
    session.note(say("Only the first %1 errors and as much advice are listed.", kMaxFindingsOfSeverity));

  recording.device = simulatorDevice(*session.options.card);
  recording.device.memoryBytes = session.memory.capacityBytes();
  recording.run = session.recorder.finish();
  recording.run.files = session.sources.files();
  recording.run.peakDeviceBytes = session.memory.peakBytes();
  recording.findings = session.findings.finish();
  recording.notes = std::move(session.notes);
  return recording;
}

}  // namespace warpglass::runtime
