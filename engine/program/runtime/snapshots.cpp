#include "program/runtime/snapshots.h"

#include <algorithm>
#include <cstring>

#include "core/arithmetic.h"
#include "program/runtime/kernels.h"
#include "program/runtime/launch_findings.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

/// What a buffer's description and bookkeeping take in a kept launch.
constexpr std::int64_t kBytesForEachBuffer = 512;
/// No allocation is larger. So a word further than this from the start of a slot's is data, and no pointer.
constexpr std::uint64_t kFurthestIntoSlot = std::uint64_t{1} << 36;
/// Nor is one beyond so many slots taken for a pointer: from there on, pairs of small floats look the same.
constexpr std::uint64_t kSlotsSearched = 1 << 21;

Snapshot snapshotOf(std::span<const std::byte> bytes) {
  if (bytes.empty()) return {};
  const bool allZeros =
      bytes.front() == std::byte{0} && std::memcmp(bytes.data(), bytes.data() + 1, bytes.size() - 1) == 0;
  return allZeros ? Snapshot::zeros(std::ssize(bytes)) : Snapshot::of(bytes);
}

bool isVariable(const sim::Allocation& allocation) {
  return allocation.kind == sim::Allocation::Kind::Variable || allocation.kind == sim::Allocation::Kind::Constant;
}

}  // namespace

void Snapshots::noteChange(int number) {
  current_.erase(number);
  everChanged_.insert(number);
}

void Snapshots::noteRelease(int number) {
  current_.erase(number);
  everChanged_.erase(number);
}

Snapshots::Current* Snapshots::stillCurrent(const sim::Allocation& allocation) {
  const auto found = current_.find(allocation.number);
  if (found == current_.end()) return nullptr;
  // The host writes what it shares, and kernels free the heap's blocks, without a word.
  const bool changesUnseen =
      !sim::addresses::isOfAllocation(allocation.address) || allocation.kind == sim::Allocation::Kind::Heap;
  const std::span<const std::byte> then = found->second.bytes.bytes(), now = allocation.bytes;
  if (!changesUnseen ||
      (then.size() == now.size() && (now.empty() || std::memcmp(then.data(), now.data(), now.size()) == 0))) {
    return &found->second;
  }
  current_.erase(found);
  return nullptr;
}

Snapshots::Current& Snapshots::current(const sim::Allocation& allocation) {
  if (Current* known = stillCurrent(allocation)) return *known;
  return current_[allocation.number] = {snapshotOf(allocation.bytes), snapshotOf(allocation.written)};
}

Snapshots::Taken Snapshots::take(const sim::Allocation& allocation) {
  Taken taken{{.address = allocation.address, .kind = allocation.kind, .freed = allocation.freed}, allocation.number};
  taken.buffer.description.name = allocation.name;
  const Current& now = allocation.freed ? Current() : current(allocation);
  taken.buffer.before = now.bytes;
  taken.buffer.written = now.written;
  taken.isPaid = now.isPaid;
  return taken;
}

std::vector<Address> Snapshots::pointeesIn(std::span<const std::byte> bytes) const {
  using namespace sim::addresses;
  std::unordered_set<Address> seen;
  std::vector<Address> pointees;
  const Address page = pageBytes();
  Address lastSeen = 0;
  for (std::size_t offset = 0; offset + sizeof(Address) <= bytes.size(); offset += sizeof(Address)) {
    Address word = 0;
    std::memcpy(&word, bytes.data() + offset, sizeof word);
    const bool isOfDevice = slotOf(word) < kSlotsSearched;
    if (isOfDevice ? word - slotBase(slotOf(word)) >= kFurthestIntoSlot : !memory_.isInShared(word)) continue;
    const Address place = isOfDevice ? slotBase(slotOf(word)) : word / page * page;
    if (place != std::exchange(lastSeen, place) && seen.insert(place).second) pointees.push_back(place);
  }
  return pointees;
}

std::optional<std::vector<Snapshots::Taken>> Snapshots::takeBefore(const KernelWork& work, std::int64_t room,
                                                                   const Context& context) {
  const auto costOfTaking = [&](const sim::Allocation& allocation) {
    const Current* known = stillCurrent(allocation);
    return kBytesForEachBuffer +
           (known && *known->isPaid ? 0 : std::ssize(allocation.bytes) + std::ssize(allocation.written));
  };
  // Or each round of a loop would copy its first buffers, only to find no room for the last.
  std::unordered_set<int> seen;
  std::int64_t ofArguments = 0;
  for (const Address word : room < kSaturated ? wordsOf(work.parameters) : std::vector<Address>()) {
    const auto allocation = memory_.device().find(word);
    if (allocation && seen.insert(allocation->number).second) ofArguments += costOfTaking(*allocation);
  }
  if (ofArguments > room) return std::nullopt;

  seen.clear();
  std::vector<Taken> taken;
  const auto follow = [&](std::vector<Address> pointers, bool areVariables) {
    const std::size_t roots = pointers.size();
    for (std::size_t next = 0; next < pointers.size(); ++next) {
      const auto allocation = memory_.device().find(pointers[next]);
      if (!allocation || !seen.insert(allocation->number).second) continue;
      context.throwIfStopped();
      room -= costOfTaking(*allocation);
      if (room < 0) return false;
      taken.push_back(take(*allocation));
      taken.back().isVariableAtRest =
          areVariables && next < roots && isVariable(*allocation) && !everChanged_.contains(allocation->number);
      if (allocation->freed) continue;
      Current& now = current_.at(allocation->number);
      if (!now.pointees) now.pointees = pointeesIn(now.bytes.bytes());
      pointers.insert(pointers.end(), now.pointees->begin(), now.pointees->end());
    }
    return true;
  };
  std::vector<Address> variables;
  for (const sim::GlobalVariable& variable : work.kernel->unit->module->variables())
    variables.push_back(variable.address);
  if (!follow(wordsOf(work.parameters), false) || !follow(std::move(variables), true)) return std::nullopt;
  return taken;
}

bool Snapshots::completeAfter(std::vector<Taken>& taken, const sim::Outcome& outcome) {
  std::erase_if(taken, [&](const Taken& variable) {
    return variable.isVariableAtRest && !outcome.buffersRead.contains(variable.number) &&
           !outcome.buffersWritten.contains(variable.number);
  });
  std::unordered_set<int> numbers;
  for (Taken& one : taken) {
    numbers.insert(one.number);
    one.buffer.description.role = outcome.buffersWritten.contains(one.number) ? Role::InOut : Role::Input;
  }
  for (const std::set<int>* touched : {&outcome.buffersWritten, &outcome.buffersRead}) {
    for (const int number : *touched) {
      const auto allocation = numbers.contains(number) ? nullptr : memory_.device().numbered(number);
      // A block of the heap that was not there before is the launch's own.
      if (!allocation || allocation->kind == sim::Allocation::Kind::Heap) continue;
      if (touched == &outcome.buffersWritten) return false;
      taken.push_back(take(*allocation));
    }
  }
  return true;
}

std::int64_t Snapshots::costOf(const std::vector<Taken>& taken) {
  std::int64_t bytes = 0;
  for (const Taken& one : taken) {
    bytes += kBytesForEachBuffer + (*one.isPaid ? 0 : one.buffer.before.size() + one.buffer.written.size());
  }
  return bytes;
}

std::int64_t Snapshots::keep(std::vector<Taken>& taken, std::int64_t room) {
  std::int64_t bytes = costOf(taken);
  for (Taken& one : taken) {
    *one.isPaid = true;
    if (!one.buffer.description.isWritten()) one.buffer.after = one.buffer.before;
    const auto allocation = one.buffer.after ? nullptr : memory_.device().numbered(one.number);
    if (!allocation || allocation->freed) continue;
    const std::int64_t more = std::ssize(allocation->bytes) + std::ssize(allocation->written);
    if (bytes + more > room) continue;
    bytes += more;
    const Current& now = current(*allocation);
    *now.isPaid = true;
    one.buffer.after = now.bytes;
  }
  return bytes;
}

}  // namespace warpglass::runtime
