#include "simulator/checks/conflicts.h"

#include <algorithm>
#include <vector>

#include "simulator/checks/barrier_watch.h"

namespace warpglass::sim {
namespace {

using Group = Conflicts::Group;
using Role = Polls::Role;

bool bothWrite(const Conflict& conflict) { return writes(conflict.earlier.use()) && writes(conflict.later.use()); }

/// The writer, and then the other.
std::pair<Stamp, Stamp> writerFirst(const Conflict& conflict) {
  const bool laterWrites = writes(conflict.later.use()) && conflict.earlier.use() != Use::PendingWrite;
  return laterWrites ? std::pair(conflict.later, conflict.earlier) : std::pair(conflict.earlier, conflict.later);
}

/// Tells flags and locks, on which volatile accesses are meant to meet, from data.
class Flags {
 public:
  Flags(std::span<const Group* const> groups, const Polls& polls) : polls_(polls) {
    for (const Group* group : groups) {
      const Conflict& conflict = group->example;
      if (!mayBeFlag(conflict)) continue;
      for (const auto& [poll, write] :
           {std::tie(conflict.earlier, conflict.later), {conflict.later, conflict.earlier}}) {
        if (writes(write.use())) written_[write.site] = std::max(written_[write.site], roleOf(poll));
      }
    }
  }

  bool excuse(const Conflict& conflict) const {
    if (!conflict.witness.empty() && roleOf(conflict.witness) != Role::None) return true;
    if (!mayBeFlag(conflict)) return false;
    if (roleOf(conflict.earlier) != Role::None || roleOf(conflict.later) != Role::None) return true;
    // Threads take turns to write a flag, and the one whose turn it is may read it again.
    const Role polled = std::max(howPolled(conflict.earlier), howPolled(conflict.later));
    return polled >= (bothWrite(conflict) ? Role::Decides : Role::Waits);
  }

 private:
  static bool mayBeFlag(const Conflict& conflict) {
    const Use a = conflict.earlier.use(), b = conflict.later.use();
    return !isPlain(a) && !isPlain(b) && (isVolatile(a) || isVolatile(b));
  }

  Role roleOf(const Stamp& access) const {
    if (access.use() == Use::AtomicRead) return Role::Waits;
    if (isStore(access.use())) return Role::None;
    const Role role = polls_.roleOf(access.site);
    return isAtomic(access.use()) && role != Role::None ? Role::Waits : role;
  }

  Role howPolled(const Stamp& access) const {
    const auto found = written_.find(access.site);
    return found == written_.end() ? Role::None : found->second;
  }

  const Polls& polls_;
  std::map<std::uint32_t, Role> written_;  ///< By the site of a write: what the reads that met it did.
};

class Remedies {
 public:
  Remedies(const Launch& launch, std::span<const Group* const> groups, const BarrierWatch& barriers)
      : launch_(launch), groups_(groups), barriers_(barriers) {}

  Text of(const Group& group) const {
    const Conflict& conflict = group.example;
    const auto [writer, other] = writerFirst(conflict);
    const bool global = conflict.place.space == Space::Global;
    if (writer.use() == Use::PendingWrite && conflict.earlier.use() == Use::PendingWrite) {
      return say(
          "The copy on line %1 is asynchronous, and a barrier does not wait for it. Commit it and call "
          "__pipeline_wait_prior(0), or wait for its cuda::barrier, before the __syncthreads() and the access.",
          lineOf(writer));
    }
    if (isAtomic(writer.use()) && isAtomic(other.use())) {
      return say(
          "An atomic whose scope is the block is not atomic between blocks. Use the one for the whole device, such as "
          "atomicAdd in place of atomicAdd_block.");
    }
    if (conflict.nearFlag && waitsOnFlag(group)) {
      return say(
          "If a lock or a flag is meant to order them, call __threadfence() between the access and the atomic that "
          "sets the flag or gives up the lock.");
    }
    const bool contended = isContended(writer);
    const Distance furthest = furthestFrom(writer);
    if (isVolatile(writer.use()) && furthest == Distance::Lanes && !contended) {
      return say(
          "The lanes of a warp need not run in step, and volatile orders nothing. Read into a variable, call "
          "__syncwarp(), write, and call __syncwarp() again.");
    }
    const bool inPlace =
        global && !contended && isStore(writer.use()) && !writes(other.use()) && readsFirst(writer, other);
    if (inPlace && (furthest == Distance::Blocks || !barriers_.inLoop(writer.site))) {
      return say(
          "Threads read elements of %1 that others replace. Write the results to a second array, and swap the two for "
          "the next step.",
          bufferName(launch_, conflict.place));
    }
    if (group.furthest == Distance::Blocks || (contended && furthest == Distance::Blocks)) {
      return say(
          "Blocks cannot wait for each other. Use an atomic such as atomicAdd, give each thread its own element, or "
          "split the work into two launches.");
    }
    if (contended && (bothWrite(conflict) ? writer.site == other.site : readsFirst(writer, other))) {
      return say("Give each thread its own element, or combine the values with an atomic such as atomicAdd.");
    }
    return withBarrier(conflict);
  }

 private:
  const Instruction& at(const Stamp& access) const { return launch_.program.code[access.site]; }
  std::string lineOf(const Stamp& access) const { return launch_.nameOf(at(access).line); }

  bool readsFirst(const Stamp& writer, const Stamp& reader) const {
    const SourceLine &written = at(writer).line, &read = at(reader).line;
    return written == read ? reader.site < writer.site : read < written;
  }

  /// Volatile data in global memory alone is no sign of a flag.
  bool waitsOnFlag(const Group& group) const {
    const Conflict& conflict = group.example;
    if (isVolatile(conflict.later.use()) && group.furthest == Distance::Lanes) return false;
    return conflict.place.space == Space::Global || at(conflict.earlier).line == at(conflict.later).line;
  }

  /// Several threads store to one element there, as in counts[i] += 1.
  bool isContended(const Stamp& writer) const {
    return std::ranges::any_of(groups_, [&](const Group* group) {
      const Conflict& conflict = group->example;
      return bothWrite(conflict) && conflict.earlier.site == writer.site && conflict.later.site == writer.site;
    });
  }

  Distance furthestFrom(const Stamp& writer) const {
    Distance furthest = Distance::Lanes;
    for (const Group* group : groups_) {
      const Conflict& conflict = group->example;
      if (conflict.earlier.site == writer.site || conflict.later.site == writer.site) {
        furthest = std::max(furthest, group->furthest);
      }
    }
    return furthest;
  }

  Text withBarrier(const Conflict& conflict) const {
    const Stamp &earlier = conflict.earlier, &later = conflict.later;
    if (const auto loop = barriers_.unevenLoopAround({int(earlier.site), int(later.site)})) {
      return say(
          "No barrier can stand in the loop on line %1, since threads go round it different numbers of times. Let no "
          "thread use what another writes in it, or give all threads the same rounds, with an if around each access, "
          "and only then separate the two accesses.",
          launch_.nameOf(*loop));
    }
    if (at(earlier).line == at(later).line) {
      return say(
          "Use an atomic such as atomicAdd. Or, if threads take values from each other, read into a variable, call "
          "__syncthreads(), write, and call it again, with both calls outside any if.");
    }
    const bool ascending = at(earlier).line < at(later).line;
    const Stamp &first = ascending ? earlier : later, &second = ascending ? later : earlier;
    for (const Stamp& access : {first, second}) {
      const auto loop = barriers_.unevenLoopAround({int(access.site)});
      if (!loop) continue;
      return say(
          "Put __syncthreads() between the access on line %1 and the one on line %2, but outside the loop on line %3, "
          "which threads go round different numbers of times.",
          lineOf(first), lineOf(second), launch_.nameOf(*loop));
    }
    if (ascending) {
      return say(
          "Put __syncthreads() between the access on line %1 and the one on line %2, where every thread comes to it. "
          "Where only one warp shares the data, __syncwarp() is enough.",
          lineOf(first), lineOf(second));
    }
    return say(
        "Put __syncthreads() between the access on line %1 and the one on line %2, where every thread comes to it. In "
        "a loop, put another after line %2, before the next round.",
        lineOf(first), lineOf(second));
  }

  const Launch& launch_;
  std::span<const Group* const> groups_;
  const BarrierWatch& barriers_;
};

ThreadId threadOf(const Launch& launch, const Stamp& access) { return launch.thread(access.block - 1, access.thread); }

Finding describeRace(const Launch& launch, const Conflict& conflict, Text remedy) {
  const auto [writer, other] = writerFirst(conflict);
  const ThreadId a = threadOf(launch, writer), b = threadOf(launch, other);
  const Text element = elementName(launch, conflict.place), first = launch.describe(a), second = launch.describe(b);
  const std::string line = launch.nameOf(launch.program.code[writer.site].line),
                    otherLine = launch.nameOf(launch.program.code[other.site].line);
  // As where a loop's next round overwrites what the last one still reads.
  const bool overtakes = other.site == conflict.earlier.site &&
                         launch.program.code[other.site].line > launch.program.code[writer.site].line;
  return findingAt(
      launch, conflict.place, {a, b},
      bothWrite(conflict) ? say("%1 is written by %2 on line %3 and by %4 on line %5, and nothing orders the two.",
                                element, first, line, second, otherLine)
      : overtakes ? say("%1 is written by %2 on line %3 after it is read by %4 on line %5, and nothing orders the two.",
                        element, first, line, second, otherLine)
                  : say("%1 is written by %2 on line %3 and read by %4 on line %5, and nothing orders the two.",
                        element, first, line, second, otherLine),
      std::move(remedy));
}

Finding describeSameValue(const Launch& launch, const Conflict& conflict) {
  const ThreadId a = threadOf(launch, conflict.earlier), b = threadOf(launch, conflict.later);
  return findingAt(launch, conflict.place, {a, b},
                   say("%1 is written by both %2 and %3, with the same value.", elementName(launch, conflict.place),
                       launch.describe(a), launch.describe(b)),
                   say("This is harmless for a flag. Otherwise the threads repeat each other's work: check that the "
                       "index uses all of threadIdx and blockIdx."));
}

}  // namespace

void Conflicts::add(const Conflict& conflict) {
  const auto identity = [](const Stamp& access) { return std::uint32_t{access.site} << 4 | access.useBits; };
  Group& group = groups_[{std::uint64_t{identity(conflict.earlier)} << 32 | identity(conflict.later),
                          identity(conflict.witness), conflict.sameValue, conflict.place.space, conflict.place.group}];
  if (group.count++ == 0) group = {conflict, 1, std::ssize(groups_)};
  group.furthest = std::max(group.furthest, distance(conflict.earlier, conflict.later));
}

void Conflicts::merge(const Conflicts& other) {
  for (const auto& [key, from] : other.groups_) {
    const auto [found, isNew] = groups_.try_emplace(key, from);
    if (isNew) continue;
    Group& to = found->second;
    if (from.example.later.block < to.example.later.block) to.example = from.example;
    to.count += from.count;
    to.furthest = std::max(to.furthest, from.furthest);
  }
}

void Conflicts::report(Report& report, const Polls& polls, const BarrierWatch& barriers) const {
  const Launch& launch = report.launch();
  std::vector<const Group*> groups;
  groups.reserve(groups_.size());
  for (const auto& [key, group] : groups_) groups.push_back(&group);
  std::ranges::sort(groups, {}, [](const Group* group) {
    return std::pair(std::uint32_t{group->example.later.block}, group->sequence);
  });
  const Flags flags(groups, polls);
  std::erase_if(groups, [&](const Group* group) { return flags.excuse(group->example); });
  const Remedies remedies(launch, groups, barriers);
  for (const Group* group : groups) {
    const Conflict& conflict = group->example;
    const auto [writer, other] = writerFirst(conflict);
    const SourceLine line = launch.program.code[writer.site].line, otherLine = launch.program.code[other.site].line;
    const Space space = conflict.place.space;
    const int buffer = conflict.place.group;
    report.beginBlock(conflict.later.block - 1);
    if (!conflict.sameValue) {
      report.add({FindingKind::Race, line, otherLine, space, buffer}, group->count,
                 [&] { return describeRace(launch, conflict, remedies.of(*group)); });
    } else if (isPlain(writer.use())) {
      report.add({FindingKind::SameValueStores, line, {}, space, buffer, Severity::Advice}, group->count,
                 [&] { return describeSameValue(launch, conflict); });
    }
  }
}

}  // namespace warpglass::sim
