#include "compare/differences.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/painting.h"
#include "model/estimate_words.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

bool isPartlyCounted(const Result& result) {
  return result.counters && result.counters->blocksInspected < result.counters->blocksLaunched;
}

std::optional<double> wholeCount(const Result& result, std::int64_t Counts::* count) {
  if (!result.counters || result.counters->blocksInspected == 0) return std::nullopt;
  const Counters& counters = *result.counters;
  return double(counters.total.*count) * double(counters.blocksLaunched) / double(counters.blocksInspected);
}

/// The simulator's own time says nothing of a GPU's, so it is in neither.
std::vector<Difference> timeDifferences(const Result& pinned, const Result& shown) {
  const auto measured = [](const Result& result) {
    const Timing& timing = result.timing;
    return timing.source != DeviceKind::Gpu || timing.samplesUs.empty() ? std::nullopt
                                                                        : std::optional(timing.medianUs());
  };
  const auto estimated = [](const Result& result) {
    return result.estimate ? std::optional(result.estimate->us) : std::nullopt;
  };
  std::vector<Difference> times{{"gpu_median_us", tr("measured time"), measured(pinned), measured(shown), false, true},
                                {"estimated_us", tr("estimated time"), estimated(pinned), estimated(shown), true, true,
                                 pinned.estimate, shown.estimate}};
  std::erase_if(times, [](const Difference& one) { return !one.pinned && !one.shown; });
  return times;
}

bool isEstimatedTime(const Difference& difference) { return difference.isTime && difference.estimated; }

bool isTied(const Difference& difference) {
  return difference.pinnedEstimate && difference.shownEstimate &&
         isTie(*difference.pinnedEstimate, *difference.shownEstimate);
}

void paintRanges(QPainter& painter, QRectF row, double side, const Difference& difference) {
  const std::optional<Estimate>&pinned = difference.pinnedEstimate, &shown = difference.shownEstimate;
  const bool oneCard = !pinned || !shown || pinned->card == shown->card;
  const auto paintSide = [&](const QRectF& room, Qt::Alignment alignment, const std::optional<Estimate>& estimate) {
    if (!estimate) return;
    QString words = rangeText(estimate->lowUs, estimate->highUs);
    if (!oneCard) words.prepend(cardName(estimate->card) + ", ");
    if (!paintIfFits(painter, room, words + ", " + limitText(*estimate), theme().estimate, alignment))
      paintSqueezed(painter, room, alignment, words, theme().estimate);
  };
  paintSide(takeLeft(row, side), Qt::AlignRight, pinned);
  paintSide(takeRight(row, side), Qt::AlignLeft, shown);
  if (!oneCard) return;
  const Estimate& either = pinned ? *pinned : *shown;
  const QString card = cardName(either.card);
  paintSqueezed(painter, row, Qt::AlignHCenter, either.calibrated ? card : tr("%1 (not calibrated)").arg(card),
                theme().estimate);
}

double disparity(const Difference& difference) {
  if (!difference.pinned || !difference.shown) return -1;
  // Large differences count as alike, so that among them the order of importance holds.
  return std::min(std::abs(std::log((*difference.shown + 1e-3) / (*difference.pinned + 1e-3))), 1.0);
}

QString figureText(const Difference& difference, const std::optional<double>& value) {
  if (!value) return "–";
  if (difference.isTime) return (difference.estimated ? "≈ " : "") + durationText(*value);
  if (*value < 1) return toQt(roughly(*value));
  return (difference.estimated ? "≈ " : "") + countText(std::llround(*value));
}

QString changeText(const Difference& difference) {
  if (!difference.pinned || !difference.shown) return {};
  if (isTied(difference)) return tr("a tie");
  const double before = *difference.pinned, after = *difference.shown;
  if (before == after) return tr("same");
  if (before == 0 || after == 0) return after == 0 ? tr("▼ none left") : tr("▲ new");
  const double factor = std::max(before, after) / std::min(before, after);
  const QString arrow = after > before ? "▲ " : "▼ ";
  if (factor < 1.5) return arrow + QString::number(100 * std::abs(after / before - 1), 'g', 2) + '%';
  return arrow + (after > before ? "× " : "÷ ") + QString::number(factor, 'f', factor < 10 ? 1 : 0);
}

}  // namespace

std::optional<double> Difference::ratio() const {
  return pinned && shown && *pinned != 0 ? std::optional(*shown / *pinned) : std::nullopt;
}

std::vector<Difference> differencesOf(const Result& pinned, const Result& shown) {
  std::vector<Difference> differences;
  const auto addCount = [&](const char* key, const QString& label, std::int64_t Counts::* count) {
    differences.push_back({key, label, wholeCount(pinned, count), wholeCount(shown, count),
                           isPartlyCounted(pinned) || isPartlyCounted(shown)});
  };
  addCount("global_load_sectors", tr("sectors loaded"), &Counts::globalLoadSectors);
  addCount("global_store_sectors", tr("sectors stored"), &Counts::globalStoreSectors);
  addCount("shared_load_conflicts", tr("bank conflicts in loads"), &Counts::sharedLoadConflicts);
  addCount("shared_store_conflicts", tr("bank conflicts in stores"), &Counts::sharedStoreConflicts);
  addCount("global_load_requests", tr("global load requests"), &Counts::globalLoadRequests);
  addCount("global_store_requests", tr("global store requests"), &Counts::globalStoreRequests);
  addCount("shared_load_requests", tr("shared load requests"), &Counts::sharedLoadRequests);
  addCount("shared_store_requests", tr("shared store requests"), &Counts::sharedStoreRequests);
  addCount("divergent_branches", tr("divergent branches"), &Counts::divergentBranches);
  addCount("atomic_requests", tr("atomic requests"), &Counts::atomicRequests);
  addCount("barriers", tr("barriers"), &Counts::barriers);
  addCount("instructions", tr("PTX instructions"), &Counts::instructions);
  if (const LaunchInfo *before = pinned.launch(), *after = shown.launch(); before && after) {
    differences.push_back({"threads", tr("threads"), double(before->shape.threads()), double(after->shape.threads())});
    differences.push_back(
        {"registers", tr("registers a thread"), before->resources.registers, after->resources.registers});
    if (before->occupancy && after->occupancy) {
      differences.push_back({"occupancy_percent", tr("occupancy, %"), 100 * before->occupancy->fraction,
                             100 * after->occupancy->fraction});
    }
  }
  if (pinned.verdict == Verdict::Pass && shown.verdict == Verdict::Pass && pinned.check() && shown.check()) {
    differences.push_back(
        {"max_rel_error", tr("relative error"), pinned.check()->maxRelError, shown.check()->maxRelError});
  }
  std::erase_if(differences,
                [](const Difference& one) { return one.pinned.value_or(0) == 0 && one.shown.value_or(0) == 0; });
  std::ranges::stable_sort(differences, std::greater{}, disparity);
  const std::vector<Difference> times = timeDifferences(pinned, shown);
  differences.insert(differences.begin(), times.begin(), times.end());
  return differences;
}

double heightOfDifferences(const std::vector<Difference>& differences, std::size_t most) {
  const auto ranges = static_cast<std::size_t>(std::ranges::count_if(differences, isEstimatedTime));
  return double(std::min(differences.size(), most) + ranges) * theme().line(Type::Small);
}

void paintDifferences(QPainter& painter, QRectF rect, const std::vector<Difference>& differences) {
  const Theme& look = theme();
  const double line = look.line(Type::Small);
  for (const Difference& difference : differences) {
    if (rect.height() < line - 1) break;
    QRectF row = takeTop(rect, line);
    painter.fillRect(QRectF(row.left(), row.top(), row.width(), 1), look.grid);
    const double side = (row.width() - look.px(160)) / 2,
                 most = std::max(difference.pinned.value_or(0), difference.shown.value_or(0));
    const bool estimated = isEstimatedTime(difference);
    const QColor ink = estimated ? look.estimate : difference.pinned == difference.shown ? look.mutedText : look.text;
    if (estimated && rect.height() >= line - 1) paintRanges(painter, takeTop(rect, line), side, difference);
    QRectF left = takeLeft(row, side), right = takeRight(row, side);
    paintLabel(painter, row, Qt::AlignHCenter, difference.label, Type::Small, ink);
    paintLabel(painter, takeRight(left, look.px(82)), Qt::AlignRight, figureText(difference, difference.pinned),
               Type::Small, ink);
    paintLabel(painter, takeLeft(right, look.px(82)), Qt::AlignLeft, figureText(difference, difference.shown),
               Type::Small, ink);
    paintLabel(painter, takeRight(right, look.px(68)), Qt::AlignRight, changeText(difference), Type::Small, ink);
    if (most <= 0 || right.width() <= 0) continue;
    const double scale = right.width() / most;
    const auto paintBar = [&](const QRectF& room, int series) {
      const QRectF bar = room.adjusted(0, line / 4, 0, -line / 5);
      if (!bar.isEmpty()) estimated ? paintEstimated(painter, bar) : painter.fillRect(bar, look.series(series));
    };
    paintBar(takeRight(left, difference.pinned.value_or(0) * scale), 6);
    paintBar(takeLeft(right, difference.shown.value_or(0) * scale), 0);
  }
}

Table tableOfDifferences(const std::vector<Difference>& differences) {
  const auto cell = [](const std::optional<double>& value) { return value ? Table::Cell(*value) : QString(); };
  Table table{{"quantity", "pinned", "shown", "ratio", "estimated"}};
  for (const Difference& one : differences) {
    table.rows.push_back({one.key, cell(one.pinned), cell(one.shown), cell(one.ratio()), std::int64_t{one.estimated}});
    if (!isEstimatedTime(one)) continue;
    for (const auto& [key, end] :
         {std::pair("estimated_low_us", &Estimate::lowUs), std::pair("estimated_high_us", &Estimate::highUs)}) {
      Table::Row& row = table.rows.emplace_back(Table::Row{key, QString(), QString(), QString(), std::int64_t{1}});
      if (one.pinnedEstimate) row[1] = (*one.pinnedEstimate).*end;
      if (one.shownEstimate) row[2] = (*one.shownEstimate).*end;
    }
  }
  return table;
}

}  // namespace warpglass::gui
