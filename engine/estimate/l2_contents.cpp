#include "estimate/l2_contents.h"

#include <algorithm>

namespace warpglass::estimate {
namespace {

constexpr std::size_t kMostHeld = 64;
/// Once this much more than L2 keeps has come through, nothing is left.
constexpr double kFadingShare = 0.4;

}  // namespace

double shareKept(double bytesSince, const Rates& rates) {
  return std::clamp(1 - (bytesSince / (rates.l2KeptMb * 1e6) - 1) / kFadingShare, 0.0, 1.0);
}

std::vector<double> L2Contents::sharesFound(const std::vector<Use>& uses, const Rates& rates) const {
  double since = 0;
  for (const Use& use : uses) since += use.bytes;
  std::vector<double> shares(uses.size());
  for (const Use& held : held_) {
    const auto use = std::ranges::find(uses, held.address, &Use::address);
    const double used = use == uses.end() ? 0 : use->bytes;
    since += std::max(held.bytes - used, 0.0);
    if (used > 0) shares[use - uses.begin()] = shareKept(since, rates) * std::min(1.0, held.bytes / used);
  }
  return shares;
}

void L2Contents::add(const std::vector<Use>& uses, double dirtyBytes) {
  for (Use use : uses) {
    if (const auto held = std::ranges::find(held_, use.address, &Use::address); held != held_.end()) {
      use.bytes = std::max(use.bytes, held->bytes);
      held_.erase(held);
    }
    if (use.bytes > 0) held_.insert(held_.begin(), use);
  }
  held_.resize(std::min(held_.size(), kMostHeld));
  dirtyBytes_ = dirtyBytes;
}

}  // namespace warpglass::estimate
