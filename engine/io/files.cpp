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

Refusal cannotWrite(const fs::path& path) {
  const std::string cause = systemMessage();
  return Refusal(say("Cannot write %1: %2.", path.string(), cause));
}

bool writeParts(const FileDescriptor& file, std::initializer_list<std::string_view> parts) {
  return file && std::ranges::all_of(parts, [&](std::string_view part) { return file.writeAll(part); });
}

/// Where a link leads, so that saving replaces the file and not the link.
fs::path resolved(const fs::path& path) {
  std::error_code failed;
  const fs::path target = fs::weakly_canonical(fs::absolute(path, failed), failed);
  return failed ? path : target;
}

}  // namespace

std::string readFile(const fs::path& path, std::int64_t maxBytes) {
  const auto cannotRead = [&] {
    const std::string cause = systemMessage();
    return Refusal(say("Cannot read %1: %2.", path.string(), cause));
  };
  const auto checkSize = [&](std::int64_t bytes) {
    if (bytes <= maxBytes) return;
    throw Refusal(say("%1 is larger than %2, the most that Warpglass reads for this kind of file.", path.string(),
                      byteSize(static_cast<double>(maxBytes))));
  };
  const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file || ::fstat(file.number(), &status) != 0) throw cannotRead();
  checkSize(status.st_size);

  std::string contents;
  contents.reserve(status.st_size);
  std::array<char, 1 << 16> chunk{};
  while (const ssize_t count = file.readSome(chunk.data(), chunk.size())) {
    if (count < 0) throw cannotRead();
    contents.append(chunk.data(), count);
    checkSize(std::ssize(contents));  // A pipe does not tell its size beforehand.
  }
  return contents;
}

void writeFile(const fs::path& path, std::initializer_list<std::string_view> parts) {
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    // A pipe or a terminal is written to, never replaced.
    if (!writeParts(FileDescriptor(::open(path.c_str(), O_WRONLY | O_CLOEXEC)), parts)) throw cannotWrite(path);
    return;
  }
  if (exists && ::access(path.c_str(), W_OK) != 0) throw cannotWrite(path);

  static std::atomic<int> saves = 0;
  const fs::path target = resolved(path);
  const fs::path draft = target.parent_path() / fmt::format(".warpglass-{}-{}.tmp", ::getpid(), saves++);
  ::unlink(draft.c_str());
  const FileDescriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (file && exists) ::fchmod(file.number(), old.st_mode & ALLPERMS);
  if (!writeParts(file, parts) || ::fsync(file.number()) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) {
    const int cause = errno;
    ::unlink(draft.c_str());
    errno = cause;
    throw cannotWrite(path);
  }
  const FileDescriptor folder(::open(target.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder) ::fsync(folder.number());
}

}  // namespace warpglass
