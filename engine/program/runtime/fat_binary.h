// Finds the PTX in what a program registers.
#pragma once

#include <string>
#include <vector>

#include "program/runtime/call.h"

namespace warpglass::runtime {

/// One text for each translation unit that has any. Throws Failure.
std::vector<std::string> ptxOfWrapper(Call& call, Address wrapper);

}  // namespace warpglass::runtime
