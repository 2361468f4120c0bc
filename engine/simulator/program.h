// A module in the form that runs: every instruction has its handler, and every operand its place.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "simulator/rows.h"
#include "simulator/simulator.h"

namespace warpglass::sim {

class Warp;
struct BlockAccess;
struct Instruction;
struct Modifiers;
struct Script;

/// The unit of register storage.
struct alignas(64) CacheLine {
  std::array<std::byte, 64> bytes;
};

/// A register is a row with a cell for each lane: 4 bytes (Narrow, also for smaller types) or 8 (Wide).
/// A predicate is one LaneMask.
enum class Width : std::uint8_t { Predicate, Narrow, Wide };
constexpr int kNarrowRowBytes = 4 * kWarpSize, kWideRowBytes = 8 * kWarpSize;
constexpr int rowBytes(Width width) { return static_cast<int>(sizeof(CacheLine)) << static_cast<int>(width); }

/// Where rows lie. Numbers and special registers are rows too, so a handler treats all operands alike.
enum class Bank : std::uint8_t { Frame, Constants, Thread, Block, Staging };
constexpr int kBanks = 5;

/// The narrow rows of Bank::Thread and of Bank::Block, in order.
enum class ThreadRow { X, Y, Z, Lane, Warp, MaskEqual, MaskBelow, MaskUpTo, MaskAbove, MaskFrom };
WARPGLASS_NAMES(ThreadRow, "%tid.x", "%tid.y", "%tid.z", "%laneid", "%warpid", "%lanemask_eq", "%lanemask_lt",
                "%lanemask_le", "%lanemask_gt", "%lanemask_ge")
enum class BlockRow {
  X,
  Y,
  Z,
  SizeX,
  SizeY,
  SizeZ,
  GridX,
  GridY,
  GridZ,
  Multiprocessor,
  Multiprocessors,
  DynamicShared,
  TotalShared,
  WorkspaceHigh,  ///< The address of what a cooperative launch meets at.
  WorkspaceLow
};
WARPGLASS_NAMES(BlockRow, "%ctaid.x", "%ctaid.y", "%ctaid.z", "%ntid.x", "%ntid.y", "%ntid.z", "%nctaid.x", "%nctaid.y",
                "%nctaid.z", "%smid", "%nsmid", "%dynamic_smem_size", "%total_smem_size", "%envreg1", "%envreg2")

struct Operand {
  std::uint32_t offset = 0;  ///< In bytes, in its bank.
  Bank bank = Bank::Constants;
  Width width = Width::Narrow;

  std::size_t cacheLine() const { return offset / sizeof(CacheLine); }
};

/// Runs one instruction for the given lanes, of which there is at least one.
using Handler = void (*)(Warp& warp, const Instruction& instruction, LaneMask lanes);
/// The same for every lane of several warps, with one output and up to three inputs.
using BlockHandler = void (*)(WarpRows output, const WarpRows& a, const WarpRows& b, const WarpRows& c, WarpMask warps,
                              const Modifiers& modifiers);
/// Takes the warps in order. Returns those from the first on that it must leave to the Handler.
using BlockMover = WarpMask (*)(const BlockAccess& access);
/// What an atomic leaves in memory, given what was there and its operands.
using Combine = std::uint64_t (*)(std::uint64_t old, std::uint64_t b, std::uint64_t c, Space space);

/// What the executor does itself, beyond calling the handler.
enum class Control : std::uint8_t {
  None,
  Branch,
  Call,    ///< Program::calls[index]; through a pointer if it has an operand.
  Return,  ///< From a kernel, an exit.
  Exit,
  Barrier,     ///< Inputs: the barrier's number, its count of threads (0 for all) and a predicate.
  Collective,  ///< The last operand is a mask of the lanes that must all arrive before the handler runs.
  Trap,
  Unsupported,  ///< Program::unsupported[index] names it.
};
enum class BarrierKind : std::uint8_t { Wait, Arrive, Count, All, Any };

constexpr int kBarriers = 16;

/// What becomes of an input that is unset. In the forms that store, the first input is the address.
enum class Flow : std::uint8_t {
  Compute,     ///< The outputs are unset where any input is.
  Copy,        ///< The outputs are unset where all the inputs are.
  Select,      ///< selp
  Mask,        ///< As Compute, but a zero makes the other input not matter.
  Difference,  ///< As Compute, but an unset integer that was added can be taken away again.
  Ignore,
  Shuffle,   ///< The first input goes to another lane.
  Pool,      ///< The first input goes to all the lanes that take part.
  Load,      ///< Each output has its part of the bytes.
  Store,     ///< Each further input has its part of the bytes.
  LoadAll,   ///< Every output depends on all the bytes.
  StoreAll,  ///< The bytes depend on every further input.
  Update,    ///< Both of those.
  Transfer,  ///< From memory to memory.
};

enum class Rounding : std::uint8_t { Nearest, Zero, Down, Up };

struct Modifiers {
  Rounding rounding = Rounding::Nearest;
  bool flushToZero = false, saturate = false;
  std::uint32_t variant = 0;  ///< For each family to use as it likes.
};

enum class Update : std::uint8_t { Other, Exchange, CompareAndSwap, Extremum };

/// How an access, a fence or a barrier takes part in ordering memory.
struct Ordering {
  bool synchronising = false;  ///< Atomic, volatile, or with a memory order.
  bool isVolatile = false;
  bool releases = false;      ///< It acts as if a fence came first.
  bool blockOnly = false;     ///< Its scope is .cta.
  bool asynchronous = false;  ///< A copy that somebody must wait for.
  bool phased = false;        ///< Of an mbarrier.
  bool sameCallOnly = false;  ///< As for __syncthreads and mma: all must wait at this very instruction.
  Update update = Update::Other;
  bool commutes = false;  ///< An atomic that leaves the same bits in whatever order the lanes come.
};

struct Edge {
  int target = 0;  ///< Into Program::code.
  int rank = 0;    ///< That of lanes that have just taken it.
  bool loops = false;
  bool endsLoop = false;  ///< One of the branch's two ways leaves the loop that it is in.
};

/// A line of one of the user's files.
struct SourceLine {
  int file = 0;    ///< Into Program::files.
  int number = 0;  ///< From 1; 0 for none.

  auto operator<=>(const SourceLine&) const = default;
};

struct Instruction {
  Handler handler = nullptr;
  std::vector<Operand> operands;  ///< The outputs come first.
  bool plain = false;             ///< No control and no guard.
  bool guarded = false, guardNegated = false;
  bool hidden = false;    ///< Added by the decoder, and not counted.
  bool foreign = false;   ///< From a toolkit or system header, even if it was inlined.
  bool textured = false;  ///< It goes through a texture or surface object.
  bool prunes = false;    ///< A read that only decides whether to make an atomicMax or atomicMin.
  bool pure = false;      ///< Each lane's outputs follow from its inputs and the kernel's parameters alone.
  Control control = Control::None;
  Flow flow = Flow::Compute;
  std::uint8_t outputs = 0;
  std::uint8_t accessBytes = 0;    ///< For each lane.
  std::uint8_t elementBytes = 0;   ///< Of each register that it moves.
  std::uint64_t displacement = 0;  ///< Added to an address.
  Operand guard;
  Edge edge;
  /// Of a warp's lanes, those at the lowest rank run first, so the others wait where paths join.
  int rank = 0;
  int index = 0;
  SourceLine line;   ///< None in a function from a toolkit or system header, which takes the line of its call.
  int homeLine = 0;  ///< In the file that defines its function.
  int ptxLine = 0;
  Modifiers modifiers;
  Ordering ordering;
  Combine combine = nullptr;
  BlockHandler blockHandler = nullptr;
  BlockMover blockMover = nullptr;
};

/// A variable in a frame's memory, which holds the local variables and then the parameters.
struct Slot {
  int offset = 0, bytes = 0;
};

struct CallSite {
  int function = 0;
  std::vector<Slot> arguments, results;
};

struct NamedRegister {
  Operand operand;
  int bytes = 0;
};

struct NamedVariable {
  Slot slot;
  bool inLaunch = false;  ///< A kernel's parameter.
};

enum class Builtin : std::uint8_t {
  None,
  Missing,
  Print,
  FailAssertion,
  Allocate,
  Free,
  PrepareLaunch,
  Launch,
  TakeError,
  PeekError,
  SetConditional
};

struct Function {
  std::string name;
  Builtin builtin = Builtin::None;
  bool isEntry = false;
  bool foreign = false;  ///< None of its lines is the user's.
  int file = 0;          ///< That defines it, unless it is foreign.
  int begin = 0, end = 0;
  int registerBytes = 0;                ///< For a warp.
  int localBytes = 0, memoryBytes = 0;  ///< For a thread; the second includes the first.
  std::vector<int> localStarts;         ///< Where the local variables begin, as far as a debug build shows; ascending.
  std::vector<Slot> parameters, results;  ///< A kernel's lie in the launch's parameter bytes.
  std::vector<Operand> maybeUnwritten;    ///< Registers that some path reads before it writes them.
  std::vector<NamedRegister> registers;
  std::map<std::string, int, std::less<>> registerNumbers;
  std::map<std::string, NamedVariable, std::less<>> variables;
  std::vector<int> functionsUsed, sharedSlotsUsed;
  bool hasBarriers = false, fencesDevice = false, meetsGrid = false;
};

inline std::int64_t stackBytesOf(const Function& function) {
  return function.memoryBytes + function.registerBytes / kWarpSize;
}
/// In instructions, for a warp. It clears the local memory.
inline int costOfEntering(const Function& function) { return 8 + function.localBytes / 4; }

/// One name for the dynamic shared memory. Each has a slot of its own, so that an access says which it went by.
struct DynamicArray {
  std::string name;
  int slot = 0;
};

/// What a launch needs beyond the Entry.
struct Kernel {
  int function = 0;
  std::int64_t maxThreads = 0;
  std::vector<DynamicArray> dynamicArrays;
  // Of all the functions that it can reach.
  std::int64_t localBytes = 0;
  bool hasBarriers = false, fencesDevice = false, meetsGrid = false;
  std::shared_ptr<const Script> script;  ///< Null if it cannot run in lockstep.
};

struct Program {
  std::vector<Instruction> code;
  std::vector<CacheLine> constants;
  std::vector<Function> functions;
  std::map<std::uint64_t, int> functionsByAddress;  ///< Those whose address is taken.
  std::vector<CallSite> calls;
  std::vector<std::string> unsupported;
  std::vector<GlobalVariable> variables;
  std::vector<Entry> entries;
  std::vector<Kernel> kernels;     ///< One for each entry.
  std::vector<std::string> files;  ///< As findings name them.
};

/// Fills in the function's ranks, edges and maybeUnwritten, once its branches have their targets.
void analyseFlow(Program& program, Function& function);
/// Sets Instruction::prunes, once all functions are decoded.
void markPruningReads(Program& program);

enum class Loops : bool { Stop, Follow };
/// Whether an instruction that `matches` may run after the one at `from`, in the same call.
bool canReach(const std::vector<Instruction>& code, int from, Loops loops,
              const std::function<bool(const Instruction&)>& matches);

}  // namespace warpglass::sim
