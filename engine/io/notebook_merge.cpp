#include "io/notebook_merge.h"

#include <algorithm>
#include <set>

namespace warpglass {
namespace {

/// The saved number stays, and so do the samples that either side has gained by repeating the run.
void reconcile(KeptRun& saved, KeptRun& ours) {
  if (saved.number == 0) saved.number = ours.number;
  saved.remarks = mergeRemarks(saved.remarks, ours.remarks);
  if (ours.timing.samplesUs.size() > saved.timing.samplesUs.size()) saved.timing = std::move(ours.timing);
}

/// How it is plotted is as this save has it, and the other side may have run more of its points.
void reconcile(KeptSweep& saved, KeptSweep& ours) {
  if (saved.points.size() > ours.points.size()) ours.points = std::move(saved.points);
  // Ours may have lost header folders when it was confined.
  ours.base = std::move(saved.base);
  saved = std::move(ours);
}

template <class Entry>
void mergeEntries(std::vector<Entry>& saved, std::vector<Entry>& ours, const std::set<EntryKey>& deleted) {
  std::map<EntryKey, std::size_t> places;
  for (std::size_t place = 0; place < saved.size(); ++place) places.emplace(saved[place].key, place);
  for (Entry& entry : ours) {
    if (const auto known = places.extract(entry.key)) {
      reconcile(saved[known.mapped()], entry);
    } else {
      saved.push_back(std::move(entry));
    }
  }
  std::erase_if(saved, [&](const Entry& entry) { return deleted.contains(entry.key); });
}

void mergeDrafts(Notebook& saved, std::optional<Experiment> ours, const std::optional<Experiment>& former) {
  const bool isTheirs = saved.draft && saved.draft != former && saved.draft != ours;
  if (isTheirs && (!ours || ours == former)) return;
  if (isTheirs) {
    // A notebook has room for one draft, so the other is kept where it can be found.
    saved.runs.emplace_back(
        Result{.experiment = *saved.draft, .summary = say("This was edited in another window, and has not been run.")},
        newEntryKey());
  }
  saved.draft = std::move(ours);
}

std::string wordsOfBoth(const std::string& one, const char* between, const std::string& other) {
  if (other.find(one) != std::string::npos) return other;
  return one.find(other) != std::string::npos ? one : one + between + other;
}

}  // namespace

RunRemarks mergeRemarks(const RunRemarks& saved, const RunRemarks& ours) {
  std::set<EntryKey> edits(saved.edits.begin(), saved.edits.end());
  edits.insert(ours.edits.begin(), ours.edits.end());
  if (edits.size() == saved.edits.size()) return saved;
  if (edits.size() == ours.edits.size()) return ours;
  return {wordsOfBoth(saved.name, " / ", ours.name),
          wordsOfBoth(saved.notes, "\n", ours.notes),
          {edits.begin(), edits.end()}};
}

void numberRuns(Notebook& notebook) {
  for (const KeptRun& run : notebook.runs) notebook.lastNumber = std::max(notebook.lastNumber, run.number);
  std::set<int> taken;
  for (KeptRun& run : notebook.runs) {
    if (run.number == 0 || !taken.insert(run.number).second) run.number = ++notebook.lastNumber;
  }
  std::ranges::sort(notebook.runs, {}, &KeptRun::number);
}

Notebook mergeNotebooks(Notebook saved, Notebook ours, const std::optional<Experiment>& formerDraft) {
  std::set<EntryKey> deleted(saved.deleted.begin(), saved.deleted.end());
  deleted.insert(ours.deleted.begin(), ours.deleted.end());
  saved.deleted.assign(deleted.begin(), deleted.end());
  mergeEntries(saved.runs, ours.runs, deleted);
  mergeEntries(saved.sweeps, ours.sweeps, deleted);
  mergeDrafts(saved, std::move(ours.draft), formerDraft);
  ours.roofs.merge(saved.roofs);
  saved.roofs = std::move(ours.roofs);
  saved.lastNumber = std::max(saved.lastNumber, ours.lastNumber);
  numberRuns(saved);
  return saved;
}

}  // namespace warpglass
