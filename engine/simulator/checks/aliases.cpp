#include "simulator/checks/aliases.h"

namespace warpglass::sim {

AliasFinder::AliasFinder(Report& report)
    : report_(report),
      bytes_(report.launch().kernel.dynamicArrays.size() > 1 ? report.launch().shape.sharedBytes : 0) {}

void AliasFinder::accessed(const Warp& warp, const Access& access, int name) {
  if (bytes_.empty()) return;
  const std::uint32_t own = 1U << name % 32;
  forEachLane(access.lanes & ~access.faulty, [&](int lane) {
    const auto bytes = std::span(bytes_).subspan(access.offsets[lane], access.bytes);
    if (access.kind != AccessKind::Store && (bytes[0].overwritten & own) != 0) {
      reportOverwritten(warp, lane, bytes[0], name);
    }
    for (Byte& byte : bytes) {
      if (access.kind != AccessKind::Store || (byte.owners & own) != 0) {
        byte.owners |= own;
      } else {
        byte = {own, (byte.overwritten | byte.owners) & ~own, warp.site(), name};
      }
    }
  });
}

void AliasFinder::reportOverwritten(const Warp& warp, int lane, const Byte& byte, int name) {
  const Launch& launch = report_.launch();
  const SourceLine stored = launch.program.code[byte.site].line;
  report_.add({FindingKind::AliasedShared, stored, warp.sourceLine()}, 1, [&] {
    const std::string &victim = launch.kernel.dynamicArrays[name].name,
                      &culprit = launch.kernel.dynamicArrays[byte.name].name;
    const ThreadId thread = report_.thread(warp.warp(), lane);
    return Finding{
        .message =
            say("The store to %1 on line %2 overwrites %3, which %4 then reads on line %5: all extern __shared__ "
                "arrays begin at the same address.",
                culprit, launch.nameOf(stored), victim, launch.describe(thread), launch.nameOf(warp.sourceLine())),
        .remedy = say("Declare one extern __shared__ array, and make %1 a pointer to the place where %2 ends in it.",
                      culprit, victim),
        .threads = {thread},
        .buffer = victim};
  });
}

}  // namespace warpglass::sim
