#include "notebook/notebook_keeper.h"

#include <QFileInfo>
#include <QLocale>
#include <QMenu>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

#include "model/words.h"
#include "shell/main_window.h"
#include "view/notice.h"
#include "view/save_dialog.h"
#include "warpglass/confinement.h"
#include "warpglass/files.h"
#include "warpglass/notebook.h"

namespace warpglass::gui {
namespace {

constexpr const char* kRecentKey = "notebooks/recent";
constexpr int kMostRecent = 10;

void rememberRecent(const QString& path) {
  QStringList recent = QSettings().value(kRecentKey).toStringList();
  recent.removeAll(path);
  recent.prepend(path);
  QSettings().setValue(kRecentKey, recent.mid(0, kMostRecent));
}

}  // namespace

NotebookKeeper::NotebookKeeper(MainWindow& window)
    : QObject(&window),
      window_(window),
      workspace_(window.workspace()),
      notice_(window.addNotice()),
      reader_(workspace_.link()),
      writer_(workspace_.link()) {
  window.addFileType({tr("Notebooks"), toQt(kNotebookExtension), [this](const QString& path) {
                        read(path, [this, path](Notebook notebook) { take(std::move(notebook), path); });
                      }});
  QMenu& menu = window.fileMenu();
  QMenu* recent = menu.addMenu(tr("Open &recent"));
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { listRecent(*recent); });
  menu.addAction(tr("&New notebook"), QKeySequence::New, this, [this] { whenSafe([this] { take({}, {}); }); });
  menu.addAction(tr("&Save notebook"), QKeySequence::Save, this, [this] { save([] {}); });
  menu.addAction(tr("Save notebook &as…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S, this, [this] { saveAs([] {}); });
  connect(&workspace_, &Workspace::notebookChanged, this, &NotebookKeeper::noteChange);
  connect(&workspace_, &Workspace::experimentChanged, this, [this] {
    if (workspace_.hasUnrunText()) noteChange();
  });
  markSaved({}, 0);
}

bool NotebookKeeper::hasUnsavedWork() const {
  const bool onlyOneBuiltInRun = changes_ == 1 && path_.isEmpty() && workspace_.experiment().is<BuiltIn>();
  return changes_ != savedChanges_ && !onlyOneBuiltInRun;
}

void NotebookKeeper::noteChange() {
  ++changes_;
  window_.setWindowModified(hasUnsavedWork());
  if (autosave_ && hasUnsavedWork()) autosave_->saveSoon(path_);
}

void NotebookKeeper::markSaved(const QString& path, int changes) {
  path_ = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
  savedChanges_ = changes;
  if (!path_.isEmpty()) rememberRecent(path_);
  window_.setWindowTitle((path_.isEmpty() ? tr("Untitled") : QFileInfo(path_).fileName()) + "[*]");
  window_.setWindowModified(hasUnsavedWork());
  if (autosave_ && !hasUnsavedWork()) autosave_->discard();
}

void NotebookKeeper::take(Notebook notebook, const QString& path, bool isOwnWork) {
  const std::int64_t runs = std::ssize(notebook.runs);
  savedDraft_ = notebook.draft;
  if (!isOwnWork && !path.isEmpty()) confineKernels(notebook, path.toStdString());
  workspace_.openNotebook(std::move(notebook));
  markSaved(path, changes_);
  if (runs <= Workspace::kHistoryCap) return;
  notice_.post(Look::Info, tr("%1 has %2 runs, and the history holds the last %3. The others stay in the file.")
                               .arg(path, countText(runs), countText(Workspace::kHistoryCap)));
}

void NotebookKeeper::read(const QString& path, const std::function<void(Notebook)>& use) {
  reader_.work(
      [file = path.toStdString()](Engine&, const Context&) { return std::make_shared<Notebook>(readNotebook(file)); },
      [this, use](const std::shared_ptr<Notebook>& notebook) { whenSafe([=] { use(std::move(*notebook)); }); },
      [this](const Refusal& why) { window_.complain(toQt(why.message())); });
}

void NotebookKeeper::save(const Then& then) { path_.isEmpty() ? saveAs(then) : write(path_, then); }

void NotebookKeeper::saveAs(const Then& then) {
  const QString suggestion = path_.isEmpty() ? tr("Untitled") + toQt(kNotebookExtension) : path_;
  askWhereToSave(&window_, tr("Save notebook"), suggestion, {},
                 [this, then](const QString& path) { write(path, then); });
}

void NotebookKeeper::write(const QString& path, const Then& then) {
  // A save must not displace the one before it, as a request would.
  if (writer_.busy()) {
    afterWriting_ = [=, this] { write(path, then); };
    return;
  }
  // Another notebook is replaced, as the user has agreed to. Into this one, others may have saved meanwhile.
  const bool isOwn = !path_.isEmpty() && targetOf(path.toStdString()) == targetOf(path_.toStdString());
  const auto task = [file = path.toStdString(), notebook = workspace_.notebook(), isOwn, former = savedDraft_](
                        Engine&, const Context&) -> std::shared_ptr<Notebook> {
    if (isOwn) return std::make_shared<Notebook>(updateNotebook(file, notebook(), former));
    writeNotebook(file, notebook());
    return nullptr;
  };
  const auto done = [=, this, changes = changes_,
                     draft = workspace_.draftToSave()](const std::shared_ptr<Notebook>& saved) {
    if (saved) confineKernels(*saved, path.toStdString());
    if (saved) workspace_.followSaved(std::move(*saved));
    savedDraft_ = draft;
    markSaved(path, changes);
    then();
    if (afterWriting_) std::exchange(afterWriting_, {})();
  };
  writer_.work(task, done, [this](const Refusal& why) {
    afterWriting_ = {};
    window_.complain(toQt(why.message()));
  });
}

void NotebookKeeper::whenSafe(const Then& then) {
  if (writer_.busy()) {
    afterWriting_ = [=, this] { whenSafe(then); };
    return;
  }
  if (!hasUnsavedWork()) return then();
  auto* question = new QMessageBox(QMessageBox::Question, tr("Unsaved work"),
                                   tr("Save the history and your edited kernels as a notebook first?"), {}, &window_);
  question->setAttribute(Qt::WA_DeleteOnClose);
  QPushButton* keep = question->addButton(tr("Save"), QMessageBox::AcceptRole);
  const QPushButton* drop = question->addButton(tr("Don't save"), QMessageBox::DestructiveRole);
  question->addButton(tr("Cancel"), QMessageBox::RejectRole);
  question->setDefaultButton(keep);
  connect(question, &QDialog::finished, this, [=, this] {
    if (question->clickedButton() == keep) save(then);
    if (question->clickedButton() == drop) then();
  });
  question->open();
}

bool NotebookKeeper::mayClose() {
  if (writer_.busy() || hasUnsavedWork()) {
    whenSafe([this] {
      savedChanges_ = changes_;
      window_.close();
    });
    return false;
  }
  if (autosave_) autosave_->discard();
  return true;
}

void NotebookKeeper::guard() {
  autosave_.emplace(workspace_, [this](const Refusal& why) {
    notice_.post(Look::Warning, tr("Your work could not be autosaved. %1").arg(toQt(why.message())));
  });
  offerRecovery();
}

void NotebookKeeper::offerRecovery() {
  const auto orphan = Autosave::newestOrphan();
  if (!orphan) return;
  const auto restore = [this, orphan](Notebook notebook) {
    const QString home = toQt(notebook.copyOf);
    take(std::move(notebook), home, true);
    savedDraft_.reset();
    autosave_->adopt(*orphan);
    noteChange();
  };
  const auto discard = [this, orphan] {
    if (QFile::remove(orphan->path)) offerRecovery();
  };
  notice_.post(Look::Info,
               tr("Warpglass did not close properly, and has kept your work as it was at %1.")
                   .arg(QLocale().toString(orphan->saved, QLocale::ShortFormat)),
               {{tr("Restore it"), [=, this] { read(orphan->path, restore); }}, {tr("Discard it"), discard}});
}

void NotebookKeeper::listRecent(QMenu& menu) {
  menu.clear();
  for (const QString& path : QSettings().value(kRecentKey).toStringList()) {
    menu.addAction(literalMenuText(path), this, [this, path] { window_.openFile(path); });
  }
  if (menu.isEmpty()) menu.addAction(tr("No notebooks yet"))->setEnabled(false);
}

}  // namespace warpglass::gui
