// The notebook that the window's work belongs to: opening, saving, and not losing it.
#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "notebook/autosave.h"

class QMenu;

namespace warpglass::gui {

class MainWindow;
class Notice;

/// Adds its entries to the File menu. Files are read and written on a worker thread.
class NotebookKeeper : public QObject {
 public:
  explicit NotebookKeeper(MainWindow& window);

  /// Shows a notebook that has been read from `path`. Its kernels are confined, unless it is the user's own autosave.
  void take(Notebook notebook, const QString& path, bool isOwnWork = false);
  /// Starts autosaving, and offers back what a crash has left.
  void guard();
  /// If not, it asks about the unsaved work, and closes the window itself when that is settled.
  bool mayClose();

 private:
  using Then = std::function<void()>;

  void noteChange();
  void markSaved(const QString& path, int changes);
  bool hasUnsavedWork() const;
  void whenSafe(const Then& then);
  void read(const QString& path, const std::function<void(Notebook)>& use);
  void save(const Then& then);
  void saveAs(const Then& then);
  void write(const QString& path, const Then& then);
  void offerRecovery();
  void listRecent(QMenu& menu);

  MainWindow& window_;
  Workspace& workspace_;
  Notice& notice_;
  Asker reader_, writer_;
  std::optional<Autosave> autosave_;
  QString path_;
  std::optional<Experiment> savedDraft_;  ///< As we last read it from the file, or saved it.
  int changes_ = 0, savedChanges_ = 0;
  Then afterWriting_;
};

}  // namespace warpglass::gui
