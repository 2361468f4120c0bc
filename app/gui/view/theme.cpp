#include "view/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QFontMetricsF>
#include <QPainter>
#include <QPalette>
#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <utility>

#include "view/style_sheet.h"

namespace warpglass::gui {
namespace {

Theme& current() {
  static Theme theme = Theme::make(false);
  return theme;
}

QColor along(std::span<const QRgb> stops, double fraction) {
  const double position = (std::isnan(fraction) ? 0 : std::clamp(fraction, 0.0, 1.0)) * double(stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(position), stops.size() - 2);
  return mix(stops[below], stops[below + 1], position - double(below));
}

QPalette paletteOf(const Theme& theme) {
  QPalette palette(theme.surface, theme.surface);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, theme.text);
    palette.setColor(QPalette::Disabled, role, mix(theme.mutedText, theme.surface, 0.3));
  }
  palette.setColor(QPalette::Base, theme.surface);
  palette.setColor(QPalette::AlternateBase, theme.sunken);
  palette.setColor(QPalette::ToolTipBase, theme.surface);
  palette.setColor(QPalette::PlaceholderText, theme.mutedText);
  palette.setColor(QPalette::Highlight, theme.accent);
  palette.setColor(QPalette::HighlightedText, theme.surface);
  palette.setColor(QPalette::Link, theme.accent);
  return palette;
}

}  // namespace

QColor mix(const QColor& from, const QColor& to, double fraction) {
  const auto blend = [fraction](int a, int b) { return static_cast<int>(std::lround(a + (b - a) * fraction)); };
  return {blend(from.red(), to.red()), blend(from.green(), to.green()), blend(from.blue(), to.blue())};
}

Theme Theme::make(bool dark, double scale, bool projected) {
  const auto pick = [dark](QRgb onLight, QRgb onDark) { return QColor(dark ? onDark : onLight); };
  return {.dark = dark,
          .scale = scale,
          .projected = projected,
          .window = pick(0xeef0f4, 0x14171c),
          .surface = pick(0xffffff, 0x1f232b),
          .sunken = pick(0xeceef2, 0x2b303a),
          .border = pick(0xd3d8e0, 0x3d4450),
          .grid = pick(0xe8ebef, 0x2f3540),
          .text = pick(0x1f2630, 0xe6e9ee),
          .mutedText = pick(0x5f6b7c, 0x9ba6b5),
          .accent = pick(0x2563eb, 0x74a7ff),
          .accentWash = pick(0xe6edfd, 0x27364f),
          .good = pick(0x13703a, 0x62d492),
          .goodWash = pick(0xe8f6ed, 0x1a3226),
          .warning = pick(0x8f5a00, 0xf0c060),
          .warningWash = pick(0xfff7e4, 0x382f1a),
          .bad = pick(0xb0124a, 0xff85ab),
          .badWash = pick(0xfdebf1, 0x3e202c),
          .estimate = pick(0x6d3bb5, 0xc7a6f5),
          .estimateWash = pick(0xf2ecfb, 0x322a45)};
}

QFont Theme::font(Type type) const {
  static const QFont plain = QFontDatabase::systemFont(QFontDatabase::GeneralFont);
  static const QFont fixed(
      QStringList{"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
  constexpr std::array kPixels{11, 13, 13, 15, 12, 11};
  QFont font = type == Type::Code || type == Type::SmallCode ? fixed : plain;
  font.setPixelSize(static_cast<int>(std::lround(px(kPixels.at(static_cast<std::size_t>(type))))));
  font.setBold(type == Type::Strong || type == Type::Heading);
  // Unhinted widths hold at every scale, so an export is laid out as the screen is.
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

double Theme::line(Type type) const { return std::round(font(type).pixelSize() * 1.45); }

double Theme::widthOf(const QString& words, Type type) const {
  return std::ceil(QFontMetricsF(font(type)).horizontalAdvance(words));
}

QColor Theme::series(std::int64_t index) const {
  // Okabe and Ito's hues, without their red, which stands for errors here.
  constexpr std::array<QRgb, kSeriesColours> kHues{0x0072b2, 0xdd8500, 0x009e73, 0x9a62c4,
                                                   0x3fa7e0, 0xa89a00, 0x6b7280};
  const QColor hue = kHues.at((index % kSeriesColours + kSeriesColours) % kSeriesColours);
  return dark ? mix(hue, Qt::white, 0.25) : hue;
}

QColor Theme::fill(std::int64_t index) const { return mix(series(index), surface, 0.52); }

QColor Theme::sequential(double fraction) {
  constexpr std::array<QRgb, 7> kViridis{0x440154, 0x443983, 0x31688e, 0x21918c, 0x35b779, 0x90d743, 0xfde725};
  return along(kViridis, fraction);
}

QColor Theme::diverging(double value) {
  constexpr std::array<QRgb, 5> kStops{0x2166ac, 0x8fbfdf, 0xf7f7f7, 0xf7b86b, 0xb35806};
  return along(kStops, (value + 1) / 2);
}

QColor Theme::textOn(const QColor& background) {
  return qGray(background.rgb()) > 135 ? QColor(0x1f2630) : QColor(Qt::white);
}

const Theme& theme() { return current(); }

ThemeSignals& themeSignals() {
  static ThemeSignals instance;
  return instance;
}

void setTheme(const Theme& chosen) {
  current() = chosen;
  QApplication::setPalette(paletteOf(chosen));
  QApplication::setFont(chosen.font());
  // Replacing a style sheet in one step makes Qt 6.4 visit widgets that were styled while they were being destroyed.
  qApp->setStyleSheet({});
  qApp->setStyleSheet(styleSheetOf(chosen));
  emit themeSignals().changed();
}

PaperTheme::PaperTheme() : before_(std::exchange(current(), Theme::make(false))) {}
PaperTheme::~PaperTheme() { current() = before_; }

void paintHatch(QPainter& painter, const QRectF& rect, const QColor& colour, Hatch hatch) {
  const double step = theme().px(8);
  QList<QLineF> lines;
  // Each line is x + slope·y = c, cut to the rectangle here because SVG export does not clip.
  const auto addLines = [&](double slope) {
    const double first = rect.left() + std::min(slope * rect.top(), slope * rect.bottom());
    const auto count = static_cast<int>((rect.width() + rect.height()) / step) + 1;
    for (int i = 0; i < count; ++i) {
      const double c = (std::ceil(first / step) + i) * step;
      const auto [low, high] = std::minmax({c - slope * rect.top(), c - slope * rect.bottom()});
      const double from = std::max(low, rect.left()), to = std::min(high, rect.right());
      if (from < to) lines << QLineF(from, (c - from) * slope, to, (c - to) * slope);
    }
  };
  if (hatch != Hatch::Falling) addLines(1);
  if (hatch != Hatch::Rising) addLines(-1);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, theme().px(1.4), Qt::SolidLine, Qt::FlatCap));
  painter.drawLines(lines);
  painter.restore();
}

void paintUnwritten(QPainter& painter, const QRectF& rect) {
  painter.fillRect(rect, theme().badWash);
  paintHatch(painter, rect, theme().bad);
}

QPen estimatedEdge(const QColor& colour) { return {colour, theme().px(1), Qt::DashLine, Qt::FlatCap}; }

void paintEstimated(QPainter& painter, const QRectF& rect, const QColor& colour) {
  // A sliver is all edge, which dashes would only fray.
  if (rect.width() < theme().px(4)) return painter.fillRect(rect, mix(theme().surface, colour, 0.6));
  painter.save();
  painter.setPen(estimatedEdge(colour));
  painter.setBrush(mix(theme().surface, colour, 0.25));
  painter.drawRect(rect);
  painter.restore();
}

void paintLabel(QPainter& painter, const QRectF& rect, Qt::Alignment alignment, const QString& words, Type type,
                const QColor& colour) {
  if (!(alignment & Qt::AlignVertical_Mask)) alignment |= Qt::AlignVCenter;
  const QFont font = theme().font(type);
  painter.setFont(font);
  painter.setPen(colour);
  QString shown = QFontMetricsF(font).elidedText(words, Qt::ElideRight, rect.width() + 1);
  if (shown.isEmpty() && !words.isEmpty()) shown = "…";
  painter.drawText(rect, static_cast<int>(alignment) | Qt::TextSingleLine | Qt::TextDontClip, shown);
}

}  // namespace warpglass::gui
