// Whole programs in the window: real ones, and made-up recordings for what needs a GPU or a long run.
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>

#include "export/figure.h"
#include "gui/annotation.h"
#include "gui/window_test.h"
#include "model/progress.h"
#include "recording/call_chart.h"
#include "view/code_editor.h"
#include "warpglass/files.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using CallKind = ProgramCall::Kind;
using RowKind = gui::CallChart::Row::Kind;

constexpr const char* kTwoLaunches = R"(#include <cstdio>
#include <cstdlib>
__global__ void fill(int* data, int value) { data[threadIdx.x] = value + threadIdx.x; }
__global__ void twice(int* data) { data[blockIdx.x * 4 + threadIdx.x] *= 2; }
int main(int count, char** words) {
  int typed = 0, host[12], *data;
  if (count < 2 || scanf("%d", &typed) != 1) return 3;
  cudaMalloc(&data, sizeof host);
  fill<<<1, 12>>>(data, atoi(words[1]) + typed);
  twice<<<3, 4>>>(data);
  cudaMemcpy(host, data, sizeof host, cudaMemcpyDeviceToHost);
  printf("last %d\n", host[11]);
  cudaFree(data);
}
)";

/// An allocation, then a hundred rounds of a copy and a launch, and a call that fails.
Result madeUpProgram(DeviceKind device) {
  const SourceFile file{"loop.cu",
                        "cudaMalloc(&a, 64);\ncudaMemcpy(a, h, 64, kind);\nstep<<<1, 16>>>(a);\ncudaFree(h);\n"};
  const auto call = [&](CallKind kind, const char* function, int line) {
    return ProgramCall{.kind = kind, .function = function, .source = {file.name, line}, .status = "cudaSuccess"};
  };
  ProgramRun run{.exitStatus = 0, .output = "<b>done</b>\n", .files = {file}};
  run.calls = {call(CallKind::Allocate, "cudaMalloc", 1), call(CallKind::Copy, "cudaMemcpy", 2),
               call(CallKind::Launch, "step", 3), call(CallKind::Free, "cudaFree", 4)};
  run.calls[0].allocation = 0;
  run.calls[1].copy = ProgramCopy{CopyEnd{true}, {false, 0}, 64};
  run.calls[1].stream = run.calls[2].stream = run.calls[2].launch = 0;
  if (device == DeviceKind::Gpu) run.calls[2].onDevice = TimeSpan{10, 14};
  run.calls[3].failed = true;
  run.calls[3].status = "cudaErrorInvalidValue";
  run.repeats = {{1, 2, 100}};
  run.streams = {{"default"}};
  run.allocations = {{.name = "a", .bytes = 64, .madeBy = 0}};
  run.launches = {{.call = 2, .writes = {0}}, {.ordinal = 99, .call = 2, .writes = {0}}};
  run.callsMade = 202;
  run.launchesMade = 100;

  Result result{.experiment = {.code = UserProgram{{file}}}, .verdict = Verdict::Fail, .device = {.kind = device}};
  result.launches = {{"step"}, {"step"}};
  result.findings = {{.kind = FindingKind::FailedCall,
                      .message = verbatim("h is no allocation."),
                      .line = 4,
                      .launch = -1,
                      .file = file.name}};
  result.program = std::make_shared<const ProgramRun>(std::move(run));
  return result;
}

class Programs : public WindowTest {
 protected:
  gui::CodeEditor& editor() { return find<gui::CodeEditor>("editor", &view("kernel")); }
  const UserProgram& program() { return workspace().experiment().program(); }

  void paste(const char* text, bool overAll) {
    QGuiApplication::clipboard()->setText(text);
    editor().setFocus();
    if (overAll) press(Qt::CTRL | Qt::Key_A);
    press(Qt::CTRL | Qt::Key_V);
    settle();
  }

  void pressInCalls(Qt::Key key, int times = 1) {
    for (int time = 0; time < times; ++time) QTest::keyClick(&find("calls", &view("program")), key);
    settle();
  }

  std::string csvOf(const char* name) {
    gui::writeTable(view(name).table(), pathOf("view.csv"), *workspace().link().engine(), {});
    return readFile(pathOf("view.csv").toStdString(), 1 << 20);
  }

  void write(const char* name, const std::string& text) { writeFile(pathOf(name).toStdString(), {text}); }
};

TEST(CallChart, FoldsRepeatsAndListsFindingsBelowTheirCalls) {
  const gui::CallChart chart(std::make_shared<Result>(madeUpProgram(DeviceKind::Simulator)));
  std::vector<RowKind> kinds;
  for (const gui::CallChart::Row& row : chart.rows()) kinds.push_back(row.kind);
  EXPECT_THAT(kinds, ElementsAre(RowKind::Call, RowKind::Repeat, RowKind::Call, RowKind::Call, RowKind::Call,
                                 RowKind::Finding, RowKind::End));
  EXPECT_EQ(chart.folds().at(0).lastRow, 3);
  EXPECT_EQ(chart.lifetimes().at(0).lastRow, 6);
  EXPECT_EQ(chart.codeOf(2), "step<<<1, 16>>>(a);");
  EXPECT_EQ(chart.table().rows.at(2).at(6), gui::Table::Cell(std::int64_t{100}));
}

TEST(CallChart, SaysOfTheSimulatorsTimesThatTheyAreEstimated) {
  Result result = madeUpProgram(DeviceKind::Gpu);
  EXPECT_THAT(gui::CallChart(std::make_shared<Result>(result)).describe(3).toStdString(),
              HasSubstr("·  4 µs on the GPU"));
  result.device.kind = DeviceKind::Simulator;
  EXPECT_THAT(gui::CallChart(std::make_shared<Result>(result)).describe(3).toStdString(),
              HasSubstr("estimated 4 µs on the GPU"));
}

TEST(CallChart, ManyShortLivedAllocationsShareAColumn) {
  ProgramRun run;
  for (int each = 0; each < 500; ++each) {
    run.calls.resize(run.calls.size() + 2);
    run.allocations.push_back({.madeBy = 2 * each, .freedBy = 2 * each + 1});
  }
  Result result;
  result.program = std::make_shared<const ProgramRun>(std::move(run));
  EXPECT_EQ(gui::CallChart(std::make_shared<Result>(result)).columns(), 1);
}

TEST(ProgramProgress, PrintingLeavesTheLaunchUnderWayAlone) {
  Progress progress;
  gui::advance(progress, {.phase = Phase::Program, .fraction = 0.5, .launch = 7});
  gui::advance(progress, {.phase = Phase::Program, .output = "a"});
  gui::advance(progress, {.phase = Phase::Program, .output = "b"});
  EXPECT_EQ(progress.launch, 7);
  EXPECT_EQ(progress.fraction, 0.5);
  EXPECT_EQ(progress.output, "ab");
}

TEST_F(Programs, ARecordingIsDrawnAndWalkedWithKeys) {
  workspace().add(madeUpProgram(DeviceKind::Simulator), gui::RunRecord::Origin::Opened);
  const QImage drawn = find("calls", &view("program")).grab().toImage();
  for (const QColor& colour : {gui::theme().series(0), gui::theme().fill(1), gui::theme().badWash})
    EXPECT_GT(pixelsOf(drawn, colour), 300) << colour.name().toStdString();
  EXPECT_EQ(find<QPlainTextEdit>("output").toPlainText(), "<b>done</b>");
  EXPECT_THAT(visibleText(), HasSubstr("202 calls · 100 launches"));

  pressInCalls(Qt::Key_Down, 4);
  EXPECT_EQ(workspace().focus(), 0);
  pressInCalls(Qt::Key_Right);
  EXPECT_EQ(workspace().focus(), 1);
  pressInCalls(Qt::Key_Down);
  EXPECT_THAT(find("calls").accessibleDescription().toStdString(), HasSubstr("cudaErrorInvalidValue"));
  EXPECT_EQ(workspace().selection().line, 4);
  EXPECT_THAT(view("launch").placeholder().toStdString(), HasSubstr("Run the program again"));
  EXPECT_TRUE(program().confined);
}

TEST_F(Programs, AGpusRecordingHasTimesAndLeadsToTheSimulator) {
  workspace().add(madeUpProgram(DeviceKind::Gpu), gui::RunRecord::Origin::Opened);
  EXPECT_THAT(csvOf("program"), HasSubstr(",10,14"));
  gui::writeFigure(view("program"), {}, pathOf("program.svg"));
  EXPECT_THAT(readFile(pathOf("program.svg").toStdString(), 1 << 20), HasSubstr(gui::durationText(4).toStdString()));
  EXPECT_THAT(view("values").placeholder().toStdString(), HasSubstr("come from the simulator"));
  click("Run it on the simulator");
  EXPECT_EQ(workspace().experiment().device.kind, DeviceChoice::Kind::Simulator);
  EXPECT_EQ(workspace().activity(), gui::Workspace::Activity::Running);
  workspace().stop();
}

TEST_F(Programs, APastedProgramIsConfinedAndUndoBringsTheOperationBack) {
  run(quick("vector-add", "", {}));
  const Experiment before = workspace().experiment();
  paste(kTwoLaunches, true);
  ASSERT_TRUE(workspace().experiment().is<UserProgram>());
  EXPECT_TRUE(program().confined);
  EXPECT_TRUE(editor().hasFocus());
  EXPECT_TRUE(window().desk().find("program")->isVisible());

  emit workspace().runRefused(Refusal(verbatim("No namespaces."), Culprit::Confinement));
  EXPECT_TRUE(program().confined);
  click("Run it unconfined");
  EXPECT_FALSE(program().confined);
  workspace().stop();

  editor().setFocus();
  press(Qt::CTRL | Qt::Key_Z);
  settle();
  EXPECT_EQ(workspace().experiment(), before);
  EXPECT_FALSE(window().desk().find("program")->isVisible());
}

TEST_F(Programs, AStrangersLinesConfineTheUsersOwnProgram) {
  write("own.cu", kTwoLaunches);
  window().openFile(pathOf("own.cu"));
  paste("#include <cstdio>\n", false);
  EXPECT_FALSE(program().confined);
  paste("int stolen = system(\"id\");\n", false);
  EXPECT_TRUE(program().confined);
}

TEST_F(Programs, EachLaunchOfAProgramOpensWithItsOwnData) {
  write("two.cu", kTwoLaunches);
  workspace().setExperiment(quick("vector-add", "", {}));
  window().openFile(pathOf("two.cu"));
  settle();
  EXPECT_TRUE(workspace().history().empty());
  type("arguments", "30");
  type("input", "9");
  press(Qt::Key_F5);
  settle();
  EXPECT_EQ(find<QPlainTextEdit>("output", &view("program")).toPlainText(), "last 100");

  pressInCalls(Qt::Key_Down, 3);
  EXPECT_EQ(workspace().selection().line, 4);
  EXPECT_THAT(find("heading", &view("launch")).accessibleDescription().toStdString(), StartsWith("3 blocks"));
  for (const char* name : {"thread", "memory", "stepping"}) EXPECT_EQ(view(name).placeholder(), "") << name;
  EXPECT_THAT(csvOf("values"),
              ::testing::AllOf(HasSubstr("data,before,11,data[11],50"), HasSubstr("data,after,11,data[11],100")));

  choose("Tensor", "data", &view("values"));
  settle();
  for (const char* shape : {"4 x 4", "3 x 4"}) {
    type("shape", shape);
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(workspace().bufferShapes().empty(), shape[0] == '4');
  }
  EXPECT_THAT(csvOf("values"), HasSubstr("data[2][3],100"));

  click("Experiment with this launch");
  settle();
  ASSERT_TRUE(workspace().experiment().is<UserKernel>()) << visibleText();
  EXPECT_EQ(workspace().result()->verdict, Verdict::Pass);
  EXPECT_EQ(workspace().result()->launch()->shape.grid.x, 3);
}

TEST_F(Programs, AFindingInAHeaderOpensItAndAnEditOnDiskIsTaken) {
  write("broken.cuh", "// A header.\n__global__ void broken() { oops; }\n");
  write("main.cu", "#include \"broken.cuh\"\nint main() {}\n");
  window().openFile(pathOf("main.cu"));
  press(Qt::Key_F5);
  settle();
  EXPECT_THAT(editor().bytes(), StartsWith("// A header."));
  EXPECT_THAT(annotationOf(editor(), 1), HasSubstr("oops"));

  choose("file", "main.cu");
  settle();
  EXPECT_THAT(editor().bytes(), StartsWith("#include"));
  write("broken.cuh", "// Mended.\n");
  waitUntil([&] { return std::ranges::count(program().files, "// Mended.\n", &SourceFile::text) == 1; });
  EXPECT_THAT(editor().bytes(), Not(HasSubstr("Mended")));
}

}  // namespace
}  // namespace warpglass::testing
