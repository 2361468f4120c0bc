#include "simulator/symbols.h"

#include <algorithm>
#include <charconv>
#include <cstring>

#include "core/demangle.h"
#include "simulator/addresses.h"
#include "simulator/units.h"

namespace warpglass::sim {
namespace {

constexpr std::size_t kMaxConstantLines = 1 << 20;
constexpr int kMaxRegisterBytes = 1 << 26;
constexpr std::int64_t kMaxParameterBytes = 32'764;

Builtin builtinNamed(std::string_view name) {
  static const std::map<std::string_view, Builtin> builtins{{"vprintf", Builtin::Print},
                                                            {"__assertfail", Builtin::FailAssertion},
                                                            {"malloc", Builtin::Allocate},
                                                            {"free", Builtin::Free},
                                                            {"__cudaCDP2GetParameterBufferV2", Builtin::PrepareLaunch},
                                                            {"__cudaCDP2LaunchDeviceV2", Builtin::Launch},
                                                            {"__cudaCDP2LaunchDeviceV2_ptsz", Builtin::Launch},
                                                            {"__cudaCDP2GetLastError", Builtin::TakeError},
                                                            {"__cudaCDP2PeekAtLastError", Builtin::PeekError},
                                                            {"cudaGraphSetConditional", Builtin::SetConditional}};
  const auto found = builtins.find(name);
  return found != builtins.end() ? found->second : Builtin::Missing;
}

/// What the compiler has only numbered goes by what it holds.
std::string linkName(const ptx::Variable& variable) {
  std::string name(variable.name);
  if (!isNumberedName(name)) return name;
  name =
      "$" + std::string(nameOf(variable.space)) + std::string(nameOf(variable.type)) + std::to_string(variable.bytes);
  for (const ptx::Term& term : variable.initialiser) name += ',' + std::string(term.name) + std::to_string(term.bits);
  return name;
}

std::string lastComponent(const std::string& name) { return name.substr(name.rfind(':') + 1); }

template <class Map>
auto findOutwards(const ptx::Function& function, Map ptx::Scope::* map, std::string_view name, int scope) -> const
    typename Map::mapped_type* {
  for (; scope >= 0; scope = function.scopes[scope].parent) {
    const Map& names = function.scopes[scope].*map;
    if (const auto found = names.find(name); found != names.end()) return &found->second;
  }
  return nullptr;
}

}  // namespace

ModuleSymbols::ModuleSymbols(const ptx::Unit& unit, Program& program, Linker& linker, std::string_view unitName)
    : program_(program), linker_(linker), unitName_(unitName), shared_(1) {
  for (const ptx::Function& function : unit.functions) {
    if (functions_.try_emplace(function.name, program.functions.size()).second) {
      program.functions.push_back({.name = std::string(function.name), .builtin = builtinNamed(function.name)});
    }
  }
  std::vector<const ptx::Variable*> initialised;
  for (const ptx::Variable& variable : unit.variables) {
    variables_[variable.name] = define(variable);
    if (variable.space != StateSpace::Shared) initialised.push_back(&variable);
  }
  for (std::size_t i = 0; i < initialised.size(); ++i) initialise(*initialised[i], program.variables[i]);
}

std::optional<Symbol> ModuleSymbols::find(std::string_view name) {
  if (const auto found = variables_.find(name); found != variables_.end()) return found->second;
  const auto function = functions_.find(name);
  if (function == functions_.end()) return std::nullopt;
  const std::uint64_t address = linker_.addressOfFunction(unitName_, name);
  program_.functionsByAddress[address] = function->second;
  return Symbol{Symbol::Kind::Address, StateSpace::Generic, {}, address};
}

Symbol ModuleSymbols::define(const ptx::Variable& variable) {
  Symbol symbol{Symbol::Kind::Address, variable.space};
  const std::string name = demangled(variable.name);
  if (variable.space == StateSpace::Shared) {
    if (shared_.size() == addresses::kSharedSlots) {
      throw Refusal(say("The simulator takes at most %1 shared variables.", addresses::kSharedSlots - 1));
    }
    symbol.address = addresses::ofShared(shared_.size());
    shared_.push_back({lastComponent(name), variable.bytes, variable.alignment, variable.external});
  } else if (variable.space == StateSpace::Global || variable.space == StateSpace::Constant) {
    variableBytes_ += variable.bytes;
    if (variableBytes_ > kMaxVariableBytes) {
      throw Refusal(say("With %1, the __device__ variables take more than the simulator's limit of %2.", name,
                        byteSize(kMaxVariableBytes)));
    }
    symbol.address = linker_.addressOfVariable(unitName_, linkName(variable));
    // An array is declared as bytes, whatever its elements are.
    program_.variables.push_back({std::string(variable.name), name, variable.space == StateSpace::Constant,
                                  variable.bytes, variable.type == Type::B8 ? 0 : bytesOf(variable.type),
                                  symbol.address});
  } else {
    throw Refusal(say("The PTX declares %1 outside any function.", variable.name));
  }
  return symbol;
}

void ModuleSymbols::initialise(const ptx::Variable& variable, GlobalVariable& into) {
  const int each = bytesOf(variable.type);
  into.initial.resize(variable.initialiser.size() * each);
  std::byte* to = into.initial.data();
  for (const ptx::Term& term : variable.initialiser) {
    std::uint64_t bits = term.bitsAs(each);
    if (term.kind == ptx::Term::Kind::Name) {
      const std::optional<Symbol> symbol = find(term.name);
      if (!symbol) throw Refusal(say("The PTX uses %1 without declaring it.", term.name));
      if (symbol->space == StateSpace::Generic) functionsInData_.push_back(functionNumber(term.name));
      bits += symbol->address;
    }
    if (term.byteOfAddress >= 0) bits >>= 8 * term.byteOfAddress;
    std::memcpy(to, &bits, std::min<std::size_t>(each, sizeof bits));
    to += each;
  }
}

Operand ModuleSymbols::constant(std::uint64_t bits, Width width) {
  if (width == Width::Predicate) bits = bits != 0 ? kAllLanes : 0;
  const auto [found, isNew] = constants_.try_emplace({bits, width});
  if (!isNew) return found->second;
  std::vector<CacheLine>& lines = program_.constants;
  if (lines.size() > kMaxConstantLines) throw Refusal(say("The PTX has more constants than the simulator takes."));
  found->second = {static_cast<std::uint32_t>(lines.size() * sizeof(CacheLine)), Bank::Constants, width};
  CacheLine line;
  const std::size_t cell = width == Width::Wide ? 8 : 4;
  for (std::size_t at = 0; at < sizeof line; at += cell) std::memcpy(&line.bytes[at], &bits, cell);
  lines.insert(lines.end(), rowBytes(width) / sizeof line, line);
  return found->second;
}

FunctionSymbols::FunctionSymbols(ModuleSymbols& module, const ptx::Function& source, Function& function)
    : module_(module), source_(source), function_(function), variables_(source.variables.size()) {
  std::int64_t offset = 0;
  for (const int index : source.isEntry ? source.parameters : std::vector<int>{}) {
    const ptx::Variable& variable = source.variables[index];
    offset = roundUp(offset, variable.alignment);
    if (offset + variable.bytes > kMaxParameterBytes) {
      throw Refusal(say("A kernel's parameters may take at most %1 bytes.", grouped(kMaxParameterBytes)));
    }
    variables_[index] = {Symbol::Kind::Address,
                         StateSpace::Parameter,
                         {},
                         addresses::slotBase(addresses::kParameterSlot) + offset,
                         Slot{static_cast<int>(offset), static_cast<int>(variable.bytes)}};
    offset += variable.bytes;
  }
  for (const bool locals : {true, false}) {
    for (std::size_t i = 0; i < variables_.size(); ++i) {
      const ptx::Variable& variable = source.variables[i];
      const bool placed = variable.space == StateSpace::Register || variables_[i].kind != Symbol::Kind::Register;
      if (!placed && locals == (variable.space == StateSpace::Local)) variables_[i] = place(variable);
    }
    if (locals) function.localBytes = function.memoryBytes;
  }
  for (const int index : source.parameters) function.parameters.push_back(variables_[index].slot);
  for (const int index : source.results) function.results.push_back(variables_[index].slot);
  for (const auto& [name, index] : source.scopes[0].variables) {
    const Symbol& symbol = variables_[index];
    if (symbol.slot.bytes == 0) continue;
    function.variables.emplace(name, NamedVariable{symbol.slot, symbol.kind == Symbol::Kind::Address});
  }
}

Symbol FunctionSymbols::place(const ptx::Variable& variable) {
  if (variable.space != StateSpace::Local && variable.space != StateSpace::Parameter) return module_.define(variable);
  // Calls copy whole words, so no two variables share one.
  const std::int64_t offset = roundUp(function_.memoryBytes, roundUp(variable.alignment, 4));
  if (offset + variable.bytes > kMaxStackBytes) {
    throw Refusal(say("The local variables of %1 take more than a thread's limit of %2.", demangled(function_.name),
                      byteSize(kMaxStackBytes)));
  }
  function_.memoryBytes = static_cast<int>(offset + variable.bytes);
  return {Symbol::Kind::InFrame, variable.space, {}, 0, {static_cast<int>(offset), static_cast<int>(variable.bytes)}};
}

Operand FunctionSymbols::newRegister(Width width) {
  if (function_.registerBytes > kMaxRegisterBytes) {
    throw Refusal(say("%1 has more registers than the simulator takes.", demangled(function_.name)));
  }
  const Operand operand{static_cast<std::uint32_t>(function_.registerBytes), Bank::Frame, width};
  function_.registerBytes += rowBytes(width);
  return operand;
}

Operand FunctionSymbols::scratch(Width width) {
  const auto kind = static_cast<std::size_t>(width);
  if (scratchUsed_[kind] == scratch_[kind].size()) scratch_[kind].push_back(newRegister(width));
  return scratch_[kind][scratchUsed_[kind]++];
}

Symbol FunctionSymbols::registerNamed(std::string_view name, int variable) {
  const auto [found, isNew] = registers_.try_emplace({variable, name});
  if (isNew) {
    const Type type = source_.variables[variable].type;
    found->second = newRegister(widthOf(type));
    if (function_.registerNumbers.emplace(name, function_.registers.size()).second) {
      function_.registers.push_back({found->second, bytesOf(type)});
    }
  }
  return {.operand = found->second};
}

std::optional<Symbol> FunctionSymbols::findInScope(std::string_view name, const ptx::Scope& scope) {
  const auto exact = scope.variables.find(name);
  if (exact != scope.variables.end() && source_.variables[exact->second].range == 0) {
    const Symbol& symbol = variables_[exact->second];
    return symbol.kind == Symbol::Kind::Register ? registerNamed(name, exact->second) : symbol;
  }
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  const auto range = scope.variables.find(name.substr(0, digits));
  std::int64_t number = -1;
  std::from_chars(name.data() + digits, name.data() + name.size(), number);
  if (range == scope.variables.end() || number < 0 || number >= source_.variables[range->second].range) {
    return std::nullopt;
  }
  return registerNamed(name, range->second);
}

std::optional<Symbol> FunctionSymbols::findSpecial(std::string_view name) {
  const auto row = [](Bank bank, auto which) {
    return Symbol{.operand = {static_cast<std::uint32_t>(which) * kNarrowRowBytes, bank, Width::Narrow}};
  };
  const auto fixed = [&](std::uint64_t value) { return Symbol{.operand = module_.constant(value, Width::Narrow)}; };
  function_.meetsGrid |= name == nameOf(BlockRow::WorkspaceLow);
  if (const auto which = fromName<ThreadRow>(name)) return row(Bank::Thread, *which);
  if (const auto which = fromName<BlockRow>(name)) return row(Bank::Block, *which);
  if (name == "WARP_SZ") return fixed(kWarpSize);
  if (name == "%nwarpid") return fixed(64);
  if (name == "%gridid") return fixed(1);
  if (name.starts_with("%envreg") || name.starts_with("%reserved_smem_offset_")) return fixed(0);
  return std::nullopt;
}

std::optional<Symbol> FunctionSymbols::find(std::string_view name, int scope) {
  std::optional<Symbol> symbol;
  for (; scope >= 0 && !symbol; scope = source_.scopes[scope].parent) symbol = findInScope(name, source_.scopes[scope]);
  if (!symbol) symbol = module_.find(name);
  if (!symbol) return findSpecial(name);
  if (symbol->space == StateSpace::Shared) {
    function_.sharedSlotsUsed.push_back(static_cast<int>(symbol->address >> addresses::kSharedSlotBits));
  }
  if (symbol->space == StateSpace::Generic) function_.functionsUsed.push_back(module_.functionNumber(name));
  return symbol;
}

std::optional<int> FunctionSymbols::findLabel(std::string_view name, int scope) const {
  const int* statement = findOutwards(source_, &ptx::Scope::labels, name, scope);
  return statement ? std::optional(*statement) : std::nullopt;
}

const std::vector<ptx::Term>* FunctionSymbols::findBranchTargets(std::string_view name, int scope) const {
  return findOutwards(source_, &ptx::Scope::branchTargets, name, scope);
}

}  // namespace warpglass::sim
