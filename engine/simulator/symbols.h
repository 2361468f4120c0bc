// Gives the names of a module their places while it is decoded.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "simulator/program.h"
#include "simulator/ptx_types.h"

namespace warpglass::sim {

/// What a name stands for.
struct Symbol {
  enum class Kind {
    Register,
    Address,  ///< Known now: a global, constant or shared variable, a kernel's parameter, or a function.
    InFrame,  ///< A local variable, or a parameter of a call.
  };

  Kind kind = Kind::Register;
  StateSpace space = StateSpace::Register;  ///< Generic for a function.
  Operand operand;
  std::uint64_t address = 0;
  Slot slot;  ///< For InFrame, and for a kernel's parameter.
};

struct SharedDeclaration {
  std::string name;
  std::int64_t bytes = 0, alignment = 1;
  bool dynamic = false;
};

class ModuleSymbols {
 public:
  /// Adds the unit's functions, still without code, and its variables to the program.
  ModuleSymbols(const ptx::Unit& unit, Program& program, Linker& linker, std::string_view unitName);

  Program& program() { return program_; }
  std::optional<Symbol> find(std::string_view name);
  int functionNumber(std::string_view name) const { return functions_.at(name); }
  Symbol define(const ptx::Variable& variable);  ///< A global, constant or shared one.
  Operand constant(std::uint64_t bits, Width width);
  const SharedDeclaration& shared(int slot) const { return shared_[slot]; }
  const std::vector<int>& functionsInData() const { return functionsInData_; }

 private:
  void initialise(const ptx::Variable& variable, GlobalVariable& into);

  Program& program_;
  Linker& linker_;
  std::string_view unitName_;
  std::unordered_map<std::string_view, Symbol> variables_;
  std::unordered_map<std::string_view, int> functions_;
  std::map<std::pair<std::uint64_t, Width>, Operand> constants_;
  std::vector<SharedDeclaration> shared_;  ///< By slot.
  std::vector<int> functionsInData_;
  std::int64_t variableBytes_ = 0;
};

class FunctionSymbols {
 public:
  FunctionSymbols(ModuleSymbols& module, const ptx::Function& source, Function& function);

  ModuleSymbols& module() { return module_; }
  std::optional<Symbol> find(std::string_view name, int scope);
  std::optional<int> findLabel(std::string_view name, int scope) const;
  const std::vector<ptx::Term>* findBranchTargets(std::string_view name, int scope) const;

  /// A register that is free again after the next releaseScratch.
  Operand scratch(Width width);
  void releaseScratch() { scratchUsed_ = {}; }
  /// The predicate in which add.cc leaves its carry.
  Operand carry() { return carry_ ? *carry_ : carry_.emplace(newRegister(Width::Predicate)); }

 private:
  Symbol place(const ptx::Variable& variable);
  Symbol registerNamed(std::string_view name, int variable);
  std::optional<Symbol> findInScope(std::string_view name, const ptx::Scope& scope);
  std::optional<Symbol> findSpecial(std::string_view name);
  Operand newRegister(Width width);

  ModuleSymbols& module_;
  const ptx::Function& source_;
  Function& function_;
  std::vector<Symbol> variables_;  ///< Of source_.variables. Registers get their place when first used.
  std::map<std::pair<int, std::string_view>, Operand> registers_;
  std::array<std::vector<Operand>, 3> scratch_;
  std::array<std::size_t, 3> scratchUsed_{};
  std::optional<Operand> carry_;
};

constexpr Width widthOf(Type type) {
  return type == Type::Pred ? Width::Predicate : bytesOf(type) > 4 ? Width::Wide : Width::Narrow;
}

}  // namespace warpglass::sim
