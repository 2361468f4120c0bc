// The numbers and pointers that a type is made of.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/debug_info.h"

namespace warpglass::user_kernel {

struct Leaf {
  std::int64_t offsetBytes = 0;
  const SourceType* type = nullptr;
};

std::vector<Leaf> leavesOf(const SourceType& type);
/// Whether it is numbers of one type with no padding between them, as a tensor is.
bool isDense(const SourceType& type);
bool holdsPointers(const SourceType& type);

}  // namespace warpglass::user_kernel
