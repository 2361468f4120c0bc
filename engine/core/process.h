// Another program, with one socket for its standard input and output and another for its standard error.
#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "core/descriptor.h"
#include "warpglass/text.h"

namespace warpglass {

class Process {
 public:
  /// Looks the program up on the PATH, and runs no shell. The process gets SIGTERM if the calling *thread* ends,
  /// however that happens. Throws Refusal.
  explicit Process(std::vector<std::string> command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { end(false); }

  const FileDescriptor& stream() const { return stream_; }
  const FileDescriptor& errors() const { return errors_; }

  /// Closes the stream and waits for the process, which gets SIGTERM and then SIGKILL if it lingers. `patiently`
  /// first gives it a moment to end by itself. Says how it ended.
  Text end(bool patiently);

 private:
  bool waitFor(int milliseconds);

  pid_t id_ = 0;
  int status_ = 0;
  FileDescriptor stream_, errors_;
};

}  // namespace warpglass
