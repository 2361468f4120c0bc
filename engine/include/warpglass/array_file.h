// Tensors in .npy and CSV files.
#pragma once

#include <filesystem>
#include <functional>
#include <stop_token>

#include "warpglass/outputs.h"
#include "warpglass/tensor.h"

namespace warpglass {

/// Throws a Refusal if a file of this shape will not do.
using ShapeCheck = std::function<void(const std::vector<std::int64_t>& shape)>;

/// A CSV file gives rows × columns of f64. `checkShape` is asked before the values are read, and settles a table that
/// can be read in two ways; without it, such a table is refused. Throws a Refusal that names the file and the cause.
Array readArrayFile(const std::filesystem::path& path, const ShapeCheck& checkShape = {});
/// In the format that the extension names; bf16 goes to .npy as f32. Throws Refusal or Stopped.
void writeArrayFile(const std::filesystem::path& path, const Array& array, const std::stop_token& stop = {});
/// The format that writeArrayFile would take. Throws its Refusal for another extension.
FileType arrayFileTypeOf(const std::filesystem::path& path);

}  // namespace warpglass
