// Lists a program's calls, and folds those that repeat as they come.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "program/runtime/channel.h"
#include "warpglass/program.h"

namespace warpglass::runtime {

/// A loop whose round has more calls and inner loops than this is not folded.
constexpr std::size_t kMaxFoldedRound = 64;

class Recorder {
 public:
  Recorder();

  /// Points the allocation or the launch that the call names back at it. `recordedEvent` is for callThatRecorded.
  void add(ProgramCall call, Address recordedEvent = 0);
  /// For a call that frees many.
  void freeWithNextCall(int allocation);
  std::optional<int> callThatRecorded(Address event) const;
  void forgetEvent(Address event) { eventCalls_.erase(event); }

  // These give nothing once their list is full.
  std::optional<int> add(ProgramAllocation allocation);
  std::optional<int> add(ProgramStream stream);
  int add(ProgramLaunch launch);

  ProgramRun& run() { return run_; }
  ProgramRun finish();

 private:
  /// One call, or a repeat with all that is in it.
  struct Item {
    std::size_t likeness = 0;  ///< The same for items that fold into each other.
    int firstCall = 0;
    std::vector<std::size_t> round;  ///< Of a repeat: the likenesses of its items.
    std::size_t repeat = 0;          ///< Of a repeat: into ProgramRun::repeats.
  };
  struct Reference {
    ProgramCall::Kind kind;
    int index;
  };

  std::size_t likenessOf(const ProgramCall& call) const;
  std::optional<int>& callOf(const Reference& reference);
  bool extendRepeat();
  bool startRepeat();
  void dropLastRound(std::size_t firstItem, int firstCallOfRepeat);
  void restamp(Item& item) const;

  ProgramRun run_;
  std::vector<Item> items_;
  std::vector<Reference> references_;  ///< In the order in which they were made.
  std::map<Address, int> eventCalls_;
};

}  // namespace warpglass::runtime
