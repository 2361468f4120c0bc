// Where one launch's estimated time goes, and the machine code that it rests on.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/estimate.h"
#include "warpglass/mapping.h"

namespace warpglass {

/// Bytes, over the whole launch.
struct Flow {
  double read = 0, written = 0;

  WARPGLASS_FIELDS(read, written)
};

struct Traffic {
  Flow shared;  ///< Between threads and shared memory.
  Flow l1;      ///< Between threads and L1: what they ask of global and local memory.
  Flow l2;      ///< Between L1 and L2, in whole sectors.
  Flow dram;    ///< Between L2 and DRAM. What is written may stay in L2 until the launch has ended.

  WARPGLASS_FIELDS(shared, l1, l2, dram)
};

struct LineShare {
  int line = 0;                         ///< As the launch's other views count them.
  double share = 0;                     ///< Of the time, without the launch's fixed cost.
  Resource resource = Resource::Issue;  ///< What the line asks most of.

  WARPGLASS_FIELDS(line, share, resource)
};

/// The atomics that queue longest. The counts are scaled up from the blocks that were sampled.
struct AtomicQueue {
  struct Place {
    std::int64_t element = 0;
    double updates = 0;

    WARPGLASS_FIELDS(element, updates)
  };
  std::string buffer;
  bool shared = false;  ///< In shared memory, where each block has queues of its own.
  int line = 0;
  double updates = 0;          ///< By all threads.
  double turns = 0;            ///< That are taken one after another, at the busiest place.
  double nanosecondsEach = 0;  ///< For a turn.
  std::int64_t addresses = 0;  ///< The distinct ones that were seen.
  std::vector<Place> busiest;  ///< At most 32, by element.

  WARPGLASS_FIELDS(buffer, shared, line, updates, turns, nanosecondsEach, addresses, busiest)
};

struct LaunchSpeed {
  LaunchInfo launch;
  Estimate estimate;
  Traffic traffic;
  std::vector<LineShare> lines;  ///< Ascending.
  std::optional<AtomicQueue> atomics;
  double instructions = 0;  ///< Of machine code, once for each warp.
  int warpsInFlight = 0;    ///< On the busiest multiprocessor.
  std::int64_t blocksSampled = 0;
  std::string source;  ///< The text that the lines are of, as TracedLaunch::source.

  WARPGLASS_FIELDS(launch, estimate, traffic, lines, atomics, instructions, warpsInFlight, blocksSampled, source)
};

/// For the card and the cache of the subject's experiment. Refused for a library's call.
struct ExplainSpeed {
  using Answer = LaunchSpeed;
  Subject subject;

  WARPGLASS_FIELDS(subject)
};

struct Listing {
  struct PtxLine {
    std::string text;
    int line = 0;  ///< Of the source, as the launch's other views count them; 0 for none.

    WARPGLASS_FIELDS(text, line)
  };
  struct MachineLine {
    std::string label;  ///< If branches lead here: ".L_x_3", or a function's name.
    std::string text;   ///< "@!P0 FFMA R4, R2, R3, R4"
    std::int64_t address = 0;
    int line = 0;            ///< As a PtxLine's.
    std::optional<int> ptx;  ///< Into `ptx`.
    int liveRegisters = 0;
    bool spill = false;  ///< It moves a register that did not fit to or from local memory.

    WARPGLASS_FIELDS(label, text, address, line, ptx, liveRegisters, spill)
  };
  LaunchInfo launch;
  std::string architecture;  ///< "sm_90"
  std::vector<PtxLine> ptx;  ///< The kernel's instructions and labels, and those of the functions that it calls.
  std::vector<MachineLine> machine;
  std::string source;  ///< As LaunchSpeed::source.

  WARPGLASS_FIELDS(launch, architecture, ptx, machine, source)
};

struct ReadMachineCode {
  using Answer = Listing;
  Subject subject;

  WARPGLASS_FIELDS(subject)
};

}  // namespace warpglass
