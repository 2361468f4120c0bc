#include "simulator/tally.h"

#include <algorithm>
#include <map>

#include "simulator/row_padding.h"

namespace warpglass::sim {
namespace {

// Advice is for what costs a real part of the time. Rows that merely straddle sectors stay below these.
constexpr int kWastefulSectorRatio = 2, kWastedSectorsPerRequest = 3;
constexpr double kConflictsPerRequest = 0.75;
constexpr double kScatteredShare = 0.25;
/// An arm shorter than this, with no access or call, becomes a select when it is optimised.
constexpr int kLongArm = 16;
constexpr int kMatrixRowAlignment = 16;  ///< What wmma and ldmatrix ask of each row.

/// Sorts, and returns how many distinct values now come first.
int keepDistinct(std::span<std::int64_t> values) {
  std::ranges::sort(values);
  return static_cast<int>(std::unique(values.begin(), values.end()) - values.begin());
}

double average(std::int64_t total, std::int64_t count) {
  const std::int64_t tenths = (10 * total + count / 2) / count;
  return static_cast<double>(tenths) / 10;
}

/// A guard cuts a row of threads in two places at most. More means that renumbering the threads would help.
bool isScattered(LaneMask lanes, LaneMask taken, LaneMask rowStarts) {
  int changes = 0, previous = -1;
  for (int lane = 0; lane < kWarpSize && changes < 3; ++lane) {
    if ((rowStarts & laneBit(lane)) != 0) changes = 0, previous = -1;
    if ((lanes & laneBit(lane)) == 0) continue;
    const int side = static_cast<int>(taken >> lane & 1);
    changes += previous >= 0 && side != previous;
    previous = side;
  }
  return changes >= 3;
}

/// Whether there is real work between a branch and the place where its two ways meet.
bool splitsRealWork(const std::vector<Instruction>& code, int branch) {
  std::array<int, 2> at{branch + 1, code[branch].edge.target};
  for (int length = 0; length < kLongArm && at[0] != at[1]; ++length) {
    int& lagging = code[at[0]].rank < code[at[1]].rank ? at[0] : at[1];
    const Instruction& instruction = code[lagging];
    const bool jumps = instruction.control == Control::Branch && !instruction.edge.loops;
    if (instruction.accessBytes != 0 || (instruction.control != Control::None && !jumps)) return true;
    lagging = jumps && !instruction.guarded ? instruction.edge.target : lagging + 1;
  }
  return at[0] != at[1];
}

}  // namespace

int sectorsOf(const Access& access) {
  std::array<std::int64_t, kWarpSize> sectors;
  std::size_t count = 0;
  forEachLane(access.lanes,
              [&](int lane) { sectors[count++] = access.offsets[lane] >> std::countr_zero<unsigned>(kSectorBytes); });
  return keepDistinct(std::span(sectors).first(count));
}

int conflictsOf(const Access& access) {
  const int phase = lanesPerPhase(access.bytes);
  int conflicts = 0;
  for (int first = 0; first < kWarpSize; first += phase) {
    // A wide access is aligned, so its first word stands for the rest.
    std::array<std::int64_t, kWarpSize> words;
    std::size_t count = 0;
    forEachLane(access.lanes & (kAllLanes >> (kWarpSize - phase) << first),
                [&](int lane) { words[count++] = access.offsets[lane] >> std::countr_zero<unsigned>(kBankBytes); });
    std::array<int, kSharedBanks> depths{};
    for (const std::int64_t word : std::span(words).first(keepDistinct(std::span(words).first(count)))) {
      ++depths[word & (kSharedBanks - 1)];
    }
    conflicts += std::max(0, std::ranges::max(depths) - 1);
  }
  return conflicts;
}

Tally::Tally(Report& report)
    : report_(report),
      code_(report.launch().program.code),
      steps_(code_.size() + 1),
      sites_(code_.size()),
      widestAccesses_(report.launch().entry.shared.size(), kBankBytes) {}

Tally::Site& Tally::siteAt(std::size_t index) {
  if (!sites_[index]) sites_[index] = std::make_unique<Site>();
  return *sites_[index];
}

Tally::Site& Tally::siteOf(const Warp& warp, const Instruction& instruction) {
  return siteAt(&warp.frame().siteOf(instruction) - code_.data());
}

void Tally::ran(const Warp& warp, const Instruction* first, const Instruction* last, LaneMask lanes) {
  const int active = std::popcount(lanes);
  if (warp.frame().function->foreign && warp.frame().site) {
    Counts& counts = siteOf(warp, *first).counts;
    const std::int64_t count = std::count_if(first, last + 1, [](const Instruction& each) { return !each.hidden; });
    counts.instructions += count;
    counts.activeLanes += count * active;
    return;
  }
  ran(first, last + 1, 1, active);
}

void Tally::branched(const Warp& warp, const Instruction& branch, LaneMask lanes, LaneMask taken) {
  Site& site = siteOf(warp, branch);
  ++site.counts.branches;
  if (taken == 0 || taken == lanes) return;
  ++site.counts.divergentBranches;
  if (!isScattered(lanes, taken, warp.rowStarts())) return;
  ++site.scatteredBranches;
  if (site.example) return;
  const int base = warp.warp() * kWarpSize, a = firstLane(taken), b = firstLane(lanes & ~taken);
  site.example = {report_.position(), base + std::min(a, b), base + std::max(a, b)};
}

void Tally::noteExample(Site& site, const Warp& warp, const Access& access) {
  const int first = firstLane(access.lanes);
  const auto clashes = [&](int lane) {
    const std::int64_t a = access.offsets[first], b = access.offsets[lane];
    if (access.space == Space::Global) return a / kSectorBytes != b / kSectorBytes;
    return a / kBankBytes != b / kBankBytes && (a / kBankBytes - b / kBankBytes) % kSharedBanks == 0;
  };
  int second = first;
  forEachLane(access.lanes, [&](int lane) { second = second == first && clashes(lane) ? lane : second; });
  const int base = warp.warp() * kWarpSize;
  site.example = {report_.position(), base + first, base + second, placeOf(warp.current(), access, first),
                  placeOf(warp.current(), access, second)};
}

void Tally::accessed(const Warp& warp, const Access& access) {
  const bool global = access.space == Space::Global, loads = access.kind == AccessKind::Load;
  if ((!global && access.space != Space::Shared) || access.buffer == kNoBuffer) return;
  Site& site = siteOf(warp, warp.current());
  Counts& counts = site.counts;
  if (!global) {
    const int alignment = warp.current().control == Control::Collective ? kMatrixRowAlignment : access.bytes;
    widestAccesses_[access.buffer] = std::max(widestAccesses_[access.buffer], alignment);
  }
  if (access.kind == AccessKind::Atomic) {
    ++counts.atomicRequests;
    return;
  }

  Pattern& pattern = site.pattern;
  const auto origin = static_cast<std::uint32_t>(access.offsets[firstLane(access.lanes)]);
  std::uint32_t changes =
      (pattern.lanes ^ access.lanes) | (pattern.bytes ^ access.bytes) | (pattern.space != access.space);
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const std::uint32_t distance = static_cast<std::uint32_t>(access.offsets[lane]) - origin;
    changes |= pattern.distances[lane] ^ distance;
    pattern.distances[lane] = distance;
  }
  if (changes != 0) {
    pattern.lanes = access.lanes;
    pattern.bytes = access.bytes;
    pattern.space = access.space;
    pattern.costs.fill(-1);
  }
  std::int8_t& cost = pattern.costs[origin % (global ? kSectorBytes : kBankBytes)];
  if (cost < 0) cost = static_cast<std::int8_t>(global ? sectorsOf(access) : conflictsOf(access));

  bool costly = cost > 0;
  if (global) {
    const int bytes = std::popcount(access.lanes) * access.bytes;
    const auto fewest = static_cast<int>(divideUp(bytes, kSectorBytes));
    ++(loads ? counts.globalLoadRequests : counts.globalStoreRequests);
    (loads ? counts.globalLoadSectors : counts.globalStoreSectors) += cost;
    (loads ? counts.globalLoadBytes : counts.globalStoreBytes) += bytes;
    site.fewestSectors += fewest;
    costly = cost >= kWastefulSectorRatio * fewest;
  } else {
    ++(loads ? counts.sharedLoadRequests : counts.sharedStoreRequests);
    (loads ? counts.sharedLoadConflicts : counts.sharedStoreConflicts) += cost;
    if (!site.sample || (costly && !site.sample->isCostly)) {
      site.sample = std::make_shared<const Sample>(Sample{costly, report_.position(), access});
    }
  }
  if (costly && !site.example && !warp.current().textured) noteExample(site, warp, access);
}

void Tally::merge(const Tally& other) {
  for (std::size_t i = 0; i < widestAccesses_.size(); ++i) {
    widestAccesses_[i] = std::max(widestAccesses_[i], other.widestAccesses_[i]);
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    steps_[i].executions += other.steps_[i].executions;
    steps_[i].lanes += other.steps_[i].lanes;
  }
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    if (!other.sites_[i]) continue;
    const Site& from = *other.sites_[i];
    Site& to = siteAt(i);
    to.counts += from.counts;
    to.fewestSectors += from.fewestSectors;
    to.scatteredBranches += from.scatteredBranches;
    if (from.example && (!to.example || from.example->position < to.example->position)) to.example = from.example;
    if (from.sample && (!to.sample || from.sample->precedes(*to.sample))) to.sample = from.sample;
  }
}

void Tally::addTo(Counters& counters) const {
  std::map<SourceLine, LineCounts> lines;
  Step running;
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    if (sites_[i]) lines[code_[i].line].counts += sites_[i]->counts;
    running = {running.executions + steps_[i].executions, running.lanes + steps_[i].lanes};
    if (running.executions == 0 || code_[i].hidden) continue;
    LineCounts& line = lines[code_[i].line];
    line.executions = std::max(line.executions, running.executions);
    line.counts.instructions += running.executions;
    line.counts.activeLanes += running.lanes;
  }
  for (auto& [source, line] : lines) {
    line.line = source.number;
    if (source.number > 0) line.file = report_.launch().program.files[source.file];
    counters.total += line.counts;
    if (source.number > 0) counters.lines.push_back(line);
  }
}

/// A padding must keep the widest access aligned, and must not cost the array's other accesses more than it saves.
Text Tally::bankRemedy(const Site& site) const {
  const Example& example = *site.example;
  const std::vector<std::int64_t> strides = declarationOf(report_.launch(), example.first).strides;
  const std::int64_t unit = widestAccesses_[example.first.buffer];
  const std::int64_t elementBytes = strides.empty() ? example.first.elementBytes : strides.back();
  const int lanesApart = std::max(1, example.secondThread - example.firstThread);
  const std::int64_t rowBytes = strides.size() > 1
                                    ? strides[strides.size() - 2]
                                    : std::abs(example.second.offset - example.first.offset) / lanesApart;
  std::vector<TypicalRequest> requests;
  for (const std::unique_ptr<Site>& each : sites_) {
    if (!each || !each->sample || each->sample->access.buffer != example.first.buffer) continue;
    requests.push_back({&each->sample->access, each->counts.sharedLoadRequests + each->counts.sharedStoreRequests});
  }
  // Neighbouring threads that are only a few words apart do not walk down the rows of anything.
  const bool hasRows = strides.size() > 1 || rowBytes > kMaxAccessBytes;
  const std::int64_t padding = hasRows ? bestRowPadding(requests, rowBytes, std::max(unit, elementBytes)) : 0;
  const Access& access = site.sample->access;
  if (padding == 0 || conflictsWithPadding(access, rowBytes, padding) >= conflictsOf(access)) {
    return say("Padding cannot help further here. Let consecutive threads use consecutive words.");
  }
  if (padding == elementBytes) {
    return say("Pad the array's rows by one element, or let consecutive threads use consecutive words.");
  }
  if (unit <= std::max<std::int64_t>(elementBytes, kBankBytes)) {
    return say("Pad the array's rows by %1 elements, or let consecutive threads use consecutive words.",
               padding / elementBytes);
  }
  return say(
      "Pad the array's rows by %1 elements, which keeps them aligned to %2 bytes, or let consecutive threads use "
      "consecutive words.",
      padding / elementBytes, unit);
}

void Tally::adviseOnAccess(SourceLine line, const Site& site) {
  const Launch& launch = report_.launch();
  const Counts& counts = site.counts;
  const Example& example = *site.example;
  const auto add = [&](FindingKind kind, std::int64_t requests, const Text& message, const Text& remedy) {
    report_.add({kind, line, {}, example.first.space, example.first.buffer, Severity::Advice}, requests, [&] {
      return findingAt(
          launch, example.first,
          {launch.thread(example.position, example.firstThread), launch.thread(example.position, example.secondThread)},
          message, remedy);
    });
  };
  const std::string name = bufferName(launch, example.first);

  if (example.first.space == Space::Global) {
    const std::int64_t requests = counts.globalLoadRequests + counts.globalStoreRequests;
    const std::int64_t sectors = counts.globalLoadSectors + counts.globalStoreSectors;
    const std::int64_t wasted = sectors - site.fewestSectors;
    if (sectors < kWastefulSectorRatio * site.fewestSectors || wasted < kWastedSectorsPerRequest * requests) return;
    const Text first = elementName(launch, example.first), second = elementName(launch, example.second);
    const double used = average(sectors, requests), needed = average(site.fewestSectors, requests);
    add(FindingKind::Uncoalesced, requests,
        counts.globalLoadRequests > 0
            ? say("A warp reads %1 sectors of %2 where %3 would do: its threads read places as far apart as %4 and %5.",
                  used, name, needed, first, second)
            : say("A warp writes %1 sectors of %2 where %3 would do: its threads write places as far apart as %4 and "
                  "%5.",
                  used, name, needed, first, second),
        say("Let consecutive threadIdx.x touch consecutive elements, or pass the data through a tile in shared "
            "memory."));
  } else if (example.first.space == Space::Shared) {
    const std::int64_t requests = counts.sharedLoadRequests + counts.sharedStoreRequests;
    const std::int64_t conflicts = counts.sharedLoadConflicts + counts.sharedStoreConflicts;
    if (static_cast<double>(conflicts) < kConflictsPerRequest * static_cast<double>(requests)) return;
    const double passes = average(conflicts, requests);
    add(FindingKind::BankConflict, requests,
        passes == 1 ? say("A warp's access to %1 takes an extra pass, because several of its threads need different "
                          "words of one bank.",
                          name)
                    : say("A warp's access to %1 takes %2 extra passes, because several of its threads need different "
                          "words of one "
                          "bank.",
                          name, passes),
        bankRemedy(site));
  }
}

void Tally::adviseOnBranch(SourceLine line, const Site& site) {
  const Launch& launch = report_.launch();
  if (static_cast<double>(site.scatteredBranches) < kScatteredShare * static_cast<double>(site.counts.branches)) return;
  report_.add({.kind = FindingKind::Divergence, .line = line, .severity = Severity::Advice},
              site.counts.divergentBranches, [&] {
                const ThreadId first = launch.thread(site.example->position, site.example->firstThread);
                const ThreadId second = launch.thread(site.example->position, site.example->secondThread);
                return Finding{
                    .message = say("This branch splits a warp in %1 of %2 cases, and the two sides run one after the "
                                   "other: %3 goes one way and %4 the other.",
                                   grouped(site.counts.divergentBranches), grouped(site.counts.branches),
                                   launch.describe(first), launch.describe(second)),
                    .remedy = say("Give the same case to neighbouring threads, so that whole warps go the same way."),
                    .threads = {first, second}};
              });
}

void Tally::advise() {
  const Options& options = report_.launch().options;
  for (std::size_t i = 0; i < sites_.size(); ++i) {
    if (!sites_[i] || !sites_[i]->example) continue;
    const Site& site = *sites_[i];
    if (site.example->first.buffer != kNoBuffer) {
      if (options.adviseOnMemory) adviseOnAccess(code_[i].line, site);
    } else if (options.adviseOnBranches && code_[i].control == Control::Branch &&
               splitsRealWork(code_, static_cast<int>(i))) {
      adviseOnBranch(code_[i].line, site);
    }
  }
}

}  // namespace warpglass::sim
