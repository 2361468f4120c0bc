// A handout for paper: a page for each leaf, with the words above, and the code and the figures side by side.
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextLayout>
#include <algorithm>
#include <span>

#include "handout/leaf.h"
#include "teaching/inline_code.h"

namespace warpglass::gui {
namespace {

// A4 on its side, in the screen's pixels.
constexpr double kPaperWidth = 1122, kPaperHeight = 793, kPaperMargin = 44, kPaperGap = 14;
constexpr double kLeastCodeScale = 0.62, kLeastPaperFigureWidth = 655;
constexpr qsizetype kMostCodeColumns = 120;
constexpr int kExcerptLines = 40;

struct Passage {
  QString words;
  Type type = Type::Body;
  QColor colour;
  bool mayHoldCode = false;
};

void fillLayout(QTextLayout& layout, const Passage& passage) {
  const QString words = spelledOut(passage.words).replace('\n', QChar::LineSeparator);
  QTextCharFormat code;
  code.setFontFamilies({theme().font(Type::Code).family()});
  QString text;
  QList<QTextLayout::FormatRange> formats;
  for (const TextPiece& piece : passage.mayHoldCode ? piecesOf(words) : std::vector{TextPiece{words, false}}) {
    if (piece.isCode) formats.append({static_cast<int>(text.size()), static_cast<int>(piece.words.size()), code});
    text += piece.words;
  }
  QTextOption option;
  option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
  layout.setText(text);
  layout.setFont(theme().font(passage.type));
  layout.setFormats(formats);
  layout.setTextOption(option);
}

/// Returns their height, and paints them unless `painter` is null.
double layOutPassages(QPainter* painter, const QPointF& corner, double width, const std::vector<Passage>& passages) {
  double height = 0;
  for (const Passage& passage : passages) {
    if (passage.words.isEmpty()) continue;
    QTextLayout layout;
    fillLayout(layout, passage);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
      line.setLineWidth(width);
      line.setPosition({0, height});
      height += line.height();
    }
    layout.endLayout();
    if (painter) {
      painter->setPen(passage.colour);
      layout.draw(painter, corner);
    }
    height += 5;
  }
  return height;
}

/// Paints something of this size at the room's top left, smaller if it must be. Returns the room that it takes.
QSizeF paintFitted(QPainter& painter, const QRectF& room, const QSizeF& size, const std::function<void()>& paint) {
  const double scale = std::min({1.0, room.width() / size.width(), room.height() / std::max(size.height(), 1.0)});
  painter.save();
  painter.translate(room.topLeft());
  painter.scale(scale, scale);
  paint();
  painter.restore();
  return size * scale;
}

/// All the listings in one, with long lines folded. A row that is no line's start has the number 0.
std::vector<Listing::Line> rowsOf(const std::vector<Listing>& listings) {
  std::vector<Listing::Line> rows;
  for (const Listing& listing : listings) {
    const bool isExcerpt = listing.opening > 0;
    const QString name = isExcerpt ? tr("%1 (an excerpt)").arg(listing.name) : listing.name;
    if (!name.isEmpty()) rows.push_back({0, {}, spelledOut(name), false});
    for (const Listing::Line& line : listing.lines) {
      if (isExcerpt && (line.number < listing.opening || line.number >= listing.opening + kExcerptLines)) continue;
      const QString code = spelledOut(line.code), whole = code + line.comment;
      for (qsizetype at = 0; at == 0 || at < whole.size(); at += kMostCodeColumns) {
        const QString part = code.mid(at, kMostCodeColumns);
        rows.push_back(
            {at == 0 ? line.number : 0, part, whole.mid(at, kMostCodeColumns).mid(part.size()), line.marked});
      }
    }
  }
  return rows;
}

void paintRows(QPainter& painter, const QRectF& room, std::span<const Listing::Line> rows) {
  const double left = theme().widthOf("0000 ", Type::Code), pitch = theme().line(Type::Code);
  double width = left + 1;
  for (const Listing::Line& row : rows)
    width = std::max(width, left + theme().widthOf(row.code + row.comment, Type::Code));
  paintFitted(painter, room, {width, pitch * double(rows.size())}, [&] {
    painter.setFont(theme().font(Type::Code));
    double top = 0;
    const auto write = [&](double x, const QString& words, const QColor& colour) {
      painter.setPen(colour);
      painter.drawText(QPointF(x, top + 0.75 * pitch), words);
    };
    for (const Listing::Line& row : rows) {
      if (row.marked) painter.fillRect(QRectF(0, top, width, pitch), theme().accentWash);
      if (row.number > 0) write(0, QString::number(row.number).rightJustified(3), theme().mutedText);
      write(left, row.code, theme().text);
      write(left + theme().widthOf(row.code, Type::Code), row.comment, theme().mutedText);
      top += pitch;
    }
  });
}

/// Returns the height, and paints them one below the other unless `painter` is null.
double layOutFigures(QPainter* painter, double width, const std::vector<View*>& views) {
  double top = 0;
  for (View* view : views) {
    top += layOutPassages(painter, {0, top}, width, {{view->figureTitle(), Type::Strong, theme().text}});
    const bool isEmpty = !view->placeholder().isEmpty();
    const QRectF body(0, top, width, isEmpty ? 0 : std::max(view->figureHeight(width), theme().line()));
    if (painter && !isEmpty) {
      painter->save();
      view->paintFigure(*painter, body, view->figureSettings());
      painter->restore();
    }
    const QString below = isEmpty ? view->placeholder() : view->figureCaption();
    top = body.bottom() + 4;
    top += layOutPassages(painter, {0, top}, width, {{below, Type::Small, theme().mutedText}}) + kPaperGap;
  }
  return top;
}

class PdfWriter final : public LeafWriter {
 public:
  explicit PdfWriter(const QString& title) : title_(spelledOut(title)) {
    bytes_.open(QIODevice::WriteOnly);
    pdf_.setTitle(title_.toHtmlEscaped());  // Qt 6.4 writes it into XML as it is.
    pdf_.setCreator("Warpglass");
    pdf_.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Landscape, {}));
    painter_.begin(&pdf_);
    painter_.setRenderHint(QPainter::LosslessImageRendering);
    painter_.scale(pdf_.width() / kPaperWidth, pdf_.width() / kPaperWidth);
  }

  void add(const Leaf& leaf) override {
    const PaperTheme paper;
    const Theme& look = theme();
    QRectF room = turnPage({{leaf.title, Type::Heading, look.text},
                            {leaf.setting, Type::Body, look.text, true},
                            {leaf.remarks, Type::Body, look.text, true},
                            {leaf.question, Type::Strong, look.text, true},
                            {leaf.answer, Type::Body, look.accent, true},
                            {leaf.verdict, Type::Body, look.text},
                            {leaf.notes.join(' '), Type::Small, look.mutedText}});
    const std::vector<Listing::Line> rows = rowsOf(leaf.listings);
    if (!leaf.views.empty()) {
      const QRectF right = room.adjusted(rows.empty() ? 0 : 0.45 * room.width(), 0, 0, 0);
      const double width = std::max(right.width(), kLeastPaperFigureWidth);
      paintFitted(painter_, right, {width, layOutFigures(nullptr, width, leaf.views)},
                  [&] { layOutFigures(&painter_, width, leaf.views); });
      room.setRight(right.left() - kPaperGap);
    }
    if (!leaf.picture.isNull()) {
      const QRectF above = room.adjusted(0, 0, 0, rows.empty() ? 0 : -0.6 * room.height());
      const QSizeF taken =
          paintFitted(painter_, above, leaf.picture.size(), [&] { painter_.drawImage(0, 0, leaf.picture); });
      room.setTop(room.top() + taken.height() + kPaperGap);
    }
    // Code that would be too small to read goes on overleaf.
    for (std::span<const Listing::Line> rest(rows); !rest.empty();) {
      const auto fitting = static_cast<std::size_t>(room.height() / (kLeastCodeScale * look.line(Type::Code)));
      const std::size_t taken = std::min(fitting, rest.size());
      paintRows(painter_, room, rest.first(taken));
      rest = rest.subspan(taken);
      if (!rest.empty()) room = turnPage({{leaf.title, Type::Heading, look.mutedText}});
    }
  }

  std::string finish() override {
    painter_.end();
    return bytes_.data().toStdString();
  }

 private:
  /// Returns the room below the passages.
  QRectF turnPage(const std::vector<Passage>& passages) {
    if (pages_++ > 0) pdf_.newPage();
    const QRectF room(kPaperMargin, kPaperMargin, kPaperWidth - 2 * kPaperMargin, kPaperHeight - 2 * kPaperMargin);
    const QRectF foot(room.left(), room.bottom() + 4, room.width(), theme().line(Type::Small));
    paintLabel(painter_, foot.adjusted(0, 0, -60, 0), Qt::AlignLeft, title_, Type::Small, theme().mutedText);
    paintLabel(painter_, foot, Qt::AlignRight, QString::number(pages_), Type::Small, theme().mutedText);
    const QSizeF taken = paintFitted(painter_, room.adjusted(0, 0, 0, -room.height() / 2),
                                     {room.width(), layOutPassages(nullptr, {}, room.width(), passages)},
                                     [&] { layOutPassages(&painter_, {}, room.width(), passages); });
    return room.adjusted(0, taken.height() + kPaperGap, 0, 0);
  }

  QString title_;
  QBuffer bytes_;
  QPdfWriter pdf_{&bytes_};
  QPainter painter_;
  int pages_ = 0;
};

}  // namespace

std::unique_ptr<LeafWriter> makePdfWriter(const QString& title) { return std::make_unique<PdfWriter>(title); }

}  // namespace warpglass::gui
