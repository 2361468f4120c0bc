#include "shell/main_window.h"

#include <QApplication>
#include <QBoxLayout>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QMimeData>
#include <QToolBar>
#include <QToolButton>
#include <algorithm>

#include "shell/desk.h"
#include "shell/experiment_form.h"
#include "shell/glossary.h"
#include "shell/pane_dock.h"
#include "shell/room.h"
#include "shell/run_controls.h"
#include "shell/verdict_bar.h"
#include "view/notice.h"
#include "warpglass/json.h"

namespace warpglass::gui {
namespace {

constexpr int kDeskGap = 8;

QString droppedPath(const QDropEvent& event) {
  const QList<QUrl> urls = event.mimeData()->urls();
  return urls.isEmpty() ? QString() : urls.front().toLocalFile();
}

std::vector<View*> makeViews(Workspace& workspace, const Extensions& extensions) {
  std::vector<View*> views;
  for (const auto& extension : extensions) {
    for (const auto make : extension->parts().views) views.push_back(make(workspace));
  }
  std::ranges::stable_sort(views, {}, &View::pane);
  return views;
}

std::vector<FormSection*> makeFormSections(Workspace& workspace, const Extensions& extensions) {
  std::vector<FormSection*> sections;
  for (const auto& extension : extensions) {
    for (const auto make : extension->parts().formSections) sections.push_back(make(workspace));
  }
  return sections;
}

}  // namespace

void setUpApplication() {
  QApplication::setOrganizationName("warpglass");
  QApplication::setApplicationName("warpglass");
  QApplication::setApplicationDisplayName("Warpglass");
  QApplication::setDesktopFileName("warpglass");
  const bool dark = prefersDark();
  QApplication::setStyle("Fusion");
  setTheme(Theme::make(dark));
  QApplication::setWindowIcon(QIcon(":/window/warpglass.svg"));
}

MainWindow::MainWindow(Workspace& workspace, const Extensions& extensions)
    : workspace_(workspace),
      extensions_(extensions),
      desk_(new Desk(makeViews(workspace, extensions))),
      notices_(new QVBoxLayout),
      toolBar_(addToolBar(tr("Tool bar"))),
      fileMenu_(menuBar()->addMenu(tr("&File"))),
      runMenu_(menuBar()->addMenu(tr("&Run"))),
      viewMenu_(menuBar()->addMenu(tr("&View"))),
      helpMenu_(menuBar()->addMenu(tr("&Help"))) {
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);

  auto* centre = new QWidget;
  auto* column = new QVBoxLayout(centre);
  column->setContentsMargins({});
  column->setSpacing(kDeskGap);
  column->addLayout(notices_);
  column->addWidget(new VerdictBar(workspace));
  column->addWidget(desk_, 1);
  cards_->setWindowFlags(Qt::Widget);
  cards_->setDockOptions(QMainWindow::AllowNestedDocks);
  cards_->setContentsMargins(kDeskGap, kDeskGap, kDeskGap, kDeskGap);
  cards_->setCentralWidget(centre);
  setCentralWidget(cards_);
  complaint_ = &addNotice();
  connect(&workspace, &Workspace::viewWanted, this, [this](const QString& name) { desk_->reveal(desk_->find(name)); });

  // After the views, which by then know whether they are relevant.
  connect(&workspace, &Workspace::experimentChanged, this, [this] {
    desk_->setSpread(workspace_.experiment().is<UserProgram>() ? Desk::Spread::Column : Desk::Spread::Grid);
  });

  addRunControls();
  room_ = new Room(*cards_, *desk_, *viewMenu_, *toolBar_);
  addCard("experiment", tr("Experiment"), new ExperimentForm(workspace, makeFormSections(workspace, extensions)))
      ->toggleViewAction()
      ->setShortcut(Qt::Key_F9);
  for (const View* view : desk_->views()) {
    if (!view->actions().isEmpty()) addMenu(view->title()).addActions(view->actions());
  }

  fileMenu_->addAction(tr("&Open…"), QKeySequence::Open, this, &MainWindow::chooseFile);
  addFileType({tr("Experiments"), ".json",
               [this](const QString& path) { workspace_.openExperiment(readExperimentFile(path.toStdString())); }});
  for (const auto& extension : extensions) extension->install(*this);
  fileMenu_->addSeparator();
  fileMenu_->addAction(tr("&Quit"), Qt::CTRL | Qt::Key_Q, this, &QWidget::close);
  addHelpMenu();
  room_->restoreLayout();
  setFocus();
}

void MainWindow::addRunControls() {
  auto* controls = new RunControls(workspace_, addNotice());
  const QList<QAction*> running{controls->runAction(), controls->repeatAction(), controls->stopAction()};
  runMenu_->addActions(running);
  runMenu_->insertAction(controls->repeatAction(), controls->estimateAction());
  toolBar_->setObjectName("toolBar");
  toolBar_->setMovable(false);
  toolBar_->addActions(running);
  setLook(toolBar_->widgetForAction(controls->runAction()), Look::Primary);
  toolsEnd_ = toolBar_->addWidget(controls);
}

QMenu& MainWindow::addMenu(const QString& title) {
  auto* menu = new QMenu(title, this);
  menuBar()->insertMenu(helpMenu_->menuAction(), menu);
  return *menu;
}

void MainWindow::addToolButton(QAction* action) {
  toolBar_->insertAction(toolsEnd_, action);
  if (!action->menu()) return;
  static_cast<QToolButton*>(toolBar_->widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
}

void MainWindow::addToolField(const QString& label, QWidget* field) {
  toolBar_->addWidget(makeLabel(label, Look::Muted));
  toolBar_->addWidget(field);
}

QDockWidget* MainWindow::addCard(const QString& name, const QString& title, QWidget* content) {
  QDockWidget* card = makeCard(name, title, content);
  cards_->addDockWidget(Qt::LeftDockWidgetArea, card);
  room_->addCard(card);
  return card;
}

Notice& MainWindow::addNotice() {
  auto* notice = new Notice(Notice::Form::Strip);
  notices_->insertWidget(noticeCount_++, notice);
  return *notice;
}

void MainWindow::addStrip(QWidget* strip) { notices_->addWidget(strip); }

void MainWindow::addFileType(FileType type) { fileTypes_.push_back(std::move(type)); }

void MainWindow::complain(const QString& why) { complaint_->post(Look::Bad, why); }

void MainWindow::openFile(const QString& path) {
  complaint_->hide();
  QStringList suffixes;
  for (const FileType& type : fileTypes_) {
    suffixes << type.suffix;
    if (!path.endsWith(type.suffix, Qt::CaseInsensitive)) continue;
    try {
      return type.open(path);
    } catch (const Refusal& why) {
      return complain(toQt(why.message()));
    }
  }
  complain(tr("Cannot open %1. Warpglass opens files that end in: %2").arg(path, suffixes.join(' ')));
}

void MainWindow::chooseFile() {
  QStringList patterns, filters;
  for (const FileType& type : fileTypes_) {
    patterns << "*" + type.suffix;
    filters << QString("%1 (%2)").arg(type.description, patterns.back());
  }
  filters.prepend(QString("%1 (%2)").arg(tr("All that Warpglass opens"), patterns.join(' ')));
  const QString path = QFileDialog::getOpenFileName(this, tr("Open"), {}, filters.join(";;"));
  if (!path.isEmpty()) openFile(path);
}

void MainWindow::addHelpMenu() {
  offerManual(*this, *helpMenu_);
  helpMenu_->addAction(tr("&Keys"), this, [this] {
    QMessageBox::information(
        this, tr("Keys"),
        tr("The menus show their shortcuts, and Tab moves through the form and the panes.\n\n"
           "In a number's field, Up, Down and the wheel count; Page Up and Down double and halve.\n\n"
           "On a map, the arrows move the mark, Shift and the arrows pan, + and − zoom, Home shows "
           "it all, and Page Up and Down turn the slices."));
  });
  helpMenu_->addAction(tr("&About Warpglass"), this, [this] {
    QMessageBox::about(this, tr("About Warpglass"),
                       tr("Warpglass %1 shows what a CUDA launch did: which thread touched which element, how long it "
                          "took and where it is wrong.")
                           .arg(WARPGLASS_VERSION));
  });
}

void MainWindow::closeEvent(QCloseEvent* event) {
  if (!std::ranges::all_of(extensions_, &Extension::mayClose)) return event->ignore();
  workspace_.stop();
  room_->rememberLayout();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (!droppedPath(*event).isEmpty()) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  event->acceptProposedAction();
  // Later, so that a question about unsaved work does not hold up the program that the file came from.
  workspace_.link().defer(this, [this, path = droppedPath(*event)] { openFile(path); });
}

}  // namespace warpglass::gui
