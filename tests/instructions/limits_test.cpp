// What the simulator says of instructions that it lacks, and of those that are used wrongly.
#include <gmock/gmock.h>

#include "simulating.h"

namespace warpglass::differential {
namespace {

using testing::HasSubstr;

Simulated runWarp(const std::string& body) {
  const sim::Module module(R"(.version 8.7
.target sm_90a
.address_size 64
.visible .entry warp(.param .u64 input, .param .u64 output) {
  .reg .b32 %r<9>; .reg .b64 %in, %out; .reg .pred %p; .shared .align 16 .b8 tile[256];
  ld.param.u64 %in, [input]; ld.param.u64 %out, [output]; mov.u32 %r0, tile;
)" + body + "ret; }");
  return simulate(module, {"", "warp", 1, 32, Bytes(64, std::byte{7}), 64}, false);
}

TEST(Instructions, ThoseThatAreLackingAreNamed) {
  for (const std::string statement : {
           "wgmma.fence.sync.aligned ;",
           "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes [%r0], [%in, {%r1, %r2}], "
           "[%r0];",
           "barrier.cluster.arrive ;",
           "mma.sp.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%r1, %r2}, {%r3, %r4}, {%r5, %r6}, {%r1, %r2}, %r7, "
           "0;",
           "mma.sync.aligned.m16n8k256.row.col.f32.f16.f16.f32 {%r1}, {%r1}, {%r1}, {%r1};",
           "vadd.u32.u32.u32 %r1, %r2.b0, %r3.h1;",
       }) {
    const sim::Outcome outcome = runWarp(statement).outcome;
    ASSERT_EQ(outcome.findings.size(), 1U) << statement;
    EXPECT_EQ(outcome.findings[0].kind, FindingKind::Unsupported);
    EXPECT_THAT(outcome.findings[0].message.english(), HasSubstr(statement.substr(0, statement.find(' '))));
  }
}

TEST(Instructions, MatricesAndCopiesAreCheckedLikeOtherAccesses) {
  using enum FindingKind;
  for (const auto& [statement, kind] : {
           std::pair{"ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r1}, [%r0+256];", OutOfBounds},
           {"ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%r1}, [%r0+8];", Misaligned},
           {"stmatrix.sync.aligned.m8n8.x1.shared.b16 [%r0+256], {%r1};", OutOfBounds},
           {"cp.async.cg.shared.global [%r0], [%in+64], 16;", OutOfBounds},
           {"cp.async.cg.shared.global [%r0+4], [%in], 16;", Misaligned},
           {"wmma.load.a.sync.aligned.row.m16n16k16.bf16 {%r1, %r2, %r3, %r4}, [%in], 16;", OutOfBounds},
           {"wmma.store.d.sync.aligned.col.m16n16k16.f16 [%out], {%r1, %r2, %r3, %r4}, 16;", OutOfBounds},
       }) {
    const sim::Outcome outcome = runWarp(statement).outcome;
    ASSERT_FALSE(outcome.findings.empty()) << statement;
    EXPECT_EQ(outcome.findings[0].kind, kind) << statement;
  }
}

TEST(Instructions, ACopyThatReadsNothingMayPointAnywhere) {
  EXPECT_TRUE(runWarp("cp.async.cg.shared.global [%r0], [%in+64], 16, 0;").outcome.findings.empty());
  EXPECT_TRUE(
      runWarp("setp.eq.u32 %p, 0, 0; cp.async.cg.shared.global [%r0], [%in+64], 16, %p;").outcome.findings.empty());
}

}  // namespace
}  // namespace warpglass::differential
