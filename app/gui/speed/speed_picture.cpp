#include "speed/speed_picture.h"

#include <QPainter>
#include <algorithm>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "mapping/source_listing.h"
#include "model/estimate_words.h"
#include "speed/flow_chart.h"
#include "speed/queue_chart.h"
#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostLinesListed = 5;
constexpr double kLeastShareListed = 0.005;

double trackWidth(double width) { return std::max(0.14 * (width - theme().px(200)), theme().px(34)); }

/// In a narrow picture the code needs all the room.
double namesWidth(const std::vector<LineShare>& lines, double width) {
  double names = 0;
  for (const LineShare& line : lines)
    names = std::max(names, theme().widthOf(toQt(titleOf(line.resource)), Type::Small));
  return width >= theme().px(480) ? names : 0;
}

double numbersWidth(const std::vector<LineShare>& lines) {
  return theme().widthOf(QString::number(lines.back().line) + ' ', Type::SmallCode);
}

double shareRowHeight(const std::vector<LineShare>& lines, const QStringList& source, double width) {
  const double room = width - trackWidth(width) - namesWidth(lines, width) - numbersWidth(lines) - theme().px(12);
  const auto fits = [&](const LineShare& line) {
    return fitsSqueezed(codeAt(source, line.line), room, Type::SmallCode);
  };
  return theme().px(std::ranges::all_of(lines, fits) ? 15 : 27);
}

}  // namespace

SpeedPicture::SpeedPicture(LaunchSpeed speed, std::optional<Baseline> baseline)
    : speed_(std::move(speed)), baseline_(std::move(baseline)), source_(toQt(speed_.source).split('\n')) {
  std::ranges::copy_if(speed_.lines, std::back_inserter(listed_),
                       [](const LineShare& line) { return line.line > 0 && line.share >= kLeastShareListed; });
  std::ranges::sort(listed_, std::greater(), &LineShare::share);
  listed_.resize(std::min(listed_.size(), kMostLinesListed));
  std::ranges::sort(listed_, {}, &LineShare::line);
}

QString SpeedPicture::comparison() const {
  if (!baseline_) return {};
  const Estimate &now = speed_.estimate, &before = baseline_->estimate;
  if (isTie(now, before)) return tr("It ties with %1 (%2).").arg(baseline_->name, limitText(before));
  const double factor = std::max(now.us, before.us) / std::min(now.us, before.us);
  return (now.us < before.us ? tr("That is %1 times as fast as %2 (%3).") : tr("That is %1 times as slow as %2 (%3)."))
      .arg(QString::number(factor, 'f', factor < 10 ? 1 : 0), baseline_->name, limitText(before));
}

QString SpeedPicture::titleOf(Part part) {
  switch (part) {
    case Part::Demands: return tr("The time that each would need alone");
    case Part::Flows: return tr("The bytes that are read ↑ and written ↓");
    case Part::Lines: return tr("The lines that take the time");
    case Part::Queue: return tr("Atomics queue for their place");
  }
  return {};
}

double SpeedPicture::heightOf(Part part, double width) const {
  switch (part) {
    case Part::Demands: return DemandChart(speed_.estimate, baseline_).height();
    case Part::Flows: return heightOfFlows();
    case Part::Lines: return double(listed_.size()) * shareRowHeight(listed_, source_, width);
    case Part::Queue: return heightOfQueue(*speed_.atomics, width);
  }
  return 0;
}

SpeedPicture::Layout SpeedPicture::layOut(const QRectF& whole) const {
  const Theme& look = theme();
  const Estimate& estimate = speed_.estimate;
  const double gap = look.px(14);
  Layout layout;
  QRectF rect = whole;
  const auto addSentence = [&](const QString& words, Type type, const QColor& ink) {
    if (words.isEmpty()) return;
    layout.sentences.emplace_back(Sentence{words, type, ink},
                                  takeTop(rect, heightOfParagraph(words, rect.width(), type)));
  };
  addSentence((tr("%1.").arg(estimateHeading(estimate)) + ' ' + comparison()).trimmed(), Type::Strong, look.estimate);
  addSentence((toQt(estimate.cause) + ' ' + toQt(estimate.remedy)).trimmed(), Type::Body, look.text);

  const auto addRow = [&](const std::vector<std::pair<Part, double>>& row) {
    double height = 0;
    for (const auto& [part, width] : row) height = std::max(height, heightOf(part, width));
    takeTop(rect, look.px(3) + look.line(Type::Small));
    QRectF band = takeTop(rect, height);
    for (const auto& [part, width] : row) {
      layout.parts.emplace_back(part, takeLeft(band, width));
      takeLeft(band, gap);
    }
  };
  // Where atomics bind, their queues take the place of the bytes.
  const bool queuesLead = speed_.atomics && estimate.limit == Resource::Atomics;
  const Part second = queuesLead ? Part::Queue : Part::Flows;
  const double width = rect.width(), side = std::max(0.42 * width, look.px(200));
  if (width >= look.px(480)) {
    addRow({{Part::Demands, width - side - gap}, {second, side}});
  } else {
    for (const Part part : {Part::Demands, second}) addRow({{part, width}});
  }
  if (!listed_.empty()) addRow({{Part::Lines, width}});
  if (speed_.atomics) addRow({{queuesLead ? Part::Flows : Part::Queue, std::min(width, look.px(480))}});
  layout.bottom = rect.top();
  return layout;
}

double SpeedPicture::height(double width) const { return layOut({0, 0, width, 0}).bottom; }

void SpeedPicture::paintLines(QPainter& painter, QRectF rect, int selectedLine) const {
  const Theme& look = theme();
  const double names = namesWidth(listed_, rect.width()), track = trackWidth(rect.width());
  const double height = shareRowHeight(listed_, source_, rect.width());
  for (const LineShare& line : listed_) {
    QRectF row = takeTop(rect, height);
    if (line.line == selectedLine) painter.fillRect(row, look.accentWash);
    const QRectF bar = takeLeft(row, track).adjusted(0, 1, 0, -1);
    painter.fillRect(bar, look.estimateWash);
    painter.fillRect(bar.adjusted(0, 0, (line.share - 1) * track, 0), mix(look.surface, look.estimate, 0.4));
    paintLabel(painter, bar, Qt::AlignRight, percentText(line.share), Type::Small);
    takeLeft(row, look.px(6));
    if (names > 0)
      paintLabel(painter, takeLeft(row, names), Qt::AlignLeft, toQt(warpglass::titleOf(line.resource)), Type::Small,
                 look.estimate);
    paintLabel(painter, takeLeft(row, numbersWidth(listed_)), Qt::AlignRight, QString::number(line.line),
               Type::SmallCode, look.mutedText);
    takeLeft(row, look.px(6));
    paintFolded(painter, row, codeAt(source_, line.line), look.text, Type::SmallCode);
  }
}

void SpeedPicture::paint(QPainter& painter, const QRectF& rect, int selectedLine) const {
  const Layout layout = layOut(rect);
  for (const auto& [sentence, room] : layout.sentences)
    paintParagraph(painter, room, sentence.words, sentence.type, sentence.ink);
  const double line = theme().line(Type::Small);
  for (const auto& [part, room] : layout.parts) {
    paintSqueezed(painter, {room.left(), room.top() - line, room.width(), line}, Qt::AlignLeft, titleOf(part),
                  theme().mutedText);
    switch (part) {
      case Part::Demands: DemandChart(speed_.estimate, baseline_).paint(painter, room); break;
      case Part::Flows: paintFlows(painter, room, speed_.traffic, speed_.estimate.limit); break;
      case Part::Lines: paintLines(painter, room, selectedLine); break;
      case Part::Queue: paintQueue(painter, room, *speed_.atomics); break;
    }
  }
}

std::optional<int> SpeedPicture::lineAt(const QRectF& rect, const QPointF& point) const {
  for (const auto& [part, room] : layOut(rect).parts) {
    if (!room.contains(point)) continue;
    if (part == Part::Queue) return speed_.atomics->line;
    const auto row = static_cast<std::size_t>((point.y() - room.top()) / room.height() * double(listed_.size()));
    if (part == Part::Lines && row < listed_.size()) return listed_[row].line;
  }
  return std::nullopt;
}

int SpeedPicture::lineAfter(int line, int rows) const {
  if (listed_.empty()) return 0;
  const auto at = std::ranges::find(listed_, line, &LineShare::line);
  if (at == listed_.end()) return listed_.front().line;
  return listed_[std::clamp<std::ptrdiff_t>(at - listed_.begin() + rows, 0, std::ssize(listed_) - 1)].line;
}

QString SpeedPicture::inWords() const {
  const Estimate& estimate = speed_.estimate;
  const QStringList sentences{tr("%1.").arg(estimateHeading(estimate)), comparison(), toQt(estimate.cause),
                              toQt(estimate.remedy), speed_.atomics ? describeQueue(*speed_.atomics) : QString()};
  return sentences.join(' ').simplified();
}

Table SpeedPicture::table() const {
  const Estimate& estimate = speed_.estimate;
  const Table::Cell blank = QString();
  Table table{
      {"part", "name", "line", "estimated_us", "share", "bytes_read", "bytes_written", "updates", "limit", "card"}};
  for (const auto& [name, us] :
       {std::pair("time", estimate.us), std::pair("low", estimate.lowUs), std::pair("high", estimate.highUs)})
    table.rows.push_back({"estimate", name, blank, us});
  for (const Demand& part : estimate.parts) {
    table.rows.push_back({"resource", toQt(nameOf(part.resource)), blank, part.us, blank, blank, blank, blank,
                          std::int64_t{part.resource == estimate.limit}});
  }
  const Traffic& traffic = speed_.traffic;
  for (const auto& [name, flow] : {std::pair("shared", traffic.shared), std::pair("l1", traffic.l1),
                                   std::pair("l2", traffic.l2), std::pair("dram", traffic.dram)}) {
    table.rows.push_back({"traffic", name, blank, blank, blank, flow.read, flow.written});
  }
  for (const LineShare& line : speed_.lines)
    table.rows.push_back({"line", toQt(nameOf(line.resource)), std::int64_t{line.line}, blank, line.share});
  if (const auto& queue = speed_.atomics) {
    for (const AtomicQueue::Place& place : queue->busiest) {
      table.rows.push_back({"atomics", toQt(queue->buffer + '[' + std::to_string(place.element) + ']'),
                            std::int64_t{queue->line}, blank, blank, blank, blank, place.updates});
    }
  }
  for (Table::Row& row : table.rows) {
    row.resize(table.columns.size());
    row.back() = toQt(estimate.card);
  }
  return table;
}

}  // namespace warpglass::gui
