// The form's section for the user's own kernel, built from its signature.
#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <map>

#include "editor/editor.h"
#include "editor/kernel_edits.h"
#include "editor/signature_reader.h"
#include "editor/spec_field.h"
#include "model/words.h"
#include "view/form_section.h"
#include "view/notice.h"
#include "view/theme.h"
#include "warpglass/catalog.h"
#include "warpglass/command.h"

namespace warpglass::gui {
namespace {

using Fills = std::map<std::string, Fill>;

/// From `A=1 B="2 + 3"`. A name alone is 1, as for a compiler.
std::vector<Binding> parseBindings(const std::string& text) {
  std::vector<Binding> bindings;
  for (const std::string& word : splitCommand(text)) {
    const std::size_t mark = word.find('=');
    bindings.push_back({word.substr(0, mark), mark == std::string::npos ? "1" : word.substr(mark + 1)});
  }
  return bindings;
}

template <class Pairs>
QString formatBindings(const Pairs& pairs) {
  std::vector<std::string> words;
  words.reserve(pairs.size());
  for (const auto& [name, value] : pairs) words.push_back(std::string(name).append("=").append(value));
  return toQt(joinCommand(words));
}

class KernelForm final : public FormSection {
 public:
  explicit KernelForm(Workspace& workspace) : FormSection(workspace, {}), reader_(SignatureReader::of(workspace)) {
    setObjectName("kernelForm");
    auto* rows = new QWidget;
    addWide(rows);
    auto* column = new QVBoxLayout(rows);
    column->setContentsMargins({});
    column->addLayout(arguments_);
    column->addWidget(notice_);
    column->addLayout(settings_);
    buildSettings();
    connect(&workspace, &Workspace::resultChanged, this, &KernelForm::invalidate);
    connect(reader_.get(), &SignatureReader::changed, this, &KernelForm::invalidate);
    hide();
  }

  void refresh() override { invalidate(); }

 private:
  enum class Reference { None, Values, Simulator, FirstOperation };

  static QFormLayout* makeRows() {
    auto* rows = new QFormLayout;
    rows->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    rows->setVerticalSpacing(4);
    rows->setHorizontalSpacing(3);
    return rows;
  }

  static void addField(QFormLayout* rows, const QString& name, QWidget* field, const QString& help) {
    const auto width = static_cast<int>(theme().px(72));
    QLabel* label = makeLabel(QFontMetrics(theme().font()).elidedText(name, Qt::ElideMiddle, width), Look::Muted);
    label->setMinimumWidth(width);
    label->setToolTip(plainToolTip(help));
    field->setToolTip(plainToolTip(help));
    field->setAccessibleName(name);
    rows->addRow(label, field);
  }

  /// What cannot be read stays in its field, with the reason beside it.
  void change(const std::function<void(UserKernel&)>& edit) {
    complaint_.clear();
    try {
      workspace().edit([&](Experiment& experiment) {
        if (!experiment.is<UserKernel>()) return;
        experiment.kernel().insist = false;
        edit(experiment.kernel());
      });
    } catch (const Refusal& why) {
      complaint_ = toQt(why.message());
    }
    invalidate();
  }

  void buildSettings() {
    reference_->addItems({tr("None"), tr("A file or values"), tr("The simulator's run")});
    for (const OperationInfo& operation : catalog()) reference_->addItem(toQt(operation.title), toQt(operation.name));
    reference_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(reference_, &QComboBox::activated, this, &KernelForm::chooseReference);
    connect(macros_, &QLineEdit::textEdited, this, [this](const QString& text) {
      reader_->holdOff();
      change([&](UserKernel& kernel) {
        kernel.source.defines.clear();
        for (const Binding& macro : parseBindings(text.toStdString())) kernel.source.defines[macro.name] = macro.spec;
      });
    });
    connect(headers_, &QLineEdit::textEdited, this, [this](const QString& text) {
      reader_->holdOff();
      change([&](UserKernel& kernel) { kernel.source.includeFolders = splitCommand(text.toStdString()); });
    });
    connect(buffers_, &QLineEdit::textEdited, this, [this](const QString& text) {
      change([&](UserKernel& kernel) { kernel.buffers = parseBindings(text.toStdString()); });
    });
    connect(fuse_, &QCheckBox::clicked, this,
            [this](bool isOn) { change([&](UserKernel& kernel) { kernel.fuseMultiplyAdd = isOn; }); });
    macros_->setPlaceholderText(tr("none"));
    headers_->setPlaceholderText(tr("none"));
    buffers_->setPlaceholderText(tr("none"));
    fuse_->setToolTip(tr("Off is nvcc's --fmad=false, under which the simulator and a GPU round alike."));

    settings_->addRow(makeLabel(tr("YOUR KERNEL"), Look::Section));
    addField(settings_, tr("Entry"), entry_,
             tr("Which kernel of the text to run. Give a template its arguments, as in scale<float,16>."));
    addField(settings_, tr("Reference"), reference_,
             tr("What the output is checked against: an operation, whose tensors and sizes the arguments then name; a "
                "file or values; or, on a GPU, the simulator's run of the same text."));
    settings_->addRow(expected_);
    addField(settings_, tr("Macros"), macros_, tr("Separated by spaces, as in N=64 TILE=16."));
    addField(settings_, tr("Headers"), headers_,
             tr("Folders in which #include looks, separated by spaces, as nvcc's -I."));
    addField(settings_, tr("Buffers"), buffers_,
             tr("Further buffers for arguments and fields to name, as NAME=SPEC, separated by spaces."));
    settings_->addRow(fuse_);
  }

  void chooseReference(int index) {
    wantsValues_ = index == static_cast<int>(Reference::Values);
    workspace().edit([&](Experiment& experiment) {
      setReferenceOperation(experiment, reference_->itemData(index).toString().toStdString());
      experiment.kernel().compareWithSimulator = index == static_cast<int>(Reference::Simulator);
      if (!wantsValues_) experiment.kernel().expected.clear();
    });
    invalidate();
  }

  /// Later, since a field that asks for it may be replaced.
  void invalidate() {
    if (std::exchange(isRefreshQueued_, true)) return;
    workspace().link().defer(this, [this] {
      isRefreshQueued_ = false;
      setVisible(workspace().experiment().is<UserKernel>());
      if (workspace().experiment().is<UserKernel>())
        display(workspace().experiment(), workspace().experiment().kernel());
    });
  }

  void display(const Experiment& experiment, const UserKernel& kernel) {
    const Signature& latest = reader_->signature();
    // While the text does not compile, the fields stay as they were.
    if (!latest.entry.empty() || !hasError(latest.messages)) signature_ = latest;
    showArguments(kernel);
    showExpected(kernel);
    entry_->display(kernel.source.entry, toQt(signature_.entry), signature_.entries);
    const Reference own = kernel.compareWithSimulator                ? Reference::Simulator
                          : wantsValues_ || !kernel.expected.empty() ? Reference::Values
                                                                     : Reference::None;
    reference_->setCurrentIndex(experiment.operation.empty() ? static_cast<int>(own)
                                                             : reference_->findData(toQt(experiment.operation)));
    if (!macros_->hasFocus()) macros_->setText(formatBindings(kernel.source.defines));
    if (!headers_->hasFocus()) headers_->setText(toQt(joinCommand(kernel.source.includeFolders)));
    if (!buffers_->hasFocus()) buffers_->setText(formatBindings(kernel.buffers));
    fuse_->setChecked(kernel.fuseMultiplyAdd);

    if (!complaint_.isEmpty()) {
      notice_->post(Look::Bad, complaint_);
    } else if (!workspace().mayRunExperiment()) {
      notice_->post(
          Look::Info,
          tr("This text is from a file, so nothing is compiled until you press Run. Its arguments appear then."));
    } else if (!latest.whyNoEntry.empty()) {
      notice_->post(Look::Warning, toQt(latest.whyNoEntry));
    } else if (wantsValues_ && expectedNames_.empty()) {
      notice_->post(Look::Info, tr("After a run, each buffer that the kernel writes gets a field for its reference."));
    } else {
      notice_->hide();
    }
  }

  /// Empties the rows if they were made for other names, and says so.
  static bool renew(QFormLayout* rows, QStringList& madeFor, const QStringList& names) {
    if (std::exchange(madeFor, names) == names) return false;
    while (rows->rowCount() > 0) rows->removeRow(0);
    return true;
  }

  SpecField* addFillField(QFormLayout* rows, Fills UserKernel::* fills, const std::string& name, const QString& label,
                          const QString& help) {
    auto* field = new SpecField(label, true, [this, fills, name](const std::string& spec) {
      change([&](UserKernel& kernel) {
        (kernel.*fills).erase(name);
        if (!spec.empty()) (kernel.*fills).emplace(name, parseFill(spec));
      });
    });
    addField(rows, label, field, help);
    return field;
  }

  static void showFill(SpecField& field, const Fills& fills, const std::string& name, const QString& byDefault) {
    if (field.hasFocus()) return;  // Half a list is no fill yet.
    field.display(fills.contains(name) ? formatFill(fills.at(name)) : "", byDefault,
                  {"random", "zeros", "ones", "iota"});
  }

  void buildArguments() {
    argumentFields_.clear();
    if (!signature_.parameters.empty()) arguments_->addRow(makeLabel(tr("ARGUMENTS"), Look::Section));
    for (const KernelParameter& parameter : signature_.parameters) {
      const auto choose = [this, index = argumentFields_.size()](const std::string& spec) {
        change([&](UserKernel& kernel) { chooseArgument(kernel, signature_.parameters, index, spec); });
      };
      const bool isPointer = parameter.kind == KernelParameter::Kind::Pointer;
      const QString help =
          isPointer
              ? tr("A buffer, such as f32[100], f32[40,70]:random or pitched:f32[40,70]; @FILE; or a buffer's name.")
          : parameter.kind == KernelParameter::Kind::Struct
              ? tr("Its fields in braces, such as {40,70,f32[40,70]:ones}.")
              : tr("A number, the name of one, or BUFFER.pitch.");
      argumentFields_.push_back(new SpecField(toQt(parameter.name), isPointer, choose));
      addField(arguments_, toQt(parameter.name), argumentFields_.back(),
               QStringList{toQt(parameter.type + " " + parameter.name), help,
                           tr("Left empty, it takes the guess that is shown in grey.")}
                   .join('\n'));
    }
    if (!signature_.symbols.empty()) arguments_->addRow(makeLabel(tr("SYMBOLS"), Look::Section));
    for (const KernelSymbol& symbol : signature_.symbols) {
      const QString declaration =
          toQt((symbol.isConstant ? "__constant__ " : "__device__ ") + symbol.type + " " + symbol.name);
      argumentFields_.push_back(
          addFillField(arguments_, &UserKernel::symbols, symbol.name, toQt(symbol.name),
                       declaration + '\n' + tr("random, zeros, ones, iota, const:V, a list such as 1,2,3, or @FILE.")));
    }
  }

  void showArguments(const UserKernel& kernel) {
    QStringList names;
    for (const KernelParameter& each : signature_.parameters) names << toQt(each.type + " " + each.name);
    for (const KernelSymbol& each : signature_.symbols) names << toQt(each.name + " " + each.type);
    if (renew(arguments_, argumentNames_, names)) buildArguments();
    std::size_t index = 0;
    for (const KernelParameter& parameter : signature_.parameters) {
      argumentFields_[index]->display(chosenArgument(kernel, signature_.parameters, index), toQt(parameter.suggestion),
                                      parameter.choices);
      ++index;
    }
    for (const KernelSymbol& symbol : signature_.symbols) {
      showFill(*argumentFields_[index++], kernel.symbols, symbol.name, tr("as declared"));
    }
  }

  void showExpected(const UserKernel& kernel) {
    QStringList names;
    for (const auto& expected : kernel.expected) names << toQt(expected.first);
    const Result* result = workspace().result();
    if ((wantsValues_ || !names.empty()) && result &&
        result->experiment.operation == workspace().experiment().operation) {
      for (const TensorInfo& tensor : result->tensors) {
        if (tensor.isWritten()) names << toQt(tensor.name);
      }
    }
    names.removeDuplicates();
    names.sort();
    if (renew(expected_, expectedNames_, names)) {
      expectedFields_.clear();
      for (const QString& name : names) {
        expectedFields_.push_back(
            addFillField(expected_, &UserKernel::expected, name.toStdString(), tr("%1 is").arg(name),
                         tr("What %1 must hold after the run: @FILE, const:V or a list such as 1,2,3.").arg(name)));
      }
    }
    for (int index = 0; index < names.size(); ++index) {
      showFill(*expectedFields_[index], kernel.expected, names[index].toStdString(), tr("not checked"));
    }
  }

  std::shared_ptr<SignatureReader> reader_;
  Signature signature_;  ///< That the fields are made for.
  bool isRefreshQueued_ = false, wantsValues_ = false;
  QString complaint_;
  QStringList argumentNames_, expectedNames_;
  std::vector<SpecField*> argumentFields_, expectedFields_;  ///< The former has the symbols' last.
  QFormLayout *arguments_ = makeRows(), *settings_ = makeRows(), *expected_ = makeRows();
  Notice* notice_ = new Notice(Notice::Form::Box);
  SpecField* entry_ = new SpecField(tr("Entry"), false, [this](const std::string& entry) {
    reader_->holdOff();
    change([&](UserKernel& kernel) { kernel.source.entry = entry; });
  });
  QComboBox* reference_ = new QComboBox;
  QLineEdit *macros_ = new QLineEdit, *headers_ = new QLineEdit, *buffers_ = new QLineEdit;
  QCheckBox* fuse_ = new QCheckBox(tr("Fuse multiply-adds"));
};

}  // namespace

FormSection* makeKernelForm(Workspace& workspace) { return new KernelForm(workspace); }

}  // namespace warpglass::gui
