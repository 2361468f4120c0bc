#include "stepping/block_state.h"

#include <algorithm>
#include <bit>

namespace warpglass::gui {
namespace {

std::uint32_t lanesOfWarp(const LaunchShape& shape, std::int64_t warp) {
  return ~std::uint32_t{0} >> (kWarpSize - std::min<std::int64_t>(shape.block.volume() - warp * kWarpSize, kWarpSize));
}

void applyTouch(const Touch& touch, int round, std::vector<BlockState::Element>& elements) {
  for (std::size_t i = 0; i < touch.indices.size(); ++i) {
    BlockState::Element& element = elements.at(touch.indices[i]);
    if (touch.direction == Direction::Load) {
      element.readTooEarly = element.storedInRound < 0;
    } else {
      element = {touch.values.at(i), round, false, element.raced};
    }
  }
  for (const std::int32_t index : touch.raced) elements.at(index).raced = true;
}

}  // namespace

BlockState::BlockState(const BlockTrace& trace, std::size_t step) {
  const TracedLaunch& launch = trace.launch;
  for (std::int64_t warp = 0; warp * kWarpSize < launch.shape.block.volume(); ++warp) {
    warps.push_back({.lanes = lanesOfWarp(launch.shape, warp)});
  }
  for (int buffer = 0; buffer < std::ssize(launch.buffers); ++buffer) {
    if (launch.buffers[buffer].space == MemorySpace::Shared)
      shared[buffer].resize(launch.buffers[buffer].tensor.elements());
  }
  for (std::size_t at = 0; at <= step; ++at) {
    const TraceStep& now = trace.steps.at(at);
    Warp& warp = warps.at(now.warp);
    warp = {now.line, warp.lanes, now.active, warp.waiting | now.arrived, warp.exited | now.exited};
    for (const Touch& touch : now.touches) {
      if (shared.contains(touch.buffer)) applyTouch(touch, barriersPassed, shared[touch.buffer]);
    }
    if (!now.releases || at == step) continue;
    ++barriersPassed;
    for (Warp& released : warps) released.waiting = 0;
    for (auto& [buffer, elements] : shared) {
      for (Element& element : elements) element.raced = false;
    }
  }
}

std::vector<int> barrierSteps(const BlockTrace& trace) {
  std::vector<int> steps;
  for (int step = 0; step < std::ssize(trace.steps); ++step) {
    if (trace.steps[step].releases) steps.push_back(step);
  }
  return steps;
}

int mostTellingStep(const BlockTrace& trace) {
  bool pastBarrier = false;
  int best = 0, bestRank = 0;
  for (int at = 0; at < std::ssize(trace.steps); ++at) {
    const TraceStep& step = trace.steps[at];
    const bool diverged = step.active != lanesOfWarp(trace.launch.shape, step.warp);
    int rank = diverged ? 2 : 0;
    for (const Touch& touch : step.touches) {
      const bool shared = trace.launch.buffers[touch.buffer].space == MemorySpace::Shared;
      const bool loads = touch.direction == Direction::Load;
      rank = std::max({rank, loads ? 0 : 1, diverged ? 3 : 0, shared && loads && pastBarrier ? 4 : 0,
                       touch.race ? 5 : 0, touch.race && touch.race->otherThread / kWarpSize != step.warp ? 6 : 0});
    }
    if (rank > bestRank) std::tie(best, bestRank) = std::pair(at, rank);
    pastBarrier = pastBarrier || step.releases;
  }
  return best;
}

int stepOf(const BlockTrace& trace, const std::optional<Selection::Step>& step) {
  if (!step) return mostTellingStep(trace);
  const int last = static_cast<int>(trace.steps.size()) - 1, index = std::max(step->number, 1) - 1;
  if (step->unit == Selection::Step::Unit::Line) return std::min(index, last);
  const std::vector<int> barriers = barrierSteps(trace);
  return index < std::ssize(barriers) ? barriers[index] : last;
}

}  // namespace warpglass::gui
