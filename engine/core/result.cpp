#include "warpglass/result.h"

#include <algorithm>
#include <cmath>

namespace warpglass {
namespace {

std::optional<double> billionsPerSecond(const Timing& timing, double amount) {
  const double medianUs = timing.medianUs();
  if (timing.source != DeviceKind::Gpu || amount <= 0 || medianUs <= 0) return std::nullopt;
  return amount / medianUs / 1e3;
}

}  // namespace

Spread spreadOf(std::span<const double> samples) {
  if (samples.empty()) return {};
  // Selected, not sorted: the window asks this of a million repeated samples between two frames.
  std::vector<double> values(samples.begin(), samples.end());
  auto settled = values.begin();
  const auto quantile = [&](double fraction) {
    const double place = fraction * static_cast<double>(values.size() - 1);
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(settled, below, values.end());
    settled = below;
    const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, place - std::floor(place));
  };
  return {std::ranges::min(samples), quantile(0.25), quantile(0.5), quantile(0.75), std::ranges::max(samples)};
}

std::optional<double> Timing::gigabytesPerSecond() const { return billionsPerSecond(*this, work.bytes); }
std::optional<double> Timing::gigaflopsPerSecond() const { return billionsPerSecond(*this, work.flops); }

Text titleOf(Phase phase) {
  switch (phase) {
    case Phase::Connect: return say("Connect");
    case Phase::Compile: return say("Compile");
    case Phase::Inputs: return say("Make inputs");
    case Phase::Inspect: return say("Inspect");
    case Phase::Upload: return say("Upload");
    case Phase::Kernel: return say("Checked launch");
    case Phase::Download: return say("Download");
    case Phase::Reference: return say("Reference");
    case Phase::Compare: return say("Compare");
    case Phase::Sampling: return say("Timing samples");
    case Phase::Program: return say("Run the program");
    case Phase::Estimate: return say("Estimate the time");
  }
  return {};
}

ErrorLevel level::ofRatio(double errorOverTolerance) {
  if (errorOverTolerance == 0) return kExact;
  const float steps = std::ceil(kPerDoubling * std::log2(static_cast<float>(errorOverTolerance)));
  // Clamped on each side of the tolerance, so that rounding cannot carry a level across it.
  return static_cast<ErrorLevel>(errorOverTolerance <= 1
                                     ? std::clamp<float>(kAtTolerance + steps, kExact + 1, kAtTolerance)
                                     : std::clamp<float>(kAtTolerance + steps, kAtTolerance + 1, kFarOut));
}

double level::ratioOf(ErrorLevel level) {
  return level <= kExact ? 0 : std::exp2(static_cast<double>(level - kAtTolerance) / kPerDoubling);
}

const TensorInfo* Result::tensor(std::string_view name) const {
  const auto found = std::ranges::find(tensors, name, &TensorInfo::name);
  return found == tensors.end() ? nullptr : &*found;
}

const LaunchInfo* Result::launch() const {
  return mainLaunch >= 0 && mainLaunch < std::ssize(launches) ? &launches[mainLaunch] : nullptr;
}

}  // namespace warpglass
