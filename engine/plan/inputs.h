// What the tensors hold before a run.
#pragma once

#include <vector>

#include "check/fills.h"
#include "core/host_buffer.h"
#include "plan/plan.h"

namespace warpglass {

/// Throws a Refusal that names both shapes, unless a file of this shape can fill the tensor.
void checkFit(const std::vector<std::int64_t>& shape, const std::string& path, const TensorInfo& tensor);

/// Each tensor's bytes: its fill, with everything else poisoned. Throws a Refusal for a fill that does not fit.
std::vector<HostBuffer> makeImages(const Plan& plan, const Context& context);

}  // namespace warpglass
