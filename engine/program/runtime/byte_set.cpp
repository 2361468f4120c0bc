#include "program/runtime/byte_set.h"

#include <algorithm>

#include "warpglass/launch.h"

namespace warpglass::runtime {

void ByteSet::append(Stretch stretch) {
  if (stretch.bytes() <= 0) return;
  if (!empty() && stretch.begin <= stretches_.back().end) {
    stretches_.back().end = std::max(stretches_.back().end, stretch.end);
  } else if (!isFull()) {
    stretches_.push_back(stretch);
  }
}

std::int64_t ByteSet::bytes() const {
  std::int64_t bytes = 0;
  for (const Stretch& stretch : stretches_) bytes += stretch.bytes();
  return bytes;
}

std::optional<std::int64_t> ByteSet::firstInBoth(const ByteSet& other) const {
  if (stretches_.size() > other.stretches_.size()) return other.firstInBoth(*this);
  for (const Stretch& own : stretches_) {
    const auto next = std::ranges::upper_bound(other.stretches_, own.begin, {}, &Stretch::end);
    if (next == other.stretches_.end()) break;
    if (next->begin < own.end) return std::max(own.begin, next->begin);
  }
  return std::nullopt;
}

ByteSet ByteSet::widenedTo(std::int64_t grain) const {
  ByteSet wide;
  for (const Stretch& stretch : stretches_) wide.append({stretch.begin / grain * grain, roundUp(stretch.end, grain)});
  return wide;
}

ByteSet operator|(const ByteSet& left, const ByteSet& right) {
  ByteSet both;
  auto next = right.stretches_.begin();
  for (const Stretch& stretch : left.stretches_) {
    for (; next != right.stretches_.end() && next->begin < stretch.begin; ++next) both.append(*next);
    both.append(stretch);
  }
  for (; next != right.stretches_.end(); ++next) both.append(*next);
  return both;
}

ByteSet operator-(const ByteSet& left, const ByteSet& right) {
  ByteSet rest;
  auto first = right.stretches_.begin();
  for (Stretch stretch : left.stretches_) {
    while (first != right.stretches_.end() && first->end <= stretch.begin) ++first;
    for (auto hole = first; hole != right.stretches_.end() && hole->begin < stretch.end; ++hole) {
      rest.append({stretch.begin, hole->begin});
      stretch.begin = hole->end;
    }
    rest.append(stretch);
  }
  return rest;
}

}  // namespace warpglass::runtime
