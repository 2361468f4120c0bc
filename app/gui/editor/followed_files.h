// The files behind the editor's texts.
#pragma once

#include <QFileSystemWatcher>
#include <QTimer>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass::gui {

class FollowedFiles {
 public:
  /// It gets the file's name, and the text that it held before another program changed it.
  explicit FollowedFiles(std::function<void(const SourceFile& before)> onChange);

  /// Watches these and no others. A file that has never been seen to hold its text is not the editor's, whatever a
  /// notebook calls it, and is neither followed nor overwritten.
  void follow(const std::vector<SourceFile>& files);
  /// What a followed file holds; none if there is no such file.
  std::optional<std::string> savedText(const std::string& path) const;
  /// Throws Refusal.
  void save(const SourceFile& file);

 private:
  void watch();
  void look();

  std::function<void(const SourceFile&)> onChange_;
  std::map<std::string, std::optional<std::string>> savedTexts_;  ///< By path.
  QFileSystemWatcher watcher_;
  QTimer settling_;
};

/// None unless it is a source file that can be read.
std::optional<std::string> textOnDisk(const std::string& path);

}  // namespace warpglass::gui
