#include "simulator/module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "simulator/addresses.h"
#include "simulator/decoder.h"
#include "simulator/device_runtime.h"
#include "simulator/lockstep/script.h"
#include "simulator/source_files.h"
#include "simulator/symbols.h"
#include "simulator/units.h"

namespace warpglass::sim {
namespace {

constexpr int kDynamicSharedAlignment = 16;

/// The statements that a branch may go to.
std::set<int> findBranchTargets(const ptx::Function& source, const FunctionSymbols& symbols) {
  std::set<int> targets;
  const auto add = [&](const std::vector<ptx::Term>& names, int scope) {
    for (const ptx::Term& term : names) targets.insert(symbols.findLabel(term.name, scope).value_or(-1));
  };
  for (const ptx::Statement& statement : source.statements) {
    if (!statement.opcode.starts_with("br")) continue;
    add(statement.operands, statement.scope);
    for (const ptx::Term& term : statement.operands) {
      if (const auto* list = symbols.findBranchTargets(term.name, statement.scope)) add(*list, statement.scope);
    }
  }
  return targets;
}

/// A debug build keeps all locals in one array, and takes the address of each as add.u64 %rd1, %SP, offset.
bool takesLocalAddress(const ptx::Statement& statement, const Function& function) {
  const auto& operands = statement.operands;
  return statement.opcode == "add.u64" && operands.size() == 3 && operands[1].name == "%SP" &&
         operands[2].kind == ptx::Term::Kind::Integer && std::cmp_less(operands[2].bits, function.localBytes);
}

std::vector<int> findLocalStarts(const ptx::Function& source, const Function& function) {
  std::set<int> starts;
  for (const ptx::Statement& statement : source.statements) {
    if (takesLocalAddress(statement, function)) starts.insert(static_cast<int>(statement.operands[2].bits));
  }
  return starts.size() < addresses::kLocalViews ? std::vector(starts.begin(), starts.end()) : std::vector<int>();
}

/// Makes the address one in the variable's own view.
ptx::Statement withLocalView(ptx::Statement statement, const Function& function) {
  std::uint64_t& offset = statement.operands[2].bits;
  offset += addresses::ofLocalView(std::ranges::upper_bound(function.localStarts, static_cast<int>(offset)) -
                                   function.localStarts.begin());
  return statement;
}

void decodeFunction(ModuleSymbols& module, const ptx::Function& source, const SourceFiles& files, bool debug) {
  Program& program = module.program();
  std::vector<Instruction>& code = program.code;
  Function& function = program.functions[module.functionNumber(source.name)];
  if (function.builtin == Builtin::None) throw Refusal(say("The PTX defines %1 twice.", source.name));
  function.builtin = Builtin::None;
  function.isEntry = source.isEntry;
  function.begin = static_cast<int>(code.size());

  FunctionSymbols symbols(module, source, function);
  if (debug) function.localStarts = findLocalStarts(source, function);
  const std::vector<Located> places = files.locate(source);
  const std::set<int> targets = findBranchTargets(source, symbols);
  std::vector<int> starts;
  Located place;
  const auto appendHidden = [&](Control control, int statement) {
    code.push_back(
        {.hidden = true, .control = control, .edge = {statement}, .line = place.line, .homeLine = place.homeLine});
  };
  for (int index = 0; index <= std::ssize(source.statements); ++index) {
    // Lanes stop only at control instructions, so one must come before every place where they can meet.
    const bool jumpsAway =
        std::ssize(code) > function.begin && code.back().control == Control::Branch && !code.back().guarded;
    if (targets.contains(index) && !jumpsAway) appendHidden(Control::Branch, index);
    starts.push_back(static_cast<int>(code.size()));
    if (index == std::ssize(source.statements)) break;
    const ptx::Statement& statement = source.statements[index];
    if (statement.location >= 0) place = places[statement.location];
    if (takesLocalAddress(statement, function)) {
      Decoder(symbols, withLocalView(statement, function)).emit(place);
    } else {
      Decoder(symbols, statement).emit(place);
    }
  }
  appendHidden(Control::Return, 0);
  function.end = static_cast<int>(code.size());
  function.foreign = place.line.number == 0;
  if (!places.empty()) function.file = places.front().line.file;
  for (Instruction& instruction : std::span(code).subspan(function.begin)) {
    if (instruction.control == Control::Branch) instruction.edge.target = starts[instruction.edge.target];
    function.hasBarriers |= instruction.control == Control::Barrier;
    function.fencesDevice |= instruction.ordering.releases && !instruction.ordering.blockOnly;
  }
  analyseFlow(program, function);
}

std::vector<const Function*> reachableFunctions(ModuleSymbols& module, int kernel) {
  std::set<int> seen;
  std::vector<const Function*> reached;
  std::vector<int> pending = module.functionsInData();
  pending.push_back(kernel);
  while (!pending.empty()) {
    const int number = pending.back();
    pending.pop_back();
    const bool isLaunched = number != kernel && module.program().functions[number].isEntry;
    if (isLaunched || !seen.insert(number).second) continue;
    reached.push_back(&module.program().functions[number]);
    pending.insert(pending.end(), reached.back()->functionsUsed.begin(), reached.back()->functionsUsed.end());
  }
  return reached;
}

void addEntry(ModuleSymbols& module, const ptx::Function& source) {
  Kernel kernel{module.functionNumber(source.name), source.maxThreads};
  Entry entry{std::string(source.name)};
  for (const Slot& slot : module.program().functions[kernel.function].parameters) {
    entry.parameters.push_back({slot.offset, slot.bytes});
    entry.parameterBytes = slot.offset + slot.bytes;
  }
  const Program& program = module.program();
  if (const Function& own = program.functions[kernel.function]; !own.foreign) entry.file = program.files[own.file];
  std::set<int> slots;
  for (const Function* function : reachableFunctions(module, kernel.function)) {
    for (const int slot : function->sharedSlotsUsed) {
      const SharedDeclaration& declared = module.shared(slot);
      if (slots.insert(slot).second && declared.dynamic) kernel.dynamicArrays.push_back({declared.name, slot});
    }
    kernel.localBytes += function->localBytes;
    kernel.hasBarriers |= function->hasBarriers;
    kernel.fencesDevice |= function->fencesDevice;
    kernel.meetsGrid |= function->meetsGrid;
  }
  for (const int slot : slots) {
    const SharedDeclaration& declared = module.shared(slot);
    if (declared.dynamic) continue;
    const std::int64_t offset = roundUp(entry.staticSharedBytes, declared.alignment);
    entry.shared.push_back({declared.name, offset, declared.bytes, false, slot});
    entry.staticSharedBytes = offset + declared.bytes;
  }
  if (!kernel.dynamicArrays.empty()) {
    entry.shared.push_back({kernel.dynamicArrays.front().name,
                            roundUp(entry.staticSharedBytes, kDynamicSharedAlignment), 0, true,
                            kernel.dynamicArrays.front().slot});
  }
  module.program().entries.push_back(std::move(entry));
  module.program().kernels.push_back(std::move(kernel));
}

std::shared_ptr<const Program> load(std::span<const std::string_view> parts, Linker& linker,
                                    std::string_view unitName) {
  std::vector<ptx::Unit> units;
  for (const std::string_view ptx : parts) {
    if (std::ssize(ptx) > kMaxPtxBytes) {
      throw Refusal(say("The kernel compiles to %1 of PTX, and the simulator takes at most %2.",
                        byteSize(static_cast<double>(ptx.size())), byteSize(kMaxPtxBytes)));
    }
    units.push_back(ptx::parse(ptx));
  }
  std::deque<std::string> names;
  ptx::Unit unit = joinUnits(units, names);
  addDeviceRuntime(unit);
  auto program = std::make_shared<Program>();
  ModuleSymbols module(unit, *program, linker, unitName);
  const SourceFiles files(unit, program->files);
  for (const ptx::Function& function : unit.functions) {
    if (function.hasBody) decodeFunction(module, function, files, unit.debug);
  }
  markPruningReads(*program);
  for (const ptx::Function& function : unit.functions) {
    if (function.hasBody && function.isEntry) addEntry(module, function);
  }
  writeScripts(*program);
  return program;
}

}  // namespace

std::uint64_t Linker::addressOfVariable(std::string_view unit, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  if (variables_.size() >= addresses::kAllocations / 2) {
    throw Refusal(say("The simulator holds at most %1 allocations.", grouped(addresses::kAllocations / 2)));
  }
  const std::uint64_t next = addresses::ofAllocation(static_cast<int>(2 * variables_.size()));
  return variables_.try_emplace({std::string(unit), std::string(name)}, next).first->second;
}

std::uint64_t Linker::addressOfFunction(std::string_view unit, std::string_view name) {
  const std::scoped_lock lock(mutex_);
  const std::uint64_t next = addresses::kFunctions + functions_.size();
  return functions_.try_emplace({std::string(unit), std::string(name)}, next).first->second;
}

void Linker::placeVariable(std::string_view unit, std::string_view name, std::uint64_t address) {
  const std::scoped_lock lock(mutex_);
  variables_[{std::string(unit), std::string(name)}] = address;
}

Module::Module(std::string_view ptx, Linker& linker, std::string_view unit) : program_(load({&ptx, 1}, linker, unit)) {}

Module::Module(std::span<const std::string> parts, Linker& linker, std::string_view unit)
    : program_(load(std::vector<std::string_view>(parts.begin(), parts.end()), linker, unit)) {}

Module::Module(std::string_view ptx) {
  Linker linker;
  program_ = load({&ptx, 1}, linker, {});
}

std::span<const Entry> Module::entries() const { return program_->entries; }

const Entry& Module::entry(std::string_view name) const {
  const auto found = std::ranges::find(program_->entries, name, &Entry::name);
  if (found == program_->entries.end()) throw Refusal(say("The PTX has no kernel named %1.", name));
  return *found;
}

std::span<const GlobalVariable> Module::variables() const { return program_->variables; }

const GlobalVariable* Module::variable(std::string_view name) const {
  const auto found = std::ranges::find_if(
      program_->variables, [&](const GlobalVariable& each) { return each.name == name || each.ptxName == name; });
  return found != program_->variables.end() ? &*found : nullptr;
}

}  // namespace warpglass::sim
