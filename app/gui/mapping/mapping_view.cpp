#include "mapping/mapping_view.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <algorithm>

#include "model/program_launch.h"
#include "view/index_box.h"

namespace warpglass::gui {
namespace {

/// Beyond this, making a second set of inputs at each turn of a field would be felt.
constexpr std::int64_t kMostLiveBytes = 256 << 20;

bool hasRunText(const Workspace& workspace, const Experiment& experiment) {
  return experiment.is<BuiltIn>() || std::ranges::any_of(workspace.history(), [&](const RunRecord& record) {
           return record.asked.is<UserKernel>() && record.asked.kernel().source.text == experiment.kernel().source.text;
         });
}

}  // namespace

MappingView::MappingView(Workspace& workspace, const QString& name, QString title, Pane pane)
    : View(workspace, name, std::move(title), pane) {
  refreshOn({&Workspace::previewChanged, &Workspace::resultChanged, &Workspace::selectionChanged});
}

std::variant<MappingView::Target, QString> MappingView::findTarget() const {
  const Workspace& space = workspace();
  if (space.experiment().is<UserProgram>()) {
    const std::variant<Subject, QString> kept = programLaunchOf(space);
    if (const auto* why = std::get_if<QString>(&kept)) return *why;
    return Target{std::get<Subject>(kept), space.launchInFocus()->shape};
  }
  const std::optional<int> launch = space.focus();
  const LaunchInfo* launched = space.launchInFocus();
  const bool resultHasKernel = launched && !launched->fromLibrary;

  // Half-typed code is not compiled at every key: the pictures keep to the last run until the next.
  if (!hasRunText(space, space.experiment())) {
    if (resultHasKernel && space.mayRunResult()) return Target{{space.result()->experiment, launch}, launched->shape};
    return tr("Press Run to see this.");
  }
  const Preview* preview = space.preview();
  if (libraryRun() || (preview && !preview->launch && preview->experiment.is<BuiltIn>())) {
    return tr("A library's kernels are machine code, which the simulator cannot watch. Choose another kernel.");
  }
  if (!preview) return space.refusal() ? toQt(space.refusal()->message()) : tr("Press Run to see this.");
  for (const LaunchNote& note : preview->notes) {
    if (note.breaksLimit) return toQt(note.message);
  }
  std::int64_t bytes = 0;
  for (const TensorInfo& tensor : preview->tensors) bytes += tensor.sizeBytes;
  if (!space.mayRunExperiment() || (bytes > kMostLiveBytes && !space.resultIsCurrent())) {
    return tr("Press Run to see this.");
  }
  const bool ran = resultHasKernel && space.resultIsCurrent();
  if (!ran && !preview->launch) return tr("Press Run to see this.");  // The launch is still to be guessed.
  if (!ran) return Target{{preview->experiment}, *preview->launch};
  return Target{{preview->experiment, launch}, launch || !preview->launch ? launched->shape : *preview->launch};
}

std::optional<MappingView::Target> MappingView::targetOrPlaceholder() {
  std::variant<Target, QString> found = findTarget();
  if (auto* target = std::get_if<Target>(&found)) return std::move(*target);
  setPlaceholder(std::get<QString>(found));
  return std::nullopt;
}

const Result* MappingView::libraryRun() const {
  if (workspace().experiment().is<UserProgram>()) return nullptr;
  const LaunchInfo* launch = workspace().resultIsCurrent() ? workspace().launchInFocus() : nullptr;
  return launch && launch->fromLibrary ? workspace().result() : nullptr;
}

QString MappingView::figureCaption() const { return captionWith(tr("observed on the simulator")); }

QString MappingView::captionWith(const QString& method) const {
  const std::variant<Target, QString> found = findTarget();
  const auto* target = std::get_if<Target>(&found);
  if (!target) return View::figureCaption();
  if (target->subject.run != 0) {
    const Result& result = *workspace().result();
    const QString launch = tr("Launch %1: %2")
                               .arg(countText(ordinalOf(result, *target->subject.launch)),
                                    toQt(workspace().launchInFocus()->name + formatLaunch(target->shape)));
    return QStringList{kernelName(result.experiment), launch, method}.join("  ·  ");
  }
  const Experiment& experiment = target->subject.experiment;
  QStringList parts{problemText(experiment), kernelName(experiment) + toQt(formatLaunch(target->shape)), method};
  parts.removeAll(QString());
  return parts.join("  ·  ");
}

ThreadId MappingView::chosenThread(const LaunchShape& shape) const {
  const std::optional<ThreadId>& selected = workspace().selection().thread;
  if (selected && hasThread(shape, *selected)) return *selected;
  ThreadId middle;
  for (int axis = 0; axis < 3; ++axis) {
    middle.block[axis] = (shape.grid[axis] - 1) / 2;
    middle.thread[axis] = shape.block[axis] / 3;
  }
  return middle;
}

void MappingView::choose(const ThreadId& thread) {
  Selection selection = workspace().selection();
  selection.thread = thread;
  selection.element.reset();
  workspace().select(selection);
}

void MappingView::chooseLine(int line) { workspace().selectLine(kernelFileOf(workspace()), line); }

Asker::OnRefusal MappingView::showRefusal() {
  return [this](const Refusal& why) { setPlaceholder(toQt(why.message())); };
}

QComboBox* MappingView::addChoice(const QString& name, const QString& label, const QStringList& items) {
  auto* choice = new QComboBox;
  choice->setObjectName(name);
  choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
  choice->addItems(items);
  addControl(choice, label);
  return choice;
}

QComboBox* MappingView::addScopeChoice(const QString& label) {
  QComboBox* choice = addChoice("scope", label, {tr("thread"), tr("warp"), tr("block")});
  choice->setAccessibleName(tr("Select a thread, its warp or its block"));
  connect(choice, &QComboBox::activated, this, [this](int index) {
    Selection selection = workspace().selection();
    selection.scope = static_cast<Selection::Scope>(index);
    workspace().select(selection);
  });
  connect(&workspace(), &Workspace::selectionChanged, choice,
          [this, choice] { choice->setCurrentIndex(static_cast<int>(workspace().selection().scope)); });
  return choice;
}

PositionField::PositionField(const QString& name, std::function<void(const Dim3&)> onChange) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  const auto changed = [this, onChange = std::move(onChange)] {
    onChange({axes_[0]->value(), axes_[1]->value(), axes_[2]->value()});
  };
  for (int axis = 0; axis < 3; ++axis) {
    auto* field = axes_.at(axis) = new IndexBox;
    field->setObjectName(name + '.' + "xyz"[axis]);
    field->setAccessibleName(field->objectName());
    field->setToolTip(field->objectName());
    field->setKeyboardTracking(false);
    row->addWidget(field);
    connect(field, &QSpinBox::valueChanged, this, changed);
  }
  setFocusProxy(axes_[0]);
}

void PositionField::setPosition(const Dim3& position, const Dim3& extent) {
  for (int axis = 0; axis < 3; ++axis) {
    QSpinBox& field = *axes_.at(axis);
    const QSignalBlocker quiet(field);
    field.setMaximum(static_cast<int>(extent[axis] - 1));
    field.setValue(static_cast<int>(position[axis]));
    field.setVisible(extent[axis] > 1 || (axis == 0 && extent.volume() == 1));
  }
}

void setItems(QComboBox& choice, const QStringList& items, int current) {
  const QSignalBlocker quiet(choice);
  bool same = choice.count() == items.size();
  for (int i = 0; same && i < items.size(); ++i) same = choice.itemText(i) == items[i];
  if (!same) {
    choice.clear();
    choice.addItems(items);
  }
  choice.setCurrentIndex(current);
}

}  // namespace warpglass::gui
