#include "warpglass/fetch.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include "compiler/toolkit.h"
#include "support/conda_channel.h"

namespace warpglass::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class Fetching : public ::testing::Test, protected CondaChannel {
 protected:
  Fetching() { add("tools", {{"bin/nvcc", "the compiler"}}); }

  std::string refusalOfFetch() const {
    try {
      fetch(download, {});
    } catch (const Refusal& refusal) {
      return refusal.what();
    }
    return "It was installed.";
  }

  FinishedProcess commandLine(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), fs::read_symlink("/proc/self/exe").replace_filename("warpglass-cli"));
    return runToEnd({arguments, {{"XDG_DATA_HOME", home / "data"}, {"WARPGLASS_MIRROR", download.channel + '/'}}}, {});
  }
};

TEST_F(Fetching, InstallsEveryPackageAndNothingElse) {
  add("library", {{"lib/libnvrtc.so.1.2", "the library"}, {"lib/libnvrtc.so.1", "libnvrtc.so.1.2", true}});
  std::vector<double> fractions;
  fetch(download, {.onProgress = [&](const Progress& progress) {
          EXPECT_FALSE(fs::exists(download.folder));
          fractions.push_back(progress.fraction);
        }});

  EXPECT_THAT(installed(), ElementsAre("compiler", "compiler/bin", "compiler/bin/nvcc", "compiler/lib",
                                       "compiler/lib/libnvrtc.so.1", "compiler/lib/libnvrtc.so.1.2"));
  EXPECT_EQ(home.read("data/compiler/lib/libnvrtc.so.1"), "the library");
  EXPECT_EQ(::access((download.folder / "bin/nvcc").c_str(), X_OK), 0);
  ASSERT_GE(fractions.size(), 2);
  EXPECT_TRUE(std::ranges::is_sorted(fractions));
  EXPECT_LT(fractions.front(), 1);
  EXPECT_EQ(fractions.back(), 1);
}

TEST_F(Fetching, RefusesAFileThatIsNotTheOneListed) {
  const std::string file = add("library", {{"lib/a", "one"}}), right = readFile(file, 1 << 20);
  std::string flipped = right;
  flipped[right.size() / 2] ^= 1;
  for (const std::string& wrong : {flipped, right.substr(0, 100), right + "more", std::string("<html>Log in</html>")}) {
    writeFile(file, {wrong});
    EXPECT_THAT(refusalOfFetch(), AllOf(HasSubstr("library.conda"), HasSubstr("checksum differs")));
    EXPECT_THAT(installed(), IsEmpty());
  }
}

TEST_F(Fetching, KeepsTheOldCompilerUntilTheNewOneIsWhole) {
  home.write("data/compiler/old", "kept");
  const std::string file = add("library", {{"a", "one"}});
  fs::rename(file, served / "away");
  EXPECT_THAT(refusalOfFetch(), HasSubstr("library.conda could not be fetched"));
  EXPECT_THAT(installed(), ElementsAre("compiler", "compiler/old"));

  fs::rename(served / "away", file);
  fetch(download, {});
  EXPECT_THAT(installed(), ElementsAre("compiler", "compiler/a", "compiler/bin", "compiler/bin/nvcc"));
}

TEST_F(Fetching, StopsWhileTheServerIsSilentAndLeavesNothing) {
  const std::string file = add("library", {{"a", "one"}});
  fs::remove(file);
  ASSERT_EQ(::mkfifo(file.c_str(), 0600), 0);
  std::stop_source stop;
  const auto stopInSecondPackage = [&](const Progress&) {
    if (fs::exists(home / "data/compiler.partial/unpacked/bin/nvcc")) stop.request_stop();
  };
  EXPECT_THROW(fetch(download, {stop.get_token(), stopInSecondPackage}), Stopped);
  EXPECT_THAT(installed(), IsEmpty());
}

TEST_F(Fetching, ClearsWhatAKilledFetchLeft) {
  home.write("data/compiler.partial/unpacked/bin/half", "ha");
  fetch(download, {});
  EXPECT_THAT(installed(), ElementsAre("compiler", "compiler/bin", "compiler/bin/nvcc"));
}

TEST_F(Fetching, LetsOnlyOneFetchAtATime) {
  std::string second;
  fetch(download, {.onProgress = [&](const Progress&) { second = refusalOfFetch(); }});
  EXPECT_THAT(second, HasSubstr("Another Warpglass is fetching"));
  EXPECT_EQ(home.read("data/compiler/bin/nvcc"), "the compiler");
}

TEST_F(Fetching, WritesNothingOutsideItsFolder) {
  const ScratchFolder outside;
  for (const std::vector<PackedFile>& files :
       {std::vector<PackedFile>{{"../../escaped", "x"}}, {{"door", outside.path(), true}, {"door/escaped", "x"}}}) {
    download.packages.clear();
    add("stray", files);
    EXPECT_THAT(refusalOfFetch(), HasSubstr("stray.conda could not be unpacked"));
    EXPECT_THAT(installed(), IsEmpty());
    EXPECT_TRUE(fs::is_empty(outside.path()));
  }
}

TEST_F(Fetching, NamesAPackageOfAnotherFormat) {
  addFile("plain", "no zip file");
  EXPECT_THAT(refusalOfFetch(), HasSubstr("plain.conda could not be unpacked"));
  EXPECT_THAT(installed(), IsEmpty());
}

TEST_F(Fetching, NamesAFolderThatCannotBeMade) {
  home.write("data", "a file");
  EXPECT_THAT(refusalOfFetch(), HasSubstr("Cannot install in " + download.folder.string()));
}

TEST_F(Fetching, TheOfferGivesSizeSourceAndPlaceButNoPassword) {
  download.channel = "https://student:secret@mirror.invalid/conda-forge";
  download.packages = {{.bytes = 3 << 20}, {.bytes = 9 << 20}};
  EXPECT_THAT(download.offer().english(),
              AllOf(HasSubstr(byteSize(12 << 20).english()), HasSubstr("mirror.invalid/conda-forge"),
                    HasSubstr(download.folder.string()), HasSubstr("licence"), Not(HasSubstr("secret"))));
}

#ifdef __x86_64__
TEST_F(Fetching, TheListedCompilerIsOfThisBuildsCuda) {
  std::string paths;
  for (const Download::Package& package : compilerDownload().packages) {
    EXPECT_THAT(package.sha256, ::testing::MatchesRegex("[0-9a-f]{64}"));
    EXPECT_GT(package.bytes, 0);
    paths += package.path + '\n';
  }
  for (const std::string name : {"cuda-nvrtc", "cuda-nvcc-tools", "cuda-nvvm-dev_linux-64", "cuda-nvdisasm"}) {
    EXPECT_THAT(paths, HasSubstr(name + '-' + std::to_string(toolkitMajor()) + '.'));
  }
  EXPECT_THAT(paths, HasSubstr("libcudnn-dev"));
}

TEST_F(Fetching, TheCommandLineFetchesOnlyWithConsent) {
  const FinishedProcess unasked = commandLine({"fetch", "--again"});
  EXPECT_EQ(unasked.ending.number, 2);
  EXPECT_THAT(unasked.output, AllOf(HasSubstr("licence"), HasSubstr("add --yes")));
  EXPECT_FALSE(fs::exists(home / "data"));

  served.write(compilerDownload().packages.front().path, "not NVIDIA's");
  const FinishedProcess agreed = commandLine({"fetch", "--again", "--yes"});
  EXPECT_EQ(agreed.ending.number, 2);
  EXPECT_THAT(agreed.output, HasSubstr("checksum differs"));
  EXPECT_THAT(installed(), ElementsAre("warpglass"));
}
#endif

}  // namespace
}  // namespace warpglass::testing
