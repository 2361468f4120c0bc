#include "program/program.h"

#include <QApplication>
#include <QSettings>
#include <iostream>

#include "exercises/exercise.h"
#include "export/figure.h"
#include "model/estimate_words.h"
#include "model/sweeps.h"
#include "options/interruption.h"
#include "shell/desk.h"
#include "shell/main_window.h"
#include "shell/room.h"
#include "view/run_table.h"
#include "warpglass/catalog.h"
#include "warpglass/notebook.h"
#include "warpglass/plain_text.h"

namespace warpglass::gui {
namespace {

constexpr const char* kWholeWindow = "window";
constexpr QSize kExportedWindowSize(1440, 880);

View& viewNamed(const Desk& desk, const QString& name) {
  if (View* view = desk.find(name)) return *view;
  std::vector<Text> names;
  for (const View* view : desk.views()) names.push_back(verbatim(view->name().toStdString()));
  throw Refusal(say("There is no view “%1”. The views are: %2.", name.toStdString(), joined(names)));
}

void settleUnlessStopped(EngineLink& link, const std::stop_token& stop) {
  link.settle(stop);
  options::Interruption::throwIfSignalled();
}

void printLine(std::ostream& stream, const QString& line) {
  stream << printable(line.toStdString(), LineBreaks::Escape) << '\n';
}

/// With all that is to be known before trusting it.
void printVerdict(const Workspace& workspace) {
  if (const Result* result = workspace.result()) {
    printLine(std::cout, toQt(result->summary));
    if (result->estimate) printLine(std::cout, estimateHeading(*result->estimate));
    for (const Text& note : result->notes) printLine(std::cout, toQt(note));
  }
  const Sweep* sweep = workspace.sweeps().shown();
  for (std::size_t point = 0; sweep && point < sweep->points.size(); ++point) {
    const std::optional<Result>& run = sweep->points[point].result;
    if (run && run->partlySearched())
      printLine(std::cout, toQt(sweep->labelOf(point)) + ": " + toQt(run->search->leftOut));
  }
}

/// Does `task` on a worker thread, and waits for it with the event loop running.
template <class Task>
void await(EngineLink& link, const std::stop_token& stop, Task task) {
  std::optional<Refusal> refusal;
  Asker asker(link);
  asker.work(std::move(task), [](const auto&) {}, [&refusal](const Refusal& why) { refusal = why; });
  settleUnlessStopped(link, stop);
  if (refusal) throw Refusal(*refusal);
}

}  // namespace

std::optional<std::string> Program::parse(const options::Arguments& arguments) {
  options::Syntax syntax{"warpglass",
                         "Shows what a CUDA launch did: which thread touched which element, how long it took and where "
                         "it is wrong. FILE is an experiment, a notebook, an exercise or a whole program.",
                         given_.groups(), options::operationsHelp(), &given_.program.arguments};
  syntax.groups.push_back(given_.programGroup());
  std::vector<options::Group> own = windowOptions_.groups();
  for (const auto& extension : extensions_)
    std::ranges::move(extension->options(), std::back_inserter(own.front().options));
  std::ranges::move(own, std::back_inserter(syntax.groups));
  return options::parse(syntax, arguments);
}

void Program::checkOutputs(const Experiment& experiment) const {
  std::vector<OutputFile> outputs;
  outputs.reserve(windowOptions_.exports.size());
  for (const auto& [view, path] : windowOptions_.exports) outputs.push_back({path.toStdString(), formatOf(path)});
  given_.checkOutputs(experiment, std::move(outputs));
}

void Program::arrange(MainWindow& window) const {
  for (const WindowOptions::Export& wanted : windowOptions_.exports) {
    if (wanted.view != kWholeWindow) viewNamed(window.desk(), wanted.view);
  }
  std::vector<View*> shown;
  for (const QString& name : windowOptions_.shownViews) shown.push_back(&viewNamed(window.desk(), name));
  if (windowOptions_.onlyEstimates && shown.empty()) shown.push_back(&viewNamed(window.desk(), "speed"));
  if (windowOptions_.size || exportsOnly()) {
    window.setWindowState(Qt::WindowNoState);
    window.resize(windowOptions_.size.value_or(kExportedWindowSize));
  }
  if (windowOptions_.dark) window.room().setDark(*windowOptions_.dark);
  if (windowOptions_.present) return window.room().present(shown);
  for (View* view : shown) window.desk().reveal(view);
}

void Program::fillForm(Workspace& workspace) {
  const bool opensItself =
      given_.subject.ends_with(kNotebookExtension) || given_.subject.ends_with(exercises::kExerciseExtension);
  const bool named = given_.namesExperiment() && !opensItself;
  workspace.setExperiment(named ? given_.experiment() : given_.appliedTo(openingExperiment()));
  checkOutputs(workspace.experiment());
  if (exportsOnly()) workspace.trustFiles();
  workspace.sweeps().setOnlyEstimates(windowOptions_.onlyEstimates);
}

bool Program::start(MainWindow& window) {
  Workspace& workspace = window.workspace();
  bool taken = false;
  for (const auto& extension : extensions_) taken |= extension->start(window, given_);
  // A notebook or a lesson has brought an experiment of its own. Nothing is written before the event loop runs.
  if (taken) checkOutputs(workspace.experiment());
  if (taken) return false;
  windowOptions_.onlyEstimates ? workspace.estimate() : exportsOnly() ? workspace.runHoweverLong() : workspace.run();
  return true;
}

void Program::writeExport(MainWindow& window, const WindowOptions::Export& wanted) const {
  EngineLink& link = window.workspace().link();
  View* view = window.desk().find(wanted.view);
  window.desk().reveal(view);
  settleUnlessStopped(link, stop_);
  if (view && !view->placeholder().isEmpty()) {
    printLine(std::cerr, wanted.path + ": " + view->placeholder());
  }
  if (formatOf(wanted.path) == FileType::Csv) {
    await(link, stop_,
          [table = view ? tableToExport(*view) : tableOfRuns(window.workspace()), path = wanted.path](
              Engine& engine, const Context& context) { return writeTable(table, path, engine, context); });
  } else if (view) {
    writeFigure(*view, windowOptions_.appliedTo(view->figureSettings()), wanted.path);
  } else {
    writeSnapshot(window, wanted.path);
  }
}

int Program::run() {
  // An export comes out the same whatever the user's layout is, and changes nothing of it.
  if (exportsOnly()) QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, "/dev/null");
  setUpApplication();
  for (const auto& extension : extensions_) {
    if (const auto text = extension->prepare()) {
      std::cout << *text;
      return 0;
    }
  }

  Workspace workspace(makeEngine());
  MainWindow window(workspace, extensions_);
  fillForm(workspace);  // First, since a program has other panes than a kernel.
  arrange(window);
  const bool runs = start(window);
  window.show();

  std::optional<Refusal> refusal;
  Asker keeper(workspace.link());
  const auto refuse = [&](const Refusal& why) {
    refusal = why;
    window.complain(toQt(why.message()));
  };
  const auto keepOutputs = [&] {
    if (!runs || !workspace.shown()) return;
    const auto write = [this, result = workspace.shown()->result](Engine& engine, const Context& context) {
      given_.writeOutputs(engine, *result, context);
      return true;
    };
    keeper.work(write, [](bool) {}, refuse);
  };
  QObject::connect(&workspace, &Workspace::resultChanged, &window, keepOutputs, Qt::SingleShotConnection);
  if (!exportsOnly()) {
    for (const auto& extension : extensions_) extension->attend();
    const std::stop_callback quit(
        stop_, [] { QMetaObject::invokeMethod(qApp, [] { QCoreApplication::exit(); }, Qt::QueuedConnection); });
    return QApplication::exec();
  }

  QObject::connect(&workspace, &Workspace::runRefused, &window, [&](const Refusal& why) {
    if (std::ranges::none_of(extensions_, &Extension::showsRefusals)) refuse(why);
  });
  settleUnlessStopped(workspace.link(), stop_);
  if (refusal) throw Refusal(*refusal);
  // The window goes first, while it still has the views in front that were asked for.
  std::vector<WindowOptions::Export> exports = windowOptions_.exports;
  std::ranges::stable_partition(exports, [](const auto& wanted) { return wanted.view == kWholeWindow; });
  for (const WindowOptions::Export& wanted : exports) writeExport(window, wanted);

  printVerdict(workspace);
  const Result* result = workspace.result();
  const bool failed = runs ? result->verdict == Verdict::Fail : std::ranges::any_of(extensions_, &Extension::failed);
  return failed ? 1 : 0;
}

}  // namespace warpglass::gui
