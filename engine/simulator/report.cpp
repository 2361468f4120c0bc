#include "simulator/report.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <filesystem>
#include <tuple>

#include "simulator/addresses.h"
#include "simulator/warp.h"

namespace warpglass::sim {
namespace {

/// A GPU maps memory in large pieces, so only an access that is further than this from its buffer is sure to fault.
constexpr std::int64_t kFarOverrunBytes = 32 << 20;
constexpr std::uint64_t kNearNull = std::uint64_t{1} << 20;

std::int64_t floorDivide(std::int64_t value, std::int64_t by) { return value / by - (value % by < 0); }

std::string hexadecimal(std::uint64_t value) {
  std::array<char, 16> digits{};
  return "0x" + std::string(digits.data(), std::to_chars(digits.begin(), digits.end(), value, 16).ptr);
}

bool isDynamicShared(const Launch& launch, const Place& place) {
  return place.space == Space::Shared && launch.entry.shared[place.buffer].dynamic;
}

Text wildMessage(const Text& thread, bool reads, std::uint64_t address) {
  if (address < kNearNull) {
    return reads ? say("A null pointer is read through by %1.", thread)
                 : say("A null pointer is written through by %1.", thread);
  }
  if (address < addresses::kFirstDeviceAddress) {
    return reads ? say("Address %1, which is the host's and not the device's, is read by %2.", hexadecimal(address),
                       thread)
                 : say("Address %1, which is the host's and not the device's, is written by %2.", hexadecimal(address),
                       thread);
  }
  return reads ? say("Address %1, which is near no buffer, is read by %2.", hexadecimal(address), thread)
               : say("Address %1, which is near no buffer, is written by %2.", hexadecimal(address), thread);
}

Text overrunMessage(const Launch& launch, const Place& place, const Text& thread, bool reads, std::int64_t bytes) {
  const Text element = elementName(launch, place);
  const std::string name = bufferName(launch, place);
  if (place.offset < 0) {
    return reads ? say("%1 is read by %2, but lies before the start of %3.", element, thread, name)
                 : say("%1 is written by %2, but lies before the start of %3.", element, thread, name);
  }
  if (isDynamicShared(launch, place)) {
    return reads ? say("%1 is read by %2, but the launch gives %3 bytes of dynamic shared memory.", element, thread,
                       bytes)
                 : say("%1 is written by %2, but the launch gives %3 bytes of dynamic shared memory.", element, thread,
                       bytes);
  }
  if (bytes == 0) return say("%1 is accessed by %2, but %3 is empty.", element, thread, name);
  const Text last = elementName(launch, {place.space, place.buffer, bytes - 1, place.elementBytes});
  return reads ? say("%1 is read by %2, but the buffer ends at %3.", element, thread, last)
               : say("%1 is written by %2, but the buffer ends at %3.", element, thread, last);
}

Text overrunRemedy(const Launch& launch, const Place& place, std::int64_t bytes) {
  if (place.offset >> 32 > bytes >> 32) {
    return say(
        "An unsigned index seems to have gone below zero. threadIdx and blockIdx are unsigned: test before you "
        "subtract from them.");
  }
  if (place.offset < 0) return say("Test that the index is not negative before using it.");
  if (isDynamicShared(launch, place)) {
    return say("Give the array's size in bytes as the launch's third argument, or keep the index within it.");
  }
  if (place.space == Space::Shared)
    return say("Make the array as large as the block needs, or keep the index within it.");
  if (launch.allocation(place.buffer).rowPitchBytes > 0 && place.offset < 2 * bytes) {
    return say("Test row and column against the sizes before using them, and check what the row is multiplied by.");
  }
  return say(
      "Guard the access, as in if (i < n), and check the index: a pitch counts bytes, while pointer arithmetic counts "
      "elements.");
}

Finding outOfBounds(const Launch& launch, const Place& place, const ThreadId& thread, bool reads, std::int64_t bytes) {
  const Text who = launch.describe(thread);
  if (place.buffer == kNoBuffer) {
    const auto address = static_cast<std::uint64_t>(place.offset);
    return {
        .message = wildMessage(who, reads, place.offset),
        .remedy =
            address >= kNearNull && address < addresses::kFirstDeviceAddress
                ? say("A kernel cannot use the host's memory. Give it memory from cudaMalloc, and copy the data there "
                      "with cudaMemcpy.")
                : say("Make sure that the pointer was set to device memory, and that the index has not overflowed."),
        .threads = {thread}};
  }
  return findingAt(launch, place, {thread}, overrunMessage(launch, place, who, reads, bytes),
                   overrunRemedy(launch, place, bytes));
}

Finding heapOverrun(const Launch& launch, const Place& place, const Allocation& block, const ThreadId& thread,
                    bool reads) {
  const Text who = launch.describe(thread);
  const std::size_t bytes = block.bytes.size();
  return findingAt(
      launch, place, {thread},
      reads ? say("Byte %1 of the %2 bytes that line %3 allocated is read by %4.", place.offset, bytes, block.line, who)
            : say("Byte %1 of the %2 bytes that line %3 allocated is written by %4.", place.offset, bytes, block.line,
                  who),
      say("Allocate enough: malloc counts bytes, so multiply the number of elements by their sizeof."));
}

Finding useAfterFree(const Launch& launch, const Place& place, const Allocation& freed, const ThreadId& thread,
                     bool reads) {
  const Text who = launch.describe(thread);
  const Text what = freed.kind == Allocation::Kind::Heap ? say("Memory that line %1 allocated", freed.line)
                                                         : elementName(launch, place);
  return findingAt(launch, place, {thread},
                   reads ? say("%1 is read by %2 after it was freed.", what, who)
                         : say("%1 is written by %2 after it was freed.", what, who),
                   say("Free the memory only after its last use."));
}

Finding localOverrun(const std::optional<Declaration>& array, std::int64_t offset, const Text& who, bool reads) {
  Finding finding{.message = reads ? say("A local array is read out of bounds by %1.", who)
                                   : say("A local array is written out of bounds by %1.", who),
                  .remedy = say("Keep the index within the array's declared size.")};
  if (!array) return finding;
  finding.buffer = array->name;
  finding.byteOffset = offset - array->offset;
  const Text element = elementName(*array, *finding.byteOffset), first = elementName(*array, 0),
             last = elementName(*array, array->bytes - 1);
  finding.message = reads ? say("%1 is read by %2, but the array goes from %3 to %4.", element, who, first, last)
                          : say("%1 is written by %2, but the array goes from %3 to %4.", element, who, first, last);
  return finding;
}

Finding misaligned(const Launch& launch, const Place& place, const ThreadId& thread, int bytes) {
  return findingAt(
      launch, place, {thread},
      say("An access of %1 bytes by %2 starts at %3, which is at byte %4: not a multiple of %1.", bytes,
          launch.describe(thread), elementName(launch, place), place.offset),
      say("Make the offset a multiple of %1 bytes, by padding the rows for example, or access single elements.",
          bytes));
}

}  // namespace

Allocation Launch::allocation(int buffer) const {
  const auto found = device.numbered(buffer);
  return found ? *found : Allocation{};
}

ThreadId Launch::thread(std::int64_t position, int number) const {
  return {shape.grid.position(blockAt(position)), shape.block.position(number)};
}

Text Launch::describe(const ThreadId& thread) const {
  return say("thread %1 of block %2", formatPosition(thread.thread, shape.block),
             formatPosition(thread.block, shape.grid));
}

void Launch::locate(Finding& finding, SourceLine line, SourceLine otherLine) const {
  finding.line = line.number;
  finding.otherLine = otherLine.number;
  if (line.number != 0) finding.file = program.files[line.file];
  if (otherLine.number != 0) finding.otherFile = program.files[otherLine.file];
}

std::string Launch::nameOf(SourceLine line) const {
  std::string number = std::to_string(line.number);
  if (line.number == 0 || line.file == program.functions[kernel.function].file || program.files[line.file].empty()) {
    return number;
  }
  return number + " (" + std::filesystem::path(program.files[line.file]).filename().string() + ')';
}

Place placeOf(const Instruction& instruction, const Access& access, int lane) {
  const int elementBytes = instruction.elementBytes != 0 ? instruction.elementBytes : access.bytes;
  const bool onHeap = access.allocation && access.allocation->kind == Allocation::Kind::Heap;
  return {access.space, access.buffer, access.offsets[lane], elementBytes,
          onHeap ? kNoBuffer - 1 - access.allocation->line : access.buffer};
}

std::string bufferName(const Launch& launch, const Place& place) {
  if (place.buffer == kNoBuffer || place.space == Space::Local) return {};
  return place.space == Space::Shared ? launch.entry.shared[place.buffer].name : launch.allocation(place.buffer).name;
}

Declaration declarationOf(const Launch& launch, const Place& place) {
  const Declarations* source = launch.options.declarations;
  const std::string name = bufferName(launch, place);
  const auto flat = [&](std::int64_t bytes, std::int64_t elementBytes) {
    if (elementBytes == 0) elementBytes = place.elementBytes;
    return Declaration{name, 0, bytes, bytes == elementBytes ? std::vector<std::int64_t>() : std::vector{elementBytes}};
  };
  if (place.space == Space::Shared) {
    const std::int64_t bytes = launch.entry.shared[place.buffer].bytes;
    return (source ? source->shared(name, bytes) : std::nullopt).value_or(flat(bytes, 0));
  }
  const Allocation allocation = launch.allocation(place.buffer);
  if (allocation.kind == Allocation::Kind::Variable || allocation.kind == Allocation::Kind::Constant) {
    return (source ? source->global(name) : std::nullopt)
        .value_or(flat(std::ssize(allocation.bytes), allocation.elementBytes));
  }
  Declaration buffer = flat(0, allocation.elementBytes);
  buffer.strides.insert(buffer.strides.begin(), {allocation.slicePitchBytes, allocation.rowPitchBytes});
  return buffer;
}

Text elementName(const Launch& launch, const Place& place) {
  if (place.buffer == kNoBuffer || place.space == Space::Local) return say("a local variable");
  return elementName(declarationOf(launch, place), place.offset);
}

Text elementName(const Declaration& variable, std::int64_t offset) {
  std::string name = variable.name;
  std::vector<std::int64_t> strides = variable.strides;
  if (strides.empty() && (offset < 0 || offset >= variable.bytes)) strides = {variable.bytes};
  for (const std::int64_t stride : strides) {
    if (stride <= 0) continue;
    const std::int64_t index = floorDivide(offset, stride);
    name += '[' + std::to_string(index) + ']';
    offset -= index * stride;
  }
  return verbatim(name);
}

Finding findingAt(const Launch& launch, const Place& place, std::vector<ThreadId> threads, Text message, Text remedy) {
  Finding finding{.message = std::move(message), .remedy = std::move(remedy), .threads = std::move(threads)};
  finding.buffer = bufferName(launch, place);
  if (!finding.buffer.empty()) finding.byteOffset = place.offset;
  return finding;
}

bool Report::Key::operator<(const Key& other) const {
  const auto rank = [](const Key& key) {
    return std::tuple(key.kind, std::max(key.line, key.otherLine), std::min(key.line, key.otherLine), key.space,
                      key.buffer, key.severity);
  };
  return rank(*this) < rank(other);
}

void Report::insert(const Key& key, std::int64_t count, Finding finding) {
  finding.kind = key.kind;
  finding.count = count;
  finding.severity = key.severity;
  if (finding.line == 0) launch_.locate(finding, key.line, key.otherLine);
  entries_.emplace(key, Entry{std::move(finding), position_, std::ssize(entries_)});
}

void Report::addFaults(const Warp& warp, const Instruction& instruction, const Access& access, std::int64_t first,
                       std::int64_t end) {
  LaneMask outside = 0;
  for (int lane = 0; lane < kWarpSize; ++lane) {
    if ((access.faulty >> lane & 1) == 0) continue;
    const std::int64_t offset = access.offsets[lane];
    const bool straddles = offset > end - access.bytes && offset % access.bytes == 0;
    if (offset < first || offset >= end || straddles) outside |= LaneMask{1} << lane;
    const bool nearBuffer = access.buffer != kNoBuffer && offset > -kFarOverrunBytes && offset < end + kFarOverrunBytes;
    if (!nearBuffer && !(access.allocation && access.allocation->freed)) noteFault(Fault::IllegalAddress);
  }
  for (const bool isOutside : {true, false}) {
    const LaneMask lanes = isOutside ? outside : access.faulty & ~outside;
    if (lanes == 0) continue;
    const Allocation* allocation = access.allocation;
    const bool freed = allocation && allocation->freed,
               onHeap = allocation && allocation->kind == Allocation::Kind::Heap;
    const FindingKind kind = freed       ? FindingKind::UseAfterFree
                             : isOutside ? FindingKind::OutOfBounds
                                         : FindingKind::Misaligned;
    const int buffer = placeOf(instruction, access, 0).group;
    if (kind == FindingKind::Misaligned) noteFault(Fault::Misaligned);
    add({kind, warp.sourceLine(), {}, access.space, buffer}, std::popcount(lanes), [&] {
      const int lane = std::countr_zero(lanes);
      Place place = placeOf(instruction, access, lane);
      const ThreadId culprit = thread(warp.warp(), lane);
      const bool reads = access.kind == AccessKind::Load;
      if (freed) return useAfterFree(launch_, place, *allocation, culprit, reads);
      if (!isOutside) return misaligned(launch_, place, culprit, access.bytes);
      // Of a wide access that straddles the end, name the first byte outside.
      if (place.buffer != kNoBuffer && place.offset >= first) place.offset = std::max(place.offset, end);
      if (onHeap) return heapOverrun(launch_, place, *allocation, culprit, reads);
      if (access.space != Space::Local) return outOfBounds(launch_, place, culprit, reads, end);
      const Declarations* source = launch_.options.declarations;
      Finding finding = localOverrun(source ? source->local(warp.function(access.buffer), first) : std::nullopt,
                                     place.offset, launch_.describe(culprit), reads);
      finding.threads = {culprit};
      return finding;
    });
  }
}

void Report::merge(const Report& other) {
  noteFault(other.fault);
  assertion += other.assertion;
  for (const auto& [key, entry] : other.entries_) {
    const auto [found, isNew] = entries_.try_emplace(key, entry);
    if (isNew) continue;
    const std::int64_t count = found->second.finding.count + entry.finding.count;
    if (entry.position < found->second.position) found->second = entry;
    found->second.finding.count = count;
  }
}

std::vector<Finding> Report::findings() const {
  std::vector<const Entry*> sorted;
  sorted.reserve(entries_.size());
  // Advice adds nothing to an error about the same thing.
  const auto isOutranked = [&](const Key& key) {
    const FindingKind graver = key.kind == FindingKind::SameValueStores ? FindingKind::Race : key.kind;
    return std::ranges::any_of(entries_, [&](const auto& entry) {
      const Key& other = entry.first;
      return other.kind == graver && other.severity == Severity::Error && other.space == key.space &&
             other.buffer == key.buffer && (other.line == key.line || other.otherLine == key.line);
    });
  };
  for (const auto& [key, entry] : entries_) {
    if (key.severity == Severity::Error || !isOutranked(key)) sorted.push_back(&entry);
  }
  // A value is often unwritten only because of a race or an overrun, so those come first.
  std::ranges::sort(sorted, {}, [](const Entry* entry) {
    return std::tuple(entry->finding.severity, entry->finding.kind == FindingKind::Uninitialized, entry->position,
                      entry->sequence);
  });
  sorted.resize(std::min(sorted.size(), kMaxFindings));
  std::vector<Finding> findings;
  findings.reserve(sorted.size());
  for (const Entry* entry : sorted) findings.push_back(entry->finding);
  return findings;
}

}  // namespace warpglass::sim
