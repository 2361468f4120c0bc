// The recording of a program that ran on a GPU, from what its tracer sent.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "program/runtime/server.h"
#include "program/tracer/event.h"

namespace warpglass::program {

/// So many calls, launches and transfers are recorded. Of later ones, failures are kept and the rest counted.
constexpr std::size_t kMaxTracedEvents = 200'000;

struct TracedEvent {
  tracer::Event event;
  std::string name;
};

class GpuTrace {
 public:
  using OwnFile = std::function<std::optional<SourceFile>(const std::string& path)>;

  /// Until the socket closes, or it is stopped. Nothing that comes through it is trusted.
  void listen(const FileDescriptor& socket, const Context& context);
  /// Joins the device's work to the calls that asked for it. `signal` is the one that ended the program.
  runtime::Recording finish(FileDescriptor executable, const OwnFile& ownFile, std::optional<int> signal);

 private:
  void add(const tracer::Event& event, std::string_view name);

  std::vector<TracedEvent> events_;
  std::size_t nameBytes_ = 0;
  std::int64_t callsLeftOut_ = 0, launchesLeftOut_ = 0;
};

}  // namespace warpglass::program
