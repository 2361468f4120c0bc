// Finds NVIDIA's toolkit when the program runs, which need not be where it was when the program was built.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "warpglass/text.h"

namespace warpglass {

/// The folders that may hold a toolkit, best first: the environment's choice, the build's, then the usual places.
std::vector<std::filesystem::path> toolkitRoots();
/// Where Warpglass puts the compiler that it fetches. Empty for a user with no home.
std::filesystem::path fetchedToolkitFolder();

/// 12 or 13: that of the headers that Warpglass was built with. Functions and structures differ from one to the next.
int toolkitMajor();
std::string versionedLibrary(std::string_view name);  ///< For "cublas", libcublas.so.13.
Text howToGetCompiler();

enum class Fitness {
  Fit,
  NoWholePrograms,  ///< Its headers contradict the C library's, so nvcc fails on every file. NVRTC reads neither.
  OtherMajor
};
/// `glibcMinor` is 41 for glibc 2.41. A folder with only some libraries is fit.
Fitness fitnessOf(const std::filesystem::path& root, int glibcMinor);

// These prefer the toolkits that are fit, and pass over those of another major version.
std::optional<std::filesystem::path> findToolkitLibrary(std::string_view fileName);
/// The folder of cuda_fp16.h. Those that belong to `library` are preferred.
std::optional<std::filesystem::path> findToolkitHeaders(const std::filesystem::path& library);
std::optional<std::filesystem::path> findToolkitProgram(std::string_view name);
std::optional<std::filesystem::path> findNvcc();  ///< Only of a toolkit that is fit.
Text whyNoNvcc();                                 ///< With what to do about it.
/// The newest major version of GCC that this nvcc takes, if it says.
std::optional<std::int64_t> newestGccOfNvcc();

std::optional<std::filesystem::path> findOnPath(std::string_view program);

// For a cache's keys: these change when the installation does.
std::string identityOf(const std::filesystem::path& installedFile);
std::string nvccIdentity();  ///< With its host compiler's, and the environment variables that the two obey.

}  // namespace warpglass
