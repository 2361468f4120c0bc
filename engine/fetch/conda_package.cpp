#include "fetch/conda_package.h"

#include <archive.h>
#include <archive_entry.h>

#include <memory>

#include "core/descriptor.h"

namespace warpglass {
namespace {

using ArchiveReader = std::unique_ptr<archive, decltype(&archive_read_free)>;

la_ssize_t readFromZip(archive*, void* zip, const void** block) {
  std::size_t bytes = 0;
  la_int64_t offset = 0;
  const int status = archive_read_data_block(static_cast<archive*>(zip), block, &bytes, &offset);
  return status == ARCHIVE_OK ? static_cast<la_ssize_t>(bytes) : status == ARCHIVE_EOF ? 0 : -1;
}

}  // namespace

void unpackCondaPackage(const std::filesystem::path& file, const std::filesystem::path& folder,
                        const Context& context) {
  const ArchiveReader zip(archive_read_new(), archive_read_free), tar(archive_read_new(), archive_read_free);
  const auto require = [&](int status, const ArchiveReader& reader) {
    if (status == ARCHIVE_OK) return;
    const char* said = archive_error_string(reader.get());
    std::string cause = said ? said : "?";
    // Only the number tells that the disk is full.
    if (const int error = archive_errno(reader.get()); error > 0) cause += ": " + systemMessage(error);
    throw Refusal(say("%1 could not be unpacked, so nothing was installed: %2.", file.filename().string(), cause));
  };

  archive_entry* entry = nullptr;
  const auto entryName = [&entry] {
    const char* name = archive_entry_pathname(entry);
    return std::string(name ? name : "");
  };
  archive_read_support_format_zip(zip.get());
  require(archive_read_open_filename(zip.get(), file.c_str(), 1 << 16), zip);
  do {
    require(archive_read_next_header(zip.get(), &entry), zip);
  } while (!entryName().starts_with("pkg-"));

  archive_read_support_filter_zstd(tar.get());
  archive_read_support_format_tar(tar.get());
  require(archive_read_open(tar.get(), zip.get(), nullptr, readFromZip, nullptr), tar);
  for (int status = 0; (status = archive_read_next_header(tar.get(), &entry)) != ARCHIVE_EOF;) {
    require(status, tar);
    context.throwIfStopped();
    archive_entry_copy_pathname(entry, (folder.string() + '/' + entryName()).c_str());
    if (const char* original = archive_entry_hardlink(entry)) {
      archive_entry_copy_hardlink(entry, (folder.string() + '/' + original).c_str());
    }
    require(archive_read_extract(tar.get(), entry, ARCHIVE_EXTRACT_SECURE_NODOTDOT | ARCHIVE_EXTRACT_SECURE_SYMLINKS),
            tar);
  }
}

}  // namespace warpglass
