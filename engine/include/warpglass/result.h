// All that one run found, as a plain value. Its big tensors stay in the engine, under `id`.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "warpglass/check.h"
#include "warpglass/estimate.h"
#include "warpglass/finding.h"
#include "warpglass/library_call.h"
#include "warpglass/timing.h"

namespace warpglass {

struct ProgramRun;

enum class Verdict { Pass, Fail, Unchecked };
WARPGLASS_NAMES(Verdict, "pass", "fail", "unchecked")

/// Names a run among those of every engine. 0 names none: the run kept no tensors, or was read from a file.
using RunId = std::uint64_t;

/// An operation's own facts, by their JSON keys: `pitch_bytes`, `algorithm`, `output_shape`.
using Details = std::map<std::string, std::variant<std::int64_t, double, std::string, std::vector<std::int64_t>>>;

/// How much of a run was searched for races, bad barriers and unset values.
struct Search {
  enum class Extent { Full, Partial, Off };

  Extent extent = Extent::Full;
  std::int64_t blocksSearched = 0, blocksLaunched = 0;
  Text leftOut;  ///< Unless it is full: what was left out, and why, in a sentence.

  WARPGLASS_FIELDS(extent, blocksSearched, blocksLaunched, leftOut)
};
WARPGLASS_NAMES(Search::Extent, "full", "partial", "off")

struct Result {
  RunId id = 0;
  Experiment experiment;  ///< With the implementation and the parameters' defaults filled in.
  Verdict verdict = Verdict::Unchecked;
  Text summary;             ///< The verdict in one sentence.
  std::vector<Text> notes;  ///< What else to know before trusting it.
  DeviceInfo device;
  std::vector<TensorInfo> tensors;
  std::string output;  ///< The tensor that views open on.
  std::optional<KernelSource> source;
  std::vector<LaunchInfo> launches;
  int mainLaunch = 0;
  std::vector<Check> checks;  ///< One for each tensor that has a reference; a failed one comes first.
  Timing timing;
  /// Of all its launches, also beside a GPU's measurement. None for a library's call, and where a note says why not.
  std::optional<Estimate> estimate;
  bool onlyEstimated = false;  ///< It answers EstimateRun: nothing ran whole, and nothing was checked.
  std::vector<PhaseTime> phases;
  Timeline timeline;
  std::optional<Counters> counters;
  std::vector<std::optional<Counters>> launchCounters;  ///< As `launches`; none for one that was not inspected.
  std::vector<Finding> findings;                        ///< Errors first.
  std::optional<Search> search;  ///< None for the catalog's sound kernels and the libraries, which are not searched.
  std::optional<LibraryCall> libraryCall;
  Details details;
  std::string printed;
  std::shared_ptr<const ProgramRun> program;  ///< For a UserProgram that was started. See program.h.
  bool heldBack = false;    ///< It may hang, so it was not sent to the GPU. UserKernel::insist sends it.
  bool deviceLost = false;  ///< After a fault or a timeout, the process that ran it can use the GPU no more.

  const TensorInfo* tensor(std::string_view name) const;
  const LaunchInfo* launch() const;  ///< The main one, if anything was launched.
  bool partlySearched() const { return search && search->extent == Search::Extent::Partial; }
  const Check* check() const { return checks.empty() ? nullptr : &checks.front(); }

  WARPGLASS_FIELDS(id, experiment, verdict, summary, notes, device, tensors, output, source, launches, mainLaunch,
                   checks, timing, estimate, onlyEstimated, phases, timeline, counters, launchCounters, findings,
                   search, libraryCall, details, printed, program, heldBack, deviceLost)
};

}  // namespace warpglass
