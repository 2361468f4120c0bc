// A piece of work while it runs, and the way there: through a stream, or through a graph.
#pragma once

#include <memory>

#include "program/runtime/call.h"
#include "program/runtime/work.h"

namespace warpglass::runtime {

class Turn {
 public:
  /// It comes after `past`, and takes the next place in `lane`. `entry` is what will be listed for it.
  Turn(Call& call, const Task& task, const Stream& stream, Past past, const std::shared_ptr<Lane>& lane,
       ProgramCall& entry);

  Call& call;
  Session& session;
  const Stream& stream;
  ProgramCall& entry;
  Past past;  ///< With itself.
  const std::shared_ptr<Origin> origin;

  /// Says what it does to a buffer: for races, for snapshots, and for whether a result is ever read.
  void use(const std::shared_ptr<Buffer>& buffer, Footprint footprint);
  /// The same without races, where it is not known which bytes.
  void useSomewhere(Buffer& buffer, bool reads, bool writes);
  /// For races alone.
  void follow(const std::shared_ptr<Buffer>& buffer, Footprint footprint, bool signalsHost);

  /// Gives it its place in estimated time.
  void takeTime(const estimate::Job& job) { takeTime(job, job.lane); }
  void takeTime(const estimate::Job& job, const Timeline::Kind& kind);

  // For registered memory, of which the device has only a copy. They do nothing for any other.
  void fetch(Buffer& buffer, Stretch stretch);
  void giveBack(const Buffer& buffer, Stretch stretch);

  /// As a kernel's illegal access does. No more work runs after it.
  void fault(cudaError_t status);

 private:
  Moment moment_;
};

/// Runs the work in the stream, or adds it to the stream's capture. Throws Failure.
void submit(Call& call, const std::shared_ptr<Stream>& stream, Work work);
/// Throws Failure if the stream cannot take work, or be waited for, because of a capture.
void requireUsable(Call& call, const Stream& stream);

/// Does the work. A nested graph is not for this function. Throws Failure.
void perform(Turn& turn, const Work& work);

void launchGraph(Call& call, const std::shared_ptr<Stream>& stream, const std::shared_ptr<Executable>& executable);

}  // namespace warpglass::runtime
