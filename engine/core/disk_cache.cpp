// An entry is one file, named for its key: a digest, and then the key, the provenance and the parts that it covers.
#include "core/disk_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>

#include "core/descriptor.h"
#include "core/packing.h"

namespace warpglass {
namespace {

constexpr std::size_t kDigestLetters = 32;
/// Of a pipe or a device, which may give something else each time.
constexpr std::string_view kUnknowable = "?";

Provenance::Time timeOf(const timespec& time) {
  return Provenance::Time(std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec));
}

std::string digestOfFile(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) return {};
  if (!S_ISREG(status.st_mode)) return std::string(kUnknowable);
  return digestOf(FileDescriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC)).readAll());
}

std::string packedPairs(const std::map<std::string, std::string>& pairs) {
  std::string bytes;
  for (const auto& [name, value] : pairs) bytes += packed({name, value});
  return bytes;
}

std::map<std::string, std::string> unpackedPairs(std::string_view bytes) {
  std::vector<std::string> items = unpacked(bytes);
  std::map<std::string, std::string> pairs;
  for (std::size_t at = 1; at < items.size(); at += 2) pairs[items[at - 1]] = std::move(items[at]);
  return pairs;
}

}  // namespace

std::string digestOf(std::string_view bytes) {
  const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::optional<Provenance> Provenance::of(const std::vector<std::filesystem::path>& files, Time workBegan) {
  Provenance provenance;
  for (const std::filesystem::path& file : files) {
    if (provenance.digests.contains(file)) continue;
    provenance.digests[file] = digestOfFile(file);
    if (provenance.digests[file] == kUnknowable) return std::nullopt;
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) continue;
    const Time changed = timeOf(status.st_ctim);
    if (changed > workBegan && changed <= Time::clock::now()) return std::nullopt;
  }
  return provenance;
}

bool Provenance::stillHolds() const {
  return std::ranges::all_of(digests, [](const auto& file) { return digestOfFile(file.first) == file.second; });
}

DiskCache DiskCache::ofUser() {
  const auto variable = [](const char* name) {
    const char* value = std::getenv(name);
    return std::filesystem::path(value ? value : "");
  };
  if (const auto caches = variable("XDG_CACHE_HOME"); caches.is_absolute()) return {caches / "warpglass", kUsersBytes};
  const auto home = variable("HOME");
  return {home.is_absolute() ? home / ".cache/warpglass" : "", kUsersBytes};
}

std::optional<CacheEntry> DiskCache::find(const std::vector<std::string>& key) const {
  if (folder_.empty()) return std::nullopt;
  const std::string wholeKey = packed(key);
  const FileDescriptor file(::open((folder_ / digestOf(wholeKey)).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  // Entries hold programs, so another user's are never taken.
  if (struct stat status{}; ::fstat(file.number(), &status) != 0 || status.st_uid != ::geteuid()) return std::nullopt;
  const std::string contents = file.readAll(mostBytes_);
  const std::string_view body = std::string_view(contents).substr(std::min(kDigestLetters, contents.size()));
  if (!contents.starts_with(digestOf(body))) return std::nullopt;
  const std::vector<std::string> items = unpacked(body);
  if (items.size() != 3 || items[0] != wholeKey) return std::nullopt;
  Provenance provenance{unpackedPairs(items[1])};
  if (!provenance.stillHolds()) return std::nullopt;
  ::futimens(file.number(), nullptr);
  return CacheEntry{unpackedPairs(items[2]), std::move(provenance)};
}

void DiskCache::store(const std::vector<std::string>& key, const CacheEntry& entry) const {
  const std::string wholeKey = packed(key);
  const std::string body = packed({wholeKey, packedPairs(entry.provenance.digests), packedPairs(entry.parts)});
  if (folder_.empty() || std::ssize(body) > mostBytes_ / 4) return;
  std::error_code ignored;
  std::filesystem::create_directories(folder_.parent_path(), ignored);
  ::mkdir(folder_.c_str(), 0700);

  // The digest finds what a power cut left half written, so there is no need to wait for the disk.
  const std::filesystem::path path = folder_ / digestOf(wholeKey);
  std::string draft = path.string() + ".XXXXXX";
  const FileDescriptor file(::mkostemp(draft.data(), O_CLOEXEC));
  if (!file) return;
  if (!file.writeAll(digestOf(body)) || !file.writeAll(body) || ::rename(draft.c_str(), path.c_str()) != 0) {
    ::unlink(draft.c_str());
  }
  shrink();
}

void DiskCache::shrink() const {
  constexpr std::size_t kMostEntries = 2000;
  struct Stored {
    Provenance::Time used;
    std::int64_t bytes = 0;
    std::filesystem::path path;
  };
  std::vector<Stored> stored;
  std::error_code ignored;
  for (std::filesystem::directory_iterator file(folder_, ignored), end; file != end; file.increment(ignored)) {
    struct stat status{};
    const bool isOurs = file->path().stem().native().size() == kDigestLetters;
    if (isOurs && ::lstat(file->path().c_str(), &status) == 0 && S_ISREG(status.st_mode)) {
      stored.push_back({timeOf(status.st_mtim), status.st_size, file->path()});
    }
  }
  std::ranges::sort(stored, std::greater(), &Stored::used);
  std::int64_t bytes = 0;
  for (std::size_t index = 0; index < stored.size(); ++index) {
    bytes += stored[index].bytes;
    if (bytes > mostBytes_ || index >= kMostEntries) ::unlink(stored[index].path.c_str());
  }
}

}  // namespace warpglass
