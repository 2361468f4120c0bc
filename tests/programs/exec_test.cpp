// warpglass-cli exec.
#include <nlohmann/json.hpp>

#include "cli/command_line.h"

namespace warpglass::testing {
namespace {

using Exec = CommandLine;
using ::testing::HasSubstr;

constexpr const char* kEchoes = R"(#include <stdio.h>
#include "word.h"
int main(int count, char** words) {
  for (int letter; (letter = getchar()) != EOF;) putchar(letter);
  for (int i = 1; i < count; ++i) printf("[%s]", words[i]);
  fputs(WORD, stderr);
  fclose(fopen("made.txt", "w"));
  return STATUS;
})";

TEST_F(Exec, PassesTheProgramsStreamsOnAndReportsAside) {
  std::filesystem::copy("tests/programs/data/hello.cu", folder.path());
  const Outcome outcome = cli("exec hello.cu --device sim -- 4");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.output, "the host goes on\nblock 3, thread 7 made 62\nsum[5] = 10\n");
  EXPECT_THAT(outcome.errors, HasSubstr("UNCHECKED: The program ran on the simulator"));

  const Outcome faulty = cli("exec hello.cu --device sim --json -- 64");
  EXPECT_EQ(faulty.status, 1);
  const auto finding = nlohmann::json::parse(faulty.output)["findings"][0];
  EXPECT_EQ(finding["kind"], "invalid-launch");
  EXPECT_EQ(finding["file"], "hello.cu");
  EXPECT_EQ(finding["line"], 17);
}

TEST_F(Exec, GivesTheProgramItsInputArgumentsAndFolder) {
  folder.write("echoes.c", kEchoes);
  folder.write("include/word.h", "#define WORD \"aside\"");
  folder.write("input", "typed");
  const Outcome outcome = cli("exec echoes.c -Iinclude -D STATUS=3 --device sim --json -- --help 'a b' -- <input");
  EXPECT_EQ(outcome.status, 1);
  const auto json = nlohmann::json::parse(outcome.output);
  EXPECT_EQ(json["verdict"], "fail");
  EXPECT_EQ(json["program"]["stdout"], "typed[--help][a b][--]");
  EXPECT_EQ(json["program"]["stderr"], "aside");
  EXPECT_EQ(json["program"]["exit_status"], 3);
  EXPECT_EQ(json["program"]["signal"], nullptr);
  EXPECT_TRUE(std::filesystem::exists(folder / "made.txt"));
}

TEST_F(Exec, LeavesNoFileBehindThoughItIsKilled) {
  folder.write("waits.c", "#include <stdio.h>\n#include <unistd.h>\nint main() { puts(\"started\"); sleep(60); }");
  std::filesystem::create_directory(folder / "temporary");
  const auto until = [](const std::string& test) {
    return "for i in $(seq 600); do " + test + " && break; sleep 0.1; done; ";
  };
  const Outcome outcome =
      cli("--version; TMPDIR=$PWD/temporary \"$CLI\" exec waits.c --device sim >.output </dev/null & " +
          until("grep -q started .output") + "ls temporary >during; kill -KILL $!; " +
          until("rmdir temporary 2>/dev/null"));
  EXPECT_EQ(outcome.output, "started\n");
  EXPECT_NE(folder.read("during"), "");
  EXPECT_FALSE(std::filesystem::exists(folder / "temporary"));
}

TEST_F(Exec, NamesWhatIsWrongWithACommand) {
  folder.write("a.c", "int main() {}");
  expectRefusal("exec", "source files");
  expectRefusal("exec missing.cu", "missing.cu");
  expectRefusal("exec a.c 1024", "after --");
  expectRefusal("exec /bin/true", "warpglass-cli build -- make");
  expectRefusal("exec a.c --time-limit 0", "above 0");
  expectRefusal("build", "Name the command");
  expectRefusal("build -- mkae", "Cannot start mkae");
}

}  // namespace
}  // namespace warpglass::testing
