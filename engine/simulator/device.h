// A simulated device's memory: one address space, which lasts from launch to launch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>
#include <span>
#include <string>
#include <vector>

#include "simulator/module.h"
#include "warpglass/device.h"

namespace warpglass::sim {

constexpr std::size_t kMaxRememberedFrees = 1 << 16;
constexpr std::int64_t kDefaultHeapBytes = 8 << 20;
/// An address of the host's counts as an overrun of a mapped allocation when it is no further from it than this.
constexpr std::uint64_t kHostOverrunBytes = 1 << 20;

/// A piece of global or constant memory.
struct Allocation {
  enum class Kind : std::uint8_t { Buffer, Variable, Constant, Heap };

  std::string name;
  /// Borrowed, unless `owner` keeps them. Aligned as by malloc, or at least to their elements, for atomics to work.
  std::span<std::byte> bytes;
  std::int64_t elementBytes = 0;  ///< 0 if unknown: findings then count in the size of the access.
  /// With these, findings say c[21][37], or v[2][21][37], in place of c[1381].
  std::int64_t rowPitchBytes = 0, slicePitchBytes = 0;
  /// For each byte, zero until something has written it. Launches keep it up. Empty if every byte has a value.
  std::span<std::byte> written;
  Kind kind = Kind::Buffer;
  int line = 0;  ///< Of the malloc, for a block of the heap.
  int tag = -1;  ///< For whoever maps it to use as they like.
  std::shared_ptr<const std::byte> owner;

  // The device fills these in.
  std::uint64_t address = 0;
  int number = 0;      ///< What Access::buffer says.
  bool freed = false;  ///< It then has no bytes.
};

/// Kernels may allocate and free at any time. All else must wait until no launch is under way.
class Device {
 public:
  explicit Device(const DeviceLimits& limits = {}) : limits_(limits) {}

  const DeviceLimits& limits() const { return limits_; }

  /// Makes and initialises those of the module's variables that the device does not have yet.
  void load(const Module& module);

  /// Gives it an address that only the device can use, far from all others and on a 512-byte boundary.
  std::uint64_t map(Allocation allocation);
  /// At an address of the host's, as for managed and pinned memory, or at one that a Device or a Linker gave out.
  /// It takes the place of what starts there.
  void mapAt(std::uint64_t address, Allocation allocation);
  /// False unless a live allocation starts there. The latest are remembered, so that a stale pointer is known as one.
  bool release(std::uint64_t address);

  /// The allocation, live or freed, that an address lies in or has run off. Null if there is none.
  std::shared_ptr<const Allocation> find(std::uint64_t address) const;
  std::shared_ptr<const Allocation> numbered(int number) const;
  std::vector<std::shared_ptr<const Allocation>> allocations() const;  ///< By number; the remembered ones too.

  void setHeapBytes(std::int64_t bytes) { heapBytes_ = bytes; }
  std::int64_t heapBytes() const { return heapBytes_; }
  /// A kernel's malloc: 0 when the heap is full. Each block is an allocation of its own.
  std::uint64_t allocateOnHeap(std::uint64_t bytes, int line);

 private:
  int unusedNumber();
  void insert(std::uint64_t address, int number, Allocation allocation);
  void erase(int number);
  std::shared_ptr<const Allocation> nearest(std::uint64_t address) const;

  DeviceLimits limits_;
  std::int64_t heapBytes_ = kDefaultHeapBytes;
  std::map<const Program*, Module> loaded_;

  mutable std::shared_mutex mutex_;  ///< Guards the rest.
  std::map<int, std::shared_ptr<const Allocation>> allocations_;
  struct HostRange {
    std::uint64_t bytes = 0;
    int number = 0;
  };
  std::map<std::uint64_t, HostRange> atHostAddresses_;
  std::deque<std::shared_ptr<const Allocation>> freed_;  ///< Oldest first.
  int nextNumber_ = 1;
  std::int64_t heapUsedBytes_ = 0;
};

}  // namespace warpglass::sim
