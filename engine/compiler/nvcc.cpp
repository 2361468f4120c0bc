#include <fmt/core.h>

#include "compiler/back_ends.h"
#include "compiler/toolkit.h"
#include "core/process.h"
#include "core/strings.h"
#include "core/work_folder.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

Text whyNvccCannotRun() {
  if (!findNvcc()) {
    return say(
        "nvcc, which compiles text with host code in it, was not found. Keep only the kernel and its device "
        "functions, or install the CUDA Toolkit 13 (or conda-forge's cuda-nvcc-impl with cuda-version=13.0) "
        "and set CUDA_HOME to its folder.");
  }
  if (!findOnPath("g++")) {
    return say(
        "nvcc, which compiles text with host code in it, needs g++. Install g++, or keep only the kernel and "
        "its device functions.");
  }
  return {};
}

}  // namespace

bool canRunNvcc() { return whyNvccCannotRun().empty(); }

CompilerOutput compileWithNvcc(const CompileJob& job, const std::stop_token& stop) {
  if (Text reason = whyNvccCannotRun(); !reason.empty()) throw Refusal(std::move(reason), Culprit::Kernel);

  // nvcc passes its arguments through a shell, so none of the user's words are among them.
  const WorkFolder folder;
  std::string text = job.text;
  if (!job.instantiation.empty()) {
    text +=
        fmt::format("\n#line 1 \"{}\"\nvoid* warpglassEntry = (void*){};\n", kInstantiationFileName, job.instantiation);
  }
  folder.write(kCompiledFileName, text);
  folder.write(kPreludeName, job.prelude);
  std::error_code ignored;
  if (!job.headerFolder.empty()) fs::create_directory_symlink(job.headerFolder, folder.path() / "headers", ignored);

  std::vector<std::string> arguments = commonArguments(job.options);
  arguments.insert(arguments.end(), {job.options.build == Build::Debug ? "--ptx" : "--cubin", "--keep", "-Iheaders",
                                     "--pre-include", std::string(kPreludeName), std::string(kCompiledFileName)});
  // CUDA 13 dropped this name, which many a course's programs still have in their host code.
  arguments.emplace_back("-DcudaThreadSynchronize=cudaDeviceSynchronize");
  arguments.insert(arguments.begin(), *findNvcc());
  const FinishedProcess nvcc = runToEnd({.command = arguments,
                                         .variables = {{"TMPDIR", folder.path()}},
                                         .folder = folder.path(),
                                         .scratch = folder.path()},
                                        stop);
  CompilerOutput output{.succeeded = nvcc.ending.succeeded(), .log = nvcc.output};
  output.ptx = folder.read(fs::path(kCompiledFileName).replace_extension("ptx"));
  const std::string cubin = folder.read(fs::path(kCompiledFileName).replace_extension("cubin"));
  const auto bytes = std::as_bytes(std::span(cubin));
  output.machineCode.assign(bytes.begin(), bytes.end());
  return output;
}

Component nvccComponent() {
  Component component{"nvcc", canRunNvcc(), {}, say("Whole programs, with main and host headers."), whyNvccCannotRun()};
  if (component.found) component.version = between(runToEnd({{*findNvcc(), "--version"}}, {}).output, "release ", ",");
  return component;
}

}  // namespace warpglass
