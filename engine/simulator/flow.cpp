// What follows from a function's control flow: where diverged lanes meet again, and which registers may be read early.
#include <algorithm>
#include <set>
#include <utility>

#include "simulator/program.h"

namespace warpglass::sim {
namespace {

// Beyond these, which no compiler's output reaches, lanes meet later than they could and early reads go unnoticed.
constexpr std::size_t kMaxLoopDepth = 32;
constexpr std::int64_t kMaxSearchSteps = 50'000'000;

struct BasicBlock {
  int begin = 0, end = 0;
  std::vector<int> successors, predecessors;
  int order = -1;          ///< In reverse postorder; -1 if unreachable.
  std::vector<int> place;  ///< The orders of the heads of its loops, outermost first, and then its own.
  int loopEndRank = 0;     ///< For the head of a loop: between the loop's last instruction and what follows it.
};

bool endsBlock(const Instruction& instruction) {
  const Control control = instruction.control;
  return control == Control::Branch || control == Control::Return || control == Control::Exit;
}

class FlowGraph {
 public:
  // The decoder has put a branch before every label, so a block starts only after one that ends.
  FlowGraph(std::vector<Instruction>& code, const Function& function) : code_(code) {
    for (int at = function.begin, begin = at; at < function.end; ++at) {
      if (!endsBlock(code[at])) continue;
      blocks_.push_back({.begin = begin, .end = at + 1});
      begin = at + 1;
    }
    for (int block = 0; block < std::ssize(blocks_); ++block) {
      const Instruction& last = code[blocks_[block].end - 1];
      if (last.control == Control::Branch) connect(block, blockAt(last.edge.target));
      if (last.guarded) connect(block, block + 1);
    }
    findOrder();
  }

  /// Ranks grow along every edge but a loop's way back, and all of a loop comes before whatever follows it.
  void rank() {
    for (const int block : ordered_) markLoop(block);
    for (const int block : ordered_) blocks_[block].place.push_back(blocks_[block].order);
    std::vector<int> placed = ordered_;
    std::ranges::sort(placed, [&](int a, int b) { return blocks_[a].place < blocks_[b].place; });
    int next = 0;
    for (const int index : placed) {
      const BasicBlock& block = blocks_[index];
      for (int at = block.begin; at < block.end; ++at) code_[at].rank = next++;
      for (auto head = block.place.rbegin() + 1; head != block.place.rend(); ++head) {
        blocks_[ordered_[*head]].loopEndRank = next++;
      }
    }
    for (const int index : ordered_) {
      Instruction& last = code_[blocks_[index].end - 1];
      if (last.control != Control::Branch) continue;
      const BasicBlock& target = blocks_[blockAt(last.edge.target)];
      last.edge.loops = target.order <= blocks_[index].order;
      last.edge.rank = last.edge.loops ? target.loopEndRank : code_[target.begin].rank;
      last.edge.endsLoop = std::ranges::any_of(blocks_[index].successors, [&](int successor) {
        const std::vector<int>&here = blocks_[index].place, &there = blocks_[successor].place;
        return here.size() > 1 && std::ranges::count(there, here[here.size() - 2]) == 0;
      });
    }
  }

  std::vector<Operand> findMaybeUnwritten() {
    std::map<std::uint32_t, Uses> registers;
    for (const int block : ordered_) {
      for (int at = blocks_[block].begin; at < blocks_[block].end; ++at) noteUses(code_[at], block, registers);
    }
    std::vector<Operand> found;
    for (const auto& [offset, uses] : registers) {
      if (!uses.readFirst.empty() && reachesStart(uses)) found.push_back(uses.operand);
    }
    return found;
  }

 private:
  struct Uses {
    Operand operand;
    std::vector<int> readFirst, written;  ///< Blocks.
  };

  int blockAt(int instruction) const {
    return static_cast<int>(std::ranges::lower_bound(blocks_, instruction, {}, &BasicBlock::begin) - blocks_.begin());
  }

  void connect(int from, int to) {
    blocks_[from].successors.push_back(to);
    blocks_[to].predecessors.push_back(from);
  }

  void findOrder() {
    visited_.assign(blocks_.size(), 0);
    std::vector<std::pair<int, std::size_t>> path{{0, 0}};
    visited_[0] = ++search_;
    while (!path.empty()) {
      const int block = path.back().first;
      const std::size_t edge = path.back().second++;
      if (edge == blocks_[block].successors.size()) {
        ordered_.push_back(block);
        path.pop_back();
      } else if (const int next = blocks_[block].successors[edge]; visit(next)) {
        path.emplace_back(next, 0);
      }
    }
    std::ranges::reverse(ordered_);
    for (int order = 0; order < std::ssize(ordered_); ++order) blocks_[ordered_[order]].order = order;
  }

  bool visit(int block) { return std::exchange(visited_[block], search_) != search_; }

  void markLoop(int head) {
    const int order = blocks_[head].order;
    const auto inside = [&](int block) { return blocks_[block].order >= order; };
    if (std::ranges::none_of(blocks_[head].predecessors, inside)) return;
    visited_[head] = ++search_;
    for (std::vector<int> pending{head}; !pending.empty() && ++steps_ < kMaxSearchSteps;) {
      BasicBlock& block = blocks_[pending.back()];
      pending.pop_back();
      if (block.place.size() < kMaxLoopDepth) block.place.push_back(order);
      for (const int before : block.predecessors) {
        if (inside(before) && visit(before)) pending.push_back(before);
      }
    }
  }

  static void noteUses(const Instruction& instruction, int block, std::map<std::uint32_t, Uses>& registers) {
    const auto note = [&](const Operand& operand, bool writes) {
      if (operand.bank != Bank::Frame) return;
      Uses& uses = registers[operand.offset];
      uses.operand = operand;
      if (!uses.written.empty() && uses.written.back() == block) return;
      (writes ? uses.written : uses.readFirst).push_back(block);
    };
    if (instruction.guarded) note(instruction.guard, false);
    for (std::size_t i = instruction.outputs; i < instruction.operands.size(); ++i)
      note(instruction.operands[i], false);
    if (instruction.guarded) return;
    for (std::size_t i = 0; i < instruction.outputs; ++i) note(instruction.operands[i], true);
  }

  bool reachesStart(const Uses& uses) {
    ++search_;
    for (const int block : uses.written) visit(block);
    for (std::vector<int> pending = uses.readFirst; !pending.empty() && ++steps_ < kMaxSearchSteps;) {
      const int block = pending.back();
      pending.pop_back();
      if (block == 0) return true;
      for (const int before : blocks_[block].predecessors) {
        if (visit(before)) pending.push_back(before);
      }
    }
    return false;
  }

  std::vector<Instruction>& code_;
  std::vector<BasicBlock> blocks_;
  std::vector<int> ordered_;
  std::vector<int> visited_;  ///< The last search that reached each block.
  int search_ = 0;
  std::int64_t steps_ = 0;
};

}  // namespace

void analyseFlow(Program& program, Function& function) {
  FlowGraph graph(program.code, function);
  graph.rank();
  function.maybeUnwritten = graph.findMaybeUnwritten();
}

bool canReach(const std::vector<Instruction>& code, int from, Loops loops,
              const std::function<bool(const Instruction&)>& matches) {
  std::set<int> seen;
  for (std::vector<int> pending{from}; !pending.empty();) {
    const Instruction& instruction = code[pending.back()];
    const int next = pending.back() + 1;
    pending.pop_back();
    const bool jumps = instruction.control == Control::Branch && (loops == Loops::Follow || !instruction.edge.loops);
    const bool goesOn = instruction.guarded || !endsBlock(instruction);
    for (const int successor : {jumps ? instruction.edge.target : -1, goesOn ? next : -1}) {
      if (successor < 0 || !seen.insert(successor).second) continue;
      if (matches(code[successor])) return true;
      pending.push_back(successor);
    }
  }
  return false;
}

}  // namespace warpglass::sim
