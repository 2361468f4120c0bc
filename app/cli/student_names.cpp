#include "cli/student_names.h"

#include <algorithm>
#include <map>
#include <optional>
#include <regex>
#include <set>

#include "cli/archive.h"
#include "warpglass/experiment.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

std::string headOf(const fs::path& path) { return *path.begin(); }
fs::path tailOf(const fs::path& path) {
  return path.string().substr(std::min(headOf(path).size() + 1, path.string().size()));
}

bool mayHoldCode(const fs::path& file) {
  return isCompiledFile(file.string()) || file.extension() == ".CU" || namesArchive(file);
}

/// "Ada Lee_4211_assignsubmission_file/add.cu", or without folders "Ada Lee_4211_assignsubmission_file_add.cu".
std::optional<Ownership> byMoodle(const fs::path& path) {
  static const std::regex form(R"((.*)_(\d+)_assignsubmission_(?:file|onlinetext)(?:_(.*))?)");
  const std::string head = headOf(path);
  std::smatch parts;
  if (!std::regex_match(head, parts, form)) return std::nullopt;
  return Ownership{.key = parts.str(1) + '_' + parts.str(2) + "_assignsubmission_file",
                   .name = parts[1],
                   .id = parts[2],
                   .file = path.has_parent_path() ? tailOf(path) : fs::path(parts.str(3))};
}

struct CanvasName {
  Ownership owner;
  std::string attachment;
};

/// "leeada_LATE_4211_990017_add.cu": the student, the user's number, the attachment's, and the file.
std::optional<CanvasName> byCanvas(const fs::path& path) {
  static const std::regex form(R"((.+?)_(?:(late|LATE)_)?(\d+)_(?:(\d{3,})_(.+)|((?:text|link)\.html)))");
  const std::string head = headOf(path);
  std::smatch parts;
  if (path.has_parent_path() || !std::regex_match(head, parts, form)) return std::nullopt;
  return CanvasName{
      {parts.str(1) + '_' + parts.str(3), parts[1], parts[3], parts[2].matched, parts.str(5) + parts.str(6)},
      parts[4].matched ? parts.str(4) : head};
}

/// No two of Canvas's attachments have one number, as cs_101_2030_ada.cu and cs_101_2030_bo.cu do.
bool comesFromCanvas(const std::vector<fs::path>& paths) {
  std::set<std::string> attachments;
  return std::ranges::all_of(paths, [&](const fs::path& path) {
    const std::optional<CanvasName> name = byCanvas(path);
    return !name || attachments.insert(name->attachment).second;
  });
}

/// Canvas turns a second upload of add.cu into add-1.cu. But part-1.cu and part-2.cu are the student's own names.
void dropUploadCounts(const std::vector<Ownership*>& files) {
  static const std::regex count(R"(-\d+(\.\w+)$)");
  const auto plainNameOf = [](const Ownership& owner) { return std::regex_replace(owner.file.string(), count, "$1"); };
  std::map<std::pair<std::string, std::string>, int> uses;
  for (const Ownership* owner : files) ++uses[{owner->key, plainNameOf(*owner)}];
  for (Ownership* owner : files) {
    if (uses[{owner->key, plainNameOf(*owner)}] == 1) owner->file = plainNameOf(*owner);
  }
}

/// Zipping a folder puts it around everything. It is no student's if the archive has its name, or it holds no code of
/// its own.
bool hasWrapper(const std::vector<fs::path>& paths, const fs::path& whole) {
  if (paths.empty() || !namesArchive(whole) || byMoodle(paths.front())) return false;
  const std::string head = headOf(paths.front());
  const auto liesIn = [&](const fs::path& path) { return path.has_parent_path() && headOf(path) == head; };
  const auto isOwnCode = [](const fs::path& path) {
    const fs::path rest = tailOf(path);
    return !rest.has_parent_path() && mayHoldCode(rest) && !byCanvas(rest) && !byMoodle(rest);
  };
  return std::ranges::all_of(paths, liesIn) &&
         (whole.filename().string().starts_with(head + '.') || std::ranges::none_of(paths, isOwnCode));
}

}  // namespace

std::vector<Ownership> ownersOf(std::vector<fs::path> paths, const fs::path& whole) {
  if (hasWrapper(paths, whole)) std::ranges::transform(paths, paths.begin(), tailOf);
  const bool isCanvas = comesFromCanvas(paths);
  std::vector<Ownership> owners(paths.size());
  std::vector<Ownership*> uploads;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const fs::path& path = paths[index];
    Ownership& owner = owners[index];
    if (auto moodle = byMoodle(path)) {
      owner = std::move(*moodle);
    } else if (auto canvas = isCanvas ? byCanvas(path) : std::nullopt) {
      owner = std::move(canvas->owner);
      uploads.push_back(&owner);
    } else if (path.has_parent_path() || mayHoldCode(path)) {
      owner = {.key = headOf(path), .name = headOf(path), .file = path.has_parent_path() ? tailOf(path) : path};
    }
  }
  dropUploadCounts(uploads);
  return owners;
}

}  // namespace warpglass::cli
