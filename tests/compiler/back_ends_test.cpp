// The two compilers as other processes: their headers, their caches, their limits and their ends.
#include "compiler/back_ends.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <csignal>
#include <thread>

#include "compiler/compiler_log.h"
#include "core/process.h"
#include "core/sandbox.h"
#include "core/strings.h"
#include "support/processes.h"
#include "support/programs.h"
#include "support/scratch_folder.h"

namespace warpglass::testing::back_ends {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr const char* kEndlessTemplate = R"(
  template <int N, int M> struct F { static constexpr int value = F<N - 1, 2 * M>::value ^ F<N - 1, 2 * M + 1>::value; };
  template <int M> struct F<0, M> { static constexpr int value = M; };
  __global__ void k(int* x) { *x = F<28, 1>::value; })";

/// Its parameter is what sends a text to nvcc, or nothing.
class EitherCompiler : public ::testing::TestWithParam<std::string> {
 protected:
  static CompilerOutput run(const CompileJob& job, const ProcessLimits& limits = kNvrtcLimits) {
    return GetParam().empty() ? compileWithNvrtc(job, {}, limits) : compileWithNvcc(job, {}, limits);
  }

  ScratchFolder folder;
};
INSTANTIATE_TEST_SUITE_P(Both, EitherCompiler, ::testing::Values("", "void host() {}\n"),
                         [](const auto& info) { return info.param.empty() ? "Nvrtc" : "Nvcc"; });

TEST_P(EitherCompiler, SeesEachChangeToTheHeadersThatItReadsOrWouldRead) {
  const std::string text = GetParam() + "#include<outer.h>\n__global__ void NAME() {}";
  const KernelSource source{
      .fileName = folder.write("k.cu", text), .text = text, .includeFolders = {folder / "$(first)", folder / "second"}};
  folder.write("second/outer.h", "#include \"deep/name.inc\"\n");
  folder.write("second/deep/name.inc", "#define NAME one\n");
  EXPECT_EQ(compile(source, {})->name, "one");
  folder.write("second/deep/name.inc", "#define NAME two\n");
  EXPECT_EQ(compile(source, {})->name, "two");
  folder.write("$(first)/outer.h", "#include \"beside.h\"\n");
  EXPECT_THROW(compile(source, {}), CompileFailure);
  folder.write("beside.h", "#define NAME three\n");
  EXPECT_EQ(compile(source, {})->name, "three");
}

TEST_P(EitherCompiler, ShowsAConfinedTextOnlyItsIncludeFolders) {
  if (const Text cause = Sandbox::whyUnavailable(); !cause.empty() && !GetParam().empty())
    GTEST_SKIP() << cause.english();
  const std::string secret = folder.write("bob.cu", "#error bobs answer\n");
  folder.write("given/course.h", "#define NAME allowed\n");
  fs::create_symlink(secret, folder / "given/shortcut.h");
  const auto including = [&](const std::string& header) {
    const std::string text = GetParam() + "#include \"" + header + "\"\n__global__ void NAME() {}";
    return KernelSource{.fileName = folder.write("alice.cu", text),
                        .text = text,
                        .includeFolders = {folder / "given"},
                        .confined = true};
  };
  EXPECT_EQ(compile(including("course.h"), {})->name, "allowed");
  for (const std::string& header :
       {secret, std::string("bob.cu"), std::string("../bob.cu"), std::string("shortcut.h")}) {
    EXPECT_THAT([&] { compile(including(header), {}); },
                ThrowsMessage<CompileFailure>(::testing::Not(HasSubstr("bobs"))))
        << header;
  }
  KernelSource trusted = including("bob.cu");
  trusted.confined = false;
  EXPECT_THAT([&] { compile(trusted, {}); }, ThrowsMessage<CompileFailure>(HasSubstr("bobs")));
}

TEST_P(EitherCompiler, AnswersFromTheDiskWithoutRunning) {
  folder.write("size.h", "constexpr int kSize = 7;");
  const CompileJob job{.text = "#include \"size.h\"\n__global__ void k(int* x) { *x = kSize; }",
                       .ownFolder = folder.path()};
  const CompilerOutput first = run(job), again = run(job, {.processorSeconds = 0.001});
  EXPECT_TRUE(again.succeeded);
  EXPECT_EQ(std::tie(again.ptx, again.machineCode, again.log), std::tie(first.ptx, first.machineCode, first.log));
  folder.write("size.h", "constexpr int kSize = 8;");
  EXPECT_THROW(run(job, {.processorSeconds = 0.001}), Refusal);
}

TEST_P(EitherCompiler, IsStoppedAtItsLimits) {
  const CompileJob endless{.text = kEndlessTemplate};
  EXPECT_THAT([&] { run(endless, {.processorSeconds = 0.5}); },
              ThrowsMessage<Refusal>(HasSubstr("limit of 0.5 seconds")));
  EXPECT_THAT([&] { run(endless, {.memoryBytes = 128 << 20}); },
              ThrowsMessage<Refusal>(HasSubstr("128 MiB of memory")));
  ASSERT_EQ(::mkfifo((folder / "pipe.h").c_str(), 0600), 0);
  const CompileJob waiting{.text = "#include \"pipe.h\"", .ownFolder = folder.path()};
  if (GetParam().empty()) return;  // NVRTC opens only plain files.
  EXPECT_THAT([&] { run(waiting, {.seconds = 0.3}); }, ThrowsMessage<Refusal>(HasSubstr("waiting")));
}

TEST_P(EitherCompiler, EndsOnStop) {
  std::stop_source stop;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    stop.request_stop();
  });
  const std::string header = GetParam().empty() ? "" : "#include <vector>\n";
  EXPECT_THROW(compile({"", header + kEndlessTemplate}, {}, stop.get_token()), Stopped);
}

std::vector<pid_t> familyOf(pid_t eldest) {
  std::vector<pid_t> family{eldest};
  for (std::size_t index = 0; index < family.size(); ++index) {
    std::error_code gone;
    for (fs::directory_iterator thread("/proc/" + std::to_string(family[index]) + "/task", gone), end; thread != end;
         thread.increment(gone)) {
      std::ifstream children(thread->path() / "children");
      for (pid_t child = 0; children >> child;) family.push_back(child);
    }
  }
  return family;
}

TEST_P(EitherCompiler, DoesNotOutliveTheCommandLine) {
  const std::string file =
      folder.write("k.cu", std::string(GetParam().empty() ? "" : "#include <vector>\n") + kEndlessTemplate);
  const auto isTheCompiler = [](pid_t process) {
    std::string name;
    std::ifstream("/proc/" + std::to_string(process) + "/comm") >> name;
    return name == (GetParam().empty() ? "warpglass-nvrtc" : "cicc");
  };
  fs::create_directory(folder / "tmp");
  for (const int signal : {SIGTERM, SIGKILL}) {
    // Under a shell that stays, so that the test's own keeper does not end what the command line leaves behind.
    const Process shell(
        {.command = {"sh", "-c", R"("$0" run --device sim --kernel "$1" & echo $! >pid; exec sleep 600)",
                     commandLineProgram(), file},
         .variables = {{"TMPDIR", folder / "tmp"}},
         .folder = folder.path()});
    std::vector<pid_t> family;
    ASSERT_TRUE(eventually([&] { return std::ranges::any_of(family = familyOf(shell.id()), isTheCompiler); }));
    ::kill(std::stoi(folder.read("pid")), signal);
    for (const pid_t process : std::span(family).subspan(1)) EXPECT_TRUE(ends(process)) << signal;
    EXPECT_TRUE(fs::is_empty(folder / "tmp"));
  }
}

TEST(CompilerLog, PlacesAHeadersErrorAtTheOwnLineThatLedThere) {
  const auto findings = findingsOfLog(
      R"(/toolkit/sort.h(9): warning #1-D: noise
/toolkit/sort.h(12): error: no operator "<"
            instantiation of "void sort(T) [with T=Cell]" at line 40 of /toolkit/outer.h
            instantiation of "void outer(T) [with T=Cell]" at line 7 of /own/cells.cuh
In file included from /toolkit/outer.h:2,
                 from /own/main.cu:3:
/toolkit/old.h:5:2: error: #error too old
/own/main.cu(20): warning #177-D: unused)",
      [](std::string_view path) {
        return path.starts_with("/own/") ? std::optional(std::string(after(path, "/own/"))) : std::nullopt;
      });
  std::vector<std::string> lines(findings.size());
  std::ranges::transform(findings, lines.begin(), [](const Finding& finding) {
    return finding.file + ':' + std::to_string(finding.line) + ' ' + finding.message.english();
  });
  EXPECT_THAT(lines, ::testing::ElementsAre("cells.cuh:7 In sort.h, line 12: no operator \"<\"",
                                            "main.cu:3 In old.h, line 5: #error too old", "main.cu:20 unused"));
}

}  // namespace
}  // namespace warpglass::testing::back_ends
