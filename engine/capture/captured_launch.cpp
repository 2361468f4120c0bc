#include "capture/captured_launch.h"

#include <algorithm>

#include "core/storage.h"
#include "core/strings.h"

namespace warpglass {

std::size_t CapturedLaunch::bufferNamed(std::string_view name) const {
  const auto nameOfBuffer = [](const CapturedBuffer& buffer) -> const std::string& { return buffer.description.name; };
  const auto found = std::ranges::find(buffers, name, nameOfBuffer);
  if (found != buffers.end()) return found - buffers.begin();
  if (buffers.empty()) throw Refusal(say("There is no tensor named “%1”, nor any other.", name), Culprit::named(name));
  throw Refusal(say("There is no tensor named “%1”. There are: %2.", name, listOf(buffers, nameOfBuffer)),
                Culprit::named(name));
}

TensorInfo tensorOfVariable(const std::string& name, const SourceType* type, std::int64_t bytes) {
  DataType element = bytes % 4 == 0 ? DataType::U32 : DataType::U8;
  if (type && type->uniformType()) element = *type->uniformType();
  std::vector<Axis> axes;
  if (type && type->sizeBytes == bytes) {
    for (const std::int64_t extent : type->extents()) axes.push_back({"", extent});
  }
  const std::int64_t elements = std::max<std::int64_t>(bytes / sizeOf(element), 1);
  if (axes.empty()) axes.push_back({"", elements});
  // The numbers inside each element of an array of vectors or structs go along its last axis.
  axes.back().size *= elements / denseTensor(name, element, Role::Scratch, axes).elements();
  return denseTensor(name, element, Role::Scratch, std::move(axes));
}

sim::Allocation allocationOf(const TensorInfo& tensor, std::span<std::byte> bytes) {
  sim::Allocation allocation{tensor.name, bytes, sizeOf(tensor.type)};
  // Findings can name rows and slices only where memory holds them in the logical order.
  const auto& axes = tensor.axes;
  if ((axes.size() == 2 || axes.size() == 3) && axes.back().strideBytes == allocation.elementBytes &&
      inStorageOrder(tensor) == tensor) {
    allocation.rowPitchBytes = axes[axes.size() - 2].strideBytes;
    if (axes.size() == 3) allocation.slicePitchBytes = axes.front().strideBytes;
  }
  return allocation;
}

}  // namespace warpglass
