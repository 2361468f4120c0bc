// The menus that lead to the manual, and from a view's terms to its glossary.
#pragma once

#include <QStringList>
#include <vector>

class QMenu;

namespace warpglass::gui {

class MainWindow;

struct GlossaryTerm {
  QString name, meaning;
  QStringList views;  ///< The names of those that use it.
};

const std::vector<GlossaryTerm>& glossaryTerms();  ///< From docs/glossary.md.
/// Call it after the extensions are installed, since it adds to what they put in the panes' menus.
void offerManual(MainWindow& window, QMenu& help);

}  // namespace warpglass::gui
