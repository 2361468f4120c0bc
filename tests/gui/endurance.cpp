#include "gui/endurance.h"

#include <QtTest/qtestsystem.h>
#include <QComboBox>
#include <QLabel>

#include "warpglass/catalog.h"
#include "warpglass/command.h"

namespace warpglass::testing {
namespace {

// Its arguments are how many launches it makes, and whether it then crashes.
constexpr const char* kEnduredProgram = R"(#include <cstdlib>
__global__ void add(int* x) { x[threadIdx.x] += 1; }
int main(int count, char** words) {
  int *x, first = 0;
  cudaMalloc(&x, 32 * sizeof(int));
  cudaMemset(x, 0, 32 * sizeof(int));
  for (int launch = 0; launch < atoi(words[1]); ++launch) add<<<1, 32>>>(x);
  cudaMemcpy(&first, x, sizeof(int), cudaMemcpyDeviceToHost);
  if (count > 2) return *x;
  cudaFree(x);
  return first != atoi(words[1]);
})";

void require(bool holds, const char* what, const Experiment& experiment) {
  if (!holds) throw std::runtime_error(std::string(what) + ": " + formatCommand(experiment));
}

bool answers(const Result& result, const Experiment& asked) {
  const Experiment& ran = result.experiment;
  const auto wasUsed = [&ran](const auto& given) {
    return formatValue(ran.parameters.at(given.first)) == formatValue(given.second);
  };
  return ran.operation == asked.operation && std::ranges::all_of(asked.parameters, wasUsed) &&
         (asked.implementation.empty() || ran.implementation == asked.implementation) &&
         result.device.isGpu() == (asked.device.kind == DeviceChoice::Kind::Gpu);
}

}  // namespace

Endurance::Endurance(WindowDriver& driver, unsigned seed)
    : driver_(driver), random_(seed), devices_(driver.workspace().link().engine()->ask(ListDevices{}, {}).devices) {
  chooseOperation({DeviceChoice::Kind::Simulator});
}

void Endurance::chooseOperation(const DeviceChoice& device) {
  Experiment experiment = openingExperiment();
  experiment.device = device;
  experiment.samples = 2;
  driver_.workspace().setExperiment(experiment);
  driver_.settle();
}

int Endurance::lastRunNumber() const {
  const auto& history = driver_.workspace().history();
  return history.empty() ? 0 : history.back().number;
}

void Endurance::chooseProgram() {
  UserProgram program{.files = {{"endured.cu", kEnduredProgram}}, .arguments = {std::to_string(below(200))}};
  if (below(3) == 0) program.arguments.emplace_back("crash");
  driver_.workspace().setExperiment({.code = program, .device = driver_.workspace().experiment().device});
  driver_.settle();
}

void Endurance::typeSize() {
  if (driver_.workspace().experiment().is<UserProgram>()) return chooseProgram();
  const ParameterInfo& size = findOperation(driver_.workspace().experiment().operation).parameters.front();
  // A size of 0 is refused.
  driver_.type(gui::toQt(size.name), QString::number(below(24)), &driver_.find("form"));
}

void Endurance::change() {
  gui::Workspace& workspace = driver_.workspace();
  const auto chooseAny = [this](const QString& name, std::size_t count) {
    auto& list = driver_.find<QComboBox>(name);
    const QModelIndex entry = list.model()->index(below(count), 0);
    if (entry.flags() & Qt::ItemIsEnabled) driver_.choose(name, entry.data().toString());
  };
  if (workspace.experiment().is<UserProgram>()) chooseOperation(workspace.experiment().device);
  switch (below(9)) {
    case 0:
      chooseAny("operation", catalog().size());
      return workspace.edit([](Experiment& edited) { edited.samples = 2; });
    case 1: return chooseAny("impl", findOperation(workspace.experiment().operation).implementations.size());
    case 2: return chooseAny("devices", devices_.size());
    case 3: return workspace.show(lastRunNumber() - below(50));
    case 4: {
      const std::vector<gui::View*>& views = driver_.window().desk().views();
      return driver_.window().desk().reveal(views[below(views.size())]);
    }
    case 5:
      if (!workspace.preview() || !workspace.preview()->source) return;
      return workspace.edit([&](Experiment& edited) {
        edited.code = UserKernel{*workspace.preview()->source};
        edited.kernel().source.text += below(4) == 0 ? "\nnot C++" : "\n// edited";
      });
    case 6: return chooseProgram();
    default: return typeSize();
  }
}

void Endurance::checkVerdictBar() {
  const gui::Workspace& workspace = driver_.workspace();
  if (!workspace.result()) return;
  require(driver_.find<QLabel>("verdict").text().endsWith(gui::toQt(workspace.result()->summary)),
          "The verdict is another run's", workspace.experiment());
  const bool coloured = driver_.find("verdictBar").property("look") != "card";
  require(!coloured || answers(*workspace.result(), workspace.experiment()), "A stale verdict is shown as current",
          workspace.experiment());
}

void Endurance::finishRun(bool editMeanwhile) {
  gui::Workspace& workspace = driver_.workspace();
  const Experiment asked = workspace.experiment();
  const int before = lastRunNumber();
  driver_.click("Run");
  if (editMeanwhile) typeSize();
  driver_.settle();
  if (lastRunNumber() == before) return require(editMeanwhile || workspace.refusal(), "Run did nothing", asked);
  ++finished_;
  const Result& result = *workspace.result();
  require(lastRunNumber() == before + 1 && answers(result, asked), "The result is another experiment's", asked);
  if (asked.is<UserProgram>()) {
    const bool crashes = asked.program().arguments.size() > 1;
    return require(result.verdict == (crashes ? Verdict::Fail : Verdict::Unchecked), "A wrong verdict", asked);
  }
  const bool sound = asked.is<BuiltIn>() &&
                     !findImplementation(findOperation(asked.operation), result.experiment.implementation).showsMistake;
  require(!sound || result.verdict == Verdict::Pass, "A sound kernel failed", asked);
}

void Endurance::stopRun() {
  gui::Workspace& workspace = driver_.workspace();
  below(2) == 0 ? driver_.click("Run") : workspace.repeat();  // Only a GPU has the button for that.
  QTest::qWait(below(20));
  if (workspace.activity() != gui::Workspace::Activity::Idle) {
    driver_.click("Stop");
    ++stopped_;
  }
  const int before = lastRunNumber();
  driver_.settle();
  require(lastRunNumber() == before, "A result came after Stop", workspace.experiment());
}

void Endurance::step() {
  change();
  checkVerdictBar();
  const int way = below(8);
  way < 2 ? stopRun() : finishRun(way == 2);
  checkVerdictBar();
  // The event loop of the program would do this.
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void Endurance::closeInMidRun() {
  gui::Workspace& workspace = driver_.workspace();
  workspace.setExperiment({.operation = "matmul",
                           .parameters = {{"m", 300}, {"n", 300}, {"k", 300}},
                           .device = workspace.experiment().device});
  workspace.repeat();
  driver_.waitUntil([&] { return workspace.progress().phase >= Phase::Kernel; });
  if (!driver_.window().close()) driver_.click("Don't save");
  require(!driver_.window().isVisible(), "The window did not close", workspace.experiment());
  driver_.restart();
}

}  // namespace warpglass::testing
