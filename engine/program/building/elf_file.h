// Reads what a build needs to know of executables and libraries.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass::program {

// These give nothing for a file that is missing, or is not ELF.
std::string sectionOf(const std::filesystem::path& file, std::string_view name);
std::vector<std::string> exportedFunctionsOf(const std::filesystem::path& library);

}  // namespace warpglass::program
