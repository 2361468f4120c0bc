// What a program's #include lines name, as far as that can be told without compiling it.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass {

/// For each #include of the file, the places where a compiler would look, in order, short of the system's folders.
std::vector<std::vector<std::filesystem::path>> includedBy(const SourceFile& file,
                                                           const std::vector<std::string>& includeFolders);

/// The files to compile. One that another includes, as in `#include "kernel.cu"`, is a header.
std::vector<const SourceFile*> unitsOf(const UserProgram& program);

/// Throws a Refusal for a program beyond kMaxProgramFiles or kMaxProgramBytes.
void checkSize(const UserProgram& program);

}  // namespace warpglass
