// Room for the files of another program.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace warpglass {

/// A private temporary folder that goes, with all that is in it, when this does.
class WorkFolder {
 public:
  WorkFolder();  ///< Throws Refusal.
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder();

  const std::filesystem::path& path() const { return path_; }
  void write(const std::filesystem::path& name, std::string_view bytes) const;  ///< Throws Refusal.
  std::string read(const std::filesystem::path& name) const;                    ///< Empty if it is missing.

 private:
  std::filesystem::path path_;
};

}  // namespace warpglass
