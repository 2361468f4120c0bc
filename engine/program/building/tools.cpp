#include "program/building/tools.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/cuda12.h"
#include "compiler/toolkit.h"
#include "core/modules.h"
#include "warpglass/text.h"

namespace warpglass::program {

fs::path findStandIn() {
  if (const auto file = findModuleFile(kStandInFile)) return fs::canonical(*file);
  throw Refusal(
      say("This Warpglass lacks %1, which whole programs are linked against. Install it again.", kStandInFile));
}

bool isNvidiaLibrary(std::string_view name) {
  if (constexpr std::string_view suffix = "_static"; name.ends_with(suffix)) name.remove_suffix(suffix.size());
  return std::ranges::count(kNvidiaLibraries, name) > 0;
}

std::vector<fs::path> findNvidiaLibraries() {
  std::vector<fs::path> found;
  for (const char* name : kNvidiaLibraries) {
    auto file = findToolkitLibrary(fmt::format("lib{}.so", name));
    if (!file) file = findToolkitLibrary(fmt::format("stubs/lib{}.so", name));
    if (file) found.push_back(*file);
  }
  return found;
}

Toolkit Toolkit::find() {
  const auto nvcc = findNvcc();
  const auto headers = nvcc ? findToolkitHeaders(*nvcc) : std::nullopt;
  if (!nvcc || !headers) throw Refusal(whyNoNvcc());
  const HostCompiler host = HostCompiler::find();
  if (!host.whyNone.empty()) throw Refusal(host.whyNone);
  const fs::path root = fs::canonical(nvcc->parent_path().parent_path());
  return {root, root / "bin/nvcc", fs::canonical(*headers), host};
}

std::vector<fs::path> Toolkit::folders() const {
  return {root / "bin", root / "include", root / "lib", root / "lib64", root / "nvvm", root / "targets", headers};
}

std::string Toolkit::runtimeHeader() const {
  return fmt::format("#pragma once\n#pragma GCC system_header\n#include \"{}\"\n#include \"{}\"\n",
                     (headers / "cuda_runtime.h").string(), kCuda12HeaderName);
}

bool liesIn(const fs::path& path, const fs::path& folder) { return path.native().starts_with((folder / "").native()); }

bool isSystemFile(const fs::path& path) {
  static const std::vector<fs::path> folders = [] {
    std::vector<fs::path> all{"/usr/include", "/usr/lib", "/usr/local/include", "/usr/local/lib"};
    std::error_code gone;
    std::vector<fs::path> roots = toolkitRoots();
    // It may yet be fetched.
    if (!fetchedToolkitFolder().empty()) roots.push_back(fetchedToolkitFolder());
    for (const fs::path& root : roots) {
      for (const char* part : {"bin", "include", "targets"}) all.push_back(fs::weakly_canonical(root / part, gone));
    }
    return all;
  }();
  std::error_code gone;
  const fs::path real = fs::weakly_canonical(path, gone);
  return real.filename() == kCuda12HeaderName ||
         std::ranges::any_of(folders, [&](const fs::path& folder) { return liesIn(real, folder); });
}

}  // namespace warpglass::program
