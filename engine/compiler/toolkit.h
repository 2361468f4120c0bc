// Finds NVIDIA's toolkit when the program runs, which need not be where it was when the program was built.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass {

/// The folders that may hold a toolkit, best first: the environment's choice, the build's, then the usual places.
std::vector<std::filesystem::path> toolkitRoots();

std::optional<std::filesystem::path> findToolkitLibrary(std::string_view fileName);
/// The folder of cuda_fp16.h. Those that belong to `library` are preferred.
std::optional<std::filesystem::path> findToolkitHeaders(const std::filesystem::path& library);
std::optional<std::filesystem::path> findToolkitProgram(std::string_view name);
inline std::optional<std::filesystem::path> findNvcc() { return findToolkitProgram("nvcc"); }
std::optional<std::filesystem::path> findOnPath(std::string_view program);

// For a cache's keys: these change when the installation does.
std::string identityOf(const std::filesystem::path& installedFile);
std::string nvccIdentity();  ///< With its host compiler's, and the environment variables that the two obey.

}  // namespace warpglass
