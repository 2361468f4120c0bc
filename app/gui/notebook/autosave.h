// A copy of the work in progress, which outlives a crash.
#pragma once

#include <QDateTime>
#include <QObject>
#include <QTimer>
#include <memory>
#include <optional>

#include "model/workspace.h"

namespace warpglass::gui {

/// Each window has a file of its own and holds its lock, so a file whose lock is free was left by a crash.
class Autosave : public QObject {
 public:
  static constexpr int kDelayMs = 2000;

  struct Orphan {
    QString path;
    QDateTime saved;
  };

  Autosave(Workspace& workspace, std::function<void(const Refusal&)> onFailure);

  /// `home` is the notebook that the work belongs to, if it has one.
  void saveSoon(const QString& home);
  /// The work is safe elsewhere, or given up.
  void discard();

  static std::optional<Orphan> newestOrphan();
  /// Takes the file as this window's own, so that the work is at no time without a copy.
  void adopt(const Orphan& orphan);

 private:
  struct File;
  std::function<void()> snapshot();  ///< Takes it now; the function writes it, on any thread.
  void save();

  Workspace& workspace_;
  std::function<void(const Refusal&)> onFailure_;
  std::shared_ptr<File> file_;
  QString home_;
  QTimer timer_;
  Asker writer_;
};

}  // namespace warpglass::gui
