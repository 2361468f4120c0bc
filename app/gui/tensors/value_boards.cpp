#include "tensors/value_boards.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "model/words.h"
#include "view/legend.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

using Which = ReadValues::Which;

constexpr std::int64_t kMostElements = 64, kMostInAll = 200, kVectorColumns = 8, kDigits = 4;
constexpr std::size_t kMostBoards = 8;

double gap() { return theme().px(14); }
double sliceGap() { return theme().px(5); }

bool isChecked(const Result& result, const TensorInfo& tensor) {
  return std::ranges::count(result.checks, tensor.name, &Check::tensor) > 0;
}

}  // namespace

ValueMap ValueSource::read(ReadValues request, Engine& engine, const Context& context) const {
  if (launch) return engine.ask(ReadBufferValues{*launch, std::move(request)}, context);
  request.run = result->id;
  return engine.ask(request, context);
}

std::vector<Which> momentsOf(const Result& result, const TensorInfo& tensor) {
  if (tensor.role == Role::Scratch) return {};
  if (!tensor.isWritten()) return {Which::Before};
  std::vector<Which> moments{Which::After};
  if (isChecked(result, tensor)) moments.push_back(Which::Reference);
  if (tensor.role == Role::InOut) moments.push_back(Which::Before);
  return moments;
}

QString nameOfMoment(const TensorInfo& tensor, Which which) {
  if (which == Which::Before) return tensor.isWritten() ? tr("before") : tr("input");
  return which == Which::After ? tr("result") : tr("reference");
}

std::vector<Board> boardsOf(const Result& result, const std::vector<TensorInfo>& tensors) {
  std::vector<Board> boards;
  std::int64_t elements = 0;
  for (const TensorInfo& tensor : tensors) {
    std::vector<Which> moments = momentsOf(result, tensor);
    std::ranges::sort(moments);
    for (const Which which : moments) {
      elements += tensor.elements();
      if (tensor.elements() > kMostElements || elements > kMostInAll || boards.size() == kMostBoards) return {};
      boards.push_back({tensor, which});
    }
  }
  return boards;
}

void readBoard(Board& board, const ValueSource& source, Engine& engine, const Context& context) {
  const Result& result = *source.result;
  const Sheet sheet = sheetOf(board.tensor);
  const auto width = static_cast<int>(sheet.columns), height = static_cast<int>(sheet.rows);
  for (std::int64_t slice = 0; slice < sheet.slices; ++slice) {
    const Region region{0, 0, sheet.rows, sheet.columns, slice};
    const ValueMap map = source.read({0, board.tensor.name, board.which, region, width, height}, engine, context);
    board.values.insert(board.values.end(), map.values.begin(), map.values.end());
    if (board.which != Which::After || !isChecked(result, board.tensor)) continue;
    const ErrorMap errors = engine.ask(ReadErrorMap{result.id, board.tensor.name, region, width, height}, context);
    board.levels.insert(board.levels.end(), errors.levels.begin(), errors.levels.end());
  }
  board.values.resize(sheet.elements);
}

QString valueText(double value, DataType type, int digits) {
  if (std::isnan(value)) return "NaN";
  const bool whole = isInteger(type) || (value == std::round(value) && std::abs(value) < 1e7);
  // Below 1 the digits count from the point, so that a column of such values lines up.
  const bool fraction = std::abs(value) < 1 && std::abs(value) >= 0.01 && digits <= kDigits;
  const QString text = whole      ? QString::number(value, 'f', 0)
                       : fraction ? QString::number(value, 'f', digits - 1)
                                  : QString::number(value, 'g', std::abs(value) < 1 && digits <= kDigits ? 2 : digits);
  return text.startsWith('-') ? "−" + text.mid(1) : text;
}

BoardLayout::Place BoardLayout::measure(const Board& board) {
  const Theme& look = theme();
  const TensorInfo& tensor = board.tensor;
  const Sheet sheet = sheetOf(tensor);
  Place place{.title = QString("%1: %2").arg(toQt(tensor.name), nameOfMoment(tensor, board.which))};
  place.columns = tensor.axes.size() < 2 ? std::min(sheet.elements, kVectorColumns) : sheet.columns;
  const std::int64_t rows = divideUp(sheet.elements, place.columns);
  place.rowsPerSlice = rows / sheet.slices;
  place.cell = {look.px(26), look.line() + look.px(3)};
  for (const double value : board.values) {
    place.cell.rwidth() =
        std::max(place.cell.width(), look.widthOf(valueText(value, tensor.type, kDigits)) + look.px(10));
  }
  place.size = {std::max(double(place.columns) * place.cell.width(), look.widthOf(place.title, Type::Strong)),
                look.line(Type::Strong) + double(rows) * place.cell.height() + double(sheet.slices - 1) * sliceGap()};
  return place;
}

QSizeF BoardLayout::flow(double width) {
  QSizeF size(0, 0);
  QPointF next;
  for (Place& place : places_) {
    if (next.x() > 0 && next.x() + place.size.width() > width) next = {0, size.height() + gap() / 2};
    place.corner = next;
    size = size.expandedTo({next.x() + place.size.width(), next.y() + place.size.height()});
    next.rx() += place.size.width() + gap();
  }
  return size;
}

BoardLayout::BoardLayout(const std::vector<Board>& boards, const QRectF& rect) : boards_(boards) {
  for (const Board& board : boards) places_.push_back(measure(board));
  constexpr double kLargest = 1.6, kSmallest = 0.3;
  for (scale_ = kLargest / 0.96; scale_ > kSmallest;) {
    scale_ *= 0.96;
    size_ = flow(rect.width() / scale_);
    if (size_.width() * scale_ <= rect.width() && size_.height() * scale_ <= rect.height()) break;
  }
  origin_ = {rect.center().x() - size_.width() * scale_ / 2, rect.top()};
}

QRectF BoardLayout::unscaledRect(const Spot& spot) const {
  const Place& place = places_[spot.board];
  const std::int64_t row = spot.index / place.columns, slice = row / place.rowsPerSlice;
  return {place.corner +
              QPointF(double(spot.index % place.columns) * place.cell.width(),
                      theme().line(Type::Strong) + double(row) * place.cell.height() + double(slice) * sliceGap()),
          place.cell};
}

QRectF BoardLayout::rectOf(const Spot& spot) const {
  const QRectF rect = unscaledRect(spot);
  return {origin_ + rect.topLeft() * scale_, rect.size() * scale_};
}

std::optional<BoardLayout::Spot> BoardLayout::spotAt(const QPointF& point) const {
  for (std::size_t board = 0; board < boards_.size(); ++board) {
    for (std::int64_t index = 0; index < std::ssize(boards_[board].values); ++index) {
      if (rectOf({board, index}).contains(point)) return Spot{board, index};
    }
  }
  return std::nullopt;
}

void BoardLayout::paintBoard(QPainter& painter, std::size_t number,
                             const std::optional<Selection::Element>& selected) const {
  const Theme& look = theme();
  const Board& board = boards_[number];
  const Place& place = places_[number];
  paintLabel(painter, {place.corner, QSizeF(place.size.width(), look.line(Type::Strong))}, Qt::AlignLeft, place.title,
             Type::Strong);
  const QColor wash = board.which == Which::Before ? look.accentWash
                      : board.levels.empty()       ? look.sunken
                                                   : look.goodWash;
  for (std::int64_t index = 0; index < std::ssize(board.values); ++index) {
    const QRectF cell = unscaledRect({number, index}).adjusted(0.5, 0.5, -0.5, -0.5);
    const ErrorLevel error = board.levels.empty() ? level::kExact : board.levels[index];
    if (error == level::kUnwritten) {
      paintUnwritten(painter, cell);
      continue;
    }
    const bool wrong = error > level::kAtTolerance;
    painter.fillRect(cell, wrong ? look.badWash : wash);
    if (wrong) paintSwatch(painter, cell, {{}, look.bad, Legend::Swatch::Outline});
    paintLabel(painter, cell.adjusted(0, 0, -look.px(4), 0), Qt::AlignRight,
               valueText(board.values[index], board.tensor.type, kDigits), Type::Body, wrong ? look.bad : look.text);
  }
  if (selected && selected->tensor == board.tensor.name && selected->index < std::ssize(board.values)) {
    paintSwatch(painter, unscaledRect({number, selected->index}).adjusted(-1, -1, 1, 1),
                {{}, look.accent, Legend::Swatch::Outline});
  }
}

void BoardLayout::paint(QPainter& painter, const std::optional<Selection::Element>& selected) const {
  painter.save();
  painter.translate(origin_);
  painter.scale(scale_, scale_);
  for (std::size_t board = 0; board < boards_.size(); ++board) paintBoard(painter, board, selected);
  painter.restore();
}

}  // namespace warpglass::gui
