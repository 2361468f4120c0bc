#include "program/runtime/library_calls.h"

#include "program/runtime/copies.h"
#include "program/runtime/library_operands.h"

namespace warpglass::runtime {
namespace {

class LibraryCaller final : public library::Caller {
 public:
  explicit LibraryCaller(Call& call) : call_(call) {}

  /// What the runtime had against the call, which knows more of the cause than the library does.
  const std::optional<Failure>& failure() const { return failure_; }

  void read(Address from, std::span<std::byte> bytes) override {
    if (!attempt([&] { call_.read(from, bytes); })) throwUnreachable();
  }
  void write(Address to, std::span<const std::byte> bytes) override {
    if (!attempt([&] { call_.write(to, bytes); })) throwUnreachable();
  }
  Address keep(std::string_view text) override { return call_.keep(text); }
  void print(std::string_view text) override { call_.channel().print(text, false); }

  bool enqueue(Address stream, library::Work work) override {
    return attempt([&] {
      if (call_.session.hostKnowsOfFault) fail(call_.session.fault, {});
      submit(call_, call_.stream(stream),
             LibraryWork{[work = std::move(work)](Turn& turn) { runOnOperands(turn, work); }});
    });
  }

  bool wait(Address stream) override {
    return attempt([&] { call_.waitFor(*call_.stream(stream)); });
  }

  bool copy(const library::Copy& copy) override {
    const CopyWork work{{copy.to, copy.toPitchBytes}, {copy.from, copy.fromPitchBytes}, {copy.rowBytes, copy.rows}};
    const bool uploads = copy.direction == library::Copy::Direction::ToDevice;
    return attempt([&] {
      submitCopy(call_, work, uploads ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost,
                 copy.waits ? std::nullopt : std::optional(copy.stream));
    });
  }

 private:
  template <class Action>
  bool attempt(const Action& action) {
    try {
      action();
      return true;
    } catch (const Failure& failure) {
      failure_ = failure;
      return false;
    }
  }

  [[noreturn]] void throwUnreachable() {
    if (failure_ && failure_->kind == FindingKind::HostAccess && call_.function.starts_with("cublas")) {
      failure_->remedy =
          say("Pass the address of a variable of the host's. Or else call cublasSetPointerMode with "
              "CUBLAS_POINTER_MODE_DEVICE first.");
    }
    throw library::Unreachable();
  }

  Call& call_;
  std::optional<Failure> failure_;
};

void reportAnswer(Call& call, const library::Answer& answer, const std::optional<Failure>& failure) {
  using Kind = library::Answer::Kind;
  if (answer.kind == Kind::Lacking) {
    const Text lacking = say("The simulator does not support %1.", call.function);
    return call.report(FindingKind::Unsupported, Severity::Error,
                       answer.why.empty()
                           ? lacking
                           : say("The simulator cannot compute this call of %1. %2", call.function, answer.why),
                       say("Run the program on a GPU, or do without it."));
  }
  // A failure with no words passes on a fault that has its finding.
  if (failure && failure->why.empty()) return;
  call.report(failure ? failure->kind : FindingKind::FailedCall,
              answer.kind == Kind::NotSupported ? Severity::Advice : Severity::Error,
              say("%1 fails with %2. %3", call.function, answer.status, failure ? failure->why : answer.why),
              failure ? failure->remedy : say("Change the call's arguments, and check the status that it returns."));
}

}  // namespace

Functions::Returned serveLibraryCall(Call& call, std::string_view symbol, std::span<const std::byte> arguments) {
  LibraryCaller caller(call);
  const library::Answer answer = call.session.libraries.call(symbol, arguments, caller);
  call.entry.status = answer.status;
  call.entry.failed = answer.kind != library::Answer::Kind::Success;
  if (call.entry.failed) reportAnswer(call, answer, caller.failure());
  return Functions::bytesOf(answer.returned);
}

}  // namespace warpglass::runtime
