// What must be known of a source's text before a compiler has seen it.
#pragma once

#include <string>
#include <string_view>

namespace warpglass {

/// The text with its continued lines joined, and its comments and the contents of its literals left out.
std::string codeOf(std::string_view text);

/// As a whole word.
bool mentionsName(std::string_view code, std::string_view name);
/// Whether an #if, #ifdef or their like asks about the macro.
bool testsMacro(std::string_view code, std::string_view name);
bool declaresMain(std::string_view code);
/// Whether a __global__ function has a plain parameter of that name.
bool declaresParameter(std::string_view code, std::string_view name);

/// In Big5, GBK and Shift-JIS a character's second byte may be a backslash. At the end of a `//` comment it makes the
/// next line part of the comment, with no sign of that in an editor. Throws Refusal where code would be lost so.
void refuseSwallowedLine(std::string_view fileName, std::string_view text);

}  // namespace warpglass
