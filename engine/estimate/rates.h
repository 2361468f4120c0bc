// How fast a card's parts are. docs/estimates.md says how each figure is found.
#pragma once

#include <map>

#include "warpglass/card.h"
#include "warpglass/requests.h"

namespace warpglass::estimate {

constexpr int kSchedulers = 4;  ///< In a multiprocessor.

/// Times are in a multiprocessor's cycles unless they are named otherwise.
struct Rates {
  double clockGhz = 0;

  double launchUs = 0;
  double blockStartNs = 0;             ///< Between any two blocks of the card.
  double warpStart = 0;                ///< Between two warps of one multiprocessor.
  double blockTurn = 0;                ///< From a block's end to the start of the next in its place.
  double storeDrain = 0;               ///< Until a store no longer holds its block.
  double fetch = 0;                    ///< For an instruction that this multiprocessor has not run before.
  double branch = 0, branchIssue = 0;  ///< What taking one costs the warp, and its scheduler.
  double barrier = 0, barrierWarp = 0, fence = 0;

  // For which one warp's instruction holds its scheduler's pipe.
  double f32 = 0, half = 0, f64 = 0, integer = 0, multiply = 0, wideMultiply = 0, special = 0;
  double tensor = 0;     ///< For 16×8×16 in 16 bits.
  double tensorF64 = 0;  ///< For 8×8×4.

  // For which a request holds the multiprocessor's port.
  double pass = 0, tag = 0, shuffle = 0, sharedAtomic = 0, sharedSwap = 0, constant = 0;

  double specialLatency = 0, shuffleLatency = 0, sharedLatency = 0, swapLatency = 0, constantLatency = 0;
  double l1Latency = 0, atomicLatency = 0;
  /// The shortest, and the mean of a random wait that is added to it.
  double l2Latency = 0, l2Spread = 0, dramLatency = 0, dramSpread = 0;
  double dramCrowding = 0;  ///< Added when DRAM is always busy.

  // Between one multiprocessor and L2.
  double portReadSector = 0, portReadLine = 0, portWriteSector = 0, portWriteLine = 0;
  // The whole of L2, in picoseconds. A request for a line costs the greater of its sectors and its line.
  double l2ReadSectorPs = 0, l2ReadLinePs = 0, l2WriteSectorPs = 0, l2WriteLinePs = 0, l2AtomicSectorPs = 0;
  double atomicTurnNs = 0;  ///< For one slice of L2.
  double floatTurnNs = 0;   ///< For one sector, whose sums must each wait for the last.
  double l2KeptMb = 0;      ///< So much can be read again without a miss.
  double l2DirtyMb = 0;     ///< So much that was written is still there when a kernel ends.

  double dramReadGbs = 0, dramWriteGbs = 0;
  double dramTurnShare = 0;  ///< Added to the lesser of reading and writing, for changing between them.
  double dramLonelyPs = 0;   ///< For 64 bytes with no neighbours.

  double copyUs = 0, pinnedGbs = 0, pageableUploadGbs = 0, pageableDownloadGbs = 0;
  double nextLaunchUs = 0;  ///< What an empty kernel adds to a stream that has work.
  double hostCallUs = 0;

  WARPGLASS_FIELDS(clockGhz, launchUs, blockStartNs, warpStart, blockTurn, storeDrain, fetch, branch, branchIssue,
                   barrier, barrierWarp, fence, f32, half, f64, integer, multiply, wideMultiply, special, tensor,
                   tensorF64, pass, tag, shuffle, sharedAtomic, sharedSwap, constant, specialLatency, shuffleLatency,
                   sharedLatency, swapLatency, constantLatency, l1Latency, atomicLatency, l2Latency, l2Spread,
                   dramLatency, dramSpread, dramCrowding, portReadSector, portReadLine, portWriteSector, portWriteLine,
                   l2ReadSectorPs, l2ReadLinePs, l2WriteSectorPs, l2WriteLinePs, l2AtomicSectorPs, atomicTurnNs,
                   floatTurnNs, l2KeptMb, l2DirtyMb, dramReadGbs, dramWriteGbs, dramTurnShare, dramLonelyPs, copyUs,
                   pinnedGbs, pageableUploadGbs, pageableDownloadGbs, nextLaunchUs, hostCallUs)

  double usOf(double cycles) const { return cycles / clockGhz / 1e3; }
};

const Rates& ratesOf(const Card& card);
Roofs roofsOf(const Card& card);

/// As the files in cards/ hold them: a line for each, with its name and value.
Rates parseRates(std::string_view text);
std::map<std::string_view, double*> namedRates(Rates& rates);

}  // namespace warpglass::estimate
