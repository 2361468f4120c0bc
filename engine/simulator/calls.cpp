// The part of Worker that enters and leaves functions.
#include <fmt/core.h>

#include "core/demangle.h"
#include "simulator/device_print.h"
#include "simulator/lanes.h"
#include "simulator/symbols.h"
#include "simulator/worker.h"

namespace warpglass::sim {
namespace {

// What one lane's printf, malloc or free costs, in instructions.
constexpr int kPrintCost = 200, kHeapCost = 100;

/// The frame of lanes that made this same call earlier and are still in it, so that the two can meet there.
Frame* findOpenCall(Warp& warp, const Path& caller, const Function& function) {
  for (const Path& path : warp.paths()) {
    Frame* frame = path.frame;
    while (frame->depth > caller.frame->depth + 1) frame = frame->caller;
    if (frame->caller == caller.frame && frame->call == caller.at && frame->function == &function) return frame;
  }
  return nullptr;
}

}  // namespace

Frame& Worker::enterFrame(Warp& warp, const Function& function, Frame* caller, LaneMask lanes) {
  Frame& frame = frames_.take(function, interests_.steps);
  port_.instructions += costOfEntering(function);
  frame.caller = caller;
  frame.call = caller ? &warp.current() : nullptr;
  frame.depth = caller ? caller->depth + 1 : 0;
  frame.site = caller ? &caller->siteOf(warp.current()) : nullptr;
  frame.lanes = lanes;
  frame.stackBytes = (caller ? caller->stackBytes : 0) + stackBytesOf(function);
  if (checks_) ValueTracker::entered(warp, frame, lanes, true);
  return frame;
}

void Worker::leaveFrame(Frame& frame, LaneMask lanes) {
  frame.lanes &= ~lanes;
  if (frame.lanes == 0) frames_.release(frame);
}

void Worker::passSlots(const Warp& warp, Frame& to, std::span<const Slot> targets, const Frame& from,
                       std::span<const Slot> sources, LaneMask lanes) {
  for (std::size_t i = 0; i < std::min(targets.size(), sources.size()); ++i) {
    for (int at = 0; at < std::min(targets[i].bytes, sources[i].bytes); at += 4) {
      std::byte* row = to.at(targets[i].offset + at, 0);
      const std::byte* given = from.at(sources[i].offset + at, 0);
      lanes == kAllLanes ? void(std::memcpy(row, given, kNarrowRowBytes)) : copyLanes<U32>(row, given, lanes);
    }
    if (checks_ && warp.careful) checks_->values.copied(to, targets[i], from, sources[i], lanes);
  }
}

void Worker::call(Warp& warp, const Path& path) {
  const std::vector<Function>& functions = launch_.program.functions;
  if (path.at->operands.empty())
    return callFunction(warp, path, functions[launch_.program.calls[path.at->index].function]);
  const std::byte* pointers = warp.row(path.at->operands[0]);
  for (LaneMask left = path.lanes; left != 0;) {
    const U64 pointer = readLane<U64>(pointers, firstLane(left));
    const auto number = launch_.program.functionsByAddress.find(pointer);
    LaneMask same = 0;
    forEachLane(left, [&](int lane) { same |= readLane<U64>(pointers, lane) == pointer ? laneBit(lane) : 0; });
    left &= ~same;
    warp.point(*path.at, same);
    if (number == launch_.program.functionsByAddress.end()) {
      halt(warp, Fault::IllegalAddress,
           say("A pointer that is not a function's is called by %1.", describeFirstLane(warp)),
           say("Take the function's address in device code: an address from the host is of no use here."));
    }
    callFunction(warp, {path.frame, path.at, same}, functions[number->second]);
  }
}

void Worker::callFunction(Warp& warp, const Path& path, const Function& function) {
  if (function.builtin != Builtin::None || function.isEntry) return callBuiltin(warp, path, function);
  if (path.frame->depth >= kMaxCallDepth || path.frame->stackBytes + stackBytesOf(function) > kMaxStackBytes) {
    halt(warp, Fault::StackOverflow,
         say("The stack of %1 overflows, %2 calls deep in %3.", describeFirstLane(warp), path.frame->depth,
             demangled(function.name)),
         say("Make sure that the recursion ends, or turn it into a loop. The simulator allows %1 calls and %2 for each "
             "thread.",
             kMaxCallDepth, byteSize(kMaxStackBytes)));
  }
  Frame* frame = findOpenCall(warp, path, function);
  if (frame) {
    frame->lanes |= path.lanes;
    if (checks_) ValueTracker::entered(warp, *frame, path.lanes, false);
  } else {
    frame = &enterFrame(warp, function, path.frame, path.lanes);
  }
  passSlots(warp, *frame, function.parameters, *path.frame, launch_.program.calls[path.at->index].arguments,
            path.lanes);
  warp.park({frame, code_ + function.begin, path.lanes, code_[function.begin].rank});
}

void Worker::callBuiltin(Warp& warp, const Path& path, const Function& function) {
  const CallSite& site = launch_.program.calls[path.at->index];
  const auto argument = [&](std::size_t index, int lane) { return path.frame->argument(site, index, lane); };
  if (function.builtin == Builtin::FailAssertion) {
    const int lane = firstLane(path.lanes);
    forEachLane(path.lanes, [&](int each) {
      const auto text = [&](std::size_t index) { return readDeviceString(warp, each, argument(index, each)); };
      const auto [block, thread] = report_.thread(warp.warp(), each);
      report_.assertion +=
          fmt::format("{}:{}: {}: block: [{},{},{}], thread: [{},{},{}] Assertion `{}` failed.\n", text(1),
                      argument(2, each), text(3), block.x, block.y, block.z, thread.x, thread.y, thread.z, text(0));
    });
    halt(warp, Fault::Assertion,
         say("The assertion “%1” fails in %2.", readDeviceString(warp, lane, argument(0, lane)),
             describeFirstLane(warp)),
         say("Find out why the condition is false for this thread."));
  }
  if (function.builtin == Builtin::Allocate || function.builtin == Builtin::Free)
    return callHeap(warp, path, function.builtin);
  if (function.builtin >= Builtin::PrepareLaunch) return callDeviceRuntime(warp, path, function.builtin);
  if (function.builtin != Builtin::Print) {
    halt(warp, Fault::IllegalInstruction, say("The simulator does not have the function %1.", demangled(function.name)),
         say("Run this kernel on a GPU."));
  }
  forEachLane(path.lanes, [&](int lane) {
    if (printedBytes_ > kMaxPrintedBytes) return;
    if (printed_.empty() || printed_.back().first != report_.position()) printed_.emplace_back(report_.position(), "");
    std::string& text = printed_.back().second;
    const std::size_t before = text.size();
    const int count = formatDevicePrint(warp, lane, argument(0, lane), argument(1, lane), text);
    printedBytes_ += text.size() - before;
    port_.instructions += kPrintCost;
    path.frame->setResult(site, lane, count);
  });
  advance(warp, path);
}

void Worker::callHeap(Warp& warp, const Path& path, Builtin builtin) {
  const CallSite& site = launch_.program.calls[path.at->index];
  Device& device = launch_.device;
  forEachLane(path.lanes, [&](int lane) {
    port_.instructions += kHeapCost;
    const U64 argument = path.frame->argument(site, 0, lane);
    if (builtin == Builtin::Allocate)
      return path.frame->setResult(site, lane, device.allocateOnHeap(argument, warp.line()));
    if (argument == 0) return;
    const auto block = device.find(argument);
    const bool isBlock = block && block->kind == Allocation::Kind::Heap && block->address == argument;
    if (isBlock && device.release(argument)) return;
    report_.add({isBlock ? FindingKind::UseAfterFree : FindingKind::DeviceFault, warp.sourceLine()}, 1, [&] {
      const ThreadId thread = report_.thread(warp.warp(), lane);
      const Text who = launch_.describe(thread);
      return Finding{
          .message = isBlock ? say("Memory that line %1 allocated is freed a second time by %2.", block->line, who)
                             : say("A pointer that no kernel's malloc gave is freed by %1.", who),
          .remedy = say("Let one thread free each block, once, by the very pointer that malloc gave."),
          .threads = {thread}};
    });
  });
  advance(warp, path);
}

void Worker::leave(Warp& warp, const Path& path) {
  Frame& frame = *path.frame;
  passSlots(warp, *frame.caller, launch_.program.calls[frame.call->index].results, frame, frame.function->results,
            path.lanes);
  advance(warp, {frame.caller, frame.call, path.lanes});
  leaveFrame(frame, path.lanes);
}

void Worker::exit(Warp& warp, const Path& path) {
  if (interests_.steps) observer_->exited(warp);
  for (Frame* frame = path.frame; frame; frame = frame->caller) leaveFrame(*frame, path.lanes);
  warp.retire(path.lanes);
  aliveThreads_ -= std::popcount(path.lanes);
  if (!warp.paths().empty()) runWaitingCollectives(warp);
  forEachLane(barriersInUse_, [&](int number) { releaseIfComplete(number); });
}

}  // namespace warpglass::sim
