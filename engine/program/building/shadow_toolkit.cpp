// A folder that looks like a CUDA toolkit to make and CMake. Its nvcc is ours, and its libraries are the stand-in.
#include "program/building/shadow_toolkit.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstdlib>
#include <set>

#include "compiler/cuda12.h"
#include "compiler/toolkit.h"
#include "core/disk_cache.h"
#include "core/packing.h"
#include "core/process.h"
#include "core/sandbox.h"
#include "core/strings.h"
#include "program/building/library_stubs.h"
#include "program/building/tools.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/program_files.h"

namespace warpglass::program {
namespace {

constexpr const char* kShadowVariable = "WARPGLASS_SHADOW";

/// For CMAKE_CUDA_ARCHITECTURES=native, which CMake refuses when its own probe finds no GPU.
constexpr const char* kToolchainFile = "toolchain.cmake";
constexpr std::string_view kToolchain = "set(CMAKE_CUDA_ARCHITECTURES_NATIVE 90-real)\n";

constexpr std::string_view kProfile = R"(TOP = $(_HERE_)/..
CICC_PATH = $(TOP)/nvvm/bin
NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
PATH += $(CICC_PATH):$(_HERE_):
INCLUDES += "-I$(TOP)/include" $(_SPACE_)
SYSTEM_INCLUDES += "-isystem" "$(TOP)/include/cccl" $(_SPACE_)
LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib64"
)";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

class ShadowToolkit {
 public:
  /// Build folders remember its path, so that stays the same for one Warpglass and one toolkit.
  explicit ShadowToolkit(const Words& compiler) : compiler_(compiler) {
    const fs::path caches = DiskCache::ofUser().folder();
    if (caches.empty()) throw Refusal(say("The shadow toolkit needs a folder to stay in. Set HOME or XDG_CACHE_HOME."));
    folder_ = caches / ("toolkit-" + digestOf(packed(compiler + Words{real_.root})).substr(0, 8));
  }

  const fs::path& folder() const { return folder_; }

  void bringUpToDate() const {
    fs::create_directories(folder_);
    const FileDescriptor lock(::open(folder_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    TEMP_FAILURE_RETRY(::flock(lock.number(), LOCK_EX));
    Words stamps{nvccIdentity(), identityOf(compiler_.front()), identityOf(standIn_)};
    for (const fs::path& library : findNvidiaLibraries()) stamps.push_back(identityOf(library));
    const fs::path stamp = folder_ / "made-from";
    if (fs::exists(stamp) && readFile(stamp, kMaxSourceBytes) == packed(stamps)) return;
    makePrograms();
    makeHeaders();
    makeLibraries();
    writeFile(stamp, {packed(stamps)});
  }

  /// Makefiles name /usr/local/cuda/bin/nvcc and its libraries outright. For the length of the command, and for it
  /// alone, those files are ours.
  Words coverRealToolkits() const {
    Words words{"bwrap", "--dev-bind", "/", "/"};
    std::set<fs::path> covered;
    const auto cover = [&](const fs::path& theirs, const fs::path& ours) {
      std::error_code missing;
      const fs::path file = fs::canonical(theirs, missing);
      if (!missing && covered.insert(file).second) words += {"--ro-bind", ours, file};
    };
    for (const fs::path& root : toolkitRoots()) {
      cover(root / "bin/nvcc", folder_ / "bin/nvcc");
      for (const fs::directory_entry& library : fs::directory_iterator(libraries())) {
        if (library.is_symlink() || !library.is_regular_file()) continue;
        for (const char* place : {"lib64", "lib", "lib64/stubs", "lib/stubs"}) {
          cover(root / place / library.path().filename(), library);
        }
      }
    }
    return words + Words{"--"};
  }

  fs::path libraries() const { return folder_ / kShadowLibraries; }

 private:
  /// What is right already is left alone, so that make does not start again.
  static void link(const fs::path& name, const fs::path& target) {
    std::error_code missing;
    if (!fs::exists(name.parent_path() / target) || fs::read_symlink(name, missing) == target) return;
    fs::remove(name);
    fs::create_symlink(target, name);
  }

  static void write(const fs::path& file, std::string_view bytes) {
    if (fs::is_symlink(file)) fs::remove(file);
    if (!fs::exists(file) || readFile(file, kMaxProgramBytes) != bytes) writeFile(file, {bytes});
  }

  static void writeScript(const fs::path& file, const Words& command) {
    write(file, fmt::format("#!/bin/sh\nexec {} \"$@\"\n", joinCommand(command)));
    fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
  }

  void makePrograms() const {
    const fs::path programs = folder_ / "bin", real = fs::canonical(real_.nvcc).parent_path();
    fs::create_directories(programs);
    for (const char* name : {"bin2c", "crt", "cudafe++", "cuobjdump", "fatbinary", "nvdisasm", "nvlink", "ptxas"}) {
      link(programs / name, fs::exists(real / name) ? real / name : real_.root / "bin" / name);
    }
    link(folder_ / "nvvm", real_.root / "nvvm");
    // A copy, since the original is covered while a command runs.
    fs::remove(folder_ / kRealCompiler);
    fs::copy_file(real_.nvcc, folder_ / kRealCompiler);
    write(programs / "nvcc.profile", kProfile);
    writeScript(programs / "nvcc", compiler_ + Words{folder_});
    write(folder_ / kToolchainFile, kToolchain);
    // With -g, for the lines of host files that a build gives to its own compiler. ccache would find these, and loop.
    for (const char* name : {"cc", "gcc", "c++", "g++"}) {
      const fs::path& older = contains(name, "++") ? real_.host.forCpp : real_.host.forC;
      const auto host = fs::is_regular_file(older) ? older : findOnPath(name);
      if (!host || host->parent_path() == programs) continue;
      if (fs::canonical(*host).filename() == "ccache") {
        fs::remove(programs / name);
      } else {
        writeScript(programs / name, {*host, "-g"});
      }
    }
  }

  void makeHeaders() const {
    const fs::path headers = folder_ / "include";
    fs::create_directories(headers);
    for (const fs::directory_entry& entry : fs::directory_iterator(real_.headers)) {
      if (entry.path().filename() != "cuda_runtime.h") link(headers / entry.path().filename(), entry);
    }
    // conda keeps cuDNN's apart from the rest.
    std::error_code missing;
    for (const fs::directory_entry& entry : fs::directory_iterator(real_.root / "include", missing)) {
      if (entry.path().filename().native().starts_with("cudnn")) link(headers / entry.path().filename(), entry);
    }
    write(headers / "cuda_runtime.h", real_.runtimeHeader());
    write(headers / kCuda12HeaderName, cuda12Header());
  }

  /// Each is a linker's script, which any linker takes in a library's place.
  void makeLibraries() const {
    fs::create_directories(libraries());
    link(folder_ / "lib", kShadowLibraries);
    link(libraries() / "stubs", ".");
    link(libraries() / kStandInFile, standIn_);
    if (const auto deviceRuntime = findToolkitLibrary("libcudadevrt.a"))
      link(libraries() / "libcudadevrt.a", *deviceRuntime);

    const fs::path stubs = folder_ / "stubs.a";
    write(folder_ / "stubs.o", libraryStubs({}));
    const FinishedProcess archiver = runToEnd({.command = {"ar", "rcsD", stubs, folder_ / "stubs.o"}}, {});
    if (!archiver.ending.succeeded()) throw Refusal(say("The compiler failed: %1", trimmed(archiver.output)));
    const std::string script = fmt::format("GROUP(\"{}\" \"{}\")\n", stubs.string(), standIn_.string());
    for (const char* name : kNvidiaLibraries) {
      for (const char* ending : {".so", ".a", "_static.a"})
        write(libraries() / fmt::format("lib{}{}", name, ending), script);
    }
  }

  const Toolkit real_ = Toolkit::find();
  const fs::path standIn_ = findStandIn();
  const Words compiler_;
  fs::path folder_;
};

}  // namespace
}  // namespace warpglass::program

warpglass::ShadowedCommand warpglass::withShadowToolkit(std::vector<std::string> command,
                                                        const std::vector<std::string>& compiler) {
  using namespace program;
  if (!variable(kShadowVariable).empty()) return {std::move(command)};
  const ShadowToolkit shadow(compiler);
  shadow.bringUpToDate();

  const fs::path& root = shadow.folder();
  const std::string& first = command.front();
  if (contains(first, "/") ? !fs::exists(first) : !findOnPath(first) && !fs::exists(root / "bin" / first)) {
    throw Refusal(say("Cannot start %1: %2.", first, systemMessage(ENOENT)));
  }
  const auto ahead = [](const fs::path& folder, const char* name) {
    return variable(name).empty() ? folder.string() : folder.string() + ':' + variable(name);
  };
  std::map<std::string, std::string> variables{{"PATH", ahead(root / "bin", "PATH")},
                                               {"LIBRARY_PATH", ahead(shadow.libraries(), "LIBRARY_PATH")},
                                               // So that a program started by itself can say how to run it.
                                               {"LD_RUN_PATH", ahead(shadow.libraries(), "LD_RUN_PATH")},
                                               {"CUDACXX", root / "bin/nvcc"}};
  for (const char* name : {kShadowVariable, "CUDA_HOME", "CUDA_PATH", "CUDA_ROOT", "CUDAToolkit_ROOT"})
    variables[name] = root;
  if (variable("CMAKE_TOOLCHAIN_FILE").empty()) variables["CMAKE_TOOLCHAIN_FILE"] = root / kToolchainFile;
  if (Sandbox::whyUnavailable().empty()) command = shadow.coverRealToolkits() + command;
  return {std::move(command), std::move(variables)};
}
