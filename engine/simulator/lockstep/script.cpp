#include "simulator/lockstep/script.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <span>
#include <utility>

#include "simulator/decoder.h"

namespace warpglass::sim {
namespace {

/// In lockstep every warp of a block needs its frame at once.
constexpr int kMaxLockstepRegisterBytes = 1 << 21, kMaxLockstepMemoryBytes = 1 << 12;

std::span<const Instruction> codeOf(const Program& program, const Function& function) {
  return std::span(program.code).subspan(function.begin, function.end - function.begin);
}

/// Whether a kernel without races could tell from this instruction in which order its warps run.
bool showsOrder(const Instruction& instruction) {
  const Ordering& ordering = instruction.ordering;
  return ordering.synchronising || ordering.releases || instruction.handler == glue::clock().warp;
}

/// By function: whether one warp can go through a call of it while the others stand still, to no other effect.
std::vector<bool> findSelfContained(const Program& program) {
  const std::size_t count = program.functions.size();
  std::vector<bool> contained(count, true);
  std::vector<std::vector<int>> callers(count);
  std::vector<int> pending;
  for (int number = 0; std::cmp_less(number, count); ++number) {
    const Function& function = program.functions[number];
    bool reachesOut = function.builtin != Builtin::None || function.isEntry;
    for (const Instruction& instruction : codeOf(program, function)) {
      const Control control = instruction.control;
      const bool callsByName = control == Control::Call && instruction.operands.empty();
      if (callsByName) callers[program.calls[instruction.index].function].push_back(number);
      reachesOut |= showsOrder(instruction) || control == Control::Barrier || control == Control::Exit ||
                    (control == Control::Call && !callsByName);
    }
    if (reachesOut) pending.push_back(number);
  }
  while (!pending.empty()) {
    const int number = pending.back();
    pending.pop_back();
    if (contained[number]) pending.insert(pending.end(), callers[number].begin(), callers[number].end());
    contained[number] = false;
  }
  return contained;
}

class ScriptWriter {
 public:
  ScriptWriter(const Program& program, const Function& kernel, const std::vector<bool>& selfContained)
      : program_(program),
        kernel_(kernel),
        code_(codeOf(program, kernel)),
        selfContained_(selfContained),
        uses_(kernel.registerBytes / sizeof(CacheLine)) {}

  Script write() {
    script_.registerBytes = kernel_.registerBytes;
    findUses();
    onlyAccumulates_ = onlyAccumulates();
    for (const Operand& operand : kernel_.maybeUnwritten) {
      useOf(operand).writes += 2;
      script_.zeroed.push_back(placeOf(operand));
    }
    for (const Instruction& instruction : code_) {
      if (isInvariant(instruction)) {
        for (const Operand& output : outputsOf(instruction)) useOf(output).invariant = true;
      }
      const Step::Kind kind = kindOf(instruction);
      if (kind != Step::Kind::ByWarps && kind != Step::Kind::Aside) continue;
      for (const Operand& operand : instruction.operands) {
        if (operand.bank == Bank::Frame) useOf(operand).staysHome = true;
      }
    }

    std::vector<int> firstSteps;  // From each instruction on.
    for (std::size_t begin = 0, at = 0; at < code_.size(); ++at) {
      if (code_[at].control == Control::None) continue;
      addRun(code_.subspan(begin, at + 1 - begin), firstSteps);
      begin = at + 1;
    }
    for (Step& step : script_.steps) {
      if (step.kind == Step::Kind::Branch) step.target = firstSteps[step.instruction->edge.target - kernel_.begin];
    }
    for (const Use& use : uses_) {
      if (use.lasting && !use.invariant && use.place >= 0) script_.lasting.push_back(use.place);
    }
    return std::move(script_);
  }

 private:
  struct Use {
    int writes = 0, reads = 0;
    int writtenInRun = -1;
    bool lasting = false, invariant = false;
    bool staysHome = false;  ///< A handler for single warps needs it.
    int place = -1;
    const Instruction* last = nullptr;  ///< That mentions it, in the run at hand.
  };

  Use& useOf(const Operand& operand) { return uses_[operand.cacheLine()]; }

  static std::span<const Operand> outputsOf(const Instruction& instruction) {
    return std::span(instruction.operands).first(instruction.outputs);
  }

  template <class Visit>
  static void forEachRegister(const Instruction& instruction, std::size_t first, Visit visit) {
    if (instruction.guarded) visit(instruction.guard);
    for (const Operand& operand : std::span(instruction.operands).subspan(first)) {
      if (operand.bank == Bank::Frame) visit(operand);
    }
  }

  void findUses() {
    int run = 0;
    for (const Instruction& instruction : code_) {
      // Under a guard, an output keeps some of what it had.
      forEachRegister(instruction, instruction.guarded ? 0 : instruction.outputs, [&](const Operand& operand) {
        Use& use = useOf(operand);
        ++use.reads;
        use.lasting |= use.writtenInRun != run;
      });
      for (const Operand& output : outputsOf(instruction)) {
        ++useOf(output).writes;
        useOf(output).writtenInRun = run;
      }
      run += instruction.control != Control::None;
    }
  }

  bool isInvariant(const Instruction& instruction) {
    if (!instruction.pure || !instruction.plain) return false;
    const auto isFixed = [&](const Operand& input) {
      const auto row = static_cast<BlockRow>(input.offset / kNarrowRowBytes);
      if (input.bank == Bank::Block) return row > BlockRow::Z && row != BlockRow::Multiprocessor;
      return input.bank != Bank::Frame || useOf(input).invariant;
    };
    return std::ranges::all_of(outputsOf(instruction), [&](const Operand& each) { return useOf(each).writes == 1; }) &&
           std::ranges::all_of(std::span(instruction.operands).subspan(instruction.outputs), isFixed);
  }

  bool isZero(const Operand& operand) const {
    std::uint32_t value = 1;
    if (operand.bank == Bank::Constants) std::memcpy(&value, &program_.constants[operand.cacheLine()], sizeof value);
    return value == 0;
  }

  Step::Kind kindOf(const Instruction& instruction) {
    using enum Step::Kind;
    switch (instruction.control) {
      case Control::None: break;
      case Control::Branch: return Branch;
      case Control::Return:
      case Control::Exit: return instruction.guarded ? Leave : Exit;
      case Control::Collective: return instruction.guarded ? Leave : Aside;
      case Control::Call: {
        const bool byName = instruction.operands.empty() && !instruction.guarded;
        return byName && selfContained_[program_.calls[instruction.index].function] ? Aside : Leave;
      }
      case Control::Barrier: {
        const bool waits = static_cast<BarrierKind>(instruction.modifiers.variant) == BarrierKind::Wait;
        const bool ofAll = waits && isZero(instruction.operands[0]) && isZero(instruction.operands[1]);
        return ofAll && !instruction.guarded ? Barrier : Leave;
      }
      default: return Leave;
    }
    if (showsOrder(instruction)) return onlyAccumulates_ ? ByWarps : Leave;
    return instruction.blockHandler ? Compute : instruction.blockMover ? Access : ByWarps;
  }

  /// Whether nothing shows order but atomics of one kind that commute, and whose results nobody reads.
  bool onlyAccumulates() {
    Combine operation = nullptr;
    return std::ranges::all_of(code_, [&](const Instruction& instruction) {
      if (instruction.control == Control::Call) return kindOf(instruction) == Step::Kind::Aside;
      if (!showsOrder(instruction)) return true;
      if (!operation) operation = instruction.combine;
      const auto isUnread = [&](const Operand& output) { return useOf(output).reads == 0; };
      return instruction.ordering.commutes && !instruction.ordering.releases && instruction.combine == operation &&
             std::ranges::all_of(outputsOf(instruction), isUnread);
    });
  }

  int addPlace(const Operand& operand) {
    script_.places.push_back(operand);
    return static_cast<int>(script_.places.size()) - 1;
  }

  static bool sharesRows(const Use& use) { return !use.lasting && !use.invariant && !use.staysHome; }

  int placeOf(const Operand& operand) {
    if (operand.bank != Bank::Frame) {
      const auto [found, isNew] = otherPlaces_.try_emplace({operand.bank, operand.offset});
      return isNew ? found->second = addPlace(operand) : found->second;
    }
    Use& use = useOf(operand);
    if (use.place >= 0) return use.place;
    if (!sharesRows(use)) return use.place = addPlace(operand);
    std::vector<int>& free = free_[static_cast<int>(operand.width)];
    if (free.empty()) {
      free.push_back(addPlace({static_cast<std::uint32_t>(script_.registerBytes), Bank::Frame, operand.width}));
      script_.registerBytes += rowBytes(operand.width);
    }
    use.place = free.back();
    free.pop_back();
    return use.place;
  }

  void addRun(std::span<const Instruction> run, std::vector<int>& firstSteps) {
    for (const Instruction& instruction : run) {
      forEachRegister(instruction, 0, [&](const Operand& operand) { useOf(operand).last = &instruction; });
    }
    for (const Instruction& instruction : run) {
      firstSteps.push_back(static_cast<int>(script_.steps.size()));
      Step step{.kind = kindOf(instruction),
                .guarded = instruction.guarded,
                .overwrites = instruction.plain,
                .guard = instruction.guarded ? placeOf(instruction.guard) : 0,
                .handler = instruction.blockHandler,
                .instruction = &instruction,
                .runBegin = run.data()};
      for (const Operand& operand : instruction.operands) step.places.push_back(placeOf(operand));
      for (std::size_t i = 0; step.handler && i < step.firstPlaces.size(); ++i) {
        step.firstPlaces[i] = step.places[std::min(i, step.places.size() - 1)];
      }
      for (const Operand& output : outputsOf(instruction)) step.overwrites &= !useOf(output).lasting;
      const bool invariant = instruction.outputs > 0 && useOf(instruction.operands[0]).invariant;
      (invariant ? script_.prologue : script_.steps).push_back(std::move(step));
      forEachRegister(instruction, 0, [&](const Operand& operand) {
        Use& use = useOf(operand);
        if (use.last != &instruction || use.place < 0 || !sharesRows(use)) return;
        free_[static_cast<int>(operand.width)].push_back(std::exchange(use.place, -1));
      });
    }
  }

  const Program& program_;
  const Function& kernel_;
  std::span<const Instruction> code_;
  const std::vector<bool>& selfContained_;
  std::vector<Use> uses_;  ///< By Operand::cacheLine.
  std::map<std::pair<Bank, std::uint32_t>, int> otherPlaces_;
  std::array<std::vector<int>, 3> free_;  ///< Shared rows, by Width.
  bool onlyAccumulates_ = false;
  Script script_;
};

}  // namespace

void writeScripts(Program& program) {
  const std::vector<bool> selfContained = findSelfContained(program);
  for (Kernel& kernel : program.kernels) {
    const Function& function = program.functions[kernel.function];
    if (function.registerBytes > kMaxLockstepRegisterBytes || function.memoryBytes > kMaxLockstepMemoryBytes) continue;
    kernel.script = std::make_shared<const Script>(ScriptWriter(program, function, selfContained).write());
  }
}

}  // namespace warpglass::sim
