// A kernel's PTX and machine code, side by side.
#include "estimate/estimate.h"
#include "estimate/program.h"
#include "estimate/source_lines.h"
#include "ptx/outline.h"
#include "warpglass/plain_text.h"

namespace warpglass::estimate {
namespace {

std::string withSingleSpaces(std::string_view text) {
  std::string plain;
  for (const char letter : trimmed(text)) {
    if (letter > ' ') {
      plain += letter;
    } else if (!plain.ends_with(' ')) {
      plain += ' ';
    }
  }
  return plain;
}

}  // namespace

Listing listingOf(const CapturedLaunch& launch, const Context& context) {
  const Assembly assembly = launch.code->assembly(launch.entry, launch.limits.computeCapability, context.stop);
  const SourceLines lines = sourceLinesOf(launch.code->module(Build::Optimised, context.stop), assembly);
  Listing listing{launch.info, "sm_" + std::to_string(launch.limits.computeCapability)};
  listing.source = launch.source.text;

  const ptx::Unit outline = ptx::outline(assembly.ptx);
  std::map<int, std::pair<int, std::string_view>> statements;  // By line of the PTX: its place, and its opcode.
  for (const ptx::Function* function : ptx::usageOf(outline, launch.entry).functions) {
    for (const ptx::Statement& statement : function->statements) {
      statements[statement.ptxLine] = {static_cast<int>(listing.ptx.size()), statement.opcode};
      listing.ptx.push_back({withSingleSpaces(statement.text), lines.at(statement.ptxLine)});
    }
  }

  const MachineCode code = disassemble(assembly, context.stop);
  std::vector<int> live = liveRegisters(assembly, context.stop);
  live.resize(code.size());
  bool padding = false;
  for (std::size_t i = 0; i < code.size(); ++i) {
    const MachineInstruction& instruction = code[i];
    // A function ends with a branch to itself, and is then filled up.
    padding = (!instruction.label.empty() && instruction.target() == instruction.label && !instruction.isGuarded()) ||
              (padding && instruction.mnemonic() == "NOP");
    if (padding) continue;
    const auto source = statements.find(instruction.ptxLine);
    const bool known = source != statements.end();
    listing.machine.push_back(
        {.label = i == 0 ? "" : instruction.label,
         .text = instruction.text,
         .address = instruction.address,
         .line = lines.at(instruction.ptxLine),
         .ptx = known ? std::optional(source->second.first) : std::nullopt,
         .liveRegisters = live[i],
         .spill = operationOf(instruction, known ? source->second.second : "").action == Action::Spill});
  }
  return listing;
}

}  // namespace warpglass::estimate
