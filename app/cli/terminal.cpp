#include "cli/terminal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <system_error>
#include <utility>

namespace warpglass::cli {
namespace {

using namespace std::chrono_literals;

void toStandardError(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

}  // namespace

bool Terminal::parse(const options::Syntax& syntax, const options::Arguments& arguments) {
  const std::optional<std::string> help = options::parse(syntax, arguments);
  if (help) print(*help);
  return !help;
}

const Context& Terminal::context() {
  if (context_) return *context_;
  if (std::FILE* copy = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), "w")) {
    output_ = copy;
    dup2(STDERR_FILENO, STDOUT_FILENO);
  }

  nextProgress_ = std::chrono::steady_clock::now() + 500ms;
  return context_.emplace(interruption().token(), [this](const Progress& progress) { show(progress); });
}

options::Interruption& Terminal::interruption() { return interruption_ ? *interruption_ : interruption_.emplace(); }

void Terminal::print(std::string_view text) {
  clearProgress();
  const std::string shown = printable(text);
  if (std::fwrite(shown.data(), 1, shown.size(), output_) != shown.size() || std::fflush(output_) != 0) {
    throw Refusal(say("Cannot write to standard output: %1.", std::generic_category().message(errno)));
  }
}

void Terminal::warn(const Text& message, LineBreaks lineBreaks) {
  clearProgress();
  toStandardError(fmt::format("warpglass-cli: {}\n", printable(message.english(), lineBreaks)));
}

void Terminal::printAside(std::string_view text) {
  clearProgress();
  toStandardError((std::exchange(programLeftLineOpen_, false) ? "\n\n" : "\n") + printable(text));
}

void Terminal::pass(std::string_view text, std::FILE* stream) {
  if (text.empty() || passing_ == Passing::No) return;
  const std::scoped_lock lock(progressMutex_);
  const bool isSeen = isatty(fileno(stream));
  const std::string shown = isSeen && passing_ == Passing::Printable ? printable(text) : std::string(text);
  if (isSeen || stream == stderr) programLeftLineOpen_ = !text.ends_with('\n');
  if (std::fwrite(shown.data(), 1, shown.size(), stream) != shown.size() || std::fflush(stream) != 0) {
    throw Refusal(say("Cannot write to standard output: %1.", std::generic_category().message(errno)));
  }
}

void Terminal::show(const Progress& progress) {
  if (progress.phase == Phase::Program && progress.launch == 0) {
    // It may be about to ask its user something.
    clearProgress();
    pass(progress.output, output_);
    return pass(progress.errors, stderr);
  }
  const std::scoped_lock lock(progressMutex_);
  if (progress.phase == Phase::Connect) {
    // A wait in a queue is worth a line in a log too.
    std::string note = printable(progress.note.english());
    if (!note.empty() && note != lastNote_) toStandardError((showsProgress_ ? "\r\033[K" : "") + note + '\n');
    lastNote_ = std::move(note);
    return;
  }
  const auto now = std::chrono::steady_clock::now();
  if (now < nextProgress_ || programLeftLineOpen_ || !isatty(STDERR_FILENO)) return;
  nextProgress_ = now + 100ms;
  showsProgress_ = true;
  const Text title = progress.launch > 0 ? say("Launch %1", grouped(progress.launch)) : titleOf(progress.phase);
  const std::string left = progress.secondsLeft > 1.0 ? fmt::format(", {:.0f} s left", *progress.secondsLeft) : "";
  toStandardError(fmt::format("\r{} {:.0f}%{}\033[K", title.english(), 100 * progress.fraction, left));
}

void Terminal::clearProgress() {
  const std::scoped_lock lock(progressMutex_);
  if (std::exchange(showsProgress_, false)) toStandardError("\r\033[K");
}

}  // namespace warpglass::cli
