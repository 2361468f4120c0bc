#include "user_kernel/leaves.h"

#include <algorithm>

namespace warpglass::user_kernel {
namespace {

void collectLeaves(const SourceType& type, std::int64_t offset, std::vector<Leaf>& leaves) {
  if (type.kind != SourceType::Kind::Array && type.kind != SourceType::Kind::Struct) leaves.push_back({offset, &type});
  for (const SourceType::Member& member : type.members)
    collectLeaves(*member.type, offset + member.offsetBytes, leaves);
  for (std::int64_t index = 0; index < type.count; ++index) {
    collectLeaves(*type.element, offset + index * type.element->sizeBytes, leaves);
  }
}

}  // namespace

std::vector<Leaf> leavesOf(const SourceType& type) {
  std::vector<Leaf> leaves;
  collectLeaves(type, 0, leaves);
  return leaves;
}

bool isDense(const SourceType& type) {
  const std::optional<DataType> uniform = type.uniformType();
  return uniform && std::ssize(leavesOf(type.innermost())) * sizeOf(*uniform) == type.innermost().sizeBytes;
}

bool holdsPointers(const SourceType& type) {
  const SourceType& element = type.innermost();
  return element.kind == SourceType::Kind::Pointer ||
         std::ranges::any_of(element.members,
                             [](const SourceType::Member& member) { return holdsPointers(*member.type); });
}

}  // namespace warpglass::user_kernel
