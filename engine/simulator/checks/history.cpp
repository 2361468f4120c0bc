#include "simulator/checks/history.h"

#include <algorithm>
#include <utility>

namespace warpglass::sim {

void History::addAtomic(std::int64_t cell, const Stamp& atomic) {
  const Stamp last = std::exchange(at(LastAtomic, cell), atomic);
  if (last.empty() || sameThread(last, atomic)) return;
  Stamp& other = at(OtherAtomic, cell);
  const bool stale = other.block == atomic.block && other.time < last.time;
  if (other.empty() || stale || distance(last, atomic) >= distance(other, atomic)) other = last;
}

void History::divide() {
  --shift_;
  cells_ *= 2;
  for (std::vector<Stamp>& column : columns_) {
    if (column.empty()) continue;
    std::vector<Stamp> halves(cells_);
    for (std::int64_t i = 0; i < cells_; ++i) halves[i] = column[i / 2];
    column = std::move(halves);
  }
  if (values_.empty()) return;
  const int bits = 8 * cellBytes();
  std::vector<std::uint32_t> halves(cells_);
  for (std::int64_t i = 0; i < cells_; ++i) halves[i] = values_[i / 2] >> (i % 2 * bits) & ((1U << bits) - 1);
  values_ = std::move(halves);
}

void History::clear() {
  for (std::vector<Stamp>& column : columns_) column.clear();
  values_.clear();
}

std::int64_t History::heldBytes() const {
  std::size_t bytes = values_.capacity() * sizeof(std::uint32_t);
  for (const std::vector<Stamp>& column : columns_) bytes += column.capacity() * sizeof(Stamp);
  return static_cast<std::int64_t>(bytes);
}

GlobalHistory::Table& GlobalHistory::table(int buffer, std::int64_t bufferBytes) {
  const std::scoped_lock lock(mutex_);
  return tables_.try_emplace(buffer, bufferBytes / kPageBytes + 1).first->second;
}

GlobalHistory::Page& GlobalHistory::addPage(Table& table, std::int64_t offset, std::int64_t bufferBytes) {
  std::atomic<Page*>& entry = table[offset / kPageBytes];
  const std::scoped_lock lock(mutex_);
  if (entry) return *entry;
  ++touchedPages_;
  constexpr auto kOwnBytes = static_cast<std::int64_t>(sizeof(Page));
  if (room_ < kOwnBytes) {
    ++abandonedPages_;
    entry = &beyondLimit_;
  } else {
    room_ -= kOwnBytes;
    Page& added = pages_.emplace_back();
    added.history = History(std::min<std::int64_t>(kPageBytes, bufferBytes - offset / kPageBytes * kPageBytes));
    entry = &added;
  }
  return *entry;
}

void GlobalHistory::charge(Page& page) {
  const auto bytes = page.history.heldBytes() + static_cast<std::int64_t>(page.noted.capacity() * sizeof(Run));
  const std::int64_t more = bytes - std::exchange(page.chargedBytes, bytes);
  if (more == 0 || room_.fetch_sub(more) >= more || more < 0) return;
  room_ += std::exchange(page.chargedBytes, 0);
  page.history = History(0);
  page.noted = std::vector<Run>();
  page.abandoned = true;
  ++abandonedPages_;
}

}  // namespace warpglass::sim
