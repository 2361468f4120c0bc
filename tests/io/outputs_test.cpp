// What a save may replace, and what it leaves behind.
#include "warpglass/outputs.h"

#include "support/running.h"
#include "support/scratch_folder.h"
#include "warpglass/json.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

auto checking(const std::vector<OutputFile>& outputs, const std::vector<std::filesystem::path>& inputs = {}) {
  return [=] { checkOutputFiles(outputs, inputs); };
}

TEST(Outputs, ReplaceOnlyAFileOfTheirOwnType) {
  const ScratchFolder folder;
  writeNotebook(folder / "notebook.csv", {});
  const std::vector<std::pair<std::string, std::optional<FileType>>> files{
      {folder.write("a.png", "\x89PNG\r\n"), FileType::Png},
      {folder.write("a.svg", "<?xml version=\"1.0\"?>\n<svg/>"), FileType::Svg},
      {folder.write("a.pdf", "%PDF-1.4"), FileType::Pdf},
      {folder.write("a.CSV", "1,2\n"), FileType::Csv},
      {folder.write("results.txt", "n,verdict,median_us\n"), FileType::Csv},
      {folder.write("a.npy", "\x93NUMPY"), FileType::Npy},
      {folder.write("saved", formatExperiment({})), FileType::Experiment},
      {folder.write("typed.json", "// Mine.\n{\"operation\": \"matmul\"}"), FileType::Experiment},
      {folder / "notebook.csv", FileType::Notebook},
      {folder.write("a.lesson", "# T"), FileType::Lesson},
      {folder.write("a.cuh", "void f() {}"), FileType::Source},
      {folder.write("package.json", "{\"name\": 1}"), std::nullopt},
      {folder.write("notes.png", "Text"), std::nullopt},
      {folder.write("workbook.csv", {"PK\3\4\0", 5}), std::nullopt}};
  for (const auto& [path, found] : files) {
    for (const std::string_view name : namesOf(FileType{})) {
      const FileType type = *fromName<FileType>(name);
      if (type == found) {
        EXPECT_NO_THROW(checkOutputFiles({{path, type}}, {})) << path;
      } else {
        EXPECT_THAT(checking({{path, type}}), RefusesWith(path, "left as it is")) << name;
      }
    }
  }
  EXPECT_NO_THROW(checkOutputFiles({{folder.write("empty", "")}, {"/dev/null"}, {"/dev/null"}, {""}}, {}));
}

TEST(Outputs, SeeThroughLinksAndSpellings) {
  namespace fs = std::filesystem;
  const ScratchFolder folder;
  const std::string input = folder.write("in/a.csv", "1");
  fs::create_symlink(input, folder / "soft.csv");
  fs::create_hard_link(input, folder / "hard.csv");
  fs::create_directory_symlink("in", folder / "via");
  for (const char* name : {"in/../in/./a.csv", "soft.csv", "hard.csv", "via/a.csv"}) {
    EXPECT_THAT(checking({{folder / name}}, {input}), RefusesWith("overwrite the input", input));
  }
  fs::create_symlink("via/new.csv", folder / "ahead.csv");
  EXPECT_THAT(checking({{folder / "in/new.csv"}, {folder / "ahead.csv"}}), RefusesWith("the other output"));
  EXPECT_THAT(checking({{folder / "in"}}), RefusesWith("it is a folder"));
}

TEST(Outputs, ASaveThatIsStoppedLeavesTheOldFileAlone) {
  const ScratchFolder folder;
  const std::string path = folder.write("a.csv", "old");
  std::stop_source stop;
  const auto withoutEnd = [&stop](const AddBytes& add) {
    for (const std::string piece(1 << 20, 'x');; stop.request_stop()) add(piece);
  };
  EXPECT_THROW(writeFile(path, withoutEnd, stop.get_token()), Stopped);
  EXPECT_EQ(folder.read("a.csv"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

}  // namespace
}  // namespace warpglass::testing
