#include "simulator/lockstep/registers.h"

#include "simulator/lanes.h"

namespace warpglass::sim {
namespace {

constexpr std::size_t kMaxComponents = 8;

void blendRows(WarpRows to, WarpRows from, Width width, const Group& group) {
  forEachLane(group.partial, [&](int warp) { copyRow(to.of(warp), from.of(warp), width, group.lanes[warp]); });
}

}  // namespace

// A frame here is the script's registers, a spare row, the rows of Bank::Thread, and then its memory. The
// common frame comes before those of the warps.
BlockRegisters::BlockRegisters(const Script& script, const Function& kernel, std::span<Warp> warps,
                               bool eachWarpIsWatched)
    : script_(script),
      kernel_(kernel),
      warps_(warps),
      allWarps_(~WarpMask{0} >> (kWarpSize - warps.size())),
      eachWarpIsWatched_(eachWarpIsWatched),
      frames_(warps.size()),
      lastOffsets_(script.steps.size()) {
  const std::size_t threadRows = script.registerBytes + kWideRowBytes;
  const std::size_t memory = threadRows + namesOf(ThreadRow{}).size() * kNarrowRowBytes;
  const std::size_t memoryBytes = roundUp(kernel.memoryBytes, 4) * kWarpSize;
  // Five lines beyond a whole number of pages, the warps' rows of one register fall in different sets of the cache.
  stride_ = roundUp(static_cast<std::int64_t>(memory + memoryBytes), 4096) + 5 * sizeof(CacheLine);
  storage_ = std::make_unique_for_overwrite<CacheLine[]>((warps.size() + 1) * stride_ / sizeof(CacheLine));
  const WarpRows all{reinterpret_cast<std::byte*>(storage_.get()) + stride_, stride_};
  spare_ = {all.first + script.registerBytes, stride_};
  for (const Width width : {Width::Predicate, Width::Narrow, Width::Wide}) {
    copiers_[static_cast<int>(width)] = glue::copy(width).block;
  }

  Group everyLane{.warps = allWarps_, .whole = true};
  everyLane.lanes.fill(kAllLanes);
  for (Warp& warp : warps) {
    Frame& frame = frames_[warp.warp()];
    frame.function = &kernel;
    frame.stackBytes = stackBytesOf(kernel);
    frame.registers = all.of(warp.warp());
    frame.memory = frame.registers + memory;
    std::memset(frame.memory, 0, memoryBytes);
    warp.enter(frame);
  }
  for (const Operand& operand : script.places) {
    Place& place = places_.emplace_back(Place{.width = operand.width});
    if (operand.bank != Bank::Frame && operand.bank != Bank::Thread) {
      place.rows = {warps[0].row(operand), 0};
      continue;
    }
    place.own = {all.first + operand.offset + (operand.bank == Bank::Thread ? threadRows : 0), stride_};
    place.common = {place.own.first - stride_, 0};
    place.rows = place.own;
    if (operand.bank == Bank::Frame) continue;
    for (const Warp& warp : warps) std::memcpy(place.rows.of(warp.warp()), warp.row(operand), kNarrowRowBytes);
    gatherIfAlike(place);
  }
  // Both the common frame and the warps' own keep these results for good.
  for (const Step& step : script.prologue) {
    runHandler(step, everyLane, allWarps_);
    for (int i = 0; i < step.instruction->outputs; ++i) gatherIfAlike(places_[step.places[i]]);
  }
}

void BlockRegisters::beginBlock() {
  for (const int number : script_.zeroed) {
    Place& place = places_[number];
    assign(place, place.common);
    std::memset(place.rows.first, 0, rowBytes(place.width));
  }
  for (Warp& warp : warps_) {
    Frame& frame = frames_[warp.warp()];
    if (kernel_.localBytes > 0) std::memset(frame.memory, 0, roundUp(kernel_.localBytes, 4) * kWarpSize);
    warp.enter(frame);
  }
}

inline void BlockRegisters::copy(WarpRows to, const WarpRows& from, Width width, WarpMask warps) const {
  if (to.first != from.first) copiers_[static_cast<int>(width)](to, from, from, from, warps, {});
}

inline void BlockRegisters::spread(Place& place) {
  copy(place.own, place.rows, place.width, allWarps_);
  place.rows = place.own;
}

void BlockRegisters::gatherIfAlike(Place& place) {
  const std::size_t bytes = place.width == Width::Predicate ? sizeof(LaneMask) : rowBytes(place.width);
  for (int warp = 1; warp < std::ssize(warps_); ++warp) {
    if (std::memcmp(place.rows.of(warp), place.rows.first, bytes) != 0) return;
  }
  copy(place.common, place.rows, place.width, 1);
  place.rows = place.common;
}

void BlockRegisters::computeMasked(const Step& step, const Group& group) {
  static const auto kBlend = upToAvx2<blendRows>();
  const std::array<int, 4>& places = step.firstPlaces;
  Place& output = places_[places[0]];
  spread(output);
  output.patterns.known = 0;
  const auto computeInto = [&](WarpRows result, WarpMask warps) {
    step.handler(result, rows(places[1]), rows(places[2]), rows(places[3]), warps, step.instruction->modifiers);
  };
  if (group.warps != group.partial) computeInto(output.rows, group.warps & ~group.partial);
  if (group.partial == 0) return;
  computeInto(spare_, group.partial);
  kBlend(output.rows, spare_, output.width, group);
}

inline bool BlockRegisters::loadOnce(const Step& step, const Group& group) {
  const Instruction& instruction = *step.instruction;
  const int* places = step.places.data();
  const int outputs = instruction.outputs;
  LaneMask lanes = group.lanes[firstLane(group.warps)];
  if (lanes != kAllLanes) forEachLane(group.warps, [&](int warp) { lanes |= group.lanes[warp]; });
  std::array<const WarpRows*, kMaxComponents> values;
  for (int i = 0; i < outputs; ++i) values[i] = &places_[places[i]].common;
  Place& address = places_[places[outputs]];
  if (instruction.blockMover({warps_.data(), instruction, address.rows, address.patterns, values.data(), &lanes, 1,
                              true, lastOffsets_[&step - script_.steps.data()]}) != 0) {
    return false;
  }
  for (int i = 0; i < outputs; ++i) assign(places_[places[i]], *values[i]);
  return true;
}

void BlockRegisters::access(const Step& step, const Group& group) {
  const Instruction& instruction = *step.instruction;
  const int* places = step.places.data();
  const int outputs = instruction.outputs;
  const bool overwrites = step.overwrites || group.whole;
  Place& address = places_[places[outputs]];
  if (outputs > 0 && overwrites && address.rows.stride == 0 && !eachWarpIsWatched_ && loadOnce(step, group)) return;

  std::array<const WarpRows*, kMaxComponents> values;
  for (int i = 0; i < outputs; ++i) {
    if (!overwrites) spread(places_[places[i]]);
    values[i] = &places_[places[i]].own;
  }
  for (std::size_t i = 1; outputs == 0 && i < step.places.size(); ++i) values[i - 1] = &rows(places[i]);
  const WarpMask left =
      instruction.blockMover({warps_.data(), instruction, address.rows, address.patterns, values.data(),
                              group.lanes.data(), group.warps, overwrites, lastOffsets_[&step - script_.steps.data()]});
  if (left != 0) return runHandler(step, group, left);
  for (int i = 0; i < outputs; ++i) assign(places_[places[i]], *values[i]);
}

void BlockRegisters::runByWarps(const Step& step, const Group& group) {
  const Instruction& instruction = *step.instruction;
  const auto operands = std::span(step.places).first(instruction.operands.size());
  const auto outputs = operands.first(instruction.outputs), inputs = operands.subspan(instruction.outputs);
  const bool overwrites = step.overwrites || group.whole;
  if (instruction.pure && overwrites && std::ranges::all_of(inputs, [&](int each) { return rows(each).stride == 0; })) {
    Warp& warp = warps_[0];
    warp.setBank(Bank::Frame, frames_[0].registers - stride_);
    instruction.handler(warp, instruction, kAllLanes);
    warp.enter(frames_[0]);
    for (const int output : outputs) assign(places_[output], places_[output].common);
    return;
  }
  for (const int output : overwrites ? outputs.first(0) : outputs) spread(places_[output]);
  runHandler(step, group, group.warps);
}

void BlockRegisters::bringInputsHome(const Step& step, WarpMask warps) {
  const Instruction& instruction = *step.instruction;
  for (std::size_t i = instruction.outputs; i < instruction.operands.size(); ++i) {
    const Operand& input = instruction.operands[i];
    if (input.bank == Bank::Frame) copy(homeOf(input), rows(step.places[i]), input.width, warps);
  }
}

void BlockRegisters::runHandler(const Step& step, const Group& group, WarpMask warps) {
  const Instruction& instruction = *step.instruction;
  bringInputsHome(step, warps);
  for (int i = 0; step.guarded && i < instruction.outputs; ++i) {
    copy(homeOf(instruction.operands[i]), rows(step.places[i]), instruction.operands[i].width, warps);
  }
  forEachLane(warps, [&](int warp) { instruction.handler(warps_[warp], instruction, group.lanes[warp]); });
  for (int i = 0; i < instruction.outputs; ++i) {
    Place& output = places_[step.places[i]];
    assign(output, output.own);
    copy(output.rows, homeOf(instruction.operands[i]), output.width, warps);
  }
}

void BlockRegisters::lend(const Step& step, WarpMask warps) {
  bringInputsHome(step, warps);
  for (int i = 0; i < step.instruction->outputs; ++i) {
    Place& output = places_[step.places[i]];
    spread(output);
    output.patterns.known = 0;
  }
}

void BlockRegisters::takeBack() {
  for (const int place : script_.lasting) places_[place].patterns.known = 0;
  for (Warp& warp : warps_) warp.enter(frames_[warp.warp()]);
}

void BlockRegisters::giveUp(const Step* next, WarpMask warps) {
  for (const int place : script_.lasting) spread(places_[place]);
  // A shared row belongs to the register that was last written to it.
  taken_.clear();
  for (const Step* step = next; step != script_.steps.data() && step[-1].runBegin == next->runBegin;) {
    --step;
    for (int i = 0; i < step->instruction->outputs; ++i) {
      if (std::ranges::find(taken_, step->places[i]) != taken_.end()) continue;
      taken_.push_back(step->places[i]);
      const Operand& output = step->instruction->operands[i];
      copy(homeOf(output), rows(step->places[i]), output.width, warps);
    }
  }
}

}  // namespace warpglass::sim
