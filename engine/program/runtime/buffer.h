// One allocation of a program's, and what has been done with it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "program/runtime/byte_set.h"
#include "program/runtime/channel.h"
#include "program/runtime/digest.h"
#include "program/runtime/ordering.h"
#include "warpglass/program.h"

namespace warpglass::runtime {

/// Who did a piece of work, for a finding.
struct Origin {
  std::string name;  ///< The kernel's or the function's.
  SourceLine source;
  std::string stream;
  int launch = -1;
};

/// Work that the host has not waited for.
struct PendingUse {
  Moment moment;
  Footprint footprint;
  std::shared_ptr<const Origin> origin;
  bool signalsHost = false;  ///< It tells the host of its progress through memory, so the host need not wait.
};

/// What a finding may say of a buffer.
struct BufferStory {
  std::string name;
  Address address = 0;
  std::int64_t size = 0;
  std::int64_t rowBytes = 0, pitchBytes = 0, slicePitchBytes = 0;  ///< If it is pitched.
  MemoryKind kind = MemoryKind::Device;
  std::string maker;  ///< "cudaMalloc"
  SourceLine madeAt;
  std::optional<SourceLine> freedAt;
  bool isUsers = false;  ///< The user's own line made it, and not a library's.
  /// The latest copy or memset into it.
  std::optional<SourceLine> filledAt;
  std::int64_t filledBytes = 0;
};

struct Buffer : BufferStory {
  std::span<std::byte> bytes;
  std::span<std::byte> written;  ///< As the simulator has it: empty once every byte has a value.
  std::shared_ptr<std::byte> storage, writtenStorage;
  int number = 0;                 ///< The simulator's.
  std::int64_t knownWritten = 0;  ///< So many of its first bytes were seen to have values.
  bool hasChanged = false;
  std::optional<Digest> digest;  ///< Until it next changes.
  unsigned hostFlags = 0;
  bool isCounted = false;
  std::optional<int> listed;  ///< Into ProgramRun::allocations.

  /// Registered memory stays the program's own, and `bytes` is a copy that is made when the device needs it.
  bool isRegistered = false;
  bool hasDevicePointer = false;
  bool isOfPool = false;
  bool isOfGraph = false;   ///< A graph's launches make and free it.
  bool isDeclared = false;  ///< A variable, which lasts as long as the program.

  std::vector<PendingUse> pending;  ///< Oldest first.
  /// The last kernel to write it, until anything reads what kernels wrote.
  std::shared_ptr<const Origin> unreadWriter;
  bool resultWasRead = false;

  bool isLive() const { return !freedAt; }
  bool isOnBothSides() const { return kind == MemoryKind::Managed || kind == MemoryKind::Pinned; }
  bool isShared() const { return isOnBothSides() && !isRegistered; }  ///< It lies in the shared memory.
  std::int64_t offsetOf(Address pointer) const { return static_cast<std::int64_t>(pointer - address); }
  bool holds(Address pointer, std::int64_t length) const {
    const std::int64_t offset = offsetOf(pointer);
    return offset >= 0 && offset <= size && length <= size - offset;
  }
};

}  // namespace warpglass::runtime
