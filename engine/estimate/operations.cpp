// Which pipe each machine instruction goes to.
#include "core/strings.h"
#include "estimate/program.h"

namespace warpglass::estimate {
namespace {

bool isAmong(std::string_view word, std::string_view words) {
  return std::ranges::count(splitAt(words, ' '), word) > 0;
}

/// Its multiply-adds, over those of the shape that Rates counts in.
float tensorAmount(std::string_view opcode) {
  const std::string_view shape = between(opcode, ".", ".");
  // On the cards that have f64 shapes of 16 rows, those run at twice the rate.
  if (opcode.starts_with("DMMA")) return shape.ends_with("16") ? 4 : shape.ends_with('8') ? 2 : 1;
  const bool small = shape.starts_with('8');
  const auto depth =
      static_cast<float>(leadingNumber(shape.substr(std::min<std::size_t>(shape.size(), small ? 2 : 3))));
  const float usualDepth = contains(opcode, "TF32") ? 8 : opcode.starts_with("HMMA") ? 16 : 32;
  return std::max(depth, 1.0F) / usualDepth / (small ? 2.0F : 1);
}

Arithmetic workOf(const MachineInstruction& instruction) {
  const std::string_view name = instruction.mnemonic(), opcode = instruction.opcode();
  if (isAmong(name, "FFMA FMUL FADD")) return Arithmetic::F32;
  if (isAmong(name, "HFMA2 HADD2 HMUL2"))
    return contains(instruction.text, "-RZ, RZ") ? Arithmetic::None : Arithmetic::Half;
  if (isAmong(name, "DFMA DADD DMUL DSETP")) return Arithmetic::F64;
  if (isAmong(name, "IMAD IMUL IDP VIADD")) {
    return contains(opcode, ".WIDE") || contains(opcode, ".HI") ? Arithmetic::WideMultiply : Arithmetic::Multiply;
  }
  if (isAmong(name, "MUFU F2I I2F F2F FRND FCHK POPC FLO BREV")) return Arithmetic::Special;
  if (isAmong(name, "HMMA IMMA QMMA")) return Arithmetic::Tensor;
  if (name == "DMMA") return Arithmetic::TensorF64;
  const bool usesNoPipe = name.starts_with('U') ||
                          isAmong(name, "BRA BRX BSSY BSYNC BREAK CALL RET EXIT NOP YIELD WARPSYNC VOTEU S2R S2UR");
  return usesNoPipe ? Arithmetic::None : Arithmetic::Integer;
}

/// Those after its first, which is the result.
std::vector<std::string_view> operandsOf(const MachineInstruction& instruction) {
  return splitAt(after(instruction.text, ","), ',');
}

/// Of "-|R12|.reuse", 12.
std::optional<std::int64_t> registerIn(std::string_view operand) {
  operand.remove_prefix(std::min(operand.find_first_not_of(" -|~"), operand.size()));
  return operand.starts_with('R') && !operand.starts_with("RZ") ? std::optional(leadingNumber(operand.substr(1)))
                                                                : std::nullopt;
}

}  // namespace

BankReads bankReadsOf(const MachineInstruction& instruction, const MachineInstruction* previous) {
  const std::vector<std::string_view> operands = operandsOf(instruction);
  const std::vector<std::string_view> earlier = previous ? operandsOf(*previous) : std::vector<std::string_view>();
  BankReads reads{};
  for (std::size_t place = 0; place < operands.size(); ++place) {
    const auto number = registerIn(operands[place]);
    const bool cached =
        place < earlier.size() && contains(earlier[place], ".reuse") && registerIn(earlier[place]) == number;
    if (number && !cached) ++reads[*number % 2];
  }
  return reads;
}

Operation operationOf(const MachineInstruction& instruction, std::string_view source) {
  const std::string_view name = instruction.mnemonic();
  if (isAmong(name, "LDL STL") && !contains(source, ".local")) return {.action = Action::Spill};
  if (isAmong(name, "LDC LDCU") && !contains(source, ".const")) return {.action = Action::Compute};
  const bool precedesSwap = name.starts_with("LD") && (source.starts_with("atom") || source.starts_with("red"));
  if (precedesSwap) return {.action = Action::Compute};
  if (isAmong(name, "LD ST LDG STG LDS STS LDL STL LDC LDSM STSM ATOM ATOMG ATOMS RED REDG TEX TLD TLD4 SULD SUST")) {
    return {.action = Action::Access};
  }
  if (name == "LDGSTS") return {.action = Action::AsyncCopy};
  if (name == "LDGDEPBAR") return {.action = Action::Commit};
  if (name == "DEPBAR") {
    return {.action = Action::AwaitCopies,
            .pendingAllowed = static_cast<int>(leadingNumber(after(instruction.text, "0x")))};
  }
  if (isAmong(name, "SHFL REDUX MATCH")) return {.action = Action::Shuffle};
  if (name == "BAR") return {.action = contains(instruction.opcode(), ".ARV") ? Action::None : Action::Barrier};
  if (name == "MEMBAR") return {.action = contains(instruction.opcode(), ".CTA") ? Action::None : Action::Fence};

  const Arithmetic work = workOf(instruction);
  return {
      .work = work,
      .amount = work == Arithmetic::Tensor || work == Arithmetic::TensorF64 ? tensorAmount(instruction.opcode()) : 1,
      .action = instruction.resultBoard ? Action::Compute : Action::None};
}

}  // namespace warpglass::estimate
