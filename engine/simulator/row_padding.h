// What padding a shared array's rows would do to its bank conflicts.
#pragma once

#include <span>

#include "simulator/access_cost.h"

namespace warpglass::sim {

/// One request of an instruction, which stands for all of its requests.
struct TypicalRequest {
  const Access* access = nullptr;
  std::int64_t times = 1;
};

/// The fewest bytes, in whole `unitBytes`, that leave the array's requests the fewest conflicts between them. 0 if no
/// padding helps.
std::int64_t bestRowPadding(std::span<const TypicalRequest> requests, std::int64_t rowBytes, std::int64_t unitBytes);

int conflictsWithPadding(Access access, std::int64_t rowBytes, std::int64_t paddingBytes);

}  // namespace warpglass::sim
