// A history of runs in one file, NAME.warpglass, that opens on any machine. Opening one runs nothing.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "warpglass/requests.h"
#include "warpglass/sweep.h"

namespace warpglass {

constexpr std::string_view kNotebookExtension = ".warpglass";

/// Tells a run or a sweep from every other, whichever program saves it. One that has none, 0, gets one on reading.
using EntryKey = std::int64_t;
EntryKey newEntryKey();

/// What the user has written about a run.
struct RunRemarks {
  std::string name, notes;
  std::vector<EntryKey> edits;  ///< A key for each change, which tells a later state from another window's.

  bool operator==(const RunRemarks&) const = default;
  WARPGLASS_FIELDS(name, notes, edits)
};

/// The later of the two. Where each has a change that the other lacks, the words of both are kept.
RunRemarks mergeRemarks(const RunRemarks& saved, const RunRemarks& ours);

struct KeptRun : Result {
  KeptRun(Result run = {}, EntryKey key = 0, int number = 0) : Result(std::move(run)), key(key), number(number) {}

  EntryKey key;
  int number;  ///< What the window calls it, from 1. 0 until a window has saved it.
  RunRemarks remarks;
};

struct KeptSweep : Sweep {
  KeptSweep(Sweep sweep = {}, EntryKey key = 0) : Sweep(std::move(sweep)), key(key) {}

  EntryKey key;
};

/// A field that is added here is saved with no further code, and takes its default in older files.
struct Notebook {
  std::vector<KeptRun> runs;  ///< Oldest first. Read from a file, their ids are 0.
  std::vector<KeptSweep> sweeps;
  std::map<std::string, Roofs> roofs;  ///< As measured, by the GPU's name.
  std::optional<Experiment> draft;     ///< An edited kernel that had not been run yet.
  std::vector<EntryKey> deleted;       ///< So that no other window's save brings them back.
  int lastNumber = 0;                  ///< The highest that a run has had.
  std::string copyOf;                  ///< In an autosave, the notebook that the work belongs to.

  WARPGLASS_FIELDS(runs, sweeps, roofs, draft, deleted, lastNumber, copyOf)
};

/// Gives the next numbers to the runs that have none, or that of an earlier one, and puts all in order.
void numberRuns(Notebook& notebook);

/// Throws a Refusal with the reason for a file that is damaged, or from a newer version.
Notebook readNotebook(const std::filesystem::path& path);
Notebook parseNotebook(std::string_view json);

// Saves are atomic and durable: after a Refusal, Stopped or a kill, the file is as it was. Several programs may save to
// one file at once.

/// Replaces all that the file holds.
void writeNotebook(const std::filesystem::path& path, const Notebook& notebook);
/// Adds the runs, sweeps and roofs, and makes the file if there is none.
void appendToNotebook(const std::filesystem::path& path, Notebook addition, const std::stop_token& stop = {});
/// Saves a notebook that was read from this file, and keeps what others have saved there since. `formerDraft` is the
/// draft that the caller last read from it or saved. Gives all that the file then holds.
Notebook updateNotebook(const std::filesystem::path& path, Notebook ours, const std::optional<Experiment>& formerDraft);

}  // namespace warpglass
