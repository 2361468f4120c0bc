#include "simulator/checks/history.h"

#include <algorithm>
#include <utility>

namespace warpglass::sim {
namespace {

bool sameThread(const Stamp& a, const Stamp& b) { return a.block == b.block && a.thread == b.thread; }

/// Whether `fresh` should take the place of the first of two reads, and not that of the second.
bool displacesFirst(const Stamp& first, const Stamp& second, const Stamp& fresh) {
  if (second.empty() || sameThread(second, fresh)) return false;
  if (first.block != second.block) return first.block == fresh.block;
  return first.time < second.time;
}

}  // namespace

void History::addRead(std::int64_t cell, const Stamp& read) {
  Stamp& first = at(Read, cell);
  // A plain read races with more than any other does, so no other takes its place.
  const auto yields = [&](const Stamp& kept) { return read.use() <= kept.use(); };
  if (first.empty() || (sameThread(first, read) && yields(first))) {
    first = read;
    return;
  }
  Stamp& second = at(OtherRead, cell);
  if (displacesFirst(first, second, read) && yields(first)) {
    first = read;
  } else if (second.empty() || second.time != read.time || read.use() < second.use() ||
             distance(first, read) > distance(first, second)) {
    second = read;
  }
}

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

GlobalHistory::Page& GlobalHistory::page(Table& table, std::int64_t offset, std::int64_t bufferBytes) {
  std::atomic<Page*>& entry = table[offset / kPageBytes];
  if (Page* page = entry.load(std::memory_order_acquire)) return *page;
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
  const auto bytes = page.history.heldBytes() + static_cast<std::int64_t>(page.notedReads.capacity() * sizeof(Run));
  const std::int64_t more = bytes - std::exchange(page.chargedBytes, bytes);
  if (more == 0 || room_.fetch_sub(more) >= more || more < 0) return;
  room_ += std::exchange(page.chargedBytes, 0);
  page.history = History(0);
  page.notedReads = std::vector<Run>();
  page.abandoned = true;
  ++abandonedPages_;
}

}  // namespace warpglass::sim
