// Keeps what took long to make from one run to the next. Any number of processes may share one folder.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass {

/// 128 bits of a hash, in hexadecimal. It tells accidents apart, and is no defence against a forger.
std::string digestOf(std::string_view bytes);

/// The files that something was made from, as they were then.
struct Provenance {
  using Time = std::chrono::system_clock::time_point;

  std::map<std::string, std::string> digests;  ///< By path. Empty for a file that was looked for, and was not there.

  /// Nothing if one of them has changed since the work began, for then nobody knows what was read.
  static std::optional<Provenance> of(const std::vector<std::filesystem::path>& files, Time workBegan);
  bool stillHolds() const;
};

struct CacheEntry {
  std::map<std::string, std::string> parts;  ///< Bytes, by names of the caller's choosing.
  Provenance provenance;
};

/// Nothing here throws or reports: what cannot be read or written is simply made again.
class DiskCache {
 public:
  static constexpr std::int64_t kUsersBytes = std::int64_t{1} << 30;

  DiskCache(std::filesystem::path folder, std::int64_t mostBytes) : folder_(std::move(folder)), mostBytes_(mostBytes) {}
  /// In $XDG_CACHE_HOME/warpglass, or else ~/.cache/warpglass.
  static DiskCache ofUser();
  const std::filesystem::path& folder() const { return folder_; }

  /// `key` holds all that the result depends on, but for the files of its provenance. It is compared whole. Nothing
  /// for an entry that is missing, damaged or out of date.
  std::optional<CacheEntry> find(const std::vector<std::string>& key) const;
  /// Makes room by removing the entries that were used longest ago.
  void store(const std::vector<std::string>& key, const CacheEntry& entry) const;

 private:
  void shrink() const;

  std::filesystem::path folder_;  ///< Empty if the user has no home.
  std::int64_t mostBytes_;
};

}  // namespace warpglass
