#include "results/run_names.h"

#include <algorithm>
#include <limits>

#include "model/estimate_words.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

constexpr int kMostSettingsNamed = 2;

QStringList unlike(const Result& run, const Result& other) {
  QStringList settings = settingsUnlike(run.experiment, other.experiment);
  if (run.estimate && other.estimate && run.estimate->card != other.estimate->card)
    settings.prepend(cardName(run.estimate->card));
  if (run.experiment.cache != other.experiment.cache) settings << "cache=" + toQt(nameOf(run.experiment.cache));
  return settings;
}

QStringList settingsOf(const Result& run, const std::vector<const RunRecord*>& runs) {
  QStringList named;
  qsizetype nearest = std::numeric_limits<qsizetype>::max();
  for (const RunRecord* record : runs) {
    const Result& other = *record->result;
    if (other.experiment.operation != run.experiment.operation) continue;
    const QStringList settings = unlike(run, other);
    if (settings.isEmpty() || settings.size() > nearest) continue;
    if (std::exchange(nearest, settings.size()) != settings.size()) named.clear();
    named = settings + named;  // The latest run is the likeliest to be compared with.
  }
  named.removeDuplicates();
  return named.mid(0, kMostSettingsNamed);
}

}  // namespace

QStringList namesAmong(const std::vector<const RunRecord*>& runs) {
  const auto operationOf = [](const RunRecord* record) { return record->result->experiment.operation; };
  const bool mixed = std::ranges::adjacent_find(runs, std::not_equal_to(), operationOf) != runs.end();
  QStringList names;
  for (const RunRecord* record : runs) {
    QStringList parts{record->name()};
    if (record->remarks.name.empty())
      parts << (mixed ? toQt(operationOf(record)) : QString()) << settingsOf(*record->result, runs);
    names << QString("%1. %2").arg(record->number).arg(parts.join(' ')).simplified();
  }
  return names;
}

}  // namespace warpglass::gui
