#include "faults.h"

#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>

#include "engine_link.h"

namespace warpglass::stand_in {
namespace {

/// The pages that are open for one instruction, which may touch several.
thread_local wire::Sequel opened[4];
thread_local std::size_t openedCount = 0;

#if defined(__x86_64__)
constexpr greg_t kTrapFlag = 0x100, kPageFault = 14, kWasWrite = 2;

void describe(const mcontext_t& machine, wire::Fault& fault) {
  std::copy_n(machine.gregs, std::size(fault.registers), fault.registers);
  fault.stackPointer = machine.gregs[REG_RSP];
  if (machine.gregs[REG_TRAPNO] != kPageFault) return;
  fault.access = (machine.gregs[REG_ERR] & kWasWrite) != 0 ? wire::Fault::Access::Write : wire::Fault::Access::Read;
}

bool setStepping(mcontext_t& machine, bool on) {
  machine.gregs[REG_EFL] = on ? machine.gregs[REG_EFL] | kTrapFlag : machine.gregs[REG_EFL] & ~kTrapFlag;
  return true;
}
#else
void describe(const mcontext_t&, wire::Fault&) {}
bool setStepping(mcontext_t&, bool) { return false; }
#endif

void die(int signal) {
  if (ftrylockfile(stdout) == 0) fflush_unlocked(stdout);
  std::signal(signal, SIG_DFL);
  raise(signal);
}

void onFault(int signal, siginfo_t* cause, void* context) {
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  if (signal == SIGTRAP && openedCount > 0) {
    for (const wire::Sequel& step : std::span(opened, openedCount)) protect(step.page, getpagesize(), step.protection);
    openedCount = 0;
    setStepping(machine, false);
    return;
  }
  const bool ofMemory = (signal == SIGSEGV || signal == SIGBUS) && cause->si_code > 0;
  if (ofMemory) abandonAttempt();

  wire::Fault fault{.signal = signal, .hasAddress = ofMemory && cause->si_code != SI_KERNEL};
  if (fault.hasAddress != 0) fault.address = reinterpret_cast<std::uint64_t>(cause->si_addr);
  if (ofMemory) describe(machine, fault);
  Stack stack;
  stack.capture();
  wire::Sequel sequel;
  ask(wire::Message::Kind::Fault, {}, stack, std::as_bytes(std::span(&fault, 1)),
      std::as_writable_bytes(std::span(&sequel, 1)));

  if (sequel.kind == wire::Sequel::Kind::Die) die(signal);
  if (sequel.kind == wire::Sequel::Kind::Step && openedCount < std::size(opened) && setStepping(machine, true)) {
    opened[openedCount++] = sequel;
  }
}

}  // namespace

void catchFaults() {
  struct sigaction action{};
  action.sa_sigaction = onFault;
  // A jump out of the handler must leave the signal unblocked.
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP}) sigaction(signal, &action, nullptr);
}

}  // namespace warpglass::stand_in
