#include "sweep/sweep_starter.h"

#include <algorithm>

#include "model/sweeps.h"
#include "model/words.h"
#include "view/notice.h"

namespace warpglass::gui {
namespace {

/// Values are mostly given in order, so the longest point is at one end.
double secondsOfLongerEnd(const Sweep& sweep, Engine& engine, const Context& context) {
  double seconds = 0;
  for (const std::size_t point : {std::size_t{0}, sweep.size() - 1})
    seconds = std::max(seconds, engine.ask(ForecastSimulation{sweep.experimentAt(point)}, context).seconds);
  return seconds;
}

}  // namespace

SweepStarter::SweepStarter(Workspace& workspace, Notice& notice)
    : QObject(&notice), workspace_(workspace), notice_(notice) {
  connect(&workspace, &Workspace::experimentChanged, &notice, &QWidget::hide);
}

/// What was too large to run once is too large to run at every point.
bool SweepStarter::onlyEstimates() const {
  return workspace_.sweeps().onlyEstimates() || (workspace_.resultIsCurrent() && workspace_.result()->onlyEstimated);
}

void SweepStarter::start(Sweep sweep) {
  forecaster_.cancel();
  notice_.hide();
  workspace_.stop();
  sweep.onlyEstimates |= onlyEstimates();
  workspace_.sweeps().start(std::move(sweep));
  workspace_.reveal("sweep");
}

void SweepStarter::startOrAsk(Sweep sweep) {
  if (onlyEstimates()) return start(std::move(sweep));
  workspace_.stop();
  const auto run = [this, sweep] { start(sweep); };
  const auto decide = [this, sweep, run](double seconds) {
    if (seconds <= kLongSimulationSeconds) return run();
    Sweep estimated = sweep;
    estimated.onlyEstimates = true;
    notice_.post(Look::Warning,
                 tr("Simulating one of these points would take about %1.").arg(durationText(1e6 * seconds)),
                 {{tr("Estimate only"), [this, estimated] { start(estimated); }}, {tr("Run it anyway"), run}});
  };
  // A point that is refused says so in the sweep.
  forecaster_.work(std::bind_front(secondsOfLongerEnd, std::move(sweep)), decide, [run](const Refusal&) { run(); });
}

}  // namespace warpglass::gui
