#include "core/disk_cache.h"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "support/scratch_folder.h"

namespace warpglass::testing {
namespace {

namespace fs = std::filesystem;

class Caching : public ::testing::Test {
 protected:
  std::string found(const std::vector<std::string>& key) const {
    const auto entry = cache.find(key);
    return entry ? entry->parts.at("part") : "nothing";
  }
  void store(const std::vector<std::string>& key, const std::string& part,
             const std::vector<fs::path>& files = {}) const {
    cache.store(key, {{{"part", part}}, Provenance::of(files, Provenance::Time::clock::now()).value()});
  }
  std::vector<fs::path> entries() const { return {fs::directory_iterator(folder / "cache"), {}}; }

  ScratchFolder folder;
  DiskCache cache{folder / "cache", 100'000};
};

TEST_F(Caching, AnswersOnlyForTheWholeKey) {
  const std::string bytes("a\0\xFF", 3);
  store({"ab", "c"}, bytes);
  EXPECT_EQ(found({"ab", "c"}), bytes);
  EXPECT_EQ(found({"a", "bc"}), "nothing");
}

TEST_F(Caching, FollowsTheContentsOfFilesAndNotTheirTimes) {
  const std::string header = folder.write("a.h", "one");
  const auto time = fs::last_write_time(header);
  store({"key"}, "made", {header, folder / "absent.h"});
  folder.write("a.h", "two");
  fs::last_write_time(header, time);
  EXPECT_EQ(found({"key"}), "nothing");
  folder.write("a.h", "one");
  EXPECT_EQ(found({"key"}), "made");
  folder.write("absent.h", "");
  EXPECT_EQ(found({"key"}), "nothing");
}

TEST_F(Caching, KnowsNothingOfAFileThatChangedDuringTheWorkOrOfADevice) {
  const auto now = Provenance::Time::clock::now();
  EXPECT_FALSE(Provenance::of({folder.write("a.h", "one")}, now - std::chrono::seconds(5)));
  EXPECT_FALSE(Provenance::of({"/dev/zero"}, now));
}

TEST_F(Caching, ADamagedEntryIsMadeAgain) {
  store({"key"}, "made");
  const std::string name = "cache/" + entries().at(0).filename().string(), whole = folder.read(name);
  for (std::size_t at = 0; at < whole.size(); at += 7) {
    std::string flipped = whole;
    flipped[at] ^= 1;
    for (const std::string& damaged : {flipped, whole.substr(0, at)}) {
      std::ofstream(folder / name) << damaged;
      EXPECT_EQ(found({"key"}), "nothing") << at;
    }
  }
  store({"key"}, "again");
  EXPECT_EQ(found({"key"}), "again");
}

TEST_F(Caching, StaysWithinItsSizeAndKeepsWhatIsUsed) {
  const std::string part(20'000, 'x');
  for (int index = 0; index < 8; ++index) {
    store({std::to_string(index)}, part);
    for (const fs::path& entry : entries())
      fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
    EXPECT_EQ(found({"0"}), part);
  }
  EXPECT_EQ(entries().size(), 4U);
  EXPECT_EQ(found({"4"}), "nothing");
  EXPECT_EQ(found({"5"}), part);
}

TEST_F(Caching, ReadersSeeOneWritersEntryWhole) {
  store({"key"}, std::string(9000, 'a'));
  std::vector<std::jthread> writers;
  for (const char letter : {'a', 'b', 'c'}) {
    writers.emplace_back([this, letter] {
      for (int round = 0; round < 50; ++round) {
        store({"key"}, std::string(9000, letter));
        const std::string part = found({"key"});
        EXPECT_EQ(part, std::string(9000, part[0]));
      }
    });
  }
}

TEST_F(Caching, AFolderThatCannotBeMadeCostsOnlyTime) {
  cache = {folder.write("file", "") + "/cache", 100'000};
  store({"key"}, "made");
  EXPECT_EQ(found({"key"}), "nothing");
}

}  // namespace
}  // namespace warpglass::testing
