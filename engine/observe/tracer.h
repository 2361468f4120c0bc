// Runs one block again under observation: the common ground of the traces, and the traces themselves.
#pragma once

#include <deque>
#include <map>

#include "observe/geometry.h"
#include "observe/watching.h"

namespace warpglass::observe {

ThreadReport inspectThreads(const CapturedLaunch& captured, const InspectThreads& request, const Context& context);
WarpAccesses traceAccesses(const CapturedLaunch& captured, const TraceAccesses& request, const Context& context);
BlockTrace traceBlock(const CapturedLaunch& captured, const TraceBlock& request, const Context& context);

Direction directionOf(const sim::Access& access);

/// An observer of one block, which it runs itself.
class Tracer : public sim::Observer {
 protected:
  /// Throws Refusal for a thread that the launch does not have.
  Tracer(const CapturedLaunch& captured, Build build, const ThreadId& thread, const Context& context);

  sim::Outcome run(const sim::Interests& interests, sim::Options options = {});
  const TracedLaunch& launch() const { return launch_; }
  void setCaveat(Text caveat) { launch_.caveat = std::move(caveat); }

  /// The access's place in launch().buffers. None for local memory, and for addresses that are near no buffer.
  std::optional<int> bufferOf(const sim::Access& access);
  ElementFinder& finderOf(int buffer) { return finders_[buffer]; }

  /// Of the function that the warp is running, as far as it is the user's own.
  std::span<const SourceVariable> variablesOf(const sim::WarpView& warp) const;
  /// None where it has no value, or one that tells nothing, like a kernel's pointer to the start of a tensor.
  std::optional<VariableNote> noteOn(const SourceVariable& variable, const sim::WarpView& warp, int lane) const;

 private:
  std::optional<TracedBuffer> describe(const sim::Access& access) const;
  std::string formatPointer(std::uint64_t address, const SourceType& type) const;

  const CapturedLaunch& captured_;
  const Context& context_;
  const sim::Entry& entry_;
  Replay replay_;
  const DebugInfo& debugInfo_;
  int shownFile_ = 0;  ///< The kernel's own, whose lines the simulator reports.
  TracedLaunch launch_;
  std::map<std::pair<bool, int>, std::optional<int>> places_;  ///< By whether it is shared, and sim::Access::buffer.
  std::deque<TensorInfo> tensors_;                             ///< The finders point into it.
  std::vector<ElementFinder> finders_;
};

}  // namespace warpglass::observe
