// What leaves the window and what outlasts it: exports, notebooks, the layout, and the program's own flags.
#include <sys/resource.h>

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QDirIterator>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QListView>
#include <QMessageBox>
#include <QMimeData>
#include <QProcess>
#include <QThread>
#include <QXmlStreamReader>

#include "export/figure.h"
#include "gui/window_test.h"
#include "notebook/autosave.h"
#include "options/experiment_options.h"
#include "results/run_names.h"
#include "shell/room.h"
#include "warpglass/command.h"
#include "warpglass/files.h"
#include "warpglass/notebook.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string contentsOf(const QString& path) { return readFile(path.toStdString(), 1 << 28); }

Experiment smallSum(std::int64_t n = 100) { return quick("vector-add", "guarded", {{"n", n}}); }

class Keeping : public WindowTest {
 protected:
  void answerSaveDialog(const QString& path) {
    // Typed, it would open a list of completions, which takes the keys.
    auto& name = find<QLineEdit>("fileNameEdit");
    name.setText(path);
    QTest::keyClick(&name, Qt::Key_Return);
    settle();
  }

  void drop(const QString& path) {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent release({9, 9}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &release);
    settle();
  }

  int autosaves() const {
    int count = 0;
    for (QDirIterator files(pathOf("data"), {"*.warpglass"}, QDir::Files, QDirIterator::Subdirectories);
         files.hasNext(); files.next())
      ++count;
    return count;
  }

  /// The program, with no display. Returns its exit status, and keeps all that it printed.
  int runProgram(const QStringList& arguments, const std::function<void(QProcess&)>& beforeStart = {}) {
    QProcess program;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    program.setProcessEnvironment(environment);
    program.setProcessChannelMode(QProcess::MergedChannels);
    program.setWorkingDirectory(pathOf("."));
    if (beforeStart) beforeStart(program);
    program.start(QApplication::applicationDirPath() + "/warpglass", arguments);
    program.waitForFinished(-1);
    printed = program.readAll().toStdString();
    return program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1;
  }

  std::vector<int> runNumbers() {
    std::vector<int> numbers;
    for (const gui::RunRecord& record : workspace().history()) numbers.push_back(record.number);
    return numbers;
  }

  std::string printed;
};

TEST_F(Keeping, EveryViewExportsInEveryFormatWithAndWithoutARun) {
  for (const bool withRun : {false, true}) {
    if (withRun) run(quick("matmul", "tiled", {{"m", 20}, {"n", 24}, {"k", 20}}));
    for (const gui::View* each : window().desk().views()) {
      SCOPED_TRACE(each->name().toStdString());
      gui::View& shown = view(each->name());
      const FigureSettings settings{.widthMm = 127, .dotsPerInch = 100};
      for (const char* name : {"f.png", "f.svg", "f.pdf"}) gui::writeFigure(shown, settings, pathOf(name));
      EXPECT_EQ(QImage(pathOf("f.png")).width(), 500);
      EXPECT_THAT(contentsOf(pathOf("f.pdf")), StartsWith("%PDF"));
      QXmlStreamReader svg(QByteArray::fromStdString(contentsOf(pathOf("f.svg"))));
      QString words;
      while (!svg.atEnd()) words += svg.readNext() == QXmlStreamReader::Characters ? svg.text().toString() : "";
      EXPECT_FALSE(svg.hasError()) << svg.errorString().toStdString();
      EXPECT_TRUE(words.contains(shown.figureTitle()));
      gui::writeTable(shown.table(), pathOf("f.csv"), *workspace().link().engine(), {});
      EXPECT_THAT(contentsOf(pathOf("f.csv")), StartsWith(shown.table().columns.join(',').toStdString() + '\n'));
    }
  }
}

TEST_F(Keeping, TheExportDialogSetsUpAFigure) {
  run(smallSum());
  gui::View& timings = view("timings");
  press(Qt::CTRL | Qt::Key_E);
  QWidget& dialog = find("exportDialog");
  type("Width", "80", &dialog);
  type("1. guarded", "<ours> & co", &dialog);
  click("Caption", &dialog);
  type("Start of y", "5", &dialog);
  type("End of y", "2", &dialog);
  waitUntil([&] { return visibleText(&dialog).find("cannot run from 5 to 2") != std::string::npos; });
  type("End of y", "900", &dialog);
  waitUntil([&] { return visibleText(&dialog).find("945 ×") != std::string::npos; });
  click("Save SVG…", &dialog);
  answerSaveDialog(pathOf("figure"));
  const std::string svg = contentsOf(pathOf("figure.svg"));
  EXPECT_THAT(svg, HasSubstr("width=\"80mm\""));
  EXPECT_THAT(svg, HasSubstr("&lt;ours&gt; &amp; co"));
  EXPECT_THAT(svg, ::testing::Not(HasSubstr("vector-add")));
  EXPECT_EQ(timings.figureSettings().y.maximum, 900);
  click("Copy picture", &dialog);
  EXPECT_EQ(QApplication::clipboard()->image().width(), 945);
}

TEST_F(Keeping, AFigureOfOneColumnCutsNoLabelAndCanBeRetitled) {
  run(quick("matmul", "tiled", {}));
  const auto svgOf = [&](const QString& name, const FigureSettings& settings) {
    gui::writeFigure(view(name), settings, pathOf("narrow.svg"));
    return contentsOf(pathOf("narrow.svg"));
  };
  for (const char* name : {"launch", "memory", "occupancy", "speed", "error"})
    EXPECT_THAT(svgOf(name, {.widthMm = 85}), ::testing::Not(HasSubstr("…<"))) << name;
  EXPECT_THAT(svgOf("occupancy", {.widthMm = 85, .fontPoints = 10}), HasSubstr("…<")) << "a chosen size is kept";

  view("occupancy");
  press(Qt::CTRL | Qt::Key_E);
  type("Occupancy on H100", "Figure 3", &find("exportDialog"));
  click("Save SVG…", &find("exportDialog"));
  answerSaveDialog(pathOf("titled"));
  EXPECT_THAT(contentsOf(pathOf("titled.svg")),
              ::testing::AllOf(HasSubstr("Figure 3"), ::testing::Not(HasSubstr("Occupancy on"))));
}

TEST_F(Keeping, TimingsCarryEachSampleWithTheDeviceAndVersions) {
  Experiment experiment = smallSum();
  experiment.samples = 3;
  const Result& result = run(experiment);
  EXPECT_EQ(gui::writeTable(view("timings").table(), pathOf("t.csv"), engine(), {}), 3);
  const std::string csv = contentsOf(pathOf("t.csv"));
  EXPECT_THAT(csv, HasSubstr("device,driver_version,runtime_version,nvrtc_version,cublas_version,cudnn_version"));
  EXPECT_THAT(csv, HasSubstr("\n1,3," + formatValue(result.timing.samplesUs[2]) + ",vector-add,guarded,simulator,"));
}

TEST_F(Keeping, TheCopiedCommandRepeatsTheExperiment) {
  run(smallSum());
  type("Grid x", "3");
  trigger("Copy as command");
  const std::vector<std::string> words = splitCommand(QApplication::clipboard()->text().toStdString());
  EXPECT_EQ(options::parseExperimentArguments({words.begin() + 2, words.end()}), workspace().experiment());
}

TEST_F(Keeping, ANotebookIsSavedAndDroppedOnAnotherWindow) {
  run(smallSum(10));
  run(smallSum(20));
  EXPECT_TRUE(window().isWindowModified());
  press(Qt::CTRL | Qt::Key_S);
  answerSaveDialog(pathOf("class"));
  EXPECT_FALSE(window().isWindowModified());

  restart();
  drop(pathOf("class.warpglass"));
  ASSERT_EQ(workspace().history().size(), 2);
  EXPECT_EQ(workspace().result()->check()->elements, 20);
  EXPECT_EQ(view("error").placeholder(), "");
}

TEST_F(Keeping, ASaveKeepsWhatWasAppendedAndRunsKeepTheirNumbers) {
  const QString path = pathOf("n.warpglass");
  const Result earlier = testing::run(smallSum(10));
  writeNotebook(path.toStdString(), {.runs = {{earlier, 0, 30}, {earlier, 0, 32}}});
  drop(path);
  appendToNotebook(path.toStdString(), {.runs = {testing::run(smallSum(20))}});
  workspace().remove(30);
  run(smallSum(30));
  press(Qt::CTRL | Qt::Key_S);
  settle();
  EXPECT_THAT(runNumbers(), ElementsAre(32, 33, 34));
  EXPECT_EQ(workspace().result()->check()->elements, 30);
  EXPECT_FALSE(window().isWindowModified());

  drop(path);
  ASSERT_THAT(runNumbers(), ElementsAre(32, 33, 34));
  EXPECT_EQ(workspace().record(33)->result->check()->elements, 30);
  EXPECT_EQ(workspace().record(34)->result->check()->elements, 20);
}

TEST_F(Keeping, ARunsNameAndNotesAreShownSavedAndReopened) {
  run(smallSum());
  press(Qt::CTRL | Qt::Key_S);
  answerSaveDialog(pathOf("named.warpglass"));
  trigger("Name and notes…");
  type("Name", "Before <b>lunch");
  type("Notes", "Too few blocks?");
  click("Keep");
  EXPECT_TRUE(window().isWindowModified());
  trigger("Save notebook");
  settle();

  restart();
  window().openFile(pathOf("named.warpglass"));
  settle();
  EXPECT_THAT(visibleText(&find("verdictBar")), HasSubstr("Before <b>lunch: Too few blocks?"));
  EXPECT_EQ(find<QListView>("history").currentIndex().data(), "1. Before <b>lunch");
  EXPECT_THAT(gui::namesAmong({workspace().shown()}), ElementsAre("1. Before <b>lunch"));
}

TEST_F(Keeping, WorkRestoredAfterACrashJoinsWhatWasAppended) {
  const std::string path = pathOf("n.warpglass").toStdString();
  writeNotebook(path, {.runs = {testing::run(smallSum(10))}});
  attend();
  drop(gui::toQt(path));
  run(smallSum(20));
  waitUntil([&] { return autosaves() == 1; });
  restart();
  appendToNotebook(path, {.runs = {testing::run(smallSum(30))}});
  attend();
  click("Restore it");
  settle();
  press(Qt::CTRL | Qt::Key_S);
  settle();
  EXPECT_EQ(readNotebook(path).runs.size(), 3);
}

TEST_F(Keeping, ALessonAddsNothingToTheOpenNotebook) {
  const QString path = pathOf("n.warpglass"), lesson = pathOf("a.lesson");
  writeNotebook(path.toStdString(), {.runs = {testing::run(smallSum(10))}});
  writeFile(lesson.toStdString(), {"# T\n## S\nrun: vector-add --over n=1,2\n## K\n```\n__global__ void k() {}\n```\n"
                                   "run: --grid 1 --block 1\n## L\nrun: vector-add\n"});
  drop(path);
  drop(lesson);
  for (int move = 0; move < 4; ++move) {
    press(Qt::Key_PageDown);
    settle();
  }
  EXPECT_EQ(workspace().history().size(), 3);
  EXPECT_FALSE(window().isWindowModified());
  const Notebook kept = workspace().notebook()();
  EXPECT_TRUE(kept.runs.size() == 1 && kept.sweeps.empty() && !kept.draft);

  click("End lesson");
  settle();
  ASSERT_THAT(runNumbers(), ElementsAre(1));
  EXPECT_TRUE(workspace().resultIsCurrent());
  EXPECT_FALSE(window().isWindowModified());
}

TEST_F(Keeping, ADialogLeavesAFileOfAnotherKindAlone) {
  const QString path = pathOf("mine.cu");
  writeFile(path.toStdString(), {"// mine"});
  trigger("Save the experiment…");
  auto* dialog = window().findChild<QFileDialog*>();
  ASSERT_TRUE(dialog);
  dialog->setOption(QFileDialog::DontConfirmOverwrite);
  answerSaveDialog(path);
  EXPECT_EQ(contentsOf(path), "// mine");
  const auto* refusal = window().findChild<QMessageBox*>();
  ASSERT_TRUE(refusal);
  EXPECT_THAT(refusal->text().toStdString(), HasSubstr("holds source code"));
}

TEST_F(Keeping, ExportsTellOfAPartialSearchAndSpellControlCharactersOut) {
  Result partial = testing::run(smallSum());
  partial.search = {Search::Extent::Partial, 1, 4, verbatim("Three blocks were left out.")};
  partial.printed = "\x1b[2J";
  partial.findings = {{.message = verbatim("\x1b[1m"), .line = 7, .file = "tile.cuh"}};
  workspace().add(partial, gui::RunRecord::Origin::Opened);
  for (const char* name : {"findings", "timings", "error"}) {
    gui::writeTable(gui::tableToExport(view(name)), pathOf("t.csv"), engine(), {});
    EXPECT_THAT(contentsOf(pathOf("t.csv")), ::testing::ContainsRegex(",Three blocks were left out\\.[,\n]")) << name;
  }
  gui::writeFigure(view("findings"), {}, pathOf("f.svg"));
  const std::string svg = contentsOf(pathOf("f.svg"));
  EXPECT_THAT(svg, ::testing::AllOf(HasSubstr("left out"), HasSubstr("tile.cuh"), HasSubstr("x1b")));
  EXPECT_EQ(svg.find('\x1b'), std::string::npos);
}

TEST_F(Keeping, ADamagedNotebookIsRefusedAndLeftAlone) {
  run(smallSum());
  writeNotebook(pathOf("cut.warpglass").toStdString(), workspace().notebook()());
  const std::string half = contentsOf(pathOf("cut.warpglass")).substr(0, 300);
  writeFile(pathOf("cut.warpglass").toStdString(), {half});
  drop(pathOf("cut.warpglass"));
  EXPECT_THAT(visibleText(), HasSubstr("Cannot open the notebook"));
  EXPECT_EQ(contentsOf(pathOf("cut.warpglass")), half);
  EXPECT_EQ(workspace().history().size(), 1);
}

/// Counts the requests that would compile or run something. The simulator's roofs are only looked up.
class WatchedEngine : public Engine {
 public:
  void answer(const AnyCall& call, const Context& context) override {
    codeRequests += !std::holds_alternative<Call<PreviewRun>>(call) &&
                    !std::holds_alternative<Call<ListDevices>>(call) &&
                    !std::holds_alternative<Call<MeasureRoofs>>(call);
    engine().answer(call, context);
  }
  std::atomic<int> codeRequests = 0;
};

TEST_F(Keeping, ANotebooksCodeIsNeitherCompiledNorRunBeforeRunAndThenConfined) {
  Experiment edited = smallSum();
  edited.code = UserKernel{*engine().ask(PreviewRun{edited}, {}).source};
  edited.kernel().source.text += "// from elsewhere\n";
  const std::string beside = pathOf("include").toStdString();
  edited.kernel().source.includeFolders = {"/", beside};
  writeNotebook(pathOf("theirs.warpglass").toStdString(), {.runs = {testing::run(edited)}});
  const auto watched = std::make_shared<WatchedEngine>();
  workspace().useEngine(watched, edited.device);
  settle();
  watched->codeRequests = 0;
  drop(pathOf("theirs.warpglass"));
  type("n", "64");
  for (const gui::View* each : window().desk().views()) {
    view(each->name());
    ASSERT_EQ(watched->codeRequests, 0) << each->name().toStdString();
  }
  click("Run");
  settle();
  EXPECT_GT(watched->codeRequests, 0);
  EXPECT_TRUE(workspace().experiment().kernel().source.confined);
  EXPECT_EQ(workspace().experiment().kernel().source.includeFolders, std::vector{beside});
}

TEST_F(Keeping, WorkIsOfferedBackAfterACrashButNotAfterClosing) {
  attend();
  run(smallSum());
  workspace().edit([](Experiment& edited) { edited.code = UserKernel{{.text = "// never run"}}; });
  waitUntil([&] { return autosaves() == 1; });
  restart();
  attend();
  click("Restore it");
  settle();
  EXPECT_EQ(workspace().history().size(), 1);
  EXPECT_EQ(workspace().experiment().kernel().source.text, "// never run");

  EXPECT_FALSE(window().close());
  click("Don't save");
  settle();
  EXPECT_FALSE(window().isVisible());
  EXPECT_EQ(autosaves(), 0);
}

TEST_F(Keeping, TheLayoutAndThemeAreRememberedAndFitASmallScreen) {
  run(quick("conv", "direct", {}));
  EXPECT_EQ(window().size(), QSize(1366, 768));
  window().desk().move(&view("error"), gui::Pane::Launch);
  trigger("Dark theme");
  EXPECT_TRUE(gui::theme().dark);
  ASSERT_TRUE(window().close());
  restart();
  EXPECT_EQ(window().desk().visibleViews().front()->name(), "error");
  EXPECT_TRUE(gui::prefersDark());
  trigger("Reset the layout");
  EXPECT_NE(window().desk().visibleViews().front()->name(), "error");
}

TEST_F(Keeping, APresentationShowsTwoViewsInLargeTypeAndGivesTheLayoutBack) {
  run(smallSum());
  const std::vector<gui::View*> before = window().desk().visibleViews();
  const int usualType = find<QLabel>("verdict").font().pixelSize();
  press(Qt::Key_F8);
  window().resize(1280, 720);
  EXPECT_TRUE(view("error").isVisible());
  EXPECT_EQ(window().size(), QSize(1280, 720));
  EXPECT_EQ(window().desk().visibleViews().size(), 2);
  EXPECT_GE(find<QLabel>("verdict").font().pixelSize(), 1.2 * usualType);
  press(Qt::Key_F8);
  EXPECT_EQ(window().desk().visibleViews(), before);
  EXPECT_NO_THROW(find("form"));
}

TEST_F(Keeping, NoTwoCommandsShareAShortcut) {
  QMap<QKeySequence, QString> commands;
  for (const QAction* action : window().findChildren<QAction*>()) {
    if (action->shortcutContext() != Qt::WindowShortcut) continue;
    for (const QKeySequence& keys : action->shortcuts()) {
      EXPECT_EQ(std::exchange(commands[keys], action->text()).toStdString(), "") << action->text().toStdString();
    }
  }
  EXPECT_TRUE(commands.contains(Qt::Key_F5));
}

TEST_F(Keeping, TheProgramWaitsForTheLastPointOfASweep) {
  const QStringList sweep{"vector-add", "--over", "impl=guarded,thread-only", "--device", "sim"};
  EXPECT_EQ(runProgram(sweep + QStringList{"--export", "sweep=s.svg", "--notebook", "n.warpglass"}), 1) << printed;
  EXPECT_EQ(readNotebook(pathOf("n.warpglass").toStdString()).sweeps.at(0).points.size(), 2);
}

TEST_F(Keeping, TheProgramExportsWithNoDisplayAndExitsByTheVerdict) {
  EXPECT_EQ(runProgram({"--export", "window=w.png", "--size", "1366x768", "--notebook", "n.warpglass"}), 0) << printed;
  EXPECT_EQ(QImage(pathOf("w.png")).size(), QSize(1366, 768));
  EXPECT_THAT(printed, HasSubstr(readNotebook(pathOf("n.warpglass").toStdString()).runs.at(0).summary.english()));
  EXPECT_EQ(runProgram({"matmul", "--grid", "1", "--export", "error=e.csv"}), 1) << printed;
  EXPECT_THAT(contentsOf(pathOf("e.csv")), HasSubstr("unwritten"));

  const std::initializer_list<std::pair<QStringList, const char*>> refused{
      {{}, "no display"},
      {{"--export", "nothing=n.png"}, "timings"},
      {{"--export", "error=e.jpg"}, "e.jpg"},
      {{"--export", "error=e.png", "--dpi", "0"}, "resolution"},
      {{"matmul", "--set", "m=0", "--export", "window=z.png"}, "m must be at least 1"}};
  for (const auto& [arguments, cause] : refused) {
    EXPECT_EQ(runProgram(arguments), 2);
    EXPECT_THAT(printed, HasSubstr(cause));
  }
}

TEST_F(Keeping, AnExportCostsNoFileOnAFullDiskOrByItsName) {
  const std::string old = "1,2,3\n";
  writeFile(pathOf("t.csv").toStdString(), {old});
  const auto onAFullDisk = [](QProcess& program) {
    program.setChildProcessModifier([] {
      const rlimit limit{1 << 20, 1 << 20};
      ::setrlimit(RLIMIT_FSIZE, &limit);
    });
  };
  const QStringList sum{"vector-add", "--device", "sim", "--inspect", "off", "--samples", "1"};
  EXPECT_EQ(runProgram(sum + QStringList{"--set", "n=60000", "--export", "values=t.csv"}, onAFullDisk), 2);
  EXPECT_THAT(printed, HasSubstr("Cannot write t.csv"));
  EXPECT_EQ(runProgram(sum + QStringList{"--input", "a=@t.csv", "--export", "timings=./t.csv"}), 2);
  EXPECT_THAT(printed, HasSubstr("the input t.csv"));
  EXPECT_EQ(contentsOf(pathOf("t.csv")), old);
}

TEST_F(Keeping, SigtermEndsAnExportWithItsOwnStatus) {
  const auto onceItWaits = [this](QProcess& program) {
    QObject::connect(&program, &QProcess::started, [this, &program] {
      while (!QFile::exists(pathOf("started"))) QThread::msleep(10);
      program.terminate();
    });
  };
  EXPECT_EQ(runProgram({"--remote", "sh -c 'touch started; exec sleep 600'", "--export", "window=w.png"}, onceItWaits),
            143);
  EXPECT_FALSE(QFile::exists(pathOf("w.png")));
}

}  // namespace
}  // namespace warpglass::testing
