#include "simulator/decoder.h"

#include <algorithm>
#include <map>

#include "simulator/addresses.h"
#include "simulator/instructions/families.h"
#include "simulator/source_files.h"
#include "simulator/symbols.h"

namespace warpglass::sim {
namespace {

using ptx::Term;

constexpr std::size_t kMaxOperands = 128;

const std::multimap<std::string_view, Opcode>& opcodes() {
  static const auto all = [] {
    std::multimap<std::string_view, Opcode> table;
    for (const auto family : kFamilies) {
      for (const Opcode& opcode : family()) table.emplace(opcode.name, opcode);
    }
    return table;
  }();
  return all;
}

bool isClock(std::string_view name) { return name == "%clock" || name == "%clock64" || name == "%globaltimer"; }

Instruction helper(Handlers handlers, std::vector<Operand> operands, Flow flow) {
  return {.handler = handlers.warp,
          .operands = std::move(operands),
          .pure = handlers.block != nullptr,
          .flow = flow,
          .outputs = 1,
          .blockHandler = handlers.block};
}

}  // namespace

Decoder::Decoder(FunctionSymbols& symbols, const ptx::Statement& statement)
    : symbols_(symbols), statement_(statement), name_(statement.opcode.substr(0, statement.opcode.find('.'))) {}

bool Decoder::has(std::string_view modifier) const { return std::ranges::count(modifiers_, modifier) > 0; }

bool Decoder::take(std::string_view modifier) {
  const auto found = std::ranges::find(modifiers_, modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<int> Decoder::takeOneOf(std::initializer_list<std::string_view> modifiers) {
  const auto found = std::ranges::find_first_of(modifiers_, modifiers);
  if (found == modifiers_.end()) return std::nullopt;
  const auto place = static_cast<int>(std::ranges::find(modifiers, *found) - modifiers.begin());
  modifiers_.erase(found);
  return place;
}

void Decoder::takeAllStartingWith(std::string_view prefix) {
  std::erase_if(modifiers_, [&](std::string_view modifier) { return modifier.starts_with(prefix); });
}

std::optional<Type> Decoder::peekType() const {
  for (const std::string_view modifier : modifiers_) {
    if (const auto type = fromName<Type>(modifier)) return type;
  }
  return std::nullopt;
}

Type Decoder::takeType() {
  const std::optional<Type> type = peekType();
  if (!type || *type == Type::B128) reject();
  take(nameOf(*type));
  return *type;
}

StateSpace Decoder::takeSpace() {
  using enum StateSpace;
  // With one block to a cluster, the cluster's shared memory is the block's.
  if (take("shared::cluster")) return Shared;
  constexpr std::array kSpaces{Global, Constant, Shared, Shared, Local, Parameter, Parameter, Parameter, Generic};
  return kSpaces[takeOneOf(
                     {"global", "const", "shared", "shared::cta", "local", "param", "param::entry", "param::func"})
                     .value_or(kSpaces.size() - 1)];
}

const Modifiers& Decoder::takeFloatModifiers() {
  Modifiers& modifiers = instruction_.modifiers;
  modifiers.rounding = static_cast<Rounding>(takeOneOf({"rn", "rz", "rm", "rp"}).value_or(0));
  modifiers.flushToZero = take("ftz");
  modifiers.saturate = take("sat");
  return modifiers;
}

void Decoder::takeOrdering() {
  Ordering& ordering = instruction_.ordering;
  take("weak");
  take("mmio");
  ordering.releases = takeOneOf({"release", "acq_rel", "sc"}).has_value();
  ordering.isVolatile = take("volatile");
  ordering.synchronising = takeOneOf({"relaxed", "acquire"}) || ordering.releases || ordering.isVolatile;
  ordering.blockOnly = takeOneOf({"cta", "cluster"}).has_value();
  takeOneOf({"gpu", "sys", "gl"});
}

const Term& Decoder::term(std::size_t operand) const {
  if (operand >= operandCount()) reject();
  return statement_.operands[operand];
}

void Decoder::markUsed(std::size_t operand) {
  term(operand);
  used_[operand] = true;
}

std::size_t Decoder::length(std::size_t operand) const {
  return term(operand).kind == Term::Kind::List ? term(operand).parts.size() : 1;
}

const Term& Decoder::partOf(std::size_t operand, std::size_t part) const {
  return term(operand).kind == Term::Kind::List ? term(operand).parts[part] : term(operand);
}

std::uint64_t Decoder::literal(std::size_t operand) {
  if (term(operand).kind != Term::Kind::Integer) reject();
  markUsed(operand);
  return term(operand).bits;
}

Symbol Decoder::symbol(std::string_view name) {
  if (const std::optional<Symbol> found = symbols_.find(name, scope())) return *found;
  // The special registers that the simulator lacks, such as %clusterid.x, have longer names than any that is declared.
  if (name.starts_with('%') && name.find_first_of("0123456789") > 3) reject();
  // A part of a register, as in %r1.b0.
  if (name.find('.') != std::string_view::npos) reject();
  ptx::refuse(statement_.ptxLine, say("%1 is not declared.", name.substr(0, 80)));
}

void Decoder::addBefore(Handlers handlers, std::vector<Operand> operands, Flow flow) {
  before_.push_back(helper(handlers, std::move(operands), flow));
}

void Decoder::bindOutput(const Term& term, Type type) {
  if (term.kind != Term::Kind::Name || term.negated || instruction_.operands.size() != instruction_.outputs) reject();
  const Width width = widthOf(type);
  Operand operand = term.name == "_" ? symbols_.scratch(width) : symbol(term.name).operand;
  if (operand.bank != Bank::Frame || (operand.width == Width::Predicate) != (width == Width::Predicate)) reject();
  if (operand.width != width) {
    const Operand result = symbols_.scratch(width);
    after_.push_back(helper(glue::resize(type, operand.width), {operand, result}, Flow::Copy));
    operand = result;
  }
  instruction_.operands.push_back(operand);
  ++instruction_.outputs;
}

void Decoder::extendOutputs(Type type) {
  for (const Operand& output : std::span(instruction_.operands).first(instruction_.outputs)) {
    after_.insert(after_.begin(), helper(glue::resize(type, output.width), {output, output}, Flow::Copy));
  }
}

Operand Decoder::converted(const Operand& operand, Width width) {
  if (operand.width == width) return operand;
  if (operand.width == Width::Predicate || width == Width::Predicate) reject();
  const Operand result = symbols_.scratch(width);
  addBefore(glue::resize(operand.width == Width::Wide ? Type::U64 : Type::U32, width), {result, operand});
  return result;
}

Operand Decoder::valueOf(const Symbol& symbol, std::uint64_t addend, Width width) {
  ModuleSymbols& module = symbols_.module();
  if (symbol.kind == Symbol::Kind::Address) return module.constant(symbol.address + addend, width);
  if (symbol.kind == Symbol::Kind::Register) {
    if (addend != 0) reject();
    return converted(symbol.operand, width);
  }
  if (width != Width::Wide) reject();
  const std::uint64_t inFirstFrame = addresses::ofLocal(0, symbol.space == StateSpace::Parameter) + symbol.slot.offset;
  const Operand result = symbols_.scratch(width);
  addBefore(glue::localAddress(), {result, module.constant(inFirstFrame + addend, width)});
  return result;
}

Operand Decoder::sourceFor(const Term& term, Type type) {
  const Width width = widthOf(type);
  if (term.kind == Term::Kind::Address || term.kind == Term::Kind::List) reject();
  if (term.kind != Term::Kind::Name) return symbols_.module().constant(term.bitsAs(bytesOf(type)), width);
  if (isClock(term.name)) {
    const Operand time = symbols_.scratch(Width::Wide);
    addBefore(glue::clock(), {time}, Flow::Ignore);
    return converted(time, width);
  }
  const Operand value = valueOf(symbol(term.name), term.bits, width);
  if (!term.negated) return value;
  if (width != Width::Predicate) reject();
  const Operand inverse = symbols_.scratch(width);
  addBefore(glue::invertPredicate(), {inverse, value});
  return inverse;
}

void Decoder::output(std::size_t operand, Type type, std::size_t count) {
  if (length(operand) != count || instruction_.operands.size() + count > kMaxOperands) reject();
  markUsed(operand);
  for (std::size_t part = 0; part < count; ++part) bindOutput(partOf(operand, part), type);
}

void Decoder::input(std::size_t operand, Type type, std::size_t count) {
  if (length(operand) != count || instruction_.operands.size() + count > kMaxOperands) reject();
  markUsed(operand);
  for (std::size_t part = 0; part < count; ++part) {
    instruction_.operands.push_back(sourceFor(partOf(operand, part), type));
  }
}

void Decoder::outputPart(std::size_t operand, std::size_t part, Type type) {
  if (length(operand) > 2) reject();
  markUsed(operand);
  bindOutput(part < length(operand) ? partOf(operand, part) : Term{.name = "_"}, type);
}

void Decoder::constant(std::uint64_t bits, Type type) {
  instruction_.operands.push_back(symbols_.module().constant(bits, widthOf(type)));
}

std::uint64_t Decoder::address(std::size_t operand, StateSpace space) {
  const Term& address = term(operand);
  if (address.kind != Term::Kind::Address) reject();
  markUsed(operand);
  const Width width = space == StateSpace::Shared ? Width::Narrow : Width::Wide;
  const Symbol base = address.name.empty() ? Symbol{Symbol::Kind::Address} : symbol(address.name);
  const bool madeGeneric = base.space == StateSpace::Shared && space != StateSpace::Shared;
  instruction_.operands.push_back(valueOf(base, madeGeneric ? addresses::kSharedWindow : 0, width));
  return address.bits;
}

void Decoder::collective(std::size_t maskOperand) {
  input(maskOperand, Type::B32);
  instruction_.control = Control::Collective;
}

void Decoder::collectiveOfWarp() {
  constant(kAllLanes, Type::B32);
  instruction_.ordering.sameCallOnly = true;
  instruction_.control = Control::Collective;
}

void Decoder::handler(Handler handler, Flow flow) {
  instruction_.handler = handler;
  instruction_.flow = flow;
}

void Decoder::pureHandler(Handlers handlers, Flow flow) {
  handler(handlers.warp, flow);
  instruction_.blockHandler = handlers.block;
  instruction_.pure = true;
}

bool Decoder::decode() {
  const auto [first, last] = opcodes().equal_range(name_);
  for (auto opcode = first; opcode != last; ++opcode) {
    modifiers_.clear();
    for (std::string_view rest = statement_.opcode.substr(name_.size()); !rest.empty();) {
      modifiers_.push_back(rest.substr(1, rest.find('.', 1) - 1));
      rest.remove_prefix(modifiers_.back().size() + 1);
    }
    used_.assign(operandCount(), false);
    instruction_ = {};
    before_.clear();
    after_.clear();
    symbols_.releaseScratch();
    try {
      opcode->second.decode(*this);
    } catch (const Rejected&) {
      continue;
    }
    const bool needsHandler = instruction_.control == Control::None || instruction_.control == Control::Collective;
    if (modifiers_.empty() && std::ranges::count(used_, false) == 0 && (instruction_.handler || !needsHandler)) {
      return true;
    }
  }
  return false;
}

void Decoder::bindGuard() {
  if (!statement_.guard) return;
  const std::optional<Symbol> guard = symbols_.find(statement_.guard->name, scope());
  if (!guard || guard->operand.width != Width::Predicate) {
    ptx::refuse(statement_.ptxLine, say("%1 is not a predicate.", statement_.guard->name.substr(0, 80)));
  }
  const auto apply = [&](Instruction& instruction) {
    instruction.guarded = true;
    instruction.guardNegated = statement_.guard->negated;
    instruction.guard = guard->operand;
  };
  apply(instruction_);
  std::ranges::for_each(after_, apply);
}

void Decoder::emit(const Located& place) {
  Program& program = symbols_.module().program();
  if (!decode()) {
    before_.clear();
    after_.clear();
    instruction_ = {.control = Control::Unsupported, .index = static_cast<int>(program.unsupported.size())};
    program.unsupported.emplace_back(statement_.opcode.substr(0, 200));
  }
  bindGuard();
  const auto append = [&](Instruction& instruction, bool hidden) {
    instruction.hidden = hidden;
    instruction.line = place.line;
    instruction.homeLine = place.homeLine;
    instruction.foreign = place.foreign;
    instruction.ptxLine = statement_.ptxLine;
    instruction.plain = instruction.control == Control::None && !instruction.guarded;
    program.code.push_back(std::move(instruction));
  };
  for (Instruction& instruction : before_) append(instruction, true);
  append(instruction_, false);
  for (Instruction& instruction : after_) append(instruction, true);
}

}  // namespace warpglass::sim
