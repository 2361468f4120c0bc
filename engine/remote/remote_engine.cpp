#include "remote/calls.h"
#include "remote/connection.h"
#include "remote/engines.h"
#include "warpglass/command.h"

namespace warpglass {
namespace remote {
namespace {

class RemoteEngine final : public Engine {
 public:
  explicit RemoteEngine(const EngineOptions& options)
      : options_(options), command_(splitCommand(options.remoteCommand)) {
    if (command_.empty()) throw Refusal(say("The remote command is blank."), Culprit::Link);
  }

  void answer(const AnyCall& call, const Context& context) override {
    const std::shared_ptr<Connection> server = acquire();
    try {
      forward(call, *server, InputFiles::Attach, context);
    } catch (const Disconnected& lost) {
      release(server);
      if (lost.hadGreeted()) {
        throw Refusal(
            say("The link to “%1” was lost; the next run connects again. %2", options_.remoteCommand, lost.message()),
            Culprit::Link);
      }
      throw Refusal(say("“%1” gave no engine to work with. %2", options_.remoteCommand, lost.message()), Culprit::Link);
    } catch (...) {
      release(server);
      throw;
    }
    release(server);
  }

 private:
  std::shared_ptr<Connection> acquire() {
    std::shared_ptr<Connection> old;  // Waited for after the lock has gone.
    const std::scoped_lock lock(mutex_);
    if (!server_ || server_->isClosed()) {
      old = std::exchange(server_, std::make_shared<Connection>(command_, options_.silenceLimit));
    }
    ++callers_;
    return server_;
  }

  void release(const std::shared_ptr<Connection>& server) {
    const std::scoped_lock lock(mutex_);
    // Nobody waits for it any more, so its place in a queue is given up.
    if (--callers_ == 0 && !server->hasGreeted()) server->close();
  }

  const EngineOptions options_;
  const std::vector<std::string> command_;
  std::mutex mutex_;
  std::shared_ptr<Connection> server_;
  int callers_ = 0;
};

}  // namespace

std::unique_ptr<Engine> makeRemoteEngine(const EngineOptions& options) {
  return std::make_unique<RemoteEngine>(options);
}

}  // namespace remote

std::unique_ptr<Engine> makeEngine(const EngineOptions& options) {
  return options.remoteCommand.empty() ? remote::makeIsolatingEngine(makeLocalEngine(), options)
                                       : remote::makeRemoteEngine(options);
}

}  // namespace warpglass
