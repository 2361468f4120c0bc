// A program's files, laid out in a private folder as their names relate them to each other.
#pragma once

#include <optional>
#include <string>

#include "core/work_folder.h"
#include "program/building/tools.h"
#include "warpglass/experiment.h"

namespace warpglass::program {

/// No name leads out of it, whatever it is.
class Stage {
 public:
  explicit Stage(const UserProgram& program);  ///< Empty as yet. Throws Refusal.

  const WorkFolder& folder() const { return folder_; }
  const fs::path& here() const { return here_; }  ///< Takes the part of the user's current folder.
  fs::path placeOf(const fs::path& name) const;
  fs::path put(const SourceFile& file) const;  ///< Gives its place. Throws Refusal.

 private:
  WorkFolder folder_;
  fs::path here_;
};

}  // namespace warpglass::program
