// The simulated address space. Each buffer lies in the middle of a slot of its own, so an address that has run off
// either end still says which buffer it came from.
#pragma once

#include <cstdint>

namespace warpglass::sim::addresses {

/// Slots begin above all of the host's own addresses, so no pointer of the host's is taken for the device's.
constexpr int kSlotBits = 40;
constexpr std::uint64_t kFirstDeviceAddress = std::uint64_t{1} << 48;
constexpr std::uint64_t slotBase(std::uint64_t slot) {
  return kFirstDeviceAddress + ((2 * slot + 1) << (kSlotBits - 1));
}
/// Beyond every slot for an address of the host's.
constexpr std::uint64_t slotOf(std::uint64_t address) { return (address - kFirstDeviceAddress) >> kSlotBits; }

/// Slot 0 holds no data. A function's address is its number in there.
constexpr std::uint64_t kFunctions = slotBase(0);
constexpr std::uint64_t kSharedSlot = 1, kLocalSlot = 2, kParameterSlot = 3, kFirstAllocationSlot = 4;
/// Variables have the even numbers, which a Linker gives out, and a Device's own buffers have the odd ones.
constexpr int kAllocations = 1 << 22;
constexpr std::uint64_t ofAllocation(int number) { return slotBase(kFirstAllocationSlot + number); }
constexpr bool isOfAllocation(std::uint64_t address) { return slotOf(address) - kFirstAllocationSlot < kAllocations; }
constexpr int allocationAt(std::uint64_t address) { return static_cast<int>(slotOf(address) - kFirstAllocationSlot); }

/// Shared addresses have 32 bits, divided in the same way. Adding kSharedWindow makes one generic. In every other
/// space an address is the same as the generic one.
constexpr std::uint64_t kSharedWindow = slotBase(kSharedSlot);
constexpr int kSharedSlotBits = 22, kSharedSlots = 1 << (32 - kSharedSlotBits);
constexpr std::uint64_t ofShared(std::uint64_t slot) { return (2 * slot + 1) << (kSharedSlotBits - 1); }

/// Each depth of call has two parts: its local variables, then its parameters. A part shows the frame once as a whole,
/// in view 0, and once more for each local variable, so that an overrun from one into the next is noticed.
constexpr int kLocalPartBits = 30, kLocalViewBits = 22, kLocalViews = 1 << (kLocalPartBits - kLocalViewBits);
constexpr std::uint64_t kLocalWindow = kFirstDeviceAddress + (kLocalSlot << kSlotBits);
constexpr std::uint64_t ofLocalView(std::uint64_t view) { return view << kLocalViewBits; }
constexpr std::uint64_t ofLocal(std::uint64_t depth, bool parameters) {
  return kLocalWindow + ((2 * depth + parameters) << kLocalPartBits) + ofLocalView(1) / 2;
}

}  // namespace warpglass::sim::addresses
