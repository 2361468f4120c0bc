#include "cli/submissions.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"
#include "warpglass/outputs.h"
#include "warpglass/program_files.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

bool isHiddenOrBuilt(const fs::path& path) {
  std::error_code absent;
  return path.filename().string().starts_with('.') || fs::exists(path / "CMakeCache.txt", absent);
}

/// An archive can hold a link to any file, which the compiler's messages would then quote.
std::set<fs::path> handedIn(const fs::path& folder, Terminal& terminal) {
  std::set<fs::path> files = filesBelow(folder);
  std::erase_if(files, [&](const fs::path& file) {
    const bool leaves = file.has_parent_path() && !liesWithin(folder / file, folder / *file.begin());
    if (leaves) terminal.warn(say("Skipping %1, which is a link out of its folder.", file.string()));
    return leaves;
  });
  return files;
}

bool isKernelFile(const fs::path& file) { return file.extension() == ".cu" || file.extension() == ".CU"; }
bool isSourceFile(const fs::path& file) { return typeByName(file) == FileType::Source; }

/// All of its code, and as many of its other files as there is room for: they may be its data, or a report.
void addFilesOf(const Submission& submission, UserProgram& program) {
  std::int64_t room = kMaxProgramBytes;
  for (const SourceFile& file : program.files) room -= std::ssize(file.text);
  std::vector<SourceFile> provided = std::exchange(program.files, {});
  std::vector<fs::path> files = submission.files;
  std::ranges::stable_partition(files, isSourceFile);
  for (const fs::path& file : files) {
    const std::string name = submission.home.empty() ? file.filename() : file.lexically_relative(submission.home);
    std::error_code unreadable;
    const bool fits = std::cmp_less_equal(fs::file_size(file, unreadable), room) &&
                      program.files.size() + provided.size() < kMaxProgramFiles;
    if ((!fits && !isSourceFile(file)) || std::ranges::count(provided, name, &SourceFile::name) > 0) continue;
    room -= std::ssize(program.files.emplace_back(SourceFile{name, readFile(file, kMaxProgramBytes)}).text);
  }
  std::ranges::move(provided, std::back_inserter(program.files));
}

}  // namespace

std::set<fs::path> filesBelow(const fs::path& folder) {
  std::error_code failed;
  std::set<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder, failed), end; !failed && entry != end; entry.increment(failed)) {
    if (std::error_code dangling; isHiddenOrBuilt(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(dangling)) {
      files.insert(entry->path().lexically_relative(folder));
    }
  }
  if (failed) throw Refusal(say("Cannot read the folder %1: %2.", folder.string(), failed.message()));
  return files;
}

std::vector<Submission> kernelsIn(const fs::path& folder, Terminal& terminal) {
  const std::set<fs::path> files = handedIn(folder, terminal);
  if (std::ranges::none_of(files, isKernelFile)) {
    throw Refusal(say("The folder %1 holds no .cu file.", folder.string()));
  }
  std::vector<Submission> kernels;
  for (const fs::path& file : files) {
    if (isKernelFile(file)) {
      kernels.push_back({file, file.has_parent_path() ? folder / file.parent_path() : "", {folder / file}});
    } else {
      terminal.warn(say("Skipping %1, which is no .cu file.", file.string()));
    }
  }
  return kernels;
}

std::vector<Submission> programsIn(const fs::path& folder, Terminal& terminal) {
  std::map<fs::path, Submission> byName;
  for (const fs::path& file : handedIn(folder, terminal)) {
    Submission& submission = byName[*file.begin()];
    submission.name = *file.begin();
    if (file.has_parent_path()) submission.home = folder / submission.name;
    submission.files.push_back(folder / file);
  }
  std::vector<Submission> programs;
  std::vector<fs::path> skipped;
  for (auto& [name, submission] : byName) {
    const bool hasCode =
        std::ranges::any_of(submission.files, [](const fs::path& file) { return isCompiledFile(file.string()); });
    hasCode ? programs.push_back(std::move(submission)) : skipped.push_back(name);
  }
  if (programs.empty()) throw Refusal(say("The folder %1 holds no .cu file.", folder.string()));
  for (const fs::path& name : skipped)
    terminal.warn(say("Skipping %1, which holds nothing to compile.", name.string()));
  return programs;
}

void provide(UserProgram& program, const std::vector<fs::path>& data) {
  for (const fs::path& file : data) program.files.push_back({file.filename(), readFile(file, kMaxProgramBytes)});
  for (int number = 0; std::string & folder : program.includeFolders) {
    const fs::path copy = "provided-" + std::to_string(++number);
    for (const fs::path& file : filesBelow(folder)) {
      if (!isSourceFile(file) || isCompiledFile(file.string())) continue;
      program.files.push_back({copy / file, readFile(folder / file, kMaxProgramBytes)});
    }
    folder = copy;
  }
}

Experiment withSubmission(Experiment experiment, const Submission& submission) {
  if (experiment.is<UserProgram>()) {
    addFilesOf(submission, experiment.program());
    return experiment;
  }
  KernelSource& source = experiment.kernel().source;
  source.text = readKernelFile(submission.files.front()).text;
  source.fileName = submission.name.filename();
  if (!submission.home.empty()) source.includeFolders.insert(source.includeFolders.begin(), submission.home);
  return experiment;
}

}  // namespace warpglass::cli
