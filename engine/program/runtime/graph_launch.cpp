// Runs a graph's nodes one by one, each with the past that its dependencies give it and no more.
#include <algorithm>
#include <unordered_map>

#include "program/runtime/allocation.h"
#include "program/runtime/turn.h"

namespace warpglass::runtime {
namespace {

class GraphLauncher {
 public:
  GraphLauncher(Call& call, Stream& stream) : call_(call), session_(call.session), stream_(stream) {}

  /// Gives the past of what comes after the graph.
  Past run(const std::shared_ptr<Graph>& graph, const Past& start, std::size_t firstLane) {
    struct Done {
      Past past;
      std::size_t lane = 0;
      bool isFollowed = false, passedLaneOn = false;
    };
    for (const auto& [condition, value] : graph->conditions) {
      if (value) session_.graphs.conditions[condition] = *value;
    }
    std::unordered_map<Address, Done> done;
    std::optional<std::size_t> unusedLane = firstLane;
    for (const Address id : graph->inOrder()) {
      session_.context.throwIfStopped();
      // A copy, since another thread may change the node while a callback runs.
      const Node node = graph->nodes.at(id);
      Past past = start;
      std::optional<std::size_t> lane;
      for (const Address earlier : node.after) {
        Done& before = done[earlier];
        past.add(before.past);
        before.isFollowed = true;
        if (!lane && !std::exchange(before.passedLaneOn, true)) lane = before.lane;
      }
      if (!lane) lane = unusedLane ? *std::exchange(unusedLane, std::nullopt) : newLane();
      done[id] = {node.enabled ? runNode(node.task, std::move(past), *lane) : std::move(past), *lane};
    }
    Past end = start;
    for (const auto& [id, node] : done) {
      if (!node.isFollowed) end.add(node.past);
    }
    return end;
  }

 private:
  std::size_t newLane() {
    if (++lanes_ > stream_.lanes.size()) stream_.lanes.push_back(std::make_shared<Lane>());
    return lanes_ - 1;
  }

  Past runNode(const Task& task, Past past, std::size_t lane) {
    if (const auto* nested = std::get_if<GraphWork>(&task.work)) return runNested(*nested, std::move(past), lane);
    if (std::holds_alternative<std::monostate>(task.work) || session_.fault != cudaSuccess) return past;
    ProgramCall entry{.function = task.function,
                      .source = task.source,
                      .status = "cudaSuccess",
                      .thread = call_.thread.number,
                      .ofGraph = true};
    Turn turn(call_, task, stream_, std::move(past), stream_.lanes[lane], entry);
    try {
      perform(turn, task.work);
    } catch (const Failure& failure) {
      Finding finding = findingAt(call_.source, failure.kind, Severity::Error,
                                  say("The graph's %1, from %2, fails. %3", task.function,
                                      describe(task.source, call_.source.file), failure.why),
                                  failure.remedy, task.source);
      session_.findings.add(std::move(finding));
      turn.fault(cudaErrorIllegalAddress);
    }
    session_.recorder.add(std::move(entry));
    return std::move(turn.past);
  }

  Past runNested(const GraphWork& nested, Past past, std::size_t lane) {
    const auto condition = [&] { return session_.graphs.conditions[nested.condition]; };
    std::size_t body = 0;
    switch (nested.rule) {
      case GraphWork::Rule::Always: break;
      case GraphWork::Rule::If: body = condition() != 0 ? 0 : 1; break;
      case GraphWork::Rule::Switch: body = condition(); break;
      case GraphWork::Rule::While:
        // Each round comes after the last, so it can have the same lanes.
        for (const std::size_t lanes = lanes_; condition() != 0 && session_.fault == cudaSuccess;) {
          session_.context.throwIfStopped();
          lanes_ = lanes;
          past = run(nested.bodies.front(), past, lane);
        }
        return past;
    }
    return body < nested.bodies.size() ? run(nested.bodies[body], past, lane) : past;
  }

  Call& call_;
  Session& session_;
  Stream& stream_;
  std::size_t lanes_ = 1;
};

}  // namespace

void launchGraph(Call& call, const std::shared_ptr<Stream>& stream, const std::shared_ptr<Executable>& executable) {
  Session& session = call.session;
  requireUsable(call, *stream);
  if (stream->front.isOpen()) {
    failCapture(*stream->front.capture, cudaErrorStreamCaptureUnsupported,
                say("It is not allowed while a stream is being captured."));
  }
  const std::shared_ptr<Graph> graph = executable->graph;
  for (const auto& [id, node] : graph->nodes) {
    const auto* allocation = std::get_if<AllocateWork>(&node.task.work);
    if (!allocation || !allocation->buffer->isLive()) continue;
    if ((executable->flags & cudaGraphInstantiateFlagAutoFreeOnLaunch) == 0) {
      fail(cudaErrorInvalidValue,
           say("What the graph's last launch allocated, %1, has not been freed.", allocation->buffer->name),
           say("Free it first, or instantiate the graph with cudaGraphInstantiateFlagAutoFreeOnLaunch."));
    }
    releaseBuffer(call, *allocation->buffer);
  }
  call.entry.kind = ProgramCall::Kind::Graph;
  call.entry.stream = stream->listed;
  Past start = session.streams.pastOf(*stream);
  start.instant.add(session.timeline.host());
  session.timeline.hostIssuesWork();
  call.list();
  start.add(executable->lastLaunch);
  executable->lastLaunch = GraphLauncher(call, *stream).run(graph, start, 0);
  session.streams.advance(*stream, executable->lastLaunch);
}

}  // namespace warpglass::runtime
