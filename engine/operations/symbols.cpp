#include "check/computation.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace symbols_parts {

constexpr double kScale = 2;

void computeOutputs(const Inputs& inputs, const Piece& piece) {
  const TensorView table = inputs["table"];
  const std::int64_t entries = table.info.elements();
  std::vector<double> looked(piece.size());
  for (std::int64_t i = 0; i < piece.size(); ++i) {
    const std::int64_t index = piece.firstIndex + i;
    looked[i] = i > 0 && index % kWarpSize != 0 ? looked[i - 1] : table.at(index / kWarpSize % entries);
  }
  piece.add(kScale, inputs["in"]);
  piece.add(1, looked, DataType::F32);
}

/// The outputs from `firstIndex` on.
auto outputsFrom(std::int64_t firstIndex) {
  return [=](const Inputs& inputs, Reference& reference, const Context& context) {
    computeByPieces(reference, context, [&](const Piece& piece) {
      computeOutputs(inputs, {firstIndex + piece.firstIndex, piece.values, piece.magnitudes});
    });
  };
}

void describe(Planning& planning) {
  const std::int64_t n = planning.whole("n");
  planning.add(vectorTensor({"in"}, n));
  planning.add(vectorTensor({"table"}, planning.whole("table")));
  planning.add(vectorTensor({"out", DataType::F32, Role::Output}, n));
  TensorInfo last = vectorTensor({"last", DataType::F32, Role::Output}, 1);
  last.placement = Placement::Symbol;
  last.storageNote = say("A __device__ variable, read back with cudaMemcpyFromSymbol.");
  planning.add(std::move(last));
  const Terms terms{.addends = {{"in", kScale}, {"table"}}};
  planning.expect("out", 2, terms, outputsFrom(0));
  planning.expect("last", 2, terms, outputsFrom(n - 1));
  planning.countWork(2 * static_cast<double>(n));
}

Kernel kernelOf(const Planning& planning, std::string file, std::string entry) {
  return {.file = std::move(file),
          .arguments = planning.arguments({"out", "n"}),
          .reaches = {{planning.whole("n"), 0}},
          .defines = {{"ENTRIES", std::to_string(planning.whole("table"))}},
          .entry = std::move(entry),
          .symbols = {{"scale", Scalar::of(DataType::F32, kScale)}, {"source", planning.plan.pointerTo("in")}}};
}

void inConstantMemory(Planning& planning) {
  TensorInfo& table = planning.plan.tensors[planning.plan.tensorIndex("table")];
  const std::int64_t limit = planning.plan.device.limits.constantBytes;
  if (table.sizeBytes > limit) {
    throw Refusal(say("A table of %1 entries takes %2 bytes, and constant memory holds %3. Use %4 entries at the most, "
                      "or the implementation “global”.",
                      table.elements(), grouped(table.sizeBytes), byteSize(static_cast<double>(limit)),
                      limit / sizeOf(table.type)),
                  Culprit::named("table"));
  }
  table.placement = Placement::Symbol;
  table.storageNote = say("A __constant__ array, set with cudaMemcpyToSymbol.");
  planning.launch(kernelOf(planning, "symbols/constant", "fromConstant"));
}

void inGlobalMemory(Planning& planning) {
  Kernel kernel = kernelOf(planning, "symbols/global", "fromGlobal");
  kernel.arguments.insert(kernel.arguments.begin(), {"table", planning.plan.pointerTo("table")});
  planning.launch(kernel);
}

}  // namespace symbols_parts
}  // namespace

Operation symbols() {
  using namespace symbols_parts;
  return {
      {"symbols",
       say("Constant memory and symbols"),
       say("out[i] = 2·in[i] + table[i / 32], going round the table, through variables that the host sets by name."),
       {sizeParameter("n", 1000, verbatim("n"), say("The number of elements.")),
        integerParameter("table", 256, 1, say("Table"), say("The number of entries in the table."))}},
      describe,
      {
          sound("constant", say("The table is in constant memory, which hands one value to a whole warp."),
                inConstantMemory, {DataType::F32}),
          sound("global", say("The table is in ordinary global memory, for comparison."), inGlobalMemory,
                {DataType::F32}),
      },
  };
}

}  // namespace warpglass::operations
