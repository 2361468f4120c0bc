#include "compare/differences.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/painting.h"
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

Difference timeDifference(const Result& pinned, const Result& shown) {
  const auto median = [](const Result& result) {
    return result.timing.samplesUs.empty() ? std::nullopt : std::optional(result.timing.medianUs());
  };
  const bool onGpu = pinned.device.isGpu(), alike = onGpu == shown.device.isGpu();
  const QString label = !alike  ? (onGpu ? tr("time: GPU | simulator") : tr("time: simulator | GPU"))
                        : onGpu ? tr("median time")
                                : tr("the simulator's own time");
  const char* key = !alike ? "unlike_median_us" : onGpu ? "gpu_median_us" : "simulator_median_us";
  return {.key = key,
          .label = label,
          .pinned = median(pinned),
          .shown = median(shown),
          .isTime = true,
          .comparable = alike && onGpu};
}

double disparity(const Difference& difference) {
  if (!difference.pinned || !difference.shown) return -1;
  // Large differences count as alike, so that among them the order of importance holds.
  return std::min(std::abs(std::log((*difference.shown + 1e-3) / (*difference.pinned + 1e-3))), 1.0);
}

QString figureText(const Difference& difference, const std::optional<double>& value) {
  if (!value) return "–";
  if (difference.isTime) return durationText(*value);
  if (*value < 1) return toQt(roughly(*value));
  return (difference.estimated ? "≈ " : "") + countText(std::llround(*value));
}

QString changeText(const Difference& difference) {
  if (!difference.pinned || !difference.shown || !difference.comparable) return {};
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
  return comparable && pinned && shown && *pinned != 0 ? std::optional(*shown / *pinned) : std::nullopt;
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
  // A simulator's time says nothing of a GPU's, so it gets no ratio and follows the counters that say most.
  const bool countersLead = !pinned.device.isGpu() && !shown.device.isGpu();
  differences.insert(differences.begin() + (countersLead ? std::min<std::ptrdiff_t>(std::ssize(differences), 3) : 0),
                     timeDifference(pinned, shown));
  return differences;
}

double heightOfDifferences(std::size_t count) { return double(count) * theme().line(Type::Small); }

void paintDifferences(QPainter& painter, QRectF rect, const std::vector<Difference>& differences) {
  const Theme& look = theme();
  const double line = look.line(Type::Small);
  for (const Difference& difference : differences) {
    if (rect.height() < line - 1) break;
    QRectF row = takeTop(rect, line);
    painter.fillRect(QRectF(row.left(), row.top(), row.width(), 1), look.grid);
    const double side = (row.width() - look.px(160)) / 2,
                 most = std::max(difference.pinned.value_or(0), difference.shown.value_or(0));
    const QColor ink = difference.pinned == difference.shown ? look.mutedText : look.text;
    QRectF left = takeLeft(row, side), right = takeRight(row, side);
    paintLabel(painter, row, Qt::AlignHCenter, difference.label, Type::Small, ink);
    paintLabel(painter, takeRight(left, look.px(82)), Qt::AlignRight, figureText(difference, difference.pinned),
               Type::Small, ink);
    paintLabel(painter, takeLeft(right, look.px(82)), Qt::AlignLeft, figureText(difference, difference.shown),
               Type::Small, ink);
    paintLabel(painter, takeRight(right, look.px(68)), Qt::AlignRight, changeText(difference), Type::Small, ink);
    if (most <= 0 || !difference.comparable || right.width() <= 0) continue;
    const double scale = right.width() / most;
    painter.fillRect(takeRight(left, difference.pinned.value_or(0) * scale).adjusted(0, line / 4, 0, -line / 5),
                     look.series(6));
    painter.fillRect(takeLeft(right, difference.shown.value_or(0) * scale).adjusted(0, line / 4, 0, -line / 5),
                     look.series(0));
  }
}

Table tableOfDifferences(const std::vector<Difference>& differences) {
  const auto cell = [](const std::optional<double>& value) { return value ? Table::Cell(*value) : QString(); };
  Table table{{"quantity", "pinned", "shown", "ratio", "estimated"}};
  for (const Difference& one : differences) {
    table.rows.push_back({one.key, cell(one.pinned), cell(one.shown), cell(one.ratio()), std::int64_t{one.estimated}});
  }
  return table;
}

}  // namespace warpglass::gui
