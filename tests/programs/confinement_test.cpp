// What a confined program can reach. Each is tried unconfined too, to show that the try itself works.
#include <netinet/in.h>
#include <sys/socket.h>

#include "cli/command_line.h"
#include "programs/programs.h"
#include "warpglass/program_files.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kTries = R"(#include <netinet/in.h>
#include <stdio.h>
#include <stdlib.h>
int main(int count, char** words) {
  struct sockaddr_in server = {AF_INET, htons(atoi(words[3])), {htonl(INADDR_LOOPBACK)}};
  if (fopen(words[1], "r")) printf("read ");
  if (fopen(words[2], "w")) printf("wrote ");
  if (getenv("WARPGLASS_TEST_PRIVATE")) printf("saw ");
  if (connect(socket(AF_INET, SOCK_STREAM, 0), (void*)&server, sizeof server) == 0) printf("connected ");
  printf("done");
})";

class Confinement : public CommandLine {
 protected:
  void SetUp() override { SKIP_WITHOUT_CONFINEMENT(); }

  static Result runConfined(Experiment experiment) {
    experiment.program().confined = true;
    return run(experiment);
  }
};

TEST_F(Confinement, KeepsAProgramFromFilesVariablesAndTheNetwork) {
  const FileDescriptor server(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  ASSERT_EQ(::bind(server.number(), reinterpret_cast<sockaddr*>(&address), size), 0);
  ASSERT_EQ(::listen(server.number(), 2), 0);
  ::getsockname(server.number(), reinterpret_cast<sockaddr*>(&address), &size);
  ::setenv("WARPGLASS_TEST_PRIVATE", "1", 1);

  const Experiment tries = ownProgram({{"tries.c", kTries}}, {folder.write("private", "x"), folder / "written",
                                                              std::to_string(ntohs(address.sin_port))});
  EXPECT_EQ(outputOf(runConfined(tries)), "done");
  EXPECT_FALSE(std::filesystem::exists(folder / "written"));
  EXPECT_EQ(outputOf(run(tries)), "read wrote saw connected done");
}

TEST_F(Confinement, KeepsTheCompilerFromFiles) {
  const std::string answer = folder.write("answer.h", "#error the answer");
  Experiment peeks = ownProgram({{"peeks.c", "#include <answer.h>\nint main() {}"}});
  peeks.program().includeFolders = {folder.path()};
  EXPECT_THAT(run(peeks).summary.english(), HasSubstr("the answer"));
  EXPECT_THAT(runConfined(peeks).summary.english(), HasSubstr("No such file"));

  const Result claims =
      runConfined(ownProgram({{"claims.c", "#line 1 \"" + answer + "\"\nint main() { return *(volatile int*)0; }"}}));
  ASSERT_TRUE(claims.program);
  for (const auto& files : {claims.program->files, claims.experiment.program().files}) {
    for (const SourceFile& file : files) EXPECT_THAT(file.text, Not(HasSubstr("the answer")));
  }
}

TEST_F(Confinement, LeavesAProgramItsOwnFilesAndAScratchFolder) {
  Experiment copies = ownProgram({{"copies.c", R"(#include <stdio.h>
    int main() {
      int first = fgetc(fopen("../data/in.txt", "r"));
      printf("%c%c%d", first, getchar(), fputc(first, fopen("out.txt", "w")) == first);
    })"},
                                  {"../data/in.txt", "a"}});
  copies.program().input = "b";
  EXPECT_EQ(outputOf(runConfined(copies)), "ab1");
}

TEST_F(Confinement, GivesAProgramOnlyACopyOfItsInput) {
  folder.write("input", "a");
  folder.write("reads.c", R"(#include <stdio.h>
    int main() { putchar(getchar()); printf("%d", getchar()); fopen("/proc/self/fd/0", "w"); })");
  EXPECT_EQ(cli("exec reads.c --confined --device sim <input").output, "a-1");
  EXPECT_EQ(folder.read("input"), "a");
}

TEST_F(Confinement, RunsKernels) {
  const Result result = runConfined(ownProgram(readProgramFiles({"tests/programs/data/hello.cu"}).files));
  EXPECT_THAT(outputOf(result), HasSubstr("sum[5] = 10"));
  EXPECT_EQ(result.verdict, Verdict::Unchecked);
}

TEST_F(Confinement, AttachesNoHeaderFromOutsideAStrangersFolder) {
  folder.write("answer.h", "");
  folder.write("student/own.h", "");
  std::filesystem::create_symlink(folder / "answer.h", folder / "student/linked.h");
  UserProgram program = readProgramFiles(
      {folder.write("student/main.c", "#include \"own.h\"\n#include \"../answer.h\"\n#include \"linked.h\"")});
  attachHeadersBelow(program);
  ASSERT_EQ(program.files.size(), 2);
  EXPECT_EQ(program.files.back().name, folder / "student/own.h");
}

TEST_F(CommandLine, AProgramFromAFileIsRefusedWhereItCannotBeConfined) {
  folder.write("saved.json",
               R"({"program": {"files": [{"name": "a.c", "text": "int main() {}"}], "confined": false}})");
  folder.writeScript("broken/bwrap", "echo 'no namespaces here'; exit 1");
  const std::string exec =
      "--version >/dev/null; PATH=\"$PWD/broken:$PATH\" \"$CLI\" >.output 2>.errors exec saved.json";
  expectRefusal(exec, "no namespaces here");
  EXPECT_EQ(cli(exec + " --unconfined --device sim").status, 0);
}

}  // namespace
}  // namespace warpglass::testing
