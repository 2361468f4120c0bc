// One warp's requests to memory, and what each costs.
#include <algorithm>
#include <set>

#include "observe/tracer.h"
#include "simulator/access_cost.h"

namespace warpglass::observe {
namespace {

static_assert(kBytesInSector == sim::kSectorBytes && kBankCount == sim::kSharedBanks &&
              kBytesInBank == sim::kBankBytes);

struct RequestCost {
  int actual = 0, least = 0;
};

RequestCost costOfRequest(const sim::Access& access) {
  std::set<std::int64_t> addresses, phases;
  forEachLane(access.lanes, [&](int lane) {
    addresses.insert(access.offsets[lane]);
    phases.insert(lane / sim::lanesPerPhase(access.bytes));
  });
  const auto distinct = static_cast<int>(addresses.size()), passes = static_cast<int>(phases.size());
  if (access.space == sim::Space::Shared) return {passes + sim::conflictsOf(access), passes};
  if (access.space == sim::Space::Constant) return {distinct, 1};
  return {sim::sectorsOf(access), static_cast<int>(divideUp(distinct * access.bytes, sim::kSectorBytes))};
}

class AccessTracer final : public Tracer {
 public:
  AccessTracer(const CapturedLaunch& captured, const TraceAccesses& request, const Context& context)
      : Tracer(captured, Build::Optimised, request.thread, context),
        warp_(static_cast<int>(captured.shape().block.indexOf(request.thread.thread) / kWarpSize)) {}

  WarpAccesses trace() {
    run({.accesses = true});
    std::ranges::stable_sort(sites_, {}, &AccessSite::line);
    return {launch(), warp_, std::move(sites_)};
  }

  void accessed(const sim::WarpView& warp, const sim::Access& access) override {
    const std::optional<int> buffer = warp.warp() == warp_ ? bufferOf(access) : std::nullopt;
    if (!buffer) return;
    AccessSite& site = siteOf({warp.line(), *buffer, directionOf(access), access.bytes});
    const RequestCost cost = costOfRequest(access);
    site.cost += cost.actual;
    site.leastCost += cost.least;
    WarpRequest request{site.requestCount++, access.lanes, access.faulty, {}, cost.actual, cost.least};

    if (site.requests.size() >= kMaxRequestsOfSite) {
      const auto waste = [](const WarpRequest& one) { return one.cost - one.leastCost; };
      if (waste(request) <= waste(*std::ranges::max_element(site.requests, {}, waste))) return;
      site.requests.resize(kMaxRequestsOfSite);
    }
    request.offsets.resize(kWarpSize);
    forEachLane(access.lanes, [&](int lane) { request.offsets[lane] = access.offsets[lane]; });
    site.requests.push_back(std::move(request));
  }

 private:
  AccessSite& siteOf(const AccessSite& empty) {
    const auto key = [](const AccessSite& site) {
      return std::tie(site.line, site.buffer, site.direction, site.bytes);
    };
    const auto known = std::ranges::find(sites_, key(empty), key);
    return known != sites_.end() ? *known : sites_.emplace_back(empty);
  }

  int warp_;
  std::vector<AccessSite> sites_;
};

}  // namespace

WarpAccesses traceAccesses(const CapturedLaunch& captured, const TraceAccesses& request, const Context& context) {
  return AccessTracer(captured, request, context).trace();
}

}  // namespace warpglass::observe
