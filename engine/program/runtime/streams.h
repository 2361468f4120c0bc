// A program's streams and events, and the rules by which the default stream orders the others.
#pragma once

#include <driver_types.h>

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "program/runtime/handles.h"
#include "program/runtime/ordering.h"
#include "program/runtime/recorder.h"

namespace warpglass::runtime {

struct Graph;
struct Stream;

/// Work on its way into a graph.
struct StreamCapture {
  std::shared_ptr<Graph> graph;
  Address id = 0;
  cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal;
  int thread = 0;
  std::vector<std::weak_ptr<Stream>> streams;  ///< The one that began it, and then those that joined.
  bool invalidated = false, ended = false;
};

/// A place in a capture.
struct CaptureFront {
  std::shared_ptr<StreamCapture> capture;
  std::vector<Address> nodes;  ///< That the next one comes after.

  bool isOpen() const { return capture && !capture->ended; }
};

struct Stream {
  std::string name;  ///< Empty for the default stream.
  bool nonBlocking = false;
  std::int64_t id = 0;
  int priority = 0;
  std::optional<int> listed;
  std::map<int, cudaLaunchAttributeValue> attributes;

  Past past;
  /// Its own lane is the first. The others are for the branches of the graphs that are launched in it.
  std::vector<std::shared_ptr<Lane>> lanes{std::make_shared<Lane>()};
  CaptureFront front;
};

struct Event {
  bool isTimed = true;
  Past past;
  struct Recorded {
    std::int64_t piecesOfWork = 0;  ///< That had been issued, in any stream.
    double hostSeconds = 0;         ///< That the program's own code had taken on this computer.
  };
  std::optional<Recorded> recordedAt;
  CaptureFront front;
};

class Streams {
 public:
  explicit Streams(HandleSource& source);

  Handles<Stream> created;
  Handles<Event> events;

  const std::shared_ptr<Stream>& legacy() const { return legacy_; }
  /// `name` may be empty.
  std::shared_ptr<Stream> make(std::string name, bool nonBlocking, Recorder& recorder);

  /// What new work in the stream comes after.
  Past pastOf(const Stream& stream) const;
  /// What it will come after from now on.
  void advance(Stream& stream, const Past& past);
  Past& everything() { return everything_; }
  /// Whether work in the stream might overlap other work.
  bool mayOverlap(const Stream& stream) const { return &stream != legacy_.get() || hasNonBlocking_; }

  std::vector<std::shared_ptr<StreamCapture>> captures;  ///< Those under way.

 private:
  const std::shared_ptr<Stream> legacy_ = std::make_shared<Stream>();
  Past ofBlocking_, everything_;
  std::int64_t made_ = 0;
  std::map<std::string, int> nameCounts_;
  bool hasNonBlocking_ = false;
};

}  // namespace warpglass::runtime
