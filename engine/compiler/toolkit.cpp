#include "compiler/toolkit.h"

#include <cuda_runtime_api.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <gnu/libc-version.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <sstream>

#include "compiler/host_compiler.h"
#include "core/descriptor.h"
#include "core/strings.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// NVIDIA's installers, conda and distributions each lay a toolkit out in their own way.
std::optional<fs::path> findUnder(const std::vector<fs::path>& roots, std::initializer_list<const char*> folders,
                                  std::string_view fileName) {
  for (const fs::path& root : roots) {
    for (const char* target : {"", "targets/x86_64-linux", "targets/sbsa-linux"}) {
      for (const char* folder : folders) {
        if (fs::path file = root / target / folder / fileName; isThere(file)) return file;
      }
    }
  }
  return std::nullopt;
}

std::string toolkitHeader(const fs::path& root, std::string_view name, std::size_t mostBytes) {
  const fs::path file = findUnder({root}, {"include"}, name).value_or("");
  return FileDescriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)).readAll(mostBytes);
}

std::vector<fs::path> rootsThatAre(std::initializer_list<Fitness> wanted) {
  static std::mutex mutex;
  static std::map<fs::path, Fitness> known;
  const std::vector<fs::path> all = toolkitRoots();
  const std::scoped_lock lock(mutex);
  std::vector<fs::path> roots;
  for (const Fitness fitness : wanted) {
    for (const fs::path& root : all) {
      if (!known.contains(root)) {
        known[root] = fitnessOf(root, static_cast<int>(leadingNumber(after(::gnu_get_libc_version(), "."))));
      }
      if (known[root] == fitness) roots.push_back(root);
    }
  }
  return roots;
}

std::vector<fs::path> usableRoots() { return rootsThatAre({Fitness::Fit, Fitness::NoWholePrograms}); }

std::optional<fs::path> findProgramUnder(const std::vector<fs::path>& roots, std::string_view name) {
  for (const fs::path& root : roots) {
    if (fs::path program = root / "bin" / name; isThere(program)) return program;
  }
  return std::nullopt;
}

}  // namespace

int toolkitMajor() { return CUDART_VERSION / 1000; }

std::string versionedLibrary(std::string_view name) { return fmt::format("lib{}.so.{}", name, toolkitMajor()); }

Text howToGetCompiler() {
  return say(
      "To fetch NVIDIA's compiler, which needs no GPU, run warpglass-cli fetch or use the window's Run menu. Or "
      "install the CUDA Toolkit %1, and set CUDA_HOME to its folder.",
      toolkitMajor());
}

Fitness fitnessOf(const fs::path& root, int glibcMinor) {
  const std::int64_t version =
      leadingNumber(after(toolkitHeader(root, "cuda_runtime_api.h", 32 << 10), "#define CUDART_VERSION"));
  if (version != 0 && version / 1000 != toolkitMajor()) return Fitness::OtherMajor;
  // glibc has gained these functions, as noexcept. The text decides and not the version, since distributions mend it.
  constexpr std::pair<int, std::string_view> kClashes[] = {{41, " sinpi(double x);"}, {42, " rsqrt(double x);"}};
  if (glibcMinor < kClashes[0].first) return Fitness::Fit;
  const std::string declarations = toolkitHeader(root, "crt/math_functions.h", 256 << 10);
  const auto clashes = [&](const auto& clash) {
    return glibcMinor >= clash.first && contains(declarations, clash.second);
  };
  return std::ranges::any_of(kClashes, clashes) ? Fitness::NoWholePrograms : Fitness::Fit;
}

fs::path fetchedToolkitFolder() {
  const std::string name = fmt::format("warpglass/compiler-{}", toolkitMajor());
  if (const char* data = std::getenv("XDG_DATA_HOME"); data && *data == '/') return fs::path(data) / name;
  const char* home = std::getenv("HOME");
  return home && *home == '/' ? fs::path(home) / ".local/share" / name : fs::path();
}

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
  const std::string named = fmt::format("/usr/local/cuda-{}", toolkitMajor());
  roots.insert(roots.end(), {named, "/usr/local/cuda", "/opt/cuda"});
  for (const fs::directory_entry& folder : fs::directory_iterator("/usr/local", ignored)) {
    if (folder.path().native().starts_with(named + '.')) roots.push_back(folder.path());
  }
  roots.push_back(fetchedToolkitFolder());
  // Where packaging/setup.sh puts conda-forge's.
  if (const char* data = std::getenv("XDG_DATA_HOME")) roots.push_back(fs::path(data) / "warpglass/cuda");
  if (const char* home = std::getenv("HOME")) roots.push_back(fs::path(home) / ".local/share/warpglass/cuda");
  roots.emplace_back("/usr");
  // CMake, and conda's own scripts, may name conda's targets/x86_64-linux. The nvcc there is a link that finds no
  // tools.
  for (fs::path& root : roots) {
    const fs::path above = (root / "").parent_path().parent_path();
    if (above.filename() == "targets") root = above.parent_path();
  }
  std::erase_if(roots, [](const fs::path& root) { return !isThere(root); });
  return roots;
}

std::optional<fs::path> findToolkitLibrary(std::string_view fileName) {
  return findUnder(usableRoots(), {"lib64", "lib"}, fileName);
}

std::optional<fs::path> findToolkitHeaders(const fs::path& library) {
  constexpr std::string_view kHeader = "cuda_fp16.h";
  std::error_code ignored;
  fs::path beside = fs::canonical(library, ignored).parent_path().parent_path() / "include";
  if (beside.is_absolute() && isThere(beside / kHeader)) return beside;
  if (const auto header = findUnder(usableRoots(), {"include"}, kHeader)) return header->parent_path();
  return std::nullopt;
}

std::optional<fs::path> findToolkitProgram(std::string_view name) { return findProgramUnder(usableRoots(), name); }

std::optional<fs::path> findNvcc() { return findProgramUnder(rootsThatAre({Fitness::Fit}), "nvcc"); }

Text whyNoNvcc() {
  if (const auto clashing = findProgramUnder(rootsThatAre({Fitness::NoWholePrograms}), "nvcc")) {
    return say(
        "%1 cannot compile host code here: its headers clash with those of glibc %2, which CUDA 13.2's do not. %3",
        clashing->string(), ::gnu_get_libc_version(), howToGetCompiler());
  }
  if (const auto other = findProgramUnder(rootsThatAre({Fitness::OtherMajor}), "nvcc")) {
    return say("%1 is not of CUDA %2, which this Warpglass was built for. %3", other->string(), toolkitMajor(),
               howToGetCompiler());
  }
  return say("nvcc, which compiles host code, was not found. %1", howToGetCompiler());
}

std::optional<std::int64_t> newestGccOfNvcc() {
  const auto nvcc = findNvcc();
  if (!nvcc) return std::nullopt;
  const std::string checks = toolkitHeader(nvcc->parent_path().parent_path(), "crt/host_config.h", 32 << 10);
  const std::int64_t newest = leadingNumber(after(checks, "gcc versions later than "));
  return newest > 0 ? std::optional(newest) : std::nullopt;
}

std::string identityOf(const fs::path& installedFile) {
  std::error_code ignored;
  const fs::path file = fs::canonical(installedFile, ignored);
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

std::string nvccIdentity() {
  std::string identity = identityOf(findNvcc().value_or("")) + identityOf(findOnPath("g++").value_or("")) +
                         identityOf(HostCompiler::find().forCpp);
  for (const char* name : {"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", "CPATH", "CPLUS_INCLUDE_PATH"}) {
    if (const char* value = std::getenv(name)) identity += fmt::format("{}={}\n", name, value);
  }
  return identity;
}

}  // namespace warpglass
