#include "export/figure.h"

#include <QBuffer>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>
#include <cmath>

#include "view/painted_text.h"
#include "view/view.h"
#include "warpglass/files.h"
#include "warpglass/plain_text.h"

namespace warpglass::gui {
namespace {

constexpr double kMmPerInch = 25.4, kPointsPerInch = 72;
constexpr double kFigureMargin = 8, kScreenDotsPerInch = 96;

/// Something to paint, in units of its own.
struct Page {
  QString title;
  QSizeF size;
  double mmPerUnit = 1;
  std::function<void(QPainter&)> paint;

  QSizeF sizeMm() const { return size * mmPerUnit; }
  QSize pixels(double dotsPerInch) const { return (sizeMm() * dotsPerInch / kMmPerInch).toSize(); }
};

double wrappedHeight(const QString& words, Type type, double width) {
  if (words.isEmpty()) return 0;
  return QFontMetricsF(theme().font(type)).boundingRect({0, 0, width, 1e6}, Qt::TextWordWrap, words).height() + 6;
}

void paintWrapped(QPainter& painter, const QRectF& rect, int alignment, const QString& words, Type type,
                  const QColor& colour) {
  painter.setFont(theme().font(type));
  painter.setPen(colour);
  painter.drawText(rect, alignment | Qt::TextWordWrap, words);
}

/// A unit is a pixel of the screen's layout, so the type's size decides how many of them fit the width.
Page layOutPage(View& view, const FigureSettings& settings) {
  const PaperTheme paper;
  const double mmPerUnit = settings.fontPoints / kPointsPerInch * kMmPerInch / theme().font().pixelSize();
  const double width = std::max(settings.widthMm / mmPerUnit - 2 * kFigureMargin, 1.0);
  const QString title = settings.title ? seriesName(settings, view.figureTitle()) : QString();
  const QString caption = settings.caption ? view.figureCaption() : QString();
  const QString placeholder = view.placeholder();
  const double above = wrappedHeight(title, Type::Heading, width), below = wrappedHeight(caption, Type::Small, width);
  const double around = above + below + 2 * kFigureMargin;
  const double suiting =
      placeholder.isEmpty() ? view.figureHeight(width) : 3 * wrappedHeight(placeholder, Type::Body, width);
  const double height = std::max(settings.heightMm ? *settings.heightMm / mmPerUnit - around : suiting, theme().line());
  const QRectF body(kFigureMargin, kFigureMargin + above, width, height);
  const QSizeF size(width + 2 * kFigureMargin, height + around);

  const auto paint = [=, &view](QPainter& painter) {
    const PaperTheme paperAgain;
    painter.fillRect(QRectF({}, size), theme().surface);
    // The view goes first: in SVG it covers what spills from it, and would cover the title too.
    painter.save();
    if (placeholder.isEmpty()) {
      view.paintFigure(painter, body, settings);
    } else {
      paintWrapped(painter, body, Qt::AlignCenter, placeholder, Type::Body, theme().mutedText);
    }
    painter.restore();
    paintWrapped(painter, {body.left(), kFigureMargin, width, above}, Qt::AlignTop, title, Type::Heading, theme().text);
    paintWrapped(painter, {body.left(), body.bottom(), width, below}, Qt::AlignBottom, caption, Type::Small,
                 theme().mutedText);
  };
  return {seriesName(settings, view.figureTitle()), size, mmPerUnit, paint};
}

QStringList flawsOn(const Page& page) { return flawsOf(textPaintedBy(page.paint, page.size)); }

/// Unless the user chose the type's size, it shrinks as far as that saves labels from being cut or run together.
Page pageOf(View& view, FigureSettings settings) {
  constexpr double kLeastFittedPoints = 6, kPointsAtATime = 0.5;
  checkFigureSettings(settings);
  Page best = layOutPage(view, settings);
  if (settings.fontPoints != FigureSettings().fontPoints) return best;
  for (qsizetype fewest = flawsOn(best).size(); fewest > 0 && settings.fontPoints > kLeastFittedPoints;) {
    settings.fontPoints -= kPointsAtATime;
    Page smaller = layOutPage(view, settings);
    if (const qsizetype flaws = flawsOn(smaller).size(); flaws < fewest) {
      fewest = flaws;
      best = std::move(smaller);
    }
  }
  return best;
}

void paintScaled(const Page& page, QPaintDevice& device, double scale) {
  QPainter painter(&device);
  painter.scale(scale, scale);
  page.paint(painter);
}

QImage imageOf(const Page& page, int dotsPerInch) {
  const QSize pixels = page.pixels(dotsPerInch);
  if (std::int64_t{pixels.width()} * pixels.height() > kMostFigurePixels) {
    throw Refusal(say("A picture of %1 × %2 pixels is more than the %3 allowed. Lower the size or the resolution.",
                      pixels.width(), pixels.height(), grouped(kMostFigurePixels)));
  }
  QImage image(pixels, QImage::Format_RGB32);
  image.fill(Qt::white);
  paintScaled(page, image, pixels.width() / page.size.width());
  const int dotsPerMetre = static_cast<int>(std::lround(dotsPerInch * 1000 / kMmPerInch));
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
  return image;
}

void writeSvg(const Page& page, QIODevice& file) {
  constexpr int kTenthsOfMmPerInch = 254;
  QSvgGenerator svg;
  svg.setOutputDevice(&file);
  svg.setResolution(kTenthsOfMmPerInch);
  svg.setSize(page.pixels(kTenthsOfMmPerInch));
  svg.setViewBox(QRectF({}, page.size));
  svg.setTitle(page.title.toHtmlEscaped());  // Qt 6.4 writes it as it is.
  svg.setDescription("Warpglass");
  paintScaled(page, svg, 1);
}

void writePdf(const Page& page, QIODevice& file) {
  QPdfWriter pdf(&file);
  pdf.setTitle(page.title);
  pdf.setCreator("Warpglass");
  pdf.setPageSize(QPageSize(page.sizeMm(), QPageSize::Millimeter, {}, QPageSize::ExactMatch));
  pdf.setPageMargins({});
  paintScaled(page, pdf, page.mmPerUnit / kMmPerInch * pdf.resolution());
}

void writePage(const Page& page, const std::function<QImage()>& image, const QString& path) {
  QBuffer bytes;
  bytes.open(QIODevice::WriteOnly);
  const FileType format = formatOf(path);
  switch (format) {
    case FileType::Svg: writeSvg(page, bytes); break;
    case FileType::Pdf: writePdf(page, bytes); break;
    case FileType::Png: image().save(&bytes, "png"); break;
    default:
      throw Refusal(say("Cannot write a picture to %1: the name must end in .png, .svg or .pdf.", path.toStdString()));
  }
  const std::string_view contents(bytes.data().constData(), bytes.size());
  // Qt writes a text's control characters as they are, which no reader of XML accepts.
  writeFile(path.toStdString(), {format == FileType::Svg ? printable(contents) : std::string(contents)});
}

std::string csvText(const Table::Cell& cell) {
  if (const auto* count = std::get_if<std::int64_t>(&cell)) return std::to_string(*count);
  if (const auto* number = std::get_if<double>(&cell)) return formatValue(*number);
  return std::get<QString>(cell).toStdString();
}

}  // namespace

FileType formatOf(const QString& path) {
  if (const auto format = typeByName(path.toStdString()); format && isExportType(*format)) return *format;
  throw Refusal(say("Cannot export to “%1”: the name must end in .png, .svg, .pdf or .csv.", path.toStdString()));
}

void checkFigureSettings(const FigureSettings& settings) {
  const auto within = [](double value, double least, double most) { return value >= least && value <= most; };
  for (const double length : {settings.widthMm, settings.heightMm.value_or(kLeastFigureMm)}) {
    if (within(length, kLeastFigureMm, kMostFigureMm)) continue;
    throw Refusal(say("A figure's side must be from %1 to %2 mm, not %3.", kLeastFigureMm, kMostFigureMm, length));
  }
  if (!within(settings.fontPoints, kLeastFontPoints, kMostFontPoints)) {
    throw Refusal(say("A figure's font size must be from %1 to %2 points, not %3.", kLeastFontPoints, kMostFontPoints,
                      settings.fontPoints));
  }
  if (!within(settings.dotsPerInch, kLeastDotsPerInch, kMostDotsPerInch)) {
    throw Refusal(say("A figure's resolution must be from %1 to %2 dots per inch, not %3.", kLeastDotsPerInch,
                      kMostDotsPerInch, settings.dotsPerInch));
  }
  for (const FigureSettings::Axis& axis : {settings.x, settings.y}) {
    if (axis.minimum && axis.maximum && *axis.minimum >= *axis.maximum) {
      throw Refusal(
          say("An axis cannot run from %1 to %2: its end must be the greater.", *axis.minimum, *axis.maximum));
    }
    if (axis.logarithmic == true && std::min(axis.minimum.value_or(1), axis.maximum.value_or(1)) <= 0) {
      throw Refusal(say("A logarithmic axis must start and end above 0."));
    }
  }
}

QSizeF figureSizeMm(View& view, const FigureSettings& settings) { return pageOf(view, settings).sizeMm(); }

QSize figurePixels(View& view, const FigureSettings& settings) {
  return pageOf(view, settings).pixels(settings.dotsPerInch);
}

QStringList figureFlaws(View& view, const FigureSettings& settings) { return flawsOn(pageOf(view, settings)); }

QImage figureImage(View& view, const FigureSettings& settings) {
  return imageOf(pageOf(view, settings), settings.dotsPerInch);
}

void writeFigure(View& view, const FigureSettings& settings, const QString& path) {
  const Page page = pageOf(view, settings);
  writePage(page, [&] { return imageOf(page, settings.dotsPerInch); }, path);
}

void writeSnapshot(QWidget& widget, const QString& path) {
  // Widgets rely on clipping and on the screen's resolution, so in SVG and PDF too they go as a picture.
  QImage picture = widget.grab().toImage();
  const Page page{"Warpglass", widget.size(), kMmPerInch / kScreenDotsPerInch, [&](QPainter& painter) {
                    painter.setRenderHint(QPainter::LosslessImageRendering);
                    painter.drawImage(widget.rect(), picture);
                  }};
  writePage(page, [&picture] { return picture; }, path);
}

Table tableToExport(const View& view) {
  constexpr const char* kLeftOut = "left_out";
  Table table = view.table();
  const Result* result = view.workspace().result();
  if (!result || !result->partlySearched() || table.columns.contains(kLeftOut)) return table;

  // An empty list of findings would pass for a clean run.
  if (table.rows.empty() && !table.moreRows) table.rows.emplace_back(table.columns.size());
  table.columns << kLeftOut;
  const QString leftOut = toQt(result->search->leftOut);
  for (Table::Row& row : table.rows) row.emplace_back(leftOut);
  if (!table.moreRows) return table;
  table.moreRows = [more = table.moreRows, leftOut](Engine& engine, const Context& context, const Table::AddRow& add) {
    more(engine, context, [&](Table::Row row) {
      row.emplace_back(leftOut);
      add(row);
    });
  };
  return table;
}

std::int64_t writeTable(const Table& table, const QString& path, Engine& engine, const Context& context) {
  std::int64_t lines = 0;
  const auto addLines = [&](const AddBytes& add) {
    std::vector<std::string> cells;
    const Table::AddRow addRow = [&](const Table::Row& row) {
      context.throwIfStopped();
      cells.resize(row.size());
      std::ranges::transform(row, cells.begin(), csvText);
      add(csvLine(cells));
      ++lines;
    };
    addRow(Table::Row(table.columns.begin(), table.columns.end()));
    std::ranges::for_each(table.rows, addRow);
    if (table.moreRows) table.moreRows(engine, context, addRow);
  };
  writeFile(path.toStdString(), addLines, context.stop);
  return lines - 1;
}

}  // namespace warpglass::gui
