#include "estimate/handovers.h"

#include <bit>
#include <utility>

namespace warpglass::estimate {

void Handovers::add(const sim::Access& access, const Source& source, const SourceLines& lines) {
  if (lines.spinning.empty()) return;
  if (std::exchange(block_, source.block) != source.block) {
    wait_.reset();
    published_ = false;
  }
  const std::uint64_t address = access.allocation->address + access.offsets[std::countr_zero(access.lanes)];
  const int line = lines.at(source.ptxLine);
  if (lines.spinning.contains(line)) {
    if (written_.contains(address) && !published_) wait_ = Wait{address, source.ptxLine};
    return;
  }
  if (access.kind == sim::AccessKind::Load) return;
  const bool isNew = written_.insert(address).second;
  if (wait_ && (isNew || address == wait_->address)) {
    Chain& chain = chains_[isNew ? 0 : address];
    chain = {wait_->ptxLine, source.ptxLine, chain.links + 1};
    wait_.reset();
  } else if (isNew) {
    published_ = true;
  }
}

std::optional<Chain> Handovers::longest(std::size_t blocks, double scale) const {
  Chain longest;
  for (const auto& [address, chain] : chains_) longest = chain.links > longest.links ? chain : longest;
  // A lock that few of the blocks took is one of many.
  if (longest.links == 0 || 2 * longest.links < static_cast<double>(blocks)) return std::nullopt;
  longest.links *= scale;
  return longest;
}

}  // namespace warpglass::estimate
