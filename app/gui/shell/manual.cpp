#include "shell/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDir>
#include <QImageReader>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <algorithm>

#include "model/words.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

constexpr const char* kManualRoot = ":/manual/";
constexpr const char* kFrontPage = "README.md";

/// As a link spells a heading.
QString anchorOf(const QString& heading) {
  static const QRegularExpression punctuation("[^a-z0-9 _-]");
  return heading.toLower().remove(punctuation).replace(' ', '-');
}

/// The front page, and those that its table lists, in that order.
QStringList manualPages() {
  static const QRegularExpression link(R"(\]\((docs/[a-z-]+\.md)\))");
  QStringList pages{kFrontPage};
  for (const QString& line : Manual::textOf(kFrontPage).split('\n')) {
    for (auto links = link.globalMatch(line); line.startsWith("| [") && links.hasNext();)
      pages << links.next().captured(1);
  }
  pages.removeDuplicates();
  return pages;
}

QString pathFrom(const QString& page, const QString& link) {
  return QDir::cleanPath(QFileInfo(page).path() + '/' + link);
}

}  // namespace

void Manual::openAt(QWidget& window, const QString& page, const QString& heading) {
  auto* manual = static_cast<Manual*>(window.findChild<QDialog*>("manual"));
  if (!manual) manual = new Manual(window);
  manual->show();
  manual->raise();
  manual->activateWindow();
  manual->turnTo(page, heading);
}

QString Manual::textOf(const QString& page) {
  QFile file(kManualRoot + page);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

Manual::Manual(QWidget& window) : QDialog(&window), pages_(new QListWidget), text_(new QTextBrowser) {
  setObjectName("manual");
  setWindowTitle(tr("Manual"));
  resize(window.size() * 0.9);
  pages_->setAccessibleName(tr("Pages"));
  pages_->setFixedWidth(static_cast<int>(theme().px(210)));
  pages_->setWordWrap(true);
  for (const QString& page : manualPages()) {
    auto* entry = new QListWidgetItem(textOf(page).section('\n', 0, 0).mid(2).remove('`'), pages_);
    entry->setData(Qt::UserRole, page);
  }
  text_->setObjectName("manualText");
  text_->setOpenLinks(false);
  auto* row = new QHBoxLayout(this);
  row->addWidget(pages_);
  row->addWidget(text_, 1);
  text_->setFocus();
  connect(text_, &QTextBrowser::anchorClicked, this, &Manual::follow);
  connect(pages_, &QListWidget::currentItemChanged, this, [this](const QListWidgetItem* entry) {
    if (entry) turnTo(entry->data(Qt::UserRole).toString(), {});
  });
  connect(&themeSignals(), &ThemeSignals::changed, this, [this] { turnTo(page_, {}); });
}

void Manual::follow(const QUrl& link) {
  if (!link.isRelative()) {
    QDesktopServices::openUrl(link);
    return;
  }
  const QString page = link.path().isEmpty() ? page_ : pathFrom(page_, link.path());
  if (page.endsWith(".md") && QFile::exists(kManualRoot + page)) turnTo(page, link.fragment());
}

void Manual::turnTo(const QString& page, const QString& heading) {
  page_ = page;
  const QSignalBlocker quiet(pages_);
  for (int row = 0; row < pages_->count(); ++row) {
    if (pages_->item(row)->data(Qt::UserRole).toString() == page_) pages_->setCurrentRow(row);
  }
  QTextDocument& document = *text_->document();
  document.setDocumentMargin(theme().px(16));
  // Qt 6.4 spoils the first cell of a table that comes straight after code.
  const QString markdown = textOf(page_).replace("```\n\n|", "```\n\n\u00a0\n\n|");
  // A placeholder such as <name> is text.
  document.setMarkdown(markdown, {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  dress();
  text_->moveCursor(QTextCursor::Start);
  for (QTextBlock block = document.begin(); block.isValid() && !heading.isEmpty(); block = block.next()) {
    if (block.blockFormat().headingLevel() == 0 || anchorOf(block.text()) != anchorOf(heading)) continue;
    // It is marked too, since one near the end cannot come to the top.
    QTextCursor mark(block);
    mark.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
    text_->setTextCursor(mark);
    text_->verticalScrollBar()->setValue(static_cast<int>(document.documentLayout()->blockBoundingRect(block).top()));
    break;
  }
}

/// Gives the page the theme's type and colours, and pictures that fit.
void Manual::dress() {
  QTextDocument& document = *text_->document();
  struct Span {
    int start = 0, length = 0;
    QTextCharFormat format;
  };
  std::vector<Span> spans;
  QTextCursor cursor(&document);
  cursor.beginEditBlock();
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    for (auto part = block.begin(); !part.atEnd(); ++part)
      spans.push_back({part.fragment().position(), part.fragment().length(), part.fragment().charFormat()});
    QTextBlockFormat format = block.blockFormat();
    if (format.hasProperty(QTextFormat::BlockCodeFence)) {
      format.setBackground(theme().sunken);
    } else if (!QTextCursor(block).currentTable()) {
      format.setTopMargin(format.headingLevel() > 1 ? theme().line() : theme().px(8));
      format.setBottomMargin(theme().px(8));
    }
    format.setNonBreakableLines(false);
    QTextCursor(block).setBlockFormat(format);
  }
  const QFont code = theme().font(Type::Code);
  const double room = width() - pages_->width() - theme().px(100);
  for (Span& span : spans) {
    if (span.format.isImageFormat()) {
      QTextImageFormat image = span.format.toImageFormat();
      image.setName(kManualRoot + pathFrom(page_, image.name()));
      image.setWidth(std::min<double>(room, QImageReader(image.name()).size().width()));
      span.format = image;
    }
    if (span.format.fontFixedPitch() || span.format.hasProperty(QTextFormat::FontFamilies))
      span.format.setFont(code, QTextCharFormat::FontPropertiesSpecifiedOnly);
    if (span.format.isAnchor()) span.format.setForeground(theme().accent);
    cursor.setPosition(span.start);
    cursor.setPosition(span.start + span.length, QTextCursor::KeepAnchor);
    cursor.setCharFormat(span.format);
  }
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    auto* table = qobject_cast<QTextTable*>(frame);
    if (!table) continue;
    QTextTableFormat format = table->format();
    format.setBorder(0);
    format.setCellSpacing(0);
    format.setCellPadding(theme().px(5));
    table->setFormat(format);
    QTextTableCellFormat shaded;
    shaded.setBackground(theme().sunken);
    for (int row = 0; row < table->rows(); row += 2) {
      for (int column = 0; column < table->columns(); ++column) table->cellAt(row, column).setFormat(shaded);
    }
  }
  cursor.endEditBlock();
}

}  // namespace warpglass::gui
