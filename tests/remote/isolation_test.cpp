#include <sys/wait.h>

#include "remote/servers.h"

namespace warpglass::testing {
namespace {

class Isolation : public ::testing::Test {
 protected:
  Verdict verdictOfSmallSum() { return isolated->ask(warpglass::Run{smallSum()}, {}).verdict; }

  ScratchFolder folder;
  std::unique_ptr<Engine> isolated =
      makeEngine({.childProgram = folder.writeScript("child", becomeCommandLine("\"$@\"")), .isolateEveryRun = true});
};

TEST_F(Isolation, OneChildRunsAllAndAnswersQuestionsAboutThem) {
  const Result result = isolated->ask(warpglass::Run{smallSum()}, {});
  const pid_t child = serverIn(folder);
  EXPECT_EQ(isolated->ask(ReadTensor{result.id, "c"}, {}), engine().ask(ReadTensor{run(smallSum()).id, "c"}, {}));
  EXPECT_EQ(verdictOfSmallSum(), Verdict::Pass);
  EXPECT_EQ(serverIn(folder), child);
  isolated.reset();
  EXPECT_FALSE(isRunning(child));
}

TEST_F(Isolation, AKilledChildIsAFindingAndTheNextRunWorks) {
  const Result earlier = isolated->ask(warpglass::Run{smallSum()}, {});
  const Result lost =
      isolated->ask(warpglass::Run{longProduct()}, onceUnderWay([&] { ::kill(serverIn(folder), SIGKILL); }));
  EXPECT_EQ(lost.verdict, Verdict::Fail);
  ASSERT_TRUE(findingOf(lost, FindingKind::DeviceFault));
  EXPECT_THAT(lost.summary.english(), ::testing::HasSubstr("signal 9"));
  EXPECT_THAT([&] { isolated->ask(ReadTensor{earlier.id, "c"}, {}); }, RefusesWith("Run it again"));
  EXPECT_EQ(verdictOfSmallSum(), Verdict::Pass);
}

TEST_F(Isolation, StopKillsEvenAChildThatDoesNotListen) {
  std::stop_source stop;
  const auto freezeAndStop = [&] {
    ::kill(serverIn(folder), SIGSTOP);
    stop.request_stop();
  };
  EXPECT_THROW(isolated->ask(warpglass::Run{longProduct()}, onceUnderWay(freezeAndStop, stop.get_token())), Stopped);
  EXPECT_TRUE(ends(serverIn(folder)));
  EXPECT_EQ(verdictOfSmallSum(), Verdict::Pass);
}

TEST_F(Isolation, NoChildOutlivesAParentThatIsKilled) {
  // The command line is the parent here, above its keeper, and its child is one that would never notice a closed
  // stream.
  const std::string deaf =
      folder.writeScript("deaf", "echo $$ >pid; kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat); exec sleep 600");
  const int status = std::system(
      ("exec " + joinCommand({commandLineProgram(), "run", "vector-add", "--remote", joinCommand({deaf})})).c_str());
  ASSERT_EQ(WTERMSIG(status), SIGKILL);
  EXPECT_TRUE(ends(serverIn(folder)));
}

TEST_F(Isolation, AMissingChildIsARefusal) {
  isolated = makeEngine({.childProgram = folder / "absent", .isolateEveryRun = true});
  EXPECT_THAT([&] { verdictOfSmallSum(); }, RefusesWith("absent", "No such file"));
}

}  // namespace
}  // namespace warpglass::testing
