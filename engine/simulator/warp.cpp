#include "simulator/warp.h"

#include <cstring>
#include <limits>

#include "simulator/lanes.h"
#include "simulator/port.h"

namespace warpglass::sim {
namespace {

/// A place in the program, which can be restated as the call that leads to it.
struct Position {
  const Frame* frame;
  int rank;

  void leaveCall() { *this = {frame->caller, frame->call->rank}; }
};

bool lagsBehind(const Path& first, const Path& second) {
  Position a{first.frame, first.rank}, b{second.frame, second.rank};
  while (a.frame != b.frame) (a.frame->depth >= b.frame->depth ? a : b).leaveCall();
  return a.rank < b.rank;
}

}  // namespace

std::uint64_t Frame::argument(const CallSite& callSite, std::size_t index, int lane) const {
  U64 value = 0;
  if (index >= callSite.arguments.size()) return value;
  const Slot slot = callSite.arguments[index];
  for (int i = 0; i < std::min(slot.bytes, 8); ++i) value |= std::to_integer<U64>(*at(slot.offset + i, lane)) << 8 * i;
  return value;
}

void Frame::setResult(const CallSite& callSite, int lane, std::uint64_t value) const {
  if (callSite.results.empty()) return;
  const Slot slot = callSite.results.front();
  for (int i = 0; i < std::min(slot.bytes, 8); ++i) *at(slot.offset + i, lane) = static_cast<std::byte>(value >> 8 * i);
}

Warp::Warp(const Program& program, Port& port, int number, const Dim3& blockExtent, std::byte* blockRows)
    : port_(&port),
      number_(number),
      program_(&program),
      threadRows_(namesOf(ThreadRow{}).size() * kNarrowRowBytes / sizeof(CacheLine)) {
  auto* rows = reinterpret_cast<std::byte*>(threadRows_.data());
  setBank(Bank::Thread, rows);
  setBank(Bank::Block, blockRows);
  // The decoder lets no instruction write to this bank.
  setBank(Bank::Constants, reinterpret_cast<std::byte*>(const_cast<CacheLine*>(program.constants.data())));
  for (int lane = 0; lane < kWarpSize; ++lane) {
    const int thread = number * kWarpSize + lane;
    const Dim3 at = blockExtent.position(thread);
    const LaneMask own = laneBit(lane), below = own - 1;
    if (thread < blockExtent.volume()) existing_ |= own;
    if (at.x == 0) rowStarts_ |= own;
    const std::array<std::int64_t, 10> values{at.x, at.y,  at.z,        lane,           number,
                                              own,  below, below | own, ~(below | own), ~below};
    for (std::size_t i = 0; i < values.size(); ++i) {
      writeLane(rows + i * kNarrowRowBytes, lane, static_cast<std::uint32_t>(values[i]));
    }
  }
}

void Warp::reset() {
  paths_.clear();
  alive_ = existing_;
  impatience_ = lastStepLine = 0;
}

void Warp::park(const Path& path) {
  for (Path& other : paths_) {
    if (other.at == path.at && other.frame == path.frame && other.state == path.state &&
        other.barrier == path.barrier) {
      other.lanes |= path.lanes;
      other.rank = std::min(other.rank, path.rank);
      return;
    }
  }
  paths_.push_back(path);
}

std::optional<Path> Warp::takeNext(int& rankLimit) {
  Path* best = nullptr;
  for (Path& path : paths_) {
    if (path.state == Path::State::Ready && (!best || lagsBehind(path, *best))) best = &path;
  }
  if (!best) return std::nullopt;
  const Path taken = *best;
  *best = paths_.back();
  paths_.pop_back();
  rankLimit = std::numeric_limits<int>::max();
  for (const Path& path : paths_) {
    Position other{path.frame, path.rank};
    while (other.frame->depth > taken.frame->depth) other.leaveCall();
    if (path.state == Path::State::Ready && other.frame == taken.frame) rankLimit = std::min(rankLimit, other.rank);
  }
  return taken;
}

bool Warp::resumeYielded() {
  bool any = false;
  for (;;) {
    const auto found = std::ranges::find(paths_, Path::State::Yielded, &Path::state);
    if (found == paths_.end()) return any;
    Path path = *found;
    paths_.erase(found);
    path.state = Path::State::Ready;
    park(path);
    any = true;
  }
}

Frame& Warp::frameAt(int depth) const {
  Frame* frame = frame_;
  while (frame->caller && frame->depth > depth) frame = frame->caller;
  return *frame;
}

int Warp::line() const {
  const int file = frameAt(0).function->file;
  const Instruction* at = current_;
  for (const Frame* frame = frame_; frame; at = frame->call, frame = frame->caller) {
    if (frame->function->file == file && at->homeLine != 0) return at->homeLine;
  }
  return 0;
}

std::optional<int> Warp::findRegister(int frame, std::string_view name) const {
  const auto& numbers = frameAt(frame).function->registerNumbers;
  const auto found = numbers.find(name);
  return found == numbers.end() ? std::nullopt : std::optional(found->second);
}

std::uint64_t Warp::registerBits(int frame, int number, int lane) const {
  const Frame& owner = frameAt(frame);
  const auto& [operand, bytes] = owner.function->registers.at(number);
  const std::byte* row = owner.registers + operand.offset;
  if (operand.width == Width::Predicate) return readLane<bool>(row, lane);
  if (operand.width == Width::Wide) return readLane<std::uint64_t>(row, lane);
  return readLane<std::uint32_t>(row, lane) & ((std::uint64_t{1} << 8 * bytes) - 1);
}

std::span<const std::byte> Warp::variable(int frame, std::string_view name, int lane) const {
  const Frame& owner = frameAt(frame);
  const auto found = owner.function->variables.find(name);
  if (found == owner.function->variables.end()) return {};
  const auto [offset, bytes] = found->second.slot;
  if (found->second.inLaunch) return port_->parameters().subspan(offset, bytes);
  if (variableCopies_.size() == kVariableCopies) variableCopies_.pop_front();
  std::vector<std::byte>& copy = variableCopies_.emplace_back(bytes);
  for (int i = 0; i < bytes; ++i) copy[i] = *owner.at(offset + i, lane);
  return copy;
}

std::span<const std::byte> Warp::shared() const { return port_->shared(); }

Frame& FramePool::take(const Function& function, bool zeroAll) {
  std::vector<Frame*>& free = free_[&function - program_.functions.data()];
  if (free.empty()) {
    Frame& frame = frames_.emplace_back();
    frame.function = &function;
    frame.storage.resize((function.registerBytes + roundUp(function.memoryBytes, 4) * kWarpSize) / sizeof(CacheLine) +
                         1);
    frame.registers = reinterpret_cast<std::byte*>(frame.storage.data());
    frame.memory = frame.registers + function.registerBytes;
    return frame;
  }
  Frame& frame = *free.back();
  free.pop_back();
  if (zeroAll) std::ranges::fill(frame.storage, CacheLine{});
  for (const Operand& operand : function.maybeUnwritten) {
    std::memset(frame.registers + operand.offset, 0, rowBytes(operand.width));
  }
  if (function.localBytes > 0) std::memset(frame.memory, 0, roundUp(function.localBytes, 4) * kWarpSize);
  return frame;
}

void FramePool::releaseAll() {
  for (std::vector<Frame*>& free : free_) free.clear();
  for (Frame& frame : frames_) release(frame);
}

}  // namespace warpglass::sim
