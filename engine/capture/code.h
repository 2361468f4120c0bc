// The device code of a launch, in its optimised and its debug build.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>

#include "compiler/debug_info.h"
#include "compiler/machine_code.h"
#include "simulator/module.h"

namespace warpglass {

/// Each part is made when it is first asked for, and throws Refusal if it cannot be. Thread-safe.
class Code {
 public:
  /// Code that is to run on one device shares a linker, and has a name of its own for its `unit`.
  Code(std::shared_ptr<sim::Linker> linker, std::string unit) : linker_(std::move(linker)), unit_(std::move(unit)) {}
  virtual ~Code() = default;

  const sim::Module& module(Build build, const std::stop_token& stop) const;
  const DebugInfo& debugInfo(const std::stop_token& stop) const;

  /// The type of a `__shared__` variable of that size (0 for an extern array). Null if it is unknown.
  virtual std::shared_ptr<const SourceType> sharedType(const std::string& name, std::int64_t bytes,
                                                       const std::stop_token& stop) const;
  /// The optimised build of one entry, by its name in the PTX.
  virtual Assembly assembly(const std::string& entry, int computeCapability, const std::stop_token& stop) const;

 protected:
  virtual std::string ptx(Build build, const std::stop_token& stop) const = 0;
  virtual sim::Module load(Build build, sim::Linker& linker, const std::string& unit,
                           const std::stop_token& stop) const;

 private:
  std::shared_ptr<sim::Linker> linker_;
  std::string unit_;
  mutable std::array<std::mutex, 2> building_;  ///< By Build, so that the debug build holds up no picture.
  mutable std::array<std::optional<sim::Module>, 2> modules_;
  mutable std::optional<DebugInfo> debugInfo_;
};

/// One kernel's text.
class KernelCode final : public Code {
 public:
  KernelCode(KernelSource source, const CompileOptions& options,
             std::shared_ptr<sim::Linker> linker = std::make_shared<sim::Linker>(), std::string unit = {})
      : Code(std::move(linker), std::move(unit)), source_(std::move(source)), options_(options) {}

  std::shared_ptr<const CompiledKernel> compiled(Build build, const std::stop_token& stop) const;
  std::shared_ptr<const SourceType> sharedType(const std::string& name, std::int64_t bytes,
                                               const std::stop_token& stop) const override;
  Assembly assembly(const std::string& entry, int computeCapability, const std::stop_token& stop) const override;

 private:
  std::string ptx(Build build, const std::stop_token& stop) const override { return compiled(build, stop)->ptx; }

  KernelSource source_;
  CompileOptions options_;
};

}  // namespace warpglass
