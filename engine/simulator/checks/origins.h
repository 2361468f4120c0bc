// Where unset values were first read, so that a finding far downstream can still name that line, thread and element.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "simulator/report.h"
#include "simulator/warp.h"

namespace warpglass::sim {

/// One instruction of one warp that read values which nothing had set.
struct Origin {
  enum class Kind : std::uint8_t { Register, Memory, Shuffle };

  Kind kind = Kind::Register;
  SourceLine line;
  int warp = 0;
  Place place;                         ///< For Memory.
  const Function* function = nullptr;  ///< That owns the register or the local memory.
  std::uint32_t registerOffset = 0;
  int ptxLine = 0;
  LaneMask lanes = 0;
  /// For each of `lanes`: the offset in memory, or the lane that a shuffle asked for.
  std::array<std::int64_t, kWarpSize> offsets{};
};

class Origins {
 public:
  /// One lane of one origin; 0 for a value that has not been read yet.
  using Source = std::uint32_t;
  using Sources = std::array<Source, kWarpSize>;

  explicit Origins(Report& report) : report_(report) {}

  void clear();
  /// For the warp's current instruction, of which `part` tells several reads apart. Of each lane the first is kept.
  /// Returns a number for Shadow::sources.
  int note(const Warp& warp, int part, const Origin& origin);
  const Sources& sources(int number) const { return rows_[number]; }
  int numberOf(const Sources& sources);
  /// The lanes that are unset in `first` keep its sources.
  int combine(const Shadow& first, const Shadow& second);

  /// The unset value of these lanes has reached something that matters, at the warp's current instruction.
  void report(const Warp& warp, const Shadow& value, LaneMask lanes);

 private:
  Finding describe(const Origin& origin, int lane, const Text& who) const;
  Finding describeMemory(const Origin& origin, int lane, const Text& who) const;

  Report& report_;
  std::vector<Origin> origins_;
  std::vector<Sources> rows_;
  std::map<Sources, int> rowNumbers_;
  /// By instruction, site, warp, part and buffer: the origin's number, and that of its row.
  std::map<std::array<int, 5>, std::pair<int, int>> known_;
};

}  // namespace warpglass::sim
