// The buffers of one launch, before it and after it.
#pragma once

#include "warpglass/mapping.h"
#include "warpglass/requests.h"

namespace warpglass {

struct ReadBuffers {
  using Answer = std::vector<TensorInfo>;
  Subject subject;

  WARPGLASS_FIELDS(subject)
};

/// `values.run` is not used, and a launch has no reference. Unless a program's run kept them, the values after the
/// launch come from running it on the simulator.
struct ReadBufferValues {
  using Answer = ValueMap;
  Subject subject;
  ReadValues values;

  WARPGLASS_FIELDS(subject, values)
};

}  // namespace warpglass
