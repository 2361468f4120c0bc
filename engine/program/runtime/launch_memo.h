// Remembers what launches did, so that one that repeats with the same code, arguments and input bytes need not run.
//
// The stores of a launch follow from its code, its shape, its arguments and the buffers that it reads. That does not
// hold for a kernel that is not Kernel::isSelfContained, for one that may talk to the host while it runs, or for one
// that made a mistake, and those always run. Where the order of blocks matters, as with atomics, what is reused is the
// order that the earlier launch had.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "program/runtime/footprints.h"
#include "program/runtime/work.h"

namespace warpglass::runtime {

struct Session;

/// For what launches wrote, and never more than a quarter of the device's memory.
constexpr std::int64_t kMaxRememberedBytes = std::int64_t{1} << 30;
constexpr std::size_t kMaxRememberedCalls = 4096, kMaxResultsOfCall = 32;
/// A launch is sooner run again than looked up if it is shorter than this, or has more bytes for each instruction.
constexpr std::int64_t kLeastRememberedInstructions = 2000, kMostRememberedBytesEach = 256;

struct LaunchEffects {
  sim::Outcome outcome;
  std::optional<LaunchFootprints> footprints;
  std::int64_t simulation = 0;  ///< The ordinal of the launch that was simulated to get them.
};

std::set<int> numbersTouchedBy(const sim::Outcome& outcome);

class LaunchMemo {
 public:
  explicit LaunchMemo(Session& session) : session_(session) {}

  struct Launch {
    const KernelWork& work;
    std::vector<std::shared_ptr<Buffer>> given;  ///< That its arguments point into.
    bool needsFootprints = false;
  };
  /// Leaves the memory as the launch does, by `simulate` or without it, and notes the changes.
  LaunchEffects run(const Launch& launch, const std::function<LaunchEffects()>& simulate);

 private:
  /// What a launch found in one buffer, and what it left there.
  struct Trace {
    std::weak_ptr<Buffer> buffer;
    bool reads = false, writes = false;
    std::optional<Digest> before;
    Digest after;
    std::optional<ByteSet> stores;  ///< Exactly the bytes that it wrote, where that is known.
    bool isSaved = false;
    std::vector<std::byte> saved, savedWritten;  ///< The bytes of `stores`; or else all, with Buffer::written.
  };
  struct Earlier {
    LaunchEffects effects;
    std::vector<Trace> traces;
    std::int64_t bytes = 0;
  };
  using CallKey = std::tuple<const Kernel*, ShapeFigures, bool, std::vector<std::byte>>;
  struct Results {
    std::deque<Earlier> launches;  ///< Newest first.
    std::int64_t lastUse = 0;
  };
  using Calls = std::map<CallKey, Results>;
  struct Experience {
    std::optional<double> instructionsOfThread;
    std::int64_t missesInRow = 0;
  };
  struct Found {
    Digest digest;
    bool wasUnset = false;  ///< All of it.
  };
  using Inventory = std::map<int, Found>;  ///< By Buffer::number.
  enum class Fit { None, LacksBytes, Whole };

  bool isWorthLookingUp(const Launch& launch, const Experience& experience, bool isKnown) const;
  static bool isLongEnough(double instructions, std::int64_t bytes);
  void takeStock(const std::shared_ptr<Buffer>& buffer, Inventory& inventory);
  static Fit fitOf(const Earlier& earlier, const Inventory& inventory);
  void restore(const Trace& trace, const Digest& now);
  LaunchEffects simulateAndNoteChanges(const std::function<LaunchEffects()>& simulate);
  std::optional<Earlier> earlierOf(const LaunchEffects& effects, const Inventory& inventory);
  void save(Earlier& earlier);
  void noteUse(Calls::value_type& call);
  void remember(const CallKey& key, Earlier earlier);
  void forgetOldest(std::deque<Earlier>& launches);
  std::int64_t mostBytes() const;

  Session& session_;
  Calls calls_;
  std::map<std::int64_t, const CallKey*> byLastUse_;
  std::map<const Kernel*, Experience> kernels_;
  std::int64_t uses_ = 0, bytes_ = 0;
};

}  // namespace warpglass::runtime
