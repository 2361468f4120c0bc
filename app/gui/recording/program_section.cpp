// The form's section for a whole program.
#include <QCheckBox>
#include <QLabel>
#include <QPlainTextEdit>

#include "recording/recording_parts.h"
#include "view/form_section.h"
#include "view/notice.h"
#include "view/text_field.h"
#include "view/theme.h"
#include "warpglass/command.h"

namespace warpglass::gui {
namespace {

using Words = std::vector<std::string>;

Words macrosOf(const UserProgram& program) {
  Words words;
  for (const auto& [name, value] : program.defines) words.push_back(std::string(name).append("=").append(value));
  return words;
}

/// A name alone is 1, as for a compiler.
void setMacros(UserProgram& program, const Words& words) {
  program.defines.clear();
  for (const std::string& word : words) {
    const std::size_t mark = word.find('=');
    program.defines[word.substr(0, mark)] = mark == std::string::npos ? "1" : word.substr(mark + 1);
  }
}

class ProgramSection final : public FormSection {
 public:
  explicit ProgramSection(Workspace& workspace) : FormSection(workspace, tr("PROGRAM")) {
    addWords("arguments", tr("Arguments"), tr("What main is given, separated by spaces. Quotes hold words together."),
             &UserProgram::arguments);

    input_->setObjectName("input");
    input_->setTabChangesFocus(true);
    input_->setPlaceholderText(tr("none"));
    addRow(tr("Input"), {input_}, tr("What it reads from its standard input."));
    connect(input_, &QPlainTextEdit::textChanged, this,
            [this] { change([this](UserProgram& program) { program.input = input_->toPlainText().toStdString(); }); });

    confined_->setObjectName("confined");
    confined_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    addRow({}, {confined_});
    confined_->setAccessibleName(confined_->text());
    connect(confined_, &QCheckBox::clicked, this,
            [this](bool isOn) { change([isOn](UserProgram& program) { program.confined = isOn; }); });
    addWide(rights_);

    fold_ = addFold(tr("How it is built"), tr("Hide how it is built"));
    addWords("macros", tr("Macros"), tr("Separated by spaces, as in N=64 TILE=16."), macrosOf, setMacros);
    addWords("headers", tr("Headers"), tr("Folders in which #include looks, separated by spaces, as nvcc's -I."),
             &UserProgram::includeFolders);
    addWords("libraries", tr("Libraries"), tr("As -l names them. NVIDIA's and the usual ones need no naming."),
             &UserProgram::libraries);
    addWide(complaint_);
  }

  bool statesProblem() const override { return true; }

  void refresh() override {
    setVisible(experiment().is<UserProgram>());
    if (!experiment().is<UserProgram>()) return;
    const UserProgram& program = experiment().program();
    for (const Row& row : rows_) {
      const Words words = row.read(program);
      row.field->display(toQt(joinCommand(words)));
      const bool isForBuilding = &row != &rows_.front();
      row.widget->setVisible(!isForBuilding || !words.empty() || row.field->hasFocus() ||
                             (unfolded() && program.executable.empty()));
    }
    fold_->setVisible(program.executable.empty());
    if (input_->toPlainText() != toQt(program.input)) {
      const QSignalBlocker quiet(input_);
      input_->setPlainText(toQt(program.input));
    }
    input_->setFixedHeight(static_cast<int>(3.4 * theme().line()));
    confined_->setChecked(program.confined);
    rights_->setText(program.confined ? tr("It has no network, and sees none of your files but its own.")
                                      : tr("It runs with your rights, in the current folder."));
  }

 private:
  using Read = std::function<Words(const UserProgram&)>;
  using Write = std::function<void(UserProgram&, const Words&)>;
  struct Row {
    QWidget* widget = nullptr;
    TextField* field = nullptr;
    Read read;
  };

  void change(const std::function<void(UserProgram&)>& edit) {
    if (experiment().is<UserProgram>()) workspace().edit([&](Experiment& edited) { edit(edited.program()); });
  }

  void addWords(const QString& name, const QString& label, const QString& help, Words UserProgram::* words) {
    addWords(name, label, help, words, [words](UserProgram& program, const Words& given) { program.*words = given; });
  }

  void addWords(const QString& name, const QString& label, const QString& help, Read read, const Write& write) {
    auto* field = new TextField(name, [=, this](const QString& typed) {
      try {
        const Words words = splitCommand(typed.toStdString());
        complaint_->hide();
        change([&](UserProgram& program) { write(program, words); });
      } catch (const Refusal& why) {
        placeNotice(*complaint_, name);
        complaint_->post(Look::Warning, toQt(why.message()));
      }
    });
    field->setPlaceholderText(tr("none"));
    rows_.push_back({addRow(label, {field}, help), field, std::move(read)});
  }

  std::vector<Row> rows_;
  QPlainTextEdit* input_ = new QPlainTextEdit;
  QCheckBox* confined_ = new QCheckBox(tr("Confined"));
  QLabel* rights_ = makeHint();
  QWidget* fold_ = nullptr;
  Notice* complaint_ = new Notice(Notice::Form::Box);
};

}  // namespace

FormSection* makeProgramSection(Workspace& workspace) { return new ProgramSection(workspace); }

}  // namespace warpglass::gui
