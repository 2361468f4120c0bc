#include "teaching/inline_code.h"

#include <QLabel>
#include <QRegularExpression>

#include "view/theme.h"

namespace warpglass::gui {

std::vector<TextPiece> piecesOf(const QString& sentences) {
  static const QRegularExpression code("`([^`]+)`");
  std::vector<TextPiece> pieces;
  qsizetype done = 0;
  for (auto matches = code.globalMatch(sentences); matches.hasNext();) {
    const QRegularExpressionMatch match = matches.next();
    pieces.push_back({sentences.mid(done, match.capturedStart() - done), false});
    pieces.push_back({match.captured(1), true});
    done = match.capturedEnd();
  }
  pieces.push_back({sentences.mid(done), false});
  return pieces;
}

QString htmlWithCode(const QString& sentences, const QString& opening, const QString& closing) {
  QString html;
  for (const auto& [words, isCode] : piecesOf(sentences))
    html += isCode ? QString(opening + words.toHtmlEscaped() + closing) : words.toHtmlEscaped();
  return html;
}

void setTextWithCode(QLabel& label, const QString& sentences) {
  const bool hasCode = piecesOf(sentences).size() > 1;
  const QString opening = QString(R"(<span style="font-family: '%1'">)").arg(theme().font(Type::Code).family());
  label.clear();
  label.setTextFormat(hasCode ? Qt::RichText : Qt::PlainText);
  label.setText(hasCode ? htmlWithCode(sentences, opening, "</span>") : sentences);
}

}  // namespace warpglass::gui
