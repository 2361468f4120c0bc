#include "program/gpu_target.h"

#include <dlfcn.h>
#include <fmt/format.h>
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
  constexpr const char* kFile = "libcupti.so.13";
  if (auto file = findToolkitLibrary(kFile)) return file;
  return findToolkitLibrary(std::string("../extras/CUPTI/lib64/") + kFile);
}

/// This process has loaded the driver, wherever the system keeps it.
std::optional<fs::path> findDriver() {
  void* const driver = ::dlopen("libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
  const link_map* loaded = nullptr;
  if (!driver || ::dlinfo(driver, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) != 0) return std::nullopt;
  return loaded->l_name;
}

}  // namespace

BuildTarget targetFor(const DeviceInfo& gpu) {
  BuildTarget target{gpu.limits.computeCapability, false};
  for (const fs::path& library : findNvidiaLibraries()) target.libraries.push_back(fs::canonical(library));
  if (!findToolkitLibrary("libcudart.so")) {
    throw Refusal(say("The toolkit has no libcudart.so to link a program against. Install it, or use the simulator."),
                  Culprit::Device);
  }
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
  addFolderOf(findDriver());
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
