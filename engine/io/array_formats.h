// The two formats behind array_file.h, on bytes in memory. `name` is the file's, for messages.
#pragma once

#include <string>
#include <string_view>

#include "warpglass/array_file.h"
#include "warpglass/files.h"

namespace warpglass {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

/// Types that DataType lacks become the nearest that it has: bool is u8, 16-bit integers are 32-bit.
Array parseNpy(std::string_view bytes, const std::string& name);
/// Needs only the header.
std::vector<std::int64_t> parseNpyShape(std::string_view bytes, const std::string& name);
/// What goes before the array's own bytes. NumPy has no bf16.
std::string npyHeader(const Array& array);

Array parseCsv(std::string_view text, const std::string& name, const ShapeCheck& checkShape = {});
/// The last axis runs along a line; a vector is one column.
void writeCsv(const Array& array, const AddBytes& add);

}  // namespace warpglass
