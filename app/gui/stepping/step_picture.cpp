#include "stepping/step_picture.h"

#include <QPainter>
#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "mapping/thumbnail.h"

namespace warpglass::gui {
namespace {

constexpr int kWarpsInColumn = 16, kMostGlobalsShown = 4;

std::vector<int> linesOfSteps(const BlockTrace& trace) {
  std::set<int> lines;
  for (const TraceStep& step : trace.steps) lines.insert(step.line);
  return {lines.begin(), lines.end()};
}

QColor runningColour() { return theme().series(0); }
QColor waitingColour() { return theme().series(3); }
QColor storedColour(bool fresh, double magnitude) {
  return mix(theme().surface, theme().series(fresh ? 1 : 2), 0.22 + 0.5 * magnitude);
}

/// A row is a warp's worth, or less where that leaves room for numbers.
std::int64_t columnsOfVector(std::int64_t size) {
  std::int64_t columns = size > 128 ? kWarpSize : std::min<std::int64_t>(size, 8);
  while (size > kWarpSize * 2 && columns * columns < size) columns *= 2;
  return columns;
}

/// Too narrow for the source to stand beside the memory.
bool isNarrow(double width) { return width < theme().px(560); }

/// "0–3,7"
QString rangesText(const std::vector<int>& numbers) {
  QStringList parts;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    parts << (last == first ? QString::number(numbers[first])
                            : QString("%1–%2").arg(numbers[first]).arg(numbers[last]));
  }
  return parts.join(',');
}

}  // namespace

QRectF StepPicture::Tile::rectOf(std::int64_t index) const {
  const std::int64_t row = index / columns;
  return {rect.topLeft() + QPointF(double(index % columns) * cell.width(), double(row) * cell.height()), cell};
}

StepPicture::StepPicture(const BlockTrace& trace, int step)
    : trace_(trace), step_(step), state_(trace, step), listing_(trace.launch, linesOfSteps(trace)) {}

const Touch* StepPicture::race() const {
  const auto found = std::ranges::find_if(now().touches, [](const Touch& touch) { return touch.race.has_value(); });
  return found == now().touches.end() ? nullptr : &*found;
}

bool StepPicture::readsTooEarly() const {
  return std::ranges::any_of(now().touches, [&](const Touch& touch) {
    return state_.shared.contains(touch.buffer) && std::ranges::any_of(touch.indices, [&](int index) {
             return state_.shared.at(touch.buffer)[index].readTooEarly;
           });
  });
}

QString StepPicture::heading() const {
  if (now().releases) {
    return tr("Barrier %1: every warp has arrived, so all may go on.").arg(state_.barriersPassed + 1);
  }
  const int lanes = std::popcount(now().active);
  return (lanes == kWarpSize ? tr("Warp %1 runs line %2 with all %3 lanes.")
                             : tr("Warp %1 runs line %2 with %3 of its 32 lanes."))
      .arg(now().warp)
      .arg(now().line)
      .arg(lanes);
}

QString StepPicture::story() const {
  if (const Touch* touch = race()) {
    const Race& race = *touch->race;
    const Dim3& block = trace_.launch.shape.block;
    const QString pattern =
        touch->direction == Direction::Load
            ? tr("✗ Race: thread %1 reads %2, which thread %3 stored on line %4, with no barrier between.")
        : race.otherStored
            ? tr("✗ Race: thread %1 stores %2, as thread %3 did on line %4, with no barrier between.")
            : tr("✗ Race: thread %1 stores %2, which thread %3 read on line %4, with no barrier between.");
    return pattern.arg(toQt(formatPosition(block.position(race.thread), block)),
                       toQt(tensorOf(touch->buffer).formatElement(race.index)),
                       toQt(formatPosition(block.position(race.otherThread), block)), QString::number(race.otherLine));
  }
  if (readsTooEarly()) return tr("✗ It reads shared memory in which nothing has been stored yet.");
  std::map<std::pair<bool, int>, std::set<std::int32_t>> touched;
  for (const Touch& touch : now().touches) {
    touched[{touch.direction != Direction::Load, touch.buffer}].insert(touch.indices.begin(), touch.indices.end());
  }
  QStringList parts;
  for (const auto& [kind, indices] : touched) {
    const TensorInfo& tensor = tensorOf(kind.second);
    if (indices.size() == 1) {
      parts
          << (kind.first ? tr("It stores %1.") : tr("It reads %1.")).arg(toQt(tensor.formatElement(*indices.begin())));
    } else if (!indices.empty()) {
      parts << (kind.first ? tr("It stores %1 elements of %2.") : tr("It reads %1 elements of %2."))
                   .arg(countText(std::ssize(indices)), toQt(tensor.name));
    }
  }
  const auto stored = std::ranges::find_if(now().touches, [](const Touch& touch) { return !touch.values.empty(); });
  if (stored != now().touches.end()) {
    QStringList values;
    for (const double value : stored->values)
      values << QString::number(value, 'g', std::floor(value) == value ? 10 : 3);
    parts << (values.size() > 3 ? tr("The first values: %1") : tr("Values: %1")).arg(values.mid(0, 3).join(", "));
  }
  if (now().arrived != 0 && !now().releases) parts << tr("It waits at the barrier.");
  if (state_.warps[now().warp].ended()) parts << tr("It has ended.");
  if (step_ + 1 == std::ssize(trace_.steps)) parts << toQt(trace_.launch.caveat);
  return parts.join(' ');
}

Legend StepPicture::legend() const {
  const Theme& look = theme();
  Legend legend{{{tr("active lane"), runningColour()}}};
  if (!barrierSteps(trace_).empty())
    legend.entries.push_back({tr("at a barrier"), waitingColour(), Legend::Swatch::Rising});
  legend.entries.push_back({tr("touched now"), look.text, Legend::Swatch::Outline});
  if (state_.shared.empty()) return legend;
  legend.entries.push_back({tr("stored since the barrier"), storedColour(true, 0.6)});
  legend.entries.push_back({tr("earlier"), storedColour(false, 0.3)});
  legend.entries.push_back({tr("darker: larger"), storedColour(false, 1)});
  legend.entries.push_back({tr("empty"), look.sunken});
  const auto anyElement = [this](bool BlockState::Element::* flag) {
    return std::ranges::any_of(state_.shared,
                               [&](const auto& buffer) { return std::ranges::count(buffer.second, true, flag) > 0; });
  };
  if (anyElement(&BlockState::Element::readTooEarly))
    legend.entries.push_back({tr("read while empty"), look.bad, Legend::Swatch::Unwritten});
  if (anyElement(&BlockState::Element::raced))
    legend.entries.push_back({tr("race"), look.bad, Legend::Swatch::Crossed});
  return legend;
}

double StepPicture::naturalHeight(double width) const {
  if (isNarrow(width)) return std::max(theme().px(state_.shared.empty() ? 400 : 520), width);
  const double warps = theme().px(14) * double(std::min<std::size_t>(state_.warps.size(), kWarpsInColumn));
  return std::clamp(listing_.height() + warps, theme().px(state_.shared.empty() ? 150 : 300), theme().px(480)) +
         6 * theme().line();
}

std::vector<StepPicture::Tile> StepPicture::placeTiles(const QRectF& rect) const {
  const double title = theme().line(Type::Small), gap = theme().px(8);
  const std::int64_t count = std::ssize(state_.shared);
  std::vector<Tile> best;
  for (std::int64_t across = 1; across <= count; ++across) {
    const QSizeF slot((rect.width() + gap) / double(across), rect.height() / double(divideUp(count, across)));
    std::vector<Tile> tiles;
    for (const auto& [buffer, elements] : state_.shared) {
      const Sheet sheet = sheetOf(tensorOf(buffer));
      const std::int64_t size = std::ssize(elements);
      const std::int64_t columns = sheet.wrapped || sheet.rows == 1 ? columnsOfVector(size) : sheet.columns;
      const double rows = double(divideUp(size, columns));
      QSizeF cell((slot.width() - gap) / double(columns), std::max(slot.height() - title - gap / 2, 1.0) / rows);
      cell = {std::min({cell.width(), 1.6 * cell.height(), theme().px(40)}),
              std::min({cell.height(), 1.6 * cell.width(), theme().px(28)})};
      const std::int64_t row = std::ssize(tiles) / across;
      const QPointF corner(double(std::ssize(tiles) % across) * slot.width(), double(row) * slot.height() + title);
      tiles.push_back({buffer,
                       columns,
                       {rect.topLeft() + corner, QSizeF(cell.width() * double(columns), cell.height() * rows)},
                       cell});
    }
    if (best.empty() || tiles.front().cell.height() > best.front().cell.height()) best = std::move(tiles);
  }
  return best;
}

StepPicture::Layout StepPicture::layoutIn(QRectF rect) const {
  const Theme& look = theme();
  const bool isUpright = isNarrow(rect.width()) && rect.height() >= rect.width();
  // Room for two rows at least, so that the picture stays still when the legend gains an entry.
  rect.adjust(0, 0, 0, -std::max(2 * look.line(), legend().heightBelow(rect.width())) - look.px(2));
  Layout layout{takeTop(rect, look.line(Type::Strong)), takeTop(rect, look.line(Type::Small) + look.px(5))};
  if (isUpright) {
    layout.source = takeTop(rect, std::min(listing_.height(), rect.height() / 2));
    takeTop(rect, look.px(6));
  }
  QRectF right = takeRight(rect, rect.width() * (state_.shared.empty() ? 0.3 : 0.42));
  takeRight(rect, look.px(12));
  const double rows = double(std::min<std::size_t>(state_.warps.size(), kWarpsInColumn));
  const double warps =
      std::min(rows * look.px(14), isUpright ? rect.height()
                                             : std::max({0.42 * rect.height(), rect.height() - listing_.height(),
                                                         std::min(0.55 * rect.height(), look.px(80))}));
  if (!isUpright) layout.source = takeTop(rect, std::min(listing_.height(), rect.height() - warps - look.px(4)));
  takeTop(rect, look.px(4));
  layout.warps = takeTop(rect, warps);
  layout.globals =
      takeTop(right, state_.shared.empty() ? right.height() : std::min(0.3 * right.height(), look.px(100)));
  layout.tiles = placeTiles(right);
  return layout;
}

void StepPicture::paintSource(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const double gutter = look.px(state_.warps.size() > 10 ? 52 : 36);
  takeLeft(rect, gutter);
  for (const SourceListing::Row& row : listing_.place(rect, now().line)) {
    std::vector<int> here;
    bool allWait = true;
    for (int warp = 0; warp < std::ssize(state_.warps); ++warp) {
      if (state_.warps[warp].line != row.line || (state_.warps[warp].ended() && warp != now().warp)) continue;
      here.push_back(warp);
      allWait = allWait && state_.warps[warp].waits();
    }
    if (row.line == now().line) painter.fillRect(row.rect, race() ? look.badWash : look.accentWash);
    SourceListing::paint(painter, row, look.text);
    if (here.empty()) continue;
    const QRectF chip(row.rect.left() - gutter, row.rect.top() + 1, gutter, row.rect.height() - 2);
    const QColor colour = allWait ? waitingColour() : runningColour();
    painter.fillRect(chip, colour);
    QString warps = tr("w%1").arg(rangesText(here));
    if (!fitsSqueezed(warps, gutter)) warps = tr("w%1").arg(here.front()) + QString(" +%1").arg(here.size() - 1);
    paintSqueezed(painter, chip, Qt::AlignHCenter, warps, Theme::textOn(colour));
  }
}

void StepPicture::paintWarps(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  const int count = static_cast<int>(state_.warps.size()), rows = std::min(count, kWarpsInColumn);
  const double height = rect.height() / rows, width = rect.width() / double(divideUp(count, rows));
  const bool roomy = width > look.px(220);
  for (int number = 0; number < count; ++number) {
    const BlockState::Warp& warp = state_.warps[number];
    const int column = number / rows;
    QRectF row(rect.left() + column * width, rect.top() + number % rows * height, width - look.px(4), height);
    const bool runs = number == now().warp;
    const QColor ink = runs ? look.text : look.mutedText;
    const auto label = [&](const QRectF& room, const QString& words) {
      const double grow = runs ? std::max(0.0, look.line(Type::Small) - height) / 2 : look.px(1);
      paintIfFits(painter, room.adjusted(0, -grow, 0, grow), words, ink, Qt::AlignLeft);
    };
    label(takeLeft(row, look.px(roomy ? 48 : 26)), (roomy ? tr("warp %1") : tr("w%1")).arg(number));
    const QString status = warp.ended()     ? tr("ended")
                           : warp.waits()   ? tr("waits on %1").arg(warp.line)
                           : warp.line == 0 ? tr("not started")
                                            : tr("line %1").arg(warp.line);
    if (roomy) label(takeRight(row, look.px(76)).adjusted(look.px(6), 0, 0, 0), status);
    const double each = row.width() / kWarpSize;
    for (int lane = 0; lane < kWarpSize && (warp.lanes >> lane & 1) != 0; ++lane) {
      const auto has = [lane](std::uint32_t lanes) { return (lanes >> lane & 1) != 0; };
      const QRectF cell(row.left() + lane * each, row.top() + 1, each - 1, height - 2);
      if (has(warp.waiting)) {
        paintSwatch(painter, cell, {{}, waitingColour(), Legend::Swatch::Rising});
      } else if (runs && has(warp.active)) {
        painter.fillRect(cell, runningColour());
      } else {
        painter.fillRect(cell, has(warp.exited) ? look.grid : look.border);
      }
    }
  }
}

void StepPicture::paintGlobals(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  std::vector<int> buffers;
  for (int buffer = 0; buffer < std::ssize(trace_.launch.buffers) && buffers.size() < kMostGlobalsShown; ++buffer) {
    if (!state_.shared.contains(buffer)) buffers.push_back(buffer);
  }
  const bool stacked = state_.shared.empty();
  const double each = (stacked ? rect.height() : rect.width()) / double(std::max<std::size_t>(buffers.size(), 1));
  for (const int buffer : buffers) {
    QRectF room = (stacked ? takeTop(rect, each) : takeLeft(rect, each)).adjusted(0, 0, -look.px(6), -look.px(4));
    const QString name = toQt(tensorOf(buffer).name);
    const QRectF title = takeTop(room, look.line(Type::Small));
    if (!paintIfFits(painter, title, tr("%1 (global)").arg(name), look.text, Qt::AlignLeft))
      paintLabel(painter, title, Qt::AlignLeft, name, Type::Small);
    // What the block touched takes the colours of shared memory, so that a tile can be seen to come from there.
    Thumbnail thumbnail(tensorOf(buffer), room);
    for (int at = 0, round = 0; at <= step_; round += trace_.steps[at++].releases ? 1 : 0) {
      const QColor colour =
          at == step_ ? look.text
                      : storedColour(round == state_.barriersPassed, round + 1 < state_.barriersPassed ? 0.1 : 0.8);
      for (const Touch& touch : trace_.steps[at].touches) {
        if (touch.buffer != buffer) continue;
        for (const std::int32_t index : touch.indices) thumbnail.mark(index, 1, colour);
      }
    }
    thumbnail.paint(painter);
  }
}

void StepPicture::paintTile(QPainter& painter, const Tile& tile) const {
  const Theme& look = theme();
  const std::vector<BlockState::Element>& elements = state_.shared.at(tile.buffer);
  const double line = look.line(Type::Small), seam = tile.cell.height() > look.px(5) ? 0.6 : 0;
  paintLabel(painter, {tile.rect.left(), tile.rect.top() - line, std::max(tile.rect.width(), look.px(90)), line},
             Qt::AlignLeft, tr("%1 (shared)").arg(toQt(tensorOf(tile.buffer).name)), Type::Small);
  double least = 0, most = 0;
  for (const BlockState::Element& element : elements) {
    if (std::isfinite(element.value))
      std::tie(least, most) = std::pair(std::min(least, element.value), std::max(most, element.value));
  }
  const bool whole = std::ranges::all_of(elements, [](const auto& one) { return one.value == std::floor(one.value); });
  const auto number = [whole](double value) { return QString::number(value, whole ? 'f' : 'g', whole ? 0 : 2); };
  const bool numbered =
      std::max(look.widthOf(number(least), Type::Small), look.widthOf(number(most), Type::Small)) * kMostSqueeze + 1 <=
          tile.cell.width() &&
      tile.cell.height() >= 0.7 * line && (whole || tile.cell.width() > look.px(26));
  for (std::int64_t index = 0; index < std::ssize(elements); ++index) {
    const BlockState::Element& element = elements[index];
    const QRectF cell = tile.rectOf(index).adjusted(0, 0, -seam, -seam);
    const double magnitude =
        most > least && std::isfinite(element.value) ? (element.value - least) / (most - least) : 0.5;
    if (element.raced || element.readTooEarly) {
      paintSwatch(painter, cell, {{}, look.bad, element.raced ? Legend::Swatch::Crossed : Legend::Swatch::Unwritten});
    } else if (element.storedInRound < 0) {
      painter.fillRect(cell, look.sunken);
    } else {
      painter.fillRect(cell, storedColour(element.storedInRound == state_.barriersPassed, magnitude));
      if (numbered) paintSqueezed(painter, cell, Qt::AlignHCenter, number(element.value));
    }
  }
  for (const Touch& touch : now().touches) {
    if (touch.buffer != tile.buffer) continue;
    for (const std::int32_t index : touch.indices) paintOutline(painter, tile.rectOf(index), look.text, 1.2);
  }
}

void StepPicture::paint(QPainter& painter, const QRectF& rect) const {
  const Theme& look = theme();
  legend().paintBelow(painter, rect);
  Layout layout = layoutIn(rect);
  const QString count = tr("step %1 of %2").arg(countText(step_ + 1), countText(std::ssize(trace_.steps)));
  paintLabel(painter, takeRight(layout.heading, look.widthOf(count, Type::Small) + look.px(8)), Qt::AlignRight, count,
             Type::Small, look.mutedText);
  paintSqueezed(painter, layout.heading, Qt::AlignLeft, heading(), look.text, Type::Strong);
  const QString words = story();
  paintFolded(painter, layout.story, words, race() || readsTooEarly() ? look.bad : look.text, Type::Small);
  QStringList values;
  for (const VariableNote& note : now().variables) {
    if (note.integer && note.line <= now().line) values.prepend(toQt(note.name) + " = " + toQt(note.values));
  }
  takeLeft(layout.story, look.widthOf(words, Type::Small) + look.px(16));
  const auto valuesText = [&] {
    return tr("lane %1: %2").arg(QString::number(std::countr_zero(now().active)), values.join(", "));
  };
  while (!values.isEmpty() && look.widthOf(valuesText(), Type::Small) > layout.story.width()) values.pop_back();
  if (!values.isEmpty()) paintLabel(painter, layout.story, Qt::AlignRight, valuesText(), Type::Small, look.accent);
  paintSource(painter, layout.source);
  paintWarps(painter, layout.warps);
  paintGlobals(painter, layout.globals);
  for (const Tile& tile : layout.tiles) paintTile(painter, tile);
}

QString StepPicture::describe(const QRectF& rect, const QPointF& point) const {
  for (const Tile& tile : layoutIn(rect).tiles) {
    const QPointF inside = point - tile.rect.topLeft();
    const std::int64_t index =
        std::int64_t(inside.y() / tile.cell.height()) * tile.columns + std::int64_t(inside.x() / tile.cell.width());
    const std::vector<BlockState::Element>& elements = state_.shared.at(tile.buffer);
    if (!tile.rect.contains(point) || index >= std::ssize(elements)) continue;
    const QString name = toQt(tensorOf(tile.buffer).formatElement(index));
    return elements[index].storedInRound < 0 ? tr("%1 is empty").arg(name)
                                             : name + " = " + QString::number(elements[index].value);
  }
  return {};
}

}  // namespace warpglass::gui
