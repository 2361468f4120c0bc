// The built-in kernels, inspected as if they were the user's.
#include "run/plan_inspection.h"
#include "run/preparation.h"
#include "support/running.h"
#include "warpglass/catalog.h"

namespace warpglass::testing {
namespace {

std::vector<Finding> errorsOf(Experiment experiment) {
  experiment.inspect = Inspect::All;
  Workload workload = prepareWorkload(experiment, {});
  workload.plan.suspect = true;
  PlanInspection inspection = inspectPlan(workload, Launches::Ended, {});
  EXPECT_EQ(inspection.search->leftOut.english(), "");
  std::erase_if(inspection.findings, [](const Finding& finding) { return finding.severity != Severity::Error; });
  return inspection.findings;
}

/// Small, and no multiple of a tile.
std::map<std::string, Value> awkwardSizes(const OperationInfo& operation) {
  if (operation.name == "conv") return {{"n", 1}, {"c", 3}, {"h", 7}, {"w", 9}, {"k", 5}};
  std::map<std::string, Value> sizes;
  for (const ParameterInfo& parameter : operation.parameters) {
    if (parameter.kind == ParameterInfo::Kind::Size) sizes[parameter.name] = std::int64_t{35};
  }
  if (sizes.size() == 1) sizes.begin()->second = std::int64_t{1003};
  return sizes;
}

TEST(BuiltInKernels, ThatAreSoundGetNoError) {
  for (const OperationInfo& operation : catalog()) {
    for (const ImplementationInfo& each : operation.implementations) {
      if (each.showsMistake || each.needsHopper || each.library != Library::None) continue;
      Experiment experiment = quick(operation.name, each.name, awkwardSizes(operation));
      if (each.types.size() > 1 && std::ranges::count(each.types, DataType::F32) == 0) {
        experiment.parameters[kTypeParameter] = std::string(nameOf(each.types.front()));
      }
      for (const Finding& error : errorsOf(experiment)) {
        ADD_FAILURE() << operation.name << ' ' << each.name << ", line " << error.line << ": "
                      << error.message.english();
      }
    }
  }
}

TEST(BuiltInKernels, ThatShowAMistakeGetItsFinding) {
  const auto firstError = [](const Experiment& experiment) { return errorsOf(experiment).at(0).kind; };
  const std::map<std::string, Value> whole{{"m", 32}, {"n", 32}, {"k", 32}}, partial{{"m", 35}, {"n", 35}, {"k", 35}};
  EXPECT_EQ(firstError(quick("vector-add", "unguarded", {{"n", 1003}})), FindingKind::OutOfBounds);
  EXPECT_EQ(firstError(quick("matmul", "tiled-no-first-barrier", whole)), FindingKind::Race);
  EXPECT_EQ(firstError(quick("matmul", "tiled-no-second-barrier", whole)), FindingKind::Race);
  EXPECT_EQ(firstError(quick("matmul", "tiled-submatrix", partial)), FindingKind::OutOfBounds);
  EXPECT_EQ(errorsOf(quick("matmul", "tiled-submatrix", whole)).size(), 0);
}

}  // namespace
}  // namespace warpglass::testing
