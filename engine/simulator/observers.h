// Several observers as one, which is all that a worker knows of.
#pragma once

#include <memory>
#include <span>

#include "simulator/simulator.h"

namespace warpglass::sim {

inline bool wants(const Interests& interests, const Access& access) {
  return interests.accesses || (interests.footprint && access.allocation) ||
         (interests.globalStores && access.kind != AccessKind::Load && access.space == Space::Global);
}

Interests interestsOf(std::span<const Watch> watches);

/// Tells each of them what it asked for. Null if there are none.
std::unique_ptr<Observer> makeObservers(std::span<const Watch> watches);

}  // namespace warpglass::sim
