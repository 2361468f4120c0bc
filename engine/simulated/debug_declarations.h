// Tells the simulator what a kernel's debug build knows about its variables.
#pragma once

#include <mutex>
#include <optional>
#include <span>
#include <stop_token>

#include "compiler/debug_info.h"
#include "simulator/declarations.h"

namespace warpglass {

/// It compiles and reads nothing until it is asked, which most launches never do.
class DebugDeclarations final : public sim::Declarations {
 public:
  /// `options` are those of the build that runs. `source` must outlive it.
  DebugDeclarations(const KernelSource& source, const CompileOptions& options, std::stop_token stop)
      : source_(source), options_(options), stop_(std::move(stop)) {}

  std::optional<sim::Declaration> shared(const std::string& name, std::int64_t bytes) const override;
  std::optional<sim::Declaration> global(const std::string& name) const override;
  std::optional<sim::Declaration> local(std::string_view function, std::int64_t offset) const override;
  std::optional<sim::Declaration> inRegister(std::string_view function, std::string_view name,
                                             int ptxLine) const override;

 private:
  const DebugInfo& info() const;
  std::span<const SourceVariable> variablesOf(std::string_view function) const;

  const KernelSource& source_;
  CompileOptions options_;
  std::stop_token stop_;
  mutable std::mutex mutex_;
  mutable std::optional<DebugInfo> info_;
};

}  // namespace warpglass
