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
/// Of global memory. Its history takes ten times as much, and words that are accessed in parts count for each part.
constexpr std::int64_t kMaxRaceCheckedBytes = 48 << 20;
constexpr int kMaxCallDepth = 256;
constexpr int kMaxResidentBlocks = 256;  ///< That run at once when blocks wait for each other.
constexpr std::size_t kMaxPrintedBytes = 1 << 20;

class Declarations;

/// Each worker gets an observer of its own. It runs one block at a time, from start to end.
struct Watch {
  Interests interests;
  std::function<std::unique_ptr<Observer>()> makeObserver;  ///< Never called by two workers at once.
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

  bool count = false;             ///< Counters by line.
  bool adviseOnMemory = false;    ///< Uncoalesced and bank-conflict advice; meant for optimised PTX. Implies `count`.
  bool adviseOnBranches = false;  ///< Divergence advice; meant for debug PTX.
  bool check = false;             ///< Races, barriers and uninitialised values; meant for debug PTX.

  const Declarations* declarations = nullptr;  ///< Without them, findings name variables as far as the PTX does.

  std::vector<Watch> watches;
};

enum class Ending {
  Completed,    ///< Every block asked for has run.
  BudgetSpent,  ///< The first `blocksCompleted` of them have run, and no others.
  MayHang,      ///< One block outran the whole budget. There is no finding: see `Outcome::stuck`.
  TimedOut,     ///< With a timeout finding.
  Faulted,  ///< A failed assert, a trap, a deadlock, too deep a stack or an unsupported instruction; with a finding.
};

struct Outcome {
  Ending ending = Ending::Completed;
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
  /// An atomic or volatile access read global memory, so one block run alone may behave differently.
  bool blocksCommunicate = false;
  /// The launch touched more global memory than the race finder remembers, and the rest went unchecked for races.
  bool racesPartlyChecked = false;
};

/// `parameters` are packed as `entry.parameters` says. Loads the module if the device has yet to. Throws Refusal for a
/// launch beyond the device's limits or parameters of the wrong size, and Stopped.
Outcome launch(const Module& module, const Entry& entry, const LaunchShape& shape,
               std::span<const std::byte> parameters, Device& device, const Options& options = {});

}  // namespace warpglass::sim
