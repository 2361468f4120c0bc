// Follows values from memory and registers to where they matter: those that nothing has set, and those that an atomic
// or volatile read gave.
#pragma once

#include <vector>

#include "simulator/checks/origins.h"
#include "simulator/checks/polls.h"

namespace warpglass::sim {

/// A warp costs nothing here until one of its registers holds such a value. That makes it `careful`.
class ValueTracker {
 public:
  ValueTracker(Report& report, Polls& polls);

  void beginBlock();
  /// `lanes` enter a call. `fresh`: they are the first in its frame.
  static void entered(Warp& warp, Frame& frame, LaneMask lanes, bool fresh);
  void copied(Frame& to, Slot target, const Frame& from, Slot source, LaneMask lanes);
  /// Before a careful warp's instruction. `enabled` are those of `lanes` that its guard lets through.
  void step(Warp& warp, LaneMask lanes, LaneMask enabled);
  /// After a collective, for the `lanes` that are at the current instruction, of `all` that met.
  void met(Warp& warp, LaneMask lanes, LaneMask all);
  void accessed(Warp& warp, const Access& access);
  /// For a whole warp that is not careful, at one offset of a frame. False if the Port must announce it after all.
  bool accessedPlainly(AccessKind kind, Frame& frame, std::size_t offset, std::size_t bytes) const {
    if (report_.launch().interests.accesses) return false;
    bool plain = true;
    for (Shadow& byte : std::span(frame.byteShadows).subspan(offset, bytes)) {
      if (kind == AccessKind::Store) byte.unset = 0;
      plain &= kind == AccessKind::Store || (byte.unset | byte.polls) == 0;
    }
    return plain;
  }
  void accessedParameter(Warp& warp, const Instruction& instruction, LaneMask lanes);
  void printed(const Warp& warp, int lane, std::uint64_t address, std::size_t bytes);  ///< An argument of printf.

 private:
  struct Variable {
    std::vector<std::uint8_t> set;  ///< For each byte.
    std::int64_t unsetCount = 0;
    std::vector<Origins::Source> sources;  ///< Of unset values that were stored in it; empty until there is one.
    PollMask polls = 0;                    ///< Of flags in global memory that were passed on through it.
  };

  /// The part of an access that belongs to one register.
  struct Component {
    int number = 0, bytes = 0;
    LaneMask lanes = 0;

    std::int64_t offsetIn(const Access& access, int lane) const { return access.offsets[lane] + number * bytes; }
  };

  void assign(Shadow& to, const Shadow& from, LaneMask lanes);
  Shadow joined(const Shadow& first, const Shadow& second);
  /// An operand's state. If it is an unset variable, this is where it is first read.
  Shadow read(const Warp& warp, std::size_t operand, LaneMask lanes);
  Shadow read(const Warp& warp, const Operand& operand, int part, LaneMask lanes);
  Shadow readAll(const Warp& warp, std::size_t first, LaneMask lanes);
  Shadow resultOf(Warp& warp, LaneMask lanes);
  void decide(const Warp& warp, const Shadow& condition, LaneMask lanes);
  Shadow shuffled(const Warp& warp, const Shadow& offered, LaneMask lanes);

  Shadow stored(const Warp& warp, const Component& component);
  void deliver(Warp& warp, int component, const Shadow& value, LaneMask lanes);
  Shadow firstRead(const Warp& warp, const Access& access, const Component& component, LaneMask lanes);
  Shadow loadShared(const Warp& warp, const Access& access, const Component& component);
  void storeShared(const Access& access, const Component& component, const Shadow& value);
  void accessedShared(Warp& warp, const Access& access, const Component& component);
  void accessedGlobal(Warp& warp, const Access& access, const Component& component);
  void accessedLocal(Warp& warp, const Access& access, const Component& component);

  Report& report_;
  Polls& polls_;
  Origins origins_;
  std::vector<Variable> variables_;
  std::vector<Shadow> offered_;  ///< By warp: what its lanes have brought to a collective.
  Shadow inTransit_;             ///< Between the two halves of a copy from memory to memory.
  PollMask globalPolls_ = 0;
};

}  // namespace warpglass::sim
