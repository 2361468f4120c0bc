#include "check/computation.h"
#include "operations/blas.h"
#include "operations/matmul_ladder.h"

namespace warpglass::operations {
namespace {
namespace matmul_parts {

enum class Memory { Linear, Pitched };
WARPGLASS_NAMES(Memory, "linear", "pitched")

void describe(Planning& planning) {
  const std::int64_t m = planning.whole("m"), n = planning.whole("n"), k = planning.whole("k");
  const DataType type = planning.type();
  const auto addMatrix = [&](const Operand& operand, std::int64_t rows, std::int64_t columns) {
    planning.add(planning.choice<Memory>("memory") == Memory::Pitched
                     ? pitched(operand, rows, columns, planning.plan.device.limits)
                     : rowMajor(operand, rows, columns));
  };
  addMatrix({"a", type}, m, k);
  addMatrix({"b", type}, k, n);
  addMatrix({"c", type, Role::Output}, m, n);
  const Terms terms{.factor = "a", .partner = "b", .count = k};
  const Multiplying method = planning.multiplying();
  planning.expect("c", k, terms, [=](const Inputs& inputs, Reference& reference, const Context& context) {
    computeProducts(productOf(MatrixView(inputs["a"]), MatrixView(inputs["b"]), type), method, reference, context);
  });
  planning.countWork(productFlops(planning));
}

Kernel threadForEachOutput(const Planning& planning, std::string file) {
  return {.file = std::move(file),
          .arguments = planning.arguments({"a", "b", "c", "m", "n", "k", "lda", "ldb", "ldc"}),
          .block = {16, 16},
          .reaches = {{planning.whole("n"), 1}, {planning.whole("m"), 0}}};
}

Kernel blockForEachTile(const Planning& planning, std::string file) {
  const std::int64_t tile = planning.whole("tile");
  Kernel kernel = threadForEachOutput(planning, std::move(file));
  kernel.block = {tile, tile};
  kernel.defines = {{"TILE", std::to_string(tile)}};
  kernel.whyBlockIsFixed = say("A block has one thread for each element of a tile, so set the tile instead.");
  return kernel;
}

void naive(Planning& planning) { planning.launch(threadForEachOutput(planning, "matmul/naive")); }

auto tiled(const char* file) {
  return [=](Planning& planning) { planning.launch(blockForEachTile(planning, file)); };
}

Argument matrixStruct(const Planning& planning, const std::string& name) {
  const std::vector<Axis>& axes = planning.tensor(name).axes;
  Aggregate matrix = integerStruct("Matrix", {axes[1].size, axes[0].size, planning.leadingDimension(name)});
  matrix.fields.push_back({16, planning.plan.pointerTo(name)});
  matrix.sizeBytes = 24;
  return {name, matrix};
}

void tiledSubmatrix(Planning& planning) {
  Kernel kernel = blockForEachTile(planning, "matmul/tiled-submatrix");
  kernel.arguments = {matrixStruct(planning, "a"), matrixStruct(planning, "b"), matrixStruct(planning, "c")};
  planning.launch(kernel);
}

/// cuBLAS reads row-major matrices as their transposes, so it is asked for cᵀ = bᵀ·aᵀ.
void cublas(Planning& planning) {
  const Plan& plan = planning.plan;
  planning.addStep({GemmCall{.type = planning.type(),
                             .m = planning.asInt("n"),
                             .n = planning.asInt("m"),
                             .k = planning.asInt("k"),
                             .a = plan.pointerTo("b"),
                             .b = plan.pointerTo("a"),
                             .c = plan.pointerTo("c"),
                             .lda = planning.leadingDimension("b"),
                             .ldb = planning.leadingDimension("a"),
                             .ldc = planning.leadingDimension("c")}});
  takeSearch(planning);
}

}  // namespace matmul_parts
}  // namespace

Operation matmul() {
  using namespace matmul_parts;
  using namespace matmul_rungs;
  ParameterInfo tile = integerParameter("tile", 16, 1, say("Tile"), say("The side of a tile, and so of a block."));
  tile.onlyFor = {"tiled", "tiled-submatrix", "tiled-no-first-barrier", "tiled-no-second-barrier"};
  return {
      {"matmul", say("Matrix product"), say("c = a·b, for row-major matrices."),
       productSizes({typeParameter(),
                     choiceParameter("memory", namesOf(Memory{}), say("Memory"),
                                     say("Whether rows follow each other, or are padded by cudaMallocPitch.")),
                     tile, productAlgorithmParameter()})},
      describe,
      {
          sound("naive", say("Each thread reads a row and a column from global memory."), naive),
          sound("tiled", say("A block shares square tiles through shared memory."), tiled("matmul/tiled")),
          mistaken("tiled-submatrix", say("Tiles through a matrix struct, which works for whole tiles only."),
                   tiledSubmatrix),
          mistaken("tiled-no-first-barrier", say("Uses a tile before all of it has been loaded."),
                   tiled("matmul/tiled-no-first-barrier")),
          mistaken("tiled-no-second-barrier", say("Loads the next tile while this one is still in use."),
                   tiled("matmul/tiled-no-second-barrier")),
          sound("register-tiles", say("Each thread keeps a small tile of outputs in registers."), registerTiles),
          sound("vector-loads", say("Register tiles, with 16 bytes in every load."), tilesOf("matmul/vector-loads"),
                fourByteTypes()),
          sound("warp-tiles", say("Each warp takes a compact part of the tile, so its lanes share their loads."),
                tilesOf("matmul/warp-tiles"), fourByteTypes()),
          forAmpere(sound("double-buffered",
                          say("The next tiles are copied in the background while this one is multiplied."),
                          doubleBuffered, fourByteTypes())),
          sound("wmma", say("Tensor cores multiply 16 × 16 fragments, a warp at a time."), wmma, sixteenBitTypes()),
          forAmpere(sound("mma", say("Tensor cores through mma.sync, fed by a pipeline of background copies."), mma,
                          sixteenBitTypes())),
          forHopper(sound("wgmma", say("Hopper's copy engine feeds its tensor cores, and each warp has one job."),
                          wgmma, sixteenBitTypes())),
          forHopper(sound("fitted",
                          say("The same, with tiles and clusters that give every multiprocessor an equal share."),
                          fitted, sixteenBitTypes())),
          forAmpere(sound("skinny", say("For few rows or columns: small, deep tiles, whose warps share out the terms."),
                          firstDeepTile, sixteenBitTypes())),
          forAmpere(sound("dmma", say("The tensor cores for f64, which also take f32 once it is widened."),
                          firstDeepTile, {DataType::F32, DataType::F64})),
          sound("tuned", say("The fastest rung and tile for this device, type and shape."), tuned),
          fromLibrary(Library::Cublas, "cublas", say("NVIDIA's own product, from cuBLAS."), cublas),
      },
  };
}

}  // namespace warpglass::operations
