// How `tuned` chooses for f32: it counts the instructions and bytes that each method and tile would spend on the layer.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/host_buffer.h"
#include "operations/conv_f32.h"

namespace warpglass::operations::conv_rungs {
namespace {
namespace f32_choice {

using std::int64_t;

constexpr std::array<ProductTile, 8> kTiles{{{128, 128, 8, 8, 1, 8, 3, 2},
                                             {128, 64, 8, 8, 1, 16, 3, 3},
                                             {64, 128, 8, 8, 1, 8, 4, 4},
                                             {64, 64, 8, 8, 2, 8, 3, 3},
                                             {64, 64, 8, 8, 4, 8, 3, 2},
                                             {32, 256, 8, 8, 1, 8, 3, 3},
                                             {32, 128, 8, 8, 2, 8, 3, 3},
                                             {32, 64, 8, 8, 4, 8, 3, 3}}};
constexpr std::array<int64_t, 14> kSliceCounts{1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 48, 64};

// Times are in cycles. They and the costs of instructions below were fitted to measurements on Hopper.
constexpr double kLaunchCycles = 4900, kMemoryCycles = 900;
constexpr double kBytesPerCycle = 15;  ///< For each multiprocessor.

double real(int64_t value) { return static_cast<double>(value); }

struct Work {
  int64_t blocks = 0, threads = 0, resident = 0;  ///< `resident` blocks fit a multiprocessor.
  double instructions = 0;                        ///< Of each thread.
  double waits = 0;                               ///< The time that a block waits for memory.
  double elements = 0;                            ///< Read or written.
};

class Chooser {
 public:
  Chooser(const ConvCall& call, const DeviceInfo& device) : call_(call), device_(device) {}

  std::optional<F32Method> choose() {
    if (!againstGathered(call_)) weighGathered();
    // Sliding reads x again for every few filters, and waits for each channel.
    const bool slides = !best_ || call_.c / call_.groups <= 32 || call_.k / call_.groups < 32;
    for (const int64_t run : {1, 2, 4, 8}) {
      if (slides && !againstSliding(call_, run)) weighSliding(run);
    }
    for (const int64_t points : {4, 6, 8}) {
      const int64_t side = points - call_.r + 1;
      if (side >= 2 && side <= 4 && !againstWinograd(call_, points) && roundsLikeASum(call_, points))
        weighWinograd(points);
    }
    return best_;
  }

 private:
  void weighGathered() {
    for (const ProductTile& tile : kTiles) {
      for (const int64_t slices : kSliceCounts) {
        if (fits(tile) && allows(slices, termsOf(call_) / tile.terms()))
          offer(Gathered{tile, slices}, productCycles(call_, tile, slices) + sumCycles(slices));
      }
    }
  }

  void weighSliding(int64_t run) {
    const int64_t channels = call_.c / call_.groups;
    for (const int64_t filters : {1, 4, 8, 16}) {
      for (const int64_t slices : kSliceCounts) {
        const Sliding method{run, filters, divideUp(channels, divideUp(channels, slices))};
        if (run * filters <= 64 && allows(slices, channels))
          offer(method, slidingCycles(method) + sumCycles(method.slices));
      }
    }
  }

  void weighWinograd(int64_t points) {
    const ConvCall product = atPoints(call_, points);
    if (!hasRoomFor(operandsOf(product) + outputsOf(product))) return;
    const double transforms =
        passCycles(operandsOf(call_) + operandsOf(product)) + passCycles(outputsOf(product) + outputsOf(call_));
    for (const ProductTile& tile : kTiles) {
      if (fits(tile)) offer(Winograd{points, tile}, transforms + productCycles(product, tile, 1));
    }
  }

  void offer(const F32Method& method, double cycles) {
    if (cycles >= bestCycles_) return;
    best_ = method;
    bestCycles_ = cycles;
  }

  bool fits(const ProductTile& tile) const { return tile.sharedBytes() <= device_.limits.sharedBytesPerBlock; }
  bool allows(int64_t slices, int64_t parts) const {
    return slices == 1 || (slices <= parts && hasRoomFor(slices * outputsOf(call_)));
  }
  /// Scratch memory must not be what makes a layer too large for the device.
  bool hasRoomFor(int64_t elements) const {
    const int64_t roomBytes = std::min(device_.memoryBytes / 2, hostMemoryBytes() / 4);  // The host has two copies.
    return elements <= kMaxElements && 4 * (operandsOf(call_) + outputsOf(call_) + elements) <= roomBytes;
  }
  static int64_t operandsOf(const ConvCall& call) {
    return int64_t{call.n} * call.c * call.h * call.w + call.k * termsOf(call);
  }

  double productCycles(const ConvCall& call, const ProductTile& tile, int64_t slices) const {
    const double sums = real(tile.threadFilters * tile.threadPixels);
    const double loads = real(tile.threadFilters + tile.threadPixels) / 4;
    const double share = real(tile.terms()) / real(tile.threads());
    const double copies = share * (9 * real(tile.filters) + (loadsQuads(call) ? 1 : 14) * real(tile.pixels));
    // Unaligned rows of x are slow to fetch, and only a filter's other taps find them cached.
    const double fetching = hasPlanesOfQuads(call) ? 0 : 48 * share * real(tile.pixels) / (call.r * call.s);
    const double perStage = std::max(real(tile.steps) * (1.1 * sums + 2.5 * loads) + copies + 6, fetching);
    const int64_t stages = divideUp(divideUp(termsOf(call), slices), tile.terms());
    const int64_t fitting = std::max<int64_t>(1, device_.limits.sharedBytesPerMultiprocessor / tile.sharedBytes());
    return cyclesOf({.blocks = tile.countIn(call) * slices,
                     .threads = tile.threads(),
                     .resident = std::min(tile.blocksPerMultiprocessor, fitting),
                     .instructions = real(stages) * perStage + 1000 + 4 * sums,
                     .waits = kMemoryCycles,
                     .elements = real(operandsOf(call) + slices * outputsOf(call))});
  }

  double slidingCycles(const Sliding& method) const {
    const double sums = real(method.run * method.filters), rows = real(rowsUnder(call_, method.run));
    const double weightLoads = real(call_.r * divideUp(method.filters, 4));
    const double issued = 1.2 * sums * call_.r + weightLoads + 4.4 * rows + 6;
    // The four schedulers share one path to L1 and shared memory.
    const double loaded = 4 * (weightLoads + rows * (1 + std::min(call_.strideW, 8)));
    const double channels = real(divideUp(call_.c / call_.groups, method.slices));
    return cyclesOf({.blocks = method.blocksIn(call_) * method.slices,
                     .threads = Sliding::kThreads,
                     .resident = method.blocksPerMultiprocessor(),
                     .instructions = channels * call_.s * std::max(issued, loaded) + 20 + 4.5 * sums,
                     .waits = kMemoryCycles * (1 + 0.28 * channels),
                     .elements = real(operandsOf(call_) + method.slices * outputsOf(call_))});
  }

  double sumCycles(int64_t slices) const { return slices == 1 ? 0 : passCycles((slices + 1) * outputsOf(call_)); }

  /// A launch that only moves data.
  double passCycles(int64_t elements) const { return kLaunchCycles + movingCycles(real(elements)); }
  double movingCycles(double elements) const { return 4 * elements / kBytesPerCycle / device_.limits.multiprocessors; }

  double cyclesOf(const Work& work) const {
    const int64_t inTurn = divideUp(work.blocks, device_.limits.multiprocessors);
    const double together = real(std::min(inTurn, work.resident));
    const double warps = real(work.threads) / 128;  // Of one block, for each scheduler.
    // Each further warp fills some of the cycles in which the others stall.
    const double issuing = real(inTurn) * warps * work.instructions * (1 + 0.28 / (together * warps));
    const double waiting = work.waits * (1 + (real(inTurn) / together - 1) / together);
    const double computing = issuing + waiting, moving = movingCycles(work.elements);
    return kLaunchCycles + std::cbrt(std::pow(computing, 3) + std::pow(moving, 3));
  }

  const ConvCall& call_;
  const DeviceInfo& device_;
  std::optional<F32Method> best_;
  double bestCycles_ = std::numeric_limits<double>::infinity();
};

}  // namespace f32_choice
}  // namespace

std::optional<F32Method> quickestMethod(const ConvCall& call, const DeviceInfo& device) {
  if (device.limits.computeCapability < kAmpere) return std::nullopt;
  return f32_choice::Chooser(call, device).choose();
}

}  // namespace warpglass::operations::conv_rungs
