#include "warpglass/array_file.h"

#include "core/host_buffer.h"
#include "io/array_formats.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {

constexpr std::int64_t kMaxCsvBytes = std::int64_t{128} << 20;

Array readNpyFile(const std::filesystem::path& path, const ShapeCheck& checkShape) {
  constexpr std::int64_t kLongestHeaderBytes = 1 << 17;
  // A pipe cannot be read twice.
  if (std::error_code absent; checkShape && is_regular_file(path, absent)) {
    checkShape(parseNpyShape(readStartOfFile(path, kLongestHeaderBytes), path.string()));
  }
  // The file and the array are in memory together.
  return parseNpy(readFile(path, hostMemoryBytes() / 3), path.string());
}

void writeNpy(const Array& array, const AddBytes& add) {
  const std::string_view bytes(reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size());
  if (array.type != DataType::BF16) {
    add(npyHeader(array));
    return add(bytes);
  }
  add(npyHeader({DataType::F32, array.shape}));
  // A bf16 is the upper half of an f32.
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    const std::array<char, 4> wide{0, 0, bytes[at], bytes[at + 1]};
    add({wide.data(), wide.size()});
  }
}

}  // namespace

Array readArrayFile(const std::filesystem::path& path, const ShapeCheck& checkShape) {
  if (typeByName(path) == FileType::Npy) return readNpyFile(path, checkShape);
  return parseCsv(readFile(path, kMaxCsvBytes), path.string(), checkShape);
}

FileType arrayFileTypeOf(const std::filesystem::path& path) {
  if (const auto type = typeByName(path); type == FileType::Npy || type == FileType::Csv) return *type;
  throw Refusal(say("Cannot tell which format to write %1 in. End its name in .npy or .csv.", path.string()));
}

void writeArrayFile(const std::filesystem::path& path, const Array& array, const std::stop_token& stop) {
  const auto write = arrayFileTypeOf(path) == FileType::Csv ? writeCsv : writeNpy;
  writeFile(path, [&](const AddBytes& add) { write(array, add); }, stop);
}

}  // namespace warpglass
