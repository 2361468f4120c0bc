// Where bytes and threads lie on a tensor's sheet, also when they lie outside it.
#pragma once

#include <array>
#include <optional>
#include <span>

#include "warpglass/mapping.h"

namespace warpglass::observe {

/// TensorInfo::indexAt, made quick for the offsets of neighbouring lanes. Not for several threads.
class ElementFinder {
 public:
  explicit ElementFinder(const TensorInfo& tensor);

  /// Calls `body(byteOffset, index)` for each element that an access reaches. The index is none outside the tensor.
  template <class Body>
  void forEach(std::int64_t offset, int bytes, const Body& body) {
    const std::int64_t end = offset + bytes;
    for (std::int64_t at = offset >> shift_ << shift_; at < end; at += std::int64_t{1} << shift_) body(at, indexAt(at));
  }

 private:
  std::optional<std::int64_t> indexAt(std::int64_t offset) {
    if (offset >= run_.beginBytes && offset < run_.endBytes) {
      return run_.firstIndex + ((offset - run_.beginBytes) >> shift_) * runWeight_;
    }
    return findRun(offset);
  }
  std::optional<std::int64_t> findRun(std::int64_t offset);

  /// Elements that follow each other in memory.
  struct Run {
    std::int64_t beginBytes = 0, endBytes = 0, firstIndex = 0;
  };
  const TensorInfo* tensor_;
  int shift_;
  std::int64_t runLength_ = 1, runWeight_ = 1;
  Run run_;
};

/// Where an index falls on a sheet whose rows go on above and below it.
Sheet::Cell continuedCell(const Sheet& sheet, std::int64_t index);
/// Where a byte outside the tensor would be if the tensor went on: padding lies beside its rows.
Sheet::Cell strayCell(const TensorInfo& tensor, std::int64_t byteOffset);

/// The lowest element that a thread was seen to write.
struct FirstWrite {
  ThreadId thread;
  std::int64_t index = 0;
};

/// Even spacing that was observed among threads' writes. Continued, it gives idle threads a place in the picture.
class Lattice {
 public:
  /// None if the writes do not all lie on one. They come from the first block and its next along each axis.
  static std::optional<Lattice> fit(const LaunchShape& shape, const Sheet& sheet, std::span<const FirstWrite> writes);

  std::optional<Dim3> blockAt(const Sheet::Cell& cell) const;
  std::optional<ThreadId> threadAt(const Sheet::Cell& cell) const;
  Sheet::Cell lastCell() const;                               ///< Of the last thread of the last block.
  std::pair<std::int64_t, std::int64_t> blockExtent() const;  ///< In rows and columns; 0 where it is not whole.

 private:
  using Position = std::array<std::int64_t, 3>;  ///< Column, row, slice; or the index alone.
  struct Spacing {
    int along = 0;  ///< Into Position.
    std::int64_t thread = 1, block = 1;
  };

  Lattice(const LaunchShape& shape, const Sheet& sheet, bool byIndex)
      : shape_(shape), sheet_(sheet), byIndex_(byIndex) {}
  bool learn(std::span<const FirstWrite> writes);
  Position positionOf(const Sheet::Cell& cell) const;
  Position positionOf(const ThreadId& thread) const;
  std::optional<ThreadId> locate(const Sheet::Cell& cell) const;

  LaunchShape shape_;
  Sheet sheet_;
  bool byIndex_;
  Position origin_{};
  std::array<Spacing, 3> spacings_;  ///< By axis of the launch.
};

/// Adds titles and gaps to the panels, and puts as many in a row as make the whole half as wide again as it is tall.
void arrangePanels(MapLayout& layout);

}  // namespace warpglass::observe
