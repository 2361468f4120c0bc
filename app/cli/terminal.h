// The user's side of the command line: the two output streams, the progress line and Ctrl-C.
#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string_view>

#include "options/interruption.h"
#include "options/parser.h"
#include "warpglass/context.h"
#include "warpglass/plain_text.h"

namespace warpglass::cli {

/// There is one, made before any thread starts.
class Terminal {
 public:
  /// False when it printed the help, and there is no more to do.
  bool parse(const options::Syntax& syntax, const options::Arguments& arguments);

  /// For the engine's work. From the first call on, whatever libraries and kernels write to standard output goes to
  /// standard error.
  const Context& context();
  /// From the first call on, Ctrl-C and SIGTERM ask the context to stop.
  options::Interruption& interruption();

  // Both spell control characters out.
  void print(std::string_view text);                                           ///< To standard output. Throws Refusal.
  void warn(const Text& message, LineBreaks lineBreaks = LineBreaks::Escape);  ///< To standard error.
  /// As print, but to standard error, where standard output belongs to the user's program.
  void printAside(std::string_view text);

  enum class Passing { No, AsItIs, Printable };
  /// From now on a program's two streams go to ours as it runs. `Printable` keeps it from steering a terminal.
  void passOutputOn(Passing how) { passing_ = how; }

 private:
  void show(const Progress& progress);
  void pass(std::string_view text, std::FILE* stream);
  void clearProgress();

  std::FILE* output_ = stdout;
  std::optional<options::Interruption> interruption_;
  std::optional<Context> context_;

  std::mutex progressMutex_;
  std::chrono::steady_clock::time_point nextProgress_;
  std::string lastNote_;
  bool showsProgress_ = false;
  Passing passing_ = Passing::No;
  bool programLeftLineOpen_ = false;
};

}  // namespace warpglass::cli
