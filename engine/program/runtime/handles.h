// The objects that a program holds by handle.
#pragma once

#include <map>
#include <memory>

#include "program/runtime/channel.h"
#include "program/runtime/failure.h"

namespace warpglass::runtime {

constexpr std::size_t kMaxObjectsOfKind = 1 << 18;

/// Handles are never used again, and those of different kinds differ, so a stale or mixed-up one is always known.
class HandleSource {
 public:
  Address next() { return last_ += 16; }

 private:
  Address last_ = 0x4000'0000;
};

template <class Object>
class Handles {
 public:
  /// `type` is the handle's, as in "cudaStream_t".
  Handles(HandleSource& source, const char* type, cudaError_t ifUnknown = cudaErrorInvalidResourceHandle)
      : source_(source), type_(type), ifUnknown_(ifUnknown) {}

  Address add(std::shared_ptr<Object> object) {
    if (objects_.size() >= kMaxObjectsOfKind) {
      fail(cudaErrorMemoryAllocation, say("The simulator holds at most %1 of %2.", grouped(kMaxObjectsOfKind), type_),
           say("Destroy those that are no longer needed."));
    }
    return objects_.emplace(source_.next(), std::move(object)).first->first;
  }

  std::shared_ptr<Object> find(Address handle) const {
    const auto found = objects_.find(handle);
    return found != objects_.end() ? found->second : nullptr;
  }

  std::shared_ptr<Object> at(Address handle) const {
    if (auto object = find(handle)) return object;
    fail(ifUnknown_, say("The %1 was never created, or has been destroyed.", type_),
         say("Create it before this call, and destroy it only after its last use."));
  }

  std::shared_ptr<Object> remove(Address handle) {
    auto object = at(handle);
    objects_.erase(handle);
    return object;
  }

  void forget(Address handle) { objects_.erase(handle); }
  void clear() { objects_.clear(); }
  const std::map<Address, std::shared_ptr<Object>>& all() const { return objects_; }

 private:
  HandleSource& source_;
  const char* type_;
  cudaError_t ifUnknown_;
  std::map<Address, std::shared_ptr<Object>> objects_;
};

}  // namespace warpglass::runtime
