#include "core/demangle.h"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "core/strings.h"

namespace warpglass {

std::string demangled(std::string_view lowered) {
  constexpr std::size_t kLongestMangledName = 4096;  // The demangler recurses, and a name may be anybody's.
  std::string name(lowered);
  if (!name.starts_with("_Z") || name.size() > kLongestMangledName) return name;
  const std::unique_ptr<char, decltype(&std::free)> text(abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr),
                                                         std::free);
  if (text) name = text.get();
  if (name.starts_with("void ")) name.erase(0, 5);
  for (const char* madeUp : {"(anonymous namespace)", "_INTERNAL_", "_GLOBAL__N_"}) {
    for (std::size_t at = 0, end = 0;
         (at = name.find(madeUp)) != std::string::npos && (end = name.find("::", at)) != std::string::npos;) {
      name.erase(at, end + 2 - at);
    }
  }
  return name;
}

std::string plainName(std::string_view lowered) {
  std::string name = demangled(lowered);
  if (!name.ends_with(')')) return name;
  // The parameters are the last bracket; others may lie within them and within the template's arguments.
  int depth = 0;
  for (std::size_t at = name.size(); at-- > 0;) {
    depth += (name[at] == ')') - (name[at] == '(');
    if (depth == 0) return name.substr(0, at);
  }
  return name;
}

std::string_view bareName(std::string_view name) {
  name = trimmed(name.substr(0, name.find_first_of("<(")));
  return name.substr(name.rfind(':') + 1);
}

}  // namespace warpglass
