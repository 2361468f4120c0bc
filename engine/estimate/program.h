// A kernel's machine code as the model runs it: blocks without branches, cut into steps wherever a warp may wait.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "compiler/machine_code.h"

namespace warpglass::estimate {

/// What occupies a scheduler's pipes.
enum class Arithmetic : std::uint8_t {
  F32,
  Half,
  F64,
  Integer,
  Multiply,
  WideMultiply,
  Special,
  Tensor,
  TensorF64,
  None
};
constexpr std::size_t kKindsOfArithmetic = static_cast<std::size_t>(Arithmetic::None);

/// What an instruction does that takes no fixed time.
enum class Action : std::uint8_t {
  None,
  Compute,  ///< Its result comes through a scoreboard.
  Shuffle,
  Access,     ///< It takes the warp's next Request.
  AsyncCopy,  ///< So does this, and the warp goes on.
  Spill,      ///< A register goes to local memory, or comes back.
  Commit,
  AwaitCopies,
  Barrier,
  Fence,
};

struct Operation {
  Arithmetic work = Arithmetic::None;
  float amount = 1;  ///< Of that work.
  Action action = Action::None;
  int pendingAllowed = 0;  ///< For AwaitCopies.
};
/// `source` is the opcode of the PTX instruction that it came from.
Operation operationOf(const MachineInstruction& instruction, std::string_view source);

/// Even and odd registers lie in two banks, each of which gives one operand a cycle.
using BankReads = std::array<int, 2>;
/// Without the operands that `previous` has left in the scheduler's cache.
BankReads bankReadsOf(const MachineInstruction& instruction, const MachineInstruction* previous);

/// An instruction that may wait or take no fixed time, and those after it that do neither.
struct Step {
  int first = 0, count = 0;  ///< Into the machine code.
  Operation head;
  std::uint8_t awaitedBoards = 0;
  std::int8_t resultBoard = -1, operandsBoard = -1;
  float stallCycles = 0;
  BankReads bankReads{};
  std::array<float, kKindsOfArithmetic> work{};
};

/// How a PTX instruction that accesses memory was compiled.
struct Site {
  int bytes = 0;         ///< For each lane. More than the PTX has, where neighbours were joined.
  bool copies = false;   ///< From global to shared memory.
  bool counts = false;   ///< A shared atomic that adds up its lanes' ones at once.
  bool swaps = false;    ///< An atomic made of a loop round a compare-and-swap.
  bool gathers = false;  ///< An atomic that one lane makes for all that share its address.
  bool onFloats = false;
  bool skipsL1 = false;
};

/// The copies in a block of one PTX instruction, whose executions say how often the block runs.
struct Witness {
  int ptxLine = 0, copies = 0, weight = 0;
};

struct CodeBlock {
  int firstStep = 0, steps = 0;
  int loopDepth = 0;
  bool runsOnce = false;  ///< In the entry, and in no loop.
  std::vector<Witness> witnesses;
  /// It and the blocks that run with it each time, in order. Those are parts of one PTX instruction, such as a
  /// division, and have no witness.
  std::vector<int> company;
};

struct Program {
  MachineCode code;
  std::vector<Step> steps;
  std::vector<CodeBlock> blocks;
  std::vector<int> byPrecedence;  ///< The blocks with witnesses: inner loops first, and the most unrolled of those.
  std::map<int, Site> sites;      ///< By line of the PTX.
};

Program analyse(MachineCode code, std::string_view ptx);

}  // namespace warpglass::estimate
