#include "ptx/outline.h"

#include <gmock/gmock.h>

#include "core/demangle.h"

namespace warpglass::ptx {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view kOutlined = R"(.version 9.0
.target sm_90a
.global .attribute(.managed) .align 4 .u32 count;
.func far();
.global .align 8 .u64 table[1] = {far};
.func (.reg .b32 out) far() { setmaxnreg.inc.sync.aligned.u32 (1 << 5) + 8; }
.entry first() .maxntid 16, 4, 1 {
  .reg .b32 %r<2>;
  .shared .align 4 .b8 tile[64];
$L__top:
  { @!%p1 mov.u32 %r1, %tid.y; }  // wgmma.fence
  ld.global.v2.u32 {%r0, %r1}, [table + 4 * 2];
}
.entry second() { no.semicolon }
.section .debug_info { .b8 1,2 .b32 $L__top .b8 .debug_loc+3 .b8 count .b8 -1 })";

TEST(Outline, TakesInstructionsOfAnyFormAndFollowsWhatTheyName) {
  const Unit unit = outline(kOutlined);
  EXPECT_TRUE(unit.variables.at(0).managed);
  const Function& first = *definitionOf(unit, "first");
  EXPECT_EQ(first.maxThreads, 64);
  EXPECT_EQ(first.variables.at(0).bytes, 64);
  EXPECT_EQ(first.statements.at(1).text, "@!%p1 mov.u32 %r1, %tid.y;");
  const Usage usage = usageOf(unit, "first");
  EXPECT_THAT(usage.opcodes, ElementsAre("ld.global.v2.u32", "mov.u32", "setmaxnreg.inc.sync.aligned.u32"));
  EXPECT_THAT(usage.names, ElementsAre("%tid.y", "far", "first", "table"));
  EXPECT_TRUE(needsHopper(usage));
  EXPECT_FALSE(needsHopper(usageOf(unit, "second")));
}

TEST(Outline, AssemblesSections) {
  const AssembledSections sections = assembleSections(outline(kOutlined));
  EXPECT_THAT(sections.bytes.at(".debug_info"), ElementsAre(1, 2, 10, 0, 0, 0, 3, 0, '\xFF'));
  EXPECT_THAT(sections.symbols, ElementsAre("count"));
}

TEST(Demangler, GivesTheNamesThatPeopleWrote) {
  EXPECT_EQ(plainName("_ZN2ns4gemmIfLi16EEEvPT_PFviE"), "ns::gemm<float, 16>");
  EXPECT_EQ(demangled("_ZN12_GLOBAL__N_13addEPi"), "add(int*)");
  EXPECT_EQ(plainName("sm90_xmma_gemm"), "sm90_xmma_gemm");
  EXPECT_EQ(plainName("f"), "f");
  EXPECT_EQ(bareName("math::add<a::b>(float*)"), "add");
}

}  // namespace
}  // namespace warpglass::ptx
