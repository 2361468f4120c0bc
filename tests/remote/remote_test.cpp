#include "remote/protocol.h"
#include "remote/servers.h"
#include "support/arrays.h"

namespace warpglass::testing {
namespace {

class Remote : public ::testing::Test {
 protected:
  void connectThrough(const std::string& script, EngineOptions options = {}) {
    options.remoteCommand = joinCommand({folder.writeScript("server", script)});
    remote = makeEngine(options);
  }
  Result runThere(const Experiment& experiment, const Context& context = {}) {
    return remote->ask(warpglass::Run{experiment}, context);
  }
  auto running() {
    return [this] { runThere(smallSum()); };
  }

  const std::string serving = becomeCommandLine("serve");
  ScratchFolder folder;
  std::unique_ptr<Engine> remote;
};

TEST_F(Remote, AnswersAsTheLocalEngineDoesDespiteABanner) {
  connectThrough("echo 'Welcome to the lab'; echo 'Quota: 93%' >&2; printf 'no line break'; " + serving);
  Experiment experiment = quick("matmul", "tiled", {{"m", 20}, {"n", 33}, {"k", 7}});
  experiment.inspect = Inspect::All;
  experiment.grid = Dim3{2, 2};
  const Result there = runThere(experiment), here = run(experiment);
  EXPECT_EQ(there.verdict, Verdict::Fail);
  EXPECT_EQ(there.summary, here.summary);
  EXPECT_EQ(there.experiment, here.experiment);
  EXPECT_EQ(there.counters->total.fields(), here.counters->total.fields());
  const Region region{0, 0, 20, 33};
  EXPECT_EQ(remote->ask(ReadErrorMap{there.id, "c", region, 10, 10}, {}).levels,
            engine().ask(ReadErrorMap{here.id, "c", region, 10, 10}, {}).levels);
}

TEST_F(Remote, WorksThroughACommandThatPassesOnOnlyWholeLines) {
  connectThrough(joinCommand({commandLineProgram()}) + " serve | sed --unbuffered ''");
  EXPECT_EQ(runThere(smallSum()).verdict, Verdict::Pass);
}

TEST_F(Remote, TakesInputFilesAlong) {
  connectThrough(serving);
  Experiment experiment = smallSum();
  // The server works in another folder, where this path leads nowhere.
  experiment.inputs = {{"a", parseFill("@tests/remote/data/a.csv")}, {"b", parseFill("ones")}};
  const Result result = runThere(experiment);
  EXPECT_THAT(numbersIn(remote->ask(ReadTensor{result.id, "c"}, {})), ::testing::ElementsAre(2, 3, 4, 5, 6));
  EXPECT_EQ(result.experiment.inputs, experiment.inputs);
}

TEST_F(Remote, PassesOnARefusalWithItsField) {
  connectThrough(serving);
  EXPECT_THAT([&] { runThere(quick("matmul", "naive", {{"m", 0}})); },
              ::testing::Throws<Refusal>(::testing::Property(&Refusal::culprit, Culprit::named("m"))));
}

TEST_F(Remote, ShowsAWaitInAQueueAndGivesItsPlaceUpOnStop) {
  connectThrough("echo $$ >pid; echo 'srun: job 12 queued and waiting for resources' >&2; exec sleep 600");
  std::stop_source stop;
  const Context context{stop.get_token(), [&](const Progress& progress) {
                          EXPECT_EQ(progress.phase, Phase::Connect);
                          if (progress.note.english().find("job 12 queued") != std::string::npos) stop.request_stop();
                        }};
  EXPECT_THROW(runThere(smallSum(), context), Stopped);
  EXPECT_TRUE(ends(serverIn(folder)));
}

TEST_F(Remote, StopEndsTheRunAndKeepsTheServer) {
  connectThrough(serving);
  std::stop_source stop;
  EXPECT_THROW(runThere(longProduct(), onceUnderWay([&] { stop.request_stop(); }, stop.get_token())), Stopped);
  const pid_t server = serverIn(folder);
  EXPECT_EQ(runThere(smallSum()).verdict, Verdict::Pass);
  EXPECT_EQ(serverIn(folder), server);
}

TEST_F(Remote, NamesBothVersionsWhenTheyDiffer) {
  connectThrough("echo $$ >pid; echo '" + std::string(remote::kGreeting) + "9.9.9'; exec sleep 600");
  EXPECT_THAT(running(), RefusesWith("9.9.9", remote::protocolVersion(), "same version"));
  EXPECT_TRUE(ends(serverIn(folder)));
}

TEST_F(Remote, ADroppedLinkIsAMessageAndTheNextRunConnectsAgain) {
  connectThrough(serving);
  EXPECT_THAT([&] { runThere(longProduct(), onceUnderWay([&] { ::kill(serverIn(folder), SIGKILL); })); },
              RefusesWith("was lost"));
  EXPECT_EQ(runThere(smallSum()).verdict, Verdict::Pass);
}

TEST_F(Remote, ASilentLinkCountsAsLost) {
  connectThrough(
      "echo $$ >pid; echo '" + std::string(remote::kGreeting) + remote::protocolVersion() + "'; exec sleep 600",
      {.silenceLimit = std::chrono::milliseconds(100)});
  EXPECT_THAT(running(), RefusesWith("was lost", "Nothing came"));
  EXPECT_TRUE(ends(serverIn(folder)));
}

TEST_F(Remote, SaysWhyACommandGaveNoEngine) {
  connectThrough("echo 'Permission denied (publickey).' >&2; exit 255");
  EXPECT_THAT(running(), RefusesWith("Permission denied", "255"));
  connectThrough("echo '0: " + std::string(remote::kGreeting) + remote::protocolVersion() + "'");
  EXPECT_THAT(running(), RefusesWith("--label"));
  connectThrough("echo '" + std::string(remote::kGreeting) + remote::protocolVersion() + "'; echo 'Disk nearly full'");
  EXPECT_THAT(running(), RefusesWith("Something else wrote"));
  remote = makeEngine({.remoteCommand = "no-such-program; serve"});
  EXPECT_THAT(running(), RefusesWith("Cannot start no-such-program;"));
}

}  // namespace
}  // namespace warpglass::testing
