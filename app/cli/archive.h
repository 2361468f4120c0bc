// Reading a zip or a tar file that somebody else made. Nothing is unpacked to disk, so no name in it can do harm.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>

struct archive;

namespace warpglass::cli {

bool namesArchive(const std::filesystem::path& name);

/// All of its functions throw Refusal.
class Archive {
 public:
  static constexpr std::int64_t kMaxEntries = 100'000;
  static constexpr std::int64_t kMaxUnpackedBytes = std::int64_t{4} << 30;

  struct Entry {
    std::filesystem::path name;  ///< As the archive has it: it may be absolute, or hold "..".
    bool isLink = false;
  };

  explicit Archive(const std::filesystem::path& file);
  /// One that lay within another. `bytes` must outlive it.
  Archive(std::string name, const std::string& bytes);

  /// Folders are passed over.
  std::optional<Entry> next();
  /// The contents of the entry that `next` last gave.
  std::string read(std::int64_t maxBytes);

 private:
  void prepare();
  void require(bool done) const;
  void count(std::int64_t bytes);

  std::string name_, entryName_;
  std::unique_ptr<archive, int (*)(archive*)> reader_;
  std::int64_t entries_ = 0, unpackedBytes_ = 0;
};

}  // namespace warpglass::cli
