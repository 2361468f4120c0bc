// The manual and its glossary, which are the pages of docs/, built into the program.
#pragma once

#include <QDialog>
#include <QUrl>

class QListWidget;
class QTextBrowser;

namespace warpglass::gui {

class Manual : public QDialog {
 public:
  /// Opens the window's manual at a page, such as "docs/glossary.md", and at one of its headings.
  static void openAt(QWidget& window, const QString& page, const QString& heading = {});
  static QString textOf(const QString& page);  ///< Its Markdown.

 private:
  explicit Manual(QWidget& window);
  void follow(const QUrl& link);
  void turnTo(const QString& page, const QString& heading);
  void dress();

  QListWidget* pages_;
  QTextBrowser* text_;
  QString page_;
};

}  // namespace warpglass::gui
