// Streams, events, callbacks, and capturing a stream into a graph.
#include <algorithm>
#include <set>

#include "program/runtime/api/api.h"
#include "program/runtime/api/properties.h"
#include "program/runtime/call_text.h"
#include "program/runtime/turn.h"

namespace warpglass::runtime {
namespace {

void cudaStreamCreateWithPriority(Call& call, Pointer<Address> result, unsigned flags, int priority) {
  if (flags > cudaStreamNonBlocking) fail(cudaErrorInvalidValue, say("%1 is no flag of a stream.", flags));
  const auto arguments = argumentsAt(call.session.sources, call.source, call.function);
  const auto stream = call.session.streams.make(arguments.empty() ? "" : pointerNameIn(arguments.front()),
                                                flags == cudaStreamNonBlocking, call.session.recorder);
  stream->priority = std::clamp(priority, kGreatestStreamPriority, 0);
  call.entry.stream = stream->listed;
  call.set(result, call.session.streams.created.add(stream));
}

void cudaStreamCreateWithFlags(Call& call, Pointer<Address> result, unsigned flags) {
  cudaStreamCreateWithPriority(call, result, flags, 0);
}
void cudaStreamCreate(Call& call, Pointer<Address> result) { cudaStreamCreateWithPriority(call, result, 0, 0); }
void cudaStreamDestroy(Call& call, Address stream) {
  call.entry.stream = call.session.streams.created.remove(stream)->listed;
}
void cudaStreamGetPriority(Call& call, Address stream, Pointer<int> priority) {
  call.set(priority, call.stream(stream)->priority);
}
void cudaStreamGetFlags(Call& call, Address stream, Pointer<unsigned> flags) {
  call.set(flags, call.stream(stream)->nonBlocking);
}
void cudaStreamGetId(Call& call, Address stream, Pointer<std::uint64_t> id) { call.set(id, call.stream(stream)->id); }

void cudaStreamGetDevice(Call& call, Address stream, Pointer<int> device) {
  call.stream(stream);
  call.set(device, 0);
}

// A stream's attributes only tune a GPU.
cudaLaunchAttributeValue& streamAttribute(Call& call, Address stream, int attribute) {
  if (attribute < 0 || attribute > cudaLaunchAttributePreferredSharedMemoryCarveout)
    fail(cudaErrorInvalidValue, say("%1 is no attribute.", attribute));
  return call.stream(stream)->attributes[attribute];
}

void cudaStreamSetAttribute(Call& call, Address stream, int attribute, Pointer<cudaLaunchAttributeValue> value) {
  streamAttribute(call, stream, attribute) = call.get(value);
}
void cudaStreamGetAttribute(Call& call, Address stream, int attribute, Pointer<cudaLaunchAttributeValue> value) {
  call.set(value, streamAttribute(call, stream, attribute));
}
void cudaStreamCopyAttributes(Call& call, Address to, Address from) {
  call.stream(to)->attributes = call.stream(from)->attributes;
}

void cudaStreamSynchronize(Call& call, Address handle) {
  call.entry.kind = ProgramCall::Kind::Wait;
  const auto stream = call.stream(handle);
  requireUsable(call, *stream);
  call.waitFor(*stream);
}

/// The work has always been done, so a query succeeds, and the host then knows as much as if it had waited.
void cudaStreamQuery(Call& call, Address stream) { cudaStreamSynchronize(call, stream); }

void cudaLaunchHostFunc(Call& call, Address stream, Address function, Address data) {
  if (function == 0) fail(cudaErrorInvalidValue, say("It is given a null pointer."));
  submit(call, call.stream(stream), HostWork{function, data});
}

void cudaStreamAddCallback(Call& call, Address stream, Address function, Address data, unsigned) {
  if (function == 0) fail(cudaErrorInvalidValue, say("It is given a null pointer."));
  submit(call, call.stream(stream), HostWork{function, data, stream});
}

void cudaEventCreateWithFlags(Call& call, Pointer<Address> event, unsigned flags) {
  call.set(event,
           call.session.streams.events.add(std::make_shared<Event>(Event{(flags & cudaEventDisableTiming) == 0})));
}

void cudaEventCreate(Call& call, Pointer<Address> event) { cudaEventCreateWithFlags(call, event, 0); }

void cudaEventDestroy(Call& call, Address event) {
  call.session.streams.events.remove(event);
  call.session.recorder.forgetEvent(event);
}

void cudaEventRecordWithFlags(Call& call, Address handle, Address streamHandle, unsigned flags) {
  call.entry.kind = ProgramCall::Kind::Event;
  const auto event = call.session.streams.events.at(handle);
  const auto stream = call.stream(streamHandle);
  call.recordedEvent = handle;
  if (!stream->front.isOpen() || flags == cudaEventRecordExternal) return submit(call, stream, RecordWork{event});
  requireUsable(call, *stream);
  call.entry.stream = stream->listed;
  event->front = stream->front;
}

void cudaEventRecord(Call& call, Address event, Address stream) { cudaEventRecordWithFlags(call, event, stream, 0); }

void cudaStreamWaitEvent(Call& call, Address streamHandle, Address handle, unsigned flags) {
  call.entry.kind = ProgramCall::Kind::Wait;
  const auto event = call.session.streams.events.at(handle);
  const auto stream = call.stream(streamHandle);
  call.entry.waitsFor = call.session.recorder.callThatRecorded(handle);
  CaptureFront& front = stream->front;
  if (!event->front.isOpen()) {
    if (!front.isOpen() || flags == cudaEventWaitExternal) return submit(call, stream, WaitWork{event});
    if (!event->recordedAt) return;
    failCapture(*front.capture, cudaErrorStreamCaptureIsolation,
                say("A stream that is being captured waits for an event from outside the capture."));
  }
  requireUsable(call, *stream);
  call.entry.stream = stream->listed;
  if (!front.isOpen()) {
    front = {event->front.capture};
    front.capture->streams.push_back(stream);
  } else if (front.capture != event->front.capture) {
    failCapture(*front.capture, cudaErrorStreamCaptureMerge,
                say("A stream that is being captured waits for an event from outside the capture."));
  }
  for (const Address node : event->front.nodes) {
    if (std::ranges::count(front.nodes, node) == 0) front.nodes.push_back(node);
  }
}

void cudaEventSynchronize(Call& call, Address handle) {
  call.entry.kind = ProgramCall::Kind::Wait;
  const auto event = call.session.streams.events.at(handle);
  if (event->front.isOpen()) {
    failCapture(*event->front.capture, cudaErrorCapturedEvent,
                say("It waits for a stream that is being captured, whose work does not run yet."));
  }
  call.entry.waitsFor = call.session.recorder.callThatRecorded(handle);
  call.waitFor(event->past);
}

void cudaEventQuery(Call& call, Address event) { cudaEventSynchronize(call, event); }

double microsecondsBetween(Call& call, const Event& start, const Event& end) {
  Session& session = call.session;
  const double estimatedUs = end.past.instant.us - start.past.instant.us;
  // A program may time its own code with events.
  if (start.recordedAt->piecesOfWork == end.recordedAt->piecesOfWork && estimatedUs == 0) {
    session.note(
        say("Two events with no work for the card between them give the time of the program's own code, as "
            "measured on this computer."));
    return 1e6 * (end.recordedAt->hostSeconds - start.recordedAt->hostSeconds);
  }
  session.note(
      say("The times between the program's events are estimates for the %1, in which the host's code takes no "
          "time.",
          session.timeline.card().name));
  if (const std::optional<Text> gap = session.timeline.gapBetween(start.past.instant, end.past.instant)) {
    call.report(FindingKind::Unsupported, Severity::Advice,
                say("The time between these events is too short, since it leaves out a launch. %1", *gap),
                say("Measure this time on a GPU."));
    return std::max(estimatedUs, session.timeline.rates().launchUs);
  }
  return estimatedUs;
}

void cudaEventElapsedTime(Call& call, Pointer<float> milliseconds, Address startHandle, Address endHandle) {
  const auto start = call.session.streams.events.at(startHandle), end = call.session.streams.events.at(endHandle);
  if (!start->recordedAt || !end->recordedAt) {
    fail(cudaErrorInvalidResourceHandle, say("One of the events has not been recorded."),
         say("Call cudaEventRecord before and after the work."));
  }
  if (!start->isTimed || !end->isTimed) {
    fail(cudaErrorInvalidResourceHandle, say("One of the events was created with cudaEventDisableTiming."),
         say("Create it with cudaEventCreate."));
  }
  if (!end->past.isFinished()) {
    call.report(FindingKind::Race, Severity::Advice,
                say("The host asks for the time of an event that it has not waited for. On a GPU it may get "
                    "cudaErrorNotReady and no time."),
                say("Call cudaEventSynchronize first."));
  }
  // A program that sees success may rely on it.
  call.waitFor(start->past);
  call.waitFor(end->past);
  call.entry.blocksHost = false;
  call.set(milliseconds, static_cast<float>(microsecondsBetween(call, *start, *end) / 1000));
}

void beginCapture(Call& call, Address handle, const std::shared_ptr<Graph>& graph, std::vector<Address> after,
                  cudaStreamCaptureMode mode) {
  const auto stream = call.stream(handle);
  call.entry.stream = stream->listed;
  if (stream == call.session.streams.legacy()) {
    fail(cudaErrorStreamCaptureUnsupported, say("The default stream cannot be captured."),
         say("Capture a stream from cudaStreamCreate."));
  }
  if (stream->front.isOpen())
    fail(cudaErrorIllegalState, say("The stream is being captured already."), say("Call cudaStreamEndCapture first."));
  const auto capture = std::make_shared<StreamCapture>(StreamCapture{
      graph ? graph : call.session.graphs.create(), call.session.handles.next(), mode, call.thread.number, {stream}});
  stream->front = {capture, std::move(after)};
  call.session.streams.captures.push_back(capture);
}

void cudaStreamBeginCapture(Call& call, Address stream, cudaStreamCaptureMode mode) {
  beginCapture(call, stream, nullptr, {}, mode);
}

void cudaStreamBeginCaptureToGraph(Call& call, Address stream, Address graph, Pointer<Address> after, Address,
                                   std::size_t count, cudaStreamCaptureMode mode) {
  beginCapture(call, stream, call.session.graphs.graphs.at(graph), call.get(after, count), mode);
}

/// The name of a stream that has joined the capture, and whose work the capturing stream does not wait for.
std::optional<std::string> unjoinedStream(const StreamCapture& capture, std::vector<Address> front) {
  std::set<Address> reached;
  while (!front.empty()) {
    const auto node = capture.graph->nodes.find(front.back());
    front.pop_back();
    if (node == capture.graph->nodes.end() || !reached.insert(node->first).second) continue;
    front.insert(front.end(), node->second.after.begin(), node->second.after.end());
  }
  for (const auto& member : std::span(capture.streams).subspan(1)) {
    const auto stream = member.lock();
    if (stream && !std::ranges::all_of(stream->front.nodes, [&](Address node) { return reached.contains(node); }))
      return stream->name;
  }
  return std::nullopt;
}

void cudaStreamEndCapture(Call& call, Address handle, Pointer<Address> graph) {
  const auto stream = call.stream(handle);
  call.entry.stream = stream->listed;
  call.setIfAsked(graph, 0);
  if (!stream->front.isOpen())
    fail(cudaErrorIllegalState, say("The stream is not being captured."), say("Call cudaStreamBeginCapture first."));
  const auto capture = stream->front.capture;
  if (capture->streams.front().lock() != stream)
    fail(cudaErrorStreamCaptureUnmatched, say("The capture began in another stream."), say("End it there."));
  capture->ended = true;
  std::erase(call.session.streams.captures, capture);
  if (capture->invalidated) fail(cudaErrorStreamCaptureInvalidated, {});
  if (const auto name = unjoinedStream(*capture, stream->front.nodes)) {
    fail(cudaErrorStreamCaptureUnjoined, say("%1 has joined the capture, and has not been waited for.", *name),
         say("Record an event in it, and let the capturing stream wait for that with cudaStreamWaitEvent."));
  }
  call.setIfAsked(graph, capture->graph->handle);
}

void cudaStreamIsCapturing(Call& call, Address stream, Pointer<int> status) {
  const CaptureFront& front = call.stream(stream)->front;
  call.set(status, !front.isOpen()              ? cudaStreamCaptureStatusNone
                   : front.capture->invalidated ? cudaStreamCaptureStatusInvalidated
                                                : cudaStreamCaptureStatusActive);
}

void cudaStreamGetCaptureInfo(Call& call, Address stream, Pointer<int> status, Pointer<Address> id,
                              Pointer<Address> graph, Pointer<Address> after, Pointer<Address> edges,
                              Pointer<std::size_t> count) {
  cudaStreamIsCapturing(call, stream, status);
  const CaptureFront& front = call.stream(stream)->front;
  if (!front.isOpen()) return;
  call.setIfAsked(id, front.capture->id);
  call.setIfAsked(graph, front.capture->graph->handle);
  const std::vector<cudaGraphEdgeData> plain(front.nodes.size());
  if (after) call.set(after, plain.empty() ? 0 : call.channel().keep(std::as_bytes(std::span(front.nodes))));
  if (edges) call.set(edges, plain.empty() ? 0 : call.channel().keep(std::as_bytes(std::span(plain))));
  call.setIfAsked(count, front.nodes.size());
}

void cudaStreamUpdateCaptureDependencies(Call& call, Address stream, Pointer<Address> nodes, Address, std::size_t count,
                                         unsigned flags) {
  CaptureFront& front = call.stream(stream)->front;
  if (!front.isOpen())
    fail(cudaErrorIllegalState, say("The stream is not being captured."), say("Call cudaStreamBeginCapture first."));
  const std::vector<Address> given = call.get(nodes, count);
  if (flags == cudaStreamSetCaptureDependencies) front.nodes.clear();
  for (const Address node : given) {
    if (call.session.graphs.graphOf(node) == front.capture->graph && std::ranges::count(front.nodes, node) == 0)
      front.nodes.push_back(node);
  }
}

void cudaThreadExchangeStreamCaptureMode(Call& call, Pointer<cudaStreamCaptureMode> mode) {
  call.set(mode, std::exchange(call.thread.captureMode, call.get(mode)));
}

}  // namespace

void addStreamFunctions(Functions& functions) {
  WARPGLASS_SERVE(cudaStreamCreateWithPriority);
  WARPGLASS_SERVE(cudaStreamCreateWithFlags);
  WARPGLASS_SERVE(cudaStreamCreate);
  WARPGLASS_SERVE(cudaStreamDestroy);
  WARPGLASS_SERVE(cudaStreamGetPriority);
  WARPGLASS_SERVE(cudaStreamGetFlags);
  WARPGLASS_SERVE(cudaStreamGetId);
  WARPGLASS_SERVE(cudaStreamGetDevice);
  WARPGLASS_SERVE(cudaStreamSetAttribute);
  WARPGLASS_SERVE(cudaStreamGetAttribute);
  WARPGLASS_SERVE(cudaStreamCopyAttributes);
  WARPGLASS_SERVE(cudaStreamSynchronize);
  WARPGLASS_SERVE(cudaStreamQuery);
  WARPGLASS_SERVE(cudaLaunchHostFunc);
  WARPGLASS_SERVE(cudaStreamAddCallback);
  WARPGLASS_SERVE(cudaEventCreateWithFlags);
  WARPGLASS_SERVE(cudaEventCreate);
  WARPGLASS_SERVE(cudaEventDestroy);
  WARPGLASS_SERVE(cudaEventRecordWithFlags);
  WARPGLASS_SERVE(cudaEventRecord);
  WARPGLASS_SERVE(cudaStreamWaitEvent);
  WARPGLASS_SERVE(cudaEventSynchronize);
  WARPGLASS_SERVE(cudaEventQuery);
  WARPGLASS_SERVE(cudaEventElapsedTime);
#if CUDART_VERSION < 13000
  functions.add<decltype(::cudaEventElapsedTime_v2), cudaEventElapsedTime>("cudaEventElapsedTime_v2");
#endif
  WARPGLASS_SERVE(cudaStreamBeginCapture);
  WARPGLASS_SERVE(cudaStreamBeginCaptureToGraph);
  WARPGLASS_SERVE(cudaStreamEndCapture);
  WARPGLASS_SERVE(cudaStreamIsCapturing);
  WARPGLASS_SERVE_WITH_EDGES(cudaStreamGetCaptureInfo, 5, _v3);
  WARPGLASS_SERVE_WITH_EDGES(cudaStreamUpdateCaptureDependencies, 2, _v2);
  WARPGLASS_SERVE(cudaThreadExchangeStreamCaptureMode);
}

}  // namespace warpglass::runtime
