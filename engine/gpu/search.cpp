#include "gpu/search.h"

#include <fmt/format.h>

#include <algorithm>

#include "gpu/event_timer.h"
#include "library/offer_descriptions.h"

namespace warpglass::gpu {
namespace {

constexpr std::int64_t kMostJudgedElements = 1 << 23;

/// A library's heuristics name some of them twice.
std::vector<Offer> distinctOffers(std::vector<Offer> all) {
  std::vector<Offer> distinct;
  for (Offer& offer : all) {
    if (std::ranges::count(distinct, offer.settings, &Offer::settings) == 0) distinct.push_back(std::move(offer));
  }
  return distinct;
}

}  // namespace

double trialBudgetUs(std::optional<double> fastestUs) {
  return fastestUs ? std::min(10 * *fastestUs, kTypicalBudgetUs) : kTypicalBudgetUs;
}

void addOutcome(Details& details, const std::vector<AlgorithmTrial>& ranking) {
  const auto timed = [](const AlgorithmTrial& trial) { return trial.medianUs.has_value(); };
  details["algorithms_timed"] = std::int64_t{std::ranges::count_if(ranking, timed)};
  details["heuristic_us"] = *std::ranges::find_if(ranking, timed)->medianUs;
  details["fastest_us"] = *std::ranges::find(ranking, true, &AlgorithmTrial::chosen)->medianUs;
}

std::vector<Offer> OfferSearch::preciseOffers(const List& list, const WhyRuledOut& whyRuledOut) {
  std::vector<Offer> precise;
  try {
    for (Offer& offer : distinctOffers(list())) {
      Text why = whyRuledOut(offer);
      why.empty() ? precise.push_back(std::move(offer)) : leaveOut("ruled out", std::move(why));
    }
  } catch (const LibraryError& error) {
    unanswered_ = {.algorithm = library_,
                   .status = error.what(),
                   .whyRefused = say("%1 answered %2.", error.function, error.what())};
  }
  return precise;
}

void OfferSearch::tryAll(const List& list, const WhyRuledOut& whyRuledOut, std::optional<double> toBeatUs,
                         const Trials& trials) {
  for (Offer& offer : preciseOffers(list, whyRuledOut)) {
    try {
      time(std::move(offer), toBeatUs, trials);
    } catch (const LibraryError& error) {
      leaveOut(error.what(), say("%1 answered %2.", error.function, error.what()));
      continue;
    } catch (const OutOfMemory&) {
      leaveOut(cudaGetErrorName(cudaErrorMemoryAllocation), say("The GPU has no room for the workspace."));
      continue;
    }
    if (toBeatUs && timed_.back().trial.medianUs >= toBeatUs) continue;
    toBeatUs = timed_.back().trial.medianUs;
    winner_ = timed_.size() - 1;
  }
  if (!winner_) return;
  timed_[*winner_].trial.chosen = true;
  workspace_ = workspaceOf(*timed_[*winner_].routine);
}

void OfferSearch::time(Offer offer, std::optional<double> fastestUs, const Trials& trials) {
  std::unique_ptr<Routine> routine = offer.prepare();
  const DeviceMemory workspace = workspaceOf(*routine);
  const auto run = [&](cudaStream_t stream) { routine->run(workspace.get(), stream); };
  trials.run(run);
  // Offers that differ only in a knob would otherwise look alike.
  offer.name = fmt::format("#{} {}", timed_.size() + 1, offer.name);
  AlgorithmTrial trial{offer.name, mathOf(offer), success_, routine->workspaceBytes(),
                       trials.time(run, trialBudgetUs(fastestUs))};
  timed_.push_back({std::move(offer), std::move(routine), std::move(trial)});
}

void OfferSearch::leaveOut(const std::string& status, Text why) {
  const auto alike = [&](const LeftOut& each) { return each.why.english() == why.english(); };
  auto found = std::ranges::find_if(leftOut_, alike);
  if (found == leftOut_.end()) found = leftOut_.insert(found, {status, std::move(why)});
  ++found->count;
}

DeviceMemory OfferSearch::workspaceOf(const Routine& routine) const {
  if (routine.workspaceBytes() == 0) return nullptr;
  return allocate(routine.workspaceBytes(), say("%1's workspace", library_));
}

void OfferSearch::judge(const Trials& trials, const Pointer& output, std::int64_t outputElements) {
  std::vector<Timed*> fastestFirst(timed_.size());
  std::ranges::transform(timed_, fastestFirst.begin(), [](Timed& each) { return &each; });
  std::ranges::stable_sort(fastestFirst, {}, [](const Timed* each) { return each->trial.medianUs; });
  std::int64_t judged = 0;
  for (Timed* each : fastestFirst) {
    if (judged >= kMostJudgedElements) return;
    judged += outputElements;
    const DeviceMemory workspace = workspaceOf(*each->routine);
    each->trial.maxRelError =
        trials.judge([&](cudaStream_t stream) { each->routine->run(workspace.get(), stream); }, output);
  }
}

void OfferSearch::addTrials(std::vector<AlgorithmTrial>& ranking) const {
  for (const Timed& each : timed_) ranking.push_back(each.trial);
  for (const LeftOut& each : leftOut_) {
    ranking.push_back({.algorithm = fmt::format("+{}", each.count), .status = each.status, .whyRefused = each.why});
  }
  if (unanswered_) ranking.push_back(*unanswered_);
}

}  // namespace warpglass::gpu
