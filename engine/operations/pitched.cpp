// pitched-2d and pitched-3d: out = in + row − column + 2·slice.
#include "check/computation.h"
#include "operations/operation.h"
#include "operations/tensors.h"

namespace warpglass::operations {
namespace {
namespace pitched_parts {

void describe(Planning& planning, std::optional<std::int64_t> depth) {
  const std::int64_t width = planning.whole("width"), height = planning.whole("height");
  const DataType type = planning.type();
  const DeviceLimits& limits = planning.plan.device.limits;
  planning.add(pitched({"in", type}, height, width, limits, depth));
  planning.add(pitched({"out", type, Role::Output}, height, width, limits, depth));
  const Terms terms{.addends = {{"in"}}};
  planning.expect("out", 3, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    computeByPieces(reference, context, [&](const Piece& piece) {
      std::vector<double> coordinate(piece.size());
      const auto addCoordinate = [&](double factor, std::int64_t every, std::int64_t extent) {
        for (std::int64_t i = 0; i < piece.size(); ++i) {
          const std::int64_t position = (piece.firstIndex + i) / every % extent;
          coordinate[i] = static_cast<double>(position);
        }
        piece.add(factor, coordinate, type);
      };
      piece.add(1, inputs["in"]);
      addCoordinate(1, width, height);
      addCoordinate(-1, 1, width);
      if (depth) addCoordinate(2, width * height, *depth);
    });
  });
  planning.countWork((depth ? 3 : 2) * static_cast<double>(planning.tensor("out").elements()));
}

auto overImage(const char* file) {
  return [=](Planning& planning) {
    planning.launch({.file = file,
                     .arguments = planning.arguments({"in", "inPitch", "out", "outPitch", "width", "height"}),
                     .block = {16, 16},
                     .reaches = {{planning.whole("width"), 1}, {planning.whole("height"), 0}}});
  };
}

void overVolume(Planning& planning) {
  const Reach anyNumber{.strides = true};
  planning.launch({.file = "pitched-3d/by-pitch",
                   .arguments = planning.arguments({"in", "inPitch", "out", "outPitch", "width", "height", "depth"}),
                   .reaches = {{.needed = planning.tensor("out").elements(), .strides = true}, anyNumber, anyNumber}});
}

}  // namespace pitched_parts
}  // namespace

Operation pitched2d() {
  using namespace pitched_parts;
  const Text label = say("Width, height");
  return {
      {"pitched-2d",
       say("Pitched image"),
       say("out = in + row − column, in rows that cudaMallocPitch has padded."),
       {sizeParameter("width", 100, label, say("The number of elements in a row, without its padding.")),
        sizeParameter("height", 40, label, say("The number of rows.")), typeParameter()}},
      [](Planning& planning) { describe(planning, std::nullopt); },
      {
          sound("by-pitch", say("Finds each row by the pitch, in bytes."), overImage("pitched-2d/by-pitch")),
          mistaken("ignores-pitch", say("Finds each row by the width, as if there were no padding."),
                   overImage("pitched-2d/ignores-pitch")),
      },
  };
}

Operation pitched3d() {
  using namespace pitched_parts;
  const Text label = say("Width, height, depth");
  return {
      {"pitched-3d",
       say("Pitched volume"),
       say("out = in + row − column + 2·slice, in rows that cudaMalloc3D has padded."),
       {sizeParameter("width", 40, label, say("The number of elements in a row, without its padding.")),
        sizeParameter("height", 24, label, say("The number of rows in a slice.")),
        sizeParameter("depth", 6, label, say("The number of slices.")), typeParameter()}},
      [](Planning& planning) { describe(planning, planning.whole("depth")); },
      {sound("by-pitch", say("Strides over the volume, so any launch works."), overVolume)},
  };
}

}  // namespace warpglass::operations
