// A term's worth of use, at random: edits, runs of kernels and programs, Stops, device switches and looks at the
// history and the views.
#pragma once

#include <random>

#include "gui/window_driver.h"

namespace warpglass::testing {

/// It uses every device that the window lists. Whatever is stale or wrong throws, with the reason.
class Endurance {
 public:
  Endurance(WindowDriver& driver, unsigned seed);

  /// Changes something, starts a run, and lets it finish, stops it, or edits the form under it.
  void step();
  void closeInMidRun();

  int finishedRuns() const { return finished_; }
  int stoppedRuns() const { return stopped_; }

 private:
  int below(std::size_t count) { return static_cast<int>(random_() % count); }
  int lastRunNumber() const;
  void change();
  void chooseOperation(const DeviceChoice& device);
  void chooseProgram();
  void typeSize();
  void finishRun(bool editMeanwhile);
  void stopRun();
  void checkVerdictBar();

  WindowDriver& driver_;
  std::mt19937 random_;
  std::vector<DeviceInfo> devices_;
  int finished_ = 0, stopped_ = 0;
};

}  // namespace warpglass::testing
