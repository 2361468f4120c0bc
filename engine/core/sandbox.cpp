#include "core/sandbox.h"

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>

#include "core/strings.h"

namespace warpglass {
namespace {

/// Not all of /usr: people keep their own work in /usr/src and /usr/local.
constexpr std::array kSystemPaths{
    "/usr/bin",           "/usr/include",      "/usr/lib",      "/usr/lib64", "/usr/libexec",
    "/usr/local/include", "/usr/local/lib",    "/bin",          "/lib",       "/lib64",
    "/etc/ld.so.cache",   "/etc/alternatives", "/etc/localtime"};

ProcessOptions wrapped(const Sandbox& sandbox, ProcessOptions options) {
  std::vector<std::string> words{"bwrap",         "--unshare-all", "--unshare-user",   "--disable-userns",
                                 "--new-session", "--clearenv",    "--die-with-parent"};
  const auto add = [&](std::initializer_list<std::string> more) { words.insert(words.end(), more); };
  add({"--cap-drop", "ALL", "--hostname", "warpglass", "--proc", "/proc", "--dev", "/dev"});
  for (const char* path : kSystemPaths) add({"--ro-bind-try", path, path});
  const std::string scratchBytes = std::to_string(Sandbox::kScratchBytes);
  add({"--size", scratchBytes, "--tmpfs", "/tmp"});
  if (!sandbox.scratch.empty()) add({"--size", scratchBytes, "--tmpfs", sandbox.scratch});
  for (const auto& path : sandbox.readable) add({"--ro-bind-try", path, path});
  for (const auto& path : sandbox.writable) add({"--bind-try", path, path});
  for (const auto& path : sandbox.devices) add({"--dev-bind-try", path, path});
  const std::string folder = options.folder.empty() ? "/tmp" : options.folder.string();
  add({"--dir", folder, "--chdir", folder, "--remount-ro", "/dev", "--remount-ro", "/"});

  options.variables.insert({{"PATH", "/usr/bin:/bin"}, {"HOME", "/tmp"}});
  for (const auto& [name, value] : options.variables) add({"--setenv", name, value});
  words.emplace_back("--");
  options.command.insert(options.command.begin(), words.begin(), words.end());
  // bubblewrap stays as the first process inside, where /proc would show the environment that it was started with.
  const char* const path = std::getenv("PATH");
  options.variables = {{"PATH", path ? path : "/usr/bin:/bin"}};
  options.inheritsVariables = false;
  options.folder = "/";
  return options;
}

}  // namespace

Text Sandbox::whyUnavailable() {
  static std::atomic<bool> works = false;
  if (works) return {};
  try {
    const FinishedProcess trial = runToEnd(wrapped({}, {.command = {"true"}}), {});
    works = trial.ending.succeeded();
    if (works) return {};
    return say("bubblewrap 0.8 or newer must be allowed to make namespaces, but it says: %1.",
               before(trimmed(trial.output), "\n"));
  } catch (const Refusal&) {
    return say("bubblewrap is missing; Debian's package has that name.");
  }
}

ProcessOptions Sandbox::confine(ProcessOptions options) const {
  if (const Text cause = whyUnavailable(); !cause.empty()) {
    throw Refusal(say("This program must run confined, which cannot be set up here. %1 If you trust the program with "
                      "your files, run it with --unconfined.",
                      cause),
                  Culprit::Confinement);
  }
  return wrapped(*this, std::move(options));
}

Ending Sandbox::endingWithin(const Ending& ending) {
  const int signal = ending.number - 128;
  return ending.cause == Ending::Cause::Exit && signal > 0 && signal <= SIGSYS ? Ending{Ending::Cause::Signal, signal}
                                                                               : ending;
}

}  // namespace warpglass
