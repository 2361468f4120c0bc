// What a program prints, while it runs and afterwards.
#pragma once

#include <QPlainTextEdit>
#include <string>

namespace warpglass::gui {

/// Standard error follows standard output, in the colour of errors. Of a long stream it shows the end.
class OutputPanel : public QPlainTextEdit {
 public:
  OutputPanel();

  void display(const std::string& output, const std::string& errors);
  /// For an export: the first lines, and how many more there are.
  QStringList excerpt() const;

 private:
  QString output_, errors_;
  QColor errorInk_;
};

}  // namespace warpglass::gui
