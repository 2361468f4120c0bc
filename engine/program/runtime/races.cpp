#include "program/runtime/races.h"

#include <algorithm>

#include "program/runtime/finding_list.h"
#include "program/runtime/sources.h"

namespace warpglass::runtime {
namespace {

struct Clash {
  std::int64_t offset = 0;
  bool earlierWrites = false, laterWrites = false;
};

std::optional<Clash> clashOf(const Footprint& earlier, const Footprint& later) {
  const std::tuple<const ByteSet&, const ByteSet&, bool, bool> pairs[] = {
      {earlier.written, later.read, true, false},     {earlier.signalled, later.read, true, false},
      {earlier.read, later.written, false, true},     {earlier.read, later.signalled, false, true},
      {earlier.written, later.written, true, true},   {earlier.signalled, later.written, true, true},
      {earlier.written, later.signalled, true, true},
  };
  for (const auto& [first, second, firstWrites, secondWrites] : pairs) {
    if (const auto offset = first.firstInBoth(second)) return Clash{*offset, firstWrites, secondWrites};
  }
  return std::nullopt;
}

/// Whether all that races with the earlier use, which comes before the later one, also races with that.
bool supersedes(const PendingUse& later, const PendingUse& earlier) {
  const Footprint &now = later.footprint, &then = earlier.footprint;
  return later.signalsHost == earlier.signalsHost && (then.written - now.written).empty() &&
         (then.signalled - now.signalled - now.written).empty() && (then.read - now.read - now.written).empty();
}

Text describeWork(const Origin& origin, const std::string& fileInView) {
  return origin.stream.empty() ? say("%1 (%2, default stream)", origin.name, describe(origin.source, fileInView))
                               : say("%1 (%2, %3)", origin.name, describe(origin.source, fileInView), origin.stream);
}

Finding raceFinding(const Buffer& buffer, const Clash& clash, const SourceLine& place, const Origin& earlier,
                    Text message, Text remedy) {
  Finding finding =
      findingAt(place, FindingKind::Race, Severity::Error, std::move(message), std::move(remedy), earlier.source);
  finding.buffer = buffer.name;
  finding.byteOffset = clash.offset;
  finding.launch = earlier.launch;
  return finding;
}

Finding raceOfStreams(const Buffer& buffer, const Clash& clash, const Origin& earlier, const Origin& later) {
  const Text first = describeWork(earlier, later.source.file), second = describeWork(later, later.source.file);
  Text message =
      !clash.laterWrites ? say("%1 reads byte %2 of %3, which %4 writes, and nothing makes it wait for that.", second,
                               clash.offset, buffer.name, first)
      : clash.earlierWrites ? say("%1 writes byte %2 of %3, which %4 writes too, and nothing makes it wait for that.",
                                  second, clash.offset, buffer.name, first)
                            : say("%1 writes byte %2 of %3, which %4 reads, and nothing makes it wait for that.",
                                  second, clash.offset, buffer.name, first);
  // Only the branches of a graph can race within one stream.
  Text remedy = earlier.stream == later.stream
                    ? say("Make the graph's later node depend on the earlier one.")
                    : say("Put both in one stream, or call cudaEventRecord after the first and cudaStreamWaitEvent "
                          "before the second. The order of issue does not order streams.");
  Finding finding = raceFinding(buffer, clash, later.source, earlier, std::move(message), std::move(remedy));
  if (later.launch != kNoLaunch) finding.launch = later.launch;
  return finding;
}

}  // namespace

void forgetFinishedUses(Buffer& buffer) {
  std::erase_if(buffer.pending, [](const PendingUse& use) { return use.moment.isFinished(); });
}

std::optional<Finding> noteUse(Buffer& buffer, PendingUse use, const Past& past) {
  std::optional<Finding> race;
  for (const PendingUse& earlier : buffer.pending) {
    // Kernels that signal through memory may order themselves.
    if (past.includes(earlier.moment) || (earlier.signalsHost && use.signalsHost)) continue;
    if (const auto clash = clashOf(earlier.footprint, use.footprint)) {
      race = raceOfStreams(buffer, *clash, *earlier.origin, *use.origin);
    }
  }
  // A loop's work supersedes that of its last round, which is near the end.
  constexpr std::size_t kLookBack = 8;
  const auto recent = buffer.pending.end() - std::min(buffer.pending.size(), kLookBack);
  const auto isSuperseded = [&](const PendingUse& earlier) {
    return past.includes(earlier.moment) && supersedes(use, earlier);
  };
  buffer.pending.erase(std::remove_if(recent, buffer.pending.end(), isSuperseded), buffer.pending.end());
  forgetFinishedUses(buffer);
  if (buffer.pending.size() >= kMaxPendingUses) buffer.pending.erase(buffer.pending.begin());
  buffer.pending.push_back(std::move(use));
  return race;
}

std::optional<Finding> raceWithHost(const Buffer& buffer, Stretch stretch, bool hostWrites, const SourceLine& place) {
  Footprint host;
  (hostWrites ? host.written : host.read) = stretch;
  for (auto use = buffer.pending.rbegin(); use != buffer.pending.rend(); ++use) {
    const auto clash = use->moment.isFinished() || use->signalsHost ? std::nullopt : clashOf(use->footprint, host);
    if (!clash) continue;
    const Text work = describeWork(*use->origin, place.file);
    Text message =
        !hostWrites
            ? say("The host reads byte %1 of %2, which %3 may not have written yet.", clash->offset, buffer.name, work)
        : clash->earlierWrites
            ? say("The host writes byte %1 of %2, which %3 may still be writing.", clash->offset, buffer.name, work)
            : say("The host writes byte %1 of %2, which %3 may not have read yet.", clash->offset, buffer.name, work);
    return raceFinding(buffer, *clash, place, *use->origin, std::move(message),
                       say("Launches and asynchronous copies return before their work is done. Wait for it first, with "
                           "cudaDeviceSynchronize or cudaStreamSynchronize."));
  }
  return std::nullopt;
}

}  // namespace warpglass::runtime
