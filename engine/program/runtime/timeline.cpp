#include "program/runtime/timeline.h"

#include <algorithm>

#include "estimate/estimate.h"

namespace warpglass::runtime {

TimeSpan Timeline::place(const estimate::Job& job, const Kind& kind, Instant& instant) {
  ++pieces_;
  const TimeSpan span = schedule_.place(job, instant.us);
  instant.workEndedUs = instant.us = span.endUs;
  busy_ = busy_ ? TimeSpan{std::min(busy_->startUs, span.startUs), std::max(busy_->endUs, span.endUs)} : span;
  const auto [place, isNew] = kinds_.try_emplace(kind, sums_.size());
  Sum& sum = isNew ? sums_.emplace_back() : sums_[place->second];
  if (job.us > sum.longest.us) sum.longest = job;
  sum.us += job.us;
  return span;
}

void Timeline::skip(Text why, Instant& instant) {
  instant.latestGap = ++pieces_;
  latestGap_ = std::move(why);
}

std::optional<Text> Timeline::gapBetween(const Instant& start, const Instant& end) const {
  return start.latestGap != end.latestGap ? std::optional(latestGap_) : std::nullopt;
}

Instant Timeline::reachEvent(Instant instant) const {
  // Work in a stream hides the part of a launch's cost that is spent on learning of its end.
  if (instant.workEndedUs)
    instant.us = std::max(instant.us, *instant.workEndedUs + rates_.launchUs - rates_.nextLaunchUs);
  return instant;
}

estimate::Job Timeline::copyJob(const Buffer* to, const Buffer* from, std::int64_t bytes) {
  using Lane = estimate::Job::Lane;
  const auto isOnCard = [](const Buffer* buffer) { return buffer && buffer->kind != MemoryKind::Pinned; };
  const auto amount = static_cast<double>(bytes);
  if (isOnCard(from)) passThroughL2(*from, amount);
  if (isOnCard(to)) passThroughL2(*to, amount);
  if (isOnCard(to) && isOnCard(from)) return estimate::idealJob({.bytes = 2 * amount}, DataType::F32, card_);
  return estimate::copyJob(isOnCard(to) ? Lane::Upload : Lane::Download, bytes, to && from, card_);
}

estimate::Job Timeline::fillJob(const Buffer& to, std::int64_t bytes) {
  if (to.kind == MemoryKind::Pinned) return estimate::copyJob(estimate::Job::Lane::Download, bytes, true, card_);
  passThroughL2(to, static_cast<double>(bytes));
  return estimate::idealJob({.bytes = static_cast<double>(bytes)}, DataType::F32, card_);
}

std::optional<Estimate> Timeline::whole() const {
  if (!computes_ || !busy_ || !latestGap_.empty()) return std::nullopt;
  std::vector<Estimate> parts;
  for (const Sum& sum : sums_) {
    if (sum.longest.us > 0) parts.push_back(scaled(sum.longest.estimate, sum.us / sum.longest.us));
  }
  return estimate::sumOf(parts, reachEvent({busy_->endUs, busy_->endUs}).us - busy_->startUs);
}

Estimate scaled(Estimate estimate, double factor) {
  for (double* us : {&estimate.us, &estimate.lowUs, &estimate.highUs}) *us *= factor;
  for (Demand& part : estimate.parts) part.us *= factor;
  return estimate;
}

}  // namespace warpglass::runtime
