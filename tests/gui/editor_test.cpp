#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>

#include "editor/signature_reader.h"
#include "export/figure.h"
#include "gui/annotation.h"
#include "gui/window_test.h"
#include "view/code_editor.h"
#include "view/view.h"
#include "warpglass/files.h"

namespace warpglass {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kShift = R"(__constant__ float gain;
__global__ void shift(const float* in, float* out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = gain * in[i];
  if (i == 3) printf("thread %d\n", i);
}
)";

class Editor : public testing::WindowTest {
 protected:
  void SetUp() override {
    Experiment experiment = testing::quick("vector-add", "guarded", {{"n", std::int64_t{100}}});
    experiment.inspect = Inspect::Auto;
    run(experiment);
    editor().setFocus();
  }

  gui::CodeEditor& editor() { return find<gui::CodeEditor>("editor", &view("kernel")); }
  const Result& result() { return *workspace().result(); }
  const UserKernel& kernel() { return workspace().experiment().kernel(); }

  void pasteOverAll(const char* text) {
    QGuiApplication::clipboard()->setText(text);
    editor().setFocus();
    press(Qt::CTRL | Qt::Key_A);
    press(Qt::CTRL | Qt::Key_V);
  }

  void retype(const char* old, const char* typed) {
    ASSERT_TRUE(editor().findFirst(old, false, true, false, true, true, 0, 0)) << old;
    QTest::keyClicks(&editor(), typed);
  }

  void pressRun() {
    press(Qt::CTRL | Qt::Key_Return);
    settle();
    ASSERT_TRUE(workspace().resultIsCurrent()) << visibleText();
  }

  /// Clicks a button that opens a file dialog, and answers that.
  void clickWithFile(const char* button, const QString& path) {
    gui::View& kernelView = view("kernel");
    QTimer::singleShot(0, [path] {
      QWidget* dialog = QApplication::activeModalWidget();
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(path);
      static_cast<QDialog*>(dialog)->accept();
    });
    click(button, &kernelView);
    window().activateWindow();  // No window manager does that here.
    waitUntil([&] { return window().isActiveWindow(); });
    settle();
  }
};

TEST_F(Editor, AnEditKeepsTheReferenceAndRevertCanBeUndone) {
  const std::string builtIn = editor().bytes();
  retype("+ b[", "- b[");
  pressRun();
  EXPECT_EQ(result().verdict, Verdict::Fail);
  EXPECT_EQ(result().check()->mismatches, 100);

  click("Revert");
  EXPECT_EQ(editor().bytes(), builtIn);
  EXPECT_FALSE(workspace().experiment().is<UserKernel>());
  editor().setFocus();
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_THAT(kernel().source.text, HasSubstr("- b["));
  EXPECT_EQ(workspace().experiment().operation, "vector-add");
}

TEST_F(Editor, ARefusedExperimentDoesNotShowTheLastOnesText) {
  workspace().setExperiment(testing::quick("matmul", "cublas", {}));
  EXPECT_FALSE(view("kernel").placeholder().isEmpty());
}

TEST_F(Editor, ACompilerMessageComesOnItsLineWithoutARun) {
  pasteOverAll("__global__ void k(int* x) {\n  x[0] = 1;\n  x[1] = oops;\n}\n");
  waitUntil([&] { return !editor().notes().empty(); });
  EXPECT_EQ(editor().notes().front().line, 3);
  EXPECT_THAT(testing::annotationOf(editor(), 2), HasSubstr("oops"));
  EXPECT_EQ(workspace().history().size(), 1);
}

TEST_F(Editor, APastedKernelRunsAtOnceAndUndoBringsTheOperationBack) {
  const Experiment before = workspace().experiment();
  pasteOverAll(kShift);
  pressRun();
  EXPECT_EQ(result().verdict, Verdict::Unchecked);
  EXPECT_EQ(find<QPlainTextEdit>("printed", &view("findings")).toPlainText(), "thread 3\n");
  editor().setFocus();
  press(Qt::CTRL | Qt::Key_Z);
  EXPECT_EQ(workspace().experiment(), before);
}

TEST_F(Editor, APastedKernelIsConfinedUntilTheUserAgrees) {
  pasteOverAll(kShift);
  EXPECT_TRUE(kernel().source.confined);
  emit workspace().runRefused(Refusal(verbatim("No namespaces."), Culprit::Confinement));
  click("Run it unconfined");
  EXPECT_FALSE(kernel().source.confined);
}

TEST_F(Editor, TheFormGivesArgumentsSymbolsAndAReference) {
  pasteOverAll(kShift);
  pressRun();
  QWidget& form = find("kernelForm");
  type("n", "3", &form);
  type("in", "f32[3]:1,2,3", &form);
  type("gain", "twice", &form);
  settle();
  EXPECT_THAT(visibleText(&form), HasSubstr("not a fill"));
  type("gain", "2", &form);
  choose("Reference", "A file", &form);
  settle();
  type("out is", "2,4,6", &form);
  pressRun();
  EXPECT_EQ(result().verdict, Verdict::Pass) << result().summary.english();
  EXPECT_EQ(result().check()->elements, 3);
}

TEST_F(Editor, AnOperationBecomesAPastedKernelsReference) {
  pasteOverAll(R"(__global__ void mine(int count, float* sum, const float* x, const float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) sum[i] = x[i] + y[i]; })");
  click("Check it against “Vector addition”");
  pressRun();
  EXPECT_EQ(result().verdict, Verdict::Pass);
  EXPECT_EQ(result().check()->elements, 100);
}

TEST_F(Editor, AClickedFindingSelectsItsLineThreadAndElement) {
  pasteOverAll("__global__ void count(int* total) {\n  int one = 1;\n  total[5] += one;\n}\n");
  pressRun();
  gui::View& findings = view("findings");
  EXPECT_THAT(findings.tabText().toStdString(), HasSubstr("Findings ("));
  EXPECT_EQ(std::get<QString>(findings.table().rows.at(0).at(0)), "race");
  QTest::mouseClick(&find("report", &findings), Qt::LeftButton, {}, {40, 20});
  EXPECT_EQ(workspace().selection().line, 3);
  EXPECT_EQ(workspace().selection().element, (gui::Selection::Element{"total", 5}));
  EXPECT_TRUE(workspace().selection().thread);
  press(Qt::Key_Return);
  settle();
  EXPECT_FALSE(findings.isVisible());
  EXPECT_THAT(testing::annotationOf(editor(), 2), HasSubstr("Race"));
}

TEST_F(Editor, ShowsALinesCountsAndPtxAndExportsThem) {
  pasteOverAll("__global__ void k(float* out) {\n  int i = 8 * threadIdx.x;\n  out[i] = 1;\n}\n");
  pressRun();
  click("PTX");
  editor().setFocus();
  press(Qt::CTRL | Qt::Key_Home);
  press(Qt::Key_Down);
  press(Qt::Key_Down);
  waitUntil([&] { return find<QPlainTextEdit>("ptx").toPlainText().contains("st.global"); });
  EXPECT_EQ(workspace().selection().line, 3);
  const gui::Table::Row row = view("kernel").table().rows.at(2);
  EXPECT_THAT(std::vector(row.begin() + 2, row.begin() + 5), ::testing::ElementsAre(2.0, 32.0, 32.0));
  for (const char* name : {"kernel", "findings"}) {
    gui::writeFigure(view(name), {}, pathOf("figure.svg"));
    EXPECT_THAT(readFile(pathOf("figure.svg").toStdString(), 1 << 20), HasSubstr("Uncoalesced"));
  }
}

TEST_F(Editor, AnOpenedFileWaitsForRunFollowsTheDiskAndKeepsItsBytes) {
  const std::string path = pathOf("mine.cu").toStdString();
  const std::string text = "\xEF\xBB\xBF// caf\xE9\r\n__global__ void k(int* x) { x[threadIdx.x] = 1; }\r\n";
  writeFile(path, {text});
  clickWithFile("Open", pathOf("mine.cu"));
  EXPECT_EQ(editor().bytes(), text);
  EXPECT_TRUE(gui::SignatureReader::of(workspace())->signature().entry.empty());
  pressRun();
  EXPECT_EQ(gui::SignatureReader::of(workspace())->signature().entry, "k");

  writeFile(path, {text, "// second\r\n"});
  waitUntil([&] { return editor().text().contains("second"); });
  retype("= 1", "= 2");
  writeFile(path, {text, "// third\r\n"});
  waitUntil([&] { return visibleText().find("edits of its own") != std::string::npos; });
  EXPECT_THAT(editor().bytes(), Not(HasSubstr("third")));
  editor().setFocus();
  press(Qt::CTRL | Qt::Key_S);
  EXPECT_EQ(readFile(path, 1000), editor().bytes());
  EXPECT_THAT(editor().bytes(), HasSubstr("caf\xE9\r\n__global__ void k(int* x) { x[threadIdx.x] = 2; }\r\n"));
}

TEST_F(Editor, NewKernelKeepsAnUnrunEditAsADraftAndSaves) {
  retype("+ b[", "* b[");
  click("New");
  settle();
  EXPECT_EQ(result().launch()->name, "square");
  EXPECT_THAT(workspace().draft().value().kernel().source.text, HasSubstr("* b["));
  clickWithFile("Save", pathOf("square.cu"));
  EXPECT_EQ(readFile(pathOf("square.cu").toStdString(), 1000), kernel().source.text);
}

TEST_F(Editor, AKernelThatWasHeldBackCanBeInsistedOn) {
  pasteOverAll(kShift);
  pressRun();
  Result held = result();
  held.heldBack = true;
  workspace().add(held, gui::RunRecord::Origin::Ran);
  click("Run on the GPU anyway", &view("findings"));
  settle();
  EXPECT_TRUE(result().experiment.kernel().insist);
  retype("== 3", "== 4");
  EXPECT_FALSE(kernel().insist);
}

}  // namespace
}  // namespace warpglass
