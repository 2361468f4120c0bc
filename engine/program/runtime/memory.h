// A program's allocations, on the simulated device and in the memory that it shares with the host.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "program/runtime/buffer.h"
#include "simulator/device.h"

namespace warpglass::runtime {

constexpr std::size_t kMaxLiveAllocations = 1 << 20;

std::int64_t pageBytes();

class Memory {
 public:
  explicit Memory(std::int64_t capacityBytes, const DeviceLimits& limits = {});  ///< Throws Refusal.
  ~Memory();

  sim::Device& device() { return device_; }
  const FileDescriptor& sharedFile() const { return sharedFile_; }
  void setSharedBase(Address base) { sharedBase_ = base; }
  bool isInShared(Address address) const { return sharedBase_ != 0 && address - sharedBase_ < wire::kSharedBytes; }

  /// Fills in the address and the bytes; a registered buffer brings its address. Throws Failure.
  std::shared_ptr<Buffer> allocate(Buffer buffer, Channel& channel);
  /// Gives a freed buffer its old address again.
  void revive(const std::shared_ptr<Buffer>& buffer);
  /// Takes in a variable that a module has put on the device.
  std::shared_ptr<Buffer> adopt(Address variable);
  void release(Buffer& buffer, const SourceLine& place, Channel& channel);
  void markWritten(Buffer& buffer, Stretch stretch);
  /// After a launch has written to it. Later ones are quicker for that.
  void dropWrittenIfWhole(Buffer& buffer);
  /// Gives it `written` again, if it has dropped that.
  void followWritten(Buffer& buffer);

  /// The buffer, live or freed, that a pointer points into or has run off. Null for ordinary host memory.
  std::shared_ptr<Buffer> find(Address pointer) const;
  std::shared_ptr<Buffer> numbered(int number) const;  ///< Live ones only.
  const std::map<Address, std::shared_ptr<Buffer>>& live() const { return live_; }
  const std::map<Address, std::shared_ptr<Buffer>>& registered() const { return registered_; }
  bool hasManaged() const { return managedCount_ > 0; }

  std::int64_t capacityBytes() const { return capacityBytes_; }
  std::int64_t usedBytes() const { return usedBytes_; }
  std::int64_t peakBytes() const { return peakBytes_; }

 private:
  void requireRoomFor(const Buffer& buffer) const;
  Address findRoomInShared(std::int64_t bytes);
  void giveBytes(Buffer& buffer);
  void enter(const std::shared_ptr<Buffer>& buffer);
  std::int64_t extentInShared(const Buffer& buffer) const;

  const std::int64_t capacityBytes_;
  std::int64_t usedBytes_ = 0, peakBytes_ = 0, managedCount_ = 0;
  sim::Device device_;
  FileDescriptor sharedFile_;
  std::byte* sharedBytes_ = nullptr;
  Address sharedBase_ = 0;
  std::int64_t sharedCursor_ = 0;
  std::map<Address, std::shared_ptr<Buffer>> live_, registered_, freed_;
  std::deque<Address> freedInOrder_;
  std::unordered_map<int, std::shared_ptr<Buffer>> byNumber_;
};

}  // namespace warpglass::runtime
