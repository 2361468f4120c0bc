#include "operations/conv.h"

#include "core/arithmetic.h"
#include "operations/blas.h"
#include "operations/conv_f32.h"
#include "operations/conv_ladder.h"

namespace warpglass::operations {
namespace {
namespace conv_parts {

enum class Mode { CrossCorrelation, Convolution };
WARPGLASS_NAMES(Mode, "cross-correlation", "convolution")

enum class Epilogue { None, BiasRelu };
WARPGLASS_NAMES(Epilogue, "none", "bias-relu")

/// The output's height, given "h" and "r", or its width, given "w" and "s".
std::int64_t outputExtent(const Planning& planning, const std::string& side, const std::string& taps) {
  const std::int64_t padded = planning.whole(side) + 2 * planning.whole("pad_" + side);
  const std::int64_t span = saturatingProduct({planning.whole(taps) - 1, planning.whole("dilation_" + side)}) + 1;
  if (span > padded) {
    throw Refusal(say("The filter does not fit: %1 = %2 with its dilation spans %3, but %4 = %5 with its padding is "
                      "only %6. Use a smaller filter or more padding.",
                      taps, planning.whole(taps), span, side, planning.whole(side), padded),
                  Culprit::named(taps));
  }
  return (padded - span) / planning.whole("stride_" + side) + 1;
}

DataType accumulatorOf(const Planning& planning) {
  if (planning.choice<DataType>("accumulate") != DataType::F16) return sumType(planning.type());
  if (planning.type() == DataType::F16) return DataType::F16;
  throw Refusal(say("accumulate = f16 is for the type f16, and the type is %1.", nameOf(planning.type())),
                Culprit::named("accumulate"));
}

void addInLayout(Planning& planning, const Operand& operand, std::vector<Axis> axes) {
  const bool channelsLast = planning.choice<ConvLayout>("layout") == ConvLayout::Nhwc;
  const std::vector<std::size_t> order =
      channelsLast ? std::vector<std::size_t>{1, 3, 2, 0} : std::vector<std::size_t>{3, 2, 1, 0};
  TensorInfo tensor = storedTensor(operand, std::move(axes), order);
  tensor.storageNote = channelsLast ? say("NHWC: the channels of one position lie together.")
                                    : say("NCHW: each channel is a whole row-major plane.");
  planning.add(std::move(tensor));
}

void addTensors(Planning& planning) {
  const auto axis = [&](const char* name) { return Axis{name, planning.whole(name)}; };
  const std::int64_t groups = planning.whole("groups");
  for (const char* channels : {"c", "k"}) {
    if (planning.whole(channels) % groups == 0) continue;
    throw Refusal(say("groups = %1 must divide %2 = %3.", groups, channels, planning.whole(channels)),
                  Culprit::named("groups"));
  }
  const DataType type = planning.type();
  addInLayout(planning, {"x", type}, {axis("n"), axis("c"), axis("h"), axis("w")});
  addInLayout(planning, {"filter", type}, {axis("k"), {"c", planning.whole("c") / groups}, axis("r"), axis("s")});
  TensorInfo bias = vectorTensor({"bias", type}, planning.whole("k"));
  bias.storageNote = say("One value for each output channel, read only by the epilogue bias-relu.");
  planning.add(std::move(bias));
  addInLayout(planning, {"y", type, roleOfScaledOutput(planning.factor("beta"))},
              {axis("n"), axis("k"), {"p", outputExtent(planning, "h", "r")}, {"q", outputExtent(planning, "w", "s")}});
}

void describe(Planning& planning) {
  // Under any other math, cuDNN would quietly give f32 the precision of TF32.
  const ConvMath math = planning.type() == DataType::F32 ? ConvMath::Fma : ConvMath::TensorOp;
  planning.plan.experiment.parameters.try_emplace("math", std::string(nameOf(math)));
  addTensors(planning);
  const TensorInfo& y = planning.tensor("y");
  const ConvCall call = convCallOf(planning);
  const Terms terms{.addends = {{"y", call.beta}, {"bias", call.biasRelu ? 1.0 : 0.0}},
                    .factor = "filter",
                    .partner = "x",
                    .count = planning.tensor("filter").elements() / planning.whole("k"),
                    .alpha = call.alpha};
  const Multiplying method = planning.multiplying();
  planning.expect("y", terms.count + 3, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    computeConvolution(call, inputs, method, reference, context);
  });
  planning.plan.accuracy.accumulator = accumulatorOf(planning);
  planning.plan.details["output_shape"] = y.shape();
  planning.countWork(2 * static_cast<double>(y.elements()) * static_cast<double>(terms.count));
}

void cudnn(Planning& planning) {
  const ConvCall call = checkedConvCall(planning);
  planning.plan.accuracy.tf32 = call.type == DataType::F32 && call.math != ConvMath::Fma;
  takeSearch(planning);
  planning.addStep({call});
}

std::vector<ParameterInfo> parameters() {
  const Text input = verbatim("n, c, h, w"), filter = verbatim("k, r, s");
  const Text padding = say("Padding"), stride = say("Stride"), dilation = say("Dilation");
  ParameterInfo math = choiceParameter(
      "math", namesOf(ConvMath{}), say("Math"),
      say("Whether cuDNN may use tensor cores. Unless you set it, it is fma for f32, which the others round to TF32."));
  math.byDefault.reset();
  return {
      sizeParameter("n", 2, input, say("The number of images.")),
      sizeParameter("c", 4, input, say("The number of input channels.")),
      sizeParameter("h", 20, input, say("The height of an image.")),
      sizeParameter("w", 28, input, say("The width of an image.")),
      sizeParameter("k", 8, filter, say("The number of filters, and so of output channels.")),
      integerParameter("r", 3, 1, filter, say("The height of a filter.")),
      integerParameter("s", 3, 1, filter, say("The width of a filter.")),
      integerParameter("pad_h", 0, 0, padding, say("The rows of zeros above and below an image.")),
      integerParameter("pad_w", 0, 0, padding, say("The columns of zeros on each side of an image.")),
      integerParameter("stride_h", 1, 1, stride, say("The rows that the filter moves between outputs.")),
      integerParameter("stride_w", 1, 1, stride, say("The columns that the filter moves between outputs.")),
      advanced(integerParameter("dilation_h", 1, 1, dilation, say("The distance between the filter's rows."))),
      advanced(integerParameter("dilation_w", 1, 1, dilation, say("The distance between the filter's columns."))),
      advanced(integerParameter("groups", 1, 1, say("Groups"),
                                say("Splits the channels into groups; a filter sees only those of its own."))),
      choiceParameter("layout", namesOf(ConvLayout{}), say("Layout"), say("The order of the axes in memory.")),
      typeParameter(),
      advanced(choiceParameter("mode", namesOf(Mode{}), say("Mode"),
                               say("A true convolution turns the filter round; neural networks do not."))),
      advanced(factorParameter("alpha", 1, say("Scales the convolution."))),
      advanced(factorParameter("beta", 0, say("Scales the old output, which is not read if this is 0."))),
      advanced(choiceParameter("epilogue", namesOf(Epilogue{}), say("Epilogue"),
                               say("bias-relu adds a bias and sets negative values to 0, in the same call."))),
      advanced(choiceParameter("accumulate", std::array{nameOf(DataType::F32), nameOf(DataType::F16)},
                               say("Accumulate"), say("The type that f16 products are summed in."))),
      advanced(math, {"cudnn"}),
      advanced(
          choiceParameter(
              "algorithm", namesOf(ConvAlgorithm{}), say("Algorithm"),
              say("cuDNN's first guess, one by name, or the fastest of those and the graph API's plans, as measured.")),
          {"cudnn"}),
      advanced(choiceParameter("pitfall", namesOf(ConvPitfall{}), say("Pitfall"),
                               say("Sets one descriptor wrongly on purpose, to show what cuDNN answers.")),
               {"cudnn"}),
  };
}

}  // namespace conv_parts
}  // namespace

ConvCall convCallOf(const Planning& planning) {
  using namespace conv_parts;
  const Plan& plan = planning.plan;
  const std::vector<Axis>& output = planning.tensor("y").axes;
  return {.type = planning.type(),
          .accumulator = accumulatorOf(planning),
          .n = planning.asInt("n"),
          .c = planning.asInt("c"),
          .h = planning.asInt("h"),
          .w = planning.asInt("w"),
          .k = planning.asInt("k"),
          .r = planning.asInt("r"),
          .s = planning.asInt("s"),
          .p = static_cast<int>(output[2].size),
          .q = static_cast<int>(output[3].size),
          .padH = planning.asInt("pad_h"),
          .padW = planning.asInt("pad_w"),
          .strideH = planning.asInt("stride_h"),
          .strideW = planning.asInt("stride_w"),
          .dilationH = planning.asInt("dilation_h"),
          .dilationW = planning.asInt("dilation_w"),
          .groups = planning.asInt("groups"),
          .layout = planning.choice<ConvLayout>("layout"),
          .flipFilter = planning.choice<Mode>("mode") == Mode::Convolution,
          .biasRelu = planning.choice<Epilogue>("epilogue") == Epilogue::BiasRelu,
          .alpha = planning.factor("alpha"),
          .beta = planning.factor("beta"),
          .math = planning.choice<ConvMath>("math"),
          .algorithm = planning.choice<ConvAlgorithm>("algorithm"),
          .pitfall = planning.choice<ConvPitfall>("pitfall"),
          .x = plan.pointerTo("x"),
          .filter = plan.pointerTo("filter"),
          .bias = plan.pointerTo("bias"),
          .y = plan.pointerTo("y")};
}

ConvCall checkedConvCall(const Planning& planning) {
  refuseBeyondInt("h + 2·pad_h", planning.whole("h") + 2 * planning.whole("pad_h"));
  refuseBeyondInt("w + 2·pad_w", planning.whole("w") + 2 * planning.whole("pad_w"));
  return convCallOf(planning);
}

Operation conv() {
  using namespace conv_parts;
  using namespace conv_rungs;
  return {
      {.name = "conv",
       .title = say("Convolution"),
       .summary = say("The forward pass of a 2-D convolution layer: y = alpha·(x ⋆ filter) + beta·y."),
       .parameters = parameters(),
       .libraryByDefault = true},
      describe,
      {
          sound("direct", say("Each thread sums the patch under one output."), direct),
          sound("tiled", say("A block shares tiles of inputs and weights through shared memory."), tiled),
          forAmpere(sound("gathered", say("A double-buffered matrix product that gathers its own patches."), gathered,
                          {DataType::F32})),
          sound("sliding", say("A thread keeps a column of inputs in registers, for all the windows that overlap it."),
                sliding, {DataType::F32}),
          forAmpere(sound("winograd", say("Transforms tiles and filters so that they need fewer multiplications."),
                          winograd, {DataType::F32})),
          forAmpere(
              sound("implicit-gemm",
                    say("A matrix product on tensor cores that gathers its own patches, with the epilogue fused."),
                    implicitGemm, sixteenBitTypes())),
          forAmpere(sound("strips", say("For few channels: the tensor cores' operands come straight from rows of x."),
                          strips, sixteenBitTypes())),
          forAmpere(sound(
              "patches", say("For small layers: all taps share one copy of a patch, and warps share out its channels."),
              patches, sixteenBitTypes())),
          forHopper(sound("wgmma", say("The implicit product with Hopper's copy engine gathering the patches."), wgmma,
                          sixteenBitTypes())),
          forHopper(sound("halo", say("The filters stay in shared memory, and one fetch of a patch serves every tap."),
                          halo, sixteenBitTypes())),
          forHopper(sound("clusters", say("For few tiles: the blocks of a cluster share out a tile's channels."),
                          clusters, sixteenBitTypes())),
          sound("tuned", say("The fastest rung and tile for this device, type and shape."), tuned),
          fromLibrary(Library::Cudnn, "cudnn", say("NVIDIA's own convolution, from cuDNN."), cudnn),
      },
  };
}

}  // namespace warpglass::operations
