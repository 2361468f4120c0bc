// A conda channel in a folder, so that fetching is tested with no network.
#pragma once

#include <archive.h>
#include <archive_entry.h>

#include "core/process.h"
#include "support/scratch_folder.h"
#include "warpglass/fetch.h"

namespace warpglass::testing {

struct PackedFile {
  std::string name, contents;  ///< For a link, `contents` is its target.
  bool isLink = false;
};

inline std::string archiveOf(const std::vector<PackedFile>& files, int format, int filter) {
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format(writer, format);
  archive_write_add_filter(writer, filter);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const PackedFile& file : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, file.name.c_str());
    archive_entry_set_mode(entry, (file.isLink ? AE_IFLNK : AE_IFREG) | 0755);
    archive_entry_set_size(entry, file.isLink ? 0 : std::ssize(file.contents));
    if (file.isLink) archive_entry_set_symlink(entry, file.contents.c_str());
    archive_write_header(writer, entry);
    if (!file.isLink) archive_write_data(writer, file.contents.data(), file.contents.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

struct CondaChannel {
  ScratchFolder served, home;
  Download download{.channel = urlOf(served.path()), .folder = home / "data/compiler"};

  static std::string urlOf(const std::string& folder) {
    std::string url = "file://";
    for (const char letter : folder) url += letter == ' ' ? "%20" : std::string(1, letter);
    return url;
  }

  /// Lists a file of these bytes, and gives its path.
  std::string addFile(const std::string& name, const std::string& bytes) {
    const std::string path = "linux-64/" + name + ".conda";
    std::string file = served.write(path, bytes);
    download.packages.push_back({path, std::ssize(bytes), runToEnd({{"sha256sum", file}}, {}).output.substr(0, 64)});
    return file;
  }

  std::string add(const std::string& name, const std::vector<PackedFile>& files) {
    const auto tarOf = [](const std::vector<PackedFile>& packed) {
      return archiveOf(packed, ARCHIVE_FORMAT_TAR_PAX_RESTRICTED, ARCHIVE_FILTER_ZSTD);
    };
    return addFile(name, archiveOf({{"metadata.json", "{}"},
                                    {"info-" + name + ".tar.zst", tarOf({{"info/index.json", "{}"}})},
                                    {"pkg-" + name + ".tar.zst", tarOf(files)}},
                                   ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE));
  }

  /// All that is in the user's folder of data.
  std::vector<std::string> installed() const {
    std::vector<std::string> names;
    std::error_code none;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(home / "data", none)) {
      names.push_back(entry.path().lexically_relative(home / "data"));
    }
    std::ranges::sort(names);
    return names;
  }
};

}  // namespace warpglass::testing
