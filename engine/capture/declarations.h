// Tells the simulator what the debug build knows about variables.
#pragma once

#include "capture/code.h"
#include "simulator/declarations.h"

namespace warpglass {

/// It compiles and reads nothing until it is asked, which most launches never do.
class DebugDeclarations final : public sim::Declarations {
 public:
  /// `build` is the one that runs. `code` must outlive it.
  DebugDeclarations(const Code& code, Build build, std::stop_token stop)
      : code_(code), build_(build), stop_(std::move(stop)) {}

  std::optional<sim::Declaration> shared(const std::string& name, std::int64_t bytes) const override;
  std::optional<sim::Declaration> global(const std::string& name) const override;
  std::optional<sim::Declaration> local(std::string_view function, std::int64_t offset) const override;
  std::optional<sim::Declaration> inRegister(std::string_view function, std::string_view name,
                                             int ptxLine) const override;

 private:
  const DebugInfo& info() const { return code_.debugInfo(stop_); }
  std::span<const SourceVariable> variablesOf(std::string_view function) const;

  const Code& code_;
  Build build_;
  std::stop_token stop_;
};

}  // namespace warpglass
