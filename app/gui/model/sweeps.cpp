#include "model/sweeps.h"

namespace warpglass::gui {

void Sweeps::show(int index) {
  if (index < 0 || index >= std::ssize(records_) || std::exchange(shown_, index) == index) return;
  emit changed();
}

void Sweeps::editShown(const std::function<void(Sweep&)>& change) {
  if (shown()) edit(records_[shown_], change);
}

void Sweeps::edit(SweepRecord& record, const std::function<void(Sweep&)>& change) {
  // A save on another thread may still be reading the old one.
  auto edited = std::make_shared<Sweep>(*record.sweep);
  change(*edited);
  record.sweep = std::move(edited);
  emit changed();
  emit keptChanged();
}

void Sweeps::add(Sweep sweep, RunRecord::Origin origin) {
  halt();
  records_.push_back({origin, std::make_shared<const Sweep>(std::move(sweep))});
  if (std::ssize(records_) > kCap) records_.pop_front();
  shown_ = static_cast<int>(records_.size()) - 1;
  emit changed();
  emit keptChanged();
}

void Sweeps::replaceAll(std::vector<Sweep> opened) {
  halt();
  records_.clear();
  for (Sweep& sweep : opened) {
    records_.push_back({RunRecord::Origin::Opened, std::make_shared<const Sweep>(std::move(sweep))});
  }
  shown_ = std::max(static_cast<int>(records_.size()) - 1, 0);
  emit changed();
}

void Sweeps::start(Sweep sweep) {
  add(std::move(sweep), RunRecord::Origin::Ran);
  running_ = true;
  runNextPoint();
  emit changed();
}

void Sweeps::stop() {
  if (!running()) return;
  halt();
  emit changed();
}

void Sweeps::halt() {
  runner_.cancel();
  running_ = false;
}

void Sweeps::runNextPoint() {
  runner_.work(
      [sweep = records_.back().sweep](Engine& engine, const Context& context) {
        return runSweepPoint(engine, *sweep, sweep->points.size(), context);
      },
      [this](SweepPoint point) {
        edit(records_.back(), [&](Sweep& sweep) {
          sweep.points.push_back(std::move(point));
          running_ = sweep.points.size() < sweep.size();
        });
        // A listener may have stopped this sweep, or started another.
        if (running_ && !runner_.busy()) runNextPoint();
      },
      [this](const Refusal& why) {
        running_ = false;
        emit changed();
        emit interrupted(why);
      });
}

void openBestPoint(Workspace& workspace) {
  if (!workspace.sweeps().shown()) return;
  const auto [origin, sweep] = workspace.sweeps().all()[workspace.sweeps().shownIndex()];
  const auto best = bestPoint(*sweep, plottedMeasure(*sweep));
  if (const Result* run = best ? &*sweep->points[*best].result : sweep->firstRun()) workspace.add(*run, origin);
}

}  // namespace warpglass::gui
