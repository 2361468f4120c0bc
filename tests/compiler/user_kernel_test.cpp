#include "user_kernel/user_kernel.h"

#include <cstring>

#include "operations/planner.h"
#include "support/running.h"

namespace warpglass {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using testing::RefusesWith;

constexpr const char* kKernels = R"(
  struct View { int columns, stride; float* cells; };
  struct Nested { char tag; View view; short pair[2]; double weight; };
  struct Mixed { int count; float gain; };
  __constant__ float weights[2][3];
  __constant__ Mixed settings;
  __device__ int counter;
  __device__ const float* source;
  __global__ void scalars(int i, unsigned char c, size_t z, float f, bool b, short s) {}
  __global__ void copy(const float* in, float* out, int n) {}
  __global__ void nested(Nested nested) {}
  __global__ void pitches(size_t pitch, float* image, cudaPitchedPtr volume) {}
  __global__ void square(float in[8][8], float out[8][8]) {}
  __global__ void backwards(int count, float* sum, const float* left, const float* right) {})";

Experiment own(const std::string& entry, std::vector<Binding> arguments, std::vector<Binding> buffers = {}) {
  return {.grid = Dim3{2},
          .block = Dim3{8},
          .code = UserKernel{{"test.cu", kKernels, entry}, std::move(arguments), std::move(buffers)}};
}

Experiment copying(const std::string& in, const std::string& out = "f32[4]", const std::string& n = "4") {
  return own("copy", {{"in", in}, {"out", out}, {"n", n}});
}

Experiment beside(const std::string& operation, const std::string& text) {
  return {.operation = operation, .code = UserKernel{{"test.cu", text}}};
}

Plan planOf(const Experiment& experiment) {
  Plan plan = planOperation(experiment, {});
  planUserKernel(plan, {});
  return plan;
}

auto planning(const Experiment& experiment) {
  return [=] { planOf(experiment); };
}

/// Tensor number n lies at the address 1000·(n + 1).
template <class Number>
Number passed(const Plan& plan, std::size_t argument, std::size_t offset = 0) {
  constexpr std::uint64_t kAddresses[] = {1000, 2000, 3000, 4000, 5000, 6000};
  const std::vector<std::byte> bytes = bytesOf(plan.mainKernel()->arguments.at(argument), kAddresses);
  EXPECT_LE(offset + sizeof(Number), bytes.size());
  Number number{};
  std::memcpy(&number, &bytes.at(offset), std::min(sizeof number, bytes.size() - offset));
  return number;
}

Array arrayOf(DataType type, std::vector<std::int64_t> shape, const std::vector<double>& values) {
  Array array{type, std::move(shape), std::vector<std::byte>(values.size() * sizeOf(type))};
  storeValues(type, array.bytes.data(), sizeOf(type), values);
  return array;
}

Experiment withScalar(std::size_t index, const std::string& spec) {
  Experiment experiment =
      own("scalars",
          {{"i", "-0x10"}, {"c", "255"}, {"z", "18446744073709551615"}, {"f", "1.5f"}, {"b", "true"}, {"s", "-2"}});
  experiment.kernel().arguments[index].spec = spec;
  return experiment;
}

TEST(UserKernel, GivesEachNumberItsParametersType) {
  const Plan plan = planOf(withScalar(1, "2e2"));
  EXPECT_EQ(passed<int>(plan, 0), -16);
  EXPECT_EQ(passed<unsigned char>(plan, 1), 200);
  EXPECT_EQ(passed<std::uint64_t>(plan, 2), ~std::uint64_t{0});
  EXPECT_EQ(passed<float>(plan, 3), 1.5);
  EXPECT_EQ(passed<bool>(plan, 4), true);
  EXPECT_EQ(passed<short>(plan, 5), -2);
  EXPECT_TRUE(plan.suspect);
}

TEST(UserKernel, RefusesANumberThatItsTypeCannotHold) {
  EXPECT_THAT(planning(withScalar(0, "2147483648")), RefusesWith("i is of type int", "2147483647"));
  EXPECT_THAT(planning(withScalar(0, "2.5")), RefusesWith("whole number"));
  EXPECT_THAT(planning(withScalar(0, "nan")), RefusesWith("whole number"));
  EXPECT_THAT(planning(withScalar(0, "many")), RefusesWith("needs a number", "many"));
  EXPECT_THAT(planning(withScalar(0, "f32[4]")), RefusesWith("is a buffer", "in order"));
  EXPECT_THAT(planning(withScalar(2, "-1")), RefusesWith("size_t", "0 to"));
  EXPECT_THAT(planning(withScalar(2, "18446744073709551616")), RefusesWith("size_t", "0 to"));
  EXPECT_THAT(planning(withScalar(3, "1e39")), RefusesWith("too large"));
  EXPECT_THAT(planning(withScalar(4, "2")), RefusesWith("0 to 1"));
}

TEST(UserKernel, MakesBuffersWithRolesAndFills) {
  const Plan plan = planOf(copying("f32[2,n]:iota", "u32[n]", "5"));
  ASSERT_EQ(plan.tensors.size(), 2);
  EXPECT_THAT(plan.tensors[0].shape(), ElementsAre(2, 5));
  EXPECT_EQ(plan.tensors[0].role, Role::Input);
  EXPECT_EQ(plan.tensors[1].role, Role::InOut);
  EXPECT_EQ(plan.fills.at("in").kind, Fill::Kind::Iota);
  EXPECT_EQ(plan.fills.at("out").kind, Fill::Kind::Zeros);
  EXPECT_EQ(plan.output, "out");
  EXPECT_THAT(plan.notes.at(0).english(), HasSubstr("out holds u32"));
  EXPECT_EQ(passed<std::uint64_t>(planOf(copying("nullptr")), 0), 0);
}

TEST(UserKernel, RefusesBadBuffers) {
  EXPECT_THAT(planning(copying("f31[4]")), RefusesWith("f31", "bf16"));
  EXPECT_THAT(planning(copying("f32[0]")), RefusesWith("at least 1"));
  EXPECT_THAT(planning(copying("f32[]")), RefusesWith("at least 1"));
  EXPECT_THAT(planning(copying("f32[4")), RefusesWith("not a buffer"));
  EXPECT_THAT(planning(copying("f32[4]:lots")), RefusesWith("in: ", "not a fill"));
  EXPECT_THAT(planning(copying("f32[4000000000,4000000000]")), RefusesWith("too large"));
  EXPECT_THAT(planning(copying("pitched:f32[4]")), RefusesWith("rows and columns"));
  EXPECT_THAT(planning(copying("7")), RefusesWith("needs a buffer"));
  EXPECT_THAT(planning(copying("@no-such.npy")), RefusesWith("no-such.npy"));
  EXPECT_THAT(planning(own("copy", {{"in", "f32[4]"}})),
              RefusesWith("copy(const float* in, float* out, int n)", "3 in all, not 1"));
  EXPECT_THAT(planning(own("copy", {{"x", "f32[4]"}, {"x", "f32[4]"}, {"n", "1"}})), RefusesWith("already a buffer"));
}

TEST(UserKernel, TakesCarriedFilesAndGivesATableThePointersType) {
  Experiment experiment = copying("@in.csv", "f32[4]:@out.npy");
  experiment.kernel().files = {{"in.csv", arrayOf(DataType::F64, {3, 1}, {1, 2, 3})},
                               {"out.npy", arrayOf(DataType::F64, {2, 2}, {1, 2, 3, 4})}};
  const Plan plan = planOf(experiment);
  EXPECT_EQ(plan.tensors[0].type, DataType::F32);
  EXPECT_THAT(plan.tensors[0].shape(), ElementsAre(3));
  EXPECT_THAT(plan.fills.at("out").contents->shape, ElementsAre(4));
  EXPECT_EQ(plan.notes.size(), 1);  // Of the other kernels, and none of a type.
}

TEST(UserKernel, LaysOutNestedStructs) {
  const auto nested = [](const std::string& spec) { return own("nested", {{"x", spec}}, {{"cells", "f32[8]"}}); };
  const Plan plan = planOf(nested("{7, {2, 4, cells}, {-1, 5}, 0.25}"));
  EXPECT_EQ(passed<char>(plan, 0), 7);
  EXPECT_EQ(passed<int>(plan, 0, 12), 4);
  EXPECT_EQ(passed<std::uint64_t>(plan, 0, 16), 1000);
  EXPECT_EQ(passed<short>(plan, 0, 26), 5);
  EXPECT_EQ(passed<double>(plan, 0, 32), 0.25);
  EXPECT_EQ(planOf(nested("{7,{2,4,f32[2,4]:iota},{0,0},0}")).tensors.at(1).name, "x.view.cells");
  EXPECT_THAT(planning(nested("{7,{2,4},{0,0},0}")), RefusesWith("x.view", "{columns, stride, cells}"));
  EXPECT_THAT(planning(nested("{7,{2,4,cells,{0,0},0}")), RefusesWith("braces"));
  EXPECT_THAT(planning(nested("cells")), RefusesWith("4 values in braces"));
}

TEST(UserKernel, PassesPitches) {
  const Plan plan =
      planOf(own("pitches", {{"p", "image.pitch"}, {"image", "pitched:f32[3,129]"}, {"v", "pitched:f64[2,3,5]"}}));
  EXPECT_EQ(passed<std::uint64_t>(plan, 0), 1024);
  EXPECT_THAT((passed<std::array<std::uint64_t, 4>>(plan, 2)), ElementsAre(2000, 512, 40, 3));
  EXPECT_EQ(plan.tensors[1].placement, Placement::Pitched3D);
}

TEST(UserKernel, SetsSymbols) {
  Experiment experiment = copying("f32[4]");
  experiment.kernel().buffers = {{"source", "f32[9]"}};
  auto& symbols = experiment.kernel().symbols;
  symbols = {{"weights", parseFill("iota")}, {"counter", parseFill("7")}, {"settings", parseFill("3,0.5")}};
  const Plan plan = planOf(experiment);
  const TensorInfo& weights = plan.tensors[plan.tensorIndex("weights")];
  EXPECT_THAT(weights.shape(), ElementsAre(2, 3));
  EXPECT_EQ(weights.placement, Placement::Symbol);
  EXPECT_TRUE(plan.tensors[plan.tensorIndex("counter")].isWritten());
  EXPECT_EQ(plan.output, "out");
  const std::vector<Argument>& set = plan.mainKernel()->symbols;
  ASSERT_EQ(set.size(), 2);
  EXPECT_EQ(std::get<Pointer>(set[0].value).tensor, plan.tensorIndex("source"));
  EXPECT_EQ(loadValue(DataType::F32, &bytesOf(set[1], {}).at(4)), 0.5);

  symbols = {{"settings", parseFill("3.5,0.5")}};
  EXPECT_THAT(planning(experiment), RefusesWith("whole number"));
  symbols = {{"weight", parseFill("ones")}};
  EXPECT_THAT(planning(experiment), RefusesWith("weight.", "weights"));
}

TEST(UserKernel, ExpectsAFilesValuesWithinRounding) {
  Experiment experiment = copying("f32[4]");
  experiment.kernel().files = {{"want.npy", arrayOf(DataType::F64, {4}, {1, 2, 3, 4})}};
  experiment.kernel().expected = {{"out", parseFill("@want.npy")}};
  const double allowed = planOf(experiment).expectations.at(0).tolerance->at(4, 4);
  EXPECT_GT(allowed, 1e-5);
  EXPECT_LT(allowed, 1e-3);
  experiment.kernel().arguments[1].spec = "f32[5]";
  EXPECT_THAT(planning(experiment), RefusesWith("want.npy", "4", "5"));
  experiment.kernel().expected = {{"in", parseFill("@want.npy")}};
  EXPECT_THAT(planning(experiment), RefusesWith("only reads in"));
}

TEST(UserKernel, NamesAnOperationsTensorsAndParameters) {
  Experiment experiment = own("backwards", {{"count", "n"}, {"sum", "c"}, {"left", "a"}, {"right", "b"}});
  experiment.operation = "vector-add";
  experiment.parameters = {{"n", std::int64_t{100}}};
  const Plan plan = planOf(experiment);
  EXPECT_EQ(passed<int>(plan, 0), 100);
  EXPECT_EQ(passed<std::uint64_t>(plan, 1), 3000);
  EXPECT_EQ(plan.expectations.size(), 1);
  EXPECT_FALSE(plan.coverage);
}

TEST(UserKernel, AnEditedImplementationKeepsItsArgumentsAndMacros) {
  Experiment experiment{
      .operation = "matmul", .implementation = "tiled", .parameters = {{"tile", std::int64_t{8}}, {"dtype", "f64"}}};
  const Plan original = planOperation(experiment, {});
  experiment.code = UserKernel{{"", original.mainKernel()->source.text + "\n__global__ void another() {}"}};
  const Plan plan = planOf(experiment);
  EXPECT_EQ(plan.mainKernel()->source.defines, original.mainKernel()->source.defines);
  EXPECT_EQ(plan.mainKernel()->arguments.size(), original.mainKernel()->arguments.size());
  EXPECT_TRUE(plan.coverage);
}

TEST(UserKernel, AnotherSignatureFitsByNameOrByOrder) {
  const Plan byName = planOf(beside("vector-add", R"(
    template <typename T> __device__ T same(T x) { return x; }
    __global__ void add(size_t N, float* C, float* A, float* B) {})"));
  EXPECT_EQ(passed<std::uint64_t>(byName, 0), byName.tensors[0].elements());
  EXPECT_EQ(passed<std::uint64_t>(byName, 1), 3000);
  const Plan inOrder = planOf(beside("vector-add", "__global__ void add(T* x, T* y, T* sum, unsigned count) {}"));
  EXPECT_EQ(passed<std::uint64_t>(inOrder, 2), 3000);
  EXPECT_THAT(planning(beside("vector-add", "__global__ void add(float* x, int count) {}")),
              RefusesWith("add(float* x, int count) does not fit", "a, b, c, n"));
}

Signature signatureOf(const Experiment& experiment) { return readSignature(planOperation(experiment, {}), {}); }

std::vector<Binding> suggestionsFor(const Experiment& experiment) {
  std::vector<Binding> suggestions;
  for (const KernelParameter& each : signatureOf(experiment).parameters)
    suggestions.push_back({each.name, each.suggestion});
  return suggestions;
}

TEST(Signature, SuggestsArgumentsThatPlan) {
  const Signature open = signatureOf(own("", {}));
  EXPECT_TRUE(open.entry.empty());
  ASSERT_EQ(open.entries.size(), 6);
  for (const std::string& entry : open.entries)
    EXPECT_NO_THROW(planOf(own(entry, suggestionsFor(own(entry, {}))))) << entry;
  EXPECT_THAT(suggestionsFor(own("copy", {})),
              ElementsAre(Binding{"in", "f32[14]:random"}, Binding{"out", "f32[14]"}, Binding{"n", "14"}));
  EXPECT_THAT(suggestionsFor(own("square", {})),
              ElementsAre(Binding{"in", "f32[8,8]:random"}, Binding{"out", "f32[8,8]"}));
  Experiment borrowed = own("backwards", {});
  borrowed.operation = "vector-add";
  EXPECT_THAT(suggestionsFor(borrowed),
              ElementsAre(Binding{"count", "n"}, Binding{"sum", "c"}, Binding{"left", "a"}, Binding{"right", "b"}));
}

TEST(Signature, GivesSymbolsMessagesAndPtxByLine) {
  EXPECT_EQ(signatureOf(own("copy", {})).symbols.back().type, "float[2][3]");
  EXPECT_EQ(signatureOf(beside("", "\n__global__ void k() { oops; }")).messages.at(0).line, 2);
  const Signature signature = signatureOf(beside("", "__global__ void k(int* x) {\n atomicAdd(x, 2);\n x[1] = 7;\n}"));
  const auto ptxOf = [&](int line) { return std::ranges::find(signature.ptx, line, &PtxOfLine::line)->instructions; };
  ASSERT_EQ(signature.ptx.size(), 4);
  EXPECT_THAT(ptxOf(2), HasSubstr("atom.global.add"));
  EXPECT_THAT(ptxOf(3), HasSubstr("st.global"));
}

}  // namespace
}  // namespace warpglass
