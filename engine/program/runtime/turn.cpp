#include "program/runtime/turn.h"

#include "program/runtime/allocation.h"
#include "program/runtime/copies.h"
#include "program/runtime/launching.h"
#include "program/runtime/races.h"

namespace warpglass::runtime {
namespace {

struct Performer {
  Turn& turn;

  void operator()(const std::monostate&) const {}
  void operator()(const GraphWork&) const {}
  void operator()(const KernelWork& launch) const { runKernel(turn, launch); }
  void operator()(const CopyWork& copy) const { runCopy(turn, copy); }
  void operator()(const FillWork& fill) const { runFill(turn, fill); }

  void operator()(const LibraryWork& library) const {
    const auto working = turn.session.work();
    turn.entry.kind = ProgramCall::Kind::Library;
    library.run(turn);
  }

  void operator()(const HostWork& host) const {
    Call& call = turn.call;
    turn.entry.kind = ProgramCall::Kind::Callback;
    // The function may tell any thread that the work before it is done, in ways that cannot be seen from here.
    Past(turn.past).finish();
    turn.session.watch.noteWait();
    turn.session.watch.update(call.channel());
    call.showPrinted();
    using Kind = wire::Order::Kind;
    call.channel().invoke({host.stream ? Kind::Callback : Kind::HostFunction, host.function, host.data,
                           host.stream.value_or(0), static_cast<std::uint64_t>(turn.session.fault)});
    turn.session.serveDuringCallback(call.thread);
  }

  void operator()(const RecordWork& record) const {
    turn.entry.kind = ProgramCall::Kind::Event;
    const Session& session = turn.session;
    turn.past.instant = session.timeline.reachEvent(turn.past.instant);
    record.event->past = turn.past;
    record.event->recordedAt = {session.timeline.piecesOfWork(),
                                session.sinceStart.seconds() - session.clock.total().count()};
    record.event->front = {};
  }

  void operator()(const WaitWork& wait) const {
    turn.entry.kind = ProgramCall::Kind::Wait;
    turn.past.add(wait.event->past);
  }

  void operator()(const AllocateWork& allocation) const { allocateInTurn(turn, allocation.buffer); }
  void operator()(const FreeWork& release) const { freeInTurn(turn, release.buffer); }
};

bool runsAfterFault(const Work& work) {
  const auto* host = std::get_if<HostWork>(&work);
  return (host && host->stream) || std::holds_alternative<RecordWork>(work);
}

}  // namespace

Turn::Turn(Call& call, const Task& task, const Stream& stream, Past before, const std::shared_ptr<Lane>& lane,
           ProgramCall& entry)
    : call(call),
      session(call.session),
      stream(stream),
      entry(entry),
      past(std::move(before)),
      origin(std::make_shared<Origin>(Origin{task.function, task.source, stream.name})),
      moment_(past.advance(lane)) {
  entry.stream = stream.listed;
}

void Turn::takeTime(const estimate::Job& job, const Timeline::Kind& kind) {
  entry.onDevice = session.timeline.place(job, kind, past.instant);
}

void Turn::useSomewhere(Buffer& buffer, bool reads, bool writes) {
  if (reads && buffer.unreadWriter) buffer.resultWasRead = true;
  if (writes) session.noteChange(buffer);
}

void Turn::use(const std::shared_ptr<Buffer>& buffer, Footprint footprint) {
  useSomewhere(*buffer, !footprint.read.empty(), footprint.writes());
  follow(buffer, std::move(footprint), false);
}

void Turn::follow(const std::shared_ptr<Buffer>& buffer, Footprint footprint, bool signalsHost) {
  if (auto race = noteUse(*buffer, {moment_, std::move(footprint), origin, signalsHost}, past)) {
    session.findings.add(std::move(*race));
  }
  if (buffer->isShared()) session.watch.noteUse(buffer);
}

void Turn::fetch(Buffer& buffer, Stretch stretch) {
  if (buffer.isRegistered)
    call.read(buffer.address + stretch.begin, buffer.bytes.subspan(stretch.begin, stretch.bytes()));
}

void Turn::giveBack(const Buffer& buffer, Stretch stretch) {
  if (buffer.isRegistered)
    call.write(buffer.address + stretch.begin, buffer.bytes.subspan(stretch.begin, stretch.bytes()));
}

void Turn::fault(cudaError_t status) {
  if (session.fault == cudaSuccess) session.fault = status;
}

void perform(Turn& turn, const Work& work) {
  if (turn.session.fault == cudaSuccess || runsAfterFault(work)) std::visit(Performer{turn}, work);
}

void requireUsable(Call& call, const Stream& stream) {
  if (stream.front.isOpen() && stream.front.capture->invalidated) fail(cudaErrorStreamCaptureInvalidated, {});
  if (&stream != call.session.streams.legacy().get()) return;
  for (const auto& capture : call.session.streams.captures) {
    const auto origin = capture->streams.front().lock();
    if (origin && !origin->nonBlocking) {
      failCapture(*capture, cudaErrorStreamCaptureImplicit,
                  say("It uses the default stream, which would have to wait for %1 while that is being captured.",
                      origin->name));
    }
  }
}

void submit(Call& call, const std::shared_ptr<Stream>& stream, Work work) {
  Session& session = call.session;
  requireUsable(call, *stream);
  Task task{std::move(work), call.function, call.source};
  if (stream->front.isOpen()) {
    call.entry.kind = ProgramCall::Kind::Other;
    call.entry.stream = stream->listed;
    stream->front.nodes = {session.graphs.addNode(*stream->front.capture->graph, std::move(task), stream->front.nodes)};
    return;
  }
  Turn turn(call, task, *stream, session.streams.pastOf(*stream), stream->lanes.front(), call.entry);
  // Before the work too, which may fail half way, or let other threads in.
  session.streams.advance(*stream, turn.past);
  turn.past.instant.add(session.timeline.host());
  perform(turn, task.work);
  session.streams.advance(*stream, turn.past);
  if (call.entry.onDevice) session.timeline.hostIssuesWork();
}

}  // namespace warpglass::runtime
