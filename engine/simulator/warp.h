// A warp: its registers, its calls, and the paths that its lanes have taken.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "simulator/program.h"

namespace warpglass::sim {

class Port;

/// What ValueTracker knows of a register, or of a byte of a frame's memory.
struct Shadow {
  LaneMask unset = 0;
  int sources = 0;          ///< Where those lanes' values were first read: see Origins.
  std::uint64_t polls = 0;  ///< A PollMask.
};

/// One call of a function, shared by all the lanes that made it from the same place.
struct Frame {
  const Function* function = nullptr;
  Frame* caller = nullptr;
  const Instruction* call = nullptr;
  const Instruction* site = nullptr;  ///< Of the call.
  int depth = 0;
  LaneMask lanes = 0;  ///< Those that are in it, or in a call from it.
  std::int64_t stackBytes = 0;

  std::vector<CacheLine> storage;  ///< Empty in a frame that is not the FramePool's.
  std::byte* registers = nullptr;
  std::byte* memory = nullptr;  ///< A narrow row for each word, as lanes mostly use the same offset.
  std::byte* at(std::size_t offset, int lane) const {
    return memory + offset / 4 * kNarrowRowBytes + lane * 4 + offset % 4;
  }

  /// For a call that the simulator serves itself. An argument that the call lacks is zero.
  std::uint64_t argument(const CallSite& callSite, std::size_t index, int lane) const;
  void setResult(const CallSite& callSite, int lane, std::uint64_t value) const;

  /// The user's instruction that stands for one of this frame: itself, or the call that led into the toolkit.
  const Instruction& siteOf(const Instruction& instruction) const {
    return instruction.line.number != 0 || !site ? instruction : *site;
  }

  std::vector<Shadow> registerShadows;  ///< By Operand::cacheLine.
  std::vector<Shadow> byteShadows;
  bool shadowsBlank = false;  ///< Those of the registers.
};

/// Lanes that are at the same instruction of the same call.
struct Path {
  enum class State : std::uint8_t { Ready, Yielded, AtCollective, AtBarrier };

  Frame* frame = nullptr;
  const Instruction* at = nullptr;
  LaneMask lanes = 0;
  int rank = 0;
  State state = State::Ready;
  int barrier = 0;
};

class Warp final : public WarpView {
 public:
  Warp(const Program& program, Port& port, int number, const Dim3& blockExtent, std::byte* blockRows);

  // For instruction handlers.
  std::byte* row(const Operand& operand) const { return banks_[static_cast<int>(operand.bank)] + operand.offset; }
  Frame& frame() const { return *frame_; }
  Port& port() const { return *port_; }
  /// These lanes seem to wait for another thread. After a few times they let the rest of the block run.
  void notePoll() { impatience_ += kImpatiencePerPoll; }

  // For the executor.
  void reset();
  void enter(Frame& frame) {
    frame_ = &frame;
    setBank(Bank::Frame, frame.registers);
  }
  void setBank(Bank bank, std::byte* rows) { banks_[static_cast<int>(bank)] = rows; }
  void point(const Instruction& instruction, LaneMask lanes) {
    current_ = &instruction;
    active_ = lanes;
  }
  const Instruction& current() const { return *current_; }
  LaneMask rowStarts() const { return rowStarts_; }  ///< The lanes whose threadIdx.x is 0.
  void retire(LaneMask lanes) { alive_ &= ~lanes; }

  std::vector<Path>& paths() { return paths_; }
  void park(const Path& path);  ///< Merges it with one that is in the same place and state.
  /// Takes the ready path that lags most. It may run on, in its frame, while its rank stays below `rankLimit`.
  std::optional<Path> takeNext(int& rankLimit);
  bool resumeYielded();
  void noteLongTurn() { ++impatience_; }
  bool impatient() const { return impatience_ >= kPatience; }
  void calmDown() { impatience_ = 0; }

  bool careful = false;  ///< Something must look at each instruction before it runs.
  int lastStepLine = 0;
  LaneMask lastStepLanes = 0;
  struct Shuffle {
    std::array<std::uint8_t, kWarpSize> from{};
    LaneMask unanswered = 0;  ///< Those that asked for a lane that took no part.
  } lastShuffle;

  int site() const { return static_cast<int>(&frame_->siteOf(*current_) - program_->code.data()); }
  SourceLine sourceLine() const { return frame_->siteOf(*current_).line; }

  int warp() const override { return number_; }
  LaneMask active() const override { return active_; }
  LaneMask alive() const override { return alive_; }
  int line() const override;
  int instruction() const override { return static_cast<int>(current_ - program_->code.data()); }
  int ptxLine() const override { return current_->ptxLine; }
  int callDepth() const override { return frame_->depth; }
  std::string_view function(int frame) const override { return frameAt(frame).function->name; }
  std::optional<int> findRegister(int frame, std::string_view name) const override;
  std::uint64_t registerBits(int frame, int number, int lane) const override;
  std::span<const std::byte> variable(int frame, std::string_view name, int lane) const override;
  std::span<const std::byte> shared() const override;

  Frame& frameAt(int depth) const;

 private:
  static constexpr int kPatience = 512, kImpatiencePerPoll = kPatience / 8;
  static constexpr std::size_t kVariableCopies = 64;

  std::array<std::byte*, kBanks> banks_{};
  Frame* frame_ = nullptr;
  Port* port_;
  const Instruction* current_ = nullptr;
  LaneMask active_ = 0, alive_ = 0, existing_ = 0, rowStarts_ = 0;
  int number_, impatience_ = 0;
  const Program* program_;
  std::vector<Path> paths_;
  std::vector<CacheLine> threadRows_;
  mutable std::deque<std::vector<std::byte>> variableCopies_;
};

/// Frames are used again, so that a call allocates nothing.
class FramePool {
 public:
  explicit FramePool(const Program& program) : program_(program), free_(program.functions.size()) {}

  /// What can be read before it is written is zero; with `zeroAll`, everything is.
  Frame& take(const Function& function, bool zeroAll);
  void release(Frame& frame) {
    if (!frame.storage.empty()) free_[frame.function - program_.functions.data()].push_back(&frame);
  }
  void releaseAll();

 private:
  const Program& program_;
  std::deque<Frame> frames_;
  std::vector<std::vector<Frame*>> free_;
};

}  // namespace warpglass::sim
