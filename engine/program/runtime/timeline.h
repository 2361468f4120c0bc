// When a card would do a program's work. All of it is estimated, and the host's own code takes no time in it.
#pragma once

#include <map>
#include <optional>
#include <variant>
#include <vector>

#include "estimate/l2_contents.h"
#include "estimate/schedule.h"
#include "program/runtime/buffer.h"
#include "program/runtime/ordering.h"

namespace warpglass::runtime {

struct Kernel;

class Timeline {
 public:
  explicit Timeline(const Card& card) : card_(card), rates_(estimate::ratesOf(card)) {}

  const Card& card() const { return card_; }
  const estimate::Rates& rates() const { return rates_; }
  estimate::L2Contents& l2() { return l2_; }
  void passThroughL2(const Buffer& buffer, double bytes) { l2_.add({{buffer.address, bytes}}, l2_.dirtyBytes()); }

  /// The host's threads count as one.
  const Instant& host() const { return host_; }
  void hostWaitsFor(const Instant& instant) { host_.add(reachEvent(instant)); }
  void hostIssuesWork() { host_.us += rates_.hostCallUs; }

  /// Jobs of one kind are summed up as one in the program's estimate: a kernel's launches, or a lane's other work.
  using Kind = std::variant<const Kernel*, estimate::Job::Lane>;
  /// It starts no sooner than `instant`, which becomes its end.
  TimeSpan place(const estimate::Job& job, const Kind& kind, Instant& instant);
  /// For work whose time is not known. It takes none, and all that comes after it knows why.
  void skip(Text why, Instant& instant);
  /// Why the time between the two is too short, if it is.
  std::optional<Text> gapBetween(const Instant& start, const Instant& end) const;
  /// When an event is reached that comes after `instant`.
  Instant reachEvent(Instant instant) const;
  std::int64_t piecesOfWork() const { return pieces_; }

  // A null buffer is the host's ordinary memory.
  estimate::Job copyJob(const Buffer* to, const Buffer* from, std::int64_t bytes);
  estimate::Job fillJob(const Buffer& to, std::int64_t bytes);

  /// From the first piece of work to the end of the last. None without a launch or a library's call, or with a gap.
  std::optional<Estimate> whole() const;
  void noteComputing() { computes_ = true; }

 private:
  struct Sum {
    estimate::Job longest;
    double us = 0;
  };

  const Card& card_;
  const estimate::Rates& rates_;
  estimate::Schedule schedule_;
  estimate::L2Contents l2_;
  Instant host_;
  std::optional<TimeSpan> busy_;
  std::map<Kind, std::size_t> kinds_;
  std::vector<Sum> sums_;
  std::int64_t pieces_ = 0;
  Text latestGap_;
  bool computes_ = false;
};

Estimate scaled(Estimate estimate, double factor);

}  // namespace warpglass::runtime
