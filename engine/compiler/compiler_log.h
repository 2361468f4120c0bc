// Reads what the compilers print.
#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "compiler/back_ends.h"

namespace warpglass {

/// What findings call the file that a compiler calls so; nothing if it is not one of the user's.
using OwnName = std::function<std::optional<std::string>(std::string_view path)>;

/// Errors first. Warnings that no line of the user's led to are left out.
std::vector<Finding> findingsOfLog(std::string_view log, const OwnName& ownName);

/// Of a kernel's text. A failure gives at least one error.
std::vector<Finding> findingsOf(const CompilerOutput& output);

/// The complaint, if the first error lies in the instantiation that was asked for and not in the text.
std::string instantiationError(std::string_view log);

/// Whether NVRTC failed over something that nvcc has: host code, or the real standard library.
bool needsHostCompiler(std::string_view log);

KernelResources resourcesOf(std::string_view log, std::string_view loweredName);

}  // namespace warpglass
