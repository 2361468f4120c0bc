// Finds the shared libraries that come with Warpglass.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace warpglass {

/// Beside this program, or where an installation puts them.
std::optional<std::filesystem::path> findModuleFile(std::string_view fileName);

}  // namespace warpglass
