#include "warpglass/input_files.h"

#include <functional>

#include "core/strings.h"
#include "io/included_files.h"
#include "io/matrix_market.h"
#include "warpglass/array_file.h"
#include "warpglass/files.h"
#include "warpglass/program_files.h"

namespace warpglass {
namespace {

void forEachFileFill(Experiment& experiment, const std::function<void(Fill&)>& visit) {
  const auto visitAll = [&](std::map<std::string, Fill>& fills) {
    for (auto& [name, fill] : fills) {
      if (fill.kind == Fill::Kind::File) visit(fill);
    }
  };
  visitAll(experiment.inputs);
  if (!experiment.is<UserKernel>()) return;
  visitAll(experiment.kernel().symbols);
  visitAll(experiment.kernel().expected);
}

/// A path follows an @ to the end of the spec or, among a struct's fields, to the end of the field.
void forEachPathIn(std::string& spec, const std::function<void(std::string&)>& visit) {
  for (std::size_t start = spec.find('@'); start != std::string::npos; start = spec.find('@', start)) {
    const bool inStruct = spec.find('{') < start++;
    std::string path = spec.substr(start, (inStruct ? spec.find_first_of(",}", start) : spec.size()) - start);
    path.erase(path.find_last_not_of(' ') + 1);
    const std::size_t length = path.size();
    visit(path);
    spec.replace(start, length, path);
    start += path.size();
  }
}

/// Those of the kernel's specs whose contents the experiment does not hold.
void forEachSpecPath(Experiment& experiment, const std::function<void(std::string&)>& visit) {
  if (!experiment.is<UserKernel>()) return;
  UserKernel& kernel = experiment.kernel();
  for (auto* bindings : {&kernel.arguments, &kernel.buffers}) {
    for (Binding& binding : *bindings) {
      forEachPathIn(binding.spec, [&](std::string& path) {
        if (!kernel.files.contains(path)) visit(path);
      });
    }
  }
}

/// Whether a buffer or a variable takes its size from this file.
bool givesShape(const Experiment& experiment, const std::string& path) {
  if (!experiment.is<UserKernel>()) return false;
  const UserKernel& kernel = experiment.kernel();
  const auto isUnsized = [&](const Binding& binding) {
    return contains(binding.spec, '@' + path) && !contains(binding.spec, "]:@" + path);
  };
  return std::ranges::any_of(kernel.arguments, isUnsized) || std::ranges::any_of(kernel.buffers, isUnsized) ||
         std::ranges::any_of(kernel.symbols, [&](const auto& symbol) { return symbol.second.path == path; });
}

}  // namespace

std::vector<std::filesystem::path> inputFilesOf(const Experiment& experiment) {
  std::vector<std::filesystem::path> files;
  Experiment visited = experiment;
  forEachFileFill(visited, [&](const Fill& fill) { files.emplace_back(fill.path); });
  forEachSpecPath(visited, [&](const std::string& path) { files.emplace_back(path); });
  if (experiment.is<UserKernel>()) files.emplace_back(experiment.kernel().source.fileName);
  if (experiment.is<UserProgram>()) {
    files.emplace_back(experiment.program().executable);
    for (const SourceFile& file : experiment.program().files) files.emplace_back(file.name);
  }
  return files;
}

void rebaseInputFiles(Experiment& experiment, const std::filesystem::path& folder) {
  const auto rebase = [&](std::string& path) { path = (folder / path).string(); };
  forEachFileFill(experiment, [&](Fill& fill) {
    if (!fill.contents) rebase(fill.path);
  });
  forEachSpecPath(experiment, rebase);
  if (experiment.is<UserKernel>()) std::ranges::for_each(experiment.kernel().source.includeFolders, rebase);
  if (experiment.is<UserProgram>() && !experiment.program().executable.empty()) rebase(experiment.program().executable);
}

Experiment seenFrom(Experiment experiment, const std::filesystem::path& file) {
  const std::filesystem::path here = std::filesystem::current_path();
  const std::filesystem::path folder = weakly_canonical(absolute(file).parent_path());
  if (folder != here) rebaseInputFiles(experiment, here.lexically_relative(folder));
  return experiment;
}

bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
  const std::filesystem::path way = targetOf(path).lexically_relative(targetOf(folder / "."));
  return !way.empty() && *way.begin() != "..";
}

std::string readFileWithin(const std::filesystem::path& folder, const std::string& name) {
  if (liesWithin(folder / name, folder)) return readFile(folder / name, kMaxProgramBytes);
  throw Refusal(say("%1 lies outside the folder of the file that names it, so a program cannot be given it.", name));
}

void addFilesWithin(const std::filesystem::path& folder, const std::vector<std::string>& names, UserProgram& program) {
  namespace fs = std::filesystem;
  const auto isKnown = [&](const fs::path& place) {
    return std::ranges::any_of(program.files,
                               [&](const SourceFile& file) { return fs::path(file.name).lexically_normal() == place; });
  };
  const auto add = [&](const std::string& name) {
    program.files.push_back({name, readFileWithin(folder, name)});
    checkSize(program);
  };
  std::ranges::for_each(names, add);
  for (std::size_t index = 0; index < program.files.size(); ++index) {
    for (const std::vector<fs::path>& places : includedBy(program.files[index], program.includeFolders)) {
      const auto found = std::ranges::find_if(places, [&](const fs::path& place) {
        std::error_code absent;
        return isKnown(place) || (is_regular_file(folder / place, absent) && liesWithin(folder / place, folder));
      });
      if (found != places.end() && !isKnown(*found)) add(*found);
    }
  }
}

void attachInputFiles(Experiment& experiment, std::set<std::string>& attached) {
  const auto read = [&](const std::string& path) {
    attached.insert(path);
    if (isMatrixMarketFile(path)) return asTable(readMatrixMarket(path));
    // Where a tensor's shape is given, it is the other engine that compares the two.
    return readArrayFile(path, givesShape(experiment, path) ? ShapeCheck() : [](const auto&) {});
  };
  forEachFileFill(experiment, [&](Fill& fill) {
    if (!fill.contents) fill.contents = read(fill.path);
  });
  forEachSpecPath(experiment, [&](std::string& path) { experiment.kernel().files.emplace(path, read(path)); });
  if (experiment.is<UserProgram>() && !experiment.program().confined) attachHeaders(experiment.program());
}

void detachInputFiles(Experiment& experiment, const std::set<std::string>& attached) {
  forEachFileFill(experiment, [&](Fill& fill) {
    if (attached.contains(fill.path)) fill.contents.reset();
  });
  if (experiment.is<UserKernel>()) {
    std::erase_if(experiment.kernel().files, [&](const auto& file) { return attached.contains(file.first); });
  }
}

}  // namespace warpglass
