// Tells whether a buffer holds what it held at some other time.
#pragma once

#include <cstdint>

#include "warpglass/context.h"

namespace warpglass::runtime {

struct Buffer;

/// 128 bits of a hash. It tells accidents apart, and a program that forges one misleads only itself.
struct Digest {
  std::uint64_t low = 0, high = 0;

  bool operator==(const Digest&) const = default;
};

/// Of its bytes, and of which of them are set. It is worked out once after each change, or every time for memory that
/// the host can change unseen. Throws Stopped.
Digest digestOfContents(Buffer& buffer, const Context& context);

}  // namespace warpglass::runtime
