// Turning the history, or the run on show, into a lesson, for a teacher to edit.
#pragma once

#include <QString>

#include "lessons/lesson.h"

namespace warpglass::gui {

class Workspace;

/// Writes a step for each run and each sweep, and beside the file a recording of those that ran on a GPU.
/// Throws Refusal.
void saveHistoryAsLesson(const Workspace& workspace, const QString& path);

struct AddedStep {
  int number = 0;         ///< From 1.
  QString whyUnrecorded;  ///< Of a GPU's run that the lesson's recording could not take.
};

/// Adds a step to the end of a lesson's file, or starts one. `step` brings the words and the views. It gets the
/// selection and the shown run, or the shown sweep if that is one of the views. With no view it runs nothing.
/// Throws Refusal.
AddedStep addWhatIsShown(const Workspace& workspace, const QString& path, lessons::Step step);

}  // namespace warpglass::gui
