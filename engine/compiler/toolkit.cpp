#include "compiler/toolkit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>

namespace warpglass {
namespace {

namespace fs = std::filesystem;

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// NVIDIA's installers, conda and distributions each lay a toolkit out in their own way.
std::optional<fs::path> findUnderRoots(std::initializer_list<const char*> folders, std::string_view fileName) {
  for (const fs::path& root : toolkitRoots()) {
    for (const char* target : {"", "targets/x86_64-linux", "targets/sbsa-linux"}) {
      for (const char* folder : folders) {
        if (fs::path file = root / target / folder / fileName; isThere(file)) return file;
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<fs::path> findOnPath(std::string_view program) {
  const char* variable = std::getenv("PATH");
  std::istringstream folders(variable ? variable : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (fs::path file = fs::path(folder) / program; file.is_absolute() && isThere(file)) return file;
  }
  return std::nullopt;
}

std::vector<fs::path> toolkitRoots() {
  std::vector<fs::path> roots;
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT", "CONDA_PREFIX"}) {
    if (const char* value = std::getenv(name); value && *value) roots.push_back(fs::absolute(value));
  }
  roots.emplace_back(WARPGLASS_CONFIGURED_TOOLKIT);
  std::error_code ignored;
  if (const auto nvcc = findOnPath("nvcc")) {
    roots.push_back(fs::canonical(*nvcc, ignored).parent_path().parent_path());
  }
  roots.insert(roots.end(), {"/usr/local/cuda-13", "/usr/local/cuda", "/opt/cuda"});
  for (const fs::directory_entry& folder : fs::directory_iterator("/usr/local", ignored)) {
    if (folder.path().filename().string().starts_with("cuda-13.")) roots.push_back(folder.path());
  }
  // Where packaging/setup.sh, and docs/install.md, put conda-forge's.
  if (const char* data = std::getenv("XDG_DATA_HOME")) roots.push_back(fs::path(data) / "warpglass/cuda");
  if (const char* home = std::getenv("HOME")) roots.push_back(fs::path(home) / ".local/share/warpglass/cuda");
  roots.emplace_back("/usr");
  std::erase_if(roots, [](const fs::path& root) { return !isThere(root); });
  return roots;
}

std::optional<fs::path> findToolkitLibrary(std::string_view fileName) {
  return findUnderRoots({"lib64", "lib"}, fileName);
}

std::optional<fs::path> findToolkitHeaders(const fs::path& library) {
  constexpr std::string_view kHeader = "cuda_fp16.h";
  std::error_code ignored;
  fs::path beside = fs::canonical(library, ignored).parent_path().parent_path() / "include";
  if (beside.is_absolute() && isThere(beside / kHeader)) return beside;
  if (const auto header = findUnderRoots({"include"}, kHeader)) return header->parent_path();
  return std::nullopt;
}

std::optional<fs::path> findToolkitProgram(std::string_view name) {
  for (const fs::path& root : toolkitRoots()) {
    if (fs::path program = root / "bin" / name; isThere(program)) return program;
  }
  return std::nullopt;
}

std::string identityOf(const fs::path& installedFile) {
  std::error_code ignored;
  const fs::path file = fs::canonical(installedFile, ignored);
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

std::string nvccIdentity() {
  std::string identity = identityOf(findNvcc().value_or("")) + identityOf(findOnPath("g++").value_or(""));
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH", "CPLUS_INCLUDE_PATH"}) {
    if (const char* value = std::getenv(name)) identity += fmt::format("{}={}\n", name, value);
  }
  return identity;
}

}  // namespace warpglass
