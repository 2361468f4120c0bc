// The inputs, and how a run is checked and timed.
#include <QFileDialog>
#include <QRegularExpressionValidator>

#include "form/sections.h"
#include "view/notice.h"
#include "view/text_field.h"

namespace warpglass::gui {
namespace {

class InputSection final : public FormSection {
 public:
  explicit InputSection(Workspace& workspace) : FormSection(workspace, tr("INPUTS")) { addWide(complaint_); }

  void refresh() override {
    if (std::exchange(shownOperation_, experiment().operation) != experiment().operation) build({});
    if (const Preview* preview = workspace().preview(); preview && workspace().previewIsCurrent()) {
      std::vector<std::string> names;
      for (const TensorInfo& tensor : preview->tensors) {
        const bool isRead = tensor.role == Role::Input || tensor.role == Role::InOut;
        if (isRead || experiment().inputs.contains(tensor.name)) names.push_back(tensor.name);
      }
      if (!std::ranges::equal(names, rows_, {}, {}, &Row::name)) build(names);
    }
    setVisible(operation() && !rows_.empty());
    for (const Row& row : rows_) {
      const auto given = experiment().inputs.find(row.name);
      row.text->display(toQt(formatFill(given == experiment().inputs.end() ? Fill{} : given->second)));
    }
  }

 private:
  struct Row {
    std::string name;
    TextField* text = nullptr;
    QWidget* widget = nullptr;
  };

  void build(const std::vector<std::string>& names) {
    for (const Row& row : std::exchange(rows_, {})) removeRow(row.widget);
    complaint_->hide();
    for (const std::string& name : names) {
      auto* text = new TextField({}, [this, name](const QString& typed) { set(name, typed); });
      auto* list = new ChoiceField(toQt(name), [this, name](const std::string& fill) { choose(name, toQt(fill)); });
      list->setLineEdit(text);
      list->setCompleter(nullptr);
      list->setInsertPolicy(QComboBox::NoInsert);
      for (const char* fill : {"random", "zeros", "ones", "iota", "const:2", "1,2,3"}) list->addItem(fill, fill);
      list->addItem(tr("From a file…"));
      rows_.push_back({name, text,
                       addRow(toQt(name), {list},
                              tr("What it holds before the run: random, zeros, ones, iota (0, 1, 2…), const:V, a list "
                                 "of numbers in storage order, or @FILE for a .npy or CSV file."))});
    }
  }

  void choose(const std::string& name, QString fill) {
    if (fill.isEmpty()) {
      const QString path = QFileDialog::getOpenFileName(this, tr("Read %1 from a file").arg(toQt(name)), {},
                                                        tr("Arrays (*.npy *.csv *.tsv *.txt *.mtx);;All files (*)"));
      if (!path.isEmpty()) fill = '@' + path;
    }
    if (!fill.isEmpty()) set(name, fill);
    for (const Row& row : rows_) emit row.text->editingFinished();  // The list has put its entry's label there.
  }

  void set(const std::string& name, const QString& typed) {
    try {
      const Fill fill = typed.isEmpty() ? Fill{} : parseFill(typed.toStdString());
      complaint_->hide();
      workspace().edit([&](Experiment& edited) { edited.inputs[name] = fill; });
    } catch (const Refusal& why) {
      placeNotice(*complaint_, toQt(name));
      complaint_->post(Look::Warning, toQt(why.message()));
    }
  }

  std::vector<Row> rows_;
  std::string shownOperation_;
  Notice* complaint_ = new Notice(Notice::Form::Box);
};

class MeasuringSection final : public FormSection {
 public:
  explicit MeasuringSection(Workspace& workspace) : FormSection(workspace, {}) {
    addFold(tr("Checking and timing"), tr("Hide checking and timing"));
    addNumber("seed", tr("Seed"), &Experiment::seed,
              tr("For random inputs. It gives the same numbers on every machine."));
    addNumber(
        "tolerance", tr("Tolerance"), &Experiment::tolerance,
        tr("Allows an error of this times max(1, |reference|), in place of the bound that follows from the types."));
    addChoice(
        "inspect", tr("Inspect"), &Experiment::inspect,
        tr("How many blocks the simulator examines for counters and findings: auto has about a second's budget."));
    inspectRow_ = rows_.back().widget;
    addNumber("samples", tr("Samples"), &Experiment::samples, tr("The number of timed launches."));
    addNumber("warmup", tr("Warm-up"), &Experiment::warmup, tr("The number of launches before the timed ones."));
    addChoice("cache", tr("Cache"), &Experiment::cache, tr("On a GPU, cold flushes the L2 cache between samples."));
    addNumber("timeout", tr("Timeout"), &Experiment::timeoutSeconds, tr("The seconds that your own kernel may take."));
    timeoutRow_ = rows_.back().widget;
  }

  void refresh() override {
    for (const Row& row : rows_) {
      const bool changed = row.display();
      const bool applies = !experiment().is<UserProgram>() || row.widget == inspectRow_ || row.widget == timeoutRow_;
      row.widget->setVisible(applies && (unfolded() || changed || row.widget->isAncestorOf(focusWidget())));
    }
  }

 private:
  struct Row {
    QWidget* widget = nullptr;
    std::function<bool()> display;  ///< Returns whether the value differs from the default.
  };

  template <class Number>
  static Number numberOf(const std::optional<Number>&);
  template <class Number>
  static Number numberOf(const Number&);

  template <class Setting>
  void addNumber(const QString& name, const QString& label, Setting Experiment::* setting, const QString& help) {
    using Number = decltype(numberOf(std::declval<Setting>()));
    constexpr bool kReal = std::is_floating_point_v<Number>;
    auto* field = new TextField(name, [this, setting](const QString& typed) {
      bool complete = false;
      const Number number = kReal ? Number(typed.toDouble(&complete)) : Number(typed.toULongLong(&complete));
      if (!complete && !typed.isEmpty()) return;
      workspace().edit(
          [&](Experiment& edited) { edited.*setting = complete ? Setting(number) : Experiment().*setting; });
    });
    const QRegularExpression digits(kReal ? "[0-9]*[.]?[0-9]*([eE]-?[0-9]{0,2})?" : "[0-9]{0,18}");
    field->setValidator(new QRegularExpressionValidator(digits, field));
    field->setPlaceholderText(tr("auto"));
    rows_.push_back({addRow(label, {field}, help), [this, field, setting] {
                       const std::optional<Number> value = experiment().*setting;
                       field->display(value ? QString::number(*value) : QString());
                       return experiment().*setting != Experiment().*setting;
                     }});
  }

  template <class Enum>
  void addChoice(const QString& name, const QString& label, Enum Experiment::* setting, const QString& help) {
    auto* field = new ChoiceField(name, [this, setting](const std::string& value) {
      workspace().edit([&](Experiment& edited) { edited.*setting = *fromName<Enum>(value); });
    });
    std::vector<ChoiceField::Choice> choices;
    for (const std::string_view each : namesOf(Enum{})) choices.push_back({toQt(each), toQt(each)});
    rows_.push_back({addRow(label, {field}, help), [this, field, setting, choices] {
                       field->display(choices, toQt(nameOf(experiment().*setting)));
                       return experiment().*setting != Experiment().*setting;
                     }});
  }

  std::vector<Row> rows_;
  QWidget *inspectRow_ = nullptr, *timeoutRow_ = nullptr;  ///< All that a program takes.
};

}  // namespace

FormSection* makeInputSection(Workspace& workspace) { return new InputSection(workspace); }
FormSection* makeMeasuringSection(Workspace& workspace) { return new MeasuringSection(workspace); }

}  // namespace warpglass::gui
