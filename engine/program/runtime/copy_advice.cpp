#include "program/runtime/copy_advice.h"

#include <algorithm>
#include <cstring>

#include "program/runtime/call_text.h"

namespace warpglass::runtime {
namespace {

/// A shorter end may be a struct's padding, or a stencil's border.
constexpr std::int64_t kLeastUnwrittenEndBytes = 16;

void addCopyAdvice(Turn& turn, const Buffer& from, FindingKind kind, Text message, Text remedy) {
  Finding finding = findingAt(turn.origin->source, kind, Severity::Advice, std::move(message), std::move(remedy));
  finding.buffer = from.name;
  turn.session.findings.add(std::move(finding));
}

bool countsElements(const Turn& turn, const Buffer& from, std::int64_t bytes) {
  if (from.size != 4 * bytes && from.size != 8 * bytes) return false;
  const Sources& sources = turn.session.sources;
  const auto copied = argumentsAt(sources, turn.origin->source, "cudaMemcpy");
  const auto made = argumentsAt(sources, from.madeAt, from.maker);
  return copied.size() >= 3 && made.size() >= 2 && countsBytes(sources, from.madeAt, made[1]) &&
         !countsBytes(sources, turn.origin->source, copied[2]);
}

}  // namespace

void adviseOnCopyBack(Turn& turn, const CopyWork& copy, const Buffer& from) {
  if (!from.isUsers || turn.session.findings.hasError()) return;
  const std::int64_t offset = from.offsetOf(copy.from.address), bytes = copy.from.spanOf(copy.extent);
  if (offset == 0 && bytes > 8 && from.pitchBytes == 0 && countsElements(turn, from, bytes)) {
    addCopyAdvice(
        turn, from, FindingKind::UnusedResult,
        say("Only %1 of the %2 bytes of %3 are copied to the host.", grouped(bytes), grouped(from.size), from.name),
        say("A copy counts bytes: multiply the number of elements by their sizeof."));
  }
  if (from.written.empty()) return;
  const std::byte* const marks = from.written.data() + offset;
  const auto* const lastWritten = static_cast<const std::byte*>(memrchr(marks, 1, bytes));
  const std::int64_t unwritten = lastWritten ? marks + bytes - 1 - lastWritten : bytes;
  if (unwritten == bytes) {
    addCopyAdvice(turn, from, FindingKind::Uninitialized,
                  say("Nothing has written the %1 bytes of %2 that are copied to the host.",
                      grouped(copy.extent.bytes()), from.name),
                  say("Check that this is the buffer that the kernel writes, and that the kernel has run."));
  } else if (unwritten >= kLeastUnwrittenEndBytes && from.unreadWriter && from.pitchBytes == 0) {
    addCopyAdvice(turn, from, FindingKind::Uninitialized,
                  say("Nothing has written the last %1 of the %2 bytes of %3 that are copied to the host.",
                      grouped(unwritten), grouped(bytes), from.name),
                  say("If they are results, let the launch of %1 cover them: round its number of blocks up.",
                      from.unreadWriter->name));
  }
}

}  // namespace warpglass::runtime
