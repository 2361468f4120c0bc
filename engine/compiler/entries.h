// The kernels and variables that a compiled text yields, by the names that its author would use.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "ptx/syntax.h"

namespace warpglass {

struct EntryName {
  std::string lowered;
  std::string plain;         ///< `scale<float, 16>`; with its parameters' types only if it is overloaded.
  bool fromLibrary = false;  ///< Including CUB or Thrust brings kernels that the text's author never heard of.
};

std::vector<EntryName> entriesOf(const ptx::Unit& unit);
std::vector<std::string> ownNames(const std::vector<EntryName>& entries);

/// `lowered` is what the compiler made of `wanted`, if that is a template's instance. Throws Refusal and UnclearEntry.
EntryName chooseEntry(const std::vector<EntryName>& entries, const std::string& wanted, const std::string& lowered);

std::map<std::string, DeviceVariable> variablesOf(const ptx::Unit& unit);

}  // namespace warpglass
