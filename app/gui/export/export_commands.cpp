#include "export/export_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <algorithm>

#include "export/export_dialog.h"
#include "model/words.h"
#include "model/workspace.h"
#include "shell/desk.h"
#include "shell/main_window.h"
#include "view/notice.h"
#include "view/save_dialog.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"

namespace warpglass::gui {
namespace {

bool isOnDisk(const SourceFile& file) {
  try {
    return readFile(file.name, std::ssize(file.text)) == file.text;
  } catch (const Refusal&) {
    return false;
  }
}

/// Whether the command line would find this very code under its files' names.
bool isOnDisk(const Experiment& experiment) {
  if (experiment.is<UserProgram>()) {
    return std::ranges::all_of(experiment.program().files, [](const SourceFile& file) { return isOnDisk(file); });
  }
  return experiment.is<BuiltIn>() ||
         isOnDisk(SourceFile{experiment.kernel().source.fileName, experiment.kernel().source.text});
}

}  // namespace

ExportCommands::ExportCommands(MainWindow& window) : QObject(&window), window_(window), notice_(window.addNotice()) {
  Desk& desk = window.desk();
  QMenu& menu = window.fileMenu();
  menu.addAction(tr("&Export this view…"), Qt::CTRL | Qt::Key_E, this, [this, &desk] { openDialog(desk.active()); });
  menu.addAction(tr("Copy this view's &picture"), Qt::CTRL | Qt::SHIFT | Qt::Key_C, this,
                 [this, &desk] { copyPicture(desk.active()); });
  QAction* command =
      menu.addAction(tr("Copy as &command"), Qt::CTRL | Qt::SHIFT | Qt::Key_L, this, &ExportCommands::copyCommand);
  QAction* snapshot = menu.addAction(tr("Save a picture of the &window…"), this, [this] {
    saveFile(tr("Save a picture of the window"), "window.png",
             [this](const QString& path) { writeSnapshot(window_, path); });
  });
  menu.addAction(tr("Save the e&xperiment…"), this, [this] {
    saveFile(tr("Save the experiment"), "experiment.json", [this](const QString& path) {
      writeExperimentFile(path.toStdString(), window_.workspace().experiment());
    });
  });

  desk.onPaneMenu = [this](QMenu& paneMenu, View& view) {
    paneMenu.addAction(tr("Export…"), this, [this, &view] { openDialog(&view); });
    paneMenu.addAction(tr("Copy picture"), this, [this, &view] { copyPicture(&view); });
  };
  auto* views = new QMenu(tr("Export"), &window);
  toolAction_ = views->menuAction();
  connect(views, &QMenu::aboutToShow, this, [=, this, &desk] {
    views->clear();
    for (View* view : desk.visibleViews())
      views->addAction(view->title() + "…", this, [this, view] { openDialog(view); });
    views->addSeparator();
    views->addActions({snapshot, command});
  });
  connect(&window.workspace(), &Workspace::experimentChanged, &notice_, &QWidget::hide);
}

void ExportCommands::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Refusal& why) {
    window_.complain(toQt(why.message()));
  }
}

void ExportCommands::saveFile(const QString& title, const QString& suggestion,
                              const std::function<void(const QString&)>& write) {
  askWhereToSave(&window_, title, suggestion, inputFilesOf(window_.workspace().experiment()), write);
}

void ExportCommands::openDialog(View* view) {
  if (view) (new ExportDialog(*view, window_.workspace().link(), &window_))->open();
}

void ExportCommands::copyPicture(View* view) {
  if (view) attempt([view] { QGuiApplication::clipboard()->setImage(figureImage(*view, view->figureSettings())); });
}

void ExportCommands::copyCommand() {
  const Experiment& experiment = window_.workspace().experiment();
  QGuiApplication::clipboard()->setText(
      toQt(formatCommand(experiment, window_.workspace().remoteCommand().toStdString())));
  if (isOnDisk(experiment)) return notice_.hide();
  notice_.post(Look::Warning, tr("The command reads the code from files, and this text is not saved yet. Save it, and "
                                 "copy the command again."));
}

}  // namespace warpglass::gui
