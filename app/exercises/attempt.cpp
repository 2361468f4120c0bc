#include "exercises/attempt.h"

#include <algorithm>

#include "warpglass/outputs.h"

namespace warpglass::exercises {
namespace {

std::string baseNameOf(const SourceFile& file) { return std::filesystem::path(file.name).filename(); }

bool holdsKernels(const SourceFile& file) { return file.name.ends_with(".cu") || file.name.ends_with(".CU"); }

/// The teacher's files include the student's by the starter's names, and are included by their own.
std::vector<SourceFile> besideGivenFiles(const Exercise& exercise, std::vector<SourceFile> files) {
  std::erase_if(files, [&](const SourceFile& file) {
    return std::ranges::count(exercise.given, baseNameOf(file), &SourceFile::name) > 0;
  });
  if (files.empty()) throw Refusal(say("There is no code to check."));
  const auto depthOf = [](const SourceFile& file) { return std::ranges::count(file.name, '/'); };
  const std::string shallowest = std::ranges::min_element(files, {}, depthOf)->name;
  const std::string folder = shallowest.substr(0, shallowest.rfind('/') + 1);
  if (files.size() == 1 && exercise.starter.size() == 1) files.front().name = folder + exercise.starter.front().name;
  // Data is opened from the working folder.
  for (const auto& [name, text] : exercise.given)
    files.push_back({typeByName(name) == FileType::Source ? folder + name : name, text});
  return files;
}

}  // namespace

Attempt attemptIn(const Experiment& experiment) {
  if (experiment.is<BuiltIn>()) return {};
  if (experiment.is<UserProgram>())
    return {.files = experiment.program().files, .confined = experiment.program().confined};
  const KernelSource& source = experiment.kernel().source;
  return {{{source.fileName, source.text}}, source.includeFolders, source.confined};
}

const SourceFile& kernelFileOf(const Exercise& exercise, const Attempt& attempt) {
  const std::vector<SourceFile>& files = attempt.files;
  const std::string& wanted = exercise.starter.front().name;
  if (files.size() == 1) return files.front();
  if (std::ranges::count(files, wanted, baseNameOf) == 1) return *std::ranges::find(files, wanted, baseNameOf);
  std::vector<Text> names;
  for (const SourceFile& file : files) {
    if (holdsKernels(file)) names.push_back(verbatim(file.name));
  }
  if (names.empty()) throw Refusal(say("There is no code to check."));
  if (names.size() > 1) {
    throw Refusal(
        say("It is unclear which of these to check: %1. Keep just one with the name %2.", joined(names), wanted));
  }
  return *std::ranges::find_if(files, holdsKernels);
}

Experiment experimentOf(const Exercise& exercise, std::size_t size, const Attempt& attempt) {
  Experiment experiment = exercise.sizes[size].experiment;
  if (attempt.files.empty()) throw Refusal(say("There is no code to check."));
  if (experiment.is<UserProgram>()) {
    UserProgram& program = experiment.program();
    program.files = exercise.given.empty() ? attempt.files : besideGivenFiles(exercise, attempt.files);
    if (program.files.size() == 1 && !isCompiledFile(program.files.front().name)) {
      program.files.front().name = exercise.starter.front().name;
    }
    program.confined = attempt.confined;
    return experiment;
  }
  const SourceFile& file = kernelFileOf(exercise, attempt);
  KernelSource& source = experiment.kernel().source;
  source.fileName = file.name;
  source.text = file.text;
  source.includeFolders = attempt.includeFolders;
  source.confined = attempt.confined;
  return experiment;
}

}  // namespace warpglass::exercises
