// Reading nvcc's command line, and the PTX that it makes.
#include "program/building/nvcc_command.h"

#include <gmock/gmock.h>

#include "program/building/unit.h"
#include "support/scratch_folder.h"
#include "warpglass/command.h"

namespace warpglass::testing {
namespace {

using program::NvccCommand;
using ::testing::ElementsAre;

NvccCommand nvcc(const std::string& arguments) { return NvccCommand(splitCommand(arguments)); }

TEST(NvccCommand, TellsInputsFromTheValuesOfOptions) {
  const NvccCommand command =
      nvcc("-I inc -Iother a.cu --output-file=out -Xcompiler -O2 -l cublas b.o -x cu --device-c");
  EXPECT_THAT(command.inputs(), ElementsAre("a.cu", "b.o"));
  EXPECT_EQ(command.valueOf("-o"), "out");
  EXPECT_TRUE(command.has({"-dc"}));
  EXPECT_TRUE(command.isCudaFile("b.o"));
  EXPECT_EQ(joinCommand(command.without({"-o", "-x", "-dc"}).options()), "-I inc -Iother -Xcompiler -O2 -l cublas");
}

TEST(NvccCommand, ReadsFilesOfOptions) {
  const ScratchFolder folder;
  const NvccCommand command({"--options-file", folder.write("more.rsp", "-arch sm_86 \"a b.o\"\n")});
  EXPECT_THAT(command.inputs(), ElementsAre("a b.o"));
  EXPECT_EQ(command.architecture(), "86");
}

TEST(NvccCommand, ChoosesThePtxThatAnH100WouldTake) {
  const std::map<std::string, std::string> choices{
      {"", "90"},
      {"-arch=native", "90"},
      {"-arch=sm_35", "75"},
      {"--gpu-architecture compute_80 -code sm_80", "80"},
      {"-arch=sm_120", "90"},
      {"-gencode arch=compute_90a,code=sm_90a", "90a"},
      {"-gencode arch=compute_50,code=sm_50 --generate-code=arch=compute_86,code=sm_86 -gencode "
       "arch=compute_100,code=sm_100",
       "86"}};
  for (const auto& [arguments, ptx] : choices) EXPECT_EQ(nvcc(arguments).architecture(), ptx) << arguments;
}

TEST(UnitRecords, PtxIsKnownWithoutItsCommentsAndIndentation) {
  EXPECT_EQ(program::digestOfPtx("// Made by\n\tmov.u32 \t%r1, 1; /* one */\n"),
            program::digestOfPtx("mov.u32 %r1, 1;"));
  EXPECT_NE(program::digestOfPtx("mov.u32 %r1, 1;"), program::digestOfPtx("mov.u32 %r1, 2;"));
}

}  // namespace
}  // namespace warpglass::testing
