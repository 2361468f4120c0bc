// An amount for each resource.
#pragma once

#include <array>

#include "warpglass/estimate.h"

namespace warpglass::estimate {

struct Demands {
  std::array<double, namesOf(Resource{}).size()> values{};

  double& operator[](Resource resource) { return values[static_cast<std::size_t>(resource)]; }
  double operator[](Resource resource) const { return values[static_cast<std::size_t>(resource)]; }
};

}  // namespace warpglass::estimate
