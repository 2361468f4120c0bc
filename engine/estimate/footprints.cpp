#include "estimate/footprints.h"

#include <algorithm>
#include <bit>

namespace warpglass::estimate {
namespace {

/// Lines further apart than this are taken to lie in different pages of DRAM.
constexpr std::uint32_t kNeighbourLines = 8;

struct LineUse {
  std::uint64_t key = 0;
  unsigned sectors = 0, repeated = 0;

  std::size_t buffer() const { return key >> 32; }
};

/// One entry for each line, ascending.
void unite(std::vector<LineUse>& lines) {
  std::ranges::sort(lines, {}, &LineUse::key);
  std::size_t kept = 0;
  for (const LineUse& line : lines) {
    if (kept == 0 || lines[kept - 1].key != line.key) {
      lines[kept++] = {line.key, line.sectors};
    } else {
      lines[kept - 1].repeated |= lines[kept - 1].sectors & line.sectors;
      lines[kept - 1].sectors |= line.sectors;
    }
  }
  lines.resize(kept);
}

std::vector<LineUse> linesOf(const BlockSample& block, bool written) {
  std::vector<LineUse> lines;
  for (const WarpSample& warp : block.warps) {
    for (const Request& request : warp.requests) {
      if (request.kind != Request::Kind::Atomic && (request.kind == Request::Kind::Store) != written) continue;
      for (const Touch& touch : std::span(block.touches).subspan(request.firstTouch, request.touches)) {
        if (touch.buffer != kLocalBuffer) lines.push_back({touch.key(), withPartners(touch.sectors)});
      }
    }
  }
  unite(lines);
  return lines;
}

double bytesIn(unsigned sectors) { return std::popcount(sectors) * kSectorBytes; }

/// Calls `visit` with the lines of each buffer.
template <class Visit>
void forBuffers(std::span<const LineUse> lines, const Visit& visit) {
  while (!lines.empty()) {
    const std::size_t buffer = lines.front().buffer();
    const auto count = std::ranges::upper_bound(lines, buffer, {}, &LineUse::buffer) - lines.begin();
    visit(buffer, lines.first(count));
    lines = lines.subspan(count);
  }
}

double spanOf(std::span<const LineUse> lines) {
  return static_cast<double>(lines.back().key - lines.front().key + 1) * kLineBytes;
}

double lonelyBytes(std::span<const LineUse> lines) {
  double bytes = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const bool lonely = lines[i].key - lines[i - 1].key > kNeighbourLines && withPartners(lines[i].sectors) != 15;
    if (lonely) bytes += bytesIn(lines[i].sectors);
  }
  return bytes;
}

void measure(Observation& observation, bool written, std::span<const std::int64_t> sizes, std::vector<double>& lonely) {
  const auto footprintOf = [&](std::size_t buffer) -> Footprint& {
    return written ? observation.buffers[buffer].written : observation.buffers[buffer].read;
  };
  const auto sampled = static_cast<double>(observation.blocks.size());
  const double scale = static_cast<double>(observation.launch.shape.grid.volume()) / sampled;
  double stretch = 0;
  std::vector<LineUse> all;
  for (const BlockSample& block : observation.blocks) {
    const std::vector<LineUse> lines = linesOf(block, written);
    forBuffers(lines, [&](std::size_t buffer, std::span<const LineUse> own) {
      Footprint& footprint = footprintOf(buffer);
      double bytes = 0;
      for (const LineUse& line : own) bytes += bytesIn(line.sectors);
      footprint.byBlocks +=
          std::min(bytes * block.stretch, std::max(bytes, static_cast<double>(sizes[buffer]))) * scale;
      footprint.blockSpan += spanOf(own) * block.stretch / sampled;
      lonely[buffer] += lonelyBytes(own) * block.stretch * scale;
    });
    all.insert(all.end(), lines.begin(), lines.end());
    stretch += block.stretch / sampled;
  }
  unite(all);
  forBuffers(all, [&](std::size_t buffer, std::span<const LineUse> own) {
    // What two of the sampled blocks share is common to many; what only one has stands for as much in the others.
    double bytes = 0;
    for (const LineUse& line : own) bytes += bytesIn(line.repeated) + bytesIn(line.sectors & ~line.repeated) * scale;
    const double room = std::min(spanOf(own) * stretch * (sampled + 1) / std::max(sampled - 1, 0.01),
                                 static_cast<double>(roundUp(sizes[buffer], kDramBytes)));
    footprintOf(buffer).distinct = std::min({bytes * stretch, room, footprintOf(buffer).byBlocks});
  });
}

}  // namespace

void measureFootprints(Observation& observation, std::span<const std::int64_t> sizes,
                       std::span<const double> bytesStored) {
  std::vector<double> lonely(sizes.size());
  measure(observation, false, sizes, lonely);
  measure(observation, true, sizes, lonely);
  for (std::size_t buffer = 0; buffer < sizes.size(); ++buffer) {
    BufferUse& use = observation.buffers[buffer];
    // Where a block keeps to a part of the buffer, other blocks fetch the neighbours at about the same time.
    if (use.read.blockSpan + use.written.blockSpan > static_cast<double>(observation.limits.l2Bytes)) {
      use.lonelyShare = lonely[buffer] / (use.read.byBlocks + use.written.byBlocks);
    }
    use.partlyWritten = use.read.distinct == 0 && bytesStored[buffer] < 0.75 * use.written.distinct;
  }
}

}  // namespace warpglass::estimate
