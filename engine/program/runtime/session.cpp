#include "program/runtime/session.h"

#include <algorithm>

#include "core/arithmetic.h"
#include "core/host_buffer.h"

namespace warpglass::runtime {
namespace {

/// A byte on the device may need another for whether it was written, and one in a snapshot.
constexpr std::int64_t kHostBytesForDeviceByte = 3;

}  // namespace

WorkClock::Spell::Spell(WorkClock& clock) : clock_(clock) {
  const std::scoped_lock lock(clock_.mutex_);
  if (clock_.depth_++ == 0) clock_.spell_ = {};
}

WorkClock::Spell::~Spell() {
  const std::scoped_lock lock(clock_.mutex_);
  if (--clock_.depth_ == 0) clock_.seconds_ += clock_.spell_.seconds();
}

std::chrono::duration<double> WorkClock::total() const {
  const std::scoped_lock lock(mutex_);
  return std::chrono::duration<double>(seconds_ + (depth_ > 0 ? spell_.seconds() : 0));
}

Session::Session(ServerOptions given)
    : options(std::move(given)),
      sources(options.ownFile),
      memory(std::min(options.deviceBytes.value_or(kSaturated), hostMemoryBytes() / kHostBytesForDeviceByte),
             options.card->limits) {
  defaultPool = currentPool = pools.add(std::make_shared<MemoryPool>());
}

void Session::note(const Text& text) {
  if (std::ranges::find(notes, text) == notes.end()) notes.push_back(text);
}

void Session::noteChange(Buffer& buffer) {
  buffer.hasChanged = true;
  buffer.digest.reset();
  launches.noteChange(buffer.number);
}

std::optional<int> Session::listed(Buffer& buffer) {
  if (!std::exchange(buffer.isCounted, true)) {
    buffer.listed = recorder.add(ProgramAllocation{buffer.name, buffer.kind, buffer.size, buffer.pitchBytes});
  }
  return buffer.listed;
}

}  // namespace warpglass::runtime
