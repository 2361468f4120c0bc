#include "findings/findings_report.h"

#include <QPainter>

#include "model/finding_words.h"
#include "model/program_launch.h"
#include "model/words.h"
#include "view/paragraph.h"
#include "warpglass/program.h"

namespace warpglass::gui {
namespace {

constexpr int kMostPrintedLinesInFigure = 40;

QString placeOf(const Finding& finding, const Result& result) {
  QStringList parts;
  if (result.program && result.launches.size() > 1 && finding.launch >= 0 &&
      finding.launch < std::ssize(result.launches))
    parts << tr("Launch %1").arg(countText(ordinalOf(result, finding.launch)));
  const bool hasOneFile = result.program && result.program->files.size() == 1;
  if (!finding.file.empty() && !hasOneFile) parts << toQt(finding.file).section('/', -1);
  const bool isInOneFile = finding.otherFile == finding.file;
  if (finding.line > 0 && finding.otherLine > 0 && finding.otherLine != finding.line && isInOneFile) {
    parts << tr("lines %1 and %2")
                 .arg(std::min(finding.line, finding.otherLine))
                 .arg(std::max(finding.line, finding.otherLine));
  } else if (finding.line > 0) {
    parts << tr("line %1").arg(finding.line);
  }
  if (finding.count > 1) parts << tr("%1 times").arg(countText(finding.count));
  return parts.join("  ·  ");
}

/// The finding's line, if the result holds its file.
QString codeOf(const Finding& finding, const Result& result) {
  const std::string* text = textIn(result, finding.file);
  if (!text || finding.line < 1 || (result.experiment.is<BuiltIn>() && finding.launch != result.mainLaunch)) return {};
  return toQt(*text).section('\n', finding.line - 1, finding.line - 1).simplified();
}

/// Stacks things from the top of a rectangle.
class ReportColumn {
 public:
  ReportColumn(QPainter* painter, const QRectF& rect) : painter_(painter), rect_(rect), y_(rect.top()) {}

  double height() const { return y_ - rect_.top(); }

  void paragraph(const QString& words, Type type, const QColor& colour) {
    const QRectF place = take(heightOfParagraph(words, rect_.width(), type) + theme().px(2));
    if (fits(place)) paintParagraph(*painter_, place, words, type, colour);
  }

  void heading(const QString& words) {
    take(theme().px(8));
    paragraph(words, Type::Strong, theme().text);
  }

  void pair(const QString& label, const QString& value) {
    const QRectF place = take(theme().line());
    if (!fits(place)) return;
    const double labelWidth = std::min(theme().px(130), place.width() / 3);
    paintLabel(*painter_, {place.topLeft(), QSizeF(labelWidth, place.height())}, Qt::AlignLeft, label, Type::Body,
               theme().mutedText);
    paintLabel(*painter_, place.adjusted(labelWidth, 0, 0, 0), Qt::AlignLeft, value);
  }

  QRectF card(const Finding& finding, const Result& result, bool isChosen) {
    const QString code = codeOf(finding, result);
    const double pad = theme().px(7), gap = theme().px(3), width = rect_.width() - 2 * pad;
    const QString message = toQt(finding.message),
                  remedy = finding.remedy.empty() ? QString() : "→ " + toQt(finding.remedy);
    const double codeHeight = code.isEmpty() ? 0 : theme().line(Type::Code) + gap;
    const double messageHeight = heightOfParagraph(message, width, Type::Body) + gap;
    const double remedyHeight = remedy.isEmpty() ? 0 : heightOfParagraph(remedy, width, Type::Body);
    const QRectF place = take(pad + theme().line() + gap + codeHeight + messageHeight + remedyHeight + pad);
    take(2 * gap);
    if (!fits(place)) return place;

    const bool isError = finding.severity == Severity::Error;
    const QColor ink = isError ? theme().bad : theme().warning, paper = isError ? theme().badWash : theme().warningWash;
    painter_->setPen(isChosen ? QPen(theme().accent, 2) : QPen(mix(paper, ink, 0.3), 1));
    painter_->setBrush(paper);
    painter_->drawRoundedRect(place, 6, 6);
    QRectF row(place.left() + pad, place.top() + pad, width, theme().line());
    paintLabel(*painter_, row, Qt::AlignLeft, titleOf(finding), Type::Strong, ink);
    paintLabel(*painter_, row.adjusted(theme().widthOf(titleOf(finding), Type::Strong) + pad, 0, 0, 0), Qt::AlignRight,
               placeOf(finding, result), Type::Body, theme().mutedText);
    row.translate(0, theme().line() + gap);
    if (!code.isEmpty()) {
      row.setHeight(theme().line(Type::Code));
      painter_->fillRect(row, theme().surface);
      paintLabel(*painter_, row.adjusted(gap, 0, -gap, 0), Qt::AlignLeft | Qt::AlignVCenter, code, Type::Code);
    }
    paintParagraph(*painter_, row.translated(0, codeHeight), message, Type::Body, theme().text);
    paintParagraph(*painter_, row.translated(0, codeHeight + messageHeight), remedy, Type::Body, ink);
    return place;
  }

 private:
  QRectF take(double height) { return {rect_.left(), std::exchange(y_, y_ + height), rect_.width(), height}; }
  bool fits(const QRectF& place) const { return painter_ && place.bottom() <= rect_.bottom() + 1; }

  QPainter* painter_;
  QRectF rect_;
  double y_;
};

QString perRequest(std::int64_t total, std::int64_t requests) {
  return QString::number(static_cast<double>(total) / static_cast<double>(requests), 'f', 1);
}

void addCounters(ReportColumn& column, const Counters& counters) {
  column.heading(counters.blocksInspected == counters.blocksLaunched
                     ? tr("Counters, from the simulator")
                     : tr("Counters, from simulating %1 of %2 blocks")
                           .arg(countText(counters.blocksInspected), countText(counters.blocksLaunched)));
  const Counts& total = counters.total;
  const auto add = [&](const QString& label, const QString& pattern, std::int64_t requests, std::int64_t cost) {
    if (requests > 0) column.pair(label, pattern.arg(countText(requests), perRequest(cost, requests)));
  };
  const QString sectors = tr("%1 requests, %2 sectors each"), conflicts = tr("%1 requests, %2 conflicts each");
  add(tr("Instructions"), tr("%1 by warps, %2 lanes active"), total.instructions, total.activeLanes);
  add(tr("Global loads"), sectors, total.globalLoadRequests, total.globalLoadSectors);
  add(tr("Global stores"), sectors, total.globalStoreRequests, total.globalStoreSectors);
  add(tr("Shared loads"), conflicts, total.sharedLoadRequests, total.sharedLoadConflicts);
  add(tr("Shared stores"), conflicts, total.sharedStoreRequests, total.sharedStoreConflicts);
  if (total.atomicRequests > 0) column.pair(tr("Atomics"), tr("%1 requests").arg(countText(total.atomicRequests)));
  if (total.barriers > 0) column.pair(tr("Barriers"), countText(total.barriers));
  if (total.branches > 0) {
    column.pair(tr("Branches"),
                tr("%1, of which %2 diverged").arg(countText(total.branches), countText(total.divergentBranches)));
  }
}

}  // namespace

FindingsLayout layOutFindings(QPainter* painter, const QRectF& rect, const Result& result, int chosen,
                              bool withPrinted) {
  if (painter) painter->setRenderHint(QPainter::Antialiasing);
  ReportColumn column(painter, rect);
  FindingsLayout layout;
  for (const Finding& finding : result.findings) {
    layout.cards.push_back(column.card(finding, result, std::ssize(layout.cards) == chosen));
  }
  if (result.partlySearched()) {
    column.paragraph("◐ " + toQt(result.search->leftOut), Type::Strong, theme().warning);
  } else if (result.findings.empty() && (result.counters || (result.program && !result.device.isGpu() &&
                                                             result.experiment.inspect != Inspect::Off))) {
    column.paragraph(tr("✓ The inspection found nothing to change."), Type::Strong, theme().good);
  } else if (result.findings.empty()) {
    column.paragraph(tr("This run was not inspected, so it has no findings and no counters."), Type::Body,
                     theme().mutedText);
  }
  for (const Text& note : result.notes) column.paragraph(toQt(note), Type::Body, theme().mutedText);
  if (result.counters) addCounters(column, *result.counters);

  if (withPrinted && !result.printed.empty()) {
    column.heading(tr("Printed by the kernel"));
    const QStringList lines = toQt(result.printed).trimmed().split('\n');
    for (const QString& line : lines.mid(0, kMostPrintedLinesInFigure))
      column.paragraph(line.left(200), Type::Code, theme().text);
    if (lines.size() > kMostPrintedLinesInFigure) {
      column.paragraph(tr("… and %1 more lines.").arg(countText(lines.size() - kMostPrintedLinesInFigure)), Type::Body,
                       theme().mutedText);
    }
  }
  layout.height = column.height();
  return layout;
}

}  // namespace warpglass::gui
