// What a whole program did, as a plain value: its calls, its allocations, its launches and its output.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/experiment.h"
#include "warpglass/text.h"

namespace warpglass {

// A recording is bounded, however long the program runs. What is left out is counted.
constexpr int kMaxListedCalls = 20'000;  ///< After folding.
constexpr int kMaxListedAllocations = 4096;
/// So many are listed from the first on. A later one is listed only if it is kept, or is the first to have a finding.
constexpr int kLaunchesListedInRow = 1000;

/// A line of the user's own files. For a call that a library such as Thrust made, the line that called the library.
struct SourceLine {
  std::string file;
  int line = 0;  ///< From 1; 0 if it is unknown.

  bool operator==(const SourceLine&) const = default;
  WARPGLASS_FIELDS(file, line)
};

/// From the program's first call: measured on a GPU, and estimated on the simulator.
struct TimeSpan {
  double startUs = 0, endUs = 0;

  WARPGLASS_FIELDS(startUs, endUs)
};

enum class MemoryKind { Device, Managed, Pinned, Variable, Array };
WARPGLASS_NAMES(MemoryKind, "device", "managed", "pinned", "variable", "array")

struct ProgramAllocation {
  std::string name;  ///< As the source has it, "d_sum"; or made up, "buffer3".
  MemoryKind kind = MemoryKind::Device;
  std::int64_t bytes = 0;
  std::int64_t pitchBytes = 0;  ///< 0 unless it is pitched.
  /// Into ProgramRun::calls. A variable has neither, and what was never freed has no `freedBy`.
  std::optional<int> madeBy, freedBy;

  WARPGLASS_FIELDS(name, kind, bytes, pitchBytes, madeBy, freedBy)
};

/// One end of a copy.
struct CopyEnd {
  bool onHost = false;            ///< Ordinary or pinned host memory.
  std::optional<int> allocation;  ///< Into ProgramRun::allocations. None for ordinary host memory.
  std::int64_t offsetBytes = 0;

  WARPGLASS_FIELDS(onHost, allocation, offsetBytes)
};

/// A copy, or a memset, which comes from nowhere.
struct ProgramCopy {
  std::optional<CopyEnd> from;
  CopyEnd to;
  std::int64_t bytes = 0;

  WARPGLASS_FIELDS(from, to, bytes)
};

struct ProgramCall {
  enum class Kind { Other, Allocate, Free, Copy, Fill, Launch, Library, Wait, Event, Callback, Graph };

  Kind kind = Kind::Other;
  std::string function;  ///< "cudaMemcpy". For a launch, the kernel's name.
  std::string detail;    ///< Its arguments in brief, as code: "<<<4, 256>>>", "d_a ← host, 128 B".
  SourceLine source;
  std::string status;  ///< "cudaSuccess"
  bool failed = false;
  int thread = 0;                 ///< The host's, numbered from 0 by their first calls.
  std::optional<int> stream;      ///< Into ProgramRun::streams.
  bool blocksHost = false;        ///< The host waited for the stream, or with no stream for the device.
  bool ofGraph = false;           ///< No call of its own, but a node of the Graph call before it.
  std::optional<int> allocation;  ///< That it made or freed.
  std::optional<ProgramCopy> copy;
  std::optional<int> launch;  ///< Into ProgramRun::launches.
  /// The call that recorded the event for which this one waits.
  std::optional<int> waitsFor;
  std::optional<TimeSpan> onHost, onDevice;

  WARPGLASS_FIELDS(kind, function, detail, source, status, failed, thread, stream, blocksHost, ofGraph, allocation,
                   copy, launch, waitsFor, onHost, onDevice)
};
WARPGLASS_NAMES(ProgramCall::Kind, "other", "allocate", "free", "copy", "fill", "launch", "library", "wait", "event",
                "callback", "graph")

/// Calls that came `times` times in a row, and are listed once. One repeat may lie wholly within another.
struct Repeat {
  int firstCall = 0, calls = 0;
  std::int64_t times = 0;

  bool operator==(const Repeat&) const = default;
  WARPGLASS_FIELDS(firstCall, calls, times)
};

struct ProgramStream {
  std::string name;          ///< "default", "stream 1"
  bool nonBlocking = false;  ///< The default stream does not order its work.

  WARPGLASS_FIELDS(name, nonBlocking)
};

/// Has the same index as its LaunchInfo in Result::launches, and that index is what findings and requests go by.
struct ProgramLaunch {
  std::int64_t ordinal = 0;        ///< Among all of the program's launches, from 0.
  std::optional<int> call;         ///< The launches of a repeat's rounds share their calls.
  SourceLine kernel;               ///< Where it is defined.
  bool kept = false;               ///< The engine has its data, so that views can open it.
  std::vector<int> reads, writes;  ///< Into ProgramRun::allocations.
  std::optional<TimeSpan> onDevice;

  WARPGLASS_FIELDS(ordinal, call, kernel, kept, reads, writes, onDevice)
};

struct ProgramRun {
  std::optional<int> exitStatus;  ///< None if a signal ended it, or Warpglass did.
  std::optional<int> signal;
  std::string output, errors;  ///< Its standard output and standard error.
  std::vector<SourceFile> files;

  std::vector<ProgramCall> calls;      ///< In the order in which they were made.
  std::vector<Repeat> repeats;         ///< By their first calls, and the outer before the inner.
  std::vector<ProgramStream> streams;  ///< The default stream is the first.
  std::vector<ProgramAllocation> allocations;
  std::vector<ProgramLaunch> launches;
  /// With repeats, and with those that are not listed.
  std::int64_t callsMade = 0, allocationsMade = 0, launchesMade = 0;
  std::int64_t callsLeftOut = 0;    ///< Those that came once the list was full.
  std::int64_t launchesReused = 0;  ///< Those that took the result of an earlier one, and were not simulated.
  std::int64_t peakDeviceBytes = 0;

  WARPGLASS_FIELDS(exitStatus, signal, output, errors, files, calls, repeats, streams, allocations, launches, callsMade,
                   allocationsMade, launchesMade, callsLeftOut, launchesReused, peakDeviceBytes)
};

}  // namespace warpglass
