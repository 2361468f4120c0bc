#include "warpglass/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>

#include "core/descriptor.h"
#include "warpglass/text.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

Refusal cannotRead(const fs::path& path) {
  const std::string cause = systemMessage();
  return Refusal(say("Cannot read %1: %2.", path.string(), cause));
}

/// Appends to `contents` until it has `bytes`, or the file ends.
void readUpTo(const FileDescriptor& file, const fs::path& path, std::int64_t bytes, std::string& contents) {
  std::array<char, 1 << 16> chunk{};
  while (std::ssize(contents) < bytes) {
    const ssize_t count = file.readSome(chunk.data(), std::min(std::ssize(chunk), bytes - std::ssize(contents)));
    if (count < 0) throw cannotRead(path);
    if (count == 0) return;
    contents.append(chunk.data(), count);
  }
}

/// A file's next contents. They have no name until they are whole, so that even a kill leaves nothing behind.
class Draft {
 public:
  Draft(const fs::path& path, std::stop_token stop) : path_(path), stop_(std::move(stop)) {
    struct stat old{};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) {
      // A pipe or a terminal is written to, never replaced.
      file_ = FileDescriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
      require(static_cast<bool>(file_));
      return;
    }
    require(!exists || ::access(path.c_str(), W_OK) == 0);

    static std::atomic<int> saves = 0;
    target_ = targetOf(path);
    name_ = target_.parent_path() / fmt::format(".warpglass-{}-{}.tmp", ::getpid(), saves++);
    ::unlink(name_.c_str());
    // Network file systems have no files without a name.
    file_ = FileDescriptor(::open(target_.parent_path().c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666));
    isNamed_ = !file_;
    if (isNamed_) file_ = FileDescriptor(::open(name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    require(static_cast<bool>(file_));
    if (exists) ::fchmod(file_.number(), old.st_mode & ALLPERMS);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    if (isNamed_) ::unlink(name_.c_str());
  }

  void add(std::string_view bytes) {
    while (!bytes.empty()) {
      const std::string_view piece = bytes.substr(0, kPieceBytes - pending_.size());
      pending_ += piece;
      bytes.remove_prefix(piece.size());
      if (pending_.size() == kPieceBytes) flush();
    }
  }

  void commit() {
    flush();
    if (target_.empty()) return;
    require(::fsync(file_.number()) == 0);
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.number());
    require(isNamed_ || ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name_.c_str(), AT_SYMLINK_FOLLOW) == 0);
    isNamed_ = true;
    require(std::rename(name_.c_str(), target_.c_str()) == 0);
    isNamed_ = false;
    const FileDescriptor folder(::open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder) ::fsync(folder.number());
  }

 private:
  static constexpr std::size_t kPieceBytes = 1 << 20;
  /// Nothing interrupts a wait for the disk, so each is kept short.
  static constexpr int kPiecesPerWait = 32;

  void require(bool done) const {
    if (done) return;
    const std::string cause = systemMessage();
    throw Refusal(say("Cannot write %1: %2.", path_.string(), cause));
  }

  void flush() {
    if (stop_.stop_requested()) throw Stopped();
    require(file_.writeAll(pending_));
    pending_.clear();
    if (++pieces_ % kPiecesPerWait == 0 && !target_.empty()) require(::fdatasync(file_.number()) == 0);
  }

  fs::path path_;
  std::stop_token stop_;
  fs::path target_, name_;  ///< Empty for a pipe.
  FileDescriptor file_;
  bool isNamed_ = false;
  std::string pending_;
  int pieces_ = 0;
};

}  // namespace

std::string readFile(const fs::path& path, std::int64_t maxBytes) {
  const auto checkSize = [&](std::int64_t bytes) {
    if (bytes <= maxBytes) return;
    throw Refusal(say("%1 is larger than %2, the most that Warpglass reads for this kind of file.", path.string(),
                      byteSize(static_cast<double>(maxBytes))));
  };
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) throw cannotRead(path);
  checkSize(status.st_size);

  std::string contents;
  contents.reserve(status.st_size);
  readUpTo(file, path, maxBytes + 1, contents);
  checkSize(std::ssize(contents));  // A pipe does not tell its size beforehand.
  return contents;
}

std::string readStartOfFile(const fs::path& path, std::int64_t bytes) {
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) throw cannotRead(path);
  std::string start;
  readUpTo(file, path, bytes, start);
  return start;
}

fs::path targetOf(const fs::path& path) {
  constexpr int kMostLinks = 40;
  std::error_code failed;
  fs::path target = fs::absolute(path, failed);
  // weakly_canonical stops at a link to a file that is still to be made.
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, failed); ++links) {
    target = target.parent_path() / fs::read_symlink(target, failed);
  }
  const fs::path canonical = fs::weakly_canonical(target, failed);
  return failed ? target : canonical;
}

void writeFile(const fs::path& path, std::initializer_list<std::string_view> parts) {
  writeFile(path, [&](const AddBytes& add) { std::ranges::for_each(parts, add); }, {});
}

void writeFile(const fs::path& path, const std::function<void(const AddBytes&)>& produce, const std::stop_token& stop) {
  Draft draft(path, stop);
  produce([&draft](std::string_view bytes) { draft.add(bytes); });
  draft.commit();
}

}  // namespace warpglass
