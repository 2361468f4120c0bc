#include "notebook/autosave.h"

#include <QCoreApplication>
#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QUuid>
#include <atomic>
#include <iostream>

#include "model/words.h"
#include "warpglass/notebook.h"
#include "warpglass/plain_text.h"

namespace warpglass::gui {
namespace {

QDir autosaveFolder() { return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/autosave"; }

bool takeLock(QLockFile& lock) {
  lock.setStaleLockTime(0);  // Only its owner's death frees it, never its age.
  return lock.tryLock();
}

}  // namespace

/// A write under way shares it, so a discarded file goes only when nothing can bring it back.
struct Autosave::File {
  explicit File(const QString& where) : path(where), lock(where + ".lock") { takeLock(lock); }
  ~File() {
    if (discarded) QFile::remove(path);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  const QString path;
  QLockFile lock;
  std::atomic<bool> discarded = false;
};

Autosave::Autosave(Workspace& workspace, std::function<void(const Refusal&)> onFailure)
    : workspace_(workspace), onFailure_(std::move(onFailure)), writer_(workspace.link()) {
  timer_.setSingleShot(true);
  timer_.setInterval(kDelayMs);
  connect(&timer_, &QTimer::timeout, this, &Autosave::save);
  // SIGTERM and Ctrl-C end the program without asking about the work.
  connect(qApp, &QCoreApplication::aboutToQuit, this, [this] {
    try {
      if (timer_.isActive()) snapshot()();
    } catch (const Refusal& why) {
      std::cerr << printable(why.what()) << '\n';
    }
  });
}

void Autosave::saveSoon(const QString& home) {
  home_ = home;
  if (!timer_.isActive()) timer_.start();
}

std::function<void()> Autosave::snapshot() {
  if (!file_) {
    autosaveFolder().mkpath(".");
    file_ = std::make_shared<File>(
        autosaveFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + toQt(kNotebookExtension)));
  }
  return [file = file_, notebook = workspace_.notebook(), home = home_.toStdString()] {
    Notebook copy = notebook();
    copy.copyOf = home;
    writeNotebook(file->path.toStdString(), copy);
  };
}

void Autosave::save() {
  if (writer_.busy()) return timer_.start();
  const auto task = [write = snapshot()](Engine&, const Context&) {
    write();
    return true;
  };
  writer_.work(task, [](bool) {}, onFailure_);
}

void Autosave::discard() {
  timer_.stop();
  writer_.cancel();
  if (file_) std::exchange(file_, nullptr)->discarded = true;
}

std::optional<Autosave::Orphan> Autosave::newestOrphan() {
  for (const QFileInfo& file :
       autosaveFolder().entryInfoList({'*' + toQt(kNotebookExtension)}, QDir::Files, QDir::Time)) {
    if (QLockFile lock(file.filePath() + ".lock"); takeLock(lock)) return Orphan{file.filePath(), file.lastModified()};
  }
  return std::nullopt;
}

void Autosave::adopt(const Orphan& orphan) {
  discard();
  file_ = std::make_shared<File>(orphan.path);
}

}  // namespace warpglass::gui
