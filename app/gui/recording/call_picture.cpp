#include "recording/call_picture.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <cmath>

#include "mapping/painting.h"
#include "model/estimate_words.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

using CallKind = ProgramCall::Kind;
using RowKind = CallChart::Row::Kind;

// The timeline's colours.
constexpr int kKernelHue = 0, kUploadHue = 1, kDownloadHue = 2, kDeviceHue = 3, kLibraryHue = 4, kOtherHue = 6;
constexpr int kMostHostLines = 4;

double callRowHeight() { return theme().px(24); }  // For a line that is folded.
double namesHeight() { return theme().px(22); }

int hueOf(const ProgramCall& call) {
  if (call.kind == CallKind::Launch) return kKernelHue;
  if (call.kind == CallKind::Library) return kLibraryHue;
  if (!call.copy) return kOtherHue;
  return call.copy->to.onHost ? kDownloadHue : call.copy->from && call.copy->from->onHost ? kUploadHue : kDeviceHue;
}

void paintBox(QPainter& painter, const QRectF& rect, double radius, const QBrush& fill, const QPen& edge = Qt::NoPen) {
  painter.setPen(edge);
  painter.setBrush(fill);
  painter.drawRoundedRect(rect, radius, radius);
}

void paintDot(QPainter& painter, const QPointF& centre, double radius, const QColor& fill, const QColor& edge) {
  painter.setPen(QPen(edge, theme().px(1.4)));
  painter.setBrush(fill);
  painter.drawEllipse(centre, radius, radius);
}

void paintAcross(QPainter& painter, double from, double to, double y, const QPen& pen) {
  painter.setPen(pen);
  painter.drawLine(QLineF(from, y, to, y));
}

void paintArrow(QPainter& painter, double from, double to, double y, const QPen& pen) {
  const double length = std::copysign(theme().px(6), to - from), half = theme().px(3.5);
  paintAcross(painter, from, to - length, y, pen);
  painter.setPen(Qt::NoPen);
  painter.setBrush(pen.color());
  painter.drawPolygon(QPolygonF{{{to, y}, {to - length, y - half}, {to - length, y + half}}});
}

}  // namespace

CallPicture::CallPicture(const CallChart& chart, const QRectF& rect, int firstRow)
    : chart_(chart), body_(rect), firstRow_(firstRow) {
  const Theme& look = theme();
  names_ = takeTop(body_, namesHeight());
  endRow_ = std::min(firstRow + rowsIn(rect.height()), chart.rowCount());
  // A short program spreads out.
  rowHeight_ = std::clamp(std::floor(body_.height() / chart.rowCount()), callRowHeight(), look.px(34));
  body_.setHeight(rowsInSight() * rowHeight_);

  QRectF rest = body_;
  times_ = takeRight(rest, chart.endUs() > 0 ? std::min(look.px(170), 0.22 * rest.width()) : 0);
  const double whole = rest.width(), lanes = static_cast<double>(chart.lanes().size());
  memory_ = takeRight(rest, std::min(chart.columns() * look.px(50), 0.26 * whole));
  lanes_ = takeRight(rest, std::min(lanes * look.px(lanes > 1 ? 90 : 140), (lanes > 1 ? 0.34 : 0.22) * whole));
  host_ = takeRight(rest, look.px(30) + look.px(8) * (std::min(chart.hostThreads(), kMostHostLines) - 1));
  numbers_ = takeLeft(rest, look.widthOf(QString::number(chart.lastLine()), Type::SmallCode) + look.px(8));
  code_ = rest.adjusted(look.px(8), 0, 0, 0);
}

double CallPicture::heightOf(int rows) { return namesHeight() + rows * callRowHeight(); }

int CallPicture::rowsIn(double height) {
  return std::max(static_cast<int>((height - namesHeight() + 1) / callRowHeight()), 1);
}

Legend CallPicture::legend() {
  const Theme& look = theme();
  return {{{tr("succeeded"), look.good, Legend::Swatch::Dot},
           {tr("to the GPU"), look.fill(kUploadHue)},
           {tr("to the host"), look.fill(kDownloadHue)},
           {tr("kernel"), look.fill(kKernelHue)},
           {tr("reads"), look.series(kKernelHue), Legend::Swatch::Ring},
           {tr("writes"), look.series(kKernelHue), Legend::Swatch::Dot}}};
}

QRectF CallPicture::rectOf(int row) const {
  return {body_.left(), body_.top() + (row - firstRow_) * rowHeight_, body_.width(), rowHeight_};
}

std::optional<int> CallPicture::rowAt(const QPointF& point) const {
  if (point.y() < body_.top() || point.y() >= body_.bottom()) return std::nullopt;
  return firstRow_ + static_cast<int>((point.y() - body_.top()) / rowHeight_);
}

std::optional<int> CallPicture::allocationAt(const QPointF& point) const {
  const std::optional<int> row = rowAt(point);
  for (int allocation = 0; row && allocation < std::ssize(chart_.lifetimes()); ++allocation) {
    const CallChart::Lifetime& life = chart_.lifetimes()[allocation];
    const bool isAlive = life.column && life.firstRow <= *row && *row <= life.lastRow;
    if (isAlive && std::abs(point.x() - xOfAllocation(allocation)) <= barWidth() / 2 + 1) return allocation;
  }
  return std::nullopt;
}

double CallPicture::xOfHost(int thread) const {
  return host_.left() + theme().px(12) + theme().px(8) * std::min(thread, kMostHostLines - 1);
}

QRectF CallPicture::rectOfLane(int lane) const {
  const double width = lanes_.width() / static_cast<double>(chart_.lanes().size());
  const double gap = std::min(theme().px(1.5), width / 6);
  return {lanes_.left() + lane * width + gap, body_.top(), width - 2 * gap, body_.height()};
}

double CallPicture::barWidth() const { return std::min(theme().px(12), 0.6 * columnWidth()); }

double CallPicture::xOfAllocation(int allocation) const {
  const std::optional<int> column = chart_.lifetimes().at(allocation).column;
  return column ? memory_.left() + (*column + 0.5) * columnWidth() : memory_.right();
}

void CallPicture::paint(QPainter& painter, const Marks& marks) const {
  const Theme& look = theme();
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  paintNames(painter);
  paintLanes(painter);
  for (int row = firstRow_; row < endRow_; ++row) {
    const ProgramCall* call = chart_.callIn(row);
    const bool failed = call && call->failed, chosen = row == marks.chosenRow;
    if (!failed && !chosen && row != marks.hoveredRow) continue;
    paintBox(painter, rectOf(row).adjusted(0, 0.5, 0, -0.5), look.px(4),
             failed   ? look.badWash
             : chosen ? look.accentWash
                      : look.sunken);
  }
  for (int thread = 0; thread < std::min(chart_.hostThreads(), kMostHostLines); ++thread) {
    painter.setPen(QPen(look.border, look.px(2), Qt::SolidLine, Qt::FlatCap));
    painter.drawLine(QLineF(xOfHost(thread), body_.top(), xOfHost(thread), body_.bottom()));
  }
  paintLifetimes(painter);
  paintFolds(painter);
  for (int row = firstRow_; row < endRow_; ++row) {
    chart_.callIn(row) ? paintCall(painter, row, marks) : paintRemark(painter, row);
  }
  painter.restore();
}

void CallPicture::paintNames(QPainter& painter) const {
  const Theme& look = theme();
  const auto name = [&](double centre, double width, const QString& words, const QColor& ink) {
    if (width < look.px(16)) return;
    paintSqueezed(painter, {centre - width / 2, names_.top(), width, names_.height()}, Qt::AlignHCenter, words, ink);
  };
  paintLabel(painter, {numbers_.left(), names_.top(), code_.right() - numbers_.left(), names_.height()}, Qt::AlignLeft,
             toQt(nameOf(chart_.result().experiment.program())), Type::Small, look.mutedText);
  name(xOfHost(0), look.px(34), tr("host"), look.mutedText);
  for (int lane = 0; lane < std::ssize(chart_.lanes()); ++lane) {
    const int stream = chart_.lanes()[lane];
    const QRectF rect = rectOfLane(lane);
    QString words = stream == 0 ? tr("default stream") : tr("stream %1").arg(stream);
    if (!fitsSqueezed(words, rect.width())) words = stream == 0 ? tr("default") : QString::number(stream);
    name(rect.center().x(), rect.width(), words, look.mutedText);
  }
  // A column is named after its first allocation in sight.
  std::vector<bool> named(chart_.columns());
  for (int allocation = 0; allocation < std::ssize(chart_.lifetimes()); ++allocation) {
    const CallChart::Lifetime& life = chart_.lifetimes()[allocation];
    if (!life.column || life.lastRow < firstRow_ || life.firstRow >= endRow_ || named[*life.column]) continue;
    named[*life.column] = true;
    name(xOfAllocation(allocation), columnWidth() - look.px(3), toQt(chart_.run().allocations[allocation].name),
         look.text);
  }
  name(times_.center().x(), times_.width(),
       chart_.isEstimated() ? tr("estimated, %1").arg(cardName(chart_.result().device.card)) : tr("measured"),
       chart_.isEstimated() ? look.estimate : look.mutedText);
}

void CallPicture::paintLanes(QPainter& painter) const {
  for (int lane = 0; lane < std::ssize(chart_.lanes()); ++lane)
    paintBox(painter, rectOfLane(lane), theme().px(5), mix(theme().surface, theme().sunken, 0.6));
}

void CallPicture::paintLifetimes(QPainter& painter) const {
  const Theme& look = theme();
  for (int allocation = 0; allocation < std::ssize(chart_.lifetimes()); ++allocation) {
    const CallChart::Lifetime& life = chart_.lifetimes()[allocation];
    if (!life.column || life.lastRow < firstRow_ || life.firstRow >= endRow_) continue;
    const ProgramAllocation& made = chart_.run().allocations[allocation];
    const double x = xOfAllocation(allocation), half = barWidth() / 2;
    const QRectF bar(QPointF(x - half, std::max(yOf(life.firstRow) - half, body_.top())),
                     QPointF(x + half, std::min(yOf(life.lastRow) + half, body_.bottom())));
    // What the host can reach too is hollow.
    const bool isShared = made.kind == MemoryKind::Managed || made.kind == MemoryKind::Pinned;
    const QColor ink = mix(look.series(kOtherHue), look.surface, 0.62);
    paintBox(painter, bar, half, isShared ? look.surface : ink, isShared ? QPen(ink, look.px(1.5)) : Qt::NoPen);
    if (made.madeBy && !made.freedBy && life.lastRow < endRow_)
      paintDot(painter, {x, yOf(life.lastRow)}, 0.8 * half, look.warningWash, look.warning);
  }
}

void CallPicture::paintFolds(QPainter& painter) const {
  const Theme& look = theme();
  for (const CallChart::Fold& fold : chart_.folds()) {
    if (fold.lastRow < firstRow_ || fold.firstRow >= endRow_) continue;
    const double inset = look.px(2) * fold.depth + 0.5;
    const QRectF frame = (rectOf(fold.firstRow) | rectOf(fold.lastRow)).adjusted(0, look.px(2), 0, 0) & body_;
    paintBox(painter, frame.adjusted(inset, 0, -inset, -inset), look.px(5), Qt::NoBrush,
             QPen(mix(look.series(kDeviceHue), look.surface, 0.3), look.px(1)));
  }
}

void CallPicture::paintRemark(QPainter& painter, int row) const {
  const Theme& look = theme();
  const CallChart::Row& remark = chart_.rows()[row];
  const QRectF rect = rectOf(row);
  QRectF words(code_.left(), rect.top(), code_.width(), rect.height());
  if (remark.kind == RowKind::Repeat) {
    return paintLabel(painter, words.translated(0, look.px(1)), Qt::AlignLeft, "↻ " + chart_.describe(row), Type::Small,
                      mix(look.series(kDeviceHue), look.text, 0.25));
  }
  if (remark.kind != RowKind::Finding) {
    const bool failed = remark.kind == RowKind::End && chart_.run().exitStatus != 0;
    const QColor ink = failed ? look.bad : look.mutedText;
    if (remark.kind == RowKind::End) {
      const double half = look.px(4);
      paintBox(painter, {xOfHost(0) - half, yOf(row) - half, 2 * half, 2 * half}, look.px(1), ink);
    }
    return paintLabel(painter, words, Qt::AlignLeft, chart_.describe(row), Type::Small, ink);
  }
  const bool isError = chart_.result().findings[remark.index].severity == Severity::Error;
  const QColor ink = isError ? look.bad : look.warning, paper = isError ? look.badWash : look.warningWash;
  words.setRight(rect.right() - look.px(9));
  const QString finding = chart_.describe(row);
  const double margin = fitsSqueezed(finding, words.width()) ? rect.height() / 2 - look.px(9) : 0;
  paintBox(painter, words.adjusted(-look.px(4), margin, look.px(4), -margin), look.px(4), paper,
           QPen(mix(paper, ink, 0.3), 1));
  paintFolded(painter, words, finding, ink, Type::Small);
}

void CallPicture::paintCall(QPainter& painter, int row, const Marks& marks) const {
  const Theme& look = theme();
  const ProgramCall& call = *chart_.callIn(row);
  const QRectF rect = rectOf(row);
  const auto inColumn = [&](const QRectF& column) {
    return QRectF(column.left(), rect.top(), column.width(), rect.height());
  };
  if (call.source.line > 0) {
    paintLabel(painter, inColumn(numbers_), Qt::AlignRight, QString::number(call.source.line), Type::SmallCode,
               look.mutedText);
  }
  paintFolded(painter, inColumn(code_), chart_.codeOf(chart_.rows()[row].index),
              call.kind == CallKind::Other && !call.failed ? look.mutedText : look.text, Type::SmallCode);

  const QPointF onHost(xOfHost(call.thread), rect.center().y());
  if (call.failed) {
    paintDot(painter, onHost, look.px(6), look.bad, look.bad);
    paintLabel(painter, {onHost.x() - look.px(8), rect.top(), look.px(16), rect.height()}, Qt::AlignHCenter, "✕",
               Type::Small, look.surface);
    return paintNote(painter, onHost.y(), toQt(call.status), look.bad, look.badWash);
  }
  const bool inFocus = marks.launch && chart_.run().launches.at(*marks.launch).call == chart_.rows()[row].index;
  paintEffect(painter, call, onHost.y(), inFocus);
  paintTimes(painter, call, onHost.y());
  if (call.ofGraph) return;
  // Such as cudaErrorNotReady, which is an answer and no failure.
  const bool succeeded = call.status.empty() || toQt(call.status).endsWith("success", Qt::CaseInsensitive);
  paintDot(painter, onHost, look.px(3), succeeded ? look.good : look.surface, succeeded ? look.good : look.mutedText);
  if (!succeeded) paintNote(painter, onHost.y(), toQt(call.status), look.mutedText, look.surface);
}

void CallPicture::paintEffect(QPainter& painter, const ProgramCall& call, double y, bool inFocus) const {
  const Theme& look = theme();
  const double host = xOfHost(call.thread);
  if (call.copy) return paintCopy(painter, call, y);
  if (call.allocation) {
    const ProgramAllocation& made = chart_.run().allocations.at(*call.allocation);
    const QString words = call.kind == CallKind::Free ? tr("free %1").arg(toQt(made.name))
                                                      : toQt(made.name) + ", " + bytesText(made.bytes);
    const double wordsEnd = lanes_.left() + std::min(look.widthOf(words, Type::Small) + look.px(12), lanes_.width());
    const QPen dots(mix(look.mutedText, look.surface, 0.3), look.px(1), Qt::DotLine);
    paintAcross(painter, host, lanes_.left() + look.px(2), y, dots);
    paintAcross(painter, wordsEnd, xOfAllocation(*call.allocation) - barWidth() / 2, y, dots);
    return paintSqueezed(painter,
                         {lanes_.left() + look.px(6), y - look.px(9), lanes_.width() - look.px(9), look.px(18)},
                         Qt::AlignLeft, words, look.mutedText);
  }
  if (call.kind == CallKind::Wait || call.waitsFor) return paintWait(painter, call, y);
  if (!call.stream || call.kind == CallKind::Other) return;
  const QRectF lane = rectOfLane(chart_.laneOf(*call.stream));
  const QPen issue(look.series(hueOf(call)), look.px(1.2));
  if (call.kind == CallKind::Event) {
    const double x = lane.center().x(), half = look.px(5);
    paintAcross(painter, host, x, y, QPen(look.border, look.px(1)));
    painter.setPen(Qt::NoPen);
    painter.setBrush(look.mutedText);
    return painter.drawPolygon(QPolygonF{{{x - half, y}, {x, y - half}, {x + half, y}, {x, y + half}}});
  }
  if (!call.ofGraph) paintArrow(painter, host, lane.left() + look.px(2), y, issue);
  if (call.launch) return paintLaunch(painter, call, y, inFocus);
  paintWork(painter, call, y, call.kind == CallKind::Graph ? tr("graph") : toQt(call.function), hueOf(call));
}

void CallPicture::paintCopy(QPainter& painter, const ProgramCall& call, double y) const {
  const ProgramCopy& copy = *call.copy;
  const auto xOf = [&](const CopyEnd& end) {
    return end.onHost ? xOfHost(call.thread) : end.allocation ? xOfAllocation(*end.allocation) : memory_.left();
  };
  const QRectF lane = rectOfLane(chart_.laneOf(call.stream.value_or(chart_.lanes().front())));
  const double from = copy.from ? xOf(*copy.from) : lane.center().x(), to = xOf(copy.to);
  const QColor ink = theme().series(hueOf(call));
  if (from != to) {
    const double gap = copy.to.onHost ? theme().px(4) : barWidth() / 2;
    paintArrow(painter, from, to - std::copysign(gap, to - from), y, QPen(ink, theme().px(1.8)));
  }
  if (copy.from && !copy.from->onHost) paintDot(painter, {from, y}, barWidth() / 4, ink, ink);
  paintWork(painter, call, y, copy.from ? bytesText(copy.bytes) : tr("set %1").arg(bytesText(copy.bytes)), hueOf(call));
}

void CallPicture::paintLaunch(QPainter& painter, const ProgramCall& call, double y, bool inFocus) const {
  const Theme& look = theme();
  const ProgramLaunch& launch = chart_.run().launches.at(*call.launch);
  const QColor ink = look.series(kKernelHue);
  const double start = rectOfLane(chart_.laneOf(*call.stream)).center().x();
  double reach = start;
  for (const auto* touched : {&launch.reads, &launch.writes}) {
    for (const int allocation : *touched) reach = std::max(reach, xOfAllocation(allocation));
  }
  paintAcross(painter, start, reach, y, QPen(ink, look.px(1.2)));
  const double radius = std::max(0.36 * barWidth(), 1.0);
  for (const int read : launch.reads) paintDot(painter, {xOfAllocation(read), y}, radius, look.surface, ink);
  for (const int written : launch.writes) paintDot(painter, {xOfAllocation(written), y}, radius, ink, ink);
  paintWork(painter, call, y, toQt(call.function), hueOf(call), inFocus);
}

void CallPicture::paintWait(QPainter& painter, const ProgramCall& call, double y) const {
  const Theme& look = theme();
  const QPen dashes(look.mutedText, look.px(1.2), Qt::DashLine);
  const auto centreOf = [&](int stream) { return rectOfLane(chart_.laneOf(stream)).center().x(); };
  const ProgramCall* event = call.waitsFor ? &chart_.run().calls.at(*call.waitsFor) : nullptr;
  double from = call.stream ? centreOf(*call.stream) : lanes_.right() - look.px(4);
  if (event && event->stream) {
    from = centreOf(*event->stream);
    painter.setPen(dashes);
    painter.drawLine(QLineF(from, std::max(yOf(chart_.rowOfCall(*call.waitsFor)), body_.top()), from, y));
  }
  const double to = call.blocksHost || !call.stream ? xOfHost(call.thread) + look.px(4) : centreOf(*call.stream);
  if (from != to) paintArrow(painter, from, to, y, dashes);

  QRectF label(0, 0, look.widthOf(tr("waits"), Type::Small) + look.px(10), look.px(15));
  if (label.width() + look.px(20) > std::abs(from - to)) return;
  label.moveCenter({(from + to) / 2 + look.px(4), y});
  paintBox(painter, label, label.height() / 2, look.surface, QPen(look.border, 1));
  paintLabel(painter, label, Qt::AlignHCenter, tr("waits"), Type::Small, look.mutedText);
}

void CallPicture::paintWork(QPainter& painter, const ProgramCall& call, double y, const QString& words, int hue,
                            bool inFocus) const {
  const Theme& look = theme();
  const QRectF lane = rectOfLane(chart_.laneOf(call.stream.value_or(chart_.lanes().front())));
  const double widest = lane.width() - std::min(look.px(4), lane.width() / 5);
  QRectF box(0, 0, call.copy ? std::min(look.widthOf(words, Type::Small) + look.px(14), widest) : widest, look.px(17));
  box.moveCenter({lane.center().x(), y});
  const QColor paper = inFocus ? look.series(hue) : look.fill(hue);
  paintBox(painter, box, look.px(5), paper);
  if (box.width() < look.px(28)) return;
  paintSqueezed(painter, box.adjusted(look.px(3), 0, -look.px(3), 0), Qt::AlignHCenter, words,
                inFocus ? Theme::textOn(paper) : look.text);
}

void CallPicture::paintNote(QPainter& painter, double y, const QString& words, const QColor& ink,
                            const QColor& paper) const {
  const Theme& look = theme();
  const double room = body_.right() - lanes_.left(), pad = look.px(4);
  const QRectF box(lanes_.left(), y - look.px(9), std::min(look.widthOf(words, Type::SmallCode) + 2 * pad, room),
                   look.px(18));
  paintBox(painter, box, pad, paper);
  paintSqueezed(painter, box.adjusted(pad, 0, -pad, 0), Qt::AlignLeft, words, ink, Type::SmallCode);
}

/// The bar is the call's place in the whole run, so that what overlaps on the GPU shows.
void CallPicture::paintTimes(QPainter& painter, const ProgramCall& call, double y) const {
  const std::optional<TimeSpan>& span = call.onDevice ? call.onDevice : call.onHost;
  if (!span || times_.isEmpty()) return;
  const Theme& look = theme();
  QRectF track(times_.left() + look.px(6), y - look.px(9), times_.width() - look.px(10), look.px(18));
  const QString mark = chart_.isEstimated() ? "≈ " : "";
  paintLabel(painter, takeRight(track, look.widthOf(mark + "000.0 ms", Type::Small)), Qt::AlignRight,
             mark + durationText(span->endUs - span->startUs), Type::Small,
             !call.onDevice         ? look.mutedText
             : chart_.isEstimated() ? look.estimate
                                    : look.text);
  paintAcross(painter, track.left(), track.right(), y, QPen(look.grid, 1));
  const double perUs = track.width() / chart_.endUs(), half = look.px(call.onDevice ? 5 : 2);
  const QRectF bar(track.left() + span->startUs * perUs, y - half,
                   std::max((span->endUs - span->startUs) * perUs, look.px(1.5)), 2 * half);
  const QColor ink = call.onDevice ? look.series(hueOf(call)) : look.mutedText;
  chart_.isEstimated() ? paintEstimated(painter, bar, ink) : painter.fillRect(bar, ink);
}

}  // namespace warpglass::gui
