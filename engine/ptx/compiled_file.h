// How a kernel that was given as a text is known in its PTX.
#pragma once

#include <string_view>

namespace warpglass {

/// In `.file` directives its name ends in this, whatever its file is called. Findings in it name no file.
constexpr std::string_view kCompiledFileName = "warpglass_kernel.cu";

}  // namespace warpglass
