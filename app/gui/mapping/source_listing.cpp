#include "mapping/source_listing.h"

#include <algorithm>
#include <numeric>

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
  auto first = std::clamp<std::ptrdiff_t>((focus - count / 4) / half * half, 0, std::ssize(rows_) - count);
  const double room = rect.width() - lineNumberWidth();
  const auto spanOf = [room](const Row& row) { return fitsSqueezed(row.code, room, Type::SmallCode) ? 1 : 2; };
  const auto reachesFocus = [&] {
    const auto end = rows_.begin() + std::min(focus + 1, std::ssize(rows_));
    return std::transform_reduce(rows_.begin() + first, end, 0, std::plus(), spanOf) * rowHeight() <= rect.height() + 1;
  };
  while (first < focus && !reachesFocus()) ++first;

  double widest = 1;
  for (const Row& row : rows_) widest = std::max(widest, widthOf(row) - lineNumberWidth());
  std::vector<Row> placed;
  QRectF rest = rect;
  for (auto row = rows_.begin() + first; row != rows_.end() && spanOf(*row) * rowHeight() <= rest.height() + 1; ++row) {
    placed.push_back(*row);
    placed.back().rect = takeTop(rest, spanOf(*row) * rowHeight());
    placed.back().squeeze = std::clamp(room / widest, kMostSqueeze, 1.0);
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
  if (rect.height() > 1.5 * rowHeight()) return paintFolded(painter, rect, row.code, ink, Type::SmallCode);
  rect.setWidth(std::min(rect.width(), row.squeeze * (widthOf(row) - lineNumberWidth())));
  paintSqueezed(painter, rect, Qt::AlignLeft, row.code, ink, Type::SmallCode);
}

QString codeAt(const TracedLaunch& launch, int line) {
  return line < 1 ? QString() : withoutComment(toQt(launch.source).section('\n', line - 1, line - 1)).trimmed();
}

QString codeAt(const QStringList& lines, int line) { return withoutComment(lines.value(line - 1)).trimmed(); }

}  // namespace warpglass::gui
