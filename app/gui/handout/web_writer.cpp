// A handout as one web page that holds all it needs.
#include <QBuffer>
#include <QCryptographicHash>
#include <QFile>

#include "handout/leaf.h"
#include "handout/web_figure.h"
#include "teaching/inline_code.h"

namespace warpglass::gui {
namespace {

QString pagePart(const QString& name) {
  QFile file(":/handout/" + name);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QString htmlOfSentences(const QString& kind, const QString& sentences) {
  if (sentences.isEmpty()) return {};
  return QString(R"(<p class="%1">%2</p>)").arg(kind, htmlWithCode(spelledOut(sentences), "<samp>", "</samp>"));
}

QString htmlOfPicture(const Leaf& leaf) {
  if (leaf.picture.isNull()) return {};
  QBuffer png;
  leaf.picture.save(&png, "png");
  return QString(R"(<img class="given" alt="%1" src="data:image/png;base64,%2">)")
      .arg(htmlText(leaf.title), QString::fromLatin1(png.data().toBase64()));
}

QString htmlOfListing(const Listing& listing) {
  QString html = htmlElement("h3", "title", listing.name) +
                 (listing.opening > 0 ? QString(R"(<pre data-opening="%1">)").arg(listing.opening) : QString("<pre>"));
  for (const Listing::Line& line : listing.lines) {
    const bool onlyComment = !line.comment.isEmpty() && line.code.trimmed().isEmpty();
    html += QString(R"(<code class="%1" data-line="%2">%3%4)"
                    "\n</code>")
                .arg(line.marked   ? "marked"
                     : onlyComment ? "telling"
                                   : "",
                     QString::number(line.number), htmlText(line.code), htmlElement("span", "telling", line.comment));
  }
  return html + "</pre>\n";
}

class WebWriter final : public LeafWriter {
 public:
  explicit WebWriter(QString title) : title_(std::move(title)) {}

  void add(const Leaf& leaf) override {
    const QString id = "step-" + QString::number(++count_);
    contents_ += QString(R"(<a href="#%1">%2</a>)").arg(id, htmlText(leaf.title));
    body_ += QString(R"(<section id="%1">)").arg(id) + htmlElement("h2", "title", leaf.title) +
             htmlOfSentences("setting", leaf.setting) + htmlOfSentences("remarks", leaf.remarks) + htmlOfPicture(leaf);
    for (const Listing& listing : leaf.listings) body_ += htmlOfListing(listing);
    body_ += htmlOfSentences("question", leaf.question);
    if (leaf.hasOutcome()) {
      const bool isAsked = !leaf.question.isEmpty();
      body_ += isAsked ? "<details>" + htmlElement("summary", "title", tr("Answer"))
                       : "<details open>" + htmlElement("summary", "title", tr("Result"));
      body_ += htmlOfSentences("answer", leaf.answer) + htmlElement("p", "verdict", leaf.verdict) +
               htmlElement("p", "note", leaf.notes.join(' '));
      for (View* view : leaf.views) body_ += webFigureOf(*view);
      body_ += "</details>";
    }
    body_ += "</section>\n";
  }

  std::string finish() override {
    const QString script = pagePart("page.js");
    const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    // A file is known for an earlier handout by its generator, so that comes first.
    return QString(R"(<!DOCTYPE html>
<html><head><meta charset="utf-8"><meta name="generator" content="warpglass-handout">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-%1'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%2</title><style>%3</style></head>
<body><h1>%2</h1><nav>%4</nav>
%5<script>%6</script></body></html>
)")
        .arg(QString::fromLatin1(hash), htmlText(title_), pagePart("page.css"), contents_, body_, script)
        .toStdString();
  }

 private:
  QString title_, contents_, body_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<LeafWriter> makeWebWriter(const QString& title) { return std::make_unique<WebWriter>(title); }

}  // namespace warpglass::gui
