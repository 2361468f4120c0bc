// The small program that runs NVRTC, one text after another. NVRTC cannot be stopped or bounded within a process.
#include <dlfcn.h>
#include <nvrtc.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <set>

#include "compiler/nvrtc_server/messages.h"

namespace warpglass::nvrtc {
namespace {

/// NVRTC does not tell which headers it read, or where it looked for them in vain, and it would read any file. So this
/// program stands between it and the C library.
class SoughtFiles {
 public:
  static SoughtFiles& all() {
    static SoughtFiles files;
    return files;
  }

  void begin(const std::optional<std::vector<std::string>>& readable) {
    const std::scoped_lock lock(mutex_);
    paths_.clear();
    readable_ = readable;
  }

  /// False, as for a file that is not there, if it may not be read.
  bool admit(const char* path) {
    const std::scoped_lock lock(mutex_);
    paths_.insert(std::filesystem::path("/") / path);
    if (!readable_) return true;
    std::error_code missing;
    const std::string real = std::filesystem::canonical(path, missing) / "";
    const auto holdsIt = [&](const std::string& folder) {
      const std::string prefix = std::filesystem::canonical(folder, missing) / "";
      return !missing && real.starts_with(prefix);
    };
    if (std::ranges::any_of(*readable_, holdsIt)) return true;
    errno = ENOENT;
    return false;
  }

  std::vector<std::string> paths() {
    const std::scoped_lock lock(mutex_);
    return {paths_.begin(), paths_.end()};
  }

 private:
  std::mutex mutex_;
  std::set<std::string> paths_;
  std::optional<std::vector<std::string>> readable_;
};

struct Library {
  void* handle = nullptr;
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name that is declared.
#define WARPGLASS_IMPORT(name)    \
  decltype(&::nvrtc##name) name = \
      handle ? reinterpret_cast<decltype(&::nvrtc##name)>(dlsym(handle, "nvrtc" #name)) : nullptr
  // NOLINTEND(bugprone-macro-parentheses)
  WARPGLASS_IMPORT(Version);
  WARPGLASS_IMPORT(GetErrorString);
  WARPGLASS_IMPORT(CreateProgram);
  WARPGLASS_IMPORT(DestroyProgram);
  WARPGLASS_IMPORT(AddNameExpression);
  WARPGLASS_IMPORT(GetLoweredName);
  WARPGLASS_IMPORT(CompileProgram);
  WARPGLASS_IMPORT(GetProgramLogSize);
  WARPGLASS_IMPORT(GetProgramLog);
  WARPGLASS_IMPORT(GetPTXSize);
  WARPGLASS_IMPORT(GetPTX);
  WARPGLASS_IMPORT(GetCUBINSize);
  WARPGLASS_IMPORT(GetCUBIN);
#undef WARPGLASS_IMPORT
};

Greeting greetingOf(const Library& api) {
  int major = 0, minor = 0;
  Dl_info where{};
  if (!api.Version || api.Version(&major, &minor) != NVRTC_SUCCESS ||
      dladdr(reinterpret_cast<void*>(api.Version), &where) == 0) {
    return {};
  }
  Greeting greeting{std::to_string(major) + "." + std::to_string(minor), where.dli_fname};
  // NVRTC asks the loader for this by its bare name, which fails outside the loader's own folders.
  dlopen(std::filesystem::path(greeting.library).replace_filename("libnvrtc-builtins.so." + greeting.version).c_str(),
         RTLD_NOW | RTLD_LOCAL);
  return greeting;
}

std::vector<const char*> pointersTo(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers(texts.size());
  std::ranges::transform(texts, pointers.begin(), [](const std::string& text) { return text.c_str(); });
  return pointers;
}

std::string fetch(nvrtcProgram program, decltype(&nvrtcGetPTXSize) getSize, decltype(&nvrtcGetPTX) get) {
  std::size_t size = 0;
  if (getSize(program, &size) != NVRTC_SUCCESS) return {};
  std::string bytes(size, '\0');
  return size > 0 && get(program, bytes.data()) == NVRTC_SUCCESS ? bytes : std::string();
}

void allowProcessor(double seconds) {
  const auto microseconds = static_cast<long>(seconds * 1e6);
  const itimerval once{.it_value = {microseconds / 1'000'000, microseconds % 1'000'000}};
  ::setitimer(ITIMER_PROF, &once, nullptr);
}

bool hasGrown() {
  constexpr long kMostKibibytesKept = 512L << 10;
  rusage usage{};
  return ::getrusage(RUSAGE_SELF, &usage) != 0 || usage.ru_maxrss > kMostKibibytesKept;
}

Reply compile(const Library& api, const Request& request) {
  allowProcessor(request.processorSeconds);
  SoughtFiles::all().begin(request.readable);
  nvrtcProgram program = nullptr;
  nvrtcResult status = api.CreateProgram(
      &program, request.text.c_str(), request.fileName.c_str(), static_cast<int>(request.headerNames.size()),
      pointersTo(request.headerTexts).data(), pointersTo(request.headerNames).data());
  if (status != NVRTC_SUCCESS) return {api.GetErrorString(status)};
  const char* instantiation = request.instantiation.empty() ? nullptr : request.instantiation.c_str();
  if (instantiation) status = api.AddNameExpression(program, instantiation);
  if (status == NVRTC_SUCCESS) {
    status =
        api.CompileProgram(program, static_cast<int>(request.arguments.size()), pointersTo(request.arguments).data());
  }
  Reply reply{.status = api.GetErrorString(status),
              .log = fetch(program, api.GetProgramLogSize, api.GetProgramLog),
              .ptx = fetch(program, api.GetPTXSize, api.GetPTX),
              .filesSought = SoughtFiles::all().paths(),
              .hasGrown = hasGrown()};
  if (status == NVRTC_SUCCESS) {
    reply.machineCode = fetch(program, api.GetCUBINSize, api.GetCUBIN);
    if (const char* lowered = nullptr;
        instantiation && api.GetLoweredName(program, instantiation, &lowered) == NVRTC_SUCCESS) {
      reply.loweredInstantiation = lowered;
    }
  }
  api.DestroyProgram(&program);
  allowProcessor(0);
  return reply;
}

void serve(const char* library) {
  ::prctl(PR_SET_NAME, "warpglass-nvrtc");
  std::signal(SIGPROF, SIG_DFL);
  const FileDescriptor socket(kSocket);
  const Library api{dlopen(library, RTLD_NOW | RTLD_LOCAL)};
  const Greeting greeting = greetingOf(api);
  if (!send(socket, greeting) || greeting.version.empty()) return;
  while (const auto request = receive<Request>(socket)) send(socket, compile(api, *request));
}

}  // namespace
}  // namespace warpglass::nvrtc

// NOLINTBEGIN(bugprone-reserved-identifier): these are the names that NVRTC asks the C library for.
extern "C" int __xstat(int, const char* path, struct stat* status) {
  return warpglass::nvrtc::SoughtFiles::all().admit(path) ? ::stat(path, status) : -1;
}
// NOLINTEND(bugprone-reserved-identifier)

extern "C" std::FILE* fopen(const char* path, const char* mode) {
  return warpglass::nvrtc::SoughtFiles::all().admit(path) ? ::fopen64(path, mode) : nullptr;
}

int main(int count, char** words) {
  if (count == 2) warpglass::nvrtc::serve(words[1]);
}
