#include "warpglass/card.h"

#include <algorithm>
#include <cctype>
#include <utility>

#include "warpglass/text.h"

namespace warpglass {
namespace {

Card card(std::string id, std::string name, int computeCapability, int multiprocessors, int threads, int blocks,
          std::int64_t sharedKibibytes, std::int64_t l2Mebibytes) {
  const std::int64_t reserved = computeCapability >= 80 ? 1024 : 0;
  return {std::move(id),
          std::move(name),
          {.computeCapability = computeCapability,
           .multiprocessors = multiprocessors,
           .threadsPerMultiprocessor = threads,
           .blocksPerMultiprocessor = blocks,
           .sharedBytesPerMultiprocessor = sharedKibibytes << 10,
           .sharedBytesPerBlock = (sharedKibibytes << 10) - reserved,
           .reservedSharedBytes = reserved,
           .l2Bytes = l2Mebibytes << 20}};
}

}  // namespace

const std::vector<Card>& knownCards() {
  static const std::vector<Card> cards = {
      {.id = "h100", .name = "H100", .calibrated = true},
      {.id = "h200", .name = "H200", .calibrated = true},
      card("b200", "B200", 100, 148, 2048, 32, 228, 126),
      card("a100", "A100", 80, 108, 2048, 32, 164, 40),
      card("t4", "T4", 75, 40, 1024, 16, 64, 4),
      card("rtx3090", "RTX 3090", 86, 82, 1536, 16, 100, 6),
      card("rtx4090", "RTX 4090", 89, 128, 1536, 24, 100, 72),
      card("rtx5090", "RTX 5090", 120, 170, 1536, 24, 100, 96),
  };
  return cards;
}

const Card& findCard(std::string_view id) {
  const auto lowered = [](unsigned char letter) { return std::tolower(letter); };
  std::vector<Text> ids;
  for (const Card& known : knownCards()) {
    if (id.empty() || std::ranges::equal(id, known.id, {}, lowered)) return known;
    ids.emplace_back(verbatim(known.id));
  }
  throw Refusal(say("There is no card “%1”. Choose from %2.", id, joined(ids)), Culprit::Device);
}

}  // namespace warpglass
