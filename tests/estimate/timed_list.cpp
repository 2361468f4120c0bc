#include "estimate/timed_list.h"

#include "core/strings.h"
#include "options/experiment_options.h"
#include "warpglass/command.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

std::vector<std::vector<std::string>> rowsOf(const std::filesystem::path& file) {
  const std::string text = readFile(file, 1 << 20);
  std::vector<std::vector<std::string>> rows;
  for (const std::string_view line : splitAt(text, '\n')) {
    if (!line.empty() && !line.starts_with('#')) rows.push_back(splitCommand(line));
  }
  return rows;
}

}  // namespace

std::vector<Listed> readList(const std::filesystem::path& file) {
  std::vector<Listed> list;
  for (std::vector<std::string>& words : rowsOf(file)) {
    if (words.at(1) == "--kernel") words.at(2) = file.parent_path() / words.at(2);
    list.push_back({words.front(), options::parseExperimentArguments({words.begin() + 1, words.end()})});
  }
  return list;
}

Times readTimes(const std::filesystem::path& file) {
  Times times;
  for (const std::vector<std::string>& words : rowsOf(file)) times[words.front()] = std::stod(words.at(1));
  return times;
}

}  // namespace warpglass::testing
