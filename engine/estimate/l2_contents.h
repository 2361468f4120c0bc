// What L2 holds between one launch and the next.
#pragma once

#include <cstdint>
#include <vector>

#include "estimate/rates.h"

namespace warpglass::estimate {

/// The chance that L2 still has a line, when so many bytes of others have come through since it was used.
double shareKept(double bytesSince, const Rates& rates);

/// It starts empty. Buffers go by their addresses on the device.
class L2Contents {
 public:
  struct Use {
    std::uint64_t address = 0;
    double bytes = 0;

    bool operator==(const Use&) const = default;
  };

  /// For each of the buffers that a launch goes through together, the share that it finds here.
  std::vector<double> sharesFound(const std::vector<Use>& uses, const Rates& rates) const;
  /// Also for what a copy or a memset wrote. Of those bytes, `dirtyBytes` have yet to reach DRAM.
  void add(const std::vector<Use>& uses, double dirtyBytes = 0);
  double dirtyBytes() const { return dirtyBytes_; }

  bool operator==(const L2Contents&) const = default;

 private:
  std::vector<Use> held_;  ///< The latest first.
  double dirtyBytes_ = 0;
};

}  // namespace warpglass::estimate
