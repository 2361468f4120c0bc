// A text editor for CUDA C++, in the window's theme, with notes under its lines.
#pragma once

#include <Qsci/qsciscintilla.h>

#include <functional>
#include <string>
#include <vector>

#include "view/theme.h"

namespace warpglass::gui {

/// Lines count from 1. The text is bytes, so that a file keeps its line ends and whatever is not UTF-8.
class CodeEditor : public QsciScintilla {
 public:
  struct Note {
    int line = 0;
    bool isError = false;
    bool onlyWhenSelected = false;  ///< Otherwise there is just its mark.
    QString words;

    bool operator==(const Note&) const = default;
  };
  struct Span {
    QString words;
    QColor colour;
  };

  CodeEditor();

  std::function<void()> onEdit;                     ///< By the user.
  std::function<void(const std::string&)> onPaste;  ///< Before the edit.
  std::function<void(int)> onLineChosen;            ///< By the user.
  std::function<void()> onSave;                     ///< Ctrl+S, which elsewhere saves the notebook.

  std::string bytes() const;
  void replaceBytes(const std::string& bytes, bool undoable);
  void setNotes(std::vector<Note> notes);
  const std::vector<Note>& notes() const { return notes_; }
  void selectLine(int line);                     ///< 0 for none.
  void bringIntoView(int line);                  ///< With room for its notes; the caret stays.
  void scrollTo(int line);                       ///< So that it is the first in sight.
  bool scrollToWords(const std::string& words);  ///< Their first line comes into sight, marked. False if there is none.
  void hideComments(bool hidden);
  void applyTheme();

  std::vector<Span> spansOf(int line);  ///< In the colours of `theme()`.
  int topOf(int line) const;            ///< In the viewport's pixels.
  int lineAtY(int y) const;

 protected:
  QByteArray fromMimeData(const QMimeData* source, bool& rectangular) const override;
  bool event(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  int caretLine() const;
  void showNotes();
  void fitLineNumbers();
  void fitType();
  double pointsOf(Type type) const;
  double enlargementOf(Type type) const;

  std::vector<Note> notes_;
  int openingLine_ = 0, soughtLine_ = 0;  ///< What is kept in sight through a change of size, until the user moves.
  int selectedLine_ = 0, lastCaretLine_ = 1;
  bool replacing_ = false, commentsHidden_ = false;
};

}  // namespace warpglass::gui
