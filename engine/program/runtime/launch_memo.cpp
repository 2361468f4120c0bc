#include "program/runtime/launch_memo.h"

#include <algorithm>

#include "program/runtime/session.h"

namespace warpglass::runtime {
namespace {

/// A kernel that keeps meeting new data is unlikely to repeat. Earlier the first number of such launches in a row, what
/// it writes is copied only once it has repeated; past the second, only two launches in each so many are looked up.
constexpr std::int64_t kMissesSaved = 4, kMissesLookedUp = 256, kMissesBetweenTries = 32;
constexpr std::int64_t kBytesOfBookkeeping = 512;

std::optional<ByteSet> storesIn(const std::optional<LaunchFootprints>& footprints, int number) {
  if (!footprints || !footprints->ofBuffers.contains(number)) return std::nullopt;
  const Footprint& footprint = footprints->ofBuffers.at(number);
  ByteSet stores = footprint.written | footprint.signalled;
  const bool isExact = !stores.isFull() && !footprint.written.isFull() && !footprint.signalled.isFull();
  return isExact && !stores.empty() ? std::optional(std::move(stores)) : std::nullopt;
}

std::int64_t bytesToHold(const ByteSet& set) { return std::ssize(set.stretches()) * std::int64_t{sizeof(Stretch)}; }

}  // namespace

std::set<int> numbersTouchedBy(const sim::Outcome& outcome) {
  std::set<int> touched = outcome.buffersRead;
  touched.insert(outcome.buffersWritten.begin(), outcome.buffersWritten.end());
  return touched;
}

LaunchEffects LaunchMemo::run(const Launch& launch, const std::function<LaunchEffects()>& simulate) {
  const KernelWork& work = launch.work;
  Experience& experience = kernels_[work.kernel.get()];
  const auto runAnew = [&] {
    LaunchEffects effects = simulateAndNoteChanges(simulate);
    experience.instructionsOfThread =
        static_cast<double>(effects.outcome.instructions) / static_cast<double>(work.shape.threads());
    ++experience.missesInRow;
    return effects;
  };
  const CallKey key{work.kernel.get(), figuresOf(work.shape), work.cooperative, work.parameters};
  const auto known = calls_.find(key);
  if (!isWorthLookingUp(launch, experience, known != calls_.end())) return runAnew();

  Inventory inventory;
  for (const auto& buffer : launch.given) takeStock(buffer, inventory);
  bool hasRepeated = false;
  if (known != calls_.end()) {
    for (const Earlier& earlier : known->second.launches) {
      for (const Trace& trace : earlier.traces) takeStock(trace.buffer.lock(), inventory);
      Fit fit = fitOf(earlier, inventory);
      if (launch.needsFootprints && !earlier.effects.footprints) fit = std::min(fit, Fit::LacksBytes);
      hasRepeated |= fit != Fit::None;
      if (fit != Fit::Whole) continue;
      for (const Trace& trace : earlier.traces) {
        if (trace.writes) restore(trace, inventory.at(trace.buffer.lock()->number).digest);
      }
      noteUse(*known);
      experience.missesInRow = 0;
      ++session_.recorder.run().launchesReused;
      return earlier.effects;
    }
  }
  LaunchEffects effects = runAnew();
  if (std::optional<Earlier> earlier = earlierOf(effects, inventory)) {
    if (hasRepeated || experience.missesInRow <= kMissesSaved) save(*earlier);
    remember(key, std::move(*earlier));
  }
  return effects;
}

bool LaunchMemo::isWorthLookingUp(const Launch& launch, const Experience& experience, bool isKnown) const {
  if (!launch.work.kernel->isSelfContained) return false;
  if (experience.missesInRow > kMissesLookedUp && experience.missesInRow % kMissesBetweenTries > 1) return false;
  if (isKnown || !experience.instructionsOfThread) return true;
  std::int64_t bytes = 0;
  for (const auto& buffer : launch.given) bytes += buffer->size;
  return isLongEnough(*experience.instructionsOfThread * static_cast<double>(launch.work.shape.threads()), bytes);
}

bool LaunchMemo::isLongEnough(double instructions, std::int64_t bytes) {
  return instructions >= static_cast<double>(std::max(kLeastRememberedInstructions, bytes / kMostRememberedBytesEach));
}

void LaunchMemo::takeStock(const std::shared_ptr<Buffer>& buffer, Inventory& inventory) {
  if (!buffer || !buffer->isLive() || inventory.contains(buffer->number)) return;
  inventory[buffer->number] = {digestOfContents(*buffer, session_.context),
                               !buffer->hasChanged && !buffer->written.empty()};
}

LaunchMemo::Fit LaunchMemo::fitOf(const Earlier& earlier, const Inventory& inventory) {
  Fit fit = Fit::Whole;
  for (const Trace& trace : earlier.traces) {
    const auto buffer = trace.buffer.lock();
    if (!buffer || !buffer->isLive()) return Fit::None;
    const Digest& now = inventory.at(buffer->number).digest;
    // The same stores, made again, change nothing. But where they are not known, no other contents can be foretold.
    const bool fits = now == trace.before || (!trace.reads && (trace.stores || now == trace.after));
    if (!fits) return Fit::None;
    if (now != trace.after && !trace.isSaved) fit = Fit::LacksBytes;
  }
  return fit;
}

void LaunchMemo::restore(const Trace& trace, const Digest& now) {
  if (now == trace.after) return;
  Buffer& buffer = *trace.buffer.lock();
  session_.noteChange(buffer);
  if (trace.stores) {
    const std::byte* from = trace.saved.data();
    for (const Stretch& stretch : trace.stores->stretches()) {
      std::copy_n(from, stretch.bytes(), buffer.bytes.data() + stretch.begin);
      from += stretch.bytes();
      session_.memory.markWritten(buffer, stretch);
    }
    session_.memory.dropWrittenIfWhole(buffer);
  } else {
    std::copy_n(trace.saved.data(), trace.saved.size(), buffer.bytes.data());
    if (trace.savedWritten.empty()) session_.memory.markWritten(buffer, {0, buffer.size});
    std::copy_n(trace.savedWritten.data(), trace.savedWritten.size(), buffer.written.data());
  }
  if (now == trace.before && !buffer.isOnBothSides()) buffer.digest = trace.after;
}

LaunchEffects LaunchMemo::simulateAndNoteChanges(const std::function<LaunchEffects()>& simulate) {
  LaunchEffects effects;
  try {
    effects = simulate();
  } catch (...) {
    // Nobody knows what it had written, and the program may carry on.
    for (const auto& [address, buffer] : session_.memory.live()) session_.noteChange(*buffer);
    throw;
  }
  for (const int number : effects.outcome.buffersWritten) {
    if (const auto buffer = session_.memory.numbered(number)) {
      session_.noteChange(*buffer);
      session_.memory.dropWrittenIfWhole(*buffer);
    } else {
      session_.launches.noteChange(number);
    }
  }
  return effects;
}

std::optional<LaunchMemo::Earlier> LaunchMemo::earlierOf(const LaunchEffects& effects, const Inventory& inventory) {
  const sim::Outcome& outcome = effects.outcome;
  if (outcome.ending != sim::Ending::Completed || !outcome.findings.empty()) return std::nullopt;
  std::vector<std::shared_ptr<Buffer>> touched;
  std::int64_t bytes = 0;
  for (const int number : numbersTouchedBy(outcome)) {
    const auto& buffer = touched.emplace_back(session_.memory.numbered(number));
    // A block of the heap has no digest. And what polls the host's memory may have waited for another thread.
    if (!buffer || (buffer->isOnBothSides() && outcome.blocksCommunicate)) return std::nullopt;
    bytes += buffer->size;
  }
  if (!isLongEnough(static_cast<double>(outcome.instructions), bytes)) return std::nullopt;

  Earlier earlier{effects, {}, kBytesOfBookkeeping};
  for (const auto& buffer : touched) {
    Trace trace{buffer, outcome.buffersRead.contains(buffer->number), outcome.buffersWritten.contains(buffer->number)};
    trace.after = digestOfContents(*buffer, session_.context);
    const auto found = inventory.find(buffer->number);
    if (found != inventory.end()) {
      trace.before = found->second.digest;
    } else if (!trace.writes && !buffer->isOnBothSides()) {
      trace.before = trace.after;
    }
    if (trace.writes) {
      const bool hasSetAll = found != inventory.end() && found->second.wasUnset && buffer->written.empty();
      trace.stores = hasSetAll ? ByteSet(Stretch{0, buffer->size}) : storesIn(effects.footprints, buffer->number);
    }
    // The host's other threads may write beside the kernel's stores at any time, and may have changed its inputs.
    if (buffer->isOnBothSides() && (trace.writes ? !trace.stores : trace.before && trace.before != trace.after))
      return std::nullopt;
    earlier.bytes += kBytesOfBookkeeping + (trace.stores ? bytesToHold(*trace.stores) : 0);
    earlier.traces.push_back(std::move(trace));
  }
  if (!effects.footprints) return earlier;
  for (const auto& [number, footprint] : effects.footprints->ofBuffers)
    earlier.bytes += bytesToHold(footprint.read) + bytesToHold(footprint.written) + bytesToHold(footprint.signalled);
  return earlier;
}

void LaunchMemo::save(Earlier& earlier) {
  for (Trace& trace : earlier.traces) {
    if (!trace.writes) continue;
    const Buffer& buffer = *trace.buffer.lock();
    const ByteSet stores = trace.stores.value_or(ByteSet(Stretch{0, buffer.size}));
    const std::int64_t bytes = stores.bytes();
    const std::int64_t cost = bytes + (trace.stores ? 0 : std::ssize(buffer.written));
    if (earlier.bytes + cost > mostBytes() / 2) continue;
    session_.context.throwIfStopped();
    trace.saved.reserve(bytes);
    for (const Stretch& stretch : stores.stretches())
      trace.saved.insert(trace.saved.end(), buffer.bytes.data() + stretch.begin, buffer.bytes.data() + stretch.end);
    if (!trace.stores) trace.savedWritten.assign(buffer.written.data(), buffer.written.data() + buffer.written.size());
    trace.isSaved = true;
    earlier.bytes += cost;
  }
}

void LaunchMemo::noteUse(Calls::value_type& call) {
  byLastUse_.erase(call.second.lastUse);
  byLastUse_[call.second.lastUse = ++uses_] = &call.first;
}

void LaunchMemo::remember(const CallKey& key, Earlier earlier) {
  auto& call = *calls_.try_emplace(key).first;
  noteUse(call);
  std::deque<Earlier>& launches = call.second.launches;
  bytes_ += earlier.bytes += std::ssize(std::get<std::vector<std::byte>>(key));
  launches.push_front(std::move(earlier));
  if (launches.size() > kMaxResultsOfCall) forgetOldest(launches);
  while (bytes_ > mostBytes() || calls_.size() > kMaxRememberedCalls) {
    const auto idlest = calls_.find(*byLastUse_.begin()->second);
    forgetOldest(idlest->second.launches);
    if (!idlest->second.launches.empty()) continue;
    byLastUse_.erase(byLastUse_.begin());
    calls_.erase(idlest);
  }
}

void LaunchMemo::forgetOldest(std::deque<Earlier>& launches) {
  bytes_ -= launches.back().bytes;
  launches.pop_back();
}

std::int64_t LaunchMemo::mostBytes() const {
  return std::min(kMaxRememberedBytes, session_.memory.capacityBytes() / 4);
}

}  // namespace warpglass::runtime
