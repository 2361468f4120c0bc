// What the editor shows under a line.
#pragma once

#include <string>

#include "view/code_editor.h"

namespace warpglass::testing {

/// QScintilla 2.14's own annotation() gives bytes that were never set.
inline std::string annotationOf(const gui::CodeEditor& editor, unsigned long line) {
  constexpr unsigned kGetText = QsciScintillaBase::SCI_ANNOTATIONGETTEXT;
  std::string text(editor.SendScintilla(kGetText, line, static_cast<void*>(nullptr)), '\0');
  editor.SendScintilla(kGetText, line, static_cast<void*>(text.data()));
  return text;
}

}  // namespace warpglass::testing
