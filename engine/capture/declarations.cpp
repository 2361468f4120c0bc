#include "capture/declarations.h"

namespace warpglass {
namespace {

sim::Declaration declarationOf(const std::string& name, const SourceType& type, std::int64_t offset = 0) {
  sim::Declaration declaration{name, offset, type.sizeBytes};
  for (const SourceType* axis = &type; axis->kind == SourceType::Kind::Array; axis = axis->element.get()) {
    declaration.strides.push_back(axis->element->sizeBytes);
  }
  return declaration;
}

}  // namespace

std::span<const SourceVariable> DebugDeclarations::variablesOf(std::string_view function) const {
  // An optimised build has frames and registers of its own.
  const SourceFunction* found = build_ == Build::Debug ? info().function(function) : nullptr;
  return found ? std::span(found->variables) : std::span<const SourceVariable>();
}

std::optional<sim::Declaration> DebugDeclarations::shared(const std::string& name, std::int64_t bytes) const {
  const auto type = code_.sharedType(name, bytes, stop_);
  return type ? std::optional(declarationOf(name, *type)) : std::nullopt;
}

std::optional<sim::Declaration> DebugDeclarations::global(const std::string& name) const {
  const auto found = info().variables.find(name);
  return found != info().variables.end() ? std::optional(declarationOf(name, *found->second)) : std::nullopt;
}

std::optional<sim::Declaration> DebugDeclarations::local(std::string_view function, std::int64_t offset) const {
  for (const SourceVariable& variable : variablesOf(function)) {
    for (const Location& location : variable.locations) {
      const std::int64_t inside = offset - location.offsetBytes;
      if (location.place.starts_with("__local_depot") && inside >= 0 && inside < variable.type->sizeBytes) {
        return declarationOf(variable.name, *variable.type, location.offsetBytes);
      }
    }
  }
  return std::nullopt;
}

std::optional<sim::Declaration> DebugDeclarations::inRegister(std::string_view function, std::string_view name,
                                                              int ptxLine) const {
  for (const SourceVariable& variable : variablesOf(function)) {
    const Location* location = variable.locationAt(ptxLine);
    if (location && location->place == name) return declarationOf(variable.name, *variable.type);
  }
  return std::nullopt;
}

}  // namespace warpglass
