// What the simulator tells a caller who watches a launch.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "warpglass/launch.h"

namespace warpglass::sim {

using LaneMask = std::uint32_t;  ///< Bit n stands for lane n.
constexpr LaneMask kAllLanes = ~LaneMask{0};

constexpr LaneMask laneBit(int lane) { return LaneMask{1} << lane; }
constexpr int firstLane(LaneMask lanes) { return std::countr_zero(lanes); }

template <class Visit>
inline void forEachLane(LaneMask lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(firstLane(lanes));
}

/// Where an access went. A generic address has been resolved to one of these.
enum class Space : std::uint8_t { Global, Constant, Shared, Local };
enum class AccessKind : std::uint8_t { Load, Store, Atomic };

struct Allocation;

constexpr int kNoBuffer = -1;
constexpr int kMaxAccessBytes = 32;
constexpr int kHalfWarp = kWarpSize / 2;

/// What the simulator happens to know of an access's offsets. With any but Scattered, no lane is faulty.
enum class AccessPattern : std::uint8_t {
  Scattered,  ///< Nothing.
  Runs,       ///< All 32 lanes take part, and each half of them covers 16 consecutive elements.
  Repeats,    ///< All 32 take part, and each half goes to one element.
  Uniform,    ///< All that take part have the same offset.
};

/// One instruction of one warp, as far as it went to one buffer. Lanes that go to another come in a further Access.
struct Access {
  AccessKind kind = AccessKind::Load;
  Space space = Space::Global;
  /// Global and Constant: its Allocation::number. Shared: into Entry::shared. Local: the depth of the
  /// call that owns the frame. kNoBuffer: the addresses are near no buffer.
  int buffer = kNoBuffer;
  int bytes = 0;               ///< For each lane.
  LaneMask lanes = 0;          ///< Those that tried.
  LaneMask faulty = 0;         ///< Those of them that were out of bounds or misaligned, and were skipped.
  bool synchronising = false;  ///< Atomic, volatile, or with a memory order.
  AccessPattern pattern = AccessPattern::Scattered;
  const Allocation* allocation = nullptr;  ///< For Global and Constant, unless there is no buffer.
  /// From the buffer's first byte; outside it for a lane that is out of bounds. Valid for `lanes` only.
  std::array<std::int64_t, kWarpSize> offsets;
  /// The first `bytes` are what the lane loaded or stored, or what an atomic left. Only with Interests::values.
  std::array<std::array<std::byte, kMaxAccessBytes>, kWarpSize> values;
};

/// The warp that an event is about. Valid during the call only.
class WarpView {
 public:
  virtual int warp() const = 0;         ///< In its block. Lane n is the block's thread number 32 × warp + n.
  virtual LaneMask active() const = 0;  ///< The lanes that are at this instruction.
  virtual LaneMask alive() const = 0;   ///< Those that exist and have not exited.
  virtual int line() const = 0;
  virtual int instruction() const = 0;  ///< Tells apart the instructions of a module.
  virtual int ptxLine() const = 0;      ///< Of the instruction in the PTX text, from 1.

  /// Frames are numbered from the kernel's own, 0, to that of the running function, callDepth().
  virtual int callDepth() const = 0;
  virtual std::string_view function(int frame) const = 0;  ///< Its name in the PTX.
  /// A number for a register ("%r5"), the same in every call of that function; nothing if the function has none.
  virtual std::optional<int> findRegister(int frame, std::string_view name) const = 0;
  /// The register's bits, zero-extended. Registers are zero until they are written.
  virtual std::uint64_t registerBits(int frame, int number, int lane) const = 0;
  /// The bytes of a .local or .param variable of that frame ("__local_depot0", "kernel_param_2"); empty if none.
  virtual std::span<const std::byte> variable(int frame, std::string_view name, int lane) const = 0;
  /// The block's shared memory, laid out as Entry::shared says.
  virtual std::span<const std::byte> shared() const = 0;

 protected:
  ~WarpView() = default;
};

/// Events that are not asked for cost nothing. The beginning and end of a block are always told.
struct Interests {
  bool globalStores = false;  ///< Stores and atomics to global memory alone, which is cheap enough for any launch.
  bool accesses = false;      ///< Every load, store and atomic, in every space.
  bool values = false;        ///< Fills Access::values.
  bool barriers = false;
  bool steps = false;
  bool runs = false;
  /// Every access to global and constant memory, but in no particular order, and perhaps once for several warps that
  /// read the same. Alone, it is the only interest that lets a block run in lockstep.
  bool footprint = false;
};

/// Warps take turns: each runs until it waits at a barrier, exits, or has looped for some thousands of instructions.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void blockBegan(std::int64_t /*block*/) {}
  virtual void blockEnded(std::int64_t /*block*/, bool /*completed*/) {}
  /// Some lanes have run these instructions, as WarpView::instruction numbers them, from first to last.
  virtual void ran(const WarpView& /*warp*/, int /*first*/, int /*last*/) {}
  /// After the access.
  virtual void accessed(const WarpView& /*warp*/, const Access& /*access*/) {}
  /// Before the active lanes start on a line: the warp's line or active lanes changed, or a loop went round.
  virtual void stepped(const WarpView& /*warp*/) {}
  /// The active lanes are about to exit; their registers can still be read. Comes with `steps`.
  virtual void exited(const WarpView& /*warp*/) {}
  /// The active lanes now wait at a barrier of the block.
  virtual void arrived(const WarpView& /*warp*/) {}
  virtual void released() {}  ///< All have arrived, and go on.
  /// Asked between turns. True gives up the running block, which then does not count as completed.
  virtual bool satisfied() const { return false; }
};

}  // namespace warpglass::sim
