// A list of byte strings as one, each after its length. Only for bytes that stay on this machine.
#pragma once

#include <cstddef>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass {

inline std::string packed(const std::vector<std::string>& items) {
  std::string bytes;
  for (const std::string& item : items) {
    const std::size_t size = item.size();
    bytes.append(reinterpret_cast<const char*>(&size), sizeof size).append(item);
  }
  return bytes;
}

/// Stops before an item that is cut short.
inline std::vector<std::string> unpacked(std::string_view bytes) {
  std::vector<std::string> items;
  for (std::size_t size = 0; bytes.size() >= sizeof size; bytes.remove_prefix(size)) {
    std::memcpy(&size, bytes.data(), sizeof size);
    bytes.remove_prefix(sizeof size);
    if (size > bytes.size()) break;
    items.emplace_back(bytes.substr(0, size));
  }
  return items;
}

}  // namespace warpglass
