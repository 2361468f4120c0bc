// What went wrong in a kernel or could go faster, and the counts that the simulator keeps.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/launch.h"
#include "warpglass/text.h"

namespace warpglass {

enum class FindingKind {
  InvalidLaunch,
  Compile,
  OutOfBounds,
  Misaligned,
  Race,
  Barrier,
  Uninitialized,
  Timeout,
  DeviceFault,
  Unsupported,
  SameValueStores,
  Uncoalesced,
  BankConflict,
  Divergence,
  PartialWarp,
  LowOccupancy,
  FailedCall,
  UseAfterFree,
  HostAccess,
  Crash,
  AliasedShared,
  Leak,
  UnusedResult,
  MemsetValue,
  Contention,
};
WARPGLASS_NAMES(FindingKind, "invalid-launch", "compile", "out-of-bounds", "misaligned", "race", "barrier",
                "uninitialized", "timeout", "device-fault", "unsupported", "same-value-stores", "uncoalesced",
                "bank-conflict", "divergence", "partial-warp", "low-occupancy", "failed-call", "use-after-free",
                "host-access", "crash", "aliased-shared", "leak", "unused-result", "memset-value", "contention")

enum class Severity { Error, Advice };
WARPGLASS_NAMES(Severity, "error", "advice")

struct Finding {
  FindingKind kind = FindingKind::DeviceFault;
  Severity severity = Severity::Error;
  Text message;       ///< What happened, in one sentence, with threads, buffer and index.
  Text remedy;        ///< What to change.
  int line = 0;       ///< In `file`, from 1; 0 for none.
  int otherLine = 0;  ///< A race's other access, or the other barrier.
  std::vector<ThreadId> threads;
  std::string buffer;                      ///< A tensor's or a variable's name.
  std::optional<std::int64_t> byteOffset;  ///< From the buffer's start; it may lie outside.
  std::int64_t count = 1;                  ///< How many repeats this one stands for.
  int launch = 0;                          ///< Which of the run's launches, from 0.
  std::string file, otherFile;  ///< Of `line` and `otherLine`. Empty for the text of a kernel that was given as one.

  WARPGLASS_FIELDS(kind, severity, message, remedy, line, otherLine, threads, buffer, byteOffset, count, launch, file,
                   otherFile)
};

bool hasError(const std::vector<Finding>& findings);

/// A request is one instruction of one warp, a sector is a distinct 32 bytes that it touches, and a conflict is a
/// pass over the shared-memory banks beyond the fewest possible.
struct Counts {
  std::int64_t instructions = 0;  ///< PTX instructions, once for each warp.
  std::int64_t activeLanes = 0;   ///< Summed over those instructions.
  std::int64_t globalLoadRequests = 0, globalLoadSectors = 0, globalLoadBytes = 0;
  std::int64_t globalStoreRequests = 0, globalStoreSectors = 0, globalStoreBytes = 0;
  std::int64_t sharedLoadRequests = 0, sharedLoadConflicts = 0;
  std::int64_t sharedStoreRequests = 0, sharedStoreConflicts = 0;
  std::int64_t atomicRequests = 0, barriers = 0, branches = 0, divergentBranches = 0;

  Counts& operator+=(const Counts& other);
  WARPGLASS_FIELDS(instructions, activeLanes, globalLoadRequests, globalLoadSectors, globalLoadBytes,
                   globalStoreRequests, globalStoreSectors, globalStoreBytes, sharedLoadRequests, sharedLoadConflicts,
                   sharedStoreRequests, sharedStoreConflicts, atomicRequests, barriers, branches, divergentBranches)
};

struct LineCounts {
  int line = 0;
  std::int64_t executions = 0;  ///< How often a warp ran the line's most-run instruction.
  Counts counts;
  std::string file;  ///< As a finding's.

  WARPGLASS_FIELDS(line, executions, counts, file)
};

struct Counters {
  std::int64_t blocksInspected = 0, blocksLaunched = 0;
  Counts total;                   ///< Over the inspected blocks only.
  std::vector<LineCounts> lines;  ///< Ascending.

  WARPGLASS_FIELDS(blocksInspected, blocksLaunched, total, lines)
};

}  // namespace warpglass
