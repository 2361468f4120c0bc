// The little language of --arg and --buffer.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/debug_info.h"
#include "plan/plan.h"

namespace warpglass::user_kernel {

/// `[pitched:]TYPE[SIZE,…][:FILL]` or `[pitched:]@FILE`.
struct BufferSpec {
  bool pitched = false;
  std::optional<DataType> type;    ///< None for a file alone, which brings its own shape too.
  std::vector<std::string> sizes;  ///< Numbers, or names of numbers.
  std::optional<Fill> fill;
};

/// Whether a spec makes a new buffer, as `f32[8]` and `@FILE` do.
bool isBufferSpec(std::string_view spec);

// `name` is that of the argument, for messages. All throw Refusal.

BufferSpec parseBufferSpec(const std::string& name, std::string_view spec);
/// What lies between the commas of `{a,b,{c,d}}`.
std::vector<std::string_view> fieldsOf(const std::string& name, std::string_view spec);
/// A number as C++ spells it, which `type` must be able to hold. Nothing if the text is no number.
std::optional<Scalar> parseScalar(const std::string& name, std::string_view text, const SourceType& type);

std::string formatScalar(const Scalar& scalar);
/// "{columns, stride, cells}"
std::string formatFields(const SourceType& type);

}  // namespace warpglass::user_kernel
