// A .conda file: a zip file that holds the package's files as one compressed tar file.
#pragma once

#include <filesystem>

#include "warpglass/context.h"

namespace warpglass {

/// Writes nothing outside `folder`, whose path must have no links in it. Throws Refusal and Stopped.
void unpackCondaPackage(const std::filesystem::path& file, const std::filesystem::path& folder, const Context& context);

}  // namespace warpglass
