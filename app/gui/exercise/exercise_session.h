// The exercise that is open, and the marks of the editor's text. No widgets.
#pragma once

#include <QObject>

#include "exercises/marking.h"
#include "model/workspace.h"

namespace warpglass::gui {

class ExerciseSession : public QObject {
  Q_OBJECT

 public:
  ExerciseSession(Workspace& workspace, QObject* parent);

  /// Compiles and runs nothing. The editor gets the starter, unless it is to keep a text of the user's.
  void open(exercises::Exercise exercise, bool keepsText = false);
  void close();
  const exercises::Exercise* exercise() const { return exercise_.get(); }
  void restoreStarter();

  /// Marks the editor's text, and then shows this size, or else the first that it misses.
  void check(std::optional<std::size_t> thenShown = {});
  void checkUnconfined();
  void stop();
  std::optional<std::size_t> sizeBeingChecked() const { return checking_; }

  const exercises::Marks& marks() const { return marks_; }  ///< Empty before the first check.
  bool marksAreCurrent() const;
  /// Puts its run in the views, with the picture of what went wrong in front. It checks first if it must.
  void show(std::size_t size);
  std::optional<std::size_t> shownSize() const;

 signals:
  void opened();  ///< Or closed.
  void changed();
  void refused(const warpglass::Refusal& why);

 private:
  exercises::Attempt attemptInEditor() const;
  void putInEditor(const exercises::Attempt& attempt);
  void revealPictureOf(const exercises::Mark& mark);

  Workspace& workspace_;
  Asker checker_;
  std::shared_ptr<const exercises::Exercise> exercise_;
  std::shared_ptr<const exercises::Answers> answers_;
  bool confined_ = true;
  std::optional<std::size_t> checking_;
  exercises::Attempt checked_;
  exercises::Marks marks_;
  std::map<std::size_t, EntryKey> runs_;  ///< Of the sizes that are in the history.
};

}  // namespace warpglass::gui
