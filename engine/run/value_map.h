// A region of a tensor's values, at so many pixels.
#pragma once

#include <limits>

#include "check/error_map.h"
#include "warpglass/requests.h"

namespace warpglass {

template <class ValueAt>
ValueMap valueMapOf(const ReadValues& request, const TensorInfo& tensor, const ValueAt& valueAt) {
  const Sheet sheet = sheetOf(tensor);
  const Region region = sheet.clip(request.region);
  ValueMap map{region, pixelsFor(region.columns, request.width), pixelsFor(region.rows, request.height)};
  for (int y = 0; y < map.height; ++y) {
    for (int x = 0; x < map.width; ++x) {
      const auto index = sheet.indexOf({region.slice.value_or(0), region.top + firstUnder(y, map.height, region.rows),
                                        region.left + firstUnder(x, map.width, region.columns)});
      map.values.push_back(index ? valueAt(*index) : std::numeric_limits<double>::quiet_NaN());
    }
  }
  return map;
}

}  // namespace warpglass
