// Runs PTX on the CPU, a warp at a time, as an H100 would.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "simulator/device.h"
#include "simulator/module.h"
#include "simulator/observer.h"
#include "warpglass/finding.h"
#include "warpglass/launch.h"

namespace warpglass::sim {

constexpr std::int64_t kMaxStackBytes = 512 << 10;  ///< For each thread: locals and registers.
constexpr int kMaxCallDepth = 256;
constexpr int kMaxResidentBlocks = 256;  ///< That run at once when blocks wait for each other.
constexpr std::size_t kMaxPrintedBytes = 1 << 20;
constexpr std::size_t kMaxChildLaunches = 1 << 18;  ///< That kernels have made and that have yet to run.

class Declarations;

/// Each worker gets an observer of its own. It runs one block at a time, from start to end.
struct Watch {
  Interests interests;
  std::function<std::unique_ptr<Observer>()> makeObserver;  ///< Never called by two workers at once.
  bool followsChildren = false;                             ///< It also watches the launches that the kernel makes.
};

/// How the warps of a block share its worker. Only a race can tell the two ways apart.
enum class Pace {
  Auto,      ///< In lockstep, but for a short launch or one that shows a race.
  ByTurns,   ///< Each warp runs until it must wait.
  Lockstep,  ///< Each instruction runs for all warps at once, as far as the kernel and the watches allow.
};

struct Options {
  /// The numbers (Dim3::indexOf) of the blocks to run, in this order. Empty: all of them.
  std::vector<std::int64_t> blocks;
  /// Start no more blocks once Outcome::instructions has reached this, and give up a block that alone takes
  /// more. The blocks then run one after another, so the outcome is the same on every machine.
  std::optional<std::int64_t> instructionBudget;
  /// In place of that, for giving up a single block.
  std::optional<std::int64_t> blockBudget;
  std::optional<std::chrono::duration<double>> timeout;
  std::optional<std::chrono::duration<double>> patience;  ///< Times out once no block has ended for so long.
  std::stop_token stop;
  /// Gets the fraction of the blocks done, some 20 times a second, on any thread but never on two at once.
  std::function<void(double)> progress;
  int workers = 0;  ///< The most threads to use; 0 for all cores.
  /// All blocks run at once, and can meet at grid.sync(). `blocks` then says only which of them are watched.
  bool cooperative = false;
  /// For cudaGraphSetConditional. Called on any thread.
  std::function<void(std::uint64_t handle, unsigned value)> setConditional;

  bool count = false;             ///< Counters by line.
  bool adviseOnMemory = false;    ///< Uncoalesced and bank-conflict advice; meant for optimised PTX. Implies `count`.
  bool adviseOnBranches = false;  ///< Divergence advice; meant for debug PTX.
  bool check = false;             ///< Races, barriers and uninitialised values; meant for debug PTX.
  /// The most that the search for races may keep of global memory's history; half of the host's memory unless given.
  std::optional<std::int64_t> historyBytes;

  const Declarations* declarations = nullptr;  ///< Without them, findings name variables as far as the PTX does.

  std::vector<Watch> watches;
  Pace pace = Pace::Auto;
};

enum class Ending {
  Completed,    ///< Every block asked for has run.
  BudgetSpent,  ///< The first `blocksCompleted` of them have run, and no others.
  MayHang,      ///< One block outran the whole budget. There is no finding: see `Outcome::stuck`.
  TimedOut,     ///< With a timeout finding.
  Faulted,  ///< A failed assert, a trap, a deadlock, too deep a stack or an unsupported instruction; with a finding.
};

/// What a GPU would have ended the launch with. An overrun next to a buffer is none.
enum class Fault { None, IllegalAddress, Misaligned, Assertion, Trap, IllegalInstruction, StackOverflow, Deadlock };

/// With what the launches that the kernel made did, but for counters, blocks and advice on speed.
struct Outcome {
  Ending ending = Ending::Completed;
  Fault fault = Fault::None;
  std::string assertion;  ///< What a GPU prints on standard error for a failed assert.
  /// Errors first, repeats folded. An access that is out of bounds or misaligned is always one, and is skipped: a
  /// load gives zero and the launch carries on.
  std::vector<Finding> findings;
  std::string printed;  ///< By device printf, in the order of the blocks.
  bool printedTooMuch = false;
  Counters counters;  ///< Without `count`, only the numbers of blocks.
  std::int64_t blocksCompleted = 0;
  /// A measure of the simulator's work: once for each warp, and many times over for those that are slow to simulate.
  std::int64_t instructions = 0;
  /// For MayHang and TimedOut: a timeout finding with the thread, and the line of the loop that it was in.
  std::optional<Finding> stuck;
  std::set<int> buffersRead, buffersWritten;  ///< By Allocation::number. An atomic does both.
  std::int64_t childLaunches = 0;             ///< That ran.
  bool childrenLeftOut = false;
  /// An atomic or volatile access read global memory, so one block run alone may behave differently.
  bool blocksCommunicate = false;
  /// With `check`: the global memory that the launch touched, in whole pages, and how much of it went unsearched for
  /// races because Options::historyBytes ran out.
  std::int64_t touchedBytes = 0, uncheckedBytes = 0;
};

/// `parameters` are packed as `entry.parameters` says. Loads the module if the device has yet to. Throws Refusal for a
/// launch beyond the device's limits or parameters of the wrong size, and Stopped.
Outcome launch(const Module& module, const Entry& entry, const LaunchShape& shape,
               std::span<const std::byte> parameters, Device& device, const Options& options = {});

}  // namespace warpglass::sim
