#include <archive.h>
#include <archive_entry.h>

#include <nlohmann/json.hpp>

#include "cli/command_line.h"
#include "cli/student_names.h"
#include "core/strings.h"

namespace warpglass::testing {
namespace {

constexpr const char* kDoublingExercise = R"(# Double
```cuda starter twice.cu
__global__ void twice(int* x, int n) {}
```
```cuda solution
__global__ void twice(int* x, int n) { if (threadIdx.x < n) x[threadIdx.x] += x[threadIdx.x]; }
```
options: --block 8 --arg x=i32[n]:iota
compare: x
## Full
points: 3
run: --arg n=8
## Short
hidden: yes
run: --arg n=5
)";

std::string doubling(const std::string& guard, const std::string& factor = "2") {
  return "__global__ void twice(int* x, int n) {\n  " + guard + " x[threadIdx.x] *= " + factor + ";\n}\n";
}

std::string zipOf(const std::vector<SourceFile>& files) {
  std::string bytes(1 << 20, '\0');
  std::size_t used = 0;
  archive* writer = archive_write_new();
  archive_write_set_format_zip(writer);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, bytes.data(), bytes.size(), &used);
  for (const auto& [name, text] : files) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(writer, entry);
    archive_write_data(writer, text.data(), text.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return bytes.substr(0, used);
}

class ExerciseCommands : public CommandLine {
 protected:
  void SetUp() override { folder.write("hw.exercise", kDoublingExercise); }

  const std::string right = doubling("if (threadIdx.x < n)");
};

TEST_F(ExerciseCommands, MarkACanvasDownloadWhateverIsInIt) {
  using ::testing::AllOf, ::testing::HasSubstr, ::testing::Not, ::testing::StartsWith;
  folder.write("submissions.zip",
               zipOf({{"ada_11_9001_twice-2.cu", right},
                      {"ada_11_9002_old.cu", ""},
                      {"bo_LATE_12_9003_hw.zip", zipOf({{"hw/k.cu", "#include \"own.h\"\n"}, {"hw/own.h", right}})},
                      {"cy_13_9004_twice.cu", doubling("/* <script> */")},
                      {"di_14_9005_report.pdf", "%PDF"},
                      {"ed_15_9006_twice.cu", std::string(20 << 20, ' ')},
                      {"flo_16_9007_hw.zip", "Not a zip."},
                      {"李_17_9008_twice.cu", doubling("if (threadIdx.x < n)", "3")},
                      {"../escaped.cu", right},
                      {"__MACOSX/._ada_11_9001_twice-2.cu", ""}}));
  const Outcome outcome = cli("grade hw.exercise submissions.zip --csv grades.csv --feedback out --jobs 2");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.errors, HasSubstr("Skipping ../escaped.cu"));
  const std::string csv = folder.read("grades.csv");
  EXPECT_THAT(splitAt(trimmed(csv), '\n'),
              ::testing::ElementsAre(
                  "submission,id,late,verdict,points,out_of,summary,Full: n=8,Short: n=5", "ada,11,,pass,4,4,,3,1",
                  "bo,12,late,pass,4,4,,3,1", AllOf(StartsWith("cy,13,,fail,3,4,"), HasSubstr("twice.cu, line 2: ")),
                  "di,14,,refused,0,4,There is no code to check.,0,0",
                  AllOf(StartsWith("ed,15,,refused,0,"), HasSubstr("larger than")),
                  AllOf(StartsWith("flo,16,,refused,0,"), HasSubstr("damaged")), StartsWith("李,17,,fail,0,4,")));
  EXPECT_THAT(folder.read("out/cy_13/feedback.html"),
              AllOf(HasSubstr("3 of 4 points"), HasSubstr("<mark>  /* &#60;script"), Not(HasSubstr("<script"))));
  EXPECT_THAT(folder.read("out/李_17/feedback.html"), HasSubstr("<svg"));
  EXPECT_EQ(nlohmann::json::parse(folder.read("out/bo_12/results.json"))["score"], 4);
}

TEST_F(ExerciseCommands, WriteGradescopesResultsForOneSubmission) {
  folder.write("submission/twice.cu", doubling(""));
  for (int round = 0; round < 2; ++round)
    ASSERT_EQ(cli("grade hw.exercise submission --gradescope results.json").status, 0);
  const auto results = nlohmann::json::parse(folder.read("results.json"));
  EXPECT_EQ(results["score"], 3);
  EXPECT_EQ(results["tests"][0]["status"], "passed");
  EXPECT_EQ(results["tests"][1]["max_score"], 1);
  EXPECT_EQ(results["tests"][1]["visibility"], "after_published");
}

TEST_F(ExerciseCommands, GoFromTheHandoutToAStudentsCheck) {
  ASSERT_EQ(cli("exercise hw.exercise --handout class.exercise").status, 0);
  EXPECT_THAT(folder.read("class.exercise"), ::testing::Not(::testing::HasSubstr("+=")));
  ASSERT_EQ(cli("exercise class.exercise --starter .").status, 0);
  EXPECT_EQ(cli("exercise class.exercise twice.cu").status, 1);
  folder.write("twice.cu", right);
  EXPECT_THAT(cli("exercise class.exercise twice.cu").output, ::testing::HasSubstr("3 of 3 points"));

  expectRefusal("exercise class.exercise --starter .", "twice.cu is there already");
  expectRefusal("exercise hw.exercise --handout hw.exercise", "overwrite the input");
  expectRefusal("exercise add-vectors --handout hw.exercise", "teacher's copy");
  expectRefusal("exercise hw.exercise twice.cu --page twice.cu", "overwrite the input");
  expectRefusal("exercise hw.exercise absent.cu", "absent.cu");
  EXPECT_EQ(folder.read("twice.cu"), right);
  EXPECT_EQ(folder.read("hw.exercise"), kDoublingExercise);
}

TEST_F(ExerciseCommands, RefuseBeforeAnythingIsMarked) {
  const std::string whole = zipOf({{"a.cu", right}, {"b.cu", right}});
  folder.write("cut.zip", whole.substr(0, whole.size() / 2));
  folder.write("in/a.cu", right);
  folder.write("out/a/results.json", "{\"mine\": 1}");
  expectRefusal("grade hw.exercise cut.zip --csv g.csv", "cut short");
  expectRefusal("grade hw.exercise in", "--csv");
  expectRefusal("grade hw.exercise in --csv in/a.cu", "overwrite the input");
  expectRefusal("grade hw.exercise in --feedback in/out", "among the submissions");
  expectRefusal("grade hw.exercise in --feedback out", "left as it is");
  expectRefusal("grade --exercise none in --csv g.csv", "add-vectors");
}

TEST(StudentNames, FollowThePlatform) {
  const auto owners = [](std::vector<std::filesystem::path> paths, const char* whole = "in.zip") {
    std::vector<std::string> described;
    for (const cli::Ownership& owner : cli::ownersOf(std::move(paths), whole)) {
      described.push_back(owner.name + '|' + owner.id + '|' + owner.file.string());
    }
    return described;
  };
  using ::testing::ElementsAre;
  EXPECT_THAT(owners({"Zoë Li_41_assignsubmission_file_/src/a.cu", "Al_B_42_assignsubmission_file/a.cu",
                      "Cy_43_assignsubmission_file_my_a.cu"}),
              ElementsAre("Zoë Li|41|src/a.cu", "Al_B|42|a.cu", "Cy|43|my_a.cu"));
  EXPECT_THAT(owners({"a_1_901_part-1.cu", "a_1_902_part-2.cu", "b_2_text.html"}),
              ElementsAre("a|1|part-1.cu", "a|1|part-2.cu", "b|2|text.html"));
  EXPECT_THAT(owners({"cs_101_2030_a.cu", "cs_101_2030_b.cu", "list.xlsx"}),
              ElementsAre("cs_101_2030_a.cu||cs_101_2030_a.cu", "cs_101_2030_b.cu||cs_101_2030_b.cu", "||"));
  EXPECT_THAT(owners({"export/a/k.cu", "export/b/k.cu"}), ElementsAre("a||k.cu", "b||k.cu"));
  EXPECT_THAT(owners({"in/a.cu", "in/b.cu"}), ElementsAre("a.cu||a.cu", "b.cu||b.cu"));
  EXPECT_THAT(owners({"a/main.cu", "a/k.cu"}), ElementsAre("a||main.cu", "a||k.cu"));
}

}  // namespace
}  // namespace warpglass::testing
