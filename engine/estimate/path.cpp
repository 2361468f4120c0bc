#include "estimate/path.h"

#include <algorithm>
#include <unordered_map>

namespace warpglass::estimate {
namespace {

/// What a warp did with one PTX instruction.
struct Executions {
  /// A block runs after every `period` of them, from number `next` until number `end`.
  struct Claim {
    int block = 0;
    std::int64_t next = 0, period = 0, end = 0;
  };
  std::int64_t total = 0, taken = 0, seen = 0;
  std::vector<Claim> claims;
  std::size_t claim = 0;
};
using ExecutionsByLine = std::unordered_map<int, Executions>;

struct Vote {
  std::int64_t times;
  const Witness* witness;
};

const Vote& middleOf(std::span<const Vote> votes) {
  std::int64_t balance = 0;
  for (const Vote& vote : votes) balance += vote.witness->weight;
  return *std::ranges::find_if(votes, [&](const Vote& vote) { return (balance -= 2L * vote.witness->weight) <= 0; });
}

void claimFor(int number, const CodeBlock& block, ExecutionsByLine& lines) {
  std::vector<Vote> votes;
  for (const Witness& witness : block.witnesses) {
    const Executions& line = lines[witness.ptxLine];
    const std::int64_t left = std::max<std::int64_t>(line.total - line.taken, 0);
    votes.push_back({block.runsOnce ? std::min<std::int64_t>(left, 1) : left / witness.copies, &witness});
  }
  std::ranges::stable_sort(votes, std::greater(), &Vote::times);
  const std::int64_t times = middleOf(votes).times;
  if (times == 0) return;

  // The first and the last may have been moved here from afar.
  std::erase_if(votes, [&](const Vote& vote) { return vote.times != times; });
  const Witness& chosen = *middleOf(votes).witness;
  Executions& cue = lines[chosen.ptxLine];
  const std::int64_t period = std::min<std::int64_t>(chosen.copies, cue.total - cue.taken);
  cue.claims.push_back({number, cue.taken + period, period, cue.taken + times * period});
  for (const Witness& witness : block.witnesses) {
    Executions& line = lines[witness.ptxLine];
    // One copy of a loop's counting stands for those of all the rounds that were unrolled.
    const bool inStep = block.loopDepth > 0 && line.total == cue.total;
    if (inStep || line.total >= cue.total) line.taken += times * (inStep || &line == &cue ? period : witness.copies);
  }
}

}  // namespace

Path pathOf(std::span<const Straight> runs, std::span<const int> ptxLines, const Program& program) {
  std::map<Straight, std::int64_t> distinct;
  for (const Straight& run : runs) ++distinct[run];
  ExecutionsByLine lines;
  for (const auto& [run, times] : distinct) {
    for (int at = run.first; at <= run.last; ++at) lines[ptxLines[at]].total += times;
  }
  for (const int block : program.byPrecedence) {
    if (block != 0) claimFor(block, program.blocks[block], lines);
  }

  std::map<Straight, std::vector<Executions*>> cues;
  for (const auto& [run, times] : distinct) {
    std::vector<Executions*>& own = cues[run];
    for (int at = run.first; at <= run.last; ++at) {
      if (Executions& line = lines[ptxLines[at]]; !line.claims.empty()) own.push_back(&line);
    }
  }

  Path path;
  const auto enter = [&](int block) {
    std::ranges::copy(program.blocks[block].company, std::back_inserter(path.blocks));
  };
  enter(0);
  for (const Straight& run : runs) {
    for (Executions* line : cues.at(run)) {
      if (line->claim == line->claims.size() || ++line->seen != line->claims[line->claim].next) continue;
      Executions::Claim& claim = line->claims[line->claim];
      enter(claim.block);
      claim.next += claim.period;
      if (claim.next > claim.end) ++line->claim;
    }
  }
  for (const int number : path.blocks) {
    const CodeBlock& block = program.blocks[number];
    const Step &first = program.steps[block.firstStep], &last = program.steps[block.firstStep + block.steps - 1];
    path.steps += block.steps;
    path.instructions += last.first + last.count - first.first;
  }
  return path;
}

}  // namespace warpglass::estimate
