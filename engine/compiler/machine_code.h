// A kernel's machine code, as nvdisasm prints it. None of this needs a GPU.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/compiler.h"

namespace warpglass {

constexpr int kScoreboards = 6;

struct MachineInstruction {
  std::int64_t address = 0;  ///< In its section.
  std::string label;         ///< The last that names this place.
  std::string text;          ///< "@!P0 FFMA R4, R2, R3, R4"
  int ptxLine = 0;
  bool startsFunction = false;

  // What the compiler tells the scheduler, in the instruction's own bits.
  int stallCycles = 0;                            ///< Before the warp's next instruction.
  std::optional<int> resultBoard, operandsBoard;  ///< Held until it has its result, and has read its operands.
  unsigned awaitedBoards = 0;                     ///< A bit for each scoreboard that must be free first.

  bool isGuarded() const { return text.starts_with('@'); }
  std::string_view opcode() const;  ///< With its modifiers: "LDG.E.128".
  std::string_view mnemonic() const;
  std::string_view target() const;  ///< The label of a branch or a call; empty for none.
};

/// The entry's instructions come first, and then those of the functions that it may call.
using MachineCode = std::vector<MachineInstruction>;

/// PTX, and what the assembler made of it.
struct Assembly {
  std::string ptx, cubin;
  std::string entry;
};

Assembly assemblyOf(const CompiledKernel& kernel);

// These are thread-safe, answer repeats from the disk cache, and throw Refusal and Stopped.
Assembly assemble(std::string ptx, std::string entry, int computeCapability, const std::stop_token& stop);
MachineCode disassemble(const Assembly& assembly, const std::stop_token& stop);
std::vector<int> liveRegisters(const Assembly& assembly,
                               const std::stop_token& stop);  ///< As disassemble() orders them.

/// `printed` is by `nvdisasm -c -gp -hex`.
MachineCode readDisassembly(std::string_view printed, std::string_view entry);

Component disassemblerComponent();

}  // namespace warpglass
