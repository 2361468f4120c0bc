#include "recording/call_chart.h"

#include <algorithm>
#include <set>

#include "mapping/launch_words.h"
#include "model/finding_words.h"
#include "model/words.h"

namespace warpglass::gui {
namespace {

/// Up to so many allocations each keep a column, and with it their name above it. More take over those that fall free.
constexpr int kOwnColumns = 8, kMostColumns = 48;

QString memoryText(MemoryKind kind) {
  switch (kind) {
    case MemoryKind::Device: return tr("device memory");
    case MemoryKind::Managed: return tr("managed memory");
    case MemoryKind::Pinned: return tr("pinned host memory");
    case MemoryKind::Variable: return tr("a device variable");
    case MemoryKind::Array: return tr("a CUDA array");
  }
  return {};
}

}  // namespace

QString bytesText(std::int64_t bytes) { return toQt(byteSize(static_cast<double>(bytes))); }

CallChart::CallChart(std::shared_ptr<const Result> result) : result_(std::move(result)) {
  for (const SourceFile& file : run().files) lines_[file.name] = toQt(file.text).split('\n');
  std::set<int> streams;
  for (const ProgramCall& call : run().calls) {
    if (call.stream) streams.insert(*call.stream);
    hostThreads_ = std::max(hostThreads_, call.thread + 1);
    lastLine_ = std::max(lastLine_, call.source.line);
    for (const auto& span : {call.onHost, call.onDevice}) endUs_ = std::max(endUs_, span ? span->endUs : 0);
  }
  if (streams.empty()) streams.insert(0);
  lanes_.assign(streams.begin(), streams.end());
  listRows();
  placeAllocations();
}

std::optional<int> CallChart::callOf(const Finding& finding) const {
  const std::vector<ProgramCall>& calls = run().calls;
  const auto isOnItsLine = [&](const ProgramCall& call) {
    return finding.line > 0 && call.source.line == finding.line && call.source.file == finding.file;
  };
  auto found = std::ranges::find_if(calls, [&](const ProgramCall& call) { return call.failed && isOnItsLine(call); });
  if (found == calls.end()) found = std::ranges::find_if(calls, isOnItsLine);
  if (found != calls.end()) return static_cast<int>(found - calls.begin());
  const bool isListed = finding.launch >= 0 && finding.launch < std::ssize(run().launches);
  return isListed ? run().launches[finding.launch].call : std::nullopt;
}

void CallChart::listRows() {
  const int end = static_cast<int>(run().calls.size());
  std::multimap<int, int> findings;
  for (int index = 0; const Finding& finding : result_->findings)
    findings.emplace(callOf(finding).value_or(end), index++);
  const auto addFindings = [&](int call) {
    for (auto [each, last] = findings.equal_range(call); each != last; ++each)
      rows_.push_back({Row::Kind::Finding, each->second});
  };

  const std::vector<Repeat>& repeats = run().repeats;
  std::vector<std::size_t> open;  // Folds, which have their repeats' indices.
  for (int call = 0; call < end; ++call) {
    while (folds_.size() < repeats.size() && repeats[folds_.size()].firstCall <= call) {
      open.push_back(folds_.size());
      folds_.push_back({rowCount(), rowCount(), static_cast<int>(open.size()) - 1});
      rows_.push_back({Row::Kind::Repeat, static_cast<int>(open.back())});
    }
    rowOfCall_.push_back(rowCount());
    rows_.push_back({Row::Kind::Call, call});
    addFindings(call);
    for (const std::size_t fold : open) folds_[fold].lastRow = rowCount() - 1;
    std::erase_if(open, [&](std::size_t fold) { return repeats[fold].firstCall + repeats[fold].calls <= call + 1; });
  }
  if (run().callsLeftOut > 0) rows_.push_back({Row::Kind::LeftOut});
  addFindings(end);
  rows_.push_back({Row::Kind::End});
}

void CallChart::placeAllocations() {
  std::vector<int> takenUntil;  // By column.
  const bool sharesColumns = std::ssize(run().allocations) > kOwnColumns;
  for (const ProgramAllocation& allocation : run().allocations) {
    Lifetime& life = lifetimes_.emplace_back();
    life.firstRow = allocation.madeBy ? rowOfCall(*allocation.madeBy) : 0;
    life.lastRow = std::max(allocation.freedBy ? rowOfCall(*allocation.freedBy) : rowCount() - 1, life.firstRow);
    const auto isFree = [&](int until) { return sharesColumns && until < life.firstRow; };
    const auto column = std::ranges::find_if(takenUntil, isFree) - takenUntil.begin();
    if (column == kMostColumns) continue;
    if (column == std::ssize(takenUntil)) takenUntil.emplace_back();
    takenUntil[column] = life.lastRow;
    life.column = static_cast<int>(column);
  }
  columns_ = static_cast<int>(takenUntil.size());
}

const ProgramCall* CallChart::callIn(int row) const {
  return rows_.at(row).kind == Row::Kind::Call ? &run().calls[rows_[row].index] : nullptr;
}

int CallChart::laneOf(int stream) const {
  return static_cast<int>(std::ranges::lower_bound(lanes_, stream) - lanes_.begin());
}

SourceLine CallChart::sourceOf(int row) const {
  if (const ProgramCall* call = callIn(row)) return call->source;
  if (rows_[row].kind != Row::Kind::Finding) return {};
  const Finding& finding = result_->findings[rows_[row].index];
  return {finding.file, finding.line};
}

QString CallChart::codeOf(int call) const {
  const ProgramCall& made = run().calls.at(call);
  const auto file = lines_.find(made.source.file);
  const QString code = file == lines_.end() ? QString() : file->second.value(made.source.line - 1).simplified();
  const bool sharesLine = call > 0 && run().calls[call - 1].source == made.source;
  if (made.ofGraph || (sharesLine && !code.isEmpty())) return "↳ " + toQt(made.function);
  return code.isEmpty() ? toQt(made.function) : code.section(" //", 0, 0);
}

QString CallChart::heading() const {
  QStringList parts{counted(run().callsMade, tr("1 call"), tr("%1 calls")), launchesText(run())};
  if (run().peakDeviceBytes > 0) parts << tr("%1 at the peak").arg(bytesText(run().peakDeviceBytes));
  return parts.join(" · ");
}

QString CallChart::describe(int row) const {
  const int index = rows_.at(row).index;
  switch (rows_[row].kind) {
    case Row::Kind::Call: break;
    case Row::Kind::Repeat: return tr("%1 times in a row").arg(countText(run().repeats[index].times));
    case Row::Kind::Finding:
      return tr("%1: %2").arg(titleOf(result_->findings[index]), toQt(result_->findings[index].message));
    case Row::Kind::LeftOut: return tr("%1 later calls are not listed.").arg(countText(run().callsLeftOut));
    case Row::Kind::End:
      return run().exitStatus ? tr("Exits with status %1").arg(*run().exitStatus)
             : run().signal   ? tr("Ended by signal %1").arg(*run().signal)
                              : tr("Stopped by Warpglass");
  }
  const ProgramCall& call = run().calls[index];
  QStringList parts{toQt(call.function + ' ' + call.detail).trimmed(), toQt(call.status)};
  const auto lengthOf = [this](const TimeSpan& span) {
    const QString length = durationText(span.endUs - span.startUs);
    return isEstimated() ? tr("estimated %1").arg(length) : length;
  };
  if (call.onDevice) parts << tr("%1 on the GPU").arg(lengthOf(*call.onDevice));
  if (call.onHost) parts << tr("%1 on the host").arg(lengthOf(*call.onHost));
  if (hostThreads_ > 1) parts << tr("host thread %1").arg(call.thread);
  if (run().files.size() > 1) parts << toQt(call.source.file);
  parts.removeAll(QString());
  return parts.join("  ·  ");
}

QString CallChart::describeAllocation(int allocation) const {
  const ProgramAllocation& made = run().allocations.at(allocation);
  QStringList parts{toQt(made.name), bytesText(made.bytes), memoryText(made.kind)};
  if (made.madeBy) {
    parts << (made.freedBy ? tr("made on line %1, freed on line %2") : tr("made on line %1, never freed"))
                 .arg(run().calls[*made.madeBy].source.line);
    if (made.freedBy) parts.back() = parts.back().arg(run().calls[*made.freedBy].source.line);
  }
  return parts.join("  ·  ");
}

Table CallChart::table() const {
  Table table{{"call", "file", "line", "function", "detail", "status", "times", "thread", "stream", "launch", "bytes",
               "host_start_us", "host_end_us", "gpu_start_us", "gpu_end_us", "estimated"}};
  std::vector<std::int64_t> times(run().calls.size(), 1);
  for (const Repeat& repeat : run().repeats) {
    for (int call = 0; call < repeat.calls; ++call) times.at(repeat.firstCall + call) *= repeat.times;
  }
  const Table::Cell blank = QString();
  for (const ProgramCall& call : run().calls) {
    const std::int64_t index = std::ssize(table.rows);
    Table::Row row{index + 1,           toQt(call.source.file),   std::int64_t{call.source.line},
                   toQt(call.function), toQt(call.detail),        toQt(call.status),
                   times[index],        std::int64_t{call.thread}};
    row.push_back(call.stream ? toQt(run().streams.at(*call.stream).name) : blank);
    row.push_back(call.launch ? run().launches.at(*call.launch).ordinal + 1 : blank);
    row.push_back(call.copy         ? call.copy->bytes
                  : call.allocation ? run().allocations.at(*call.allocation).bytes
                                    : blank);
    for (const auto& span : {call.onHost, call.onDevice}) {
      row.push_back(span ? span->startUs : blank);
      row.push_back(span ? span->endUs : blank);
    }
    row.emplace_back(std::int64_t{isEstimated()});
    table.rows.push_back(std::move(row));
  }
  return table;
}

}  // namespace warpglass::gui
