#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QScrollBar>
#include <QTextBrowser>
#include <QToolTip>
#include <algorithm>

#include "gui/window_test.h"
#include "shell/glossary.h"
#include "view/painted_text.h"

namespace warpglass::testing {
namespace {

using ManualWindow = WindowTest;

TEST_F(ManualWindow, HelpOpensTheManualAndItsLinksLeadToHeadings) {
  trigger("Manual");
  auto& text = find<QTextBrowser>("manualText");
  EXPECT_TRUE(text.toPlainText().startsWith("The window"));
  emit text.anchorClicked(QUrl("lessons.md#writing-your-own"));
  EXPECT_EQ(text.textCursor().selectedText(), "Writing your own");
  EXPECT_GT(text.verticalScrollBar()->value(), 0);
  auto& pages = find<QListWidget>("Pages");
  EXPECT_EQ(pages.currentItem()->text(), "Lessons");
  pages.setCurrentRow(0);
  EXPECT_TRUE(text.toPlainText().startsWith("Warpglass"));
}

TEST_F(ManualWindow, EveryViewHasTermsThatLeadToTheGlossary) {
  const std::vector<gui::GlossaryTerm>& terms = gui::glossaryTerms();
  for (const gui::GlossaryTerm& term : terms) {
    for (const QString& name : term.views) EXPECT_TRUE(window().desk().find(name)) << name.toStdString();
  }
  for (const gui::View* each : window().desk().views()) {
    const auto isUsed = [each](const gui::GlossaryTerm& term) { return term.views.contains(each->name()); };
    EXPECT_TRUE(std::ranges::any_of(terms, isUsed)) << each->name().toStdString();
  }

  QMenu paneMenu;
  window().desk().onPaneMenu(paneMenu, view("memory"));
  emit paneMenu.actions().back()->menu()->aboutToShow();
  EXPECT_ANY_THROW(trigger("Arithmetic intensity"));
  trigger("Bank conflict");
  EXPECT_EQ(find<QTextBrowser>("manualText").textCursor().selectedText(), "Bank conflict");
}

TEST_F(ManualWindow, ATermInAPictureTellsItsMeaningAndOpensTheGlossary) {
  run(quick("vector-add", "guarded", {{"n", 256}}));
  gui::View& memory = view("memory");
  const std::vector<gui::PaintedText> texts = gui::textShownBy(memory);
  const auto caption = std::ranges::find(texts, QString("sectors"), &gui::PaintedText::words);
  ASSERT_NE(caption, texts.end());
  QWidget* picture = memory.childAt(caption->box.center().toPoint());
  const QPoint point = picture->mapFrom(&memory, caption->box.center().toPoint());

  QHelpEvent rest(QEvent::ToolTip, point, picture->mapToGlobal(point));
  QApplication::sendEvent(picture, &rest);
  EXPECT_TRUE(QToolTip::text().contains("Sector: "));
  QTest::mouseClick(picture, Qt::LeftButton, Qt::ControlModifier, point);
  EXPECT_EQ(find<QTextBrowser>("manualText").textCursor().selectedText(), "Sector");
}

}  // namespace
}  // namespace warpglass::testing
