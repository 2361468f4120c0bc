#include "warpglass/card.h"

#include <utility>

namespace warpglass {
namespace {

Card card(std::string name, int computeCapability, int multiprocessors, int threads, int blocks,
          std::int64_t sharedKibibytes) {
  const std::int64_t reserved = computeCapability >= 80 ? 1024 : 0;
  return {std::move(name),
          {.computeCapability = computeCapability,
           .multiprocessors = multiprocessors,
           .threadsPerMultiprocessor = threads,
           .blocksPerMultiprocessor = blocks,
           .sharedBytesPerMultiprocessor = sharedKibibytes << 10,
           .sharedBytesPerBlock = (sharedKibibytes << 10) - reserved,
           .reservedSharedBytes = reserved}};
}

}  // namespace

const std::vector<Card>& knownCards() {
  static const std::vector<Card> cards = {
      {"H100 SXM", {}},
      card("B200", 100, 148, 2048, 32, 228),
      card("A100", 80, 108, 2048, 32, 164),
      card("T4", 75, 40, 1024, 16, 64),
      card("RTX 3090", 86, 82, 1536, 16, 100),
      card("RTX 4090", 89, 128, 1536, 24, 100),
      card("RTX 5090", 120, 170, 1536, 24, 100),
  };
  return cards;
}

}  // namespace warpglass
