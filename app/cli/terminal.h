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

 private:
  void show(const Progress& progress);
  void clearProgress();

  std::FILE* output_ = stdout;
  std::optional<options::Interruption> interruption_;
  std::optional<Context> context_;

  std::mutex progressMutex_;
  std::chrono::steady_clock::time_point nextProgress_;
  std::string lastNote_;
  bool showsProgress_ = false;
};

}  // namespace warpglass::cli
