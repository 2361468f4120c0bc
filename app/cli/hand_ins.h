// What each student has handed in for an exercise, from a folder or from a learning platform's download.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass::cli {

struct HandIn {
  std::string name;    ///< The student's, as the platform or the folder has it.
  std::string id;      ///< Canvas's number of the user, or Moodle's of the participant.
  std::string folder;  ///< For the feedback: one safe name, which no other has.
  bool late = false;
  std::vector<SourceFile> files;  ///< Source code alone, under the names that the student gave it.
  Text problem;                   ///< Why not all of that could be read.
};

struct HandIns {
  std::vector<HandIn> students;               ///< In the order of their folders' names.
  std::vector<std::filesystem::path> inputs;  ///< All that was read from disk.
  std::vector<Text> skipped;
};

/// Each subfolder, source file and archive in the folder or archive is a student's, and so are the files that Canvas or
/// Moodle has named after one. Throws a Refusal if there is none.
HandIns readClass(const std::filesystem::path& place);
/// All of these files, folders and archives are one student's. Throws a Refusal if one cannot be found.
HandIns readStudent(const std::vector<std::filesystem::path>& places);

}  // namespace warpglass::cli
