#include "shell/glossary.h"

#include <QApplication>
#include <QHelpEvent>
#include <QMenu>
#include <QRegularExpression>
#include <QToolTip>

#include "shell/desk.h"
#include "shell/main_window.h"
#include "shell/manual.h"
#include "view/painted_text.h"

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

/// Any of its names, or their plurals.
QRegularExpression patternOf(const GlossaryTerm& term) {
  QStringList names;
  for (const QString& name : term.name.split(" and ")) names << QRegularExpression::escape(name);
  return QRegularExpression("\\b(" + names.join('|') + ")(e?s)?\\b", QRegularExpression::CaseInsensitiveOption);
}

const GlossaryTerm* termAt(QWidget& widget, const QPointF& point) {
  for (const PaintedText& text : textShownBy(widget)) {
    if (!text.box.intersects({point - QPointF(1, text.box.height() / 2), QSizeF(2, text.box.height())})) continue;
    const QFontMetricsF metrics(text.font);
    const double scale = text.box.width() / metrics.horizontalAdvance(text.words);
    const auto isLeftOfPoint = [&](qsizetype letters) {
      return text.box.left() + scale * metrics.horizontalAdvance(text.words.left(letters)) <= point.x();
    };
    for (const GlossaryTerm& term : glossaryTerms()) {
      for (auto matches = patternOf(term).globalMatch(text.words); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        if (isLeftOfPoint(match.capturedStart()) && !isLeftOfPoint(match.capturedEnd())) return &term;
      }
    }
  }
  return nullptr;
}

/// Makes a link of each term, wherever a view writes it: resting on it tells its meaning, and Ctrl+click opens it.
class TermLinks : public QObject {
 public:
  explicit TermLinks(MainWindow& window) : QObject(&window.desk()), window_(window) { qApp->installEventFilter(this); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override {
    const auto* click = event->type() == QEvent::MouseButtonPress ? static_cast<QMouseEvent*>(event) : nullptr;
    const auto* rest = event->type() == QEvent::ToolTip ? static_cast<QHelpEvent*>(event) : nullptr;
    if (!watched->isWidgetType() || !(rest || (click && click->modifiers() == Qt::ControlModifier))) return false;
    auto* widget = static_cast<QWidget*>(watched);
    const auto holdsIt = [widget](const View* view) { return view->isAncestorOf(widget); };
    // A field's own tool tip says more.
    if (!std::ranges::any_of(window_.desk().views(), holdsIt) || widget->inherits("QAbstractButton") ||
        widget->inherits("QComboBox"))
      return false;
    const GlossaryTerm* term = termAt(*widget, click ? click->position() : QPointF(rest->pos()));
    if (!term) return false;
    if (click) {
      Manual::openAt(window_, kGlossaryPage, term->name);
    } else {
      const QString words = tr("%1: %2").arg(term->name, term->meaning) + '\n' + tr("Ctrl+click opens the glossary.");
      QToolTip::showText(rest->globalPos(), plainToolTip(words), widget);
    }
    return true;
  }

 private:
  MainWindow& window_;
};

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
  new TermLinks(window);
  Desk& desk = window.desk();
  desk.onPaneMenu = [earlier = desk.onPaneMenu, terms](QMenu& menu, View& view) {
    if (earlier) earlier(menu, view);
    menu.addMenu(terms);
  };
}

}  // namespace warpglass::gui
