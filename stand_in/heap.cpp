#include "heap.h"

#include <dlfcn.h>

#include <atomic>
#include <cstdlib>
#include <iterator>

namespace warpglass::stand_in {
namespace {

// A slot is one word, so threads need no lock. An address's low bits choose it, and it holds the others and the size.
constexpr int kAlignmentBits = 4, kSlotBits = 16, kSizeBits = 64 - (47 - kSlotBits - kAlignmentBits);
constexpr std::uint64_t kSizeMask = (std::uint64_t{1} << kSizeBits) - 1;
std::atomic<std::uint64_t> slots[1 << kSlotBits];

std::uint64_t tagOf(std::uint64_t address) { return address >> (kAlignmentBits + kSlotBits); }

/// Large blocks all begin alike in their pages, so the tag is mixed in.
std::atomic<std::uint64_t>& slotOf(std::uint64_t address) {
  return slots[(address >> kAlignmentBits ^ tagOf(address)) % std::size(slots)];
}

void* remember(void* block, std::size_t bytes) {
  const auto address = reinterpret_cast<std::uint64_t>(block);
  if (block && bytes <= kSizeMask && address % (1 << kAlignmentBits) == 0)
    slotOf(address).store(tagOf(address) << kSizeBits | bytes, std::memory_order_relaxed);
  return block;
}

void forget(void* block) {
  const auto address = reinterpret_cast<std::uint64_t>(block);
  if (heapBlockBytes(address) != 0) slotOf(address).store(0, std::memory_order_relaxed);
}

/// Found all at once, by the first malloc: later on, dlsym itself may call free.
const auto& nextAllocator() {
  static const struct {
    decltype(&malloc) allocate = reinterpret_cast<decltype(&malloc)>(dlsym(RTLD_NEXT, "malloc"));
    decltype(&realloc) resize = reinterpret_cast<decltype(&realloc)>(dlsym(RTLD_NEXT, "realloc"));
    decltype(&free) release = reinterpret_cast<decltype(&free)>(dlsym(RTLD_NEXT, "free"));
  } next;
  return next;
}

}  // namespace

std::uint64_t heapBlockBytes(std::uint64_t address) {
  const std::uint64_t slot = slotOf(address).load(std::memory_order_relaxed);
  return address % (1 << kAlignmentBits) == 0 && slot >> kSizeBits == tagOf(address) ? slot & kSizeMask : 0;
}

[[gnu::visibility("default")]] void* precedeMalloc(std::size_t bytes) __asm__("malloc");
[[gnu::visibility("default")]] void* precedeRealloc(void* block, std::size_t bytes) __asm__("realloc");
[[gnu::visibility("default")]] void precedeFree(void* block) __asm__("free");

void* precedeMalloc(std::size_t bytes) { return remember(nextAllocator().allocate(bytes), bytes); }

void* precedeRealloc(void* block, std::size_t bytes) {
  forget(block);
  return remember(nextAllocator().resize(block, bytes), bytes);
}

void precedeFree(void* block) {
  forget(block);
  nextAllocator().release(block);
}

}  // namespace warpglass::stand_in
