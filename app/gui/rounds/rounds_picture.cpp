#include "rounds/rounds_picture.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"
#include "mapping/painting.h"

namespace warpglass::gui {
namespace {

QColor arrowColour() { return theme().series(0); }
QColor freshColour() { return mix(theme().surface, theme().series(1), 0.45); }

QString barriersText(const Rounds::Row& row) {
  if (row.barriers.empty()) return tr("no barrier");
  if (row.barriers.size() == 1) return tr("barrier %1").arg(row.barriers.front());
  return tr("barriers %1–%2").arg(row.barriers.front()).arg(row.barriers.back());
}

QString storesText(std::int64_t stores) { return counted(stores, tr("1 store"), tr("%1 stores")); }

QString cellText(double value) { return QString::number(value, 'g', std::floor(value) == value ? 10 : 3); }

void paintArrow(QPainter& painter, const QLineF& line, const QColor& colour, double width, double head) {
  painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::FlatCap));
  painter.drawLine(line);
  if (head < 3) return;
  const QPointF back = (line.p1() - line.p2()) * head / line.length(), side(-0.4 * back.y(), 0.4 * back.x());
  painter.setPen(Qt::NoPen);
  painter.setBrush(colour);
  painter.drawPolygon(QPolygonF({line.p2(), line.p2() + back + side, line.p2() + back - side}));
}

}  // namespace

QRectF RoundsPicture::Layout::rectOf(int row, int column) const {
  return {cells.left() + column * columnWidth, cells.top() + row * rowPitch, columnWidth, cellHeight};
}

QString RoundsPicture::nameOf(int column) const {
  const Rounds::Column& element = rounds_.columns[column];
  return toQt(launch_.buffers[element.buffer].tensor.formatElement(element.index));
}

QString RoundsPicture::heading() const {
  return tr("Shared memory: %1, with %2.")
      .arg(counted(rounds_.rounds(), tr("1 round"), tr("%1 rounds")), storesText(rounds_.storesInRounds()));
}

QString RoundsPicture::story() const {
  if (followed_) return describe(*followed_);
  if (rounds_.hasRace()) return tr("✗ Race: some elements are read and stored with no barrier between.");
  if (rounds_.goesOn) return tr("These are the first rounds; the block goes on.");
  return toQt(launch_.caveat);
}

QString RoundsPicture::describe(const Place& place) const {
  const Rounds::Row& row = rounds_.rows[place.row];
  const Rounds::Cell& cell = row.cells[place.column];
  if (!cell.value) return tr("Nothing has been stored in %1 yet.").arg(nameOf(place.column));
  if (!cell.isStored()) return tr("%1 is still %2.").arg(nameOf(place.column), cellText(*cell.value));
  const Dim3& block = launch_.shape.block;
  QString words = tr("Thread %1 stores %2 in %3, on line %4.")
                      .arg(toQt(formatPosition(block.position(cell.thread), block)), cellText(*cell.value),
                           nameOf(place.column), QString::number(cell.line));
  QStringList read;
  for (const Rounds::Arrow& arrow : row.arrows) {
    if (arrow.to == place.column) read << nameOf(arrow.from);
  }
  if (!read.empty())
    words += ' ' + tr("It has read %1.").arg(read.mid(0, 4).join(", ") + (read.size() > 4 ? " …" : ""));
  return words;
}

Table RoundsPicture::table() const {
  Table table{{"row", "barrier", "element", "value", "thread", "line", "read", "race"}};
  for (std::int64_t at = 0; at < std::ssize(rounds_.rows); ++at) {
    const Rounds::Row& row = rounds_.rows[at];
    std::vector<QStringList> read(row.cells.size());
    std::vector<std::int64_t> raced(row.cells.size());
    for (const Rounds::Arrow& arrow : row.arrows) {
      read[arrow.to] << nameOf(arrow.from);
      raced[arrow.to] |= arrow.raced ? 1 : 0;
    }
    const QString barrier = row.barriers.empty() ? QString() : QString::number(row.barriers.back());
    for (int column = 0; column < std::ssize(row.cells); ++column) {
      const Rounds::Cell& cell = row.cells[column];
      if (!cell.isStored()) continue;
      table.rows.push_back({at + 1, barrier, nameOf(column), cell.value.value_or(0), std::int64_t{cell.thread},
                            std::int64_t{cell.line}, read[column].join(' '), raced[column]});
    }
  }
  return table;
}

void RoundsPicture::follow(const std::optional<Place>& place) {
  followed_ = place == followed_ ? std::nullopt : place;
  if (!followed_) return;
  sources_.assign(rounds_.rows.size(), std::vector<bool>(rounds_.columns.size()));
  sources_[followed_->row][followed_->column] = true;
  for (int row = followed_->row; row > 0; --row) {
    for (int column = 0; column < std::ssize(rounds_.columns); ++column) {
      sources_[row - 1][column] = sources_[row][column] && !rounds_.rows[row].cells[column].isStored();
    }
    for (const Rounds::Arrow& arrow : rounds_.rows[row].arrows) {
      if (sources_[row][arrow.to]) sources_[row - 1][arrow.from] = true;
    }
  }
}

bool RoundsPicture::step(int key) {
  const int lastRow = static_cast<int>(rounds_.rows.size()) - 1,
            lastColumn = static_cast<int>(rounds_.columns.size()) - 1;
  Place place = followed_.value_or(Place{lastRow, 0});
  switch (key) {
    case Qt::Key_Left: place.column = std::max(place.column - 1, 0); break;
    case Qt::Key_Right: place.column = std::min(place.column + 1, lastColumn); break;
    case Qt::Key_Up: place.row = std::max(place.row - 1, 0); break;
    case Qt::Key_Down: place.row = std::min(place.row + 1, lastRow); break;
    default: return false;
  }
  if (place != followed_) follow(place);
  return true;
}

Legend RoundsPicture::legend() const {
  Legend legend{{{tr("stored"), freshColour()},
                 {tr("kept"), theme().sunken},
                 {tr("read by the thread that stores"), arrowColour(), Legend::Swatch::Dot}}};
  if (rounds_.hasRace()) legend.entries.push_back({tr("race"), theme().bad, Legend::Swatch::Outline});
  return legend;
}

double RoundsPicture::naturalHeight() const {
  return theme().px(52) * static_cast<double>(rounds_.rows.size()) + 4 * theme().line();
}

RoundsPicture::Layout RoundsPicture::layoutIn(QRectF rect) const {
  const Theme& look = theme();
  const double small = look.line(Type::Small), rows = static_cast<double>(rounds_.rows.size());
  takeBottom(rect, legend().heightBelow(rect.width()) + look.px(4));
  Layout layout{takeTop(rect, look.line(Type::Strong)), takeTop(rect, small)};
  double labels = 0, counts = 0;
  for (const Rounds::Row& row : rounds_.rows) {
    labels = std::max(labels, look.widthOf(barriersText(row), Type::Small));
    counts = std::max(counts, look.widthOf(storesText(row.stores()), Type::Small));
  }
  takeLeft(rect, labels + look.px(10));
  takeRight(rect, counts + look.px(10));
  layout.numbers = takeTop(rect, small);
  layout.columnWidth = std::clamp(rect.width() / static_cast<double>(rounds_.columns.size()), 0.01, look.px(64));
  layout.cellHeight = std::clamp(0.5 * rect.height() / (rows - 0.5), 1.0, small + look.px(2));
  layout.rowPitch = std::clamp((rect.height() - layout.cellHeight) / std::max(rows - 1, 1.0), 1.0, look.px(80));
  rect.setWidth(layout.columnWidth * static_cast<double>(rounds_.columns.size()));
  layout.cells = rect;
  return layout;
}

std::optional<RoundsPicture::Place> RoundsPicture::placeAt(const QRectF& rect, const QPointF& point) const {
  const Layout layout = layoutIn(rect);
  if (!layout.cells.contains(point)) return std::nullopt;
  const QPointF within = point - layout.cells.topLeft();
  const Place place{static_cast<int>(within.y() / layout.rowPitch), static_cast<int>(within.x() / layout.columnWidth)};
  const bool exists = place.row < std::ssize(rounds_.rows) && place.column < std::ssize(rounds_.columns);
  return exists && layout.rectOf(place.row, place.column).contains(point) ? std::optional(place) : std::nullopt;
}

void RoundsPicture::paintNumbers(QPainter& painter, const Layout& layout) const {
  const Theme& look = theme();
  int every = 1;
  while (every * layout.columnWidth < look.widthOf(QString::number(rounds_.columns.size()), Type::Small) + look.px(4))
    every *= 2;
  double nameEnd = 0;
  for (int column = 0; column < std::ssize(rounds_.columns); ++column) {
    const Rounds::Column& element = rounds_.columns[column];
    const QRectF cell(layout.rectOf(0, column).left(), layout.numbers.top(), layout.columnWidth,
                      layout.numbers.height());
    if (column > 0 && rounds_.columns[column - 1].buffer == element.buffer) {
      if (cell.left() - every * layout.columnWidth / 2 >= nameEnd)
        paintNumber(painter, cell, element.index, every, look.mutedText);
      continue;
    }
    // The first array's name stands in the margin, and any other's in place of its first numbers.
    const QString name = toQt(launch_.buffers[element.buffer].tensor.name);
    if (column == 0) {
      const double left = layout.heading.left();
      paintLabel(painter, {left, cell.top(), cell.left() - left - look.px(8), cell.height()}, Qt::AlignRight, name,
                 Type::Small, look.mutedText);
      paintNumber(painter, cell, element.index, every, look.mutedText);
    } else if (cell.left() >= nameEnd) {
      nameEnd = std::min(cell.left() + look.widthOf(name, Type::Small) + look.px(4), layout.heading.right());
      paintLabel(painter, {cell.left(), cell.top(), nameEnd - cell.left(), cell.height()}, Qt::AlignLeft, name,
                 Type::Small, look.mutedText);
    }
  }
}

void RoundsPicture::paintArrows(QPainter& painter, const Layout& layout, int row) const {
  const Theme& look = theme();
  const double width = std::clamp(layout.columnWidth / 6, 0.35, look.px(1.3));
  const double head = std::min({look.px(6), layout.columnWidth / 2, 0.6 * (layout.rowPitch - layout.cellHeight)});
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  for (const Rounds::Arrow& arrow : rounds_.rows[row].arrows) {
    const QRectF from = layout.rectOf(row - 1, arrow.from), to = layout.rectOf(row, arrow.to);
    // An arrow from the side lands on that side, clear of the one from above.
    const double aside = std::clamp(arrow.from - arrow.to, -1, 1) * layout.columnWidth / 4;
    const QColor colour = arrow.raced && arrow.from != arrow.to ? look.bad : arrowColour();
    const bool faint = followed_ && !leadsToFollowed(row, arrow.to);
    paintArrow(painter, {from.center().x(), from.bottom(), to.center().x() + aside, to.top()},
               faint ? mix(look.surface, colour, 0.15) : colour, width, head);
  }
  painter.restore();
}

void RoundsPicture::paintRow(QPainter& painter, const Layout& layout, int row) const {
  const Theme& look = theme();
  const Rounds::Row& shown = rounds_.rows[row];
  const double gap = layout.columnWidth > 6 ? 1 : 0;
  for (int column = 0; column < std::ssize(shown.cells); ++column) {
    const Rounds::Cell& cell = shown.cells[column];
    const QRectF box = layout.rectOf(row, column).adjusted(gap, 0, -gap, 0);
    if (!cell.value) continue;
    painter.fillRect(box, cell.isStored() ? freshColour() : look.sunken);
    if (leadsToFollowed(row, column)) paintOutline(painter, box, look.accent, gap > 0 ? 1.5 : 0.5);
    const QColor ink = cell.isStored() ? look.text : look.mutedText;
    if (!paintIfFits(painter, box, cellText(*cell.value), ink) && std::abs(*cell.value) < 10)
      paintIfFits(painter, box, QString::number(*cell.value, 'f', 1), ink);
  }
  for (const Rounds::Arrow& arrow : shown.arrows) {
    if (arrow.raced) paintOutline(painter, layout.rectOf(row, arrow.to).adjusted(gap, 0, -gap, 0), look.bad, gap + 0.5);
  }
  const double height = std::min(look.line(Type::Small), layout.rowPitch), left = layout.heading.left();
  const double top = layout.rectOf(row, 0).center().y() - height / 2, right = layout.cells.right() + look.px(8);
  paintIfFits(painter, {left, top, layout.cells.left() - left - look.px(8), height}, barriersText(shown),
              look.mutedText, Qt::AlignRight);
  paintIfFits(painter, {right, top, layout.heading.right() - right, height},
              shown.arrows.empty() ? tr("loaded") : storesText(shown.stores()), look.mutedText, Qt::AlignLeft);
}

void RoundsPicture::paint(QPainter& painter, const QRectF& rect) const {
  const Layout layout = layoutIn(rect);
  paintSqueezed(painter, layout.heading, Qt::AlignLeft, heading(), theme().text, Type::Strong);
  paintSqueezed(painter, layout.story, Qt::AlignLeft, story(),
                rounds_.hasRace() && !followed_ ? theme().bad : theme().mutedText);
  paintNumbers(painter, layout);
  for (int row = 0; row < std::ssize(rounds_.rows); ++row) {
    if (row > 0) paintArrows(painter, layout, row);
    paintRow(painter, layout, row);
  }
  legend().paintBelow(painter, rect);
}

}  // namespace warpglass::gui
