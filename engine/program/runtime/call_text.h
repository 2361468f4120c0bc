// What the text of a call says beyond its values. It only ever words a finding, or decides on advice.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "program/runtime/sources.h"

namespace warpglass::runtime {

/// The arguments of the call at that line whose function's name starts with `prefix`. None if there is no such call,
/// as when a library or a macro made it.
std::vector<std::string> argumentsAt(const Sources& sources, const SourceLine& place, std::string_view prefix);

/// "d_a", of "(void**)&d_a". Empty if it is no plain name, member or element.
std::string pointerNameIn(std::string_view argument);

/// Whether the expression has a sizeof, or a name in it was set or defined with one.
bool countsBytes(const Sources& sources, const SourceLine& place, std::string_view expression);

/// The types of a kernel's parameters, as its name in the PTX tells them. None for an extern "C" kernel.
std::vector<std::string> parameterTypesOf(const std::string& loweredName);

}  // namespace warpglass::runtime
