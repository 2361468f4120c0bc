// What the threads of one block did. Each answer comes from running that block again, alone, on the simulator.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/mapping.h"

namespace warpglass {

enum class Scope { Thread, Warp, Block };
WARPGLASS_NAMES(Scope, "thread", "warp", "block")

enum class MemorySpace { Global, Constant, Shared };
WARPGLASS_NAMES(MemorySpace, "global", "constant", "shared")

/// A tensor, or a variable of the kernel's file described as one.
struct TracedBuffer {
  TensorInfo tensor;
  MemorySpace space = MemorySpace::Global;
  std::int64_t sharedOffsetBytes = 0;  ///< Where a shared variable starts, which decides its banks.

  WARPGLASS_FIELDS(tensor, space, sharedOffsetBytes)
};

/// What every trace begins with.
struct TracedLaunch {
  std::string kernel, source;
  std::map<std::string, std::string> defines;
  int firstLine = 1;  ///< Where the kernel's definition starts.
  LaunchShape shape;
  Dim3 block{0, 0, 0};
  std::vector<TracedBuffer> buffers;
  Text caveat;  ///< Why the trace ends early, or may differ from the launch.

  WARPGLASS_FIELDS(kernel, source, defines, firstLine, shape, block, buffers, caveat)
};

/// What a line left in a variable.
struct VariableNote {
  std::string name;
  std::string values;                   ///< "37"; "0, 1, 2 … 32" in a loop; "32 … 47" over several threads.
  std::optional<std::int64_t> integer;  ///< If it is one whole number.
  int line = 0;

  WARPGLASS_FIELDS(name, values, integer, line)
};

struct IndexRun {
  std::int64_t first = 0, count = 0;

  bool operator==(const IndexRun&) const = default;
  WARPGLASS_FIELDS(first, count)
};
constexpr std::size_t kMaxIndexRuns = 1 << 15;

struct ElementSet {
  std::int64_t count = 0;
  std::vector<IndexRun> runs;  ///< Ascending; the first kMaxIndexRuns.

  WARPGLASS_FIELDS(count, runs)
};

struct Footprint {
  int buffer = 0;
  ElementSet read, written;
  std::int64_t outOfRange = 0;  ///< Accesses outside the buffer, or in its padding.
  std::int64_t firstOutOfRangeBytes = 0;

  WARPGLASS_FIELDS(buffer, read, written, outOfRange, firstOutOfRangeBytes)
};

struct ThreadReport {
  TracedLaunch launch;
  std::vector<std::int64_t> threadsByLine;  ///< How many of the inspected threads reached each line.
  std::vector<VariableNote> variables;      ///< For several threads, only the values that their declarations gave.
  std::vector<Footprint> footprints;        ///< Of the buffers that were touched.

  WARPGLASS_FIELDS(launch, threadsByLine, variables, footprints)
};

/// The variables, reads and writes of a thread, or of the warp or block that holds it. From the debug build.
struct InspectThreads {
  using Answer = ThreadReport;
  Subject subject;
  ThreadId thread;
  Scope scope = Scope::Thread;

  WARPGLASS_FIELDS(subject, thread, scope)
};

enum class Direction { Load, Store, Atomic };
WARPGLASS_NAMES(Direction, "load", "store", "atomic")

constexpr int kBytesInSector = 32, kBankCount = 32, kBytesInBank = 4;

/// One instruction of one warp.
struct WarpRequest {
  std::int64_t number = 0;  ///< Among its site's, from 0.
  std::uint32_t lanes = 0;  ///< Bit n stands for lane n.
  std::uint32_t faulty = 0;
  std::vector<std::int64_t> offsets;  ///< By lane, in bytes from the buffer's start.
  /// Sectors in global memory, passes over the banks in shared memory, and distinct addresses in constant memory.
  int cost = 0, leastCost = 0;

  WARPGLASS_FIELDS(number, lanes, faulty, offsets, cost, leastCost)
};
constexpr std::size_t kMaxRequestsOfSite = 64;

/// A warp's requests of one kind, from one line to one buffer.
struct AccessSite {
  int line = 0, buffer = 0;
  Direction direction = Direction::Load;
  int bytes = 0;  ///< For each lane.
  std::int64_t requestCount = 0, cost = 0, leastCost = 0;
  std::vector<WarpRequest> requests;  ///< The first kMaxRequestsOfSite, and then the worst if it came later.

  WARPGLASS_FIELDS(line, buffer, direction, bytes, requestCount, cost, leastCost, requests)
};

struct WarpAccesses {
  TracedLaunch launch;
  int warp = 0;
  std::vector<AccessSite> sites;  ///< By line.

  WARPGLASS_FIELDS(launch, warp, sites)
};

/// The accesses of the warp that holds a thread. From the optimised build, as the counters are.
struct TraceAccesses {
  using Answer = WarpAccesses;
  Subject subject;
  ThreadId thread;

  WARPGLASS_FIELDS(subject, thread)
};

/// Two accesses to one element of shared memory that nothing orders. Threads are numbered in their block.
struct Race {
  std::int64_t index = 0;
  int thread = 0;
  int otherThread = 0, otherLine = 0;
  bool otherStored = false;

  WARPGLASS_FIELDS(index, thread, otherThread, otherLine, otherStored)
};

/// One access within a step.
struct Touch {
  int buffer = 0;
  Direction direction = Direction::Load;
  std::vector<std::int32_t> indices;  ///< The elements, each once.
  std::vector<double> values;         ///< What a store to shared memory left in them.
  std::vector<std::int32_t> raced;    ///< Those that it reached in a race with an earlier access.
  std::optional<Race> race;           ///< The first of them.
  std::vector<std::int32_t> ofLanes;  ///< By lane, the first element that it reached, or −1.

  WARPGLASS_FIELDS(buffer, direction, indices, values, raced, race, ofLanes)
};

/// Some lanes of one warp run one line.
struct TraceStep {
  int warp = 0, line = 0;
  std::uint32_t active = 0;
  std::uint32_t arrived = 0, exited = 0;  ///< The lanes that then wait at a barrier, or have ended.
  bool releases = false;                  ///< With it all have arrived, and go on from the next step.
  std::vector<Touch> touches;
  std::vector<VariableNote> variables;  ///< As its lowest active lane finds them, at their declarations.

  WARPGLASS_FIELDS(warp, line, active, arrived, exited, releases, touches, variables)
};
constexpr std::size_t kMaxTraceSteps = 10'000, kMaxTracedElements = 1 << 20;

struct BlockTrace {
  TracedLaunch launch;
  std::vector<TraceStep> steps;  ///< In the order in which the simulator ran them, up to the limits above.

  WARPGLASS_FIELDS(launch, steps)
};

/// From the debug build.
struct TraceBlock {
  using Answer = BlockTrace;
  Subject subject;
  Dim3 block{0, 0, 0};

  WARPGLASS_FIELDS(subject, block)
};

}  // namespace warpglass
