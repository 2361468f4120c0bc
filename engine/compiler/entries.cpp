#include "compiler/entries.h"

#include <algorithm>

#include "core/demangle.h"
#include "core/strings.h"

namespace warpglass {
namespace {

bool isLibraryName(std::string_view name) {
  return name.starts_with("cub::") || name.starts_with("thrust::") || name.starts_with("cuda::");
}

std::string withoutSpaces(std::string_view text) {
  std::string result(text);
  std::erase(result, ' ');
  return result;
}

/// A name may leave out its outer namespaces, its template's arguments and its parameters.
bool goesBy(const EntryName& entry, const std::string& wanted) {
  if (wanted.empty()) return !entry.fromLibrary;
  const auto qualified = [](std::string_view name) {
    return "::" + withoutSpaces(name.substr(0, name.find_first_of("<(")));
  };
  return qualified(entry.plain).ends_with(qualified(wanted.starts_with("::") ? wanted.substr(2) : wanted));
}

}  // namespace

std::vector<EntryName> entriesOf(const ptx::Unit& unit) {
  std::vector<EntryName> entries;
  std::map<std::string, int> uses;
  for (const ptx::Function& function : unit.functions) {
    if (!function.isEntry || !function.hasBody) continue;
    const std::string plain = plainName(function.name);
    entries.push_back({std::string(function.name), plain, isLibraryName(plain)});
    ++uses[plain];
  }
  for (EntryName& entry : entries) {
    if (uses[entry.plain] > 1) entry.plain = demangled(entry.lowered);
  }
  return entries;
}

std::vector<std::string> ownNames(const std::vector<EntryName>& entries) {
  std::vector<std::string> names;
  for (const EntryName& entry : entries) {
    if (!entry.fromLibrary) names.push_back(entry.plain);
  }
  return names;
}

EntryName chooseEntry(const std::vector<EntryName>& entries, const std::string& wanted, const std::string& lowered) {
  std::vector<EntryName> candidates;
  for (const EntryName& entry : entries) {
    if (entry.lowered == lowered || (lowered.empty() && withoutSpaces(entry.plain) == withoutSpaces(wanted)))
      return entry;
    if (lowered.empty() && goesBy(entry, wanted)) candidates.push_back(entry);
  }
  if (candidates.size() == 1) return candidates.front();
  const std::vector<std::string> own = ownNames(entries);
  if (own.empty()) {
    throw Refusal(say("The text has no __global__ function to run. If it is a template, give the entry with its "
                      "arguments, as in scale<float,16>."),
                  Culprit::Entry);
  }
  if (candidates.empty()) {
    throw UnclearEntry(say("The text has no kernel named %1. It has: %2. A template needs its arguments, as in "
                           "scale<float,16>.",
                           wanted, listOf(own, std::identity())),
                       own, {});
  }
  throw UnclearEntry(
      say("The text has several kernels: %1. Choose one as the entry.", listOf(candidates, &EntryName::plain)), own,
      ownNames(candidates));
}

std::map<std::string, DeviceVariable> variablesOf(const ptx::Unit& unit) {
  std::map<std::string, DeviceVariable> variables;
  for (const ptx::Variable& variable : unit.variables) {
    const bool isConstant = variable.space == ptx::StateSpace::Constant;
    if (variable.external || (!isConstant && variable.space != ptx::StateSpace::Global)) continue;
    std::string name = plainName(variable.name);
    if (name.starts_with("__") || isLibraryName(name) || name.find_first_of("$( ") != std::string::npos) continue;
    variables.emplace(std::move(name),
                      DeviceVariable{std::string(variable.name), variable.bytes, isConstant, variable.managed});
  }
  return variables;
}

}  // namespace warpglass
