#include "core/work_folder.h"

#include <fcntl.h>

#include <cstdlib>

#include "core/descriptor.h"
#include "warpglass/text.h"

namespace warpglass {

WorkFolder::WorkFolder() {
  std::error_code ignored;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(ignored);
  std::string name = std::filesystem::absolute(parent.empty() ? "/tmp" : parent) / "warpglass-XXXXXX";
  if (!::mkdtemp(name.data())) throw Refusal(say("Cannot make the folder %1: %2.", name, systemMessage()));
  path_ = name;
}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void WorkFolder::write(const std::filesystem::path& name, std::string_view bytes) const {
  const std::filesystem::path path = path_ / name;
  const FileDescriptor file(::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (file && file.writeAll(bytes)) return;
  const std::string cause = systemMessage();
  throw Refusal(say("Cannot write %1: %2.", path.string(), cause));
}

std::string WorkFolder::read(const std::filesystem::path& name) const {
  return FileDescriptor(::open((path_ / name).c_str(), O_RDONLY | O_CLOEXEC)).readAll();
}

}  // namespace warpglass
