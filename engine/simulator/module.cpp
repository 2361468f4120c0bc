#include "simulator/module.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "simulator/addresses.h"
#include "simulator/decoder.h"
#include "simulator/device_runtime.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

constexpr int kDynamicSharedAlignment = 16;

/// The file that defines the kernels. A toolkit header may define some of its own.
int findUserFile(const syntax::Unit& unit) {
  int found = 0;
  for (const syntax::Function& function : unit.functions) {
    if (!function.isEntry || function.locations.empty()) continue;
    const int file = function.locations.front().at.file;
    const auto name = unit.files.find(file);
    if (name == unit.files.end() || name->second.find("/include/") == std::string_view::npos) return file;
    if (found == 0) found = file;
  }
  return found;
}

/// For each .loc: its own line, else that of the call that it was inlined at, else the nearest before it.
std::vector<int> findUserLines(const syntax::Function& function, int userFile) {
  std::vector<int> lines;
  std::map<syntax::Location, int> latest;
  int line = 0;
  for (const auto& [at, inlinedAt] : function.locations) {
    if (at.file == userFile && at.line > 0) {
      line = at.line;
    } else if (inlinedAt && inlinedAt->file == userFile && inlinedAt->line > 0) {
      line = inlinedAt->line;
    } else if (inlinedAt && latest.contains(*inlinedAt)) {
      line = latest[*inlinedAt];
    }
    latest[at] = line;
    lines.push_back(line);
  }
  return lines;
}

/// The statements that a branch may go to.
std::set<int> findBranchTargets(const syntax::Function& source, const FunctionSymbols& symbols) {
  std::set<int> targets;
  const auto add = [&](const std::vector<syntax::Term>& names, int scope) {
    for (const syntax::Term& term : names) targets.insert(symbols.findLabel(term.name, scope).value_or(-1));
  };
  for (const syntax::Statement& statement : source.statements) {
    if (!statement.opcode.starts_with("br")) continue;
    add(statement.operands, statement.scope);
    for (const syntax::Term& term : statement.operands) {
      if (const auto* list = symbols.findBranchTargets(term.name, statement.scope)) add(*list, statement.scope);
    }
  }
  return targets;
}

/// A debug build keeps all locals in one array, and takes the address of each as add.u64 %rd1, %SP, offset.
bool takesLocalAddress(const syntax::Statement& statement, const Function& function) {
  const auto& operands = statement.operands;
  return statement.opcode == "add.u64" && operands.size() == 3 && operands[1].name == "%SP" &&
         operands[2].kind == syntax::Term::Kind::Integer && std::cmp_less(operands[2].bits, function.localBytes);
}

std::vector<int> findLocalStarts(const syntax::Function& source, const Function& function) {
  std::set<int> starts;
  for (const syntax::Statement& statement : source.statements) {
    if (takesLocalAddress(statement, function)) starts.insert(static_cast<int>(statement.operands[2].bits));
  }
  return starts.size() < addresses::kLocalViews ? std::vector(starts.begin(), starts.end()) : std::vector<int>();
}

/// Makes the address one in the variable's own view.
syntax::Statement withLocalView(syntax::Statement statement, const Function& function) {
  std::uint64_t& offset = statement.operands[2].bits;
  offset += addresses::ofLocalView(std::ranges::upper_bound(function.localStarts, static_cast<int>(offset)) -
                                   function.localStarts.begin());
  return statement;
}

void decodeFunction(ModuleSymbols& module, const syntax::Function& source, int userFile, bool debug) {
  Program& program = module.program();
  std::vector<Instruction>& code = program.code;
  Function& function = program.functions[module.functionNumber(source.name)];
  if (function.builtin == Builtin::None) throw Refusal(say("The PTX defines %1 twice.", source.name));
  function.builtin = Builtin::None;
  function.isEntry = source.isEntry;
  function.begin = static_cast<int>(code.size());

  FunctionSymbols symbols(module, source, function);
  if (debug) function.localStarts = findLocalStarts(source, function);
  const std::vector<int> lines = findUserLines(source, userFile);
  const std::set<int> targets = findBranchTargets(source, symbols);
  std::vector<int> starts;
  int line = 0;
  const auto appendHidden = [&](Control control, int statement) {
    code.push_back({.hidden = true, .control = control, .edge = {statement}, .line = line});
  };
  for (int index = 0; index <= std::ssize(source.statements); ++index) {
    // Lanes stop only at control instructions, so one must come before every place where they can meet.
    const bool jumpsAway =
        std::ssize(code) > function.begin && code.back().control == Control::Branch && !code.back().guarded;
    if (targets.contains(index) && !jumpsAway) appendHidden(Control::Branch, index);
    starts.push_back(static_cast<int>(code.size()));
    if (index == std::ssize(source.statements)) break;
    const syntax::Statement& statement = source.statements[index];
    if (statement.location >= 0) line = lines[statement.location];
    program.lastLine = std::max(program.lastLine, line);
    if (takesLocalAddress(statement, function)) {
      Decoder(symbols, withLocalView(statement, function)).emit(line);
    } else {
      Decoder(symbols, statement).emit(line);
    }
  }
  appendHidden(Control::Return, 0);
  function.end = static_cast<int>(code.size());
  function.foreign = line == 0;
  for (Instruction& instruction : std::span(code).subspan(function.begin)) {
    if (instruction.control == Control::Branch) instruction.edge.target = starts[instruction.edge.target];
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
    if (!seen.insert(number).second) continue;
    reached.push_back(&module.program().functions[number]);
    pending.insert(pending.end(), reached.back()->functionsUsed.begin(), reached.back()->functionsUsed.end());
  }
  return reached;
}

void addEntry(ModuleSymbols& module, const syntax::Function& source) {
  Kernel kernel{module.functionNumber(source.name), source.maxThreads};
  Entry entry{std::string(source.name)};
  for (const Slot& slot : module.program().functions[kernel.function].parameters) {
    entry.parameters.push_back({slot.offset, slot.bytes});
    entry.parameterBytes = slot.offset + slot.bytes;
  }
  std::set<int> slots;
  std::string dynamicName;
  for (const Function* function : reachableFunctions(module, kernel.function)) {
    slots.insert(function->sharedSlotsUsed.begin(), function->sharedSlotsUsed.end());
    if (dynamicName.empty()) dynamicName = function->dynamicSharedName;
  }
  const bool hasDynamic = slots.erase(addresses::kDynamicSharedSlot) > 0;
  for (const int slot : slots) {
    const SharedDeclaration& declared = module.shared(slot);
    const std::int64_t offset = roundUp(entry.staticSharedBytes, declared.alignment);
    entry.shared.push_back({declared.name, offset, declared.bytes});
    entry.staticSharedBytes = offset + declared.bytes;
    kernel.sharedSlots.push_back(slot);
  }
  if (hasDynamic) {
    entry.shared.push_back({dynamicName, roundUp(entry.staticSharedBytes, kDynamicSharedAlignment), 0, true});
    kernel.sharedSlots.push_back(addresses::kDynamicSharedSlot);
  }
  module.program().entries.push_back(std::move(entry));
  module.program().kernels.push_back(std::move(kernel));
}

std::shared_ptr<const Program> load(std::string_view ptx, Linker& linker, std::string_view unitName) {
  if (std::ssize(ptx) > kMaxPtxBytes) {
    throw Refusal(say("The kernel compiles to %1 of PTX, and the simulator takes at most %2.",
                      byteSize(static_cast<double>(ptx.size())), byteSize(kMaxPtxBytes)));
  }
  syntax::Unit unit = syntax::parse(ptx);
  addDeviceRuntime(unit);
  auto program = std::make_shared<Program>();
  ModuleSymbols module(unit, *program, linker, unitName);
  const int userFile = findUserFile(unit);
  for (const syntax::Function& function : unit.functions) {
    if (function.hasBody) decodeFunction(module, function, userFile, unit.debug);
  }
  for (const syntax::Function& function : unit.functions) {
    if (function.hasBody && function.isEntry) addEntry(module, function);
  }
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

Module::Module(std::string_view ptx, Linker& linker, std::string_view unit) : program_(load(ptx, linker, unit)) {}

Module::Module(std::string_view ptx) {
  Linker linker;
  program_ = load(ptx, linker, {});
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
