#include "mapping/map_scene.h"

#include <algorithm>
#include <utility>

namespace warpglass::gui {
namespace {

constexpr std::uint32_t kNone = ~std::uint32_t{0};
constexpr std::size_t kMostShapes = 12'000;

/// A key for each pixel, row by row.
struct Keys {
  int width = 0, height = 0;
  std::vector<std::uint32_t> keys;

  template <class KeyOf>
  Keys(const LaunchPixels& picture, const KeyOf& keyOf)
      : width(picture.width), height(picture.height), keys(picture.pixels.threads.size()) {
    for (std::size_t at = 0; at < keys.size(); ++at)
      keys[at] = keyOf(picture.pixels.mark(at), picture.pixels.threads[at]);
  }
  std::uint32_t at(int x, int y) const {
    return x < 0 || y < 0 || x >= width || y >= height ? kNone : keys[static_cast<std::size_t>(y) * width + x];
  }
};

/// Each run of a row extends the patch above it, if that is just as wide.
std::vector<Patch> patchesOf(const Keys& keys) {
  std::vector<Patch> patches;
  std::vector<int> lastStartingAt(keys.width, -1);
  for (int y = 0; y < keys.height; ++y) {
    for (int x = 0, end = 1; x < keys.width; x = end++) {
      const std::uint32_t key = keys.at(x, y);
      while (end < keys.width && keys.at(end, y) == key) ++end;
      if (key == kNone) continue;
      Patch* above = lastStartingAt[x] < 0 ? nullptr : &patches[lastStartingAt[x]];
      if (above && above->key == key && above->pixels.width() == end - x && above->pixels.bottom() == y - 1) {
        above->pixels.setBottom(y);
        continue;
      }
      if (patches.size() == kMostShapes) return {};
      lastStartingAt[x] = static_cast<int>(patches.size());
      patches.push_back({{x, y, end - x, 1}, key});
    }
  }
  return patches;
}

std::vector<QLine> bordersOf(const Keys& keys) {
  std::vector<QLine> lines;
  std::vector<int> openFrom(keys.width + 1, -1);  // Where the upright line at each x began.
  for (int y = 0; y <= keys.height; ++y) {
    for (int x = 0, levelFrom = -1; x <= keys.width; ++x) {
      const std::uint32_t key = keys.at(x, y);
      const bool level = key != keys.at(x, y - 1), upright = key != keys.at(x - 1, y);
      if (level && levelFrom < 0) levelFrom = x;
      if (!level && levelFrom >= 0) lines.emplace_back(std::exchange(levelFrom, -1), y, x, y);
      if (upright && openFrom[x] < 0) openFrom[x] = y;
      if (!upright && openFrom[x] >= 0) lines.emplace_back(x, std::exchange(openFrom[x], -1), x, y);
    }
    if (lines.size() > kMostShapes) return {};
  }
  return lines;
}

std::uint32_t threadsIn(Scope scope, const LaunchShape& shape) {
  if (scope == Scope::Block) return static_cast<std::uint32_t>(roundUp(shape.block.volume(), kWarpSize));
  return scope == Scope::Warp ? kWarpSize : 1;
}

MapScene::Level levelOf(const LaunchPixels& picture, std::uint32_t threads) {
  const Keys keys(picture, [threads](Mark mark, ThreadNumber thread) {
    const bool owned = hasThread(mark) && mark != Mark::WrittenTwice && mark != Mark::Combined;
    return owned ? thread - thread % threads : kNone;
  });
  MapScene::Level level{patchesOf(keys)};
  if (!level.patches.empty()) level.borders = bordersOf(keys);
  const auto area = [](const QSize& size) { return size.width() * size.height(); };
  level.largest = {0, 0};
  for (const Patch& patch : level.patches) {
    if (area(patch.pixels.size()) > area(level.largest)) level.largest = patch.pixels.size();
  }
  return level;
}

}  // namespace

int paletteIndex(Mark mark, ThreadNumber thread, const LaunchShape& shape, Colouring colouring) {
  if (mark != Mark::Idle && mark != Mark::Helper && mark != Mark::Written) return static_cast<int>(mark);
  if (mark == Mark::Written && colouring == Colouring::Lane) return kFirstLane + static_cast<int>(thread % kWarpSize);
  const std::uint32_t perBlock = threadsIn(Scope::Block, shape);
  const int warp = static_cast<int>(thread % perBlock / kWarpSize);
  // Where a row holds an even number of warps, shades that only alternate would run together down the block.
  const std::int64_t row = shape.block.x % (2 * kWarpSize) == 0 ? warp * kWarpSize / shape.block.x : 0;
  const auto shade = static_cast<int>((warp + row) % 2);
  if (mark == Mark::Idle) return kFirstIdle + shade;
  const int first = mark == Mark::Written ? kFirstWritten : kFirstHelper;
  if (colouring != Colouring::Block) return first + 2 * (warp % kHues) + 1;
  // Neighbours differ along every axis; and, as five shares no factor with a row's blocks, in a wrapped vector too.
  const Dim3 block = shape.grid.position(thread / perBlock);
  const std::int64_t hues = shape.grid.x == shape.grid.volume() ? kHues : kHues - 1;
  return first + 2 * static_cast<int>((block.x + 2 * block.y + 3 * block.z) % hues) + shade;
}

MapScene::MapScene(LaunchPixels pixels, const LaunchShape& launch, std::optional<TensorInfo> tensor, Colouring colours)
    : picture(std::move(pixels)),
      shape(launch),
      output(std::move(tensor)),
      colouring(colours),
      image(picture.width, picture.height, QImage::Format_Indexed8) {
  const std::uint32_t unit = colouring == Colouring::Lane ? 1 : kWarpSize;
  std::pair<Mark, ThreadNumber> last{Mark::Nothing, 0};
  uchar index = 0;
  std::size_t at = 0;
  for (int y = 0; y < picture.height; ++y) {
    uchar* row = image.scanLine(y);
    for (int x = 0; x < picture.width; ++x, ++at) {
      const std::pair pixel(picture.pixels.mark(at), picture.pixels.threads[at] & ~(unit - 1));
      if (std::exchange(last, pixel) != pixel) index = paletteIndex(pixel.first, pixel.second, shape, colouring);
      row[x] = index;
      marksPresent |= 1U << static_cast<int>(pixel.first);
    }
  }
  for (const Scope scope : {Scope::Thread, Scope::Warp, Scope::Block}) {
    levels.at(static_cast<std::size_t>(scope)) = levelOf(picture, threadsIn(scope, shape));
  }
  marks = patchesOf(Keys(picture, [](Mark mark, ThreadNumber) {
    return mark == Mark::Nothing || mark == Mark::Written ? kNone : static_cast<std::uint32_t>(mark);
  }));
}

std::optional<std::size_t> MapScene::pixelAt(std::int64_t row, std::int64_t column) const {
  const Region& region = picture.region;
  row -= region.top;
  column -= region.left;
  if (row < 0 || row >= region.rows || column < 0 || column >= region.columns) return std::nullopt;
  return row / picture.rowStep * picture.width + column / picture.columnStep;
}

std::vector<QLine> MapScene::outlineOf(ThreadNumber thread, Scope scope) const {
  const std::uint32_t threads = threadsIn(scope, shape), first = thread - thread % threads;
  return bordersOf(Keys(
      picture, [&](Mark mark, ThreadNumber other) { return hasThread(mark) && other - first < threads ? 0 : kNone; }));
}

}  // namespace warpglass::gui
