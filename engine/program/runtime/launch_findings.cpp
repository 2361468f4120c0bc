#include "program/runtime/launch_findings.h"

#include <algorithm>
#include <cstring>

#include "core/arithmetic.h"
#include "core/strings.h"
#include "program/runtime/call_text.h"
#include "program/runtime/session.h"
#include "simulator/addresses.h"

namespace warpglass::runtime {
namespace {

/// Where Linux puts a program's heap, its libraries and its stacks. No size or index is as large.
constexpr Address kLowestHeapAddress = Address{1} << 40;

template <class T>
T parameterAt(const KernelWork& work, std::int64_t offset) {
  T value{};
  std::memcpy(&value, work.parameters.data() + offset, sizeof value);
  return value;
}

std::vector<std::int64_t> wholeNumbersOf(const KernelWork& work) {
  std::vector<std::int64_t> numbers;
  for (const sim::Parameter& parameter : work.kernel->entry->parameters) {
    if (parameter.bytes == 4) numbers.push_back(parameterAt<std::int32_t>(work, parameter.offset));
    if (parameter.bytes == 8) numbers.push_back(parameterAt<std::int64_t>(work, parameter.offset));
  }
  std::erase_if(numbers, [](std::int64_t number) { return number <= 1; });
  numbers.resize(std::min<std::size_t>(numbers.size(), 32));
  return numbers;
}

/// Whether the launch seems to work on so many elements, by its arguments or by its threads.
bool worksOn(const KernelWork& work, std::int64_t elements) {
  const std::vector<std::int64_t> numbers = wholeNumbersOf(work);
  for (const std::int64_t first : numbers) {
    const auto completes = [&](std::int64_t second) { return saturatingProduct({first, second}) == elements; };
    if (first == elements || std::ranges::any_of(numbers, completes)) return true;
  }
  const std::int64_t threads = work.shape.threads();
  return threads >= elements && threads - work.shape.block.volume() < elements;
}

/// "double", for a buffer that the kernel takes as a const double*. Empty if that is not known.
std::string elementTypeOf(const KernelWork& work, const BufferStory& buffer) {
  const std::vector<std::string> types = parameterTypesOf(work.kernel->loweredName);
  const auto& parameters = work.kernel->entry->parameters;
  for (std::size_t index = 0; index < std::min(types.size(), parameters.size()); ++index) {
    if (parameters[index].bytes != 8 || !types[index].ends_with('*')) continue;
    if (parameterAt<Address>(work, parameters[index].offset) != buffer.address) continue;
    std::string_view type = types[index];
    type.remove_suffix(1);
    return std::string(before(before(type, " const"), " volatile"));
  }
  return {};
}

bool isOfSingleBytes(std::string_view type) { return type.ends_with("char") || type == "bool"; }

void explainOverrun(Finding& finding, const KernelWork& work, const BufferStory& buffer, const Sources& sources) {
  if (buffer.maker.empty() || !finding.byteOffset || *finding.byteOffset < buffer.size) return;
  const Text madeAt = describe(buffer.madeAt, finding.file), bytes = grouped(buffer.size);
  const std::string type = elementTypeOf(work, buffer);
  const auto arguments = argumentsAt(sources, buffer.madeAt, buffer.maker);
  const bool isLinear = buffer.pitchBytes == 0 && arguments.size() >= 2 && !isOfSingleBytes(type);
  const std::vector<std::int64_t> numbers = wholeNumbersOf(work);
  if (isLinear && !countsBytes(sources, buffer.madeAt, arguments[1]) && worksOn(work, buffer.size)) {
    finding.remedy = type.empty() || type == "void" ? say("The cause is that %1 allocates %2 bytes for %2 elements: "
                                                          "multiply by their sizeof, there and in the copies.",
                                                          madeAt, bytes)
                                                    : say("The cause is that %1 allocates %2 bytes for %2 elements of "
                                                          "%3: multiply by sizeof(%3), there and in the copies.",
                                                          madeAt, bytes, type);
  } else if (isLinear && std::ranges::count(numbers, buffer.size) > 0) {
    finding.remedy = say("The launch passes %1, which is the size of %2 in bytes. Pass the number of its elements.",
                         bytes, buffer.name);
  } else {
    finding.remedy = say("%1 Or else allocate more than the %2 bytes that %3 does.", finding.remedy, bytes, madeAt);
  }
  if (finding.otherLine == 0)
    std::tie(finding.otherFile, finding.otherLine) = std::tie(buffer.madeAt.file, buffer.madeAt.line);
}

void explainUnset(Finding& finding, const KernelWork& work, const BufferStory& buffer) {
  if (buffer.maker.empty()) return;
  if (!buffer.filledAt) {
    finding.remedy =
        say("%1, at %2, does not clear %3. Set it first with cudaMemset or cudaMemcpy, or have a kernel write each "
            "element that is read.",
            buffer.maker, describe(buffer.madeAt, finding.file), buffer.name);
  } else if (buffer.filledBytes < buffer.size && finding.byteOffset >= buffer.filledBytes) {
    const Text filledAt = describe(*buffer.filledAt, finding.file);
    finding.remedy =
        buffer.size % buffer.filledBytes == 0 && worksOn(work, buffer.filledBytes)
            ? say("The cause is that %1 sets only %2 of the %3 bytes of %4: multiply by the sizeof of an element.",
                  filledAt, grouped(buffer.filledBytes), grouped(buffer.size), buffer.name)
            : say("Set all that is read: %1 sets only %2 of the %3 bytes of %4.", filledAt, grouped(buffer.filledBytes),
                  grouped(buffer.size), buffer.name);
  }
}

/// False if the path is that of a file which is not the user's.
bool nameAsUserDoes(std::string& path, int line, const Kernel& kernel, Sources& sources) {
  if (line == 0) return true;
  const SourceFile* file = path.empty() ? sources.fileNamed(kernel.source.file) : sources.fileAt(path);
  path = file ? file->name : "";
  return file != nullptr;
}

}  // namespace

std::vector<Address> wordsOf(std::span<const std::byte> parameters) {
  std::vector<Address> words(parameters.size() / sizeof(Address));
  if (!words.empty()) std::memcpy(words.data(), parameters.data(), words.size() * sizeof(Address));
  return words;
}

bool explain(Finding& finding, const LaunchStory& launch, Session& session) {
  const Kernel& kernel = *launch.work.kernel;
  const bool isOwn = nameAsUserDoes(finding.file, finding.line, kernel, session.sources);
  if (!nameAsUserDoes(finding.otherFile, finding.otherLine, kernel, session.sources)) finding.otherLine = 0;
  if (!isOwn || finding.line == 0) {
    // Libraries read what is unset and race on purpose, where they have proved that no harm comes of it.
    const bool isSubtle = finding.kind == FindingKind::Race || finding.kind == FindingKind::Uninitialized ||
                          finding.kind == FindingKind::Barrier || finding.kind == FindingKind::AliasedShared;
    if (kernel.source.line == 0 && (isSubtle || finding.severity == Severity::Advice)) return false;
    finding.file = launch.source.file;
    finding.line = launch.source.line;
    if (!isOwn || kernel.source.line == 0)
      finding.message = say("In a library's code, within %1: %2", kernel.name, finding.message);
  }

  const auto named = std::ranges::find(launch.buffers, finding.buffer, &std::pair<std::string, BufferStory>::first);
  if (named == launch.buffers.end()) return true;
  const BufferStory& buffer = named->second;
  if (finding.kind == FindingKind::OutOfBounds) explainOverrun(finding, launch.work, buffer, session.sources);
  if (finding.kind == FindingKind::Uninitialized) explainUnset(finding, launch.work, buffer);
  if (finding.kind == FindingKind::UseAfterFree && buffer.freedAt) {
    finding.remedy = say("The launch at %1 is given %2, which %3 has freed. Free it only after its last use.",
                         describe(launch.source, finding.file), buffer.name, describe(*buffer.freedAt, finding.file));
    std::tie(finding.otherFile, finding.otherLine) = std::tie(buffer.freedAt->file, buffer.freedAt->line);
  }
  return true;
}

void blameHostPointer(Finding& finding, const LaunchStory& launch, Session& session) {
  const KernelWork& work = launch.work;
  const std::vector<std::string> types = parameterTypesOf(work.kernel->loweredName);
  const auto& parameters = work.kernel->entry->parameters;
  const Text place = describe(launch.source, finding.file);
  Text nullRemedy;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    const sim::Parameter& parameter = parameters[index];
    const bool isTyped = types.size() == parameters.size();
    const bool isPointer =
        isTyped && (types[index].ends_with('*') || types[index].ends_with('&') || contains(types[index], "(*)"));
    if (isTyped && (types[index] == "double" || contains(types[index], "long"))) continue;
    for (const Address word : wordsOf(std::span(work.parameters).subspan(parameter.offset, parameter.bytes))) {
      if (word == 0 && isPointer && nullRemedy.empty()) {
        nullRemedy =
            say("Argument %1 of the launch at %2 is a null pointer. Allocate it first, and check that the allocation "
                "succeeds.",
                index + 1, place);
      }
      const bool isOfHost = word >= (isPointer ? 1 : kLowestHeapAddress) && word < sim::addresses::kFirstDeviceAddress;
      if (!isOfHost || session.memory.find(word)) continue;
      const auto variable = session.kernels.variableAt(word);
      finding.message =
          isPointer
              ? say("Argument %1 of the launch at %2 points to host memory, which a kernel cannot reach. %3", index + 1,
                    place, finding.message)
              : say("Argument %1 of the launch at %2 holds a pointer to host memory, which a kernel cannot reach. %3",
                    index + 1, place, finding.message);
      finding.remedy = variable ? say("The host does not have the address of %1 on the device. Use the variable in the "
                                      "kernel itself, or pass what cudaGetSymbolAddress gives.",
                                      *variable)
                                : say("Pass memory from cudaMalloc, and copy the data there with cudaMemcpy. Or "
                                      "allocate it with cudaMallocManaged, which both sides can use.");
      std::tie(finding.otherFile, finding.otherLine) = std::tie(launch.source.file, launch.source.line);
      return;
    }
  }
  finding.remedy =
      !nullRemedy.empty()
          ? nullRemedy
          : say("%1 A pointer that was copied within a struct or an array still points to the host's memory.",
                finding.remedy);
}

}  // namespace warpglass::runtime
