#include "cli/hand_ins.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "cli/archive.h"
#include "cli/student_names.h"
#include "cli/submissions.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/outputs.h"
#include "warpglass/plain_text.h"
#include "warpglass/program_files.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMaxInnerArchiveBytes = 64 << 20, kMaxStudentBytes = 16 << 20, kMaxClassBytes = 1 << 30;
constexpr std::size_t kMaxNameBytes = 1024, kMaxFolderNameBytes = 200;

/// A file that was handed in, with the source code that it is or holds.
struct Found {
  fs::path path;
  std::vector<SourceFile> code;  ///< The file's own text has no name.
  Text problem;
};

bool isLitter(const fs::path& path) {
  return std::ranges::any_of(path, [](const fs::path& part) {
    return (part.string().starts_with('.') && part != "..") || part == "__MACOSX" || part == "CMakeFiles";
  });
}

bool isCode(const fs::path& path) { return typeByName(path) == FileType::Source; }

Text checkRoom(std::size_t files, std::int64_t bytes) {
  if (files <= kMaxProgramFiles && bytes <= kMaxStudentBytes) return {};
  return say("It has more than %1 source files, or more than %2 of them.", kMaxProgramFiles,
             byteSize(kMaxStudentBytes));
}

std::int64_t bytesOf(const std::vector<SourceFile>& files) {
  std::int64_t bytes = 0;
  for (const SourceFile& file : files) bytes += std::ssize(file.text);
  return bytes;
}

class Collector {
 public:
  using Read = std::function<std::string(std::int64_t maxBytes)>;

  explicit Collector(HandIns& handIns) : handIns_(handIns) {}

  std::vector<Found> found;

  /// With `forClass`, a link may not leave the subfolder that it lies in.
  void addFolder(const fs::path& folder, bool forClass) {
    for (const fs::path& file : filesBelow(folder)) {
      if (isLitter(file)) continue;
      if (!liesWithin(folder / file, forClass && file.has_parent_path() ? folder / *file.begin() : folder)) {
        handIns_.skipped.push_back(say("Skipping %1, which is a link out of its folder.", file.string()));
        continue;
      }
      addFile(folder / file, file);
    }
  }

  void addFile(const fs::path& file, const fs::path& name) {
    if (isCode(name) || namesArchive(name)) handIns_.inputs.push_back(file);
    add(name, [&](std::int64_t maxBytes) { return readFile(file, maxBytes); });
  }

  void addArchive(const fs::path& file) {
    handIns_.inputs.push_back(file);
    Archive archive(file);
    while (const std::optional<fs::path> name = nextFile(archive)) {
      add(*name, [&](std::int64_t maxBytes) { return archive.read(maxBytes); });
    }
  }

 private:
  std::optional<fs::path> nextFile(Archive& archive) {
    while (const std::optional<Archive::Entry> entry = archive.next()) {
      const std::string spelled = entry->name.string();
      fs::path name = spelled.size() > kMaxNameBytes ? fs::path() : entry->name.lexically_normal();
      // With a "..", it might pass for another student's.
      if (!name.has_filename() || name.is_absolute() || entry->isLink ||
          std::ranges::count(entry->name, fs::path("..")) > 0) {
        handIns_.skipped.push_back(say("Skipping %1, which is a link or has no plain path within its archive.",
                                       spelled.substr(0, kMaxNameBytes)));
      } else if (!isLitter(name)) {
        return name;
      }
    }
    return std::nullopt;
  }

  std::vector<SourceFile> codeWithin(const fs::path& name, const std::string& bytes) {
    std::vector<SourceFile> code;
    Archive archive(name.filename(), bytes);
    while (const std::optional<fs::path> inner = nextFile(archive)) {
      if (isCode(*inner)) code.push_back({*inner, archive.read(kMaxSourceBytes)});
      if (Text full = checkRoom(code.size(), bytesOf(code)); !full.empty()) throw Refusal(std::move(full));
    }
    return code;
  }

  /// What is wrong with one student's file must not stop the marking of the others.
  void add(const fs::path& name, const Read& read) {
    Found& file = found.emplace_back(Found{name});
    try {
      if (isCode(name)) file.code = {{"", read(kMaxSourceBytes)}};
      if (namesArchive(name)) file.code = codeWithin(name, read(kMaxInnerArchiveBytes));
    } catch (const Refusal& why) {
      file.problem = why.message();
    }
    bytes_ += bytesOf(file.code);
    if (bytes_ > kMaxClassBytes)
      throw Refusal(say("The submissions hold more than %1 of source code.", byteSize(kMaxClassBytes)));
  }

  HandIns& handIns_;
  std::int64_t bytes_ = 0;
};

void give(HandIn& student, Found file, const fs::path& name) {
  if (student.problem.empty()) student.problem = std::move(file.problem);
  for (SourceFile& source : file.code) {
    if (!student.problem.empty()) return;
    source.name = source.name.empty() ? name : name.parent_path() / source.name;
    const auto twin = std::ranges::find(student.files, source.name, &SourceFile::name);
    if (twin == student.files.end()) {
      student.files.push_back(std::move(source));
      student.problem = checkRoom(student.files.size(), bytesOf(student.files));
    } else if (twin->text != source.text) {
      student.problem = say("There are two files “%1”.", source.name);
    }
  }
}

/// Some file systems, which the feedback may be copied to, tell no capitals from small letters.
std::string folderFor(const std::string& key, std::set<std::string>& taken) {
  const std::string stem = isCode(key) || namesArchive(key) ? fs::path(key).stem().string() : key;
  std::string name = printable(stem, LineBreaks::Escape);
  if (name.size() > kMaxFolderNameBytes) name = printable(name.substr(0, kMaxFolderNameBytes));
  for (int count = 1;; ++count) {
    std::string numbered = count == 1 ? name : name + '-' + std::to_string(count), lowered = numbered;
    std::ranges::transform(lowered, lowered.begin(), [](unsigned char c) { return std::tolower(c); });
    if (taken.insert(lowered).second) return numbered;
  }
}

}  // namespace

HandIns readClass(const fs::path& place) {
  HandIns handIns;
  Collector collector(handIns);
  std::error_code absent;
  fs::is_regular_file(place, absent) ? collector.addArchive(place) : collector.addFolder(place, true);

  std::vector<fs::path> paths;
  paths.reserve(collector.found.size());
  for (const Found& file : collector.found) paths.push_back(file.path);
  const std::vector<Ownership> owners = ownersOf(paths, place);
  std::map<std::string, HandIn> byKey;
  for (std::size_t index = 0; index < owners.size(); ++index) {
    const Ownership& owner = owners[index];
    if (owner.key.empty()) {
      handIns.skipped.push_back(say("Skipping %1, which holds nothing to compile.", paths[index].string()));
      continue;
    }
    HandIn& student = byKey.try_emplace(owner.key, HandIn{owner.name, owner.id}).first->second;
    student.late |= owner.late;
    give(student, std::move(collector.found[index]), owner.file);
  }
  std::set<std::string> folders;
  for (auto& [key, student] : byKey) {
    student.folder = folderFor(key, folders);
    handIns.students.push_back(std::move(student));
  }
  if (handIns.students.empty()) throw Refusal(say("%1 holds no submission.", place.string()));
  return handIns;
}

HandIns readStudent(const std::vector<fs::path>& places) {
  HandIns handIns{{{.name = places.front()}}};
  Collector collector(handIns);
  for (const fs::path& place : places) {
    std::error_code absent;
    fs::is_regular_file(place, absent) ? collector.addFile(place, place.filename()) : collector.addFolder(place, false);
  }
  for (const Found& file : collector.found) give(handIns.students.front(), file, file.path);
  return handIns;
}

}  // namespace warpglass::cli
