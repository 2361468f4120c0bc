#include "program/runtime/host_faults.h"

#include <algorithm>
#include <csignal>
#include <cstring>

#include "core/strings.h"
#include "program/runtime/call.h"
#include "program/runtime/races.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

constexpr Address kNearNullBytes = 1 << 16, kNearStackBytes = 1 << 20;

Text nameOfSignal(int signal) {
  const char* name = sigabbrev_np(signal);
  return name ? verbatim(std::string("SIG") + name) : toText(signal);
}

/// The processor does not tell an address that no page could have, so it is looked for in the registers.
std::vector<std::shared_ptr<Buffer>> deviceBuffersBehind(const Memory& memory, const wire::Fault& fault) {
  std::vector<std::shared_ptr<Buffer>> buffers;
  for (const Address address :
       fault.hasAddress != 0 ? std::span(&fault.address, 1) : std::span<const Address>(fault.registers)) {
    auto buffer = sim::addresses::isOfAllocation(address) ? memory.find(address) : nullptr;
    const bool isNear = buffer && buffer->offsetOf(address) >= -static_cast<std::int64_t>(kNearNullBytes) &&
                        buffer->offsetOf(address) <= 8 * buffer->size + static_cast<std::int64_t>(kNearNullBytes);
    if (isNear && std::ranges::count(buffers, buffer) == 0) buffers.push_back(std::move(buffer));
  }
  return buffers;
}

Finding hostAccess(const Session& session, std::vector<std::shared_ptr<Buffer>> buffers, const SourceLine& place) {
  // Of several, the line most likely names the one that it used.
  if (const SourceFile* file = buffers.size() > 1 ? session.sources.fileNamed(place.file) : nullptr) {
    std::string_view text = file->text;
    for (int line = 1; line < place.line; ++line) text = after(text, "\n");
    std::erase_if(buffers, [&](const auto& buffer) { return !contains(before(text, "\n"), buffer->name); });
  }
  const Text remedy =
      say("Copy it to or from an array of the host's with cudaMemcpy, or allocate it with cudaMallocManaged, which "
          "both sides can use. Only cudaFree may free it.");
  if (buffers.size() != 1) {
    return findingAt(place, FindingKind::HostAccess, Severity::Error,
                     say("The host accesses device memory, which only kernels and copies can reach."), remedy);
  }
  const Buffer& buffer = *buffers.front();
  Finding finding = findingAt(
      place, FindingKind::HostAccess, Severity::Error,
      buffer.isDeclared ? say("The host accesses %1, a variable that only kernels and copies can reach.", buffer.name)
                        : say("The host accesses %1, which %2 allocated on the device. Only kernels and copies can "
                              "reach that memory.",
                              buffer.name, describe(buffer.madeAt, place.file)),
      remedy, buffer.madeAt);
  finding.buffer = buffer.name;
  return finding;
}

Finding strayInShared(const Buffer& buffer, Address address, const SourceLine& place) {
  const std::int64_t offset = buffer.offsetOf(address);
  Finding finding = buffer.isLive() ? findingAt(place, FindingKind::OutOfBounds, Severity::Error,
                                                say("The host accesses byte %1 of %2, which has %3 bytes.",
                                                    grouped(offset), buffer.name, grouped(buffer.size)),
                                                say("Check the index, and the size that %1 allocates, which is in "
                                                    "bytes. Only cudaFree or cudaFreeHost may free it.",
                                                    describe(buffer.madeAt, place.file)),
                                                buffer.madeAt)
                                    : findingAt(place, FindingKind::UseAfterFree, Severity::Error,
                                                say("The host accesses %1, which %2 has freed.", buffer.name,
                                                    describe(*buffer.freedAt, place.file)),
                                                say("Free the memory only after its last use."), *buffer.freedAt);
  finding.buffer = buffer.name;
  finding.byteOffset = offset;
  return finding;
}

Finding badAccess(const wire::Fault& fault, const SourceLine& place) {
  Finding finding = crashBy(fault.signal, place);
  if (fault.hasAddress == 0) return finding;
  if (fault.address < kNearNullBytes) {
    finding.message = say("The program crashed with %1: the host used a null pointer.", nameOfSignal(fault.signal));
    finding.remedy = say("Set the pointer before using it, and check that malloc, fopen and their like succeeded.");
  } else if (fault.address - (fault.stackPointer - kNearNullBytes) < kNearStackBytes) {
    finding.message = say("The program crashed with %1: the host's stack overflowed, or an array on it was overrun.",
                          nameOfSignal(fault.signal));
    finding.remedy =
        say("Allocate large arrays with malloc or std::vector, since the stack holds about 8 MiB, and check that "
            "recursion ends.");
  }
  return finding;
}

/// False if it raced.
bool checkSharedAccess(Session& session, Channel& channel, Buffer& buffer, Stretch stretch, bool writes,
                       const SourceLine& place) {
  std::optional<Finding> race = raceWithHost(buffer, stretch, writes, place);
  if (!race) return true;
  session.findings.add(std::move(*race));
  buffer.pending.clear();
  session.watch.lift(buffer, channel);
  return false;
}

}  // namespace

Finding crashBy(int signal, const SourceLine& place) {
  Text remedy;
  switch (signal) {
    case SIGSEGV:
    case SIGBUS: remedy = say("Check the host's pointers and indices."); break;
    case SIGFPE: remedy = say("Check for a division of whole numbers by zero."); break;
    case SIGABRT:
      remedy =
          say("Its standard error has the cause: a failed assert, an exception that nothing caught, or damage to the "
              "heap from an overrun or a wrong free.");
      break;
    case SIGILL:
    case SIGTRAP: remedy = say("Check that each function that has a result returns one."); break;
    default: break;
  }
  return findingAt(place, FindingKind::Crash, Severity::Error,
                   say("The program crashed with %1.", nameOfSignal(signal)), remedy);
}

wire::Sequel judgeFault(Session& session, Channel& channel, const wire::Fault& fault, const SourceLine& place) {
  const bool ofMemory = fault.signal == SIGSEGV || fault.signal == SIGBUS;
  const bool inShared = ofMemory && fault.hasAddress != 0 && session.memory.isInShared(fault.address);
  const auto shared = inShared ? session.memory.find(fault.address) : nullptr;
  if (shared && shared->isLive() && fault.signal == SIGSEGV) {
    const std::int64_t offset = shared->offsetOf(fault.address);
    if (offset >= 0 && offset < roundUp(shared->size, pageBytes())) {
      const bool writes = fault.access == wire::Fault::Access::Write;
      if (checkSharedAccess(session, channel, *shared, {offset, offset + 1}, writes, place)) {
        return session.watch.admit(*shared, fault.address, channel);
      }
      return {wire::Sequel::Kind::Retry};
    }
  }
  session.crashed = true;
  const auto onDevice = ofMemory ? deviceBuffersBehind(session.memory, fault) : std::vector<std::shared_ptr<Buffer>>();
  session.findings.add(shared              ? strayInShared(*shared, fault.address, place)
                       : !onDevice.empty() ? hostAccess(session, onDevice, place)
                                           : badAccess(fault, place));
  return {wire::Sequel::Kind::Die};
}

void judgeTouch(Session& session, Channel& channel, const wire::Touch& touch, const SourceLine& place) {
  const auto buffer = session.memory.find(touch.address);
  if (!buffer || !buffer->isShared() || !buffer->isLive() || !buffer->holds(touch.address, 0)) return;
  const std::int64_t offset = buffer->offsetOf(touch.address);
  const Stretch stretch{offset, std::min(offset + sizeFrom(touch.bytes), buffer->size)};
  if (checkSharedAccess(session, channel, *buffer, stretch, touch.writes != 0, place))
    session.watch.open(*buffer, stretch, channel);
}

}  // namespace warpglass::runtime
