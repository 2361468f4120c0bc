// From the names that compilers make to those that people wrote.
#pragma once

#include <string>
#include <string_view>

namespace warpglass {

/// `math::add<float>(float*)`: without a return type of void, and without the namespaces that the compiler makes up
/// for what is private to a file. A name that is not mangled stays as it is.
std::string demangled(std::string_view lowered);

/// `math::add<float>`: demangled, and without a function's parameters.
std::string plainName(std::string_view lowered);

/// `add`, of `math::add<float>(float*)`.
std::string_view bareName(std::string_view name);

}  // namespace warpglass
