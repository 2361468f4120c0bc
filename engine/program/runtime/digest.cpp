#include "program/runtime/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>

#include "program/runtime/buffer.h"

namespace warpglass::runtime {

Digest digestOfContents(Buffer& buffer, const Context& context) {
  constexpr std::size_t kPieceBytes = 16 << 20;
  if (buffer.digest) return *buffer.digest;
  XXH3_state_t state;
  XXH3_INITSTATE(&state);
  XXH3_128bits_reset(&state);
  for (const std::span<const std::byte> bytes : {buffer.bytes, buffer.written}) {
    for (std::size_t done = 0; done < bytes.size(); done += kPieceBytes) {
      context.throwIfStopped();
      XXH3_128bits_update(&state, bytes.data() + done, std::min(kPieceBytes, bytes.size() - done));
    }
  }
  const XXH128_hash_t hash = XXH3_128bits_digest(&state);
  const Digest digest{hash.low64, hash.high64};
  if (!buffer.isOnBothSides()) buffer.digest = digest;
  return digest;
}

}  // namespace warpglass::runtime
