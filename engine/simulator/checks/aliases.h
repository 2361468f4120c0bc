// Finds extern __shared__ arrays that overwrite each other, as they all begin at one address.
#pragma once

#include <vector>

#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// Using the memory under another name is no mistake. Reading one array after another has been stored over it is.
class AliasFinder {
 public:
  explicit AliasFinder(Report& report);

  void beginBlock() { std::ranges::fill(bytes_, Byte{}); }
  /// `name` is a place in Kernel::dynamicArrays.
  void accessed(const Warp& warp, const Access& access, int name);

 private:
  /// The masks have a bit for each name.
  struct Byte {
    std::uint32_t owners = 0;       ///< It holds what was stored, or since then read, by these.
    std::uint32_t overwritten = 0;  ///< It held what these stored, until the store below.
    int site = 0, name = 0;
  };

  void reportOverwritten(const Warp& warp, int lane, const Byte& byte, int name);

  Report& report_;
  std::vector<Byte> bytes_;  ///< Empty unless the kernel has several names.
};

}  // namespace warpglass::sim
