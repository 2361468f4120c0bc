#include "fetch/download.h"

#include "compiler/toolkit.h"
#include "core/process.h"
#include "core/strings.h"

namespace warpglass {

// curl as a program knows the user's proxy and certificates, and as a library would slow the start of every command.
void downloadVerified(const std::string& channel, const Download::Package& package, const std::filesystem::path& file,
                      const std::function<void(std::int64_t)>& onBytes) {
  if (!findOnPath("curl")) throw Refusal(say("Fetching needs curl, which was not found. Install it."));
  const std::string name = std::filesystem::path(package.path).filename();
  Channel complaints = openChannel();
  std::vector<std::string> command{"curl",   "--disable",  "--silent", "--show-error",
                                   "--fail", "--location", "--globoff"};
  // A link that has gone silent for a minute is given up, and tried again.
  command.insert(command.end(), {"--connect-timeout", "30", "--speed-time", "60", "--retry", "2"});
  command.insert(command.end(), {"--output", file, "--url", channel + '/' + package.path});
  Process curl({.command = command, .descriptors = {{STDERR_FILENO, complaints.theirs.number()}}});
  complaints.theirs = {};

  std::optional<Ending> ending;
  std::int64_t bytes = 0;
  while (!ending && bytes <= package.bytes) {
    ending = curl.waitFor(std::chrono::milliseconds(100));
    std::error_code notYet;
    const std::uintmax_t size = std::filesystem::file_size(file, notYet);
    bytes = notYet ? 0 : static_cast<std::int64_t>(size);
    onBytes(std::min(bytes, package.bytes));
  }
  if (ending && !ending->succeeded()) {
    const std::string said = complaints.ours.readAll(1000);
    throw Refusal(
        say("%1 could not be fetched, so nothing was installed. Check the network, or name a mirror of "
            "conda-forge in WARPGLASS_MIRROR. %2",
            name, said.empty() ? describeEnding(*ending) : verbatim(before(said, "\n"))));
  }
  // By its bare name, since sha256sum marks a line whose path has a backslash.
  const ProcessOptions digest{.command = {"sha256sum", file.filename()}, .folder = file.parent_path()};
  if (bytes != package.bytes || before(runToEnd(digest, {}).output, " ") != package.sha256) {
    throw Refusal(
        say("What came for %1 is not that file: its size or its checksum differs, so nothing was installed. "
            "A network that wants you to log in can cause this.",
            name));
  }
}

}  // namespace warpglass
