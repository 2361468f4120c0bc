// Times the ways that a library offers to carry out a call, and keeps the fastest.
#pragma once

#include <optional>

#include "gpu/action.h"
#include "library/offers.h"

namespace warpglass::gpu {

/// How long to sample a candidate, given the best so far: one that is far behind needs no exact time.
double trialBudgetUs(std::optional<double> fastestUs);

/// Adds how many were timed, and the times of the winner and of the first, which is what the library would have chosen.
void addOutcome(Details& details, const std::vector<AlgorithmTrial>& ranking);

class OfferSearch {
 public:
  using List = std::function<std::vector<Offer>()>;
  /// Empty for an offer that is as precise as the call must be.
  using WhyRuledOut = std::function<Text(const Offer&)>;

  OfferSearch(std::string library, std::string success) : library_(std::move(library)), success_(std::move(success)) {}

  /// There is a winner only if one is faster than `toBeatUs`.
  void tryAll(const List& list, const WhyRuledOut& whyRuledOut, std::optional<double> toBeatUs, const Trials& trials);

  const Offer* winner() const { return winner_ ? &timed_[*winner_].offer : nullptr; }
  // Of the winner.
  std::int64_t workspaceBytes() const { return timed_[*winner_].trial.workspaceBytes; }
  void enqueue(cudaStream_t stream) const { timed_[*winner_].routine->run(workspace_.get(), stream); }

  /// Finds the errors of the fastest: of all, unless the output is large.
  void judge(const Trials& trials, const Pointer& output, std::int64_t outputElements);
  /// Those that were timed, in the library's order, and then one for all that were left out for the same reason.
  void addTrials(std::vector<AlgorithmTrial>& ranking) const;

 private:
  struct Timed {
    Offer offer;
    std::unique_ptr<Routine> routine;
    AlgorithmTrial trial;
  };
  struct LeftOut {
    std::string status;
    Text why;
    int count = 0;
  };

  std::vector<Offer> preciseOffers(const List& list, const WhyRuledOut& whyRuledOut);
  void time(Offer offer, std::optional<double> fastestUs, const Trials& trials);
  void leaveOut(const std::string& status, Text why);
  DeviceMemory workspaceOf(const Routine& routine) const;

  std::string library_, success_;
  std::vector<Timed> timed_;
  std::vector<LeftOut> leftOut_;
  std::optional<AlgorithmTrial> unanswered_;  ///< If the library would not even make offers.
  std::optional<std::size_t> winner_;
  DeviceMemory workspace_;
};

}  // namespace warpglass::gpu
