#include "program/runtime/memory.h"

#include <fcntl.h>
#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "program/runtime/failure.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

/// Between allocations in the shared memory, so that an overrun meets no neighbour.
constexpr std::int64_t kSharedGapBytes = 128 << 10;
/// Past so many allocations the gaps are left open to the host, since the system limits a process's mappings.
constexpr std::size_t kMaxFencedAllocations = 8192;

std::span<std::byte> zeros(std::shared_ptr<std::byte>& owner, std::int64_t bytes) {
  owner = {static_cast<std::byte*>(std::calloc(std::max<std::int64_t>(bytes, 1), 1)), std::free};
  if (!owner) fail(cudaErrorMemoryAllocation, say("The host has no memory left for %1 more.", byteSize(bytes)));
  return {owner.get(), static_cast<std::size_t>(bytes)};
}

sim::Allocation allocationOf(const Buffer& buffer) {
  return {.name = buffer.name,
          .bytes = buffer.bytes,
          .rowPitchBytes = buffer.pitchBytes,
          .slicePitchBytes = buffer.slicePitchBytes,
          .written = buffer.written};
}

}  // namespace

std::int64_t pageBytes() { return getpagesize(); }

Memory::Memory(std::int64_t capacityBytes, const DeviceLimits& limits)
    : capacityBytes_(capacityBytes),
      device_(limits),
      sharedFile_(memfd_create("managed", MFD_CLOEXEC | MFD_ALLOW_SEALING)) {
  // Sealed, or the program could shorten it under the engine.
  const bool made = sharedFile_ && ftruncate(sharedFile_.number(), wire::kSharedBytes) == 0 &&
                    fcntl(sharedFile_.number(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0;
  void* pages = made ? mmap(nullptr, wire::kSharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_NORESERVE,
                            sharedFile_.number(), 0)
                     : MAP_FAILED;
  if (pages == MAP_FAILED) throw Refusal(say("No memory could be shared with the program (%1).", systemMessage()));
  sharedBytes_ = static_cast<std::byte*>(pages);
  madvise(pages, wire::kSharedBytes, MADV_DONTDUMP);
}

Memory::~Memory() { munmap(sharedBytes_, wire::kSharedBytes); }

void Memory::requireRoomFor(const Buffer& buffer) const {
  if (live_.size() >= kMaxLiveAllocations) {
    fail(cudaErrorMemoryAllocation, say("The simulator holds at most %1 allocations.", grouped(kMaxLiveAllocations)),
         say("Free what is no longer needed, or allocate fewer and larger buffers."));
  }
  if (buffer.size > capacityBytes_ - usedBytes_) {
    fail(cudaErrorMemoryAllocation,
         say("It asks for %1, and the simulated device has %2 free of %3.", byteSize(buffer.size),
             byteSize(capacityBytes_ - usedBytes_), byteSize(capacityBytes_)),
         say("Check the size for a negative or unset number, free what is no longer needed, or make the problem "
             "smaller."));
  }
}

std::int64_t Memory::extentInShared(const Buffer& buffer) const { return roundUp(buffer.size, pageBytes()); }

Address Memory::findRoomInShared(std::int64_t bytes) {
  // Addresses come round again as late as can be, so that a stale pointer is known as one.
  for (int laps = 0; sharedBase_ != 0 && laps < 2;) {
    const std::int64_t begin = sharedCursor_ + kSharedGapBytes, end = begin + bytes;
    if (end + kSharedGapBytes > static_cast<std::int64_t>(wire::kSharedBytes)) {
      sharedCursor_ = 0;
      ++laps;
      continue;
    }
    const auto next = live_.lower_bound(sharedBase_ + sharedCursor_);
    if (next == live_.end() || next->first >= sharedBase_ + end + kSharedGapBytes) {
      sharedCursor_ = end;
      return sharedBase_ + begin;
    }
    sharedCursor_ = static_cast<std::int64_t>(next->first - sharedBase_) + extentInShared(*next->second) + pageBytes();
  }
  fail(cudaErrorMemoryAllocation, say("There are no addresses left for managed and pinned memory."),
       say("Lift any limit on the program's address space, such as ulimit -v."));
}

void Memory::giveBytes(Buffer& buffer) {
  buffer.bytes = zeros(buffer.storage, buffer.size);
  if (!buffer.isRegistered) buffer.written = zeros(buffer.writtenStorage, buffer.size);
}

void Memory::enter(const std::shared_ptr<Buffer>& buffer) {
  buffer->number = device_.find(buffer->address)->number;
  freed_.erase(buffer->address);
  live_[buffer->address] = byNumber_[buffer->number] = buffer;
  if (buffer->isRegistered) registered_[buffer->address] = buffer;
  managedCount_ += buffer->kind == MemoryKind::Managed;
  usedBytes_ += buffer->size;
  peakBytes_ = std::max(peakBytes_, usedBytes_);
}

std::shared_ptr<Buffer> Memory::allocate(Buffer description, Channel& channel) {
  requireRoomFor(description);
  const auto buffer = std::make_shared<Buffer>(std::move(description));
  if (buffer->isShared()) {
    const std::int64_t extent = extentInShared(*buffer);
    buffer->address = findRoomInShared(extent);
    buffer->bytes = std::span(sharedBytes_ + (buffer->address - sharedBase_), buffer->size);
    const std::int64_t gap = live_.size() < kMaxFencedAllocations ? 0 : kSharedGapBytes;
    channel.protect(buffer->address, extent + gap, wire::Protection::ReadWrite);
  } else {
    giveBytes(*buffer);
  }
  if (buffer->isOnBothSides()) {
    device_.mapAt(buffer->address, allocationOf(*buffer));
  } else {
    buffer->address = device_.map(allocationOf(*buffer));
  }
  enter(buffer);
  return buffer;
}

void Memory::revive(const std::shared_ptr<Buffer>& buffer) {
  requireRoomFor(*buffer);
  if (live_.contains(buffer->address)) fail(cudaErrorMemoryAllocation, say("The graph's address has been used again."));
  giveBytes(*buffer);
  buffer->freedAt.reset();
  device_.mapAt(buffer->address, allocationOf(*buffer));
  enter(buffer);
}

std::shared_ptr<Buffer> Memory::adopt(Address variable) {
  if (const auto known = live_.find(variable); known != live_.end()) return known->second;
  const auto allocation = device_.find(variable);
  const auto buffer = std::make_shared<Buffer>();
  buffer->name = allocation->name;
  buffer->address = variable;
  buffer->size = std::ssize(allocation->bytes);
  buffer->kind = MemoryKind::Variable;
  buffer->isDeclared = true;
  buffer->bytes = allocation->bytes;
  enter(buffer);
  return buffer;
}

void Memory::release(Buffer& buffer, const SourceLine& place, Channel& channel) {
  device_.release(buffer.address);
  if (buffer.isShared()) {
    channel.protect(buffer.address, extentInShared(buffer), wire::Protection::None);
    fallocate(sharedFile_.number(), FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, buffer.bytes.data() - sharedBytes_,
              extentInShared(buffer));
  }
  buffer.freedAt = place;
  buffer.bytes = buffer.written = {};
  buffer.storage = buffer.writtenStorage = nullptr;
  buffer.pending.clear();
  managedCount_ -= buffer.kind == MemoryKind::Managed;
  usedBytes_ -= buffer.size;
  byNumber_.erase(buffer.number);
  registered_.erase(buffer.address);

  const Address address = buffer.address;
  freed_[address] = std::move(live_.extract(address).mapped());
  freedInOrder_.push_back(address);
  if (freedInOrder_.size() > sim::kMaxRememberedFrees) {
    freed_.erase(freedInOrder_.front());
    freedInOrder_.pop_front();
  }
}

void Memory::markWritten(Buffer& buffer, Stretch stretch) {
  if (buffer.written.empty()) return;
  if (stretch.bytes() < buffer.size) {
    std::memset(buffer.written.data() + stretch.begin, 1, stretch.bytes());
    return;
  }
  buffer.written = {};
  device_.mapAt(buffer.address, allocationOf(buffer));
  buffer.writtenStorage.reset();
}

void Memory::dropWrittenIfWhole(Buffer& buffer) {
  if (buffer.written.empty()) return;
  // A copy may have unset what was known to be set, so the answer needs a look from the start.
  for (const std::int64_t first : {buffer.knownWritten, std::int64_t{0}}) {
    if (const void* unset = std::memchr(buffer.written.data() + first, 0, buffer.size - first)) {
      buffer.knownWritten = static_cast<const std::byte*>(unset) - buffer.written.data();
      return;
    }
    if (first == 0) break;
  }
  markWritten(buffer, {0, buffer.size});
}

void Memory::followWritten(Buffer& buffer) {
  if (!buffer.written.empty() || buffer.isOnBothSides() || buffer.isDeclared) return;
  buffer.written = zeros(buffer.writtenStorage, buffer.size);
  std::memset(buffer.written.data(), 1, buffer.written.size());
  device_.mapAt(buffer.address, allocationOf(buffer));
}

std::shared_ptr<Buffer> Memory::find(Address pointer) const {
  if (!sim::addresses::isOfAllocation(pointer) && !isInShared(pointer)) {
    const auto above = registered_.upper_bound(pointer);
    if (above == registered_.begin()) return nullptr;
    return std::prev(above)->second->holds(pointer, 1) ? std::prev(above)->second : nullptr;
  }
  const auto allocation = device_.find(pointer);
  if (!allocation) return nullptr;
  const auto& buffers = allocation->freed ? freed_ : live_;
  const auto found = buffers.find(allocation->address);
  return found != buffers.end() ? found->second : nullptr;
}

std::shared_ptr<Buffer> Memory::numbered(int number) const {
  const auto found = byNumber_.find(number);
  return found != byNumber_.end() ? found->second : nullptr;
}

}  // namespace warpglass::runtime
