#include "simulator/device.h"

#include <algorithm>
#include <mutex>

#include "simulator/addresses.h"

namespace warpglass::sim {
namespace {

constexpr std::int64_t kHeapGrainBytes = 16;

/// With the header that a GPU's heap keeps for each block.
std::int64_t heapCostOf(std::size_t bytes) {
  return roundUp(static_cast<std::int64_t>(bytes), kHeapGrainBytes) + kHeapGrainBytes;
}

std::span<std::byte> ownZeros(Allocation& allocation, std::size_t bytes) {
  const auto storage = std::make_shared<std::vector<std::byte>>(bytes);
  allocation.owner = {storage, storage->data()};
  return *storage;
}

}  // namespace

void Device::load(const Module& module) {
  if (!loaded_.try_emplace(&module.program(), module).second) return;
  for (const GlobalVariable& variable : module.variables()) {
    if (const auto present = find(variable.address); present && present->address == variable.address) continue;
    Allocation allocation{.name = variable.name,
                          .elementBytes = variable.elementBytes,
                          .kind = variable.constant ? Allocation::Kind::Constant : Allocation::Kind::Variable};
    allocation.bytes = ownZeros(allocation, variable.bytes);
    std::ranges::copy(variable.initial, allocation.bytes.begin());
    mapAt(variable.address, std::move(allocation));
  }
}

int Device::unusedNumber() {
  if (allocations_.size() >= addresses::kAllocations / 2) {
    throw Refusal(say("The simulator holds at most %1 allocations.", grouped(addresses::kAllocations / 2)));
  }
  for (;;) {
    const int number = nextNumber_;
    nextNumber_ = (nextNumber_ + 2) % addresses::kAllocations;
    if (!allocations_.contains(number)) return number;
  }
}

void Device::insert(std::uint64_t address, int number, Allocation allocation) {
  allocation.address = address;
  allocation.number = number;
  if (allocation.kind == Allocation::Kind::Heap) heapUsedBytes_ += heapCostOf(allocation.bytes.size());
  if (!addresses::isOfAllocation(address)) atHostAddresses_[address] = {allocation.bytes.size(), number};
  allocations_[number] = std::make_shared<const Allocation>(std::move(allocation));
}

void Device::erase(int number) {
  const auto found = allocations_.find(number);
  if (found == allocations_.end()) return;
  const Allocation& old = *found->second;
  if (old.kind == Allocation::Kind::Heap && !old.freed) heapUsedBytes_ -= heapCostOf(old.bytes.size());
  atHostAddresses_.erase(old.address);
  allocations_.erase(found);
}

std::uint64_t Device::map(Allocation allocation) {
  const std::scoped_lock lock(mutex_);
  const int number = unusedNumber();
  insert(addresses::ofAllocation(number), number, std::move(allocation));
  return addresses::ofAllocation(number);
}

void Device::mapAt(std::uint64_t address, Allocation allocation) {
  const std::scoped_lock lock(mutex_);
  std::optional<int> number;
  if (addresses::isOfAllocation(address)) {
    number = addresses::allocationAt(address);
  } else {
    if (const auto same = atHostAddresses_.find(address); same != atHostAddresses_.end()) number = same->second.number;
    // The host may hand out again what was freed, also in other pieces.
    const std::uint64_t end = address + allocation.bytes.size();
    for (auto other = atHostAddresses_.lower_bound(end); other != atHostAddresses_.begin();) {
      const auto [start, range] = *std::prev(other);
      if (start + range.bytes <= address) break;
      erase(range.number);
    }
  }
  if (number) erase(*number);
  insert(address, number ? *number : unusedNumber(), std::move(allocation));
}

bool Device::release(std::uint64_t address) {
  const std::scoped_lock lock(mutex_);
  const std::shared_ptr<const Allocation> live = nearest(address);
  if (!live || live->freed || live->address != address) return false;
  if (live->kind == Allocation::Kind::Heap) heapUsedBytes_ -= heapCostOf(live->bytes.size());
  Allocation memory = *live;
  memory.bytes = memory.written = {};
  memory.owner.reset();
  memory.freed = true;
  allocations_[live->number] = freed_.emplace_back(std::make_shared<const Allocation>(std::move(memory)));
  if (freed_.size() > kMaxRememberedFrees) {
    const auto oldest = allocations_.find(freed_.front()->number);
    if (oldest != allocations_.end() && oldest->second == freed_.front()) erase(oldest->first);
    freed_.pop_front();
  }
  return true;
}

std::shared_ptr<const Allocation> Device::nearest(std::uint64_t address) const {
  if (addresses::isOfAllocation(address)) {
    const auto found = allocations_.find(addresses::allocationAt(address));
    const bool inSlot = found != allocations_.end() && addresses::isOfAllocation(found->second->address);
    return inSlot ? found->second : nullptr;
  }
  const auto above = atHostAddresses_.upper_bound(address);
  const std::uint64_t toNext = above != atHostAddresses_.end() ? above->first - address : ~std::uint64_t{0};
  if (above != atHostAddresses_.begin()) {
    const auto& [start, range] = *std::prev(above);
    if (address - start < range.bytes + std::min(toNext, kHostOverrunBytes)) return allocations_.at(range.number);
  }
  return toNext <= kHostOverrunBytes ? allocations_.at(above->second.number) : nullptr;
}

std::shared_ptr<const Allocation> Device::find(std::uint64_t address) const {
  const std::shared_lock lock(mutex_);
  return nearest(address);
}

std::shared_ptr<const Allocation> Device::numbered(int number) const {
  const std::shared_lock lock(mutex_);
  const auto found = allocations_.find(number);
  return found != allocations_.end() ? found->second : nullptr;
}

std::vector<std::shared_ptr<const Allocation>> Device::allocations() const {
  const std::shared_lock lock(mutex_);
  std::vector<std::shared_ptr<const Allocation>> all;
  all.reserve(allocations_.size());
  for (const auto& [number, allocation] : allocations_) all.push_back(allocation);
  return all;
}

std::uint64_t Device::allocateOnHeap(std::uint64_t bytes, int line) {
  const std::scoped_lock lock(mutex_);
  if (bytes > static_cast<std::uint64_t>(heapBytes_) || heapUsedBytes_ + heapCostOf(bytes) > heapBytes_) return 0;
  Allocation block{.name = "heap", .kind = Allocation::Kind::Heap, .line = line};
  const std::span<std::byte> storage = ownZeros(block, 2 * bytes);
  block.bytes = storage.first(bytes);
  block.written = storage.last(bytes);
  const int number = unusedNumber();
  insert(addresses::ofAllocation(number), number, std::move(block));
  return addresses::ofAllocation(number);
}

}  // namespace warpglass::sim
