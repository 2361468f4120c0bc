#include "warpglass/outputs.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/descriptor.h"
#include "core/strings.h"
#include "io/array_formats.h"
#include "io/saved_formats.h"
#include "warpglass/files.h"
#include "warpglass/json.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

Text describe(FileType type) {
  switch (type) {
    case FileType::Png: return say("a PNG picture");
    case FileType::Svg: return say("an SVG picture");
    case FileType::Pdf: return say("a PDF document");
    case FileType::Csv: return say("a CSV table");
    case FileType::Npy: return say("a NumPy array");
    case FileType::Experiment: return say("an experiment");
    case FileType::Notebook: return say("a notebook");
    case FileType::Lesson: return say("a lesson");
    case FileType::Source: return say("source code");
    case FileType::Exercise: return say("an exercise");
    case FileType::Feedback: return say("a page of feedback or a handout");
    case FileType::Marks: return say("a submission's marks");
  }
  return {};
}

/// One that was written by hand need not declare its format.
bool readsAsExperiment(const fs::path& path) {
  try {
    parseExperiment(readFile(path, kMaxExperimentBytes));
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

/// A table of results may have any name, and is then known by its heading.
bool startsAsTableOfVerdicts(std::string_view start) {
  const std::vector<std::string_view> columns = splitAt(trimmed(before(start, "\n")), ',');
  return std::ranges::all_of(columns, isIdentifier) && std::ranges::count(columns, "verdict") > 0;
}

/// By its contents where they tell, and else by its name. None for a file that is of no type of ours.
std::optional<FileType> typeOfFile(const fs::path& path) {
  constexpr std::int64_t kTellingBytes = 4096;
  const std::string start = readStartOfFile(path, kTellingBytes);
  if (start.starts_with("\x89PNG")) return FileType::Png;
  if (start.starts_with("%PDF")) return FileType::Pdf;
  if (start.starts_with(kNpyMagic)) return FileType::Npy;
  if (contains(start, {"\0", 1})) return std::nullopt;
  const bool isOwnPage = contains(start, kMarkingSignature) || contains(start, "content=\"warpglass-handout\"");
  if (isOwnPage && start.starts_with('<')) return FileType::Feedback;
  if (contains(start, kMarkingSignature) && start.starts_with('{')) return FileType::Marks;
  if (start.starts_with('<') && contains(start, "<svg")) return FileType::Svg;

  const std::string_view declared = start.starts_with('{') ? between(after(start, "\"format\""), "\"", "\"") : "";
  if (declared == kNotebookFile.format) return FileType::Notebook;
  if (declared == kExperimentFile.format || (contains(start, "{") && readsAsExperiment(path))) {
    return FileType::Experiment;
  }
  const std::optional<FileType> named = typeByName(path);
  if (named == FileType::Csv || named == FileType::Lesson || named == FileType::Source || named == FileType::Exercise) {
    return named;
  }
  return startsAsTableOfVerdicts(start) ? std::optional(FileType::Csv) : std::nullopt;
}

bool isSameFile(const fs::path& one, const fs::path& other) {
  std::error_code absent;
  return fs::equivalent(one, other, absent) || targetOf(one) == targetOf(other);
}

void checkWritable(const fs::path& path) {
  std::error_code failed;
  if (fs::is_directory(path, failed)) throw Refusal(say("Cannot write %1: it is a folder.", path.string()));
  if (path.has_parent_path() && !fs::is_directory(path.parent_path(), failed)) {
    throw Refusal(say("Cannot write %1: there is no folder %2.", path.string(), path.parent_path().string()));
  }
  const bool exists = fs::exists(path, failed);
  const fs::path folder = targetOf(path).parent_path();
  if ((exists && ::access(path.c_str(), W_OK) != 0) || ::access(folder.c_str(), W_OK) != 0) {
    const std::string cause = systemMessage();
    throw Refusal(say("Cannot write %1: %2.", path.string(), cause));
  }
}

void checkReplaceable(const OutputFile& output) {
  std::error_code absent;
  if (fs::file_size(output.path, absent) == 0 || absent) return;
  const std::optional<FileType> found = typeOfFile(output.path);
  if (found == output.type) return;
  throw Refusal(say("%1 holds %2, and would be overwritten with %3, so it is left as it is. Choose another name.",
                    output.path.string(), found ? describe(*found) : say("something else"), describe(output.type)));
}

}  // namespace

std::optional<FileType> typeByName(const fs::path& path) {
  std::string ending(after(path.extension().string(), "."));
  std::ranges::transform(ending, ending.begin(), [](unsigned char c) { return std::tolower(c); });
  constexpr auto kOtherSources = std::to_array<std::string_view>({"cuh", "c", "cc", "cpp", "cxx", "h", "hpp"});
  return std::ranges::count(kOtherSources, ending) > 0 ? FileType::Source : fromName<FileType>(ending);
}

void checkOutputFiles(const std::vector<OutputFile>& outputs, const std::vector<fs::path>& inputs) {
  std::vector<fs::path> earlier;
  for (const OutputFile& output : outputs) {
    std::error_code absent;
    if (output.path.empty() || fs::is_other(output.path, absent)) continue;  // A pipe or a terminal loses nothing.
    checkWritable(output.path);
    const auto isThisFile = [&](const fs::path& other) { return !other.empty() && isSameFile(output.path, other); };
    if (const auto input = std::ranges::find_if(inputs, isThisFile); input != inputs.end()) {
      throw Refusal(
          say("Writing %1 would overwrite the input %2. Choose another name.", output.path.string(), input->string()));
    }
    if (const auto twin = std::ranges::find_if(earlier, isThisFile); twin != earlier.end()) {
      throw Refusal(say("Writing %1 would overwrite the other output, %2. Give each a file of its own.",
                        output.path.string(), twin->string()));
    }
    checkReplaceable(output);
    earlier.push_back(output.path);
  }
}

}  // namespace warpglass
