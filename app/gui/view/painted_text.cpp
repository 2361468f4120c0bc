#include "view/painted_text.h"

#include <qcustomplot.h>

#include <QPaintEngine>
#include <algorithm>

namespace warpglass::gui {
namespace {

/// Draws nothing, and keeps the text.
class TextKeeper final : public QPaintEngine {
 public:
  explicit TextKeeper(const QSizeF& size) : QPaintEngine(AllFeatures), whole({}, size) {}

  void drawTextItem(const QPointF& start, const QTextItem& item) override {
    const QString all = item.text(), words = all.trimmed();
    if (words.isEmpty()) return;
    const QFont font = item.font();
    QRectF box(start.x(), start.y() - 0.78 * item.ascent(), item.width(), 0.78 * item.ascent());
    if (words.size() < all.size()) {
      const QFontMetricsF metrics(font);
      const qsizetype before = all.indexOf(words);
      box.adjust(metrics.horizontalAdvance(all.left(before)), 0,
                 -metrics.horizontalAdvance(all.mid(before + words.size())), 0);
    }
    // Half of a Chinese bracket or stop is blank.
    if (const QChar last = words.back(); last.isPunct() && last.row() > 0)
      box.adjust(0, 0, -QFontMetricsF(font).rightBearing(last), 0);
    const QTransform transform = state->transform();
    QRectF room = systemClip().isEmpty() ? whole : whole & systemClip().boundingRect();
    if (painter()->hasClipping()) room &= transform.mapRect(painter()->clipBoundingRect());
    texts.push_back({words, font, transform.mapRect(box), room});
  }

  bool begin(QPaintDevice*) override { return true; }
  bool end() override { return true; }
  Type type() const override { return User; }
  void updateState(const QPaintEngineState&) override {}
  void drawPath(const QPainterPath&) override {}
  void drawRects(const QRect*, int) override {}
  void drawRects(const QRectF*, int) override {}
  void drawLines(const QLine*, int) override {}
  void drawLines(const QLineF*, int) override {}
  void drawPolygon(const QPoint*, int, PolygonDrawMode) override {}
  void drawPolygon(const QPointF*, int, PolygonDrawMode) override {}
  void drawPixmap(const QRectF&, const QPixmap&, const QRectF&) override {}
  void drawImage(const QRectF&, const QImage&, const QRectF&, Qt::ImageConversionFlags) override {}

  QRectF whole;
  std::vector<PaintedText> texts;
};

class TextSheet final : public QPaintDevice {
 public:
  explicit TextSheet(const QSizeF& size) : keeper_(size) {}

  QPaintEngine* paintEngine() const override { return &keeper_; }
  std::vector<PaintedText> take() { return std::move(keeper_.texts); }

 protected:
  int metric(PaintDeviceMetric what) const override {
    switch (what) {
      case PdmWidth: return qCeil(keeper_.whole.width());
      case PdmHeight: return qCeil(keeper_.whole.height());
      case PdmDpiX:
      case PdmDpiY:
      case PdmPhysicalDpiX:
      case PdmPhysicalDpiY: return dotsPerInch_;
      case PdmDepth: return 32;
      case PdmDevicePixelRatioScaled: return static_cast<int>(devicePixelRatioFScale());
      default: return 1;
    }
  }

 private:
  mutable TextKeeper keeper_;
  int dotsPerInch_ = QImage(1, 1, QImage::Format_RGB32).logicalDpiX();
};

}  // namespace

std::vector<PaintedText> textPaintedBy(const std::function<void(QPainter&)>& paint, const QSizeF& size) {
  TextSheet sheet(size);
  QPainter painter(&sheet);
  paint(painter);
  return sheet.take();
}

std::vector<PaintedText> textShownBy(QWidget& widget) {
  std::vector<PaintedText> texts = textPaintedBy([&](QPainter& painter) { widget.render(&painter); }, widget.size());
  // A plot shows a picture that it has painted earlier.
  QList<QCustomPlot*> plots = widget.findChildren<QCustomPlot*>();
  plots << qobject_cast<QCustomPlot*>(&widget);
  for (QCustomPlot* plot : plots) {
    if (!plot || !plot->isVisible()) continue;
    TextSheet sheet(plot->size());
    QCPPainter painter(&sheet);
    plot->toPainter(&painter);
    const QPoint corner = plot->mapTo(&widget, QPoint());
    for (const PaintedText& text : sheet.take())
      texts.push_back({text.words, text.font, text.box.translated(corner), text.room.translated(corner)});
  }
  return texts;
}

QStringList flawsOf(std::vector<PaintedText> texts) {
  constexpr double kSlack = 1;  // A letter's box is a little wider than its ink.
  QStringList flaws;
  for (PaintedText& text : texts) {
    text.box.adjust(kSlack / 2, 0, -kSlack / 2, 0);
    if (text.words.endsWith("…")) flaws << "elided: " + text.words;
    if (!text.room.adjusted(-kSlack, -kSlack, kSlack, kSlack).contains(text.box)) flaws << "cut: " + text.words;
    text.box &= text.room;
  }
  std::ranges::sort(texts, {}, [](const PaintedText& text) { return text.box.top(); });
  for (auto one = texts.begin(); one != texts.end(); ++one) {
    for (auto other = one + 1; other != texts.end() && other->box.top() < one->box.bottom(); ++other) {
      if (one->box.intersects(other->box)) flaws << "overlap: " + one->words + " | " + other->words;
    }
  }
  return flaws;
}

}  // namespace warpglass::gui
