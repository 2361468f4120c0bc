// Which bytes of global memory a launch accesses.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <vector>

#include "program/runtime/byte_set.h"
#include "simulator/simulator.h"

namespace warpglass::runtime {

/// By Allocation::number.
struct LaunchFootprints {
  std::map<int, Footprint> ofBuffers;
  std::set<int> flagged;  ///< Those that got a volatile store, or one with a memory order.
};

class FootprintTaker {
 public:
  FootprintTaker();
  ~FootprintTaker();

  sim::Watch watch();
  LaunchFootprints footprints() const;  ///< Once the launch has ended.

 private:
  class Marks;
  class Observer;
  std::vector<std::unique_ptr<Marks>> marks_;  ///< One for each worker.
};

}  // namespace warpglass::runtime
