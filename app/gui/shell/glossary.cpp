#include "shell/glossary.h"

#include <QMenu>

#include "shell/desk.h"
#include "shell/main_window.h"
#include "shell/manual.h"

namespace warpglass::gui {
namespace {

constexpr const char* kGlossaryPage = "docs/glossary.md";

/// An entry is a heading, a paragraph, and a line that starts with "Views: ".
std::vector<GlossaryTerm> readGlossary() {
  std::vector<GlossaryTerm> terms;
  for (const QString& entry : Manual::textOf(kGlossaryPage).remove('`').split("\n## ").mid(1)) {
    terms.push_back({entry.section('\n', 0, 0), entry.section("\n\n", 1, 1).simplified(),
                     entry.section("\nViews: ", 1).simplified().split(", ", Qt::SkipEmptyParts)});
  }
  return terms;
}

void listTerms(QMenu& menu, MainWindow& window, const View* view) {
  menu.clear();
  menu.setToolTipsVisible(true);
  for (const GlossaryTerm& term : glossaryTerms()) {
    if (!view || !term.views.contains(view->name())) continue;
    menu.addAction(literalMenuText(term.name), &window,
                   [&window, &term] { Manual::openAt(window, kGlossaryPage, term.name); })
        ->setToolTip(plainToolTip(term.meaning));
  }
}

}  // namespace

const std::vector<GlossaryTerm>& glossaryTerms() {
  static const std::vector<GlossaryTerm> terms = readGlossary();
  return terms;
}

void offerManual(MainWindow& window, QMenu& help) {
  help.addAction(tr("&Manual"), QKeySequence::HelpContents, &window,
                 [&window] { Manual::openAt(window, "docs/window.md"); });
  help.addAction(tr("&Glossary"), &window, [&window] { Manual::openAt(window, kGlossaryPage); });
  QMenu* terms = help.addMenu(tr("&Terms in this view"));
  QObject::connect(terms, &QMenu::aboutToShow, terms,
                   [terms, &window] { listTerms(*terms, window, window.desk().active()); });
  help.addSeparator();
  Desk& desk = window.desk();
  desk.onPaneMenu = [earlier = desk.onPaneMenu, terms](QMenu& menu, View& view) {
    if (earlier) earlier(menu, view);
    menu.addMenu(terms);
  };
}

}  // namespace warpglass::gui
