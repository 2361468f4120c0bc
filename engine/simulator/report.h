// Collects findings, folds their repeats, and names threads and elements as the user knows them.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "simulator/declarations.h"
#include "simulator/program.h"

namespace warpglass::sim {

constexpr std::size_t kMaxFindings = 100;

/// What all the workers of a launch have in common.
struct Launch {
  const Program& program;
  const Entry& entry;
  const Kernel& kernel;
  const LaunchShape& shape;
  std::span<std::byte> parameters;
  Device& device;
  const Options& options;
  Interests interests;  ///< Of all the observers.
  std::uint64_t gridWorkspace = 0;

  /// A block's position is its place in the order in which they are started.
  std::int64_t blockAt(std::int64_t position) const {
    return options.blocks.empty() ? position : options.blocks[position];
  }
  std::int64_t bytesOf(const SharedVariable& variable) const {
    return variable.dynamic ? shape.sharedBytes : variable.bytes;
  }
  Allocation allocation(int buffer) const;  ///< For wording a finding: it asks the device each time.
  ThreadId thread(std::int64_t position, int number) const;
  void locate(Finding& finding, SourceLine line, SourceLine otherLine = {}) const;
  std::string nameOf(SourceLine line) const;    ///< "12", or "12 (scan.cuh)" outside the kernel's own file.
  Text describe(const ThreadId& thread) const;  ///< "thread (3,1) of block 2"
};

/// A byte that an access reached or aimed at.
struct Place {
  Space space = Space::Global;
  int buffer = kNoBuffer;
  std::int64_t offset = 0;
  int elementBytes = 1;  ///< For a buffer that does not know its own.
  /// What findings are folded by: the buffer, or one number for all that a line allocated on the heap.
  int group = kNoBuffer;
};

Place placeOf(const Instruction& instruction, const Access& access, int lane);
std::string bufferName(const Launch& launch, const Place& place);
/// As the source declares it, or else as a flat array of what the access moves.
Declaration declarationOf(const Launch& launch, const Place& place);
Text elementName(const Launch& launch, const Place& place);  ///< "c[21][37]"
Text elementName(const Declaration& variable, std::int64_t offset);
/// A finding with its buffer and offset filled in.
Finding findingAt(const Launch& launch, const Place& place, std::vector<ThreadId> threads, Text message, Text remedy);

class Report {
 public:
  /// Findings with the same key are repeats.
  struct Key {
    FindingKind kind = FindingKind::DeviceFault;
    SourceLine line, otherLine;
    Space space = Space::Global;
    int buffer = kNoBuffer;
    Severity severity = Severity::Error;

    bool operator<(const Key& other) const;  ///< It does not matter which of the two lines is which.
  };

  explicit Report(const Launch& launch) : launch_(launch) {}

  const Launch& launch() const { return launch_; }
  std::int64_t position() const { return position_; }
  void beginBlock(std::int64_t position) { position_ = position; }
  ThreadId thread(int warp, int lane) const { return launch_.thread(position_, warp * kWarpSize + lane); }

  /// Calls make() for the first with this key only. The key gives the finding its kind and severity, and its lines
  /// unless it has some.
  template <class Make>
  void add(const Key& key, std::int64_t count, Make make) {
    if (const auto found = entries_.find(key); found != entries_.end()) {
      found->second.finding.count += count;
    } else {
      insert(key, count, make());
    }
  }

  /// An access's faulty lanes. Its buffer has the offsets from `first` up to `end`.
  void addFaults(const Warp& warp, const Instruction& instruction, const Access& access, std::int64_t first,
                 std::int64_t end);

  void merge(const Report& other);  ///< Of repeats, the one from the earlier block is kept.
  std::vector<Finding> findings() const;
  bool empty() const { return entries_.empty(); }

  void noteFault(Fault noted) { fault = fault == Fault::None ? noted : fault; }
  Fault fault = Fault::None;
  std::string assertion;

 private:
  struct Entry {
    Finding finding;
    std::int64_t position = 0, sequence = 0;
  };

  void insert(const Key& key, std::int64_t count, Finding finding);

  const Launch& launch_;
  std::int64_t position_ = 0;
  std::map<Key, Entry> entries_;
};

}  // namespace warpglass::sim
