#include "estimate/program.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/strings.h"
#include "ptx/outline.h"

namespace warpglass::estimate {
namespace {

/// Longer steps would let one warp hold its scheduler for too long.
constexpr int kMostInStep = 24;
/// What touches memory or other lanes is seldom moved by the assembler, so it outweighs all else.
constexpr int kAnchorWeight = 1000, kFloatWeight = 3;

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> beginnings) {
  return std::ranges::any_of(beginnings, [&](std::string_view beginning) { return text.starts_with(beginning); });
}

bool accessesMemory(std::string_view opcode) {
  return startsWithAny(opcode, {"ld", "st", "atom", "red.", "cp.", "tex", "tld", "su", "wmma.load", "wmma.store"}) &&
         !opcode.starts_with("sub") && !contains(opcode, ".param");
}

/// It becomes a routine of its own, whose length says nothing of how often the loop around it was unrolled.
bool expands(std::string_view opcode) {
  return startsWithAny(opcode, {"div", "rem", "sqrt", "rsqrt", "rcp", "ex2", "lg2", "atom", "red", "wmma", "call",
                                "tex", "membar", "fence", "ld.param", "st.param"});
}

class Analyser {
 public:
  Analyser(MachineCode code, std::string_view ptx) : outline_(ptx::outline(ptx)), program_{.code = std::move(code)} {
    for (const ptx::Function& function : outline_.functions) {
      for (const ptx::Statement& statement : function.statements) opcodes_[statement.ptxLine] = statement.opcode;
    }
  }

  Program run() {
    cutBlocks();
    for (std::size_t block = 0; block < nodes_.size(); ++block) findWitnesses(block);
    findLoops();
    findCompany();
    findSites();
    rank();
    return std::move(program_);
  }

 private:
  struct Node {
    int first = 0, last = 0;  ///< Into the machine code.
    int function = 0;         ///< Its first block.
    std::vector<int> successors, predecessors;
  };

  std::string_view opcodeAt(int ptxLine) const {
    const auto found = opcodes_.find(ptxLine);
    return found == opcodes_.end() ? "" : found->second;
  }
  std::span<const MachineInstruction> codeOf(const Node& node) const {
    return std::span(code_).subspan(node.first, node.last + 1 - node.first);
  }
  std::optional<int> targetOf(const Node& node) const {
    const auto found = labels_.find(code_[node.last].target());
    return found == labels_.end() ? std::nullopt : std::optional(found->second);
  }
  static bool endsBlock(const MachineInstruction& instruction) {
    return startsWithAny(instruction.mnemonic(), {"BRA", "BRX", "CALL", "RET", "EXIT"});
  }

  void cutBlocks() {
    for (int at = 0; at < std::ssize(code_); ++at) {
      const MachineInstruction& instruction = code_[at];
      const bool opens = at == 0 || !instruction.label.empty() || endsBlock(code_[at - 1]);
      if (opens) {
        const int block = static_cast<int>(nodes_.size());
        nodes_.push_back({.first = at, .function = instruction.startsFunction ? block : nodes_.back().function});
        program_.blocks.push_back({.firstStep = static_cast<int>(program_.steps.size())});
        if (!instruction.label.empty()) labels_[instruction.label] = block;
      }
      nodes_.back().last = at;
      addToStep(at, opens);
    }
  }

  void addToStep(int at, bool opensBlock) {
    const MachineInstruction& instruction = code_[at];
    const Operation operation = operationOf(instruction, opcodeAt(instruction.ptxLine));
    std::vector<Step>& steps = program_.steps;
    if (opensBlock || operation.action != Action::None || instruction.awaitedBoards != 0 ||
        steps.back().count == kMostInStep) {
      steps.push_back({.first = at,
                       .head = operation,
                       .awaitedBoards = static_cast<std::uint8_t>(instruction.awaitedBoards),
                       .resultBoard = static_cast<std::int8_t>(instruction.resultBoard.value_or(-1)),
                       .operandsBoard = static_cast<std::int8_t>(instruction.operandsBoard.value_or(-1))});
      ++program_.blocks.back().steps;
    }
    Step& step = steps.back();
    ++step.count;
    const BankReads reads = bankReadsOf(instruction, opensBlock ? nullptr : &code_[at - 1]);
    step.bankReads = {step.bankReads[0] + reads[0], step.bankReads[1] + reads[1]};
    step.stallCycles += static_cast<float>(std::max(instruction.stallCycles, 1));
    if (operation.work != Arithmetic::None) step.work[static_cast<std::size_t>(operation.work)] += operation.amount;
  }

  void link() {
    for (int block = 0; block < std::ssize(nodes_); ++block) {
      const auto leadTo = [&](int other) {
        nodes_[block].successors.push_back(other);
        nodes_[other].predecessors.push_back(block);
      };
      const MachineInstruction& last = code_[nodes_[block].last];
      const bool calls = last.mnemonic() == "CALL";
      const bool mayGoOn = !endsBlock(last) || calls || last.isGuarded() || contains(last.text, ",");
      if (mayGoOn && block + 1 < std::ssize(nodes_)) leadTo(block + 1);
      const auto target = targetOf(nodes_[block]);
      if (target && last.mnemonic() == "BRA") leadTo(*target);
    }
  }

  /// A loop is what reaches an edge back to a block that a walk from the function's start has yet to leave.
  void findLoops() {
    link();
    enum class Visit : std::uint8_t { Not, Open, Done };
    std::vector<Visit> visits(nodes_.size());
    std::map<int, std::vector<int>> tailsOf;
    for (int root = 0; root < std::ssize(nodes_); ++root) {
      if (visits[root] != Visit::Not) continue;
      for (std::vector<std::pair<int, std::size_t>> walk{{root, 0}}; !walk.empty();) {
        const auto [block, edge] = walk.back();
        ++walk.back().second;
        const bool leaves = edge == nodes_[block].successors.size();
        visits[block] = leaves ? Visit::Done : Visit::Open;
        if (leaves) {
          walk.pop_back();
          continue;
        }
        const int next = nodes_[block].successors[edge];
        if (visits[next] == Visit::Open) tailsOf[next].push_back(block);
        if (visits[next] == Visit::Not) walk.emplace_back(next, 0);
      }
    }
    for (auto& [head, pending] : tailsOf) {
      std::set<int> body{head};
      while (!pending.empty()) {
        const int block = pending.back();
        pending.pop_back();
        if (body.insert(block).second) std::ranges::copy(nodes_[block].predecessors, std::back_inserter(pending));
      }
      // A loop within one PTX instruction is taken to go round once.
      if (std::ranges::all_of(body, [&](int block) { return program_.blocks[block].witnesses.empty(); })) continue;
      for (const int block : body) ++program_.blocks[block].loopDepth;
    }
    for (std::size_t block = 0; block < nodes_.size(); ++block) {
      program_.blocks[block].runsOnce = nodes_[block].function == 0 && program_.blocks[block].loopDepth == 0;
    }
  }

  /// 0 for one that says nothing of how often its block runs.
  int weightOf(const MachineInstruction& instruction) const {
    const std::string_view source = opcodeAt(instruction.ptxLine);
    if (source.empty() || expands(source)) return 0;
    if (endsBlock(instruction)) return startsWithAny(source, {"bra", "ret", "exit"}) ? 1 : 0;
    const Operation operation = operationOf(instruction, opcodeAt(instruction.ptxLine));
    const bool accesses = operation.action == Action::Access || operation.action == Action::AsyncCopy;
    const bool moves = startsWithAny(instruction.opcode(), {"MOV", "UMOV", "IMAD.MOV", "CS2R", "BS", "NOP", "ULDC"});
    if (instruction.isGuarded() || moves || accesses != accessesMemory(source)) return 0;
    const bool meets = startsWithAny(source, {"bar", "shfl", "mma"});
    if (meets) return operation.action > Action::Compute || instruction.mnemonic().ends_with("MMA") ? kAnchorWeight : 0;
    if (accesses) return kAnchorWeight;
    return operation.work <= Arithmetic::F64 ? kFloatWeight : 1;
  }

  void findWitnesses(std::size_t block) {
    struct Seen {
      std::map<std::string_view, int> byOpcode;
      int instructions = 0, weight = 0;
    };
    std::map<int, Seen> lines;
    for (const MachineInstruction& instruction : codeOf(nodes_[block])) {
      const int weight = weightOf(instruction);
      if (weight == 0) continue;
      Seen& seen = lines[instruction.ptxLine];
      ++seen.byOpcode[instruction.opcode()];
      ++seen.instructions;
      seen.weight += weight;
    }
    for (const auto& [line, seen] : lines) {
      // Only an addition may be done by one of several instructions; elsewhere, several kinds make up one copy.
      const bool alternatives = opcodeAt(line) == "add.s32" || opcodeAt(line) == "shl.b32";
      const int fewest =
          std::ranges::min_element(seen.byOpcode, {}, [](const auto& each) { return each.second; })->second;
      program_.blocks[block].witnesses.push_back({line, alternatives ? seen.instructions : fewest, seen.weight});
    }
  }

  /// The assembler's routines are for rare operands, but for those that divide whole numbers.
  bool callsRarely(const Node& node) const {
    const std::string_view name = code_[node.last].target();
    return code_[node.last].mnemonic() == "CALL" && name.starts_with("$__") && !contains(name, "_s64") &&
           !contains(name, "_u64") && !name.ends_with("16");
  }

  /// The block, and the assembler's routine that it calls.
  std::vector<int> withRoutine(int block) const {
    std::vector<int> blocks{block};
    const auto callee = targetOf(nodes_[block]);
    if (!callee || !code_[nodes_[block].last].target().starts_with("$__")) return blocks;
    for (int called = *callee; called < std::ssize(nodes_) && nodes_[called].function == *callee; ++called) {
      blocks.push_back(called);
      if (code_[nodes_[called].last].mnemonic() == "RET") break;
    }
    return blocks;
  }

  /// A block without witnesses goes with the last that has some, or with the next if a loop begins or ends between.
  void findCompany() {
    CodeBlock* leader = nullptr;
    std::vector<int> waiting;
    bool rare = false;
    for (int block = 0; block < std::ssize(nodes_); ++block) {
      const Node& node = nodes_[block];
      CodeBlock& own = program_.blocks[block];
      if (code_[node.first].startsFunction) waiting.clear();
      if (code_[node.first].startsFunction || (leader && leader->loopDepth != own.loopDepth)) leader = nullptr;
      rare = callsRarely(node) || (rare && code_[node.first].label.empty());
      // After a function's last instruction come a branch to itself and padding.
      const bool reached =
          block == node.function || std::ranges::any_of(node.predecessors, [&](int other) { return other != block; });
      if (rare || !reached || code_[nodes_[node.function].first].label.starts_with("$__")) {
        own.witnesses.clear();
        continue;
      }
      if (!own.witnesses.empty() || block == 0) {
        leader = &own;
        own.company = std::exchange(waiting, {});
      }
      std::ranges::copy(withRoutine(block), std::back_inserter(leader ? leader->company : waiting));
    }
  }

  void findSites() {
    for (const MachineInstruction& instruction : code_) {
      const std::string_view source = opcodeAt(instruction.ptxLine), opcode = instruction.opcode();
      if (!accessesMemory(source)) continue;
      Site& site = program_.sites[instruction.ptxLine];
      site.onFloats = contains(source, ".f") || contains(source, ".bf");
      site.gathers |= startsWithAny(opcode, {"VOTE", "REDUX"});
      const Action action = operationOf(instruction, opcodeAt(instruction.ptxLine)).action;
      if (action != Action::Access && action != Action::AsyncCopy) continue;
      site.bytes = std::max(site.bytes, contains(opcode, ".128") ? 16 : contains(opcode, ".64") ? 8 : 4);
      site.copies |= action == Action::AsyncCopy;
      site.skipsL1 |= contains(opcode, ".STRONG.GPU") || contains(opcode, ".STRONG.SYS") || contains(opcode, ".BYPASS");
      site.counts |= contains(opcode, ".POPC");
      site.swaps |= contains(opcode, ".CAS") && !contains(source, ".cas");
    }
  }

  void rank() {
    std::vector<int> weights;
    for (int block = 0; block < std::ssize(nodes_); ++block) {
      const std::vector<Witness>& witnesses = program_.blocks[block].witnesses;
      if (!witnesses.empty()) program_.byPrecedence.push_back(block);
      weights.push_back(std::transform_reduce(witnesses.begin(), witnesses.end(), 0, std::plus(),
                                              [](const Witness& witness) { return witness.weight; }));
    }
    std::ranges::stable_sort(program_.byPrecedence, std::greater(), [&](int block) {
      const int depth = program_.blocks[block].loopDepth;
      return std::pair(depth, depth > 0 ? weights[block] : 0);
    });
  }

  ptx::Unit outline_;
  Program program_;
  const MachineCode& code_ = program_.code;
  std::map<int, std::string_view> opcodes_;  ///< By line of the PTX.
  std::vector<Node> nodes_;                  ///< As Program::blocks.
  std::map<std::string_view, int> labels_;
};

}  // namespace

Program analyse(MachineCode code, std::string_view ptx) { return Analyser(std::move(code), ptx).run(); }

}  // namespace warpglass::estimate
