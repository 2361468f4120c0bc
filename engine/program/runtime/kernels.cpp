#include "program/runtime/kernels.h"

#include <algorithm>

#include "core/demangle.h"
#include "core/strings.h"
#include "program/runtime/fat_binary.h"
#include "program/runtime/session.h"
#include "ptx/outline.h"
#include "warpglass/occupancy.h"

namespace warpglass::runtime {
namespace {

/// All the translation units of one registration, which make one module.
class LinkedCode final : public Code {
 public:
  LinkedCode(std::shared_ptr<sim::Linker> linker, std::string name, std::vector<Unit::Part> parts)
      : Code(std::move(linker), std::move(name)), parts_(std::move(parts)) {}

  std::string ptxOf(std::size_t part, Build build) const {
    return build == Build::Optimised ? *parts_[part].ptx : parts_[part].built.debugPtx();
  }

 private:
  std::string ptx(Build build, const std::stop_token&) const override { return ptxOf(0, build); }

  sim::Module load(Build build, sim::Linker& linker, const std::string& unit, const std::stop_token&) const override {
    std::vector<std::string> texts;
    texts.reserve(parts_.size());
    for (std::size_t part = 0; part < parts_.size(); ++part) texts.push_back(ptxOf(part, build));
    return {std::span<const std::string>(texts), linker, unit};
  }

  std::vector<Unit::Part> parts_;
};

/// The same module, with the debugging information of one of its translation units.
class PartCode final : public Code {
 public:
  PartCode(const std::shared_ptr<sim::Linker>& linker, std::shared_ptr<const LinkedCode> whole, std::size_t part)
      : Code(linker, {}), whole_(std::move(whole)), part_(part) {}

 private:
  std::string ptx(Build build, const std::stop_token&) const override { return whole_->ptxOf(part_, build); }

  sim::Module load(Build build, sim::Linker&, const std::string&, const std::stop_token& stop) const override {
    return whole_->module(build, stop);
  }

  std::shared_ptr<const LinkedCode> whole_;
  std::size_t part_;
};

SourceLine placeOfDefinition(Sources& sources, const ptx::Unit& outline, const ptx::Function& definition) {
  if (definition.locations.empty()) return {};
  const ptx::Location& place = definition.locations.front().at;
  const auto path = outline.files.find(place.file);
  const SourceFile* file =
      path == outline.files.end() ? nullptr : sources.fileAt(std::string(between(path->second, "\"", "\"")));
  return file ? SourceLine{file->name, place.line} : SourceLine{};
}

int mostThreadsOf(const ptx::Function& definition, const KernelResources& resources, const DeviceLimits& limits) {
  std::int64_t threads = limits.threadsPerBlock;
  if (definition.maxThreads > 0) threads = std::min(threads, definition.maxThreads);
  const auto fits = [&] {
    const Allowances allowances = allowancesOf({.block = {threads}}, {.registers = resources.registers}, limits);
    return allowances.blocks[static_cast<int>(OccupancyLimit::Registers)] > 0;
  };
  while (threads > kWarpSize && !fits()) threads -= kWarpSize;
  return static_cast<int>(threads);
}

template <class Test>
bool hasOperand(const ptx::Usage& usage, const Test& test) {
  for (const ptx::Function* function : usage.functions) {
    for (const ptx::Statement& statement : function->statements) {
      for (const ptx::Term& operand : statement.operands) {
        if (test(statement.opcode, operand.name)) return true;
      }
    }
  }
  return false;
}

bool readsClock(const ptx::Usage& usage) {
  return hasOperand(usage, [](std::string_view, std::string_view name) {
    return name.starts_with("%clock") || name.starts_with("%globaltimer");
  });
}

/// printf, malloc and the device's runtime are functions with no body, as are those of other files. A call through a
/// pointer may lead to any of them.
bool callsOutside(const ptx::Unit& outline, const ptx::Usage& usage) {
  const auto isOutside = [&](const ptx::Function& function) {
    return !function.hasBody && function.name != "__assertfail" && usage.names.contains(function.name) &&
           !ptx::definitionOf(outline, function.name);
  };
  const auto isPointer = [](std::string_view opcode, std::string_view name) {
    return opcode.starts_with("call") && name.starts_with('%');
  };
  return std::ranges::any_of(outline.functions, isOutside) || hasOperand(usage, isPointer);
}

}  // namespace

Address Kernels::addUnit(Address wrapper) { return units_.add(std::make_shared<Unit>(Unit{wrapper})); }

void Kernels::requireRoom() const {
  if (kernels_.size() + variables_.size() >= kMaxObjectsOfKind) {
    lack(say("more than %1 kernels and variables", grouped(kMaxObjectsOfKind)));
  }
}

void Kernels::addKernel(Address unit, Address hostFunction, std::string loweredName) {
  requireRoom();
  kernels_[hostFunction] = std::make_shared<Kernel>(Kernel{hostFunction, units_.at(unit), std::move(loweredName)});
}

void Kernels::addVariable(Address unit, Address hostVariable, std::string loweredName) {
  requireRoom();
  variables_[hostVariable] = {units_.at(unit), std::move(loweredName)};
}

void Kernels::addManagedVariable(Address unit, Unit::ManagedVariable variable) {
  addVariable(unit, variable.hostPointer, variable.name);
  units_.at(unit)->managed.push_back(std::move(variable));
}

void Kernels::load(Call& call, Unit& unit) {
  if (unit.module) return;
  Session& session = call.session;
  const auto working = session.work();
  std::vector<Unit::Part> parts;
  for (std::string& ptx : ptxOfWrapper(call, unit.wrapper)) {
    if (std::optional<UnitCode> built = session.options.unitOf(ptx)) {
      parts.push_back({std::make_shared<const std::string>(std::move(ptx)), std::move(*built)});
    }
  }
  if (parts.empty()) {
    throw Failure{cudaErrorNoKernelImageForDevice, say("Its device code was not compiled for the simulator."),
                  say("Build every file that has kernels with warpglass-cli build."), FindingKind::Unsupported};
  }

  const std::string name = std::to_string(++loads_);
  std::map<std::string, Address> placed;
  for (const Unit::ManagedVariable& variable : std::exchange(unit.managed, {})) {
    // Each file that declares it extern registers it too.
    if (const auto known = placed.find(variable.name); known != placed.end()) {
      call.set(Pointer<Address>{variable.hostPointer}, known->second);
      continue;
    }
    Buffer description;
    description.name = plainName(variable.name);
    description.size = variable.bytes;
    description.kind = MemoryKind::Managed;
    const auto buffer = session.memory.allocate(std::move(description), call.channel());
    buffer->isDeclared = true;
    linker_->placeVariable(name, variable.name, placed[variable.name] = buffer->address);
    call.set(Pointer<Address>{variable.hostPointer}, buffer->address);
  }
  const auto whole = std::make_shared<const LinkedCode>(linker_, name, parts);
  for (std::size_t part = 0; part < parts.size(); ++part)
    parts[part].code = std::make_shared<PartCode>(linker_, whole, part);
  unit.module = whole->module(Build::Optimised, session.context.stop);
  unit.parts = std::move(parts);
  session.memory.device().load(*unit.module);
  for (const sim::GlobalVariable& variable : unit.module->variables()) {
    const auto buffer = session.memory.adopt(variable.address);
    if (buffer->isShared() && std::ssize(variable.initial) <= buffer->size) {
      std::ranges::copy(variable.initial, buffer->bytes.begin());
    }
  }
}

void Kernels::describe(Call& call, Kernel& kernel) {
  load(call, *kernel.unit);
  const auto working = call.session.work();
  for (const Unit::Part& part : kernel.unit->parts) {
    const ptx::Unit outline = ptx::outline(*part.ptx);
    const ptx::Function* definition = ptx::definitionOf(outline, kernel.loweredName);
    if (!definition) continue;
    const sim::Entry& entry = kernel.unit->module->entry(kernel.loweredName);
    kernel.code = part.code;
    kernel.name = plainName(kernel.loweredName);
    kernel.source = placeOfDefinition(call.session.sources, outline, *definition);
    // A library's templates run to thousands of letters.
    if (kernel.source.line == 0) kernel.name = bareName(kernel.name);
    kernel.resources = part.built.resources(kernel.loweredName);
    kernel.maxThreads = mostThreadsOf(*definition, kernel.resources, call.session.limits());
    const ptx::Usage usage = ptx::usageOf(outline, kernel.loweredName);
    kernel.signalsHost =
        std::ranges::any_of(usage.opcodes, [](std::string_view opcode) { return contains(opcode, ".sys"); });
    kernel.readsClock = readsClock(usage);
    kernel.isSelfContained = !kernel.signalsHost && !kernel.readsClock && !callsOutside(outline, usage);
    kernel.maxDynamicSharedBytes = kSharedBytesWithoutOptIn - entry.staticSharedBytes;
    kernel.entry = &entry;
    return;
  }
  fail(cudaErrorInvalidDeviceFunction, say("The device code has no kernel %1.", plainName(kernel.loweredName)),
       say("Make sure that no #if __CUDA_ARCH__ hides it."));
}

std::shared_ptr<Kernel> Kernels::kernel(Call& call, Address hostFunction) {
  const auto found = kernels_.find(hostFunction);
  if (found == kernels_.end()) {
    fail(cudaErrorInvalidResourceHandle, say("The function that it is given is no kernel."),
         say("Pass a __global__ function."));
  }
  if (!found->second->entry) describe(call, *found->second);
  return found->second;
}

std::shared_ptr<Buffer> Kernels::variable(Call& call, Address hostVariable) {
  if (auto managed = call.session.memory.find(hostVariable); managed && managed->isDeclared) return managed;
  if (const auto found = variables_.find(hostVariable); found != variables_.end()) {
    Unit& unit = *found->second.unit;
    load(call, unit);
    if (const sim::GlobalVariable* variable = unit.module->variable(found->second.loweredName)) {
      return call.session.memory.adopt(variable->address);
    }
  }
  fail(cudaErrorInvalidSymbol, say("The symbol is no __device__ or __constant__ variable."),
       say("Pass the variable itself, with no & and no quotes. For memory from cudaMalloc, use cudaMemcpy."));
}

std::optional<std::string> Kernels::variableAt(Address hostVariable) const {
  const auto found = variables_.find(hostVariable);
  return found != variables_.end() ? std::optional(plainName(found->second.loweredName)) : std::nullopt;
}

std::vector<const sim::GlobalVariable*> Kernels::loadedVariables() const {
  std::vector<const sim::GlobalVariable*> all;
  for (const auto& [handle, unit] : units_.all()) {
    if (!unit->module) continue;
    for (const sim::GlobalVariable& variable : unit->module->variables()) all.push_back(&variable);
  }
  return all;
}

}  // namespace warpglass::runtime
