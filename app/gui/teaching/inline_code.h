// A lesson's sentences, in which what stands between two backticks is code. Nothing else in them is markup.
#pragma once

#include <QString>
#include <vector>

class QLabel;

namespace warpglass::gui {

struct TextPiece {
  QString words;
  bool isCode = false;
};

std::vector<TextPiece> piecesOf(const QString& sentences);
/// Escaped, with each piece of code between these two tags.
QString htmlWithCode(const QString& sentences, const QString& opening, const QString& closing);
void setTextWithCode(QLabel& label, const QString& sentences);

}  // namespace warpglass::gui
