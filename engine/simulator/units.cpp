#include "simulator/units.h"

#include <algorithm>
#include <unordered_set>

namespace warpglass::sim {
namespace {

using Renamings = std::unordered_map<std::string_view, std::string_view>;

void renameTerms(std::vector<ptx::Term>& terms, const Renamings& renamings) {
  for (ptx::Term& term : terms) {
    if (const auto found = renamings.find(term.name); found != renamings.end()) term.name = found->second;
    renameTerms(term.parts, renamings);
  }
}

/// Everything else that is private to a unit has the unit's hash in its name.
void keepNumberedNamesApart(ptx::Unit& unit, std::deque<std::string>& names) {
  Renamings renamings;
  for (ptx::Variable& variable : unit.variables) {
    if (!isNumberedName(variable.name)) continue;
    const std::string& name = names.emplace_back(std::string(variable.name) + '$' + std::to_string(names.size()));
    renamings[variable.name] = name;
    variable.name = name;
  }
  for (ptx::Variable& variable : unit.variables) renameTerms(variable.initialiser, renamings);
  for (ptx::Function& function : unit.functions) {
    for (ptx::Statement& statement : function.statements) renameTerms(statement.operands, renamings);
  }
}

}  // namespace

bool isNumberedName(std::string_view name) { return name.starts_with('$') || name.starts_with("__unnamed"); }

ptx::Unit joinUnits(std::span<ptx::Unit> units, std::deque<std::string>& names) {
  if (units.size() == 1) return std::move(units.front());
  ptx::Unit whole;
  // Of a template or an inline function that several units define, the first counts.
  std::unordered_set<std::string_view> defined;
  std::vector<ptx::Variable> declared;
  int lastFile = 0;
  for (ptx::Unit& unit : units) {
    keepNumberedNamesApart(unit, names);
    whole.debug |= unit.debug;
    for (ptx::Variable& variable : unit.variables) {
      if (variable.external) {
        declared.push_back(std::move(variable));
      } else if (defined.insert(variable.name).second) {
        whole.variables.push_back(std::move(variable));
      }
    }
    const int fileShift = lastFile;
    for (const auto& [number, name] : unit.files) {
      whole.files[fileShift + number] = name;
      lastFile = std::max(lastFile, fileShift + number);
    }
    for (ptx::Function& function : unit.functions) {
      if (function.hasBody && !defined.insert(function.name).second) continue;
      for (auto& [at, inlinedAt] : function.locations) {
        at.file += fileShift;
        if (inlinedAt) inlinedAt->file += fileShift;
      }
      whole.functions.push_back(std::move(function));
    }
  }
  for (ptx::Variable& variable : declared) {
    if (!defined.insert(variable.name).second) continue;
    if (variable.space != StateSpace::Shared) {
      throw Refusal(say("The device variable %1 is declared, but no file defines it.", variable.name));
    }
    whole.variables.push_back(std::move(variable));
  }
  return whole;
}

}  // namespace warpglass::sim
