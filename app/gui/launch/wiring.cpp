#include "launch/wiring.h"

#include <QPainter>
#include <algorithm>

#include "mapping/launch_words.h"
#include "mapping/map_painter.h"
#include "mapping/painting.h"

namespace warpglass::gui {

double Wiring::naturalHeight() { return theme().px(270); }

Wiring::Wiring(const LaunchSurvey& survey, const OutputSurvey& output, const QRectF& rect)
    : shape_(survey.launch.shape), output_(output), finished_(survey.finished), end_(output.tensor.elements()) {
  for (const Link& link : *output.links) {
    writers_.emplace(link.index, link.thread);
    first_ = std::min(first_, link.index);
    end_ = std::max(end_, link.index + 1);
  }
  const Theme& look = theme();
  const double captions = look.widthOf("threadIdx.x", Type::Small) + look.px(8), width = rect.width() - captions;
  const double blocks = double(shape_.grid.x), gap = look.px(shape_.block.x == 1 ? 1 : 7), widest = look.px(44);
  threadWidth_ = std::min(widest, (width - gap * (blocks - 1)) / double(shape_.threads()));
  blockPitch_ = threadWidth_ * double(shape_.block.x) + gap;
  elementWidth_ = std::min(widest, width / double(end_ - first_));

  const double height = std::min(rect.height(), naturalHeight()), cell = std::min(look.px(32), height / 6);
  const double top = rect.top() + (rect.height() - height) / 3;
  const auto row = [&](double y, double length, double tall) {
    return QRectF(rect.left() + captions + (width - length) / 2, y, length, tall);
  };
  blocks_ = row(top, blockPitch_ * blocks - gap, look.line() + look.px(4));
  threads_ = row(blocks_.bottom() + look.px(2), blocks_.width(), cell);
  elements_ = row(top + height - cell - look.line(Type::Small), elementWidth_ * double(end_ - first_), cell);
}

QRectF Wiring::threadRect(ThreadNumber thread) const {
  const ThreadId id = threadOf(thread, shape_);
  return {threads_.left() + double(id.block.x) * blockPitch_ + double(id.thread.x) * threadWidth_, threads_.top(),
          threadWidth_, threads_.height()};
}

QRectF Wiring::elementRect(std::int64_t index) const {
  return {elements_.left() + double(index - first_) * elementWidth_, elements_.top(), elementWidth_,
          elements_.height()};
}

std::optional<ThreadId> Wiring::threadAt(const QPointF& point) const {
  if (!(blocks_ | threads_).contains(point)) return std::nullopt;
  const double x = point.x() - threads_.left();
  const auto block = std::min(static_cast<std::int64_t>(x / blockPitch_), shape_.grid.x - 1);
  const auto thread = static_cast<std::int64_t>((x - double(block) * blockPitch_) / threadWidth_);
  return ThreadId{{block, 0, 0}, {std::min(thread, shape_.block.x - 1), 0, 0}};
}

std::optional<std::int64_t> Wiring::elementAt(const QPointF& point) const {
  const auto index = first_ + static_cast<std::int64_t>((point.x() - elements_.left()) / elementWidth_);
  return elements_.contains(point) && index >= 0 && index < output_.tensor.elements() ? std::optional(index)
                                                                                      : std::nullopt;
}

std::vector<Hint> Wiring::hints() const {
  const auto who = [this](ThreadNumber thread) { return threadsText(threadOf(thread, shape_), Scope::Thread, shape_); };
  std::vector<Hint> all;
  for (std::int64_t index = 0; index < output_.tensor.elements(); ++index) {
    const Mark mark = markOf(index);
    const QString element = toQt(output_.tensor.formatElement(index)), state = legendEntry(mark, false).label;
    const auto writer = writers_.find(index);
    all.push_back(
        {elementRect(index), writer == writers_.end() ? QString("%1: %2").arg(element, state)
                             : mark == Mark::Written
                                 ? tr("%1 is written by %2").arg(element, who(writer->second))
                                 : tr("%1: %2, among others by %3").arg(element, state, who(writer->second))});
  }
  for (std::int64_t number = 0; number < shape_.threads(); ++number) {
    const auto thread = static_cast<ThreadNumber>(number);
    all.push_back({threadRect(thread), who(thread)});
  }
  return all;
}

Mark Wiring::markOf(std::int64_t index) const {
  const std::size_t writers = writers_.count(index);
  if (index < 0 || index >= output_.tensor.elements()) return writers > 0 ? Mark::OutOfRange : Mark::Nothing;
  if (writers > 1) return output_.writtenTwice > 0 ? Mark::WrittenTwice : Mark::Combined;
  if (writers == 1) return Mark::Written;
  return finished_ ? Mark::Unwritten : Mark::Pending;
}

std::int64_t Wiring::labelEvery(std::int64_t largest, double width) const {
  std::int64_t every = 1;
  const double needed = kMostSqueeze * theme().widthOf(QString::number(largest), Type::Small) + theme().px(3);
  while (double(every) * width < needed) every *= 2;
  return every;
}

void Wiring::paintBlock(QPainter& painter, std::int64_t block, Colouring colouring) const {
  const Theme& look = theme();
  const ThreadNumber first = numberOf({{block, 0, 0}}, shape_);
  const QRectF bar(threadRect(first).left(), blocks_.top(), threadWidth_ * double(shape_.block.x), blocks_.height());
  painter.fillRect(bar, colourOf(Mark::Written, first, {shape_.grid}, Colouring::Block));
  const auto number = [&](const QRectF& rect, std::int64_t which, std::int64_t count, double pitch, const QColor& ink) {
    paintNumber(painter, rect, which, labelEvery(count - 1, pitch), ink);
  };
  if (bar.width() > look.widthOf(blockText({shape_.grid.x, 0, 0}, shape_), Type::Strong) + look.px(8)) {
    paintLabel(painter, bar, Qt::AlignHCenter, blockText({block, 0, 0}, shape_), Type::Strong);
  } else {
    number(bar, block, shape_.grid.x, blockPitch_, look.text);
  }
  for (const bool labels : {false, true}) {
    for (ThreadNumber thread = first; thread < first + shape_.block.x; ++thread) {
      const bool writes = std::ranges::count(*output_.links, thread, &Link::thread) != 0;
      const QColor colour = colourOf(writes ? Mark::Written : Mark::Idle, thread, shape_, colouring);
      const QRectF rect = threadRect(thread);
      if (!labels) painter.fillRect(rect.adjusted(0, 0, shape_.block.x > 1 ? -1 : 0, 0), colour);
      if (labels) number(rect, thread - first, shape_.block.x, threadWidth_, Theme::textOn(colour));
    }
  }
}

void Wiring::paintElements(QPainter& painter, Colouring colouring) const {
  const std::int64_t every = labelEvery(end_ - 1, elementWidth_);
  for (std::int64_t index = first_; index < end_; ++index) {
    const Mark mark = markOf(index);
    const QRectF rect = elementRect(index);
    Legend::Entry look = legendEntry(mark, false);
    if (mark == Mark::Written) look.colour = colourOf(mark, writers_.find(index)->second, shape_, colouring);
    if (mark != Mark::Nothing) paintSwatch(painter, rect.adjusted(0, 0, -1, 0), look);
    paintNumber(painter, {rect.bottomLeft(), QSizeF(elementWidth_, theme().line(Type::Small))}, index, every,
                mark >= Mark::Unwritten ? look.colour : theme().text);
  }
  paintOutline(painter, elementRect(0) | elementRect(output_.tensor.elements() - 1), theme().mutedText);
}

void Wiring::paint(QPainter& painter, Colouring colouring, const Selection& selection) const {
  const Theme& look = theme();
  const auto caption = [&](const QRectF& row, const QString& words) {
    const double width = look.widthOf("threadIdx.x", Type::Small), right = row.left() - look.px(8);
    paintLabel(painter, {right - width, row.top(), width, row.height()}, Qt::AlignRight, words, Type::Small,
               look.mutedText);
  };
  caption(blocks_, "blockIdx.x");
  caption(threads_, "threadIdx.x");
  caption(elements_, toQt(output_.tensor.name) + "[ ]");
  for (std::int64_t block = 0; block < shape_.grid.x; ++block) paintBlock(painter, block, colouring);
  paintElements(painter, colouring);

  const std::array<std::int64_t, 3> sizes{1, kWarpSize, roundUp(shape_.block.x, kWarpSize)};
  const std::int64_t size = sizes.at(static_cast<std::size_t>(selection.scope));
  const bool selects = selection.thread && hasThread(shape_, *selection.thread);
  const std::int64_t group = selects ? numberOf(*selection.thread, shape_) / size : -1;
  for (const bool chosen : {false, true}) {
    for (const Link& link : *output_.links) {
      if ((link.thread / size == group) != chosen) continue;
      const QRectF from = threadRect(link.thread), to = elementRect(link.index);
      const QColor colour = mix(colourOf(Mark::Written, link.thread, shape_, colouring), look.text, 0.15);
      paintWire(painter, {from.center().x(), from.bottom()}, {to.center().x(), to.top()}, chosen ? look.text : colour,
                chosen ? 2 : 1.4);
      if (chosen) paintOutline(painter, to, look.text, 2);
    }
  }
  if (selects) {
    const auto first = static_cast<ThreadNumber>(group * size);
    const std::int64_t count = std::min(size, shape_.block.x - threadOf(first, shape_).thread.x);
    paintOutline(painter, threadRect(first) | threadRect(first + count - 1), look.text, 2);
  }
  if (selection.element && selection.element->tensor == output_.tensor.name && selection.element->index < end_) {
    paintOutline(painter, elementRect(selection.element->index), look.text, 2);
  }
}

}  // namespace warpglass::gui
