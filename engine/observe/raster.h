// A record of writes, reduced to pixels.
#pragma once

#include "observe/write_record.h"

namespace warpglass::observe {

/// A tensor as the picture shows it: with the threads and writes that fall around it.
class OutputPicture {
 public:
  /// `complete` says that every block has been observed, so that what has no writer is unwritten.
  OutputPicture(const WriteRecord& record, const TensorRecord& tensor, bool complete);

  const MapLayout& layout() const { return layout_; }
  const std::optional<Lattice>& lattice() const { return lattice_; }
  Writer writerOf(std::int64_t index) const;
  LaunchPixels draw(const ReadLaunchMap& request) const;

 private:
  Writer writerAt(const Sheet::Cell& cell) const;
  void raiseMistakes(LaunchPixels& picture) const;

  const WriteRecord& record_;
  const TensorRecord& tensor_;
  bool complete_;
  std::optional<Lattice> lattice_;
  MapLayout layout_;
};

LaunchPixels drawGrid(const WriteRecord& record, const ReadLaunchMap& request);

}  // namespace warpglass::observe
