#include "program/runtime/buffer_descriptions.h"

#include <algorithm>
#include <cstring>
#include <set>

#include "program/runtime/kernels.h"

namespace warpglass::runtime {
namespace {

struct Arguments {
  struct Pointer {
    std::string name;
    Address value = 0;
    const SourceType* element = nullptr;
  };
  std::vector<Pointer> pointers;
  std::vector<std::int64_t> numbers;

  void add(const std::string& name, const SourceType& type, std::span<const std::byte> bytes) {
    if (std::ssize(bytes) < type.sizeBytes) return;
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), std::clamp<std::int64_t>(type.sizeBytes, 0, sizeof bits));
    if (type.kind == SourceType::Kind::Pointer) pointers.push_back({name, bits, type.element.get()});
    const bool isWhole = type.kind == SourceType::Kind::Signed || type.kind == SourceType::Kind::Unsigned;
    if (isWhole && bits > 1 && bits <= kMaxElements) numbers.push_back(static_cast<std::int64_t>(bits));
    for (const SourceType::Member& member : type.members) {
      if (member.type && member.offsetBytes >= 0 && member.offsetBytes < std::ssize(bytes)) {
        add(name + "." + member.name, *member.type, bytes.subspan(member.offsetBytes));
      }
    }
  }
};

Arguments argumentsOf(const KernelWork& work, const DebugInfo* info) {
  Arguments arguments;
  const SourceFunction* function = info ? info->function(work.kernel->loweredName) : nullptr;
  if (!function) return arguments;
  auto parameter = work.kernel->entry->parameters.begin();
  for (const SourceVariable& variable : function->variables) {
    if (!variable.isParameter || parameter == work.kernel->entry->parameters.end()) continue;
    if (variable.type)
      arguments.add(variable.name, *variable.type,
                    std::span(work.parameters).subspan(parameter->offset, parameter->bytes));
    ++parameter;
  }
  return arguments;
}

/// The length of a row, if a launch with two axes treats so many elements as a matrix.
std::optional<std::int64_t> columnsFor(std::int64_t elements, const LaunchShape& shape,
                                       const std::vector<std::int64_t>& numbers) {
  const std::int64_t across = shape.grid.x * shape.block.x, down = shape.grid.y * shape.block.y;
  if (down == 1) return std::nullopt;
  std::set<std::int64_t> fitting;
  for (const std::int64_t columns : numbers) {
    if (elements % columns == 0 && std::ranges::count(numbers, elements / columns) > 0) fitting.insert(columns);
  }
  if (fitting.empty())
    return elements % across == 0 && elements / across == down ? std::optional(across) : std::nullopt;
  if (fitting.size() == 1) return *fitting.begin();
  // Rows × columns or columns × rows: only a side that the threads span can tell.
  const auto spans = [](std::int64_t threads, std::int64_t block, std::int64_t side) {
    return side <= threads && side > threads - block;
  };
  std::erase_if(fitting, [&](std::int64_t columns) {
    return !spans(across, shape.block.x, columns) && !spans(down, shape.block.y, elements / columns);
  });
  return fitting.size() == 1 ? std::optional(*fitting.begin()) : std::nullopt;
}

TensorInfo pitchedTensor(const std::string& name, DataType type, const BufferStory& story) {
  std::vector<Axis> axes{{"row", story.size / story.pitchBytes, story.pitchBytes},
                         {"column", story.rowBytes / sizeOf(type), sizeOf(type)}};
  if (story.slicePitchBytes > 0 && story.slicePitchBytes < story.size) {
    axes.front().size = story.slicePitchBytes / story.pitchBytes;
    axes.insert(axes.begin(), {"slice", story.size / story.slicePitchBytes, story.slicePitchBytes});
  }
  const Placement placement = axes.size() == 3 ? Placement::Pitched3D : Placement::Pitched2D;
  return {.name = name, .type = type, .axes = std::move(axes), .sizeBytes = story.size, .placement = placement};
}

TensorInfo tensorOf(const std::string& name, std::int64_t bytes, const SourceType* element, const BufferStory* story,
                    const LaunchShape& shape, const Arguments& arguments) {
  const std::optional<DataType> known = !element                                     ? std::nullopt
                                        : element->kind == SourceType::Kind::Pointer ? DataType::U64
                                                                                     : element->uniformType();
  const std::int64_t itemBytes = element && element->sizeBytes > 0 ? element->sizeBytes : bytes;
  DataType type = known.value_or(itemBytes % 4 == 0 ? DataType::U32 : DataType::U8);
  if (bytes > 0 && bytes < sizeOf(type)) type = DataType::U8;
  if (story && story->pitchBytes > 0 && bytes == story->size && story->rowBytes >= sizeOf(type))
    return pitchedTensor(name, type, *story);

  const std::int64_t elements = std::min(bytes / sizeOf(type), kMaxElements);
  const std::int64_t inItem = element ? element->sizeBytes / sizeOf(type) : 1;
  std::vector<Axis> axes{{"", elements}};
  if (inItem > 1 && elements >= inItem) {
    axes = {{"", elements / inItem}, {"", inItem}};
  } else if (const auto columns = elements > 0 ? columnsFor(elements, shape, arguments.numbers) : std::nullopt) {
    axes = {{"row", elements / *columns}, {"column", *columns}};
  }
  TensorInfo tensor = denseTensor(name, type, Role::Input, std::move(axes));
  tensor.sizeBytes = bytes;
  return tensor;
}

}  // namespace

void describeBuffers(CapturedLaunch& launch, LaunchStory& story, const DebugInfo* info) {
  const Arguments arguments = argumentsOf(story.work, info);
  std::set<std::string> names;
  for (std::size_t index = 0; index < launch.buffers.size(); ++index) {
    CapturedBuffer& buffer = launch.buffers[index];
    const auto pointer = std::ranges::find_if(arguments.pointers, [&](const Arguments::Pointer& candidate) {
      return candidate.value - buffer.address < static_cast<Address>(std::max<std::int64_t>(buffer.before.size(), 1));
    });
    const bool isGiven = pointer != arguments.pointers.end();
    // Where the kernel gets the middle of a buffer, its own name for that would have the wrong indices.
    const bool hasOwnName =
        isGiven && pointer->value == buffer.address && story.work.kernel->source.line != 0 && !pointer->name.empty();
    const bool isVariable =
        buffer.kind == sim::Allocation::Kind::Variable || buffer.kind == sim::Allocation::Kind::Constant;
    std::string name = hasOwnName && !isVariable ? pointer->name : buffer.description.name;
    while (!names.insert(name).second) name += "#" + std::to_string(index + 1);

    const Role role = buffer.description.role;
    const auto declared = info && !isGiven ? info->variables.find(name) : decltype(info->variables)::const_iterator();
    const bool isDeclared =
        info && !isGiven && declared != info->variables.end() && declared->second->sizeBytes == buffer.before.size();
    if (isVariable || isDeclared) {
      buffer.description = tensorOfVariable(name, isDeclared ? declared->second.get() : nullptr, buffer.before.size());
      buffer.description.placement = Placement::Symbol;
    } else {
      const BufferStory* own = index < story.buffers.size() ? &story.buffers[index].second : nullptr;
      buffer.description =
          tensorOf(name, buffer.before.size(), isGiven ? pointer->element : nullptr, own, launch.shape(), arguments);
    }
    buffer.description.role = role;
    if (index < story.buffers.size()) story.buffers[index].first = name;
    if (launch.output.empty() && buffer.description.isWritten()) launch.output = name;
  }
}

}  // namespace warpglass::runtime
