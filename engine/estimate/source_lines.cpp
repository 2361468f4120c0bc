#include "estimate/source_lines.h"

#include "ptx/outline.h"
#include "simulator/program.h"

namespace warpglass::estimate {

namespace {

/// The one access of the short loop that this instruction closes, if that is a flag's or a lock's.
const sim::Instruction* pollOf(std::span<const sim::Instruction> code, int branch) {
  constexpr int kLongestSpin = 12;
  const int head = code[branch].edge.target;
  if (code[branch].control != sim::Control::Branch || head > branch || branch - head > kLongestSpin) return nullptr;
  const std::span loop = code.subspan(head, branch - head);
  const auto accesses = [](const sim::Instruction& instruction) { return instruction.accessBytes != 0; };
  if (std::ranges::count_if(loop, accesses) != 1) return nullptr;
  const sim::Instruction& access = *std::ranges::find_if(loop, accesses);
  return access.ordering.synchronising && access.outputs > 0 ? &access : nullptr;
}

}  // namespace

SourceLines sourceLinesOf(const sim::Module& module, const Assembly& assembly) {
  const sim::Program& program = module.program();
  const ptx::Unit outline = ptx::outline(assembly.ptx);
  const int file = std::ranges::find(program.functions, assembly.entry, &sim::Function::name)->file;
  SourceLines lines{std::vector(program.code.size(), -1)};
  for (const sim::Function& function : program.functions) {
    if (!ptx::definitionOf(outline, function.name)) continue;
    for (int at = function.begin; at < function.end; ++at) {
      const sim::Instruction& instruction = program.code[at];
      if (const sim::Instruction* poll = pollOf(program.code, at)) lines.spinning.insert(poll->homeLine);
      lines.ptxLines[at] = instruction.hidden ? 0 : instruction.ptxLine;
      if (!instruction.hidden && function.file == file) lines.byPtxLine[instruction.ptxLine] = instruction.homeLine;
    }
  }
  return lines;
}

}  // namespace warpglass::estimate
