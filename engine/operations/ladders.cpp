#include "operations/ladders.h"

#include <algorithm>

namespace warpglass::operations {

Defines numericDefines(std::initializer_list<std::pair<const char*, std::int64_t>> values) {
  Defines defines;
  for (const auto& [name, value] : values) defines.emplace(name, std::to_string(value));
  return defines;
}

Defines tensorCoreDefines(DataType type, std::initializer_list<std::pair<const char*, std::int64_t>> values) {
  Defines defines = numericDefines(values);
  defines.emplace("PTX_TYPE", type == DataType::F16 ? "\"f16\"" : "\"bf16\"");
  return defines;
}

Implementation forAmpere(Implementation implementation) {
  implementation.info.minimumCapability = kAmpere;
  return implementation;
}

Implementation forHopper(Implementation implementation) {
  implementation.info.needsHopper = true;
  return implementation;
}

bool isHopper(const DeviceInfo& device) { return device.isGpu() && device.limits.computeCapability == 90; }

std::int64_t vectorLength(const Planning& planning, const std::vector<std::string>& parameters) {
  const std::int64_t chunk = elementsPerChunk(planning.type());
  return std::ranges::all_of(parameters, [&](const std::string& name) { return planning.whole(name) % chunk == 0; })
             ? chunk
             : 1;
}

LaunchShape launchTiled(Planning& planning, Kernel kernel) {
  kernel.whyBlockIsFixed =
      say("Each thread has its own part of a tile, whose size is fixed when the kernel is compiled.");
  const LaunchShape shape = planning.launch(kernel);
  // The planner's guess at a slow launch assumes one element for each thread.
  const Plan& plan = planning.plan;
  constexpr double kFlopsInASecond = 2e11;  // On the slowest GPUs, in f64.
  if (!plan.experiment.grid) planning.plan.slow = plan.work.flops > kFlopsInASecond;
  return shape;
}

void launchWarpPerRow(Planning& planning, Kernel kernel) {
  kernel.reaches[0].perBlock = kernel.block.x / 32;
  kernel.whyBlockIsFixed = say("Each of its %1 warps takes a row.", kernel.reaches[0].perBlock);
  planning.launch(kernel);
}

void launchClear(Planning& planning, const Pointer& tensor) {
  const TensorInfo& words = planning.plan.tensors[tensor.tensor];
  planning.launchHelper({.file = "scan/clear",
                         .arguments = {{"words", tensor}, integerArgument("n", words.elements())},
                         .reaches = {{words.elements()}},
                         .defines = {{"T", macroFor(words.type)}}});
}

Rows padRows(Planning& planning, const Rows& matrix, std::int64_t leading) {
  const std::string name = planning.plan.tensors[matrix.start.tensor].name + "_padded";
  const Pointer copy = planning.scratch(name, planning.type(), matrix.rows * leading);
  const std::int64_t chunks = leading / elementsPerChunk(planning.type());
  planning.launchHelper({.file = "matmul/pad-rows",
                         .arguments = {{"in", matrix.start},
                                       {"out", copy},
                                       integerArgument("rows", matrix.rows),
                                       integerArgument("columns", matrix.columns),
                                       integerArgument("ld", matrix.leading),
                                       integerArgument("chunksPerRow", chunks)},
                         .reaches = {{matrix.rows * chunks}}});
  return {copy, matrix.rows, matrix.columns, leading};
}

}  // namespace warpglass::operations
