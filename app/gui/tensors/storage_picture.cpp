#include "tensors/storage_picture.h"

#include <QPainter>
#include <algorithm>
#include <set>

#include "model/words.h"
#include "view/paragraph.h"
#include "warpglass/launch.h"

namespace warpglass::gui {
namespace {

constexpr int kFewestRows = 3, kFewestColumns = 3, kMostRows = 14;

double gapBetweenSides() { return theme().px(16); }
double headHeight() { return theme().line(Type::Strong) + theme().line(Type::Small); }

std::vector<std::int64_t> withGaps(const std::set<std::int64_t>& chosen, std::int64_t count) {
  std::vector<std::int64_t> entries;
  std::int64_t next = 0;
  const auto skipTo = [&](std::int64_t position) {
    if (position > next) entries.push_back(position == next + 1 ? next : kLeftOut);
  };
  for (const std::int64_t position : chosen) {
    skipTo(position);
    entries.push_back(position);
    next = position + 1;
  }
  skipTo(count);
  return entries;
}

QString axisName(const Axis& axis) { return axis.name.empty() ? QString("i") : axisText(axis.name); }

std::optional<std::size_t> positionOf(const std::vector<std::int64_t>& entries, std::int64_t entry) {
  const auto found = std::ranges::find(entries, entry);
  return found == entries.end() ? std::nullopt : std::optional<std::size_t>(found - entries.begin());
}

}  // namespace

std::vector<std::int64_t> excerpt(std::int64_t count, int room, const std::vector<std::int64_t>& landmarks) {
  std::set<std::int64_t> chosen;
  const auto add = [&](std::int64_t position) {
    if (position < 0 || position >= count || !chosen.insert(position).second) return;
    if (std::ssize(withGaps(chosen, count)) > room) chosen.erase(position);
  };
  for (const std::int64_t landmark : landmarks) add(landmark);
  for (int reach = 1; reach < room; ++reach) {
    for (const std::int64_t landmark : landmarks) add(landmark + reach);
    if (reach % 2 == 0) add(count - 1 - reach / 2);
  }
  return withGaps(chosen, count);
}

StoragePicture::StoragePicture(const TensorInfo& tensor, const QRectF& rect, std::int64_t selectedIndex,
                               std::optional<Spot> hovered)
    : tensor_(tensor),
      rect_(rect),
      elementBytes_(sizeOf(tensor.type)),
      places_(tensor.sizeBytes / elementBytes_),
      selected_(placeOf(selectedIndex)),
      hovered_(hovered) {
  arrange();
}

StoragePicture::Grid StoragePicture::logicalGrid() const {
  const std::int64_t columns = tensor_.axes.empty() ? 1 : tensor_.axes.back().size;
  QStringList names;
  for (const Axis& axis : tensor_.axes) names << axisName(axis);
  return {.title = QString("%1[%2]").arg(toQt(tensor_.name), names.join("][")),
          .rowCount = tensor_.elements() / columns,
          .columnCount = columns,
          .placeAt = [this, columns](const Cell& cell) { return placeOf(cell.row * columns + cell.column); },
          .cellOf = [this, columns](std::int64_t place) -> std::optional<Cell> {
            const auto index = tensor_.indexAt(place * elementBytes_);
            return index ? std::optional(Cell{*index / columns, *index % columns}) : std::nullopt;
          },
          .rowLabel =
              [this, columns](std::int64_t row) {
                const std::vector<std::int64_t> coordinates = tensor_.coordinatesOf(row * columns);
                QString label;
                for (std::size_t i = 0; i + 1 < coordinates.size(); ++i) label += QString("[%1]").arg(coordinates[i]);
                return label;
              },
          .columnLabel = [](std::int64_t column) { return QString("[%1]").arg(column); }};
}

StoragePicture::Grid StoragePicture::memoryGrid(int columnsThatFit) const {
  // A line of the picture is one step of an outer axis, so that padding lines up: the longest such step that fits.
  std::vector<std::int64_t> steps{places_};
  for (const Axis& axis : tensor_.axes) {
    if (axis.size > 1) steps.push_back(std::abs(axis.strideBytes) / elementBytes_);
  }
  std::ranges::sort(steps);
  std::int64_t line = std::min(places_, std::max<std::int64_t>(columnsThatFit / steps.front(), 1) * steps.front());
  if (steps.size() > 2) {
    line = steps[1];
    for (const std::int64_t step : steps) line = step <= columnsThatFit ? std::max(line, step) : line;
  }
  return {.title = tr("In memory"),
          .corner = tr("byte"),
          .rowCount = divideUp(places_, line),
          .columnCount = line,
          .placeAt = [this, line](const Cell& cell) -> std::optional<std::int64_t> {
            const std::int64_t place = cell.row * line + cell.column;
            return place < places_ ? std::optional(place) : std::nullopt;
          },
          .cellOf = [line](std::int64_t place) { return Cell{place / line, place % line}; },
          .rowLabel = [this, line](std::int64_t row) { return QString::number(row * line * elementBytes_); },
          .columnLabel = [this](std::int64_t column) { return QString("+%1").arg(column * elementBytes_); }};
}

std::optional<std::size_t> StoragePicture::colouredAxis() const {
  // The rows of a matrix, the slices of a volume, the channels of images.
  const std::size_t rank = tensor_.axes.size();
  for (std::size_t axis = rank < 3 ? 0 : rank - 3; axis + 1 < rank; ++axis) {
    if (tensor_.axes[axis].size > 1) return axis;
  }
  return std::nullopt;
}

/// Places worth showing: the first, where the colour changes, and where padding begins and ends.
std::vector<std::int64_t> StoragePicture::landmarks(Side side) const {
  std::vector<std::int64_t> places{side == Side::Memory ? 0 : placeOf(0)};
  if (const auto axis = colouredAxis()) places.push_back(placeOf(0) + tensor_.axes[*axis].strideBytes / elementBytes_);
  const std::int64_t last = placeOf(tensor_.elements() - 1);
  places.push_back(last);
  if (side == Side::Memory && last + 1 < places_) places.insert(places.end(), {last + 1, places_ - 1});
  return places;
}

void StoragePicture::chooseExcerpt(Grid& grid, Side side, int rowRoom, int columnRoom) const {
  std::vector<std::int64_t> rows, columns;
  for (const std::int64_t place : landmarks(side)) {
    const Cell cell = grid.cellOf(place).value_or(Cell{});
    rows.push_back(cell.row);
    columns.push_back(cell.column);
  }
  const Cell wanted = grid.cellOf(hovered_ && hovered_->side != side ? hovered_->place : selected_)
                          .value_or(grid.cellOf(selected_).value_or(Cell{}));
  const auto choose = [](std::int64_t count, int room, std::vector<std::int64_t> marks, std::int64_t needed) {
    std::vector<std::int64_t> entries = excerpt(count, room, marks);
    if (positionOf(entries, needed)) return entries;
    marks.insert(marks.begin(), needed);
    return excerpt(count, room, marks);
  };
  grid.rows = choose(grid.rowCount, rowRoom, rows, wanted.row);
  grid.columns = choose(grid.columnCount, columnRoom, columns, wanted.column);
}

double StoragePicture::widthOf(const Grid& grid) const {
  return std::max(grid.labelWidth + double(grid.columns.size()) * cell_.width(),
                  theme().widthOf(grid.title, Type::Strong));
}

void StoragePicture::arrange() {
  const Theme& look = theme();
  const auto widthFor = [&](const QString& words) { return look.widthOf(words, Type::Small) + look.px(6); };
  logical_ = logicalGrid();
  logical_.labelWidth = widthFor(logical_.rowLabel(logical_.rowCount - 1));
  const double memoryLabelWidth = std::max(widthFor(QString::number(tensor_.sizeBytes)), widthFor(tr("byte")));
  const Grid narrowest = memoryGrid(1);
  cell_ = {std::max({look.px(26), widthFor(QString::number(places_ - 1)),
                     widthFor(logical_.columnLabel(logical_.columnCount - 1)),
                     widthFor(narrowest.columnLabel(narrowest.columnCount - 1))}),
           look.line(Type::Small) - look.px(2)};

  const double across = rect_.width() - logical_.labelWidth - memoryLabelWidth - gapBetweenSides();
  const double down = rect_.height() - headHeight() - footHeight();
  const int columns = static_cast<int>(across / cell_.width());
  const int rows = std::clamp(static_cast<int>(down / cell_.height()), kFewestRows, kMostRows);
  const int logicalColumns = std::max<int>(kFewestColumns, std::min<std::int64_t>(logical_.columnCount, columns / 2));
  const int memoryColumns = std::max(kFewestColumns, columns - logicalColumns);
  memory_ = memoryGrid(memoryColumns);
  memory_.labelWidth = memoryLabelWidth;
  chooseExcerpt(memory_, Side::Memory, rows, memoryColumns);
  chooseExcerpt(logical_, Side::Logical, rows, std::max(logicalColumns, columns - int(memory_.columns.size())));

  // A small tensor's cells grow into the room that is left.
  const auto shownRows = double(std::max(logical_.rows.size(), memory_.rows.size()));
  cell_ = {
      std::min(across / double(logical_.columns.size() + memory_.columns.size()), std::max(cell_.width(), look.px(52))),
      std::clamp(down / shownRows, cell_.height(), look.px(36))};
  const double spare = std::max(0.0, rect_.width() - widthOf(logical_) - widthOf(memory_) - gapBetweenSides());
  logical_.origin = rect_.topLeft() + QPointF(logical_.labelWidth, headHeight());
  memory_.origin =
      rect_.topLeft() +
      QPointF(widthOf(logical_) + gapBetweenSides() + std::min(spare, look.px(40)) + memory_.labelWidth, headHeight());
}

double StoragePicture::footHeight() const {
  return theme().px(10) + theme().line(Type::Code) + heightOfParagraph(description(), rect_.width(), Type::Small) +
         legend().heightBelow(rect_.width());
}

double StoragePicture::usedHeight() const {
  return headHeight() + double(std::max(logical_.rows.size(), memory_.rows.size())) * cell_.height() + footHeight();
}

QRectF StoragePicture::cellRect(const Grid& grid, std::size_t row, std::size_t column) const {
  return {grid.origin + QPointF(double(column) * cell_.width(), double(row) * cell_.height()), cell_};
}

std::optional<StoragePicture::Spot> StoragePicture::spotAt(const QPointF& point) const {
  for (const Grid* grid : {&logical_, &memory_}) {
    const QPointF offset = point - grid->origin;
    if (offset.x() < 0 || offset.y() < 0) continue;
    const auto row = static_cast<std::size_t>(offset.y() / cell_.height());
    const auto column = static_cast<std::size_t>(offset.x() / cell_.width());
    if (row >= grid->rows.size() || column >= grid->columns.size()) continue;
    if (grid->rows[row] == kLeftOut || grid->columns[column] == kLeftOut) continue;
    if (const auto place = grid->placeAt({grid->rows[row], grid->columns[column]})) {
      return Spot{grid == &logical_ ? Side::Logical : Side::Memory, *place};
    }
  }
  return std::nullopt;
}

std::optional<QRectF> StoragePicture::rectOf(const Spot& spot) const {
  const Grid& grid = spot.side == Side::Logical ? logical_ : memory_;
  const auto cell = grid.cellOf(spot.place);
  if (!cell) return std::nullopt;
  const auto row = positionOf(grid.rows, cell->row), column = positionOf(grid.columns, cell->column);
  return row && column ? std::optional(cellRect(grid, *row, *column)) : std::nullopt;
}

QString StoragePicture::arithmetic() const {
  const std::int64_t byte = current() * elementBytes_;
  const auto index = tensor_.indexAt(byte);
  if (!index) return tr("Bytes %1 to %2 are padding: no element lies here.").arg(byte).arg(byte + elementBytes_ - 1);
  const std::vector<std::int64_t> coordinates = tensor_.coordinatesOf(*index);
  QString sum = tensor_.originBytes != 0 || coordinates.empty() ? QString::number(tensor_.originBytes) : QString();
  for (std::size_t i = 0; i < coordinates.size(); ++i) {
    const std::int64_t stride = tensor_.axes[i].strideBytes;
    if (!sum.isEmpty()) sum += stride < 0 ? " − " : " + ";
    sum += QString("%1·%2").arg(coordinates[i]).arg(std::abs(stride));
  }
  return tr("%1 is at byte %2 = %3").arg(toQt(tensor_.formatElement(*index)), sum, QString::number(byte));
}

void StoragePicture::paintPlace(QPainter& painter, const QRectF& rect, std::int64_t place) const {
  const QRectF inside = rect.adjusted(0.5, 0.5, -0.5, -0.5);
  const auto index = tensor_.indexAt(place * elementBytes_);
  if (!index) return paintSwatch(painter, inside, {{}, theme().mutedText, Legend::Swatch::Falling});
  const auto axis = colouredAxis();
  painter.fillRect(inside, theme().fill(axis ? tensor_.coordinatesOf(*index)[*axis] : 0));
  paintLabel(painter, rect, Qt::AlignHCenter, QString::number(place),
             cell_.height() > theme().px(30) ? Type::Body : Type::Small);
}

void StoragePicture::paintGrid(QPainter& painter, const Grid& grid) const {
  const Theme& look = theme();
  const double line = look.line(Type::Small), left = grid.origin.x() - grid.labelWidth;
  const auto note = [&](const QRectF& rect, Qt::Alignment alignment, const QString& words) {
    paintLabel(painter, rect, alignment, words, Type::Small, look.mutedText);
  };
  paintLabel(painter, {left, rect_.top(), widthOf(grid), look.line(Type::Strong)}, Qt::AlignLeft, grid.title,
             Type::Strong);
  note({left, grid.origin.y() - line, grid.labelWidth - look.px(4), line}, Qt::AlignRight, grid.corner);
  for (std::size_t x = 0; x < grid.columns.size(); ++x) {
    if (grid.columns[x] == kLeftOut) continue;
    note({cellRect(grid, 0, x).left(), grid.origin.y() - line, cell_.width(), line}, Qt::AlignHCenter,
         grid.columnLabel(grid.columns[x]));
  }
  for (std::size_t y = 0; y < grid.rows.size(); ++y) {
    const std::int64_t row = grid.rows[y];
    if (row != kLeftOut) {
      note({left, cellRect(grid, y, 0).top(), grid.labelWidth - look.px(4), cell_.height()}, Qt::AlignRight,
           grid.rowLabel(row));
    }
    for (std::size_t x = 0; x < grid.columns.size(); ++x) {
      const std::int64_t column = grid.columns[x];
      if (row == kLeftOut || column == kLeftOut) {
        note(cellRect(grid, y, x), Qt::AlignHCenter, row != kLeftOut ? "⋯" : column != kLeftOut ? "⋮" : "");
      } else if (const auto place = grid.placeAt({row, column})) {
        paintPlace(painter, cellRect(grid, y, x), *place);
      }
    }
  }
}

void StoragePicture::paintLink(QPainter& painter) const {
  for (const Side side : {Side::Logical, Side::Memory}) {
    if (const auto rect = rectOf({side, current()})) {
      paintSwatch(painter, rect->adjusted(-1, -1, 1, 1),
                  {{}, hovered_ ? theme().accent : theme().text, Legend::Swatch::Outline});
    }
  }
}

Legend StoragePicture::legend() const {
  Legend legend;
  if (const auto axis = colouredAxis()) {
    for (std::int64_t i = 0; i < std::min<std::int64_t>(tensor_.axes[*axis].size, 2); ++i) {
      const bool more = i == 1 && tensor_.axes[*axis].size > 2;
      const QString name = axisName(tensor_.axes[*axis]) + ' ' + QString::number(i);
      legend.entries.push_back({more ? tr("%1, and so on").arg(name) : name, theme().fill(i)});
    }
  }
  if (places_ > tensor_.elements())
    legend.entries.push_back({tr("padding"), theme().mutedText, Legend::Swatch::Falling});
  legend.entries.push_back({tr("chosen; numbers are places in memory"), theme().text, Legend::Swatch::Outline});
  return legend;
}

QString StoragePicture::description() const {
  const QString size =
      tr("It holds %1 values of %2 in %3 bytes.")
          .arg(toQt(formatShape(tensor_.shape())), toQt(nameOf(tensor_.type)), countText(tensor_.sizeBytes));
  return (toQt(tensor_.storageNote) + ' ' + size).trimmed();
}

void StoragePicture::paint(QPainter& painter) const {
  const Theme& look = theme();
  paintGrid(painter, logical_);
  paintGrid(painter, memory_);
  paintLink(painter);

  QRectF line(rect_.left(), rect_.top() + usedHeight() - footHeight() + look.px(6), rect_.width(),
              look.line(Type::Code));
  paintLabel(painter, line, Qt::AlignLeft, arithmetic(), Type::Code, hovered_ ? look.accent : look.text);
  line.translate(0, line.height());
  paintParagraph(painter, line, description(), Type::Small, look.mutedText);
  legend().paintBelow(painter, {rect_.topLeft(), QSizeF(rect_.width(), usedHeight())});
}

}  // namespace warpglass::gui
