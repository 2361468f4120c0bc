// Marks the plain reads that only spare a thread an atomicMax or atomicMin, as in if (v > *best) atomicMax(best, v).
#include <algorithm>
#include <map>
#include <set>

#include "simulator/program.h"

namespace warpglass::sim {
namespace {

bool movesParameter(const Instruction& instruction, Flow flow) {
  return instruction.flow == flow && instruction.operands[instruction.outputs].bank == Bank::Constants &&
         instruction.operands[instruction.outputs].width == Width::Narrow;
}

class PruningMarker {
 public:
  explicit PruningMarker(Program& program) : program_(program), takesExtremum_(program.functions.size()) {}

  void run() {
    for (bool grew = true; grew;) {
      grew = false;
      for (std::size_t i = 0; i < takesExtremum_.size(); ++i) {
        const Function& function = program_.functions[i];
        const auto code = std::span(program_.code).subspan(function.begin, function.end - function.begin);
        if (takesExtremum_[i] || std::ranges::none_of(code, [&](const auto& each) { return isExtremum(each); }))
          continue;
        takesExtremum_[i] = grew = true;
      }
    }
    for (std::size_t i = 0; i < takesExtremum_.size(); ++i) {
      if (takesExtremum_[i]) mark(program_.functions[i]);
    }
  }

 private:
  bool isExtremum(const Instruction& instruction) const {
    if (instruction.ordering.update == Update::Extremum) return true;
    return instruction.control == Control::Call && instruction.operands.empty() &&
           takesExtremum_[program_.calls[instruction.index].function];
  }

  void mark(const Function& function) {
    readers_.clear();
    for (int at = function.begin; at < function.end; ++at) {
      const Instruction& instruction = program_.code[at];
      if (instruction.guarded) readers_.emplace(instruction.guard.offset, at);
      for (const Operand& input : std::span(instruction.operands).subspan(instruction.outputs)) {
        if (input.bank == Bank::Frame) readers_.emplace(input.offset, at);
      }
    }
    for (int at = function.begin; at < function.end; ++at) {
      Instruction& instruction = program_.code[at];
      if (instruction.flow == Flow::Load && !movesParameter(instruction, Flow::Load)) instruction.prunes = prunes(at);
    }
  }

  /// A debug build calls even __int_as_float. Returns the loads of such a call's result; none for any other call.
  std::vector<int> resultsOfToolkitCall(int argument) const {
    const std::vector<Instruction>& code = program_.code;
    int at = argument;
    while (code[at].control == Control::None) ++at;
    const bool direct = code[at].control == Control::Call && code[at].operands.empty();
    if (!direct || isExtremum(code[at]) || !program_.functions[program_.calls[code[at].index].function].foreign)
      return {};
    std::vector<int> results;
    while (movesParameter(code[++at], Flow::Load)) results.push_back(at);
    return results;
  }

  /// Whether the value goes nowhere but into branches, after which such an atomic may come.
  bool prunes(int load) const {
    const std::vector<Instruction>& code = program_.code;
    bool branches = false;
    std::set<int> seen;
    for (std::vector<int> pending{load}; !pending.empty();) {
      const int at = pending.back();
      pending.pop_back();
      if (!seen.insert(at).second) continue;
      for (const Operand& output : std::span(code[at].operands).first(code[at].outputs)) {
        for (auto [reader, end] = readers_.equal_range(output.offset); reader != end; ++reader) {
          const Instruction& use = code[reader->second];
          if (use.control == Control::Branch) {
            branches = canReach(code, reader->second, Loops::Stop, [&](const auto& each) { return isExtremum(each); });
            if (!branches) return false;
          } else if (movesParameter(use, Flow::Store)) {
            const std::vector<int> results = resultsOfToolkitCall(reader->second);
            if (results.empty()) return false;
            pending.insert(pending.end(), results.begin(), results.end());
          } else if (use.control != Control::None || use.accessBytes != 0) {
            return false;
          } else {
            pending.push_back(reader->second);
          }
        }
      }
    }
    return branches;
  }

  Program& program_;
  std::vector<bool> takesExtremum_;            ///< By function, with those that it calls.
  std::multimap<std::uint32_t, int> readers_;  ///< Of each register of the function at hand.
};

}  // namespace

void markPruningReads(Program& program) { PruningMarker(program).run(); }

}  // namespace warpglass::sim
