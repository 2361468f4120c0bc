#include <fmt/core.h>

#include <set>
#include <sstream>

#include "compiler/back_ends.h"
#include "compiler/cuda12.h"
#include "compiler/host_compiler.h"
#include "compiler/source_text.h"
#include "compiler/toolkit.h"
#include "core/packing.h"
#include "core/process.h"
#include "core/sandbox.h"
#include "core/strings.h"
#include "core/work_folder.h"
#include "ptx/outline.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

/// nvcc does not tell an instance's lowered name, but the PTX has it as this variable's value.
constexpr std::string_view kEntryVariable = "__warpglassEntry";

Text whyNvccCannotRun() {
  const Text cause = findNvcc() ? HostCompiler::find().whyNone : whyNoNvcc();
  return cause.empty() ? cause : say("%1 A kernel and its device functions alone need no nvcc.", cause);
}

/// nvcc passes its arguments through a shell, so none of the user's words are among them. Folders go by links.
using FolderLinks = std::vector<std::pair<std::string, fs::path>>;

FolderLinks linksFor(const CompileJob& job) {
  FolderLinks links;
  if (!job.ownFolder.empty()) links.emplace_back("beside", job.ownFolder);
  for (const fs::path& folder : job.includeFolders) links.emplace_back(fmt::format("folder{}", links.size()), folder);
  return links;
}

std::vector<std::string> nvccCommandFor(const CompileJob& job) {
  std::vector<std::string> command = commonArguments(job.options);
  command.insert(command.begin(), *findNvcc());
  for (const auto& [link, folder] : linksFor(job)) {
    if (link == "beside") {
      command.emplace_back("-Xcompiler=-iquote,beside,-idirafter,beside");
    } else {
      command.push_back("-I" + link);
    }
  }
  command.insert(command.end(), {job.options.build == Build::Debug ? "--ptx" : "--cubin", "--keep", "--pre-include",
                                 std::string(kCuda12HeaderName), "--pre-include", std::string(kPreludeName),
                                 std::string(kCompiledFileName)});
  return command;
}

/// From the preprocessor's marks, `# 1 "folder1/a.h" 1`. With them come the places where a new header would be found
/// first.
std::vector<fs::path> filesSought(std::string_view preprocessed, const FolderLinks& links) {
  std::set<fs::path> files;
  for (const std::string_view line : splitAt(preprocessed, '\n')) {
    if (!line.starts_with("# 1 \"")) continue;
    const std::string_view path = between(line, "\"", "\"");
    const auto link = std::ranges::find(links, before(path, "/"), &FolderLinks::value_type::first);
    if (path.starts_with('/')) files.emplace(path);
    const fs::path name = link != links.end() ? fs::path(after(path, "/")) : fs::path(path).filename();
    for (const auto& each : links) files.insert(each.second / name);
  }
  return {files.begin(), files.end()};
}

/// The links go with the work folder, and findings are to name the user's headers where they lie.
void nameRealFolders(std::string& text, const fs::path& workFolder, const FolderLinks& links) {
  for (const auto& [link, folder] : links) {
    const std::string linked = '"' + (workFolder / link / "").string();
    std::ostringstream quoted;
    quoted << folder / "";
    const std::string real = quoted.str().substr(0, quoted.str().size() - 1);
    for (std::size_t at = 0; (at = text.find(linked, at)) != std::string::npos; at += real.size()) {
      text.replace(at, linked.size(), real);
    }
  }
}

std::string loweredEntryIn(std::string_view text) {
  for (const ptx::Variable& variable : ptx::outline(text).variables) {
    if (variable.name == kEntryVariable && !variable.initialiser.empty())
      return std::string(variable.initialiser[0].name);
  }
  return {};
}

Sandbox sandboxFor(const CompileJob& job, const WorkFolder& folder) {
  Sandbox sandbox{.readable = job.includeFolders, .writable = {folder.path()}};
  std::error_code ignored;
  const fs::path nvcc = findNvcc().value_or("");
  for (const fs::path& program : std::set{nvcc, fs::canonical(nvcc, ignored)}) {
    for (const char* part : {"bin", "include", "lib", "nvvm", "targets"}) {
      sandbox.readable.push_back(program.parent_path().parent_path() / part);
    }
  }
  return sandbox;
}

CompilerOutput runNvcc(const CompileJob& job, const ProcessLimits& limits, const std::stop_token& stop) {
  const Provenance::Time begun = Provenance::Time::clock::now();
  const WorkFolder folder;
  std::string text = job.text;
  if (!job.instantiation.empty()) {
    text += fmt::format("\n\n#line 1 \"{}\"\n__device__ void* {} = (void*){};\n", kInstantiationFileName,
                        kEntryVariable, job.instantiation);
  }
  folder.write(kCompiledFileName, text);
  folder.write(kCuda12HeaderName, cuda12Header());
  folder.write(kPreludeName, job.prelude);
  const FolderLinks links = linksFor(job);
  std::error_code ignored;
  for (const auto& [link, target] : links) fs::create_directory_symlink(target, folder.path() / link, ignored);

  const ProcessOptions options{.command = nvccCommandFor(job),
                               .variables = HostCompiler::find().addedTo({{"TMPDIR", folder.path()}, {"LC_ALL", "C"}}),
                               .folder = folder.path(),
                               .limits = limits,
                               .scratch = folder.path()};
  FinishedProcess nvcc = runToEnd(job.confined ? sandboxFor(job, folder).confine(options) : options, stop);
  if (nvcc.ending.cause != Ending::Cause::Exit) throw refusalOf(nvcc.ending, limits);
  const auto product = [&](const char* extension) {
    return folder.read(fs::path(kCompiledFileName).replace_extension(extension));
  };
  CompilerOutput output{nvcc.ending.succeeded(), std::move(nvcc.output), product("ptx"), product("cubin")};
  nameRealFolders(output.ptx, fs::canonical(folder.path(), ignored), links);
  if (output.succeeded && !job.instantiation.empty()) output.loweredInstantiation = loweredEntryIn(output.ptx);
  if (const std::string preprocessed = product("cpp1.ii"); !preprocessed.empty()) {
    output.hasMain = declaresMain(codeOf(preprocessed));
    output.headers = Provenance::of(filesSought(preprocessed, links), begun);
  }
  return output;
}

}  // namespace

bool canRunNvcc() { return whyNvccCannotRun().empty(); }

CompilerOutput compileWithNvcc(const CompileJob& job, const std::stop_token& stop, const ProcessLimits& limits) {
  if (Text reason = whyNvccCannotRun(); !reason.empty()) throw Refusal(std::move(reason), Culprit::Kernel);
  std::vector<std::string> key{
      "nvcc 1", nvccIdentity(),   packed(nvccCommandFor(job)), std::string(cuda12Header()), job.prelude,
      job.text, job.instantiation};
  for (const auto& [link, folder] : linksFor(job)) key.push_back(folder);
  if (job.confined) key.emplace_back("confined");
  // nvcc also fails when the disk is full.
  return fromDiskOr(key, false, [&] { return runNvcc(job, limits, stop); });
}

Component nvccComponent() {
  Component component{"nvcc", canRunNvcc(), {}, say("Whole programs, with main and host headers."), whyNvccCannotRun()};
  if (component.found) component.version = between(runToEnd({{*findNvcc(), "--version"}}, {}).output, "release ", ",");
  return component;
}

}  // namespace warpglass
