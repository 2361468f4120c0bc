#include "capture/snapshot.h"

#include <cstring>
#include <vector>

namespace warpglass {
namespace {

/// Sharing pages takes a file descriptor, and a process may have as few as a thousand.
constexpr std::int64_t kLeastSharedBytes = 4 << 20;

template <class Storage>
Snapshot::Copy owning(Storage storage) {
  const auto kept = std::make_shared<Storage>(std::move(storage));
  return {{kept->data(), static_cast<std::size_t>(kept->size())}, {kept, kept->data()}};
}

Snapshot::Copy freshZeros(std::int64_t bytes) {
  return bytes < kLeastSharedBytes ? owning(std::vector<std::byte>(bytes)) : owning(HostBuffer(bytes));
}

}  // namespace

Snapshot::Snapshot(std::shared_ptr<const HostBuffer> shareable)
    : bytes_(shareable->bytes()), shareable_(shareable.get()) {
  owner_ = {std::move(shareable), bytes_.data()};
}

Snapshot Snapshot::of(std::span<const std::byte> bytes) {
  if (std::ssize(bytes) >= kLeastSharedBytes) {
    auto buffer = std::make_shared<HostBuffer>(HostBuffer::shareable(std::ssize(bytes)));
    std::memcpy(buffer->data(), bytes.data(), bytes.size());
    return Snapshot(std::move(buffer));
  }
  Copy copy = owning(std::vector(bytes.begin(), bytes.end()));
  Snapshot snapshot;
  snapshot.bytes_ = copy.bytes;
  snapshot.owner_ = std::move(copy.owner);
  return snapshot;
}

Snapshot Snapshot::zeros(std::int64_t bytes) {
  Copy copy = freshZeros(bytes);
  Snapshot snapshot;
  snapshot.bytes_ = copy.bytes;
  snapshot.owner_ = std::move(copy.owner);
  snapshot.allZeros_ = true;
  return snapshot;
}

Snapshot::Copy Snapshot::privateCopy() const {
  if (allZeros_) return freshZeros(size());
  return shareable_ ? owning(shareable_->privateCopy()) : owning(std::vector(bytes_.begin(), bytes_.end()));
}

}  // namespace warpglass
