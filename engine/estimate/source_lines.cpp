#include "estimate/source_lines.h"

#include "ptx/outline.h"
#include "simulator/program.h"

namespace warpglass::estimate {

SourceLines sourceLinesOf(const sim::Module& module, const Assembly& assembly) {
  const sim::Program& program = module.program();
  const ptx::Unit outline = ptx::outline(assembly.ptx);
  const int file = std::ranges::find(program.functions, assembly.entry, &sim::Function::name)->file;
  SourceLines lines{std::vector(program.code.size(), -1)};
  for (const sim::Function& function : program.functions) {
    if (!ptx::definitionOf(outline, function.name)) continue;
    for (int at = function.begin; at < function.end; ++at) {
      const sim::Instruction& instruction = program.code[at];
      lines.ptxLines[at] = instruction.hidden ? 0 : instruction.ptxLine;
      if (!instruction.hidden && function.file == file) lines.byPtxLine[instruction.ptxLine] = instruction.homeLine;
    }
  }
  return lines;
}

}  // namespace warpglass::estimate
