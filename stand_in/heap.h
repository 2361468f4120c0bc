// The sizes of the blocks that the program has from malloc, and so from new, for telling a copy that overruns one.
#pragma once

#include <cstdint>

namespace warpglass::stand_in {

/// The size of the block that begins there. 0 if none does, or if a later block has taken its place in the table.
std::uint64_t heapBlockBytes(std::uint64_t address);

}  // namespace warpglass::stand_in
