#include "compiler/debug_info.h"

#include <gmock/gmock.h>

#include "core/strings.h"
#include "observe/variable_reader.h"
#include "ptx/outline.h"

namespace warpglass {
namespace {

using ::testing::ElementsAre;

const KernelSource kSource{"", R"(struct Base { short id; };
struct Node : Base { double weight; Node* next; const float4* cells; __half gains[2]; };
namespace physics { __constant__ float table[2][3]; }
__device__ __forceinline__ int twice(int x) { return 2 * x; }
__global__ void walk(Node node, const float in[4][4], size_t, bool flag, int n) {
  __shared__ float tile[32][33];
  extern __shared__ int rest[];
  const int step = 2;
  int row = threadIdx.x;
  for (int i = 0; i < n; i += step) {
    row += twice(i);
  }
  tile[row][0] = in[0][row] + physics::table[1][n] + rest[0] + node.weight;
})"};

struct DebugBuild : ::testing::Test {
  std::shared_ptr<const CompiledKernel> kernel = compile(kSource, {.build = Build::Debug});
  DebugInfo info = readDebugInfo(*kernel);

  const SourceVariable& variable(std::string_view name) const {
    const auto& variables = info.function(kernel->loweredName)->variables;
    return variables.at(std::ranges::find(variables, name, &SourceVariable::name) - variables.begin());
  }
};

TEST_F(DebugBuild, GivesParametersInOrder) {
  std::vector<std::string> declarations;
  for (const SourceVariable& each : info.function(kernel->loweredName)->variables) {
    if (each.isParameter) declarations.push_back(each.type->name + " " + each.name);
  }
  EXPECT_THAT(declarations, ElementsAre("Node node", "const float (*)[4] in", "size_t ", "bool flag", "int n"));
  EXPECT_TRUE(variable("in").type->element->isConst);
}

TEST_F(DebugBuild, LaysOutStructs) {
  const SourceType& node = *variable("node").type;
  EXPECT_EQ(node.sizeBytes, 40);
  std::vector<std::pair<std::string, std::int64_t>> offsets;
  offsets.reserve(node.members.size());
  for (const auto& member : node.members) offsets.emplace_back(member.name, member.offsetBytes);
  using ::testing::Pair;
  ASSERT_THAT(offsets,
              ElementsAre(Pair("id", 0), Pair("weight", 8), Pair("next", 16), Pair("cells", 24), Pair("gains", 32)));
  EXPECT_EQ(node.members[3].type->element->uniformType(), DataType::F32);
  EXPECT_EQ(node.members[4].type->uniformType(), DataType::F16);

  std::vector<std::byte> bytes(40);
  bytes[0] = bytes[1] = std::byte{0xFF};
  storeValue(DataType::F64, &bytes[8], 0.5);
  storeValue(DataType::F16, &bytes[34], 3);
  EXPECT_EQ(formatVariable(node, bytes), "{-1, 0.5, 0x0, 0x0, {0, 3}}");
}

TEST_F(DebugBuild, FollowsAVariableFromRegisterToRegister) {
  const SourceVariable& row = variable("row");
  EXPECT_EQ(row.line, 9);
  ASSERT_GT(row.locations.size(), 2);
  const std::vector<std::string_view> ptx = splitAt(kernel->ptx, '\n');
  const Location& first = row.locations.front();
  EXPECT_THAT(std::string(ptx.at(first.range.first - 2)), ::testing::HasSubstr(first.place + ","));

  const ptx::Function walk = *ptx::definitionOf(ptx::outline(kernel->ptx), kernel->loweredName);
  const auto isLast = [&](const ptx::Statement& statement) {
    return statement.location >= 0 && walk.locations[statement.location].at.line == 13;
  };
  const int lastStatement = std::ranges::find_if(walk.statements, isLast)->ptxLine;
  EXPECT_NE(row.locationAt(lastStatement), nullptr);
  EXPECT_FALSE(variable("i").scope.holds(lastStatement));
  EXPECT_EQ(variable("step").locationAt(lastStatement)->bits, 2);
  EXPECT_THAT(variable("node").locationAt(lastStatement)->place, ::testing::StartsWith("__local_depot"));
  EXPECT_EQ(variable("x").line, 4);
}

TEST_F(DebugBuild, KnowsTheShapesOfSymbolsAndSharedArrays) {
  EXPECT_THAT(info.variables.at("physics::table")->extents(), ElementsAre(2, 3));
  const auto tile = sharedVariableType(kSource, {}, "tile", 32 * 33 * 4);
  ASSERT_TRUE(tile);
  EXPECT_THAT(tile->extents(), ElementsAre(32, 33));
  const auto rest = sharedVariableType(kSource, {}, "rest", 0);
  ASSERT_TRUE(rest);
  EXPECT_EQ(rest->uniformType(), DataType::I32);
}

}  // namespace
}  // namespace warpglass
