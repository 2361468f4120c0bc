#include "model/sweeps.h"

#include <algorithm>
#include <span>

namespace warpglass::gui {
namespace {

SweepRecord recordOfOpened(KeptSweep sweep) {
  const EntryKey key = sweep.key != 0 ? sweep.key : newEntryKey();
  return {RunRecord::Origin::Opened, std::make_shared<const Sweep>(std::move(sweep)), Owner::User, key};
}

}  // namespace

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
  const Owner owner = record.owner;
  emit changed();
  emit keptChanged(owner);
}

void Sweeps::add(Sweep sweep, RunRecord::Origin origin, Owner owner) {
  halt();
  records_.push_back({origin, std::make_shared<const Sweep>(std::move(sweep)), owner, newEntryKey()});
  if (std::ssize(records_) > kCap) records_.pop_front();
  shown_ = static_cast<int>(records_.size()) - 1;
  emit changed();
  emit keptChanged(owner);
}

void Sweeps::replaceAll(std::vector<KeptSweep> opened) {
  halt();
  records_.clear();
  for (KeptSweep& sweep : opened) records_.push_back(recordOfOpened(std::move(sweep)));
  shown_ = std::max(static_cast<int>(records_.size()) - 1, 0);
  emit changed();
}

void Sweeps::followSaved(std::vector<KeptSweep> saved) {
  const std::size_t known = records_.size();
  // Those before the file's last ones are the ones that the cap has dropped.
  for (KeptSweep& sweep : std::span(saved).last(std::min<std::size_t>(saved.size(), kCap))) {
    if (std::ranges::count(records_, sweep.key, &SweepRecord::key) > 0) continue;
    if (running_ && shown_ + 1 == std::ssize(records_)) ++shown_;
    records_.insert(records_.end() - (running_ ? 1 : 0), recordOfOpened(std::move(sweep)));
  }
  if (records_.size() != known) emit changed();
}

void Sweeps::dropLessons() {
  if (std::erase_if(records_, [](const SweepRecord& record) { return record.owner == Owner::Lesson; }) == 0) return;
  shown_ = std::max(static_cast<int>(records_.size()) - 1, 0);
  emit changed();
}

void Sweeps::setOnlyEstimates(bool only) {
  if (std::exchange(onlyEstimates_, only) != only) emit changed();
}

void Sweeps::start(Sweep sweep, Owner owner) {
  add(std::move(sweep), RunRecord::Origin::Ran, owner);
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
  const auto [origin, sweep, owner, key] = workspace.sweeps().all()[workspace.sweeps().shownIndex()];
  const auto best = bestPoint(*sweep, plottedMeasure(*sweep));
  if (const Result* run = best ? &*sweep->points[*best].result : sweep->firstRun()) workspace.add(*run, origin, owner);
}

}  // namespace warpglass::gui
