#include "core/modules.h"

namespace warpglass {

std::optional<std::filesystem::path> findModuleFile(std::string_view fileName) {
  const std::filesystem::path programs = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const std::filesystem::path& folder :
       {programs, programs / WARPGLASS_MODULES_FROM_PROGRAMS, std::filesystem::path(WARPGLASS_INSTALLED_MODULES)}) {
    std::error_code unreadable;
    if (exists(folder / fileName, unreadable)) return folder / fileName;
  }
  return std::nullopt;
}

}  // namespace warpglass
