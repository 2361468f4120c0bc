// The window's sweeps: those that are kept, the one on show and the one under way.
#pragma once

#include <QObject>
#include <deque>

#include "model/workspace.h"
#include "warpglass/sweep.h"

namespace warpglass::gui {

struct SweepRecord {
  RunRecord::Origin origin = RunRecord::Origin::Ran;
  std::shared_ptr<const Sweep> sweep;
  Owner owner = Owner::User;
  EntryKey key = 0;
};

class Sweeps : public QObject {
  Q_OBJECT

 public:
  static constexpr int kCap = 50;  ///< Beyond it the oldest sweep goes.

  explicit Sweeps(EngineLink& link) : runner_(link) {}

  const std::deque<SweepRecord>& all() const { return records_; }  ///< Oldest first.
  int shownIndex() const { return shown_; }
  const Sweep* shown() const { return records_.empty() ? nullptr : records_[shown_].sweep.get(); }
  void show(int index);
  /// For what the user chooses to plot, and how.
  void editShown(const std::function<void(Sweep&)>& change);

  /// The user's choice for the sweeps that they start.
  bool onlyEstimates() const { return onlyEstimates_; }
  void setOnlyEstimates(bool only);

  /// Keeps a planned sweep, shows it, and runs its points one after another.
  void start(Sweep sweep, Owner owner = Owner::User);
  /// The points that are done stay.
  void stop();
  bool running() const { return running_; }  ///< Between two points as well.

  /// Keeps and shows a sweep that was made elsewhere.
  void add(Sweep sweep, RunRecord::Origin origin, Owner owner = Owner::User);
  void replaceAll(std::vector<KeptSweep> opened);
  /// Adds those of the file's that others have saved there.
  void followSaved(std::vector<KeptSweep> saved);
  void dropLessons();  ///< None may be running.

 signals:
  void changed();                                 ///< Anything at all.
  void keptChanged(warpglass::gui::Owner owner);  ///< A sweep came, or was edited.
  void interrupted(const warpglass::Refusal& why);

 private:
  void edit(SweepRecord& record, const std::function<void(Sweep&)>& change);
  void runNextPoint();
  void halt();

  Asker runner_;
  std::deque<SweepRecord> records_;  ///< The one under way is the last.
  int shown_ = 0;
  bool running_ = false, onlyEstimates_ = false;
};

/// Adds the shown sweep's best run to the history, and shows it.
void openBestPoint(Workspace& workspace);

}  // namespace warpglass::gui
