// Which g++ nvcc uses. A toolkit refuses any GCC that is newer than itself, and rolling distributions have those first.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "warpglass/text.h"

namespace warpglass {

struct HostCompiler {
  /// Empty if nvcc needs no telling. Otherwise an older g++ and its gcc, or the user's NVCC_CCBIN alone.
  std::filesystem::path forCpp, forC;
  Text whyNone;  ///< With what to do about it. Empty if there is one.

  static HostCompiler find();

  /// These, and any variable that makes nvcc use it.
  std::map<std::string, std::string> addedTo(std::map<std::string, std::string> variables) const;
};

}  // namespace warpglass
