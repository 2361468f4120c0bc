// Any bytes are either refused, or give an array that reads back the same once it is written.
// Give it -dict=tests/io/npy.dict.
#include <cstdlib>

#include "io/array_formats.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  warpglass::Array array;
  try {
    array = warpglass::parseNpy({reinterpret_cast<const char*>(data), size}, "a.npy");
  } catch (const warpglass::Refusal&) {
    return 0;
  }
  const std::string written = npyHeader(array).append(reinterpret_cast<char*>(array.bytes.data()), array.bytes.size());
  if (warpglass::parseNpy(written, "b.npy") != array) std::abort();
  return 0;
}
