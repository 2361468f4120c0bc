// How the user's files are known in their PTX.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace warpglass {

/// In `.file` directives its name ends in this, whatever its file is called. Findings in it name no file.
constexpr std::string_view kCompiledFileName = "warpglass_kernel.cu";

namespace ptx {

struct Unit;

/// By number, the paths of its files that are not the system's, NVIDIA's or ours. That of a given text is empty.
std::map<int, std::string> usersFilesOf(const Unit& unit);

}  // namespace ptx
}  // namespace warpglass
