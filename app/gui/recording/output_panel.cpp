#include "recording/output_panel.h"

#include <QScrollBar>
#include <algorithm>

#include "model/words.h"
#include "view/style_sheet.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostShownBytes = 1 << 16;
constexpr int kMostLinesInFigure = 12;

QString endOf(std::string_view stream) {
  if (stream.ends_with('\n')) stream.remove_suffix(1);
  if (stream.size() <= kMostShownBytes) return toQt(stream);
  const std::size_t leftOut = stream.size() - kMostShownBytes;
  return tr("… %1 bytes before this are not shown.").arg(countText(static_cast<std::int64_t>(leftOut))) + '\n' +
         toQt(stream.substr(leftOut));
}

}  // namespace

OutputPanel::OutputPanel() {
  setObjectName("output");
  setAccessibleName(tr("Output"));
  setPlaceholderText(tr("It printed nothing."));
  setReadOnly(true);
  setLineWrapMode(NoWrap);
  setMinimumHeight(1);
  setLook(this, Look::Code);
}

void OutputPanel::display(const std::string& output, const std::string& errors) {
  const QString shownOutput = endOf(output), shownErrors = endOf(errors);
  if (shownOutput == output_ && shownErrors == errors_ && errorInk_ == theme().bad) return;
  output_ = shownOutput;
  errors_ = shownErrors;
  errorInk_ = theme().bad;

  setPlainText(output_);
  QTextCursor end(document());
  end.movePosition(QTextCursor::End);
  QTextCharFormat format;
  format.setForeground(errorInk_);
  if (!errors_.isEmpty()) end.insertText(output_.isEmpty() ? errors_ : '\n' + errors_, format);
  verticalScrollBar()->setValue(verticalScrollBar()->maximum());
}

QStringList OutputPanel::excerpt() const {
  if (document()->isEmpty()) return {};
  QStringList lines = toPlainText().split('\n');
  if (lines.size() <= kMostLinesInFigure) return lines;
  return lines.first(kMostLinesInFigure)
         << tr("… and %1 more lines.").arg(countText(lines.size() - kMostLinesInFigure));
}

}  // namespace warpglass::gui
