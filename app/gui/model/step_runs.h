// Keeping the runs of a lesson's earlier steps out of a later step's plots.
#pragma once

#include "model/sweeps.h"

namespace warpglass::gui {

class StepRuns : public QObject {
 public:
  explicit StepRuns(const Workspace& workspace);

  /// Whether a step's run is on show, and this run or sweep was there before the step's question was asked.
  bool leaveOut(EntryKey key) const;

 private:
  const Workspace& workspace_;
  std::set<EntryKey> earlier_;
};

}  // namespace warpglass::gui
