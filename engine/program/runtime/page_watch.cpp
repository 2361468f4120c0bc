#include "program/runtime/page_watch.h"

#include "program/runtime/memory.h"
#include "program/runtime/races.h"

namespace warpglass::runtime {
namespace {

void protectAll(const Buffer& buffer, const ByteSet& pages, wire::Protection protection, Channel& channel) {
  for (const Stretch& stretch : pages.stretches()) {
    channel.protect(buffer.address + stretch.begin, stretch.bytes(), protection);
  }
}

}  // namespace

void PageWatch::noteUse(const std::shared_ptr<Buffer>& buffer) {
  watched_.try_emplace(buffer->address, Watched{buffer});
  if (used_.empty() || used_.back() != buffer->address) used_.push_back(buffer->address);
}

void PageWatch::update(Watched& watched, Channel& channel) {
  Buffer& buffer = *watched.buffer;
  forgetFinishedUses(buffer);
  ByteSet closed, readOnly;
  for (const PendingUse& use : buffer.pending) {
    if (use.signalsHost) continue;
    closed = closed | use.footprint.written.widenedTo(pageBytes()) | use.footprint.signalled.widenedTo(pageBytes());
    readOnly = readOnly | use.footprint.read.widenedTo(pageBytes());
  }
  readOnly = readOnly - closed;
  stretches_ -= watched.closed.stretches().size() + watched.readOnly.stretches().size();
  if (stretches_ + closed.stretches().size() + readOnly.stretches().size() > kMaxWatchedStretches)
    closed = readOnly = {};
  stretches_ += closed.stretches().size() + readOnly.stretches().size();

  protectAll(buffer, (watched.closed | watched.readOnly) - closed - readOnly, wire::Protection::ReadWrite, channel);
  protectAll(buffer, readOnly - watched.readOnly, wire::Protection::Read, channel);
  protectAll(buffer, closed - watched.closed, wire::Protection::None, channel);
  watched.closed = std::move(closed);
  watched.readOnly = std::move(readOnly);
}

void PageWatch::update(Channel& channel) {
  if (std::exchange(waited_, false)) {
    for (auto& [address, watched] : watched_) update(watched, channel);
    std::erase_if(watched_, [](const auto& entry) { return entry.second.buffer->pending.empty(); });
  } else {
    for (const Address address : used_) {
      if (const auto found = watched_.find(address); found != watched_.end()) update(found->second, channel);
    }
  }
  used_.clear();
}

void PageWatch::lift(const Buffer& buffer, Channel& channel) {
  open(buffer, {0, buffer.size}, channel);
  const auto found = watched_.find(buffer.address);
  if (found == watched_.end()) return;
  stretches_ -= found->second.closed.stretches().size() + found->second.readOnly.stretches().size();
  watched_.erase(found);
}

void PageWatch::open(const Buffer& buffer, Stretch stretch, Channel& channel) const {
  protectAll(buffer, ByteSet(stretch).widenedTo(pageBytes()), wire::Protection::ReadWrite, channel);
}

wire::Sequel PageWatch::admit(const Buffer& buffer, Address address, Channel& channel) {
  const Stretch byte{buffer.offsetOf(address), buffer.offsetOf(address) + 1};
  open(buffer, byte, channel);
  const auto found = watched_.find(buffer.address);
  if (found == watched_.end()) return {wire::Sequel::Kind::Retry};
  Watched& watched = found->second;
  const bool closed = watched.closed.firstInBoth(byte).has_value();
  if ((!closed && !watched.readOnly.firstInBoth(byte)) || ++steps_ > kMaxSteppedAccesses)
    return {wire::Sequel::Kind::Retry};
  return {wire::Sequel::Kind::Step, address / pageBytes() * pageBytes(),
          closed ? wire::Protection::None : wire::Protection::Read};
}

}  // namespace warpglass::runtime
