// Questions about a PTX text that need no instruction's meaning.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "ptx/syntax.h"

namespace warpglass::ptx {

/// Quicker than parse(), and takes instructions of any form. A statement's operands are only the names in it, a label
/// is a statement too, and a function's only variables are its parameters and its shared arrays. Throws Refusal.
Unit outline(std::string_view text);

const Function* definitionOf(const Unit& unit, std::string_view name);  ///< Null if it has no body here.

/// What a kernel and the functions that it may call consist of.
struct Usage {
  std::set<std::string_view> opcodes;  ///< With their modifiers.
  std::set<std::string_view> names;    ///< Of variables, functions and special registers such as %tid.y.
  std::vector<const Function*> functions;

  bool hasOpcode(std::string_view beginning) const;
};
/// `unit` is an outline. With no entry, of all its functions.
Usage usageOf(const Unit& unit, std::string_view entry = {});

/// Whether it has instructions that only sm_90a has.
bool needsHopper(const Usage& usage);

/// The number that `.file` gives to the file whose path ends so; 0 if there is none.
int fileNumber(const Unit& unit, std::string_view pathEnding);

/// For each of the function's locations, its line in that file: its own, else that of the call that it was inlined at,
/// else the nearest before it, else 0.
std::vector<int> linesIn(int file, const Function& function);

/// The bytes of an outline's `.section`s. A label in code stands for its line in the PTX, and a variable for its index
/// in `symbols`.
struct AssembledSections {
  std::map<std::string_view, std::string> bytes;
  std::vector<std::string> symbols;
};
AssembledSections assembleSections(const Unit& unit);

}  // namespace warpglass::ptx
