#include "estimate/recorder.h"

#include <bit>

namespace warpglass::estimate {
namespace {

class Recorder final : public sim::Observer {
 public:
  explicit Recorder(Recording& recording)
      : recording_(recording),
        program_(recording.observation.program),
        warps_(divideUp(recording.observation.launch.shape.block.volume(), kWarpSize)) {
    for (const auto& [line, site] : program_.sites) {
      siteAt_.resize(line + 1, -1);
      siteAt_[line] = static_cast<int>(sites_.size());
      sites_.push_back(site);
    }
    for (Warp& warp : warps_) warp.requests.resize(sites_.size());
  }

  void blockBegan(std::int64_t block) override {
    block_ = {.number = block};
    for (Warp& warp : warps_) {
      warp.runs.clear();
      for (std::vector<Request>& requests : warp.requests) requests.clear();
      warp.instructions = warp.kept = 0;
      warp.room = recording_.instructionsKept;
    }
  }

  void ran(const sim::WarpView& view, int first, int last) override {
    Warp& warp = warps_[view.warp()];
    const int count = last + 1 - first;
    warp.instructions += count;
    if (warp.room <= 0) return;
    if (recording_.lines.ptxLines[first] < 0) foreign_ += count;
    warp.runs.push_back({first, last});
    warp.kept += count;
    warp.room -= count;
  }

  void accessed(const sim::WarpView& view, const sim::Access& access) override {
    Warp& warp = warps_[view.warp()];
    if (warp.room <= 0 || access.buffer == sim::kNoBuffer) return;
    const int line = recording_.lines.ptxLines[view.instruction()], number = siteOf(line);
    const Site site = number < 0 ? Site() : sites_[number];
    const std::scoped_lock lock(recording_.mutex);
    const int buffer = access.space == sim::Space::Global ? bufferOf(*access.allocation) : kLocalBuffer;
    count(access, buffer);
    if (access.synchronising && access.space == sim::Space::Global) {
      recording_.handovers.add(access, {block_.number, line}, recording_.lines);
    }
    // A copy's way into shared memory is that of any line that arrives.
    if (site.bytes == 0 || (site.copies && access.space == sim::Space::Shared)) return;
    const Request request = requestOf(access, site, buffer, block_.touches);
    warp.requests[number].push_back(request);
    warp.room -= request.touches;  // Or scattered accesses would fill the memory.
    if (access.kind != sim::AccessKind::Atomic || request.kind <= Request::Kind::Shared) return;
    const bool shared = access.space == sim::Space::Shared;
    if (!shared && access.space != sim::Space::Global) return;
    recording_.atomics.add(access, request, std::span(block_.touches).subspan(request.firstTouch, request.touches),
                           {shared ? recording_.entry.shared[access.buffer].name : access.allocation->name,
                            block_.number, recording_.lines.at(line), site.onFloats});
  }

  void blockEnded(std::int64_t, bool completed) override {
    if (!completed) return;
    const std::scoped_lock lock(recording_.mutex);
    std::int64_t instructions = 0, kept = 0;
    for (const Warp& warp : warps_) {
      auto& path = recording_.paths[warp.runs];
      if (!path) path = std::make_shared<Path>(pathOf(warp.runs, recording_.lines.ptxLines, program_));
      block_.warps.push_back({path, requestsAlong(*path, warp)});
      block_.steps += path->steps;
      block_.instructions += path->instructions;
      instructions += warp.instructions;
      kept += warp.kept;
    }
    block_.stretch = static_cast<double>(instructions) / static_cast<double>(kept);
    recording_.instructions += kept;
    recording_.foreignInstructions += std::exchange(foreign_, 0);
    recording_.observation.blocks.push_back(std::move(block_));
  }

 private:
  struct Warp {
    std::vector<Straight> runs;
    std::vector<std::vector<Request>> requests;  ///< By site.
    std::int64_t instructions = 0, kept = 0, room = 0;
  };

  int siteOf(int ptxLine) const { return ptxLine > 0 && ptxLine < std::ssize(siteAt_) ? siteAt_[ptxLine] : -1; }

  int bufferOf(const sim::Allocation& allocation) {
    const int next = std::min<int>(static_cast<int>(recording_.sizes.size()), UINT16_MAX);
    const auto [place, isNew] = recording_.buffers.try_emplace(allocation.number, next);
    if (isNew && next == std::ssize(recording_.sizes)) {
      recording_.sizes.push_back(std::ssize(allocation.bytes));
      recording_.bytesStored.push_back(0);
      recording_.observation.buffers.push_back({allocation.address});
    }
    return place->second;
  }

  void count(const sim::Access& access, int buffer) {
    if (access.space == sim::Space::Constant) return;
    const double bytes = std::popcount(access.lanes) * access.bytes;
    Flow& flow = access.space == sim::Space::Shared ? recording_.askedOfShared : recording_.askedOfL1;
    (access.kind == sim::AccessKind::Load ? flow.read : flow.written) += bytes;
    if (access.kind != sim::AccessKind::Load) recording_.bytesStored[buffer] += bytes;
  }

  template <class Visit>
  void forAccesses(const Path& path, const Visit& visit) const {
    for (const int number : path.blocks) {
      const CodeBlock& block = program_.blocks[number];
      for (const Step& step : std::span(program_.steps).subspan(block.firstStep, block.steps)) {
        if (step.head.action == Action::Access || step.head.action == Action::AsyncCopy) {
          visit(siteOf(program_.code[step.first].ptxLine));
        }
      }
    }
  }

  /// A machine instruction whose lanes were all switched off gets none, and one that does the work of several
  /// accesses gets them all.
  std::vector<Request> requestsAlong(const Path& path, const Warp& warp) {
    std::vector<std::size_t> uses(sites_.size()), used(sites_.size());
    forAccesses(path, [&](int site) {
      if (site >= 0) ++uses[site];
    });
    std::vector<Request> along;
    forAccesses(path, [&](int site) {
      Request& request = along.emplace_back();
      if (site < 0) return;
      const std::span<const Request> made = warp.requests[site];
      const std::size_t turns = std::min(uses[site], made.size()), turn = used[site]++;
      if (turn >= turns) return;
      const std::size_t first = turn * made.size() / turns, end = (turn + 1) * made.size() / turns;
      request = end == first + 1 ? made[first] : joinedRequests(made.subspan(first, end - first));
    });
    return along;
  }

  Request joinedRequests(std::span<const Request> parts) {
    std::vector<Touch>& touches = block_.touches;
    Request whole{.kind = parts.front().kind, .firstTouch = static_cast<std::uint32_t>(touches.size())};
    for (const Request& part : parts) {
      whole.passes += part.passes;
      whole.rounds = std::max(whole.rounds, part.rounds);
      for (std::size_t at = part.firstTouch; at < part.firstTouch + part.touches; ++at) {
        const Touch touch = touches[at];
        const auto same = std::find_if(touches.begin() + whole.firstTouch, touches.end(),
                                       [&](const Touch& other) { return other.key() == touch.key(); });
        (same == touches.end() ? touches.emplace_back(touch) : *same).sectors |= touch.sectors;
      }
    }
    whole.touches = static_cast<std::uint32_t>(touches.size()) - whole.firstTouch;
    return whole;
  }

  Recording& recording_;
  const Program& program_;
  std::vector<Site> sites_;
  std::vector<int> siteAt_;  ///< By line of the PTX.
  std::vector<Warp> warps_;
  BlockSample block_;
  std::int64_t foreign_ = 0;
};

}  // namespace

sim::Watch watchFor(Recording& recording) {
  return {{.accesses = true, .runs = true}, [&recording] { return std::make_unique<Recorder>(recording); }};
}

}  // namespace warpglass::estimate
