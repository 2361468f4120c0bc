// What the compilers and linkers said of a program, as findings.
#pragma once

#include <string_view>
#include <vector>

#include "program/building/unit.h"
#include "warpglass/finding.h"

namespace warpglass::program {

// `ending` is the tool's. One that failed gives at least one error.
std::vector<Finding> compilersFindings(const UnitRecord& unit, const Ending& ending);
std::vector<Finding> linkersFindings(std::string_view log, const Ending& ending, const std::vector<UnitRecord>& units);

/// Whether the log shows device code that reaches into another file, or launches kernels, which needs -rdc.
bool needsRelocatableCode(std::string_view log);

}  // namespace warpglass::program
