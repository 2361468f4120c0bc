#include "cli/archive.h"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <utility>

#include "warpglass/text.h"

namespace warpglass::cli {
namespace {

constexpr std::size_t kArchiveChunkBytes = 1 << 16;

/// libarchive gives names in the thread's encoding, and in the "C" locale drops those that are not ASCII.
int readHeaderInUtf8(archive* reader, archive_entry*& entry, std::string& name) {
  static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = ::uselocale(utf8);
  const int status = archive_read_next_header(reader, &entry);
  const char* spelled = status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(entry) : nullptr;
  name = spelled ? spelled : "";
  ::uselocale(before);
  return status;
}

}  // namespace

bool namesArchive(const std::filesystem::path& name) {
  std::string lowered = name.filename();
  std::ranges::transform(lowered, lowered.begin(), [](unsigned char c) { return std::tolower(c); });
  return std::ranges::any_of(std::array{".zip", ".tar", ".tar.gz", ".tgz"},
                             [&](const char* ending) { return lowered.ends_with(ending); });
}

Archive::Archive(const std::filesystem::path& file) : name_(file), reader_(archive_read_new(), archive_read_free) {
  prepare();
  require(archive_read_open_filename(reader_.get(), file.c_str(), kArchiveChunkBytes) == ARCHIVE_OK);
}

Archive::Archive(std::string name, const std::string& bytes)
    : name_(std::move(name)), reader_(archive_read_new(), archive_read_free) {
  prepare();
  require(archive_read_open_memory(reader_.get(), bytes.data(), bytes.size()) == ARCHIVE_OK);
}

void Archive::prepare() {
  // By its table of contents alone, which a download that was cut short lacks.
  archive_read_support_format_zip_seekable(reader_.get());
  archive_read_support_format_tar(reader_.get());
  archive_read_support_filter_gzip(reader_.get());
}

void Archive::require(bool done) const {
  if (done) return;
  const char* cause = archive_error_string(reader_.get());
  throw Refusal(say("Cannot read the archive %1, which may be damaged or cut short: %2.", name_, cause ? cause : "?"));
}

void Archive::count(std::int64_t bytes) {
  unpackedBytes_ += std::clamp<std::int64_t>(bytes, 0, kMaxUnpackedBytes + 1);
  if (unpackedBytes_ <= kMaxUnpackedBytes && entries_ <= kMaxEntries) return;
  throw Refusal(
      say("The archive %1 holds more than %2 files or %3.", name_, grouped(kMaxEntries), byteSize(kMaxUnpackedBytes)));
}

std::optional<Archive::Entry> Archive::next() {
  for (;;) {
    archive_entry* entry = nullptr;
    const int status = readHeaderInUtf8(reader_.get(), entry, entryName_);
    if (status == ARCHIVE_EOF) return std::nullopt;
    require(!entryName_.empty());
    ++entries_;
    // In a tar file even what is passed over must be unpacked.
    count((archive_format(reader_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR ? archive_entry_size(entry)
                                                                                           : 0);
    if (archive_entry_filetype(entry) == AE_IFDIR) continue;
    std::ranges::replace(entryName_, '\\', '/');
    return Entry{entryName_, archive_entry_filetype(entry) != AE_IFREG};
  }
}

std::string Archive::read(std::int64_t maxBytes) {
  std::string contents;
  std::array<char, kArchiveChunkBytes> chunk{};
  for (;;) {
    const la_ssize_t bytes = archive_read_data(reader_.get(), chunk.data(), chunk.size());
    require(bytes >= 0);
    if (bytes == 0) return contents;
    count(bytes);
    contents.append(chunk.data(), bytes);
    if (std::ssize(contents) > maxBytes) {
      throw Refusal(say("%1 is larger than %2, the most that Warpglass reads for this kind of file.", entryName_,
                        byteSize(static_cast<double>(maxBytes))));
    }
  }
}

}  // namespace warpglass::cli
