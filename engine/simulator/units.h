// Joins the units of a program that was compiled with -rdc.
#pragma once

#include <deque>
#include <span>
#include <string>

#include "simulator/ptx_types.h"

namespace warpglass::sim {

/// The compiler numbers string literals and unnamed constants anew in each unit and each build.
bool isNumberedName(std::string_view name);

/// One unit with the functions, variables and files of all. The new names that it needs are kept in `names`. Throws
/// Refusal for a variable that no unit defines.
ptx::Unit joinUnits(std::span<ptx::Unit> units, std::deque<std::string>& names);

}  // namespace warpglass::sim
