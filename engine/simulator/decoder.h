// What a family of instructions uses to turn one statement of PTX into an Instruction.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "simulator/program.h"
#include "simulator/ptx_types.h"

namespace warpglass::sim {

class FunctionSymbols;
struct Located;
struct Symbol;

/// The two forms that one definition of a pure instruction is compiled to.
struct Handlers {
  Handler warp = nullptr;
  BlockHandler block = nullptr;  ///< May be null.
};

/// A family takes the modifiers that it understands, binds the operands, outputs first, and sets the handler. If it
/// leaves a modifier or an operand over, or sets no handler, the instruction is unsupported: none runs half understood.
class Decoder {
 public:
  /// Thrown by reject(), and by the calls that find something other than they were asked for.
  struct Rejected {};

  Decoder(FunctionSymbols& symbols, const ptx::Statement& statement);

  std::string_view name() const { return name_; }  ///< "ld"
  [[noreturn]] static void reject() { throw Rejected{}; }

  bool has(std::string_view modifier) const;
  bool take(std::string_view modifier);
  std::optional<int> takeOneOf(std::initializer_list<std::string_view> modifiers);  ///< Its place in the list.
  void takeAllStartingWith(std::string_view prefix);
  std::optional<Type> peekType() const;  ///< The first that has not been taken.
  Type takeType();
  StateSpace takeSpace();
  /// Takes .rn, .rz, .rm, .rp, .ftz and .sat into instruction().modifiers.
  const Modifiers& takeFloatModifiers();
  /// Takes .volatile, the memory order and the scope into instruction().ordering.
  void takeOrdering();

  std::size_t operandCount() const { return statement_.operands.size(); }
  const ptx::Term& term(std::size_t operand) const;
  std::size_t length(std::size_t operand) const;  ///< 4 for {a, b, c, d}, 2 for a|b, else 1.
  std::uint64_t literal(std::size_t operand);     ///< An operand that must be a number, and needs no row.

  /// These append to instruction().operands. The operand must have `count` registers; those of another width than
  /// `type` are converted on the way, so a handler can rely on its rows.
  void output(std::size_t operand, Type type, std::size_t count = 1);
  void input(std::size_t operand, Type type, std::size_t count = 1);
  void inputTerm(const ptx::Term& term, Type type) { instruction_.operands.push_back(sourceFor(term, type)); }
  /// For d|p: one part, or a register that nobody reads if the part is left out.
  void outputPart(std::size_t operand, std::size_t part, Type type);
  void constant(std::uint64_t bits, Type type);
  /// [name + 4]: appends the base, which is narrow for StateSpace::Shared and else wide. Returns the displacement.
  /// Warp::addresses puts the two together.
  std::uint64_t address(std::size_t operand, StateSpace space);
  /// Make it wait for the lanes that an operand names, or for the whole warp. Last of the operands. Only the
  /// second kind may access memory, as lanes of the first may meet from different instructions.
  void collective(std::size_t maskOperand);
  void collectiveOfWarp();

  Instruction& instruction() { return instruction_; }
  void handler(Handler handler, Flow flow = Flow::Compute);
  void pureHandler(Handlers handlers, Flow flow = Flow::Compute);  ///< See Instruction::pure.

  // For the families that need more than one instruction, or know about calls and labels.
  FunctionSymbols& symbols() { return symbols_; }
  Symbol symbol(std::string_view name);
  bool isGuarded() const { return statement_.guard.has_value(); }
  int scope() const { return statement_.scope; }
  void markUsed(std::size_t operand);
  void addBefore(Handlers handlers, std::vector<Operand> operands, Flow flow = Flow::Copy);
  void addBefore(Instruction instruction) { before_.push_back(std::move(instruction)); }
  /// For a handler that gets only the low bits of its outputs right: extends them from `type`.
  void extendOutputs(Type type);

  /// Decodes the statement and appends it, with what it needs before and after, to the program.
  void emit(const Located& place);

 private:
  const ptx::Term& partOf(std::size_t operand, std::size_t part) const;
  void bindOutput(const ptx::Term& term, Type type);
  Operand sourceFor(const ptx::Term& term, Type type);
  Operand valueOf(const Symbol& symbol, std::uint64_t addend, Width width);
  Operand converted(const Operand& operand, Width width);
  void bindGuard();
  bool decode();

  FunctionSymbols& symbols_;
  const ptx::Statement& statement_;
  std::string_view name_;
  std::vector<std::string_view> modifiers_;
  std::vector<bool> used_;
  Instruction instruction_;
  std::vector<Instruction> before_, after_;
};

struct Opcode {
  std::string_view name;
  void (*decode)(Decoder& decoder);
};

/// The handlers, from instructions/move.cpp, that the decoder puts around an instruction.
namespace glue {
Handlers copy(Width width);
Handlers resize(Type from, Width to);  ///< Sign- or zero-extends, or truncates.
Handlers invertPredicate();
Handlers localAddress();  ///< Adds the running frame's place to an address in frame 0.
Handlers clock();
}  // namespace glue

}  // namespace warpglass::sim
