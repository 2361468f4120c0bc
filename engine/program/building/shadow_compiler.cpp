// The shadow toolkit's nvcc. It does what it is told, but for the simulator's card, and it leaves in each object the
// debug PTX and the sources, which the linker then carries into the program.
#include <fmt/core.h>

#include <cstdio>

#include "core/strings.h"
#include "core/work_folder.h"
#include "program/building/built_program.h"
#include "program/building/nvcc_command.h"
#include "program/building/shadow_toolkit.h"
#include "warpglass/program_files.h"

namespace warpglass::program {
namespace {

/// The source, and the headers that gave the unit code.
std::vector<OwnFile> filesNamedBy(const std::string& source, const CompiledUnit& unit) {
  std::vector<fs::path> paths{fs::absolute(source).lexically_normal()};
  for (const std::string_view ptx : {std::string_view(unit.ptx), std::string_view(unit.record.debugPtx)}) {
    for (std::string_view rest = ptx; !(rest = after(rest, "\n\t.file\t")).empty();) {
      fs::path path = fs::absolute(between(rest, "\"", "\"")).lexically_normal();
      if (std::ranges::count(paths, path) == 0) paths.push_back(std::move(path));
    }
  }
  std::vector<OwnFile> files;
  for (const fs::path& path : paths) {
    if (std::optional<std::string> text = readOwnFile(path)) files.push_back({path, {path, std::move(*text)}});
  }
  return files;
}

class ShadowCompiler {
 public:
  ShadowCompiler(fs::path shadow, const Words& arguments)
      : shadow_(std::move(shadow)),
        given_(arguments),
        kept_(given_.without({"-arch", "-code", "-gencode", "-dlto", "-lto", "-compress-mode", "-Xfatbin", "-keep",
                              "-keep-dir", "-save-temps"})) {}

  int run() const {
    if (given_.inputs().empty()) return pass(given_.options());
    const bool makesNoObject = given_.has(
        {"-cuda", "-cubin", "-fatbin", "-ptx", "-optix-ir", "-ltoir", "-E", "-M", "-MM", "-dryrun", "-clean"});
    if (makesNoObject) {
      const std::string card = "-arch=sm_" + given_.architecture();
      return pass(given_.without({"-arch", "-code", "-gencode"}).options() + Words{card} + given_.inputs());
    }

    const bool onlyCompiles = given_.has({"-c", "-dc", "-dw"});
    if (onlyCompiles && given_.has({"-o"}) && given_.inputs().size() > 1) {
      return pass(given_.options() + given_.inputs());  // For nvcc to refuse.
    }
    Words rest;
    for (const std::string& input : given_.inputs()) {
      if (!given_.isCudaFile(input)) {
        rest.push_back(input);
        continue;
      }
      const fs::path scratch = folder_.path() / std::to_string(&input - given_.inputs().data());
      const fs::path name = fs::path(input).filename().replace_extension("o");
      const fs::path object = onlyCompiles ? objectAskedFor(name) : scratch / name;
      if (const int status = compile(input, object, scratch); status != 0) return status;
      if (!onlyCompiles) rest.push_back(object);
    }
    return rest.empty() ? 0 : finish(rest, onlyCompiles);
  }

 private:
  Words target() const {
    const std::string ptx = given_.architecture();
    return {fmt::format("-gencode=arch=compute_{0},code=[sm_{1},compute_{0}]", ptx, ptx == "90a" ? ptx : "90")};
  }

  fs::path objectAskedFor(const fs::path& usual) const {
    if (const auto named = given_.valueOf("-o")) return *named;
    return given_.valueOf("-odir").value_or("") / usual;
  }

  ProcessOptions nvcc(const Words& arguments) const {
    // Its headers come first, even where the real toolkit's are named.
    return {.command = Words{shadow_ / kRealCompiler, "-I", shadow_ / "include"} + arguments,
            .scratch = folder_.path()};
  }

  static int statusOf(const Ending& ending) { return ending.cause == Ending::Cause::Exit ? ending.number : 1; }

  int pass(const Words& arguments) const {
    ProcessOptions options = nvcc(arguments);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) options.descriptors[stream] = stream;
    options.sharesTerminal = true;
    return statusOf(Process(options).wait({}));
  }

  int compile(const std::string& source, const fs::path& object, const fs::path& scratch) const {
    const NvccCommand::Names forObject{"-MD", "-MMD", "-MF", "-MT", "-MP", "-v", "-time", "-res-usage"};
    // The first two undo what CUDA 13 changed about kernels that are used across files and libraries.
    Words arguments{"-static-global-template-stub=false", "-device-entity-has-hidden-visibility=false", source};
    const NvccCommand options =
        kept_.without({"-c", "-dc", "-dw", "-dlink", "-link", "-lib", "-run", "-r", "-o", "-odir", "-G", "-g", "-dopt",
                       "-lineinfo", "-no-compress", "-src-in-ptx"});
    if (options.has({"-static-global-template-stub", "-device-entity-has-hidden-visibility"})) arguments = {source};
    arguments += options.without(forObject).options() + target();
    if (given_.has({"-dc"}) && !given_.has({"-rdc"})) arguments.emplace_back("-rdc=true");

    CompiledUnit unit = compileCudaUnit({.runNvcc = [&](const Words& words) { return runToEnd(nvcc(words), {}); },
                                         .arguments = arguments,
                                         .objectArguments = options.only(forObject).options() + Words{"-o", object},
                                         .scratch = scratch});
    print(unit.record.log);
    if (!unit.ending.succeeded()) return statusOf(unit.ending);

    unit.record.files = filesNamedBy(source, unit);
    folder_.write("record", packedRecord(unit.record));
    const std::string section = fmt::format("{}={}", kRecordSection, (folder_.path() / "record").string());
    const FinishedProcess added =
        runToEnd({.command = {"objcopy", "--add-section", section, fs::absolute(object)}}, {});
    print(added.output);
    return statusOf(added.ending);
  }

  /// Without the assembler's figures, unless they were asked for.
  void print(std::string_view log) const {
    const bool wantsFigures = given_.has({"-res-usage", "-Xptxas"});
    for (const std::string_view line : splitAt(log, '\n')) {
      const bool isFigure = line.starts_with("ptxas info") || contains(line, " bytes stack frame, ");
      if (!line.empty() && (wantsFigures || !isFigure)) fmt::print(stderr, "{}\n", line);
    }
  }

  /// Compiles the host's files, and links.
  int finish(const Words& inputs, bool onlyCompiles) const {
    NvccCommand options = kept_.without({"-G", "-g"});
    if (given_.valueOf("-x") == "cu") options = options.without({"-x"});
    // nvlink would warn that it is no archive.
    if (given_.has({"-dlink"})) options = options.without({"-lcudart_static"});
    Words arguments = options.options() + target() + hostOptions() + inputs;
    if (!onlyCompiles && !given_.has({"-lib", "-dlink", "-r"})) {
      arguments += {"-Xlinker", fmt::format("-rpath=\"{}\"", (shadow_ / kShadowLibraries).string())};
    }
    return pass(arguments);
  }

  const fs::path shadow_;
  const NvccCommand given_, kept_;
  const WorkFolder folder_;
};

}  // namespace
}  // namespace warpglass::program

int warpglass::runShadowCompiler(const std::vector<std::string>& arguments) {
  if (arguments.empty())
    throw Refusal(say("This is the nvcc of warpglass-cli build, which starts it when it is needed."));
  return program::ShadowCompiler(arguments.front(), {arguments.begin() + 1, arguments.end()}).run();
}
