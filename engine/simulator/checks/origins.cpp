#include "simulator/checks/origins.h"

namespace warpglass::sim {
namespace {

/// Beyond this many, values that are combined all take the sources of the first.
constexpr std::size_t kMaxRows = 1 << 16;

Finding unsetVariable(const std::optional<Text>& name, const Text& who) {
  return {.message = name ? say("%1 is used by %2 before it has been given a value.", *name, who)
                          : say("A variable that was never given a value is used by %1.", who),
          .remedy = say("Give the variable or array a value where it is declared, as in float sum = 0.")};
}

std::optional<Text> registerName(const Declarations* source, const Origin& origin) {
  if (!source || !origin.function) return std::nullopt;
  const Function& function = *origin.function;
  for (const auto& [name, number] : function.registerNumbers) {
    if (function.registers[number].operand.offset != origin.registerOffset) continue;
    if (const auto variable = source->inRegister(function.name, name, origin.ptxLine)) return verbatim(variable->name);
  }
  return std::nullopt;
}

}  // namespace

void Origins::clear() {
  origins_.resize(1);
  rows_.resize(1);
  rowNumbers_.clear();
  known_.clear();
}

int Origins::note(const Warp& warp, int part, const Origin& origin) {
  const auto [found, isNew] = known_.try_emplace(
      {warp.instruction(), warp.site(), warp.warp(), part, origin.place.group}, origins_.size(), rows_.size());
  const auto [number, row] = found->second;
  if (isNew) {
    Origin& added = origins_.emplace_back(origin);
    added.line = warp.sourceLine();
    added.warp = warp.warp();
    added.ptxLine = warp.ptxLine();
    Sources& sources = rows_.emplace_back();
    for (int lane = 0; lane < kWarpSize; ++lane) sources[lane] = number * kWarpSize + lane;
  }
  Origin& kept = origins_[number];
  forEachLane(origin.lanes & ~kept.lanes, [&](int lane) { kept.offsets[lane] = origin.offsets[lane]; });
  kept.lanes |= origin.lanes;
  return row;
}

int Origins::numberOf(const Sources& sources) {
  if (const auto found = rowNumbers_.find(sources); found != rowNumbers_.end()) return found->second;
  if (rows_.size() >= kMaxRows) return 0;
  rows_.push_back(sources);
  return rowNumbers_[sources] = static_cast<int>(rows_.size()) - 1;
}

int Origins::combine(const Shadow& first, const Shadow& second) {
  if (first.unset == 0) return second.sources;
  const LaneMask added = second.unset & ~first.unset;
  if (added == 0 || first.sources == second.sources || rows_.size() >= kMaxRows) return first.sources;
  Sources both{};
  forEachLane(first.unset, [&](int lane) { both[lane] = rows_[first.sources][lane]; });
  forEachLane(added, [&](int lane) { both[lane] = rows_[second.sources][lane]; });
  return numberOf(both);
}

Finding Origins::describeMemory(const Origin& origin, int lane, const Text& who) const {
  const Launch& launch = report_.launch();
  Place place = origin.place;
  place.offset = origin.offsets[lane];
  if (place.space == Space::Local) {
    const Declarations* source = launch.options.declarations;
    const auto variable = source ? source->local(origin.function->name, place.offset) : std::nullopt;
    return unsetVariable(
        variable ? std::optional(elementName(*variable, place.offset - variable->offset)) : std::nullopt, who);
  }
  return findingAt(
      launch, place, {}, say("%1 is read by %2 before any thread has written it.", elementName(launch, place), who),
      place.space == Space::Shared
          ? say("Shared memory starts with arbitrary values. Write every element that will be read, with zero where "
                "there is no data, and then call __syncthreads().")
          : say("Global memory starts with arbitrary values. If the kernel adds to %1 or scales it, give it zeros "
                "first: with the fill “zeros” in an experiment, or cudaMemset in a program. If %1 is an input, copy "
                "all of it to the device.",
                bufferName(launch, place)));
}

Finding Origins::describe(const Origin& origin, int lane, const Text& who) const {
  if (origin.kind == Origin::Kind::Memory) return describeMemory(origin, lane, who);
  if (origin.kind == Origin::Kind::Register) {
    return unsetVariable(registerName(report_.launch().options.declarations, origin), who);
  }
  return {.message = say("A shuffle gives %1 an arbitrary value, since lane %2 has exited or takes no part in it.", who,
                         origin.offsets[lane]),
          .remedy = say("Keep all 32 lanes in the shuffle, and give those without data a value that changes nothing, "
                        "such as 0 for a sum. Or use the result only where the other lane has data.")};
}

void Origins::report(const Warp& warp, const Shadow& value, LaneMask lanes) {
  lanes &= value.unset;
  if (lanes == 0) return;
  const Source source = rows_[value.sources][firstLane(lanes)];
  const Origin& origin = origins_[source / kWarpSize];
  const SourceLine here = warp.sourceLine(), line = source != 0 ? origin.line : here;
  report_.add({FindingKind::Uninitialized, line, {}, origin.place.space, origin.place.group}, std::popcount(lanes),
              [&] {
                const int lane = source != 0 ? static_cast<int>(source % kWarpSize) : firstLane(lanes);
                const ThreadId thread = report_.thread(source != 0 ? origin.warp : warp.warp(), lane);
                Finding finding = describe(origin, lane, report_.launch().describe(thread));
                finding.threads = {thread};
                report_.launch().locate(finding, line, here != line ? here : SourceLine{});
                return finding;
              });
}

}  // namespace warpglass::sim
