#include "program/gpu_target.h"

#include <dlfcn.h>
#include <fmt/ranges.h>
#include <link.h>

#include <algorithm>
#include <cstdlib>

#include "compiler/toolkit.h"
#include "core/modules.h"
#include "core/strings.h"
#include "gpu/gpu.h"

namespace warpglass::program {
namespace {

std::optional<fs::path> findCupti() {
  const std::string name = versionedLibrary("cupti");
  if (auto file = findToolkitLibrary(name)) return file;
  return findToolkitLibrary("../extras/CUPTI/lib64/" + name);
}

/// Wherever the loader finds it, or has found it for this process.
std::optional<fs::path> findByLoader(const char* name) {
  void* const library = ::dlopen(name, RTLD_LAZY | RTLD_LOCAL);
  const link_map* loaded = nullptr;
  if (!library || ::dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) return std::nullopt;
  return loaded->l_name;
}

/// A Python wheel or a runtime package has a library only under its versioned name, and may lie outside the toolkit.
void addIfOutsideToolkit(BuildTarget& target, const std::string& name, const char* versioned) {
  if (findToolkitLibrary("lib" + name + ".so")) return;
  std::optional<fs::path> file = findToolkitLibrary(versioned);
  if (!file) file = findByLoader(versioned);
  if (!file) return;
  // The toolkit's stub would answer the linker in its place.
  std::erase_if(target.libraries, [&](const fs::path& stub) { return stub.filename() == "lib" + name + ".so"; });
  const fs::path headers = target.libraries.emplace_back(fs::canonical(*file)).parent_path().parent_path() / "include";
  std::error_code unreadable;
  if (exists(headers / (name + ".h"), unreadable)) target.headerFolders.push_back(headers);
}

}  // namespace

BuildTarget targetFor(const DeviceInfo& gpu) {
  BuildTarget target{gpu.limits.computeCapability, false};
  for (const fs::path& library : findNvidiaLibraries()) target.libraries.push_back(fs::canonical(library));
  if (!findToolkitLibrary("libcudart.so")) {
    throw Refusal(say("The toolkit has no libcudart.so to link a program against. Install it, or use the simulator."),
                  Culprit::Device);
  }
  addIfOutsideToolkit(target, "cudnn", "libcudnn.so.9");
  addIfOutsideToolkit(target, "cublas", versionedLibrary("cublas").c_str());
  addIfOutsideToolkit(target, "curand", "libcurand.so.10");
  addIfOutsideToolkit(target, "cusparse", "libcusparse.so.12");
  const std::optional<fs::path> tracer = findModuleFile("libwarpglass_tracer.so");
  if (tracer && findCupti()) target.alwaysLoaded = fs::canonical(*tracer);
  return target;
}

std::vector<fs::path> openToGpu(Sandbox& sandbox, const BuildTarget& target) {
  std::vector<fs::path> folders;
  const auto addFolderOf = [&](const std::optional<fs::path>& library) {
    const fs::path folder = library ? fs::weakly_canonical(library->parent_path()) : fs::path();
    // A stub is only for linking against.
    if (library && folder.filename() != "stubs" && std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  };
  addFolderOf(findByLoader("libcuda.so.1"));
  for (const fs::path& library : target.libraries) addFolderOf(library);
  addFolderOf(findCupti());
  sandbox.readable = folders;
  sandbox.readable.emplace_back("/sys");
  if (target.alwaysLoaded) {
    sandbox.readable.push_back(*target.alwaysLoaded);
    addFolderOf(target.alwaysLoaded);
  }
  std::error_code unreadable;
  for (const fs::directory_entry& device : fs::directory_iterator("/dev", unreadable)) {
    if (device.path().filename().native().starts_with("nvidia")) sandbox.devices.push_back(device);
  }
  return folders;
}

std::string devicesStartingWith(const DeviceInfo& gpu) {
  Words names;
  if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
    for (const std::string_view name : splitAt(visible, ',')) names.emplace_back(name);
  } else {
    for (const DeviceInfo& device : gpu::survey().devices) names.push_back(std::to_string(device.index));
  }
  if (gpu.index < std::ssize(names)) std::ranges::rotate(names, names.begin() + gpu.index);
  return fmt::format("{}", fmt::join(names, ","));
}

}  // namespace warpglass::program
