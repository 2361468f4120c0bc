#include "observe/raster.h"

#include <algorithm>

namespace warpglass::observe {
namespace {

constexpr int kMaxSide = 2047;  // Its square, with a pixel more each way, is kMaxWritersInAnswer.

struct Span {
  std::int64_t first = 0, cells = 0, step = 1;
  int pixels() const { return static_cast<int>(divideUp(cells, step)); }
};

/// Starting on a multiple of the step keeps the pixels still while the user pans.
Span spanOf(std::int64_t first, std::int64_t cells, std::int64_t extent, int pixels) {
  const std::int64_t begin = std::clamp<std::int64_t>(first, 0, extent);
  const std::int64_t end =
      std::clamp(first + std::min(cells, extent - std::min<std::int64_t>(first, 0)), begin, extent);
  const std::int64_t step = std::max<std::int64_t>(1, divideUp(end - begin, std::clamp(pixels, 1, kMaxSide)));
  const std::int64_t aligned = begin / step * step;
  return {aligned, std::min(roundUp(end, step), extent) - aligned, step};
}

/// The panel and the place in it that a row or column of pixels samples.
struct Sample {
  std::int64_t panel = 0, place = 0;
  bool inGap = false;
};

std::vector<Sample> samplesOf(const Span& span, std::int64_t size, std::int64_t gap) {
  std::vector<Sample> samples(span.pixels());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::int64_t at = span.first + static_cast<std::int64_t>(i) * span.step, place = at % (size + gap);
    // A gap narrower than a pixel would come and go.
    samples[i] = {at / (size + gap), std::min(place, size - 1), place >= size && gap >= span.step};
  }
  return samples;
}

template <class WriterAt>
LaunchPixels sample(const MapLayout& layout, const ReadLaunchMap& request, const WriterAt& writerAt) {
  const Span down = spanOf(request.region.top, request.region.rows, layout.height(), request.height);
  const Span across = spanOf(request.region.left, request.region.columns, layout.width(), request.width);
  LaunchPixels picture{layout,          {down.first, across.first, down.cells, across.cells},
                       down.step,       across.step,
                       across.pixels(), down.pixels()};
  picture.pixels.marks.resize(static_cast<std::size_t>(picture.width) * picture.height);
  picture.pixels.threads.resize(picture.pixels.marks.size());

  const std::vector<Sample> columns = samplesOf(across, layout.columns, layout.gap);
  std::size_t at = 0;
  for (const Sample& row : samplesOf(down, layout.rows, layout.gap)) {
    for (const Sample& column : columns) {
      const Sheet::Cell cell{row.panel * layout.panelsAcross + column.panel, row.place - layout.topMargin,
                             column.place};
      const Writer writer = row.inGap || column.inGap || cell.slice >= layout.panels ? Writer{} : writerAt(cell);
      picture.pixels.marks[at] = static_cast<std::byte>(writer.mark);
      picture.pixels.threads[at++] = writer.thread;
    }
  }
  return picture;
}

/// Lets a mistake show in the pixel over it, however many cells that pixel stands for.
void raise(LaunchPixels& picture, const MapLayout::Point& point, const Writer& writer) {
  const std::int64_t row = point.row - picture.region.top, column = point.column - picture.region.left;
  if (row < 0 || row >= picture.region.rows || column < 0 || column >= picture.region.columns) return;
  const std::size_t at = row / picture.rowStep * picture.width + column / picture.columnStep;
  if (picture.pixels.mark(at) >= writer.mark) return;
  picture.pixels.marks[at] = static_cast<std::byte>(writer.mark);
  picture.pixels.threads[at] = writer.thread;
}

}  // namespace

OutputPicture::OutputPicture(const WriteRecord& record, const TensorRecord& tensor, bool complete)
    : record_(record), tensor_(tensor), complete_(complete) {
  const Sheet& sheet = tensor.sheet();
  Sheet::Cell last{sheet.slices - 1, sheet.rows - 1, sheet.columns - 1};
  const auto reach = [&last, limit = tensor.horizon()](const Sheet::Cell& cell) {
    last = {std::clamp(cell.slice, last.slice, limit.slice), std::clamp(cell.row, last.row, limit.row),
            std::clamp(cell.column, last.column, limit.column)};
  };

  std::vector<FirstWrite> writes;
  tensor.withParticulars([&](const TensorRecord::Particulars& all) {
    for (const auto& [thread, index] : all.firstWrites) writes.push_back({threadOf(thread, record.shape()), index});
    for (const auto& [cell, thread] : all.strays) {
      reach({cell[0], cell[1], cell[2]});
      layout_.topMargin = std::max(layout_.topMargin, -cell[1]);
    }
  });
  lattice_ = Lattice::fit(record.shape(), sheet, writes);
  if (lattice_) reach(lattice_->lastCell());

  layout_.panels = last.slice + 1;
  layout_.rows = layout_.topMargin + last.row + 1;
  layout_.columns = last.column + 1;
  if (layout_.panels > 1) arrangePanels(layout_);
}

Writer OutputPicture::writerOf(std::int64_t index) const {
  const Writer writer = tensor_.writerOf(index);
  return writer.mark == Mark::Pending && complete_ ? Writer{Mark::Unwritten} : writer;
}

Writer OutputPicture::writerAt(const Sheet::Cell& cell) const {
  if (const auto index = tensor_.sheet().indexOf(cell)) return writerOf(*index);
  const std::optional<ThreadId> thread = lattice_ && cell.row >= 0 ? lattice_->threadAt(cell) : std::nullopt;
  if (!thread) return {};
  const ThreadNumber number = numberOf(*thread, record_.shape());
  const Mark mark = record_.markOf(number);
  return mark == Mark::Idle || mark == Mark::Helper ? Writer{mark, number} : Writer{};
}

LaunchPixels OutputPicture::draw(const ReadLaunchMap& request) const {
  LaunchPixels picture = sample(layout_, request, [this](const Sheet::Cell& cell) { return writerAt(cell); });
  const TensorRecord::Tally tally = tensor_.withParticulars([&](const TensorRecord::Particulars& all) {
    for (const auto& [cell, thread] : all.strays) {
      const bool shown = cell[0] < layout_.panels && cell[1] >= -layout_.topMargin &&
                         cell[1] < layout_.rows - layout_.topMargin && cell[2] < layout_.columns;
      if (shown) raise(picture, layout_.pointOf({cell[0], cell[1], cell[2]}), {Mark::OutOfRange, thread});
    }
    return all.tally;
  });
  const bool mistakes = tally.writtenTwice > 0 || (complete_ && tally.written < tensor_.sheet().elements);
  if (mistakes && picture.rowStep * picture.columnStep > 1) raiseMistakes(picture);
  return picture;
}

void OutputPicture::raiseMistakes(LaunchPixels& picture) const {
  const Sheet& sheet = tensor_.sheet();
  const Region& region = picture.region;
  for (std::int64_t slice = 0; slice < sheet.slices; ++slice) {
    const MapLayout::Point corner = layout_.pointOf({slice, 0, 0});
    const Region part = sheet.clip({region.top - corner.row, region.left - corner.column, region.rows, region.columns});
    for (std::int64_t row = part.top; row < part.top + part.rows; ++row) {
      const std::int64_t rowStart = (slice * sheet.rows + row) * sheet.columns;
      const std::int64_t end = std::min(part.left + part.columns, sheet.elements - rowStart);
      for (std::int64_t column = part.left; column < end; ++column) {
        const Writer writer = writerOf(rowStart + column);
        if (writer.mark >= Mark::Unwritten) raise(picture, {corner.row + row, corner.column + column}, writer);
      }
    }
  }
}

LaunchPixels drawGrid(const WriteRecord& record, const ReadLaunchMap& request) {
  const LaunchShape& shape = record.shape();
  const MapLayout layout = gridLayout(shape);
  const std::int64_t threads = shape.block.volume(), perBlock = roundUp(threads, kWarpSize);
  LaunchPixels picture = sample(layout, request, [&](const Sheet::Cell& cell) {
    const std::int64_t thread = cell.row * layout.columns + cell.column;
    const ThreadNumber number = cell.slice * perBlock + thread;
    return thread >= 0 && thread < threads ? Writer{record.markOf(number), number} : Writer{};
  });
  if (record.strayedThreads() == 0 || picture.rowStep * picture.columnStep == 1) return picture;
  for (std::int64_t warp = 0, warps = shape.warps(); warp < warps; ++warp) {
    forEachLane(record.strayedLanes(warp), [&](int lane) {
      const ThreadNumber number = warp * kWarpSize + lane;
      const std::int64_t thread = number % perBlock;
      raise(picture, layout.pointOf({number / perBlock, thread / layout.columns, thread % layout.columns}),
            {Mark::OutOfRange, number});
    });
  }
  return picture;
}

}  // namespace warpglass::observe
