// Bytes that never change, of which a copy to work on is cheap at any size.
#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "core/host_buffer.h"

namespace warpglass {

/// Copies share the bytes.
class Snapshot {
 public:
  Snapshot() = default;
  /// `shareable` comes from HostBuffer::shareable, and is written no more.
  explicit Snapshot(std::shared_ptr<const HostBuffer> shareable);
  static Snapshot of(std::span<const std::byte> bytes);
  static Snapshot zeros(std::int64_t bytes);

  std::span<const std::byte> bytes() const { return bytes_; }
  std::int64_t size() const { return std::ssize(bytes_); }

  struct Copy {
    std::span<std::byte> bytes;
    std::shared_ptr<const std::byte> owner;
  };
  /// Of a large one, only the pages that are written take memory.
  Copy privateCopy() const;

 private:
  std::span<const std::byte> bytes_;
  std::shared_ptr<const std::byte> owner_;
  const HostBuffer* shareable_ = nullptr;
  bool allZeros_ = false;
};

}  // namespace warpglass
