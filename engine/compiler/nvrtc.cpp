#include <fmt/core.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <memory>
#include <mutex>

#include "compiler/back_ends.h"
#include "compiler/cuda12.h"
#include "compiler/nvrtc_server/messages.h"
#include "compiler/toolkit.h"
#include "core/process.h"

namespace warpglass {

std::string_view nvrtcServerProgram();

namespace {

/// One process that has NVRTC loaded.
class NvrtcServer {
 public:
  explicit NvrtcServer(std::int64_t memoryBytes)
      : memoryBytes_(memoryBytes), process_(optionsFor(channel_.theirs, memoryBytes)) {
    channel_.theirs = {};
    greeting_ = nvrtc::receive<nvrtc::Greeting>(channel_.ours).value_or(nvrtc::Greeting{});
  }

  const nvrtc::Greeting& greeting() const { return greeting_; }
  std::int64_t memoryBytes() const { return memoryBytes_; }
  bool isAlive() { return !process_.waitFor({}); }

  /// Throws Stopped and Refusal, and is then of no more use.
  nvrtc::Reply ask(const nvrtc::Request& request, const ProcessLimits& limits, const std::stop_token& stop) {
    nvrtc::send(channel_.ours, request);
    if (!answersWithin(limits.seconds, stop)) {
      if (stop.stop_requested()) throw Stopped();
      throw refusalOf({Ending::Cause::Time}, limits);
    }
    if (auto reply = nvrtc::receive<nvrtc::Reply>(channel_.ours)) return std::move(*reply);
    Ending ending = process_.wait(stop);
    if (ending.cause == Ending::Cause::Signal && ending.number == SIGPROF) ending.cause = Ending::Cause::ProcessorTime;
    throw refusalOf(ending, limits);
  }

 private:
  static ProcessOptions optionsFor(const FileDescriptor& socket, std::int64_t memoryBytes) {
    static const FileDescriptor program = memoryFile("warpglass-nvrtc", nvrtcServerProgram());
    constexpr int kProgram = nvrtc::kSocket + 1;
    const std::string library = versionedLibrary("nvrtc");
    return {.command = {fmt::format("/proc/self/fd/{}", kProgram), findToolkitLibrary(library).value_or(library)},
            .folder = "/",  // Where a text without a file looks for its headers.
            .descriptors = {{nvrtc::kSocket, socket.number()}, {kProgram, program.number()}},
            .limits = {.memoryBytes = memoryBytes}};
  }

  bool answersWithin(double seconds, const std::stop_token& stop) const {
    // While somebody types, most compilations are stopped. One that is nearly done is worth less than a warm server.
    constexpr int kGraceMilliseconds = 60;
    const FileDescriptor stopped(::eventfd(0, EFD_CLOEXEC));
    const std::stop_callback waker(stop, [&] { ::eventfd_write(stopped.number(), 1); });
    std::array<pollfd, 2> watched{{{channel_.ours.number(), POLLIN}, {stopped.number(), POLLIN}}};
    TEMP_FAILURE_RETRY(::poll(watched.data(), watched.size(), seconds > 0 ? static_cast<int>(seconds * 1000) : -1));
    return TEMP_FAILURE_RETRY(::poll(watched.data(), 1, kGraceMilliseconds)) > 0;
  }

  std::int64_t memoryBytes_;
  Channel channel_ = openChannel();
  Process process_;
  nvrtc::Greeting greeting_;
};

/// NVRTC's first compilation costs more than its later ones, so servers are kept for the next.
class IdleServers {
 public:
  static IdleServers& all() {
    static IdleServers servers;
    return servers;
  }

  std::unique_ptr<NvrtcServer> take(std::int64_t memoryBytes) {
    for (const std::scoped_lock lock(mutex_); !servers_.empty();) {
      std::unique_ptr<NvrtcServer> server = std::move(servers_.back());
      servers_.pop_back();
      if (server->memoryBytes() == memoryBytes && server->isAlive()) return server;
    }
    return std::make_unique<NvrtcServer>(memoryBytes);
  }

  void keep(std::unique_ptr<NvrtcServer> server) {
    constexpr std::size_t kMostKept = 2;
    const std::scoped_lock lock(mutex_);
    if (servers_.size() < kMostKept) servers_.push_back(std::move(server));
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<NvrtcServer>> servers_;
};

struct InstalledNvrtc {
  std::string version;  ///< Empty if it is missing.
  std::string library, identity;
  std::optional<std::filesystem::path> headers;
};

/// What is missing is looked for again, since it may have been fetched meanwhile.
InstalledNvrtc installedNvrtc() {
  static std::mutex mutex;
  static InstalledNvrtc installed;
  const std::scoped_lock lock(mutex);
  if (installed.version.empty()) {
    std::unique_ptr<NvrtcServer> server = IdleServers::all().take(kNvrtcLimits.memoryBytes);
    installed.version = server->greeting().version;
    installed.library = server->greeting().library;
    installed.identity = identityOf(installed.library);
    if (!installed.version.empty()) IdleServers::all().keep(std::move(server));
  }
  if (!installed.headers) installed.headers = findToolkitHeaders(installed.library);
  return installed;
}

nvrtc::Request requestFor(const CompileJob& job) {
  nvrtc::Request request{job.ownFolder / kCompiledFileName, job.text, job.instantiation, commonArguments(job.options)};
  const auto offer = [&](std::string_view name, std::string_view text) {
    request.headerNames.emplace_back(name);
    request.headerTexts.emplace_back(text);
  };
  for (const StandIn& header : standIns()) offer(header.name, header.text);
  offer(kCuda12HeaderName, cuda12Header());
  offer(kPreludeName, job.prelude);

  std::vector<std::string>& arguments = request.arguments;
  arguments.emplace_back("--no-cache");  // An answer from the driver's cache comes without ptxas's report.
  arguments.emplace_back("--device-int128");
  for (const std::string_view name : {kStandInName, kCuda12HeaderName, kPreludeName}) {
    arguments.push_back(fmt::format("--pre-include={}", name));
  }
  for (const std::filesystem::path& folder : job.includeFolders) arguments.push_back("-I" + folder.string());
  if (const auto headers = installedNvrtc().headers) {
    arguments.push_back("-I" + headers->string());
    arguments.push_back("-I" + (*headers / "cccl").string());
  }
  if (!job.ownFolder.empty()) arguments.push_back("-I" + job.ownFolder.string());
  if (job.confined) {
    request.readable.emplace(job.includeFolders.begin(), job.includeFolders.end());
    if (const auto headers = installedNvrtc().headers) request.readable->push_back(*headers);
  }
  return request;
}

CompilerOutput askServer(nvrtc::Request request, const ProcessLimits& limits, const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
  const Provenance::Time begun = Provenance::Time::clock::now();
  request.processorSeconds = limits.processorSeconds;
  std::unique_ptr<NvrtcServer> server = IdleServers::all().take(limits.memoryBytes);
  nvrtc::Reply reply = server->ask(request, limits, stop);
  std::ranges::replace(reply.log, '\0', '\n');  // Each stage ends its part of the log with a zero.
  const bool succeeded = reply.status == "NVRTC_SUCCESS";
  if (!succeeded && reply.status != "NVRTC_ERROR_COMPILATION") {
    throw Refusal(say("NVRTC failed with %1: %2", reply.status, reply.log));
  }
  if (!reply.hasGrown) IdleServers::all().keep(std::move(server));
  if (stop.stop_requested()) throw Stopped();
  if (reply.ptx.ends_with('\0')) reply.ptx.pop_back();
  return {.succeeded = succeeded,
          .log = std::move(reply.log),
          .ptx = std::move(reply.ptx),
          .machineCode = std::move(reply.machineCode),
          .loweredInstantiation = std::move(reply.loweredInstantiation),
          .headers = Provenance::of({reply.filesSought.begin(), reply.filesSought.end()}, begun)};
}

}  // namespace

CompilerOutput compileWithNvrtc(const CompileJob& job, const std::stop_token& stop, const ProcessLimits& limits) {
  if (installedNvrtc().version.empty()) throw Refusal(nvrtcComponent().remedy);
  const nvrtc::Request request = requestFor(job);
  return fromDiskOr({"nvrtc 1", installedNvrtc().identity, packed(request.items())}, true,
                    [&] { return askServer(request, limits, stop); });
}

std::string nvrtcVersion() { return installedNvrtc().version; }

Component nvrtcComponent() {
  Component component{"NVRTC", !installedNvrtc().version.empty(), installedNvrtc().version,
                      say("Compiling any kernel.")};
  if (!component.found) {
    component.remedy = say("NVRTC, which compiles the kernels, was not found. %1", howToGetCompiler());
  }
  return component;
}

Component headersComponent() {
  Component component{"CUDA headers",
                      installedNvrtc().headers.has_value(),
                      {},
                      say("Kernels with f16, bf16, tensor cores or cooperative groups.")};
  if (!component.found) {
    component.remedy = say("The CUDA headers, such as cuda_fp16.h, were not found. %1", howToGetCompiler());
  }
  return component;
}

}  // namespace warpglass
