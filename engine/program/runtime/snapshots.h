// Takes the memory that a launch can reach. Launches share the snapshots of buffers that have not changed.
#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "capture/captured_launch.h"
#include "program/runtime/memory.h"
#include "program/runtime/work.h"
#include "simulator/simulator.h"
#include "warpglass/context.h"

namespace warpglass::runtime {

class Snapshots {
 public:
  explicit Snapshots(Memory& memory) : memory_(memory) {}

  void noteChange(int number);
  void noteRelease(int number);

  struct Taken {
    CapturedBuffer buffer;
    int number = 0;
    bool isVariableAtRest = false;  ///< As it was declared, and no argument leads to it.
    std::shared_ptr<bool> isPaid;   ///< Whether a kept launch has its bytes already.
  };
  /// Follows pointers from its arguments and its variables. Nothing if keeping that would take more than `room`.
  std::optional<std::vector<Taken>> takeBefore(const KernelWork& work, std::int64_t room, const Context& context);
  /// Brings them into line with what the launch touched. False if it changed memory that was not taken.
  bool completeAfter(std::vector<Taken>& taken, const sim::Outcome& outcome);
  /// What keeping them adds to what is kept.
  static std::int64_t costOf(const std::vector<Taken>& taken);
  /// Adds the bytes after the launch, as far as there is room. Gives the room that it all took.
  std::int64_t keep(std::vector<Taken>& taken, std::int64_t room);

 private:
  struct Current {
    Snapshot bytes, written;
    std::optional<std::vector<Address>> pointees;
    std::shared_ptr<bool> isPaid = std::make_shared<bool>(false);
  };

  Current* stillCurrent(const sim::Allocation& allocation);
  Current& current(const sim::Allocation& allocation);
  Taken take(const sim::Allocation& allocation);
  std::vector<Address> pointeesIn(std::span<const std::byte> bytes) const;

  Memory& memory_;
  std::unordered_map<int, Current> current_;
  std::unordered_set<int> everChanged_;
};

}  // namespace warpglass::runtime
