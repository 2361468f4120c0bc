#include "editor/followed_files.h"

#include <QFileInfo>
#include <algorithm>

#include "model/words.h"
#include "warpglass/files.h"
#include "warpglass/json.h"

namespace warpglass::gui {

FollowedFiles::FollowedFiles(std::function<void(const SourceFile&)> onChange) : onChange_(std::move(onChange)) {
  // Some editors empty a file before they write it, and others put a new one in its place.
  constexpr int kSettlingMs = 100;
  settling_.setSingleShot(true);
  settling_.setInterval(kSettlingMs);
  QObject::connect(&settling_, &QTimer::timeout, [this] { look(); });
  QObject::connect(&watcher_, &QFileSystemWatcher::fileChanged, [this] { settling_.start(); });
  QObject::connect(&watcher_, &QFileSystemWatcher::directoryChanged, [this] {
    const auto followed = std::ranges::count_if(savedTexts_, [](const auto& each) { return each.second.has_value(); });
    if (watcher_.files().size() < followed) settling_.start();
  });
}

void FollowedFiles::follow(const std::vector<SourceFile>& files) {
  const auto isGone = [&](const auto& each) { return std::ranges::count(files, each.first, &SourceFile::name) == 0; };
  bool changed = std::erase_if(savedTexts_, isGone) > 0;
  for (const SourceFile& file : files) {
    if (savedTexts_.contains(file.name)) continue;
    savedTexts_[file.name] = textOnDisk(file.name) == file.text ? std::optional(file.text) : std::nullopt;
    changed = true;
  }
  if (changed) watch();
}

std::optional<std::string> FollowedFiles::savedText(const std::string& path) const {
  const auto found = savedTexts_.find(path);
  return found == savedTexts_.end() ? std::nullopt : found->second;
}

void FollowedFiles::save(const SourceFile& file) {
  writeFile(file.name, {file.text});
  savedTexts_[file.name] = file.text;
  watch();
}

void FollowedFiles::watch() {
  for (const QString& path : watcher_.files() + watcher_.directories()) watcher_.removePath(path);
  QStringList paths;
  for (const auto& [path, text] : savedTexts_) {
    const QFileInfo file(toQt(path));
    if (text) paths << file.absoluteFilePath() << file.absolutePath();
  }
  paths.removeDuplicates();
  if (!paths.isEmpty()) watcher_.addPaths(paths);
}

void FollowedFiles::look() {
  std::vector<SourceFile> changed;
  for (auto& [path, saved] : savedTexts_) {
    std::optional<std::string> now = saved ? textOnDisk(path) : std::nullopt;
    if (now && now != saved) changed.push_back({path, *std::exchange(saved, std::move(now))});
  }
  watch();
  for (const SourceFile& before : changed) onChange_(before);
}

std::optional<std::string> textOnDisk(const std::string& path) {
  if (!QFileInfo(toQt(path)).isFile()) return std::nullopt;
  try {
    return readKernelFile(path).text;
  } catch (const Refusal&) {
    return std::nullopt;
  }
}

}  // namespace warpglass::gui
