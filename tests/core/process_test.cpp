#include "core/process.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>
#include <sstream>
#include <thread>

#include "core/work_folder.h"
#include "support/processes.h"
#include "support/scratch_folder.h"

namespace warpglass::testing {
namespace {

using Cause = Ending::Cause;

ProcessOptions shell(const std::string& commands, const ProcessLimits& limits = {}) {
  return {.command = {"sh", "-c", commands}, .limits = limits};
}

/// A child, a grandchild, and a daemon that has left both the group and its parent. Their numbers go to `family`.
constexpr const char* kFamily = R"sh(
  echo $$ >started
  sleep 600 & echo $! >>started
  setsid sh -c 'sleep 600 & echo $! >>started'
  mv started family)sh";

std::vector<pid_t> familyIn(const ScratchFolder& folder) {
  EXPECT_TRUE(eventually([&] { return std::filesystem::exists(folder / "family"); }));
  std::istringstream numbers(folder.read("family"));
  return {std::istream_iterator<pid_t>(numbers), {}};
}

auto allGone() {
  return ::testing::AllOf(::testing::SizeIs(3), ::testing::Each(::testing::Not(::testing::Truly(isRunning))));
}

TEST(Process, GetsItsArgumentsVariablesFolderAndDescriptorsAndNoOthers) {
  const WorkFolder folder;
  folder.write("here", "in the folder\n");
  const FileDescriptor forgotten(::fcntl(STDERR_FILENO, F_DUPFD, 40));
  const FileDescriptor extra = memoryFile("extra", "from five\n");
  const char* commands = R"(echo "$0|$A|${HOME-unset}"; cat - here /proc/self/fd/5; ls /proc/$$/fd; exit 3)";
  const FinishedProcess finished = runToEnd({.command = {"sh", "-c", commands, "$(a) b"},
                                             .variables = {{"A", "x = y"}},
                                             .inheritsVariables = false,
                                             .folder = folder.path(),
                                             .descriptors = {{5, extra.number()}}},
                                            {});
  EXPECT_EQ(finished.output, "$(a) b|x = y|unset\nin the folder\nfrom five\n0\n1\n2\n5\n");
  EXPECT_EQ(describeEnding(finished.ending).english(), "It ended with status 3.");
}

TEST(Process, AMissingProgramIsARefusal) {
  EXPECT_THAT([] { runToEnd({{"warpglass-absent"}}, {}); },
              ::testing::ThrowsMessage<Refusal>("Cannot start warpglass-absent: No such file or directory."));
}

TEST(Process, HasAGroupOfItsOwnUnlessItSharesTheTerminal) {
  const Process alone({.command = {"sleep", "600"}}), sharing({.command = {"sleep", "600"}, .sharesTerminal = true});
  EXPECT_EQ(::getpgid(alone.id()), alone.id());
  EXPECT_EQ(::getpgid(sharing.id()), ::getpgrp());
}

TEST(Process, LeavesNoDescendantWhenItEnds) {
  const ScratchFolder folder;
  EXPECT_TRUE(runToEnd({{folder.writeScript("start", kFamily)}}, {}).ending.succeeded());
  EXPECT_THAT(familyIn(folder), allGone());
}

TEST(Process, StopEndsItWithAllItsDescendants) {
  const ScratchFolder folder;
  Process process({{folder.writeScript("start", std::string(kFamily) + "; wait")}});
  const std::vector<pid_t> family = familyIn(folder);
  EXPECT_THAT(family, ::testing::Each(::testing::Truly(isRunning)));
  std::stop_source stop;
  const std::jthread stopper([&] { stop.request_stop(); });
  EXPECT_THROW(process.wait(stop.get_token()), Stopped);
  EXPECT_THAT(family, allGone());
}

TEST(Process, OurOwnDeathEndsThemAllAndRemovesTheScratchFolder) {
  const ScratchFolder folder;
  const std::string script = folder.writeScript("start", std::string(kFamily) + "; wait");
  const std::string left = folder.write("scratch/left", "");
  const pid_t owner = ::fork();
  if (owner == 0) {
    const Process process({.command = {script}, .scratch = folder / "scratch"});
    while (true) ::pause();
  }
  const std::vector<pid_t> family = familyIn(folder);
  ::kill(owner, SIGKILL);
  ::waitpid(owner, nullptr, 0);
  EXPECT_TRUE(eventually([&] { return !std::filesystem::exists(left); }));
  EXPECT_THAT(family, allGone());
}

TEST(Process, IsHeldToItsLimitsTogetherWithItsDescendants) {
  const auto causeOf = [](const ProcessOptions& options) { return runToEnd(options, {}, 1000).ending.cause; };
  EXPECT_EQ(causeOf(shell("sleep 600", {.seconds = 0.05})), Cause::Time);
  EXPECT_EQ(causeOf(shell("(while :; do :; done) & wait", {.processorSeconds = 0.05})), Cause::ProcessorTime);
  EXPECT_EQ(causeOf(shell("sleep 0.3", {.processorSeconds = 0.2})), Cause::Exit);
  EXPECT_EQ(causeOf(shell("(head -c 200M /dev/zero; sleep 600) | tail", {.memoryBytes = 32 << 20})), Cause::Memory);
  EXPECT_EQ(causeOf(shell("for i in 1 2 3 4 5; do sleep 600 & done; wait", {.processes = 4})), Cause::Processes);
  EXPECT_EQ(causeOf(shell("sleep 600 & sleep 600 & wait", {.threads = 2})), Cause::Processes);
  EXPECT_EQ(causeOf(shell("yes")), Cause::Output);

  const WorkFolder folder;
  ProcessOptions writer = shell("exec yes >big", {.fileBytes = 4096});
  writer.folder = folder.path();
  EXPECT_EQ(runToEnd(writer, {}).ending.number, SIGXFSZ);
  EXPECT_EQ(folder.read("big").size(), 4096U);
}

}  // namespace
}  // namespace warpglass::testing
