// Finds work that blocks do in single file: each waits for a flag or a lock, and then hands it on.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "estimate/source_lines.h"
#include "simulator/observer.h"

namespace warpglass::estimate {

struct Chain {
  int waitPtxLine = 0, releasePtxLine = 0;
  double links = 0;
};

class Handovers {
 public:
  struct Source {
    std::int64_t block = 0;
    int ptxLine = 0;
  };
  /// For atomic and volatile accesses to global memory, of one block after another.
  void add(const sim::Access& access, const Source& source, const SourceLines& lines);
  /// The launch has `scale` times the blocks that were added.
  std::optional<Chain> longest(std::size_t blocks, double scale) const;

 private:
  struct Wait {
    std::uint64_t address = 0;
    int ptxLine = 0;
  };

  std::set<std::uint64_t> written_;
  std::map<std::uint64_t, Chain> chains_;  ///< By the address of their lock; 0 for flags.
  std::int64_t block_ = -1;
  std::optional<Wait> wait_;
  bool published_ = false;  ///< The block gave its successors something to go on with before it waited.
};

}  // namespace warpglass::estimate
