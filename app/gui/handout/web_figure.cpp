#include "handout/web_figure.h"

#include <QBuffer>
#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgGenerator>
#include <cmath>

#include "handout/leaf.h"
#include "view/explorable.h"

namespace warpglass::gui {
namespace {

constexpr double kWebMargin = 6;

QSizeF sizeAround(const QRectF& body) { return body.size() + QSizeF(2 * kWebMargin, 2 * kWebMargin); }

QString svgOf(const QRectF& body, const std::function<void(QPainter&)>& paint) {
  QBuffer bytes;
  QSvgGenerator generator;
  generator.setOutputDevice(&bytes);
  generator.setViewBox(QRectF({}, sizeAround(body)));
  {
    QPainter painter(&generator);
    painter.fillRect(generator.viewBoxF(), theme().surface);
    paint(painter);
  }
  static const QRegularExpression emptyGroup(R"(<g [^>]*>\s*</g>\s*)");
  return QString::fromUtf8(bytes.data()).remove(emptyGroup);
}

/// Any whole lines of an SVG, made fit for a browser, which accepts no control characters.
QString forBrowser(const QString& svg) {
  // The reader's computer may lack our fonts, and would fall back on one with serifs.
  static const QRegularExpression fixed(R"re(font-family="([^"]*Mono[^"]*)")re");
  static const QRegularExpression plain(R"re(font-family="(?![^"]*Mono)([^"]*)")re");
  return spelledOut(svg)
      .replace(fixed, R"(font-family="\1,Menlo,Consolas,monospace")")
      .replace(plain, R"(font-family="\1,DejaVu Sans,sans-serif")");
}

/// Each text once, by its number.
class Numbering {
 public:
  /// Also whether it is new.
  std::pair<int, bool> numberOf(const QString& text) {
    if (const auto known = numbers_.constFind(text); known != numbers_.constEnd()) return {*known, false};
    const int number = static_cast<int>(numbers_.size());
    numbers_.insert(text, number);
    return {number, true};
  }

 private:
  QHash<QString, int> numbers_;
};

/// Frames differ little. So each is given as runs of the SVG groups that all share, and each group by its lines.
QJsonObject jsonOfFilm(const Film& film, const QRectF& body) {
  Numbering lineNumbers, groupNumbers;
  QJsonArray lines, groups, frames;
  const auto addGroup = [&](const QString& group) {
    QJsonArray numbers;
    for (const QString& line : group.split('\n')) {
      const auto [number, isNew] = lineNumbers.numberOf(line);
      if (isNew) lines.append(forBrowser(line));
      numbers.append(number);
    }
    groups.append(numbers);
  };
  for (std::size_t frame = 0; frame < film.frames.size(); ++frame) {
    std::vector<std::pair<int, int>> runs;
    const QString svg = svgOf(body, [&](QPainter& painter) { film.paint(painter, body, frame); });
    for (const QString& group : svg.split("<g ")) {
      const auto [number, isNew] = groupNumbers.numberOf(group);
      if (isNew) addGroup(group);
      if (runs.empty() || runs.back().second != number) runs.emplace_back(number, number);
      ++runs.back().second;
    }
    QJsonArray spans;
    for (const auto& [first, end] : runs) spans.append(QJsonArray{first, end});
    frames.append(
        QJsonObject{{"words", film.frames[frame].words}, {"holdMs", film.frames[frame].holdMs}, {"runs", spans}});
  }
  return {{"lines", lines}, {"groups", groups}, {"frames", frames}};
}

QJsonObject jsonOfHints(const std::vector<Hint>& hints, const QRectF& body) {
  const auto rounded = [](double length) { return std::round(100 * length) / 100; };
  QJsonArray list;
  for (const auto& [rect, words] : hints) {
    list.append(QJsonArray{rounded(rect.left()), rounded(rect.top()), rounded(rect.right()), rounded(rect.bottom()),
                           spelledOut(words)});
  }
  return {{"width", sizeAround(body).width()}, {"hints", list}};
}

QString dataElement(const QString& kind, const QJsonObject& data) {
  // Without a "<", nothing in it can end the element.
  const QByteArray json = QJsonDocument(data).toJson(QJsonDocument::Compact).replace('<', "\\u003c");
  return QString(R"(<script type="application/json" class="%1">%2</script>)").arg(kind, QString::fromUtf8(json));
}

QString filmControls(const Film& film) {
  return QString(R"(<div class="controls"><button type="button" data-other="%1">%2</button>)"
                 R"(<input type="range" min="0" max="%3" value="%4" autocomplete="off" aria-label="%5">)"
                 "<output>%6</output></div>")
      .arg(htmlText(tr("Pause")), htmlText(tr("Play")), QString::number(film.frames.size() - 1),
           QString::number(film.shown), htmlText(tr("Step")), htmlText(film.frames[film.shown].words));
}

}  // namespace

QString htmlText(const QString& plain) { return spelledOut(plain).toHtmlEscaped(); }

QString htmlElement(const QString& tag, const QString& kind, const QString& plain) {
  if (plain.isEmpty()) return {};
  return QString(R"(<%1 class="%2">%3</%1>)").arg(tag, kind, htmlText(plain));
}

QString webFigureOf(View& view) {
  if (!view.placeholder().isEmpty()) return htmlElement("p", "note", view.title() + ": " + view.placeholder());
  const PaperTheme paper;
  const QRectF body(kWebMargin, kWebMargin, kLeafFigureWidth,
                    std::max(view.figureHeight(kLeafFigureWidth), theme().line()));
  const QString svg = svgOf(body, [&](QPainter& painter) { view.paintFigure(painter, body, view.figureSettings()); });
  // As an image, an SVG can run nothing and fetch nothing.
  QString html = "<figure>" + htmlElement("h3", "title", view.figureTitle()) +
                 QString(R"(<div class="picture"><img alt="%1" src="data:image/svg+xml;base64,%2"></div>)")
                     .arg(htmlText(view.figureTitle()), QString::fromLatin1(forBrowser(svg).toUtf8().toBase64()));
  if (const auto* hinting = dynamic_cast<const Hinting*>(&view)) {
    if (const std::vector<Hint> hints = hinting->hintsIn(body); !hints.empty()) {
      html += htmlElement("p", "hint", tr("Point at the picture to see which thread is there.")) +
              dataElement("hints", jsonOfHints(hints, body));
    }
  }
  if (const auto* playing = dynamic_cast<const Playing*>(&view)) {
    if (const Film film = playing->film(); film.frames.size() > 1)
      html += filmControls(film) + dataElement("film", jsonOfFilm(film, body));
  }
  return html + htmlElement("figcaption", "note", view.figureCaption()) + "</figure>\n";
}

}  // namespace warpglass::gui
