// What the command line must not cost its user: files, finished work and the state of the terminal.
#include <sys/stat.h>

#include <nlohmann/json.hpp>

#include "cli/command_line.h"

namespace warpglass::testing {
namespace {

using ::testing::HasSubstr;

class CommandLineKeeping : public CommandLine {
 protected:
  /// Starts the program, runs `until` (a shell's text) beside it, and then sends the signal. Gives the exit status.
  int interrupted(const std::string& arguments, const std::string& until, const std::string& signal) const {
    return cli(arguments + " & " + until + "; kill -" + signal + " $!; wait $!").status;
  }

  std::map<std::string, std::string> contents() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path())) {
      const std::string name = entry.path().lexically_relative(folder.path());
      if (entry.is_regular_file() && name != ".output" && name != ".errors") files[name] = folder.read(name);
    }
    return files;
  }
};

TEST_F(CommandLineKeeping, NoOptionOverwritesAnInputOrAnotherKindOfFile) {
  folder.write("in/alice.cu", "__global__ void k(float* x) {}");
  folder.write("a.csv", "1,2,3");
  folder.write("n.warpglass", R"({"format": "warpglass-notebook", "version": 1})");
  folder.write("e.json", R"({"operation": "vector-add", "inputs": {"a": "@a.csv"}})");
  std::filesystem::create_symlink("a.csv", folder / "link.csv");
  const auto before = contents();
  // The engine does not exist, so a refusal that names the file came before any work.
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"run vector-add --save-experiment in/alice.cu", "holds source code"},
           {"run vector-add --notebook e.json", "left as it is"},
           {"run vector-add --input a=@a.csv --save c=./link.csv", "the input a.csv"},
           {"run e.json --save c=a.csv", "the input a.csv"},
           {"run e.json --save-experiment e.json", "the input e.json"},
           {"run --kernel in/alice.cu --arg 'x=f32[3]' --expect x=@a.csv --save x=a.csv", "the input a.csv"},
           {"run --kernel in/alice.cu --arg 'x={@a.csv,1}' --save x=a.csv", "the input a.csv"},
           {"run vector-add --save a=new.csv --save c=in/../new.csv", "the other output"},
           {"sweep vector-add --over n=1 --csv n.warpglass", "holds a notebook"},
           {"sweep vector-add --over n=1 --csv new --notebook new", "the other output"},
           {"sweep --kernel in/alice.cu --arg x=1 --over x=@a.csv --csv a.csv", "the input a.csv"},
           {"grade vector-add in --csv in/alice.cu", "the input in/alice.cu"},
       }) {
    expectRefusal(arguments + " --remote no-such-engine", cause);
  }
  EXPECT_EQ(contents(), before);
}

TEST_F(CommandLineKeeping, AnEarlierOutputIsSavedAgainUnlessTheDiskIsFull) {
  const std::string saves = " --device sim --inspect off --save c=c.csv --save-experiment e";
  ASSERT_EQ(cli("run vector-add --set n=1" + saves).status, 0);
  ASSERT_EQ(cli("run vector-add --set n=2" + saves).status, 0);
  const auto before = contents();
  EXPECT_EQ(std::ranges::count(before.at("c.csv"), '\n'), 2);

  const Outcome full =
      cli("--version; ulimit -f 2048; \"$CLI\" 2>.errors run vector-add --set n=200000 --samples 1 "
          "--device sim --inspect off --save c=c.csv");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.errors, HasSubstr("Cannot write c.csv"));
  EXPECT_EQ(contents(), before);
}

TEST_F(CommandLineKeeping, ASignalEndsEvenWorkThatCannotBeAskedToStop) {
  // The program waits for ever on a pipe that is open, and silent.
  ASSERT_EQ(::mkfifo((folder / "a.csv").c_str(), 0600), 0);
  EXPECT_EQ(interrupted("run vector-add --device sim --input a=@a.csv", "exec 3>a.csv", "INT"), 130);
  EXPECT_THAT(folder.read(".errors"), HasSubstr("Stopped."));

  folder.write("k.cu", "__global__ void k(float* x) {}");
  EXPECT_EQ(interrupted("sweep --kernel k.cu --device sim --grid 1 --block 1 --arg x=1 --over 'x=f32[1],@a.csv' "
                        "--csv s.csv",
                        "exec 3>a.csv", "TERM"),
            143);
  EXPECT_THAT(folder.read("s.csv"), HasSubstr("\nf32[1],unchecked"));
}

TEST_F(CommandLineKeeping, ControlCharactersAreSpelledOut) {
  folder.write("in/a\x1b[2J\n.cu", "#error \x1b[31m\xc2\x9b\n");
  folder.write("k.cu", R"(__global__ void k() { printf("\033]0;x\a\302\233\377\n"); })");
  const std::string printing = "run --kernel k.cu --grid 1 --block 1 --device sim";
  const Outcome printed = cli(printing), json = cli(printing + " --json");
  EXPECT_THAT(printed.output, HasSubstr(R"(\x1b]0;x\x07\u009b\xff)"));
  EXPECT_THAT(nlohmann::json::parse(json.output)["printed"], ::testing::StartsWith("\x1b]0;x\a\xc2\x9b"));

  const Outcome graded = cli("grade vector-add in --device sim --csv g.csv"), refused = cli("run '\x1b.json'");
  EXPECT_THAT(graded.output, HasSubstr(R"(a\x1b[2J\x0a.cu)"));
  for (const std::string& shown : {json.output, graded.output, folder.read("g.csv"), refused.errors}) {
    EXPECT_THAT(shown, HasSubstr("1b"));
    EXPECT_EQ(shown.find_first_of("\x1b\x9b\a"), std::string::npos) << shown;
  }
}

}  // namespace
}  // namespace warpglass::testing
