#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <fstream>
#include <sstream>

#include "compiler/back_ends.h"
#include "compiler/toolkit.h"
#include "core/strings.h"

namespace warpglass {
namespace {

namespace fs = std::filesystem;

/// A private folder that goes, with all that is in it, when this does.
class WorkFolder {
 public:
  WorkFolder() {
    std::error_code ignored;
    const fs::path parent = fs::temp_directory_path(ignored);
    std::string name = ((parent.empty() ? "/tmp" : parent) / "warpglass-XXXXXX").string();
    if (!mkdtemp(name.data()))
      throw Refusal(say("Cannot make the folder %1 for nvcc: %2.", name, std::strerror(errno)));
    path_ = name;
  }
  WorkFolder(const WorkFolder&) = delete;
  WorkFolder& operator=(const WorkFolder&) = delete;
  ~WorkFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  const fs::path& path() const { return path_; }

  void write(std::string_view name, std::string_view text) const {
    std::ofstream file(path_ / name, std::ios::binary);
    if (!(file << text).flush()) {
      throw Refusal(say("Cannot write %1 for nvcc: %2.", (path_ / name).string(), std::strerror(errno)));
    }
  }

  std::string read(const fs::path& name) const {
    std::ostringstream text;
    text << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return std::move(text).str();
  }

 private:
  fs::path path_;
};

constexpr const char* kLogName = "log.txt";

/// Starts it in a process group of its own, so that its helpers can be ended with it.
pid_t start(const fs::path& program, std::vector<std::string> arguments, const WorkFolder& folder) {
  arguments.insert(arguments.begin(), program.string());
  std::vector<char*> pointers;
  pointers.reserve(arguments.size() + 1);
  for (std::string& argument : arguments) pointers.push_back(argument.data());
  pointers.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, kLogName, O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t child = 0;
  const int error = posix_spawn(&child, program.c_str(), &actions, &attributes, pointers.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw Refusal(say("Cannot start %1: %2.", program.string(), std::strerror(error)));
  return child;
}

bool succeeds(pid_t child, const std::stop_token& stop) {
  siginfo_t ending{};
  {
    // The child is reaped only after this is gone, so its number cannot yet be another's.
    const std::stop_callback killer(stop, [child] { kill(-child, SIGKILL); });
    while (waitid(P_PID, child, &ending, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
  }
  waitpid(child, nullptr, 0);
  if (stop.stop_requested()) throw Stopped();
  return ending.si_code == CLD_EXITED && ending.si_status == 0;
}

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
  CompilerOutput output{.succeeded = succeeds(start(*findNvcc(), std::move(arguments), folder), stop)};
  output.log = folder.read(kLogName);
  output.ptx = folder.read(fs::path(kCompiledFileName).replace_extension("ptx"));
  const std::string cubin = folder.read(fs::path(kCompiledFileName).replace_extension("cubin"));
  const auto bytes = std::as_bytes(std::span(cubin));
  output.machineCode.assign(bytes.begin(), bytes.end());
  return output;
}

Component nvccComponent() {
  Component component{"nvcc", canRunNvcc(), {}, say("Whole programs, with main and host headers."), whyNvccCannotRun()};
  if (component.found) {
    const WorkFolder folder;
    if (succeeds(start(*findNvcc(), {"--version"}, folder), {})) {
      component.version = between(folder.read(kLogName), "release ", ",");
    }
  }
  return component;
}

}  // namespace warpglass
