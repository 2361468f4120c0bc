#include "tensors/value_sheet.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "model/words.h"
#include "tensors/value_boards.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

constexpr int kScaleSteps = 32;
constexpr QRgb kNotANumber = 0xff9aa0a8;

}  // namespace

ValueSheet::ValueSheet(EngineLink& link, Asker::OnRefusal onRefusal)
    : canvas_(new SheetCanvas([this](QPainter& painter, const SheetFrame& frame) { paintCells(painter, frame); })),
      pictures_(link),
      elements_(link),
      onRefusal_(std::move(onRefusal)) {
  connect(canvas_, &SheetCanvas::frameChanged, this, &ValueSheet::ask);
  connect(canvas_, &SheetCanvas::hovered, this, [this](const std::optional<Region>& cells) {
    hovered_ = cells ? indexIn(*cells) : std::nullopt;
    showNote();
  });
}

void ValueSheet::show(const ValueSource& source, const TensorInfo& tensor, ReadValues::Which which,
                      std::optional<std::int64_t> selected) {
  const bool same = source_ == source && tensor_ == tensor && which_ == which;
  if (!same) {
    source_ = source;
    which_ = which;
    if (std::exchange(tensor_, tensor) != tensor) picture_ = {};
    hovered_.reset();
    canvas_->setTensor(tensor);
    ask();
  }
  canvas_->setMark(selected ? std::optional(canvas_->sheet().cellOf(*selected)) : std::nullopt);
  if (std::exchange(selected_, selected) != selected && selected) canvas_->reveal(canvas_->sheet().cellOf(*selected));
  showNote();
}

void ValueSheet::clear() {
  source_.reset();
  pictures_.cancel();
  elements_.cancel();
  canvas_->setSheet({}, {});
}

std::optional<std::int64_t> ValueSheet::indexIn(const Region& cells) const {
  if (!source_) return std::nullopt;
  return canvas_->sheet().indexOf(
      {cells.slice.value_or(0), cells.top + cells.rows / 2, cells.left + cells.columns / 2});
}

QColor ValueSheet::Picture::colourOf(double value) const {
  if (std::isnan(value)) return QColor::fromRgb(kNotANumber);
  if (lowest < 0 && highest > 0) return Theme::diverging(value / highest);
  return Theme::sequential(highest > lowest ? (value - lowest) / (highest - lowest) : 0.5);
}

ValueSheet::Picture ValueSheet::colour(ValueMap map, const Sheet& sheet) {
  Picture picture{.map = std::move(map), .lowest = HUGE_VAL, .highest = -HUGE_VAL};
  const auto& [region, width, height, values] = picture.map;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    picture.lowest = std::min(picture.lowest, value);
    picture.highest = std::max(picture.highest, value);
  }
  if (picture.lowest > picture.highest) picture.lowest = picture.highest = 0;
  if (picture.lowest < 0 && picture.highest > 0) {
    picture.highest = std::max(picture.highest, -picture.lowest);
    picture.lowest = -picture.highest;
  }
  picture.image = QImage(width, height, QImage::Format_ARGB32);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double value = values[static_cast<std::size_t>(y) * width + x];
      const bool pastEnd = std::isnan(value) && !sheet.indexOf({0, region.top + y * region.rows / height,
                                                                region.left + x * region.columns / width});
      picture.hasNotANumber |= std::isnan(value) && !pastEnd;
      picture.image.setPixel(x, y, pastEnd ? 0 : picture.colourOf(value).rgb());
    }
  }
  return picture;
}

void ValueSheet::ask() {
  if (!source_) return;
  const SheetFrame frame = canvas_->frame();
  const ReadValues request{0, tensor_.name, which_, frame.visible, frame.pixels.width(), frame.pixels.height()};
  const auto read = [request, source = *source_, sheet = canvas_->sheet()](Engine& engine, const Context& context) {
    return colour(source.read(request, engine, context), sheet);
  };
  const auto take = [this](Picture picture) {
    picture_ = std::move(picture);
    showLegend();
  };
  pictures_.work(read, take, onRefusal_);
}

void ValueSheet::showLegend() {
  Legend legend;
  if (picture_.hasNotANumber) legend.entries.push_back({tr("NaN or unwritten"), QColor::fromRgb(kNotANumber)});
  const auto at = [this](double position) { return std::lerp(picture_.lowest, picture_.highest, position); };
  for (int step = 0; step < kScaleSteps; ++step)
    legend.colours.push_back(picture_.colourOf(at(step / (kScaleSteps - 1.0))));
  for (const double position : {0.0, 1.0, 0.5}) {
    legend.ticks.push_back({position, valueText(at(position), DataType::F64, 3)});
  }
  // The title keeps the legend at one width. Otherwise the canvas would shrink, ask again and get other ends.
  legend.scaleTitle = tr("value").leftJustified(12, u'\u2007');
  canvas_->setLegend(std::move(legend));
}

void ValueSheet::showNote() {
  const auto index = hovered_ ? hovered_ : selected_;
  if (!index || !source_) {
    elements_.cancel();
    return canvas_->setNote({});
  }
  const Sheet::Cell cell = canvas_->sheet().cellOf(*index);
  const auto take = [this, index](const ValueMap& map) {
    canvas_->setNote(
        QString("%1 = %2").arg(toQt(tensor_.formatElement(*index)), valueText(map.values.at(0), tensor_.type, 8)));
  };
  const ReadValues request{0, tensor_.name, which_, {cell.row, cell.column, 1, 1, cell.slice}, 1, 1};
  elements_.work(std::bind_front(&ValueSource::read, *source_, request), take, onRefusal_);
}

void ValueSheet::paintCells(QPainter& painter, const SheetFrame& frame) const {
  const auto& [region, width, height, values] = picture_.map;
  frame.paintImage(painter, picture_.image, region);
  const bool eachElement = width == region.columns && height == region.rows;
  if (!eachElement || frame.cellHeight < theme().line(Type::Small)) return;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (!canvas_->sheet().indexOf({0, region.top + y, region.left + x})) continue;
      const double value = values[static_cast<std::size_t>(y) * width + x];
      const QRectF cell = frame.rectOf(region.top + y, region.left + x);
      const QString text = valueText(value, tensor_.type,
                                     cell.width() > theme().px(80)   ? 6
                                     : cell.width() > theme().px(46) ? 4
                                                                     : 3);
      // Whole numbers may be short; others are written everywhere or nowhere.
      const QString widest = value == std::round(value) ? text : QString("−0.00");
      if (theme().widthOf(widest, Type::Small) + theme().px(2) > cell.width()) continue;
      paintLabel(painter, cell, Qt::AlignHCenter, text, Type::Small, Theme::textOn(picture_.colourOf(value)));
    }
  }
}

}  // namespace warpglass::gui
