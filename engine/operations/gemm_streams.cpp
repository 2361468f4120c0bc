#include "check/computation.h"
#include "operations/blas.h"

namespace warpglass::operations {
namespace {
namespace gemm_streams_parts {

enum class Copies { Off, Pageable, Pinned };
WARPGLASS_NAMES(Copies, "off", "pageable", "pinned")

constexpr std::int64_t kMaxProducts = 1024, kMaxStreams = 128;

void describe(Planning& planning) {
  const std::int64_t m = planning.whole("m"), n = planning.whole("n"), k = planning.whole("k");
  const std::int64_t count = planning.whole("products");
  const auto addMatrices = [&](const Operand& operand, std::int64_t rows, std::int64_t columns) {
    TensorInfo tensor = storedTensor(operand, {{"product", count}, {"row", rows}, {"column", columns}}, {1, 2, 0});
    tensor.storageNote = say("One column-major matrix for each product, one after another.");
    planning.add(std::move(tensor));
  };
  addMatrices({"a"}, m, k);
  addMatrices({"b"}, k, n);
  addMatrices({"c", DataType::F32, Role::Output}, m, n);
  const Terms terms{.factor = "a", .partner = "b", .count = k};
  const Multiplying method = planning.multiplying();
  planning.expect("c", k, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    Products products = productOf(MatrixView(inputs["a"]), MatrixView(inputs["b"]), DataType::F32);
    products.count = count;
    computeProducts(products, method, reference, context);
  });
  planning.countWork(productFlops(planning));
}

/// Deals the products out to the streams in turn, each between its copies.
void overStreams(Planning& planning, const std::function<void(const GemmCall&, int stream)>& multiply) {
  for (const auto& [name, limit] : {std::pair{"products", kMaxProducts}, std::pair{"streams", kMaxStreams}}) {
    if (planning.whole(name) > limit) {
      throw Refusal(say("%1 = %2 is above the limit of %3.", name, planning.whole(name), grouped(limit)),
                    Culprit::named(name));
    }
  }
  const auto copies = planning.choice<Copies>("copies");
  const int m = planning.asInt("m"), n = planning.asInt("n"), k = planning.asInt("k");
  for (int product = 0; product < planning.asInt("products"); ++product) {
    const int stream = product % planning.asInt("streams");
    const auto bytesOf = [&](const char* name) { return planning.tensor(name).axes.front().strideBytes; };
    const auto matrix = [&](const char* name) { return planning.plan.pointerTo(name, product * bytesOf(name)); };
    const auto copy = [&](CopyStep::Direction direction, const char* name) {
      if (copies == Copies::Off) return;
      planning.addStep({CopyStep{direction, matrix(name), bytesOf(name), copies == Copies::Pinned}, stream});
    };
    copy(CopyStep::Direction::Upload, "a");
    copy(CopyStep::Direction::Upload, "b");
    if (product == 0) planning.plan.mainStep = planning.plan.steps.size();
    multiply(
        {.m = m, .n = n, .k = k, .a = matrix("a"), .b = matrix("b"), .c = matrix("c"), .lda = m, .ldb = k, .ldc = m},
        stream);
    copy(CopyStep::Direction::Download, "c");
  }
}

void naive(Planning& planning) {
  overStreams(planning, [&](const GemmCall& call, int stream) {
    Kernel kernel = naiveGemm(call);
    kernel.stream = stream;
    kernel.reaches = {{call.n, 2}, {call.m, 1}};
    // Every product takes the user's grid and block, and the first stays the main one.
    const std::size_t first = planning.plan.mainStep;
    planning.launch(kernel);
    planning.plan.mainStep = first;
  });
}

void cublas(Planning& planning) {
  overStreams(planning, [&](const GemmCall& call, int stream) { planning.addStep({call, stream}); });
}

}  // namespace gemm_streams_parts
}  // namespace

Operation gemmStreams() {
  using namespace gemm_streams_parts;
  return {
      {.name = "gemm-streams",
       .title = say("Products on streams"),
       .summary = say("Independent column-major products c = a·b, dealt out to streams so that they can overlap."),
       .parameters = productSizes(
           {sizeParameter("products", 6, say("Products"), say("The number of independent products.")),
            integerParameter("streams", 3, 1, say("Streams"), say("The number of streams that share them.")),
            choiceParameter("copies", namesOf(Copies{}), say("Copies"),
                            say("Whether each product's copies are timed too, and from which kind of host memory."))}),
       .libraryByDefault = true},
      describe,
      {
          sound("naive", say("A plain kernel with the arguments of cuBLAS."), naive, {DataType::F32}),
          fromLibrary(Library::Cublas, "cublas", say("cuBLAS, with cublasSetStream before each product."), cublas,
                      {DataType::F32}),
      },
  };
}

}  // namespace warpglass::operations
