#include "run/exact_check.h"

#include <algorithm>

#include "check/exact_inputs.h"
#include "plan/inputs.h"

namespace warpglass {
namespace {

bool pointsAt(const Argument& argument, std::size_t tensor) {
  const auto isThat = [&](const Pointer* pointer) { return pointer && pointer->tensor == tensor; };
  if (const auto* map = std::get_if<TensorMap>(&argument.value)) return isThat(&map->base);
  if (const auto* aggregate = std::get_if<Aggregate>(&argument.value)) {
    return std::ranges::any_of(
        aggregate->fields, [&](const Aggregate::Field& field) { return isThat(std::get_if<Pointer>(&field.value)); });
  }
  return isThat(std::get_if<Pointer>(&argument.value));
}

bool reachesAKernel(const Plan& plan, std::size_t tensor) {
  const auto passes = [&](const Argument& argument) { return pointsAt(argument, tensor); };
  return plan.tensors[tensor].placement == Placement::Symbol || std::ranges::any_of(plan.steps, [&](const Step& step) {
           const auto* kernel = std::get_if<KernelStep>(&step.action);
           return kernel &&
                  (std::ranges::any_of(kernel->arguments, passes) || std::ranges::any_of(kernel->symbols, passes));
         });
}

/// Values that the user chose may be in the kernel's text too, or in a variable or a buffer of its own. Changing them
/// in the operand alone would fail a right kernel.
Text whyOperandsMustStay(const Plan& plan, const std::vector<std::string>& operands) {
  const std::map<std::string, Fill>& chosen = plan.experiment.inputs;
  const bool hasOwnValues = std::ranges::any_of(plan.fills, [&](const auto& named) {
    const Fill::Kind kind = named.second.kind;
    return !chosen.contains(named.first) && std::ranges::count(operands, named.first) == 0 &&
           kind != Fill::Kind::Zeros && kind != Fill::Kind::Random;
  });
  for (const std::string& name : operands) {
    if (!chosen.contains(name)) continue;
    if (hasOwnValues || !plan.experiment.kernel().symbols.empty() || !reachesAKernel(plan, plan.tensorIndex(name))) {
      return say("The kernel may have its own copy of %1, so it was checked on the given inputs alone.", name);
    }
  }
  return {};
}

class ExactChecker {
 public:
  ExactChecker(const Workload& given, const OpenSession& openSession, const Context& context)
      : given_(given), openSession_(openSession), context_(context) {}

  ExactCheck check() {
    const Plan& plan = given_.plan;
    const auto first = std::ranges::find_if(plan.expectations, [](const Expectation& each) { return !!each.terms; });
    if (first == plan.expectations.end() || !first->terms) return {};
    const auto sets = ExactInputs::setsFor(*first->terms, plan.tensors[plan.tensorIndex(first->tensor)].type);
    found_.whyNotMade = whyOperandsMustStay(plan, sets.front().operands());
    if (!found_.whyNotMade.empty()) return found_;

    const bool wrong = std::ranges::any_of(sets, [&](const ExactInputs& set) { return isWrongWithin({set}); });
    found_.outcome = wrong ? ExactCheck::Outcome::Wrong : ExactCheck::Outcome::Right;
    if (wrong && found_.faults.empty()) found_.witness = record_;
    return found_;
  }

 private:
  /// Follows the first of the sets on which the kernel is suspect.
  bool isWrongWithin(const std::vector<ExactInputs>& sets) {
    for (const ExactInputs& set : sets) {
      found_.inputs = set.describe();
      if (!launch(set)) return true;
      computeReferences();
      if (isWithin(set.suspicion())) continue;
      const std::optional<Tolerance> proof = set.proof();
      return (proof && !isWithin(*proof)) || isWrongWithin(set.narrower());
    }
    return false;
  }

  /// False after a fault.
  bool launch(const ExactInputs& set) {
    record_ = std::make_shared<RunRecord>();
    references_.clear();
    Workload& workload = record_->workload;
    Plan& plan = workload.plan = given_.plan;
    workload.kernels = given_.kernels;
    const std::vector<std::string> operands = set.operands();
    for (const std::string& name : operands) plan.fills[name] = {Fill::Kind::Zeros};
    workload.images = makeImages(plan, context_);
    for (const std::string& name : operands) {
      const std::size_t tensor = plan.tensorIndex(name);
      set.write(plan.tensors[tensor], workload.images[tensor].data(), context_);
    }

    const std::unique_ptr<Session> session = openSession_(workload);
    session->upload(context_);
    const Execution execution = session->execute(context_);
    if (!execution.finished || hasError(execution.findings)) {
      found_.faults = execution.findings;
      found_.deviceLost = execution.deviceLost;
      return false;
    }
    for (std::size_t tensor = 0; tensor < plan.tensors.size(); ++tensor) {
      if (plan.tensors[tensor].isWritten()) record_->written[tensor] = session->download(tensor, context_);
    }
    return true;
  }

  void computeReferences() {
    const Plan& plan = given_.plan;
    for (const Expectation& expectation : plan.expectations) {
      if (!expectation.terms) continue;
      const std::size_t tensor = plan.tensorIndex(expectation.tensor);
      const auto reference = std::make_shared<Reference>(plan.tensors[tensor].elements());
      expectation.compute(record_->workload.inputs(), *reference, context_);
      references_[tensor] = reference;
    }
  }

  bool isWithin(Tolerance tolerance) {
    if (const auto& chosen = given_.plan.experiment.tolerance) {
      tolerance.ofValue = std::max(tolerance.ofValue, *chosen);
      tolerance.atLeast = std::max(tolerance.atLeast, *chosen);
      tolerance.rule = say("%1 No less than %2", tolerance.rule, chosenTolerance(*chosen).rule);
    }
    record_->comparisons.clear();
    bool within = true;
    for (const auto& [tensor, reference] : references_) {
      Comparison comparison(record_->before(tensor), record_->after(tensor), reference, tolerance, context_);
      within &= comparison.check().passed();
      record_->comparisons.emplace(tensor, std::move(comparison));
    }
    return within;
  }

  const Workload& given_;
  const OpenSession& openSession_;
  const Context& context_;
  std::shared_ptr<RunRecord> record_;                                   ///< The latest launch.
  std::map<std::size_t, std::shared_ptr<const Reference>> references_;  ///< By tensor.
  ExactCheck found_;
};

}  // namespace

ExactCheck checkOnExactInputs(const Workload& workload, const OpenSession& openSession, const Context& context) {
  return ExactChecker(workload, openSession, context).check();
}

void report(const ExactCheck& exact, RunRecord& given, Result& result) {
  if (!exact.whyNotMade.empty()) result.notes.push_back(exact.whyNotMade);
  if (exact.outcome != ExactCheck::Outcome::Wrong) return;
  if (!exact.witness) {
    for (Finding fault : exact.faults) {
      fault.message = say("On other inputs (%1): %2", exact.inputs, fault.message);
      result.findings.push_back(std::move(fault));
    }
    result.deviceLost = exact.deviceLost;
    return;
  }
  if (!std::ranges::all_of(result.checks, &Check::passed)) {
    result.notes.push_back(
        say("Rounding is not the cause: it is wrong also on inputs that leave nothing to round (%1).", exact.inputs));
    return;
  }
  given.witness = exact.witness;
  std::vector<Check> checks;
  for (const auto& [tensor, comparison] : exact.witness->comparisons) {
    checks.push_back(comparison.check());
    const Text& source = std::ranges::find(result.checks, checks.back().tensor, &Check::tensor)->referenceSource;
    checks.back().referenceSource = say("%1, from %2", source, exact.inputs);
  }
  result.checks = std::move(checks);
  result.notes.push_back(say(
      "The errors and values shown are of the run on those inputs. Times and saved outputs are of the given ones."));
}

}  // namespace warpglass
