// The user's own files, and the lines in them that a program's instructions came from.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "program/runtime/channel.h"
#include "warpglass/program.h"

namespace warpglass::runtime {

class Sources {
 public:
  using FindFile = std::function<std::optional<SourceFile>(const std::string& path)>;

  explicit Sources(FindFile findFile);
  ~Sources();

  void addCode(const wire::Knock& place, FileDescriptor file);
  /// Of the innermost frame that lies in one of the user's files.
  SourceLine lineOf(const std::vector<Address>& frames);

  const SourceFile* fileAt(const std::string& path);  ///< Null unless it is the user's.
  const SourceFile* fileNamed(const std::string& name) const;
  std::vector<SourceFile> files() const;

 private:
  class Code;
  const SourceLine& lineAt(Address instruction);

  FindFile findFile_;
  std::map<Address, std::unique_ptr<Code>> code_;  ///< By where it ends.
  std::unordered_map<Address, SourceLine> lines_;
  std::map<std::string, const SourceFile*> byPath_;
  std::map<std::string, SourceFile> byName_;
};

/// "line 13", or "line 13 of util.cu" to one who reads about another file.
Text describe(const SourceLine& place, const std::string& fileInView);

}  // namespace warpglass::runtime
