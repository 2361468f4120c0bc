// measure_times LIST CARD [--transfers]: times each experiment of the list on the GPU, as `warpglass-cli run` does.
#include <fmt/core.h>

#include "core/stopwatch.h"
#include "estimate/timed_list.h"
#include "gpu/event_timer.h"
#include "run/preparation.h"
#include "warpglass/requests.h"

namespace warpglass {
namespace {

constexpr DeviceChoice::Kind kOnGpu = DeviceChoice::Kind::Gpu;

void printTime(std::string_view name, double us) {
  fmt::print("{} {:.3f}\n", name, us);
  std::fflush(stdout);
}

/// What a program meets besides its kernels. Each time has the name of the rate that follows from it.
void measureTransfers(const DeviceInfo& device) {
  constexpr std::int64_t kBytes = testing::kLargeCopyBytes, kLaunches = 200;
  const gpu::Stream stream = gpu::makeStream();
  gpu::EventTimer timer(device, stream.get(), {});
  const gpu::DeviceMemory there = gpu::allocate(kBytes, {});
  const gpu::PinnedMemory pinned = gpu::allocatePinned(kBytes);
  std::vector<std::byte> pageable(kBytes);
  const auto timeCopy = [&](std::string_view name, std::byte* to, const std::byte* from, std::int64_t bytes) {
    const auto copy = [&] { gpu::copyAsync(to, from, bytes, stream.get()); };
    printTime(name, timer.typicalTime(copy, copy, {.cache = Cache::Warm, .holdStream = false}, {}));
  };
  timeCopy("copyUs", there.get(), pinned.get(), 4);
  timeCopy("pinnedGbs", there.get(), pinned.get(), kBytes);
  timeCopy("pageableUploadGbs", there.get(), pageable.data(), kBytes);
  timeCopy("pageableDownloadGbs", pageable.data(), there.get(), kBytes);

  const gpu::LoadedCode code(*gpu::measuringKernels(device, {}));
  cudaKernel_t kernel = code.kernel("multiplyAdd", device);
  std::vector<double> callsUs;
  const auto launchMany = [&] {
    const Stopwatch stopwatch;
    for (int i = 0; i < kLaunches; ++i) gpu::launchWith(kernel, {}, stream.get(), there.get(), 1.0F, 0);
    callsUs.push_back(stopwatch.microseconds() / kLaunches);
  };
  launchMany();
  printTime("nextLaunchUs", timer.typicalTime({}, launchMany, {.cache = Cache::Warm}, {}) / kLaunches);
  printTime("hostCallUs", spreadOf(callsUs).median);
}

void measureList(std::vector<testing::Listed> list) {
  const std::unique_ptr<Engine> engine = makeLocalEngine();
  for (auto& [name, experiment] : list) {
    experiment.device = {kOnGpu};
    experiment.inspect = Inspect::Off;
    experiment.samples = 21;
    try {
      const Result result = engine->ask(Run{experiment}, {});
      if (result.timing.samplesUs.empty()) throw Refusal(result.summary);
      printTime(name, result.timing.medianUs());
    } catch (const Refusal& refusal) {
      fmt::print("# {}: {}\n", name, refusal.what());
    }
  }
}

}  // namespace
}  // namespace warpglass

int main(int count, char** given) try {
  using namespace warpglass;
  if (count < 3) throw std::invalid_argument("Usage: measure_times LIST CARD [--transfers]");
  std::vector<testing::Listed> list = testing::readList(given[1]);
  const DeviceInfo device = resolveDevice({kOnGpu});
  if (const Card& card = findCard(given[2]); device.card != card.id) {
    throw std::invalid_argument(fmt::format("The GPU is {}, and not the card {}.", device.name, card.name));
  }
  fmt::print("# Microseconds, measured on {} at {} MHz with CUDA {}.\n", device.name, device.clockMhz,
             device.versions.runtime);
  measureList(std::move(list));
  if (count > 3) measureTransfers(device);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
