// Starting a sweep that the user asked for.
#pragma once

#include <QObject>

#include "model/workspace.h"
#include "warpglass/sweep.h"

namespace warpglass::gui {

class Notice;

/// It goes with its notice.
class SweepStarter : public QObject {
 public:
  SweepStarter(Workspace& workspace, Notice& notice);

  void start(Sweep sweep);
  /// Where a point would take long to simulate, it offers to estimate them all instead.
  void startOrAsk(Sweep sweep);

 private:
  bool onlyEstimates() const;

  Workspace& workspace_;
  Notice& notice_;
  Asker forecaster_{workspace_.link()};
};

}  // namespace warpglass::gui
