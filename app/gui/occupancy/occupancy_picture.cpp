#include "occupancy/occupancy_picture.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "view/legend.h"

namespace warpglass::gui {
namespace {

constexpr std::int64_t kMostWavesDrawn = 4;

QString limitSentence(OccupancyLimit limit) {
  switch (limit) {
    case OccupancyLimit::Warps: return tr("%1 occupancy: an SM has room for the warps of %2.");
    case OccupancyLimit::Registers: return tr("%1 occupancy: an SM has registers for %2.");
    case OccupancyLimit::SharedMemory: return tr("%1 occupancy: an SM has shared memory for %2.");
    case OccupancyLimit::Blocks: return tr("%1 occupancy: an SM holds at most %2, however small.");
  }
  return {};
}

}  // namespace

OccupancyPicture::OccupancyPicture(LaunchInfo launch, Card card)
    : launch_(std::move(launch)),
      card_(std::move(card)),
      occupancy_(occupancyOf(launch_.shape, launch_.resources, card_.limits)) {}

Occupancy OccupancyPicture::withBlockOf(std::int64_t threads) const {
  const Dim3 grid{divideUp(std::min<std::int64_t>(launch_.shape.threads(), std::int64_t{1} << 62), threads)};
  return occupancyOf({grid, {threads}, launch_.shape.sharedBytes}, launch_.resources, card_.limits);
}

QString OccupancyPicture::heading() const {
  if (occupancy_.blocksPerMultiprocessor == 0) return tr("✗ Not even one of these blocks fits on an SM of this card.");
  return limitSentence(occupancy_.limit)
      .arg(percentText(occupancy_.fraction),
           counted(occupancy_.blocksPerMultiprocessor, tr("1 block"), tr("%1 blocks")));
}

void OccupancyPicture::paintCurve(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const double line = look.line(Type::Small);
  const auto muted = [&](const QRectF& room, Qt::Alignment alignment, const QString& words) {
    paintLabel(painter, room, alignment, words, Type::Small, look.mutedText);
  };
  paintLabel(painter, takeTop(rect, 1.5 * line), Qt::AlignLeft | Qt::AlignTop, tr("Occupancy at other block sizes"),
             Type::Small);
  const QRectF ticks = takeLeft(rect, look.widthOf("100%", Type::Small) + look.px(5));
  muted(takeBottom(rect, line), Qt::AlignHCenter, tr("threads in a block"));
  const QRectF foot = takeBottom(rect, line);
  for (const double level : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    const double y = rect.bottom() - level * rect.height();
    painter.fillRect(QRectF(rect.left(), y, rect.width(), 1), look.grid);
    if (rect.height() > 4 * line || std::fmod(level, 0.5) == 0)
      muted({ticks.left(), y - line / 2, ticks.width() - look.px(4), line}, Qt::AlignRight, percentText(level));
  }
  const int sizes = card_.limits.threadsPerBlock / kWarpSize;
  const double each = rect.width() / sizes;
  for (int warps = 1; warps <= sizes; ++warps) {
    const bool ours = warps == divideUp(launch_.shape.block.volume(), kWarpSize);
    const double height = withBlockOf(warps * kWarpSize).fraction * rect.height();
    const QRectF bar(rect.left() + (warps - 1) * each, rect.bottom() - height, each - 1, height);
    painter.fillRect(bar, ours ? look.series(0) : mix(look.fill(0), look.surface, 0.3));
    if (ours) paintOutline(painter, bar, look.text, 1.2);
    if (warps == 1 || warps % 8 == 0) {
      muted({bar.center().x() - 2 * line, foot.top(), 4 * line, line}, Qt::AlignHCenter,
            QString::number(warps * kWarpSize));
    }
  }
}

void OccupancyPicture::paintLimits(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const DeviceLimits& limits = card_.limits;
  const Allowances allowed = allowancesOf(launch_.shape, launch_.resources, limits);
  const std::array<QString, 4> names{
      tr("warps: %1 of %2")
          .arg(divideUp(launch_.shape.block.volume(), kWarpSize))
          .arg(limits.threadsPerMultiprocessor / kWarpSize),
      tr("registers: %1 of %2").arg(countText(allowed.registersPerBlock), countText(limits.registersPerMultiprocessor)),
      tr("shared memory: %1 of %2")
          .arg(toQt(byteSize(double(allowed.sharedBytesPerBlock))),
               toQt(byteSize(double(limits.sharedBytesPerMultiprocessor)))),
      tr("places for blocks: 1 of %1").arg(limits.blocksPerMultiprocessor)};
  const double line = look.line(Type::Small);
  paintLabel(painter, takeTop(rect, 1.2 * line), Qt::AlignLeft | Qt::AlignTop, tr("A block's share, and how many fit"),
             Type::Small);
  const double each = std::min(rect.height() / double(names.size()), 2.6 * line);
  const int most = limits.blocksPerMultiprocessor;
  for (std::size_t i = 0; i < names.size(); ++i) {
    QRectF row = takeTop(rect, each);
    const int blocks = allowed.blocks.at(i);
    const bool limiting = blocks == occupancy_.blocksPerMultiprocessor;
    paintLabel(painter, takeTop(row, std::min(line, 0.62 * each)), Qt::AlignLeft, names.at(i), Type::Small,
               limiting ? look.text : look.mutedText);
    row.setHeight(std::min(0.75 * row.height(), look.px(14)));
    const double cell = (row.width() - look.widthOf(tr("%1 ← the limit").arg(most), Type::Small) - look.px(4)) / most;
    for (int block = 0; block < std::min(blocks, most); ++block) {
      painter.fillRect(takeLeft(row, cell).adjusted(0, 0, -1, 0), limiting ? look.series(1) : look.border);
    }
    const QString count = blocks > most ? QString("> %1").arg(most) : QString::number(blocks);
    paintLabel(painter, row.adjusted(look.px(4), 0, 0, 0), Qt::AlignLeft,
               limiting ? tr("%1 ← the limit").arg(count) : count, Type::Small, limiting ? look.text : look.mutedText);
  }
}

void OccupancyPicture::paintWaves(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const std::int64_t sms = card_.limits.multiprocessors, perSm = occupancy_.blocksPerMultiprocessor;
  const std::int64_t blocks = launch_.shape.grid.volume(), perWave = sms * perSm;
  if (perWave == 0) return;
  const std::int64_t waves = (blocks - 1) / perWave + 1, inLast = blocks - (waves - 1) * perWave;
  const QString sentence =
      blocks < sms
          ? tr("The grid has %1 blocks for %2 SMs, so %3 SMs stand idle.").arg(blocks).arg(sms).arg(sms - blocks)
          : tr("The %1 SMs hold %2 blocks at once; the grid's %3 make %4 waves.")
                .arg(countText(sms), countText(perWave), countText(blocks), QString::number(occupancy_.waves, 'f', 2));
  paintLabel(painter, takeTop(rect, look.line()), Qt::AlignLeft, sentence, Type::Small);
  const std::int64_t drawn = std::min(waves, kMostWavesDrawn);
  const double each = rect.height() / double(drawn);
  for (std::int64_t i = 0; i < drawn; ++i) {
    QRectF row = takeTop(rect, each).adjusted(0, 0, 0, -look.px(2));
    const bool last = i + 1 == drawn, several = i + 2 == drawn && waves > drawn;
    const QString name = several ? tr("%1 to %2").arg(countText(i + 1), countText(waves - 1))
                                 : tr("wave %1").arg(countText(last ? waves : i + 1));
    paintLabel(painter, takeLeft(row, look.px(waves > 99 ? 84 : 52)), Qt::AlignLeft, name, Type::Small, look.mutedText);
    const std::int64_t inWave = last ? inLast : perWave;
    const double width = row.width() / double(sms), slot = row.height() / double(perSm);
    for (std::int64_t sm = 0; sm < sms; ++sm) {
      QRectF column(row.left() + double(sm) * width, row.top(), width - (width > 2.5 ? 1 : 0), row.height());
      const std::int64_t held = inWave / sms + (sm < inWave % sms ? 1 : 0);
      painter.fillRect(column, look.sunken);
      painter.fillRect(takeBottom(column, slot * double(held)), look.series(2));
    }
    for (std::int64_t seam = 1; seam < perSm && slot > look.px(4); ++seam) {
      painter.fillRect(QRectF(row.left(), row.top() + double(seam) * slot - 0.5, row.width(), 1), look.surface);
    }
  }
}

void OccupancyPicture::paint(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const Legend legend{{{tr("this launch"), look.series(0)},
                       {tr("the limit"), look.series(1)},
                       {tr("a block; each column is an SM"), look.series(2)},
                       {tr("free"), look.sunken}}};
  rect = legend.paintBelow(painter, rect);
  paintSentence(painter, rect, heading(), Type::Heading,
                occupancy_.blocksPerMultiprocessor == 0 ? look.bad : look.text);
  const QString facts = toQt(card_.name) + " · " +
                        tr("%1 threads a block").arg(countText(launch_.shape.block.volume())) + " · " +
                        resourcesText({.shape = launch_.shape, .resources = launch_.resources});
  paintSqueezed(painter, takeTop(rect, look.line(Type::Small)), Qt::AlignLeft, facts, look.mutedText);
  takeTop(rect, look.px(6));
  paintWaves(painter, takeBottom(rect, std::min(0.36 * rect.height(), look.px(130))));
  takeBottom(rect, look.px(2));
  paintLimits(painter, takeRight(rect, 0.46 * rect.width()));
  takeRight(rect, look.px(24));
  paintCurve(painter, rect);
}

Table OccupancyPicture::table() const {
  Table table{{"card", "block_threads", "registers", "shared_bytes", "blocks_per_sm", "occupancy", "limit", "waves",
               "this_launch"}};
  const auto addRow = [&](std::int64_t threads, const Occupancy& occupancy, bool ours) {
    table.rows.push_back({toQt(card_.name), threads, std::int64_t{launch_.resources.registers},
                          launch_.resources.staticSharedBytes + launch_.shape.sharedBytes,
                          std::int64_t{occupancy.blocksPerMultiprocessor}, occupancy.fraction,
                          toQt(nameOf(occupancy.limit)), occupancy.waves, std::int64_t{ours}});
  };
  const std::int64_t ours = launch_.shape.block.volume();
  for (std::int64_t threads = kWarpSize; threads <= card_.limits.threadsPerBlock; threads += kWarpSize) {
    if (roundUp(ours, kWarpSize) == threads) addRow(ours, occupancy_, true);
    if (ours != threads) addRow(threads, withBlockOf(threads), false);
  }
  return table;
}

}  // namespace warpglass::gui
