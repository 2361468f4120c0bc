// A program that is ready to run, with what the simulator needs to know of its code.
#pragma once

#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "program/building/unit.h"

namespace warpglass::program {

class BuiltProgram {
 public:
  /// With `readsDisk`, a file that no unit has kept is looked for where the program says that it was.
  BuiltProgram(std::vector<UnitRecord> units, bool readsDisk);

  /// What `warpglass-cli build` left in an executable and, unless it is confined, in its shared libraries. Throws
  /// Refusal for one that was built in another way.
  static BuiltProgram read(const UserProgram& program, const std::stop_token& stop);

  std::shared_ptr<const UnitRecord> unitOf(std::string_view ptx) const;  ///< Null for one that is not the user's.
  std::optional<SourceFile> ownFile(const fs::path& path) const;
  std::vector<SourceFile> files() const;  ///< Those that were kept, each once.

 private:
  std::vector<std::shared_ptr<const UnitRecord>> units_;
  bool readsDisk_;
};

/// Nothing for the system's files and the toolkit's, nor for one that cannot be read.
std::optional<std::string> readOwnFile(const fs::path& path);

}  // namespace warpglass::program
