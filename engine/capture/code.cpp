#include "capture/code.h"

namespace warpglass {

sim::Module Code::load(Build build, sim::Linker& linker, const std::string& unit, const std::stop_token& stop) const {
  return {ptx(build, stop), linker, unit};
}

const sim::Module& Code::module(Build build, const std::stop_token& stop) const {
  const auto which = static_cast<std::size_t>(build);
  const std::scoped_lock lock(building_[which]);
  if (!modules_[which]) modules_[which] = load(build, *linker_, unit_, stop);
  return *modules_[which];
}

const DebugInfo& Code::debugInfo(const std::stop_token& stop) const {
  const std::scoped_lock lock(building_[static_cast<std::size_t>(Build::Debug)]);
  if (!debugInfo_) debugInfo_ = readDebugInfo({.ptx = ptx(Build::Debug, stop)});
  return *debugInfo_;
}

std::shared_ptr<const SourceType> Code::sharedType(const std::string& name, std::int64_t bytes,
                                                   const std::stop_token& stop) const {
  for (const SourceVariable& variable : debugInfo(stop).sharedVariables) {
    if (variable.name == name && variable.type->sizeBytes == bytes) return variable.type;
  }
  return nullptr;
}

Assembly Code::assembly(const std::string& entry, int computeCapability, const std::stop_token& stop) const {
  return assemble(ptx(Build::Optimised, stop), entry, computeCapability, stop);
}

Assembly KernelCode::assembly(const std::string&, int, const std::stop_token& stop) const {
  return assemblyOf(*compiled(Build::Optimised, stop));
}

std::shared_ptr<const CompiledKernel> KernelCode::compiled(Build build, const std::stop_token& stop) const {
  CompileOptions options = options_;
  options.build = build;
  try {
    return compile(source_, options, stop);
  } catch (const CompileFailure& failure) {
    throw Refusal(say("The kernel does not compile for the simulator: %1", failure.findings().front().message));
  }
}

std::shared_ptr<const SourceType> KernelCode::sharedType(const std::string& name, std::int64_t bytes,
                                                         const std::stop_token& stop) const {
  if (auto type = Code::sharedType(name, bytes, stop)) return type;
  return sharedVariableType(source_, options_, name, bytes, stop);
}

}  // namespace warpglass
