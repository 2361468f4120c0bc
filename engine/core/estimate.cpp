#include "warpglass/estimate.h"

#include <algorithm>

#include "warpglass/card.h"

namespace warpglass {

Text titleOf(Resource resource) {
  switch (resource) {
    case Resource::Launch: return say("Launch cost");
    case Resource::BlockStarts: return say("Starting blocks");
    case Resource::Issue: return say("Issuing instructions");
    case Resource::Integer: return say("Integer arithmetic");
    case Resource::F32: return say("f32 arithmetic");
    case Resource::F64: return say("f64 arithmetic");
    case Resource::SpecialFunction: return say("Special functions");
    case Resource::Tensor: return say("Tensor cores");
    case Resource::L1: return say("L1 cache");
    case Resource::Shared: return say("Shared memory");
    case Resource::Constant: return say("Constant memory");
    case Resource::L2: return say("L2 cache");
    case Resource::Dram: return say("DRAM");
    case Resource::Atomics: return say("Queued atomics");
    case Resource::Latency: return say("Latency");
    case Resource::Copies: return say("Copies");
  }
  return {};
}

double demandOf(const Estimate& estimate, Resource resource) {
  const auto found = std::ranges::find(estimate.parts, resource, &Demand::resource);
  return found == estimate.parts.end() ? 0 : found->us;
}

bool isTie(const Estimate& first, const Estimate& second) {
  const auto holds = [](const Estimate& range, double us) { return range.lowUs <= us && us <= range.highUs; };
  return holds(first, second.us) && holds(second, first.us);
}

Text describe(const Estimate& estimate) {
  const auto known = std::ranges::find(knownCards(), estimate.card, &Card::id);
  const std::string& card = known == knownCards().end() ? estimate.card : known->name;
  const Text us = duration(estimate.us), low = duration(estimate.lowUs), high = duration(estimate.highUs);
  return estimate.calibrated ? say("estimated %1 (%2 to %3) on the %4", us, low, high, card)
                             : say("estimated %1 (%2 to %3) on the %4, which is not calibrated", us, low, high, card);
}

}  // namespace warpglass
