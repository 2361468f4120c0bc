// Which bytes of global memory a launch accesses.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "program/runtime/byte_set.h"
#include "simulator/simulator.h"

namespace warpglass::runtime {

class FootprintTaker {
 public:
  FootprintTaker();
  ~FootprintTaker();

  sim::Watch watch();
  /// Once the launch has ended. By Allocation::number.
  std::map<int, Footprint> footprints() const;
  /// Whether the buffer got a volatile store, or one with a memory order.
  bool wasFlagged(int number) const;

 private:
  class Marks;
  class Observer;
  std::vector<std::unique_ptr<Marks>> marks_;  ///< One for each worker.
};

}  // namespace warpglass::runtime
