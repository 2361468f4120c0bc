// Takes away the host's right to the pages that unfinished work uses, so that the engine hears of an early access.
#pragma once

#include <map>
#include <memory>

#include "program/runtime/buffer.h"

namespace warpglass::runtime {

/// The system limits a process's mappings, and each protected stretch makes up to two more.
constexpr std::size_t kMaxWatchedStretches = 8192;
/// A page may hold both bytes that the host may access and others. So many accesses to such pages are checked one by
/// one in a run. After that, the first opens its page.
constexpr std::int64_t kMaxSteppedAccesses = 20'000;

class PageWatch {
 public:
  bool isWatching() const { return !watched_.empty(); }

  void noteUse(const std::shared_ptr<Buffer>& buffer);
  void noteWait() { waited_ = true; }
  /// Brings the program's protections into line with the buffers' pending uses.
  void update(Channel& channel);
  /// For a buffer that is about to be freed, or that has had its finding.
  void lift(const Buffer& buffer, Channel& channel);

  /// Lets through an access of the host's that races with nothing.
  wire::Sequel admit(const Buffer& buffer, Address address, Channel& channel);
  void open(const Buffer& buffer, Stretch stretch, Channel& channel) const;

 private:
  struct Watched {
    std::shared_ptr<Buffer> buffer;
    ByteSet closed, readOnly;  ///< Whole pages.
  };
  void update(Watched& watched, Channel& channel);

  std::map<Address, Watched> watched_;
  std::vector<Address> used_;
  bool waited_ = false;
  std::size_t stretches_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace warpglass::runtime
