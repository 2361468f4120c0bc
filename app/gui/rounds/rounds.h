// A block's shared memory from barrier to barrier, with what each store was made from.
#pragma once

#include <optional>
#include <vector>

#include "warpglass/traces.h"

namespace warpglass::gui {

struct Rounds {
  /// An element of shared memory that the block stores.
  struct Column {
    int buffer = 0, index = 0;

    auto operator<=>(const Column&) const = default;
  };
  /// The thread that stored column `to` had read column `from`.
  struct Arrow {
    int from = 0, to = 0;
    bool raced = false;

    auto operator<=>(const Arrow&) const = default;
  };
  struct Cell {
    std::optional<double> value;
    int thread = -1, line = 0;  ///< Of the store, if this row has one.

    bool isStored() const { return thread >= 0; }
  };
  struct Row {
    /// Counted from 1: the barriers that end it. There are several where the threads only read before the first, and
    /// none where they go on without one.
    std::vector<int> barriers;
    std::vector<Cell> cells;
    std::vector<Arrow> arrows;

    std::int64_t stores() const;
  };

  std::vector<Column> columns;
  std::vector<Row> rows;
  bool goesOn = false;  ///< The block then loads new values, or has more rounds than a picture can hold.

  std::int64_t rounds() const;  ///< The rows that have arrows.
  std::int64_t storesInRounds() const;
  bool hasRace() const;
};

Rounds roundsOf(const BlockTrace& trace);

}  // namespace warpglass::gui
