#include "mapping/source_listing.h"

#include <algorithm>

#include "mapping/painting.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

QString withoutComment(const QString& text) {
  QString code = text.contains('"') ? text : text.section("//", 0, 0);
  while (!code.isEmpty() && code.back().isSpace()) code.chop(1);
  code.replace('\t', "  ");
  // What is indented to line up with a bracket would be pushed out of a narrow pane.
  constexpr qsizetype kDeepest = 12;
  return code.size() - code.trimmed().size() > kDeepest ? "      " + code.trimmed() : code;
}

double lineNumberWidth() { return theme().px(24); }

}  // namespace

SourceListing::SourceListing(const TracedLaunch& launch, const std::vector<int>& reachedLines) {
  const QStringList texts = toQt(launch.source).split('\n');
  int first = launch.firstLine, last = first;
  for (const int line : reachedLines) {
    if (line > 0) first = std::min(first, line);
    last = std::max(last, line);
  }
  // A thread that returns early leaves lines that it never reached, and those belong in the picture.
  while (last < texts.size() && !texts[last - 1].startsWith('}')) ++last;
  for (int line = first; line <= std::min<qsizetype>(last, texts.size()); ++line) {
    if (QString code = withoutComment(texts[line - 1]); !code.isEmpty()) rows_.push_back({line, std::move(code)});
  }
}

std::vector<SourceListing::Row> SourceListing::place(const QRectF& rect, int focusLine) const {
  const auto count =
      std::clamp<std::ptrdiff_t>(std::ptrdiff_t(rect.height() / rowHeight() + 0.01), 0, std::ssize(rows_));
  const std::ptrdiff_t focus = std::ranges::lower_bound(rows_, focusLine, {}, &Row::line) - rows_.begin();
  // It turns by half pages, so that the text stands still while a loop goes round.
  const std::ptrdiff_t half = std::max<std::ptrdiff_t>(count / 2, 1);
  const auto first = std::clamp<std::ptrdiff_t>((focus - count / 4) / half * half, 0, std::ssize(rows_) - count);
  std::vector<Row> placed(rows_.begin() + first, rows_.begin() + first + count);
  QRectF rest = rect;
  double widest = 1;
  for (const Row& row : rows_) widest = std::max(widest, widthOf(row) - lineNumberWidth());
  for (Row& row : placed) {
    row.rect = takeTop(rest, rowHeight());
    row.squeeze = std::clamp((rect.width() - lineNumberWidth()) / widest, kMostSqueeze, 1.0);
  }
  return placed;
}

int SourceListing::lineAfter(int line, int rows) const {
  if (rows_.empty()) return 0;
  const auto at = std::ranges::find(rows_, line, &Row::line);
  if (at == rows_.end()) return rows_.front().line;
  return rows_[std::clamp<std::ptrdiff_t>(at - rows_.begin() + rows, 0, std::ssize(rows_) - 1)].line;
}

double SourceListing::widthOf(const Row& row) { return lineNumberWidth() + theme().widthOf(row.code, Type::SmallCode); }

void SourceListing::paint(QPainter& painter, const Row& row, const QColor& ink) {
  QRectF rect = row.rect;
  paintLabel(painter, takeLeft(rect, lineNumberWidth()).adjusted(-theme().px(8), 0, -theme().px(6), 0), Qt::AlignRight,
             QString::number(row.line), Type::SmallCode, theme().mutedText);
  rect.setWidth(std::min(rect.width(), row.squeeze * (widthOf(row) - lineNumberWidth())));
  paintSqueezed(painter, rect, Qt::AlignLeft, row.code, ink, Type::SmallCode);
}

QString codeAt(const TracedLaunch& launch, int line) {
  return line < 1 ? QString() : withoutComment(toQt(launch.source).section('\n', line - 1, line - 1)).trimmed();
}

QString codeAt(const QStringList& lines, int line) { return withoutComment(lines.value(line - 1)).trimmed(); }

}  // namespace warpglass::gui
