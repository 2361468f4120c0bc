#include "warpglass/fetch.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/utsname.h>

#include <cstdlib>
#include <sstream>

#include "compiler/back_ends.h"
#include "compiler/host_compiler.h"
#include "compiler/machine_code.h"
#include "compiler/toolkit.h"
#include "core/descriptor.h"
#include "core/sandbox.h"
#include "core/strings.h"
#include "fetch/conda_package.h"
#include "fetch/download.h"

namespace warpglass {

std::string_view compilerPackages();

namespace {

namespace fs = std::filesystem;

/// A folder beside the one to be, where the work is done. What a killed fetch left of it goes with the next.
class Staging {
 public:
  explicit Staging(const fs::path& destination) {
    fs::create_directories(destination.parent_path());
    destination_ = fs::canonical(destination.parent_path()) / destination.filename();
    folder_ = destination_.string() + ".partial";
    lock_ = FileDescriptor(::open(destination_.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (::flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
      throw Refusal(say("Another Warpglass is fetching the compiler. Wait until it has finished."));
    }
    fs::remove_all(folder_);
    fs::create_directories(unpacked());
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  const fs::path& folder() const { return folder_; }
  fs::path unpacked() const { return folder_ / "unpacked"; }

  void install() const {
    // Or a power cut could leave the name with files that are not whole.
    ::syncfs(lock_.number());
    if (fs::exists(fs::symlink_status(destination_))) fs::rename(destination_, folder_ / "replaced");
    fs::rename(unpacked(), destination_);
  }

 private:
  fs::path destination_, folder_;
  FileDescriptor lock_;
};

void fetchInto(const Staging& staging, const Download& download, const Context& context) {
  const auto allBytes = static_cast<double>(download.bytes());
  std::int64_t earlierBytes = 0;
  for (const Download::Package& package : download.packages) {
    const fs::path file = staging.folder() / fs::path(package.path).filename();
    downloadVerified(download.channel, package, file, [&](std::int64_t bytes) {
      context.throwIfStopped();
      const auto done = static_cast<double>(earlierBytes + bytes);
      context.report({Phase::Connect, done / allBytes, say("Fetched %1 of %2", byteSize(done), byteSize(allBytes))});
    });
    unpackCondaPackage(file, staging.unpacked(), context);
    fs::remove(file);
    earlierBytes += package.bytes;
  }
}

}  // namespace

bool canCompileKernels() { return nvrtcComponent().found; }

Shortfall findShortfall() {
  Shortfall shortfall;
  if (!canCompileKernels()) {
    shortfall.compiler = Shortfall::Compiler::Missing;
  } else if (!headersComponent().found || !findNvcc() || !disassemblerComponent().found) {
    shortfall.compiler = Shortfall::Compiler::Partial;
  }
  if (const Text cause = HostCompiler::find().whyNone; !cause.empty()) {
    shortfall.fromSystem.push_back(say("%1 Whole programs need that; single kernels and estimates do not.", cause));
  }
  if (const Text cause = Sandbox::whyUnavailable(); !cause.empty()) {
    shortfall.fromSystem.push_back(say("Programs that are not your own cannot be confined here. %1", cause));
  }
  return shortfall;
}

std::int64_t Download::bytes() const {
  std::int64_t sum = 0;
  for (const Package& package : packages) sum += package.bytes;
  return sum;
}

Text Download::offer() const {
  // A mirror's address may hold a password.
  const std::string_view address = contains(channel, "@") ? after(channel, "@") : channel;
  return say(
      "Warpglass compiles with NVIDIA's compiler, which it does not come with. It can fetch %1 from %2 into %3. That "
      "needs no GPU and no administrator. NVIDIA's licence applies: https://docs.nvidia.com/cuda/eula",
      byteSize(static_cast<double>(bytes())), address, folder.string());
}

Download compilerDownload() {
  if (utsname system{}; ::uname(&system) != 0 || std::string_view(system.machine) != "x86_64") {
    throw Refusal(say("The compiler is fetched only for x86-64. Install the CUDA Toolkit %1.", toolkitMajor()));
  }
  const char* mirror = std::getenv("WARPGLASS_MIRROR");
  Download download{.channel = mirror && *mirror ? mirror : "https://conda.anaconda.org/conda-forge",
                    .folder = fetchedToolkitFolder()};
  if (download.folder.empty()) throw Refusal(say("The compiler needs a folder to stay in. Set HOME or XDG_DATA_HOME."));
  if (download.channel.ends_with('/')) download.channel.pop_back();
  std::istringstream list{std::string(after(compilerPackages(), "\n"))};
  for (Download::Package package; list >> package.path >> package.bytes >> package.sha256;) {
    download.packages.push_back(package);
  }
  return download;
}

void fetch(const Download& download, const Context& context) {
  try {
    const Staging staging(download.folder);
    fetchInto(staging, download, context);
    context.throwIfStopped();
    staging.install();
  } catch (const fs::filesystem_error& error) {
    throw Refusal(say("Cannot install in %1: %2.", download.folder.string(), error.code().message()));
  }
}

}  // namespace warpglass
