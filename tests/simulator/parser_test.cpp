#include <gmock/gmock.h>

#include <array>

#include "simulator/simulator.h"

namespace warpglass::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// The body starts on line 6, with the address of four words in %out.
std::string kernelWith(const std::string& body, const std::string& declarations = "") {
  return ".version 8.0\n.target sm_90\n.address_size 64\n" + declarations +
         "\n.entry k(.param .u64 p) { .reg .b64 %out; .reg .b32 %r<4>; .reg .pred %p; ld.param.u64 %out, [p];\n" +
         body + "\nret; }";
}

struct Ran {
  std::array<std::uint32_t, 4> words{};
  Outcome outcome;
};

Ran runPtx(const std::string& ptx) {
  const Module module(ptx);
  Device device;
  Ran ran;
  const std::uint64_t address = device.map({"out", std::as_writable_bytes(std::span(ran.words))});
  ran.outcome = launch(module, module.entry("k"), {}, std::as_bytes(std::span(&address, 1)), device);
  return ran;
}

void expectRefusal(const std::string& ptx, const char* words) {
  EXPECT_THAT([&] { Module{ptx}; }, ::testing::ThrowsMessage<Refusal>(HasSubstr(words)));
}

TEST(Parser, ReadsNumbersInEveryNotation) {
  EXPECT_THAT(runPtx(kernelWith("st.global.v2.u32 [%out], {0x1F, 017}; st.global.u32 [%out+8], -0b11; /* ; */"
                                "st.global.f32 [%out+16+-4], 1.5e0; // ;"))
                  .words,
              ElementsAre(31, 15, 0xFFFFFFFD, 0x3FC00000));
}

TEST(Parser, LetsAnInnerScopeHideANameOrALabel) {
  EXPECT_EQ(runPtx(kernelWith("mov.u32 %r1, 1; { .reg .b32 %r1; mov.u32 %r1, 2; bra done; trap; done: }"
                              "st.global.u32 [%out], %r1; done:"))
                .words[0],
            1);
}

TEST(Parser, InitialisesVariablesWithValuesAndAddresses) {
  const std::string variables = ".global .u32 table[3] = {4, 5}; .global .u64 second = generic(table)+4;";
  EXPECT_THAT(runPtx(kernelWith(".reg .b64 %a; ld.global.u64 %a, [second]; ld.u32 %r0, [%a]; ld.u32 %r1, [%a+4];"
                                "st.v2.u32 [%out], {%r0, %r1};",
                                variables))
                  .words,
              ElementsAre(5, 0, 0, 0));
}

TEST(Parser, LaysOutParametersAndTheSharedVariablesThatAKernelUses) {
  const Module module(
      ".version 8.0 .extern .shared .align 4 .b8 rest[]; .shared .b8 unused[64]; .shared .b8 tag[3];"
      ".entry k(.param .u8 a, .param .align 16 .b8 b[20], .param .f64 c) {"
      "st.shared.u8 [tag], 0; st.shared.u8 [rest], 0; }");
  const Entry& entry = module.entry("k");
  EXPECT_EQ(entry.parameters.at(1).offset, 16);
  EXPECT_EQ(entry.parameters.at(2).offset, 40);
  EXPECT_EQ(entry.staticSharedBytes, 3);
  EXPECT_EQ(entry.shared.at(1).name, "rest");
  EXPECT_EQ(entry.shared.at(1).offset, 16);
}

TEST(Parser, NamesAnInstructionThatItLacksOnlyWhenAThreadReachesIt) {
  EXPECT_EQ(runPtx(kernelWith("bra done; wgmma.fence.sync.aligned; done:")).outcome.ending, Ending::Completed);
  for (const std::string statement : {"wgmma.fence.sync.aligned", "add.unheard.s32 %r0, %r0, 1"}) {
    const Outcome outcome = runPtx(kernelWith(statement + ';')).outcome;
    EXPECT_EQ(outcome.ending, Ending::Faulted);
    EXPECT_EQ(outcome.findings.at(0).kind, FindingKind::Unsupported);
    EXPECT_THAT(outcome.findings.at(0).message.english(), HasSubstr(statement.substr(0, statement.find(' '))));
  }
}

TEST(Parser, RefusesMalformedTextWithItsCause) {
  expectRefusal("", "ends too early");
  expectRefusal(kernelWith("mov.u32 %r0 1;"), "line 6");
  expectRefusal(kernelWith("mov.u32 %r4, 1;"), "%r4 is not declared");
  expectRefusal(kernelWith("@%r0 ret;"), "not a predicate");
  expectRefusal(kernelWith("bra nowhere;"), "nowhere");
  expectRefusal(kernelWith(std::string(100'000, '{')), "out of place");
}

TEST(Parser, RefusesMoreMemoryThanItsLimits) {
  expectRefusal(kernelWith("", ".global .b8 huge[1000000][1000000][1000000][1000000];"), "huge");
  expectRefusal(kernelWith(".local .b8 deep[600000];"), "local variables");
}

TEST(Parser, RefusesEveryTextThatIsCutShort) {
  const std::string whole = kernelWith("@!%p st.global.v2.u32 [%out+8], {%r0, 0f3F800000};");
  for (std::size_t length = whole.find(".entry") + 1; length < whole.size(); ++length) {
    EXPECT_THROW(Module(whole.substr(0, length)), Refusal) << length;
  }
}

}  // namespace
}  // namespace warpglass::sim
