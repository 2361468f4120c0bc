#include "estimate/requests.h"

#include <algorithm>
#include <bit>

#include "simulator/warp.h"

namespace warpglass::estimate {
namespace {

using sim::forEachLane;
using sim::kBankBytes;
using sim::kSharedBanks;

constexpr std::int64_t kFrameWords = 1 << 17;
using Offsets = std::array<std::int64_t, kWarpSize>;

/// The most distinct words that the lanes need of one bank.
int deepestBank(const Offsets& offsets, sim::LaneMask lanes, int bytes) {
  std::array<std::array<std::int64_t, kWarpSize>, kSharedBanks> words;
  std::array<int, kSharedBanks> depths{};
  int deepest = 0;
  forEachLane(lanes, [&](int lane) {
    const std::int64_t word = (offsets[lane] & -bytes) / kBankBytes;
    auto& bank = words[word % kSharedBanks];
    int& depth = depths[word % kSharedBanks];
    if (std::find(bank.begin(), bank.begin() + depth, word) == bank.begin() + depth) bank[depth++] = word;
    deepest = std::max(deepest, depth);
  });
  return deepest;
}

/// A pass gives each lane 4 bytes, or from shared memory each pair of lanes 8 where neighbours want the same.
int passesOf(const Offsets& offsets, sim::LaneMask lanes, int bytes, bool mayPair) {
  const auto inPairs = [&](int distance) {
    bool same = true;
    forEachLane(lanes, [&](int lane) {
      same &= (lanes >> (lane ^ distance) & 1) == 0 || offsets[lane] == offsets[lane ^ distance];
    });
    return same;
  };
  int phases = std::max(1, bytes / kBankBytes);
  if (phases > 1 && mayPair && (inPairs(1) || inPairs(2))) phases /= 2;
  const int each = kWarpSize / phases;
  int passes = 0;
  for (int first = 0; first < kWarpSize; first += each) {
    passes += deepestBank(offsets, lanes & (sim::kAllLanes >> (kWarpSize - each) << first), bytes);
  }
  return passes;
}

int lanesAt(const Offsets& offsets, sim::LaneMask lanes, std::int64_t offset) {
  int count = 0;
  forEachLane(lanes, [&](int lane) { count += offsets[lane] == offset ? 1 : 0; });
  return count;
}

int mostAtOneAddress(const Offsets& offsets, sim::LaneMask lanes) {
  int most = 0;
  forEachLane(lanes, [&](int lane) { most = std::max(most, lanesAt(offsets, lanes, offsets[lane])); });
  return most;
}

int mostInOneBank(const Offsets& offsets, sim::LaneMask lanes) {
  std::array<int, kSharedBanks> counts{};
  forEachLane(lanes, [&](int lane) { ++counts[offsets[lane] / kBankBytes % kSharedBanks]; });
  return std::ranges::max(counts);
}

Request sharedRequest(const sim::Access& access, sim::LaneMask lanes, const Site& site) {
  const auto request = [](Request::Kind kind, int passes, int rounds = 1) {
    return Request{kind, static_cast<std::uint8_t>(rounds), static_cast<std::uint16_t>(passes)};
  };
  if (access.kind != sim::AccessKind::Atomic) {
    const int bytes = std::min(std::max(access.bytes, site.bytes), 16);
    return request(Request::Kind::Shared, passesOf(access.offsets, lanes, bytes, access.kind == sim::AccessKind::Load));
  }
  if (site.counts || site.gathers) {
    return request(Request::Kind::Shared, deepestBank(access.offsets, lanes, access.bytes));
  }
  const int passes = mostInOneBank(access.offsets, lanes);
  if (!site.swaps) return request(Request::Kind::SharedAtomic, passes);
  return request(Request::Kind::SharedSwap, passes, mostAtOneAddress(access.offsets, lanes));
}

Request constantRequest(const sim::Access& access, sim::LaneMask lanes) {
  Request request{Request::Kind::Constant};
  forEachLane(lanes, [&](int lane) {
    request.passes += lanesAt(access.offsets, lanes & ((1U << lane) - 1), access.offsets[lane]) == 0 ? 1 : 0;
  });
  return request;
}

void countTurns(const sim::Access& access, sim::LaneMask lanes, const Site& site, std::span<Touch> touches) {
  const bool gathered = site.gathers && mostAtOneAddress(access.offsets, lanes) == std::popcount(lanes);
  while (lanes != 0) {
    const std::int64_t offset = access.offsets[std::countr_zero(lanes)];
    sim::LaneMask together = 0;
    forEachLane(lanes, [&](int lane) {
      if (access.offsets[lane] / kSectorBytes == offset / kSectorBytes) together |= 1U << lane;
    });
    std::ranges::find(touches, offset / kLineBytes, &Touch::line)->turns +=
        gathered ? 1 : mostAtOneAddress(access.offsets, together);
    lanes &= ~together;
  }
}

}  // namespace

Request requestOf(const sim::Access& access, const Site& site, int buffer, std::vector<Touch>& touches) {
  const sim::LaneMask lanes = access.lanes & ~access.faulty;
  if (lanes == 0) return {};
  if (access.space == sim::Space::Shared) return sharedRequest(access, lanes, site);
  if (access.space == sim::Space::Constant) return constantRequest(access, lanes);

  const bool loads = access.kind == sim::AccessKind::Load;
  Request request{.kind = access.kind == sim::AccessKind::Atomic ? Request::Kind::Atomic
                          : !loads                               ? Request::Kind::Store
                          : site.skipsL1                         ? Request::Kind::LoadPastL1
                                                                 : Request::Kind::Load,
                  .firstTouch = static_cast<std::uint32_t>(touches.size())};
  const auto touch = [&](std::int64_t offset) {
    const auto line = static_cast<std::uint32_t>(offset / kLineBytes);
    std::size_t at = touches.size();
    while (at > request.firstTouch && touches[at - 1].line != line) --at;
    Touch& found = at > request.firstTouch ? touches[at - 1]
                                           : touches.emplace_back(Touch{line, static_cast<std::uint16_t>(buffer)});
    found.sectors |= 1U << (offset % kLineBytes / kSectorBytes);
  };
  if (access.space == sim::Space::Local) {
    // The same word of all the lanes makes one line, in which each lane has a bank of its own.
    request.passes = static_cast<std::uint16_t>(divideUp(access.bytes, kBankBytes));
    for (int word = 0; word < request.passes; ++word) {
      forEachLane(lanes, [&](int lane) {
        touch((access.buffer * kFrameWords + access.offsets[lane] / kBankBytes + word) * kLineBytes +
              std::int64_t{lane} * kBankBytes);
      });
    }
  } else {
    request.passes = static_cast<std::uint16_t>(passesOf(access.offsets, lanes, std::min(access.bytes, 16), false));
    forEachLane(lanes, [&](int lane) { touch(access.offsets[lane]); });
  }
  request.touches = static_cast<std::uint32_t>(touches.size()) - request.firstTouch;
  if (request.kind == Request::Kind::Atomic) {
    countTurns(access, lanes, site, std::span(touches).subspan(request.firstTouch));
  }
  return request;
}

}  // namespace warpglass::estimate
