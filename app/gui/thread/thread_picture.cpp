#include "thread/thread_picture.h"

#include <QPainter>
#include <QRegularExpression>
#include <algorithm>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "mapping/thumbnail.h"
#include "view/legend.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostFootprints = 6;

std::vector<int> linesReached(const ThreadReport& report) {
  std::vector<int> lines;
  for (int line = 0; line < std::ssize(report.threadsByLine); ++line) {
    if (report.threadsByLine[line] > 0) lines.push_back(line);
  }
  return lines;
}

QString elementsText(const TensorInfo& tensor, const ElementSet& set) {
  return set.count == 1 ? toQt(tensor.formatElement(set.runs.front().first)).mid(toQt(tensor.name).size())
                        : countText(set.count);
}

}  // namespace

ThreadPicture::ThreadPicture(ThreadReport report, const ThreadId& thread, Scope scope)
    : report_(std::move(report)), thread_(thread), scope_(scope), listing_(report_.launch, linesReached(report_)) {
  for (const SourceListing::Row& row : listing_.rows()) {
    QStringList parts;
    for (const VariableNote& note : report_.variables) {
      if (note.line == row.line) parts << toQt(note.name) + " = " + workingOf(note, row.code) + toQt(note.values);
    }
    const std::int64_t threads = row.line < std::ssize(report_.threadsByLine) ? report_.threadsByLine[row.line] : 0;
    if (threads > 0 && threads < std::ranges::max(report_.threadsByLine)) {
      parts << counted(threads, tr("1 thread"), tr("%1 threads"));
    }
    if (!parts.isEmpty()) notes_[row.line] = parts.join("; ");
  }
}

/// Puts this thread's numbers in the place of the names in "= …;". The result itself is always the observed one.
QString ThreadPicture::workingOf(const VariableNote& note, const QString& code) const {
  if (scope_ != Scope::Thread || !note.integer) return {};
  const QRegularExpression declaration("\\b" + QRegularExpression::escape(toQt(note.name)) + " = ([^,;]+)[,;]");
  static const QRegularExpression name(R"(\b[A-Za-z_]\w*(\.[xyz]\b)?)"), cast(R"(\b(size_t|int|unsigned)(?=\())"),
      bracketed(R"(\((\d+)\))"), arithmetic(R"(^[\d ()]+([-+*/%][\d ()]+)+$)");
  std::map<QString, QString> known;
  for (const auto& [macro, value] : report_.launch.defines) known[toQt(macro)] = toQt(value);
  for (const VariableNote& other : report_.variables) {
    const bool constant = std::ranges::count(report_.variables, other.name, &VariableNote::name) == 1;
    if (other.integer && constant) known[toQt(other.name)] = toQt(other.values);
  }
  const LaunchShape& shape = report_.launch.shape;
  for (const auto& [builtIn, value] : {std::pair("blockIdx.", thread_.block), std::pair("threadIdx.", thread_.thread),
                                       std::pair("blockDim.", shape.block), std::pair("gridDim.", shape.grid)}) {
    for (int axis = 0; axis < 3; ++axis) known[QString(builtIn) + "xyz"[axis]] = QString::number(value[axis]);
  }
  QString working = declaration.match(code).captured(1).remove(cast);
  for (auto match = name.match(working); match.hasMatch(); match = name.match(working, match.capturedStart() + 1)) {
    const auto value = known.find(match.captured());
    if (value == known.end()) return {};
    working.replace(match.capturedStart(), match.capturedLength(), value->second);
  }
  working.replace(bracketed, "\\1");
  return arithmetic.match(working).hasMatch() ? working.remove(' ').replace('*', "·") + " = " : QString();
}

QString ThreadPicture::heading() const { return threadsText(thread_, scope_, report_.launch.shape); }

QString ThreadPicture::inWords() const {
  QStringList lines{heading()};
  for (const auto& [line, notes] : notes_) lines << tr("line %1: %2").arg(QString::number(line), notes);
  return lines.join('\n');
}

QString ThreadPicture::notesOn(int line) const { return notes_.contains(line) ? notes_.at(line) : QString(); }

std::vector<SourceListing::Row> ThreadPicture::placeSource(const QRectF& rect) const {
  std::vector<SourceListing::Row> rows = listing_.rows();
  QRectF rest = rect;
  for (SourceListing::Row& row : rows) {
    const QString notes = notesOn(row.line);
    const double needed = SourceListing::widthOf(row) + theme().px(8) + theme().widthOf(notes, Type::Small);
    row.rect = takeTop(rest, SourceListing::rowHeight() * (!notes.isEmpty() && needed > rect.width() ? 2 : 1));
  }
  return rows;
}

double ThreadPicture::sourceHeight(double width) const {
  const std::vector<SourceListing::Row> rows = placeSource({0, 0, width, 1});
  return rows.empty() ? 0 : rows.back().rect.bottom();
}

void ThreadPicture::paintSource(QPainter& painter, const QRectF& rect, int selectedLine) const {
  const Theme& look = theme();
  const std::vector<int> reached = linesReached(report_);
  for (SourceListing::Row row : placeSource(rect)) {
    if (row.rect.bottom() > rect.bottom() + 1) break;
    const QString notes = notesOn(row.line);
    if (row.line == selectedLine) painter.fillRect(row.rect, look.accentWash);
    const QRectF beside(row.rect.left(), row.rect.bottom() - SourceListing::rowHeight(), row.rect.width(),
                        SourceListing::rowHeight());
    paintSqueezed(painter, beside, Qt::AlignRight, notes, look.accent);
    row.rect.setHeight(SourceListing::rowHeight());
    const bool skipped = !std::ranges::binary_search(reached, row.line) && row.code.contains(';') && notes.isEmpty() &&
                         !row.code.contains("__shared__");
    SourceListing::paint(painter, row, skipped ? mix(look.mutedText, look.surface, 0.35) : look.text);
  }
}

double ThreadPicture::footprintsHeight(double thumbnailHeight) {
  return thumbnailHeight + 2 * theme().line(Type::Small) + 1.5 * theme().line();
}

void ThreadPicture::paintFootprint(QPainter& painter, QRectF rect, const Footprint& footprint) const {
  const Theme& look = theme();
  const TracedBuffer& buffer = report_.launch.buffers[footprint.buffer];
  const TensorInfo& tensor = buffer.tensor;
  const double line = look.line(Type::Small) - look.px(2);
  const QString name = toQt(tensor.name), shared = tr("%1 (shared)").arg(name);
  const QRectF title = takeTop(rect, line);
  if (buffer.space != MemorySpace::Shared || !paintIfFits(painter, title, shared, look.text, Qt::AlignLeft)) {
    paintLabel(painter, title, Qt::AlignLeft, name, Type::Small);
  }
  const auto tell = [&](const QString& words, const QColor& ink) {
    paintSqueezed(painter, takeTop(rect, line), Qt::AlignLeft, words, ink);
  };
  if (footprint.read.count > 0) tell(tr("reads %1").arg(elementsText(tensor, footprint.read)), look.series(0));
  if (footprint.written.count > 0) tell(tr("writes %1").arg(elementsText(tensor, footprint.written)), look.warning);
  if (footprint.outOfRange > 0) tell(tr("✗ %1 out of range").arg(countText(footprint.outOfRange)), look.bad);

  Thumbnail thumbnail(tensor, rect.adjusted(0, look.px(2), 0, 0));
  for (const IndexRun& run : footprint.read.runs)
    thumbnail.mark(run.first, run.count, mix(look.fill(0), look.series(0), 0.6));
  for (const IndexRun& run : footprint.written.runs) thumbnail.mark(run.first, run.count, look.series(1));
  thumbnail.paint(painter);
  for (const ElementSet* set : {&footprint.read, &footprint.written}) {
    if (set->count == 1) thumbnail.ring(painter, set->runs.front().first);
  }
}

void ThreadPicture::paintFootprints(QPainter& painter, QRectF rect) const {
  const Theme& look = theme();
  painter.fillRect(takeTop(rect, 1), look.border);
  takeTop(rect, look.px(3));
  paintSentence(painter, rect, toQt(report_.launch.caveat), Type::Small, look.warning);
  if (report_.footprints.empty()) return paintSentence(painter, rect, tr("Idle: it reads and writes no memory."));
  Legend legend{{{tr("read"), mix(look.fill(0), look.series(0), 0.6)},
                 {tr("written"), look.series(1)},
                 {tr("untouched"), look.sunken}}};
  const std::size_t shown = std::min(report_.footprints.size(), kMostFootprints);
  if (shown < report_.footprints.size()) {
    legend.entries.push_back({tr("The CSV lists %1 more.").arg(report_.footprints.size() - shown), look.surface});
  }
  rect = legend.paintBelow(painter, rect);
  const double each = std::min(rect.width() / double(shown), look.px(200));
  for (std::size_t i = 0; i < shown; ++i) {
    paintFootprint(painter, takeLeft(rect, each).adjusted(0, 0, -look.px(6), 0), report_.footprints[i]);
  }
}

Table ThreadPicture::table() const {
  Table table{{"kind", "name", "line", "value", "first_index", "count"}};
  const QString blank;
  for (const auto& [name, position] : {std::pair("blockIdx", thread_.block), std::pair("threadIdx", thread_.thread)}) {
    table.rows.push_back(
        {QString("index"), QString(name), blank, toQt(formatPosition(position, {2, 2, 2})), blank, blank});
  }
  for (const VariableNote& note : report_.variables) {
    table.rows.push_back({QString("variable"), toQt(note.name), std::int64_t{note.line},
                          note.integer ? Table::Cell(*note.integer) : toQt(note.values), blank, blank});
  }
  for (const Footprint& footprint : report_.footprints) {
    const QString name = toQt(report_.launch.buffers[footprint.buffer].tensor.name);
    for (const auto& [kind, set] : {std::pair("read", &footprint.read), std::pair("write", &footprint.written)}) {
      for (const IndexRun& run : set->runs)
        table.rows.push_back({QString(kind), name, blank, blank, run.first, run.count});
    }
    if (footprint.outOfRange > 0)
      table.rows.push_back({QString("out-of-range"), name, blank, blank, blank, footprint.outOfRange});
  }
  return table;
}

}  // namespace warpglass::gui
