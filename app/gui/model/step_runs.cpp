#include "model/step_runs.h"

namespace warpglass::gui {

StepRuns::StepRuns(const Workspace& workspace) : workspace_(workspace) {
  connect(&workspace, &Workspace::questionChanged, this, [this] {
    if (!workspace_.question()) return;
    earlier_.clear();
    for (const RunRecord& run : workspace_.history()) earlier_.insert(run.key);
    for (const SweepRecord& sweep : workspace_.sweeps().all()) earlier_.insert(sweep.key);
  });
}

bool StepRuns::leaveOut(EntryKey key) const {
  const RunRecord* shown = workspace_.shown();
  return shown && shown->owner == Owner::Lesson && !earlier_.contains(shown->key) && earlier_.contains(key);
}

}  // namespace warpglass::gui
