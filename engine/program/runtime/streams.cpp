#include "program/runtime/streams.h"

namespace warpglass::runtime {

Streams::Streams(HandleSource& source) : created(source, "cudaStream_t"), events(source, "cudaEvent_t") {
  legacy_->listed = 0;
}

std::shared_ptr<Stream> Streams::make(std::string name, bool nonBlocking, Recorder& recorder) {
  ++made_;
  // A loop makes streams[i] many times.
  const bool isTelling = !name.empty() && !name.ends_with(']') && ++nameCounts_[name] == 1;
  auto stream = std::make_shared<Stream>(
      Stream{isTelling ? std::move(name) : "stream " + std::to_string(made_), nonBlocking, made_});
  stream->listed = recorder.add(ProgramStream{stream->name, nonBlocking});
  hasNonBlocking_ |= nonBlocking;
  return stream;
}

Past Streams::pastOf(const Stream& stream) const {
  Past past = stream.past;
  if (!stream.nonBlocking) past.add(&stream == legacy_.get() ? ofBlocking_ : legacy_->past);
  return past;
}

void Streams::advance(Stream& stream, const Past& past) {
  if (!stream.nonBlocking) ofBlocking_.add(past);
  everything_.add(past);
  stream.past.add(past);
}

}  // namespace warpglass::runtime
