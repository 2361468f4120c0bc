#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>

#include "cli/commands.h"
#include "warpglass/fetch.h"

namespace warpglass::cli {
namespace {

bool somebodyIsThere() { return isatty(STDIN_FILENO) && isatty(STDERR_FILENO); }

void tellAside(const Text& message) { fmt::print(stderr, "{}\n", printable(message.english(), LineBreaks::Escape)); }

/// Only a yes counts.
bool agreesToFetch(const std::stop_token& stop) {
  std::fputs("Fetch it? [y/N] ", stderr);
  for (pollfd input{STDIN_FILENO, POLLIN}; ::poll(&input, 1, 100) <= 0;) {
    if (stop.stop_requested()) throw Stopped();
  }
  std::array<char, 256> line{};
  if (::read(STDIN_FILENO, line.data(), line.size() - 1) <= 0) return false;
  return std::ranges::count(std::array{"y", "Y", "yes", "Yes"}, trimmed(line.data())) > 0;
}

/// A terminal gets one line that changes, and a log a line for each tenth.
void fetchWithProgress(const Download& download, const std::stop_token& stop) {
  const bool isSeen = isatty(STDERR_FILENO);
  int lastTenth = 0;
  const auto show = [&](const Progress& progress) {
    const int tenth = static_cast<int>(10 * progress.fraction);
    // With the cursor back at the start, whatever is said next takes the line's place.
    if (isSeen) fmt::print(stderr, "\033[K{} ({:.0f}%)\r", progress.note.english(), 100 * progress.fraction);
    if (!isSeen && std::exchange(lastTenth, tenth) != tenth) tellAside(progress.note);
  };
  fetch(download, {stop, show});
  tellAside(say("NVIDIA's compiler is ready, in %1.", download.folder.string()));
}

void tellWhatElseIsMissing() {
  for (const Text& missing : findShortfall().fromSystem) tellAside(missing);
}

}  // namespace

ExitStatus fetchCommand(const options::Arguments& arguments, Terminal& terminal) {
  bool agreed = false, again = false;
  const options::Syntax syntax{
      "warpglass-cli fetch",
      "Fetches NVIDIA's compiler from conda-forge, if it is missing and you agree, and says what else is missing. "
      "WARPGLASS_MIRROR may name a copy of that channel.",
      {{"Options",
        {options::flag("--yes", "Agree to the download and to NVIDIA's licence, without being asked", agreed),
         options::flag("--again", "Fetch it even though a compiler was found", again)}}}};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;

  if (again || findShortfall().compiler != Shortfall::Compiler::Complete) {
    const Download download = compilerDownload();
    const std::stop_token stop = terminal.interruption().token();
    tellAside(download.offer());
    if (!agreed && !somebodyIsThere()) throw Refusal(say("Nothing was fetched. To agree, add --yes."));
    if (!agreed && !agreesToFetch(stop)) throw Refusal(say("Nothing was fetched."));
    fetchWithProgress(download, stop);
  } else {
    tellAside(say("NVIDIA's compiler is here already, so nothing was fetched."));
  }
  tellWhatElseIsMissing();
  return ExitStatus::Done;
}

void offerCompiler(Terminal& terminal) {
  if (!somebodyIsThere() || canCompileKernels()) return;
  const Download download = compilerDownload();
  const std::stop_token stop = terminal.interruption().token();
  tellAside(download.offer());
  if (!agreesToFetch(stop)) return;
  fetchWithProgress(download, stop);
  tellWhatElseIsMissing();
}

}  // namespace warpglass::cli
