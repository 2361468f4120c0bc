// The runtime's parts that need no program.
#include <gmock/gmock.h>
#include <sys/socket.h>

#include <random>
#include <set>

#include "../../stand_in/packets.h"
#include "program/runtime/byte_set.h"
#include "program/runtime/call_text.h"
#include "program/runtime/recorder.h"
#include "program/runtime/server.h"

namespace warpglass::runtime {
namespace {

TEST(ByteSet, AgreesWithASetOfBytes) {
  std::mt19937 random(1);
  const auto members = [](const ByteSet& set) {
    std::set<std::int64_t> bytes;
    for (const Stretch& stretch : set.stretches()) {
      for (std::int64_t byte = stretch.begin; byte < stretch.end; ++byte) bytes.insert(byte);
    }
    return bytes;
  };
  for (int trial = 0; trial < 200; ++trial) {
    ByteSet left, right, either, onlyLeft;
    std::optional<std::int64_t> firstInBoth;
    for (std::int64_t byte = 0; byte < 24; ++byte) {
      const bool inLeft = random() % 3 == 0, inRight = random() % 3 == 0;
      if (inLeft) left.append({byte, byte + 1});
      if (inRight) right.append({byte, byte + 1});
      if (inLeft || inRight) either.append({byte, byte + 1});
      if (inLeft && !inRight) onlyLeft.append({byte, byte + 1});
      if (inLeft && inRight && !firstInBoth) firstInBoth = byte;
    }
    EXPECT_EQ(members(left | right), members(either));
    EXPECT_EQ(members(left - right), members(onlyLeft));
    EXPECT_EQ(left.firstInBoth(right), firstInBoth);
  }
}

std::string unfolded(const ProgramRun& run, int first, int end, std::size_t firstRepeat = 0) {
  std::string calls;
  while (first < end) {
    const auto repeat =
        std::ranges::find(run.repeats.begin() + firstRepeat, run.repeats.end(), first, &Repeat::firstCall);
    if (repeat == run.repeats.end()) {
      calls += run.calls[first++].function;
      continue;
    }
    const std::string round = unfolded(run, first, first + repeat->calls, repeat - run.repeats.begin() + 1);
    for (std::int64_t time = 0; time < repeat->times; ++time) calls += round;
    first += repeat->calls;
  }
  return calls;
}

TEST(Recorder, FoldingLosesNoCall) {
  std::mt19937 random(2);
  for (int trial = 0; trial < 200; ++trial) {
    Recorder recorder;
    std::string made;
    while (made.size() < 60) {
      made += static_cast<char>('a' + random() % (2 + trial % 2));
      recorder.add(ProgramCall{.function = {made.back()}});
    }
    const ProgramRun run = recorder.finish();
    EXPECT_LT(run.calls.size(), made.size());
    EXPECT_EQ(unfolded(run, 0, std::ssize(run.calls)), made);
  }
}

TEST(Recorder, CallsThatNeverRepeatAreCountedOnceTheListIsFull) {
  Recorder recorder;
  for (int line = 0; line < kMaxListedCalls + 5; ++line) recorder.add(ProgramCall{.source = {"", line}});
  const ProgramRun run = recorder.finish();
  EXPECT_EQ(run.calls.size(), kMaxListedCalls);
  EXPECT_EQ(run.callsLeftOut, 5);
}

TEST(CallText, NamesAPointerThroughItsCasts) {
  EXPECT_EQ(pointerNameIn("(void**)&d_a"), "d_a");
  EXPECT_EQ(pointerNameIn("reinterpret_cast<void **>(&plan[i].data)"), "plan[i].data");
  EXPECT_EQ(pointerNameIn("(void **)&(self->x)"), "self->x");
  EXPECT_EQ(pointerNameIn("(void**) result"), "result");
  EXPECT_EQ(pointerNameIn("table + i"), "");
}

/// Sends the bytes as a thread's, and hangs up.
std::pair<Server::Ending, Recording> serveBytes(const std::string& bytes) {
  Server server({});
  {
    const FileDescriptor door = server.takeProgramsSocket();
    int ends[2], memory = -1;
    wire::Packet().receive(door.number(), memory);
    EXPECT_EQ(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    const FileDescriptor ours(ends[0]), theirs(ends[1]), shared(memory);
    EXPECT_TRUE(wire::Packet().send(door.number(), theirs.number()) && ours.writeAll(bytes));
  }
  const Server::Ending ending = server.serve({});
  return {ending, server.finish({}, {})};
}

std::string callOnWire(const std::string& name, const std::string& arguments) {
  const wire::Message message{.nameBytes = static_cast<std::uint32_t>(name.size()),
                              .argumentBytes = static_cast<std::uint32_t>(arguments.size())};
  return std::string(reinterpret_cast<const char*>(&message), sizeof message) + name + arguments;
}

TEST(Server, BreaksOffAtWhatNoStandInSends) {
  for (const std::string& bytes :
       {std::string(64, '\xff'), callOnWire("cudaMalloc", "short"), callOnWire("\x1b[2J", "")}) {
    const auto [ending, recording] = serveBytes(bytes);
    EXPECT_EQ(ending, Server::Ending::Broken);
    ASSERT_EQ(recording.findings.size(), 1);
    EXPECT_EQ(recording.findings.front().kind, FindingKind::Crash);
  }
}

TEST(Server, KeepsTheCallThatAProgramEndedIn) {
  const auto [ending, recording] = serveBytes(callOnWire("cudaGetDeviceCount", "12345678"));
  EXPECT_EQ(ending, Server::Ending::Closed);
  ASSERT_EQ(recording.run.calls.size(), 1);
  EXPECT_EQ(recording.run.calls.front().function, "cudaGetDeviceCount");
}

}  // namespace
}  // namespace warpglass::runtime
