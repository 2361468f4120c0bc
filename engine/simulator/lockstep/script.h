// A kernel's own code, as the steps that all warps of a block take together.
#pragma once

#include <vector>

#include "simulator/program.h"

namespace warpglass::sim {

/// A run is what lies between two control instructions, with the second. Lanes part and meet only between runs.
struct Step {
  enum class Kind : std::uint8_t {
    Compute,  ///< By Instruction::blockHandler.
    Access,   ///< By Instruction::blockMover.
    ByWarps,  ///< By the ordinary handler, for one warp after another.
    Branch,
    Barrier,
    Aside,  ///< A call or a collective, through which the Worker takes one warp after another.
    Exit,
    Leave,  ///< The order of the warps would show here, so they go on by turns.
  };

  Kind kind = Kind::Leave;
  bool guarded = false;
  /// Nothing reads its outputs outside this run, so what they hold in lanes that are elsewhere does not matter.
  bool overwrites = false;
  int guard = 0;
  std::array<int, 4> firstPlaces{};  ///< For the handler, with the last one repeated.
  BlockHandler handler = nullptr;
  const Instruction* instruction = nullptr;
  const Instruction* runBegin = nullptr;
  std::vector<int> places;  ///< Of the operands, into Script::places.
  int target = 0;           ///< Into Script::steps.
};

struct Script {
  /// Where each operand lies. Registers that live within one run share a few rows beyond the function's own, so that
  /// those of a whole block fit in the cache.
  std::vector<Operand> places;
  std::vector<Step> steps;
  /// Those whose results are the same in every block and every round of a loop. They are taken once, beforehand.
  std::vector<Step> prologue;
  std::vector<int> lasting;  ///< The places of the registers that carry a value from run to run.
  std::vector<int> zeroed;   ///< Of Function::maybeUnwritten.
  int registerBytes = 0;
};

/// Sets Kernel::script where a kernel can have one, once all functions are decoded.
void writeScripts(Program& program);

}  // namespace warpglass::sim
