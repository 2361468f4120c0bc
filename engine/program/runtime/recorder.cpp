#include "program/runtime/recorder.h"

#include <algorithm>
#include <bit>
#include <span>

namespace warpglass::runtime {
namespace {

constexpr std::size_t kMaxListedStreams = 256, kMaxLinkedEvents = 1024;
/// Calls on different ones of the first so many allocations stay apart, so that a short loop shows each of them.
constexpr int kAllocationsToldApart = 32;

template <class... Part>
std::size_t likenessOfParts(std::size_t seed, const Part&... part) {
  constexpr std::size_t kOdd = 0x9e3779b97f4a7c15;
  ((seed = std::rotl(seed ^ std::hash<Part>()(part), 23) * kOdd + 1), ...);
  return seed;
}

int toldApart(const std::optional<int>& allocation) {
  return std::min(allocation.value_or(kAllocationsToldApart), kAllocationsToldApart);
}

}  // namespace

Recorder::Recorder() { run_.streams.push_back({"default"}); }

std::size_t Recorder::likenessOf(const ProgramCall& call) const {
  const std::size_t common = likenessOfParts(0, call.function, call.source.file, call.source.line, call.status,
                                             call.thread, call.stream.value_or(-1), toldApart(call.allocation));
  if (call.copy) {
    const int from = call.copy->from ? toldApart(call.copy->from->allocation) : -1;
    return likenessOfParts(common, from, toldApart(call.copy->to.allocation), call.copy->bytes);
  }
  return call.kind == ProgramCall::Kind::Launch ? likenessOfParts(common, call.detail) : common;
}

std::optional<int>& Recorder::callOf(const Reference& reference) {
  if (reference.kind == ProgramCall::Kind::Launch) return run_.launches[reference.index].call;
  ProgramAllocation& allocation = run_.allocations[reference.index];
  return reference.kind == ProgramCall::Kind::Free ? allocation.freedBy : allocation.madeBy;
}

void Recorder::add(ProgramCall call, Address recordedEvent) {
  run_.callsMade += !call.ofGraph;
  if (run_.calls.size() >= kMaxListedCalls) {
    ++run_.callsLeftOut;
    return;
  }
  const auto index = static_cast<int>(run_.calls.size());
  if (const std::optional<int> subject = call.launch ? call.launch : call.allocation) {
    const Reference reference{call.launch ? ProgramCall::Kind::Launch : call.kind, *subject};
    // A graph makes and frees the same allocation at each of its launches.
    if (!callOf(reference)) callOf(references_.emplace_back(reference)) = index;
  }
  if (recordedEvent != 0 && (eventCalls_.size() < kMaxLinkedEvents || eventCalls_.contains(recordedEvent))) {
    eventCalls_[recordedEvent] = index;
  }
  items_.push_back({likenessOf(call), index});
  run_.calls.push_back(std::move(call));
  while (extendRepeat() || startRepeat()) {
  }
}

void Recorder::freeWithNextCall(int allocation) {
  if (run_.calls.size() >= kMaxListedCalls || run_.allocations[allocation].freedBy) return;
  callOf(references_.emplace_back(Reference{ProgramCall::Kind::Free, allocation})) =
      static_cast<int>(run_.calls.size());
}

void Recorder::restamp(Item& item) const {
  item.likeness = likenessOfParts(0, run_.repeats[item.repeat].times);
  for (const std::size_t part : item.round) item.likeness = likenessOfParts(item.likeness, part);
}

bool Recorder::extendRepeat() {
  for (std::size_t length = 1; length <= std::min(kMaxFoldedRound, items_.size() - 1); ++length) {
    const std::size_t first = items_.size() - length;
    Item& repeat = items_[first - 1];
    if (repeat.round.size() != length) continue;
    if (!std::ranges::equal(repeat.round, std::span(items_).subspan(first), {}, {}, &Item::likeness)) continue;
    dropLastRound(first, repeat.firstCall);
    ++run_.repeats[repeat.repeat].times;
    restamp(repeat);
    return true;
  }
  return false;
}

bool Recorder::startRepeat() {
  for (std::size_t length = 1; length <= std::min(kMaxFoldedRound, items_.size() / 2); ++length) {
    const std::size_t second = items_.size() - length, first = second - length;
    if (items_[second - 1].likeness != items_.back().likeness) continue;
    const auto round = std::span(items_).subspan(first, length);
    if (!std::ranges::equal(round, std::span(items_).subspan(second), {}, &Item::likeness, &Item::likeness)) continue;
    Item repeat{.firstCall = items_[first].firstCall};
    for (const Item& item : round) repeat.round.push_back(item.likeness);
    dropLastRound(second, repeat.firstCall);
    repeat.repeat = run_.repeats.size();
    run_.repeats.push_back({repeat.firstCall, static_cast<int>(run_.calls.size()) - repeat.firstCall, 2});
    restamp(repeat);
    items_.resize(first);
    items_.push_back(std::move(repeat));
    return true;
  }
  return false;
}

void Recorder::dropLastRound(std::size_t firstItem, int firstCallOfRepeat) {
  const int cut = items_[firstItem].firstCall, shift = cut - firstCallOfRepeat;
  items_.resize(firstItem);
  run_.calls.resize(cut);
  while (!run_.repeats.empty() && run_.repeats.back().firstCall >= cut) run_.repeats.pop_back();
  for (auto reference = references_.rbegin(); reference != references_.rend() && *callOf(*reference) >= cut;
       ++reference) {
    *callOf(*reference) -= shift;
  }
  for (auto& [event, call] : eventCalls_) call -= call >= cut ? shift : 0;
}

std::optional<int> Recorder::callThatRecorded(Address event) const {
  const auto found = eventCalls_.find(event);
  return found != eventCalls_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<int> Recorder::add(ProgramAllocation allocation) {
  ++run_.allocationsMade;
  if (run_.allocations.size() >= kMaxListedAllocations) return std::nullopt;
  run_.allocations.push_back(std::move(allocation));
  return static_cast<int>(run_.allocations.size()) - 1;
}

std::optional<int> Recorder::add(ProgramStream stream) {
  if (run_.streams.size() >= kMaxListedStreams) return std::nullopt;
  run_.streams.push_back(std::move(stream));
  return static_cast<int>(run_.streams.size()) - 1;
}

int Recorder::add(ProgramLaunch launch) {
  run_.launches.push_back(std::move(launch));
  return static_cast<int>(run_.launches.size()) - 1;
}

ProgramRun Recorder::finish() {
  // An outer repeat is made after those in it.
  std::ranges::reverse(run_.repeats);
  std::ranges::stable_sort(run_.repeats, {}, &Repeat::firstCall);
  return std::move(run_);
}

}  // namespace warpglass::runtime
