// The sections that follow from the catalog: operation, kernel and parameters.
#include <QLabel>

#include "form/sections.h"
#include "view/text_field.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

const ImplementationInfo* implementationNamed(const OperationInfo& operation, const std::string& name) {
  const auto found = std::ranges::find(operation.implementations, name, &ImplementationInfo::name);
  return found == operation.implementations.end() ? nullptr : &*found;
}

void switchImplementation(Experiment& experiment, const ImplementationInfo& implementation) {
  experiment.implementation = implementation.name;
  experiment.code = BuiltIn{};
  if (implementation.library != Library::None) {
    experiment.grid = experiment.block = std::nullopt;
    experiment.sharedBytes.reset();
  }
  const auto given = experiment.parameters.find(kTypeParameter);
  const auto type =
      given == experiment.parameters.end() ? DataType::F32 : fromName<DataType>(formatValue(given->second));
  const bool hasChoice = given != experiment.parameters.end() || implementation.types.size() > 1;
  if (type && hasChoice && !whyUnavailable(implementation, *type).empty()) {
    experiment.parameters[kTypeParameter] = std::string(nameOf(implementation.types.front()));
  }
}

class OperationSection final : public FormSection {
 public:
  explicit OperationSection(Workspace& workspace) : FormSection(workspace, {}) {
    addRow(tr("Operation"), {operations_}, tr("What to compute."));
    kernelRow_ =
        addRow(tr("Kernel"), {kernels_}, tr("How to compute it. A † marks a kernel with a deliberate mistake."));
    addWide(summary_);
  }

  bool statesProblem() const override { return true; }

  void refresh() override {
    std::vector<ChoiceField::Choice> choices;
    for (const OperationInfo& each : catalog())
      choices.push_back({toQt(each.name), toQt(each.title), toQt(each.summary)});
    if (experiment().operation.empty())
      choices.push_back({{}, experiment().is<UserProgram>() ? tr("Your program") : tr("Your kernel")});
    operations_->display(std::move(choices), toQt(experiment().operation));
    kernelRow_->setVisible(operation() != nullptr);
    summary_->setVisible(operation() && experiment().is<BuiltIn>());
    if (const Preview* preview = workspace().preview()) device_ = preview->device;
    if (operation()) showKernels(*operation());
  }

 private:
  void showKernels(const OperationInfo& info) {
    std::vector<ChoiceField::Choice> choices;
    if (experiment().is<UserKernel>()) choices.push_back({{}, kernelName(experiment())});
    for (const ImplementationInfo& each : info.implementations) {
      const Text why = whyUnavailable(each, device_);
      choices.push_back({toQt(each.name), toQt(each.name) + (each.showsMistake ? " †" : ""),
                         toQt(why.empty() ? each.summary : why), why.empty()});
    }
    kernels_->display(std::move(choices), experiment().is<UserKernel>() ? QString() : toQt(implementation()));
    const ImplementationInfo* chosen = implementationNamed(info, implementation());
    summary_->setText(chosen ? (chosen->showsMistake ? "† " : "") + toQt(chosen->summary) : QString());
  }

  void chooseOperation(const std::string& name) {
    if (name == experiment().operation) return;
    workspace().setExperiment({.operation = name,
                               .device = experiment().device,
                               .inspect = experiment().inspect,
                               .cache = experiment().cache});
  }

  void chooseKernel(const std::string& name) {
    const ImplementationInfo* chosen = implementationNamed(*operation(), name);
    if (chosen) workspace().edit([chosen](Experiment& edited) { switchImplementation(edited, *chosen); });
  }

  ChoiceField* operations_ = new ChoiceField("operation", [this](const std::string& name) { chooseOperation(name); });
  ChoiceField* kernels_ = new ChoiceField("impl", [this](const std::string& name) { chooseKernel(name); });
  QLabel* summary_ = makeHint();
  QWidget* kernelRow_;
  DeviceInfo device_;
};

class ParameterSection final : public FormSection {
 public:
  explicit ParameterSection(Workspace& workspace) : FormSection(workspace, tr("SIZES")) {}

  bool statesProblem() const override { return true; }

  void refresh() override {
    if (std::exchange(builtFor_, operation()) != operation()) build();
    setVisible(operation() != nullptr);
    bool anyFolds = false;
    for (const Row& row : rows_) {
      const ParameterInfo& first = *row.fields.front().parameter;
      const bool matters = first.onlyFor.empty() || std::ranges::count(first.onlyFor, implementation()) > 0;
      bool changed = false;
      for (const Field& field : row.fields) changed |= showField(field);
      // What differs from its default is never out of sight.
      row.widget->setVisible(changed || row.widget->isAncestorOf(focusWidget()) ||
                             (matters && (!first.advanced || unfolded())));
      anyFolds |= matters && first.advanced;
    }
    if (fold_) fold_->setVisible(anyFolds);
  }

 private:
  struct Field {
    const ParameterInfo* parameter = nullptr;
    TextField* text = nullptr;
    ChoiceField* choice = nullptr;
  };
  struct Row {
    std::vector<Field> fields;
    QWidget* widget = nullptr;
  };

  void set(const std::string& name, const std::string& typed) {
    workspace().edit([&](Experiment& edited) {
      edited.parameters.erase(name);
      if (!typed.empty()) edited.parameters[name] = parseValue(typed);
    });
  }

  Field makeField(const ParameterInfo& parameter) {
    const std::string& name = parameter.name;
    if (parameter.kind == ParameterInfo::Kind::Choice) {
      return {.parameter = &parameter,
              .choice = new ChoiceField(toQt(name), [this, name](const std::string& value) { set(name, value); })};
    }
    auto* text = new TextField(toQt(name), [this, name](const QString& typed) { set(name, typed.toStdString()); });
    if (parameter.kind != ParameterInfo::Kind::Real) text->spinFrom(parameter.minimum);
    text->setPlaceholderText(parameter.byDefault ? toQt(formatValue(*parameter.byDefault)) : tr("auto"));
    return {.parameter = &parameter, .text = text};
  }

  void build() {
    for (const Row& row : std::exchange(rows_, {})) removeRow(row.widget);
    if (fold_) removeRow(std::exchange(fold_, nullptr));
    if (!operation()) return;
    for (const ParameterInfo& parameter : operation()->parameters) {
      if (rows_.empty() || rows_.back().fields.back().parameter->label != parameter.label) rows_.emplace_back();
      rows_.back().fields.push_back(makeField(parameter));
    }
    for (Row& row : rows_) {
      std::vector<QWidget*> widgets;
      QStringList help;
      for (const Field& field : row.fields) {
        widgets.push_back(field.text ? static_cast<QWidget*>(field.text) : field.choice);
        help << toQt(field.parameter->name) + ": " + toQt(field.parameter->help);
        widgets.back()->setToolTip(plainToolTip(help.back()));
        widgets.back()->setAccessibleDescription(help.back());
      }
      row.widget = addRow(toQt(row.fields.front().parameter->label), widgets, help.join('\n'));
    }
    fold_ = addFold(tr("More parameters"), tr("Fewer parameters"));
  }

  /// Returns whether the value differs from the default.
  bool showField(const Field& field) const {
    const ParameterInfo& parameter = *field.parameter;
    const auto given = experiment().parameters.find(parameter.name);
    const QString usual = parameter.byDefault ? toQt(formatValue(*parameter.byDefault)) : QString();
    const QString value = given == experiment().parameters.end() ? usual : toQt(formatValue(given->second));
    field.text ? field.text->display(value) : field.choice->display(choicesOf(parameter), value);
    return value != usual;
  }

  std::vector<ChoiceField::Choice> choicesOf(const ParameterInfo& parameter) const {
    const ImplementationInfo* chosen = implementationNamed(*operation(), implementation());
    std::vector<ChoiceField::Choice> choices;
    for (const std::string& name : parameter.choices) {
      const auto type = parameter.name == kTypeParameter ? fromName<DataType>(name) : std::nullopt;
      const Text why = type && chosen ? whyUnavailable(*chosen, *type) : Text();
      choices.push_back({toQt(name), toQt(name), toQt(why), why.empty()});
    }
    return choices;
  }

  const OperationInfo* builtFor_ = nullptr;
  std::vector<Row> rows_;
  QWidget* fold_ = nullptr;
};

}  // namespace

FormSection* makeOperationSection(Workspace& workspace) { return new OperationSection(workspace); }
FormSection* makeParameterSection(Workspace& workspace) { return new ParameterSection(workspace); }

}  // namespace warpglass::gui
