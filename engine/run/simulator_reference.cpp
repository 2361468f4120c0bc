#include "run/simulator_reference.h"

#include <algorithm>
#include <cmath>

#include "simulated/simulator_session.h"

namespace warpglass {
namespace {

/// How the terms add up is unknown, so each value is held to the rounding of the largest.
void setFrom(const TensorView& output, Reference& reference) {
  const std::vector<double> values = output.readAll();
  double largest = 0;
  for (const double value : values) largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
  reference.set(0, values, std::vector<double>(values.size(), largest));
}

}  // namespace

std::vector<Text> expectSimulatorsOutputs(Workload& workload, const Context& context) {
  Plan& plan = workload.plan;
  if (!plan.device.isGpu()) return {say("The simulator can be the reference only for a run on a GPU.")};

  const std::unique_ptr<Session> session = openSimulatorSession(workload);
  session->upload(context);
  const Execution execution = session->execute(context);
  if (!execution.finished) return {say("The simulator gave no reference. %1", execution.findings.front().message)};

  // The two differ where multiply-adds are fused, instructions approximate, and atomics arrive in another order.
  if (plan.expectations.empty()) plan.accuracy.chain = std::max<std::int64_t>(plan.accuracy.chain, 64);
  for (std::size_t index = 0; index < plan.tensors.size(); ++index) {
    const TensorInfo& tensor = plan.tensors[index];
    if (!tensor.isWritten() || std::ranges::count(plan.expectations, tensor.name, &Expectation::tensor) != 0) continue;
    const auto output = std::make_shared<HostBuffer>(session->download(index, context));
    plan.expectations.push_back({tensor.name,
                                 [tensor, output](const Inputs&, Reference& reference, const Context&) {
                                   setFrom({tensor, output->data()}, reference);
                                 },
                                 say("the simulator's run of the same text")});
  }
  return {};
}

}  // namespace warpglass
