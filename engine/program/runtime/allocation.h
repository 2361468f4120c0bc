// Making and freeing buffers on a program's behalf.
#pragma once

#include "program/runtime/turn.h"

namespace warpglass::runtime {

/// Has the name that the call's text gives it.
Buffer describeBuffer(Call& call, MemoryKind kind, std::int64_t bytes);
/// These throw Failure.
std::shared_ptr<Buffer> allocateBuffer(Call& call, Buffer description);
/// For a graph: it has its address, and is made by each launch.
std::shared_ptr<Buffer> reserveBuffer(Call& call, std::int64_t bytes);
/// The buffer that starts there, which must be live unless it is a graph's and `forGraph`.
std::shared_ptr<Buffer> bufferToFree(Call& call, Address pointer, bool forGraph = false);
void releaseBuffer(Call& call, Buffer& buffer);
std::string_view freerOf(const Buffer& buffer);  ///< "cudaFree"

void allocateInTurn(Turn& turn, const std::shared_ptr<Buffer>& buffer);
void freeInTurn(Turn& turn, const std::shared_ptr<Buffer>& buffer);

/// Once the program has ended by itself: leaks, and results that nothing read.
void adviseOnWhatIsLeft(Session& session);

}  // namespace warpglass::runtime
