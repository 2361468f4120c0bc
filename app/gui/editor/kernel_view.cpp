// The text of a kernel or a program: an editor, with findings on their lines, counts beside them and PTX below.
#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>
#include <set>

#include "editor/editor.h"
#include "editor/kernel_document.h"
#include "editor/kernel_edits.h"
#include "editor/kernel_figure.h"
#include "editor/line_shares.h"
#include "model/finding_words.h"
#include "model/program_launch.h"
#include "view/view.h"
#include "warpglass/catalog.h"
#include "warpglass/program.h"

namespace warpglass::gui {
namespace {

/// Adds what a finding says of one file, which `isShown` knows by its name.
void addNotes(std::vector<CodeEditor::Note>& notes, const Finding& finding,
              const std::function<bool(const std::string&)>& isShown) {
  const bool isError = finding.severity == Severity::Error;
  const QString words = tr("%1: %2").arg(titleOf(finding), toQt(finding.message));
  if (finding.line > 0 && isShown(finding.file))
    notes.push_back({finding.line, isError, !isError && finding.kind != FindingKind::Compile, words});
  if (finding.otherLine <= 0 || !isShown(finding.otherFile)) return;
  if (!isShown(finding.file)) {
    notes.push_back({finding.otherLine, isError, true, words});
  } else if (finding.otherLine != finding.line) {
    notes.push_back({finding.otherLine, isError, true, tr("%1: see line %2.").arg(titleOf(finding)).arg(finding.line)});
  }
}

class KernelView final : public View {
 public:
  explicit KernelView(Workspace& workspace)
      : View(workspace, "kernel", tr("Kernel"), Pane::Source),
        reader_(SignatureReader::of(workspace)),
        document_(workspace, *reader_, *editor_, *notice_) {
    buildActions();
    buildContent();
    editor_->onLineChosen = [this](int line) { this->workspace().selectLine(ownName(), line); };
    other_->onLineChosen = [this](int line) { this->workspace().selectLine(otherName_, line); };
    connect(picker_, &QComboBox::activated, this,
            [this] { this->workspace().selectLine(picker_->currentData().toString().toStdString(), 0); });
    connect(&workspace, &Workspace::experimentChanged, this,
            [this] { setTitle(isProgram() ? tr("Source") : tr("Kernel")); });
    refreshOn({&Workspace::experimentChanged, &Workspace::previewChanged, &Workspace::resultChanged,
               &Workspace::selectionChanged, &Workspace::questionChanged});
    connect(&workspace, &Workspace::questionChanged, this,
            [this] { isAskedAnew_ = this->workspace().question().has_value(); });
    connect(reader_.get(), &SignatureReader::changed, this, &KernelView::invalidate);
    connect(&workspace, &Workspace::previewChanged, this, [this] { makeWayForHostCode(); });
  }

  // The editor may still signal while it is destroyed, which is after the document.
  ~KernelView() override {
    editor_->blockSignals(true);
    other_->blockSignals(true);
  }

  Table table() const override { return tableOfKernel(shownEditor(), currentCounts()); }
  double figureHeight(double width) const override {
    return layOutKernelFigure(nullptr, {0, 0, width, 0}, shownEditor(), currentCounts());
  }
  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    layOutKernelFigure(&painter, rect, shownEditor(), currentCounts());
  }
  QString figureCaption() const override { return resultOfText() ? View::figureCaption() : QString(); }

 protected:
  void refresh() override {
    const bool isBuiltIn = workspace().experiment().is<BuiltIn>();
    const std::string before = theme().presenting() || isBuiltIn ? editor_->bytes() : std::string();
    turnToFirstError();
    document_.turnTo(workspace().selection().file);
    const bool hasText = document_.load();
    showOtherFile();
    const bool isRefused = workspace().refusal() && !namesLibrary(workspace().experiment());
    setPlaceholder(hasText || !otherName_.empty() ? QString()
                   : isProgram() ? tr("This program is built already. Its sources appear once it has run.")
                   : isRefused   ? tr("The kernel's text appears once the form describes something that can run.")
                               : tr("A library does not publish its kernels' text. Choose another kernel in the form, "
                                    "or “New kernel” in the Kernel menu."));
    // On a projector the text gets all the room; the Kernel menu still has the commands.
    if (std::exchange(presenting_, theme().presenting()) != theme().presenting()) showCounts_->setChecked(!presenting_);
    for (QToolButton* button : buttons_)
      button->setVisible(!presenting_ && !(isProgram() && button->defaultAction() == showPtx_));
    listFiles();
    state_->setVisible(!presenting_ || showCounts_->isChecked());
    state_->setText(otherName_.empty() ? document_.describe() : tr("%1, read only").arg(toQt(otherName_)));
    state_->setMinimumHeight(static_cast<int>(CountColumns::heightOfHeadings()));
    revert_->setEnabled(document_.canRevert());
    if (std::exchange(isAskedAnew_, false) || ((presenting_ || isBuiltIn) && editor_->bytes() != before))
      skipPreamble();
    editor_->hideComments(isBuiltIn && workspace().question());
    const Selection& selection = workspace().selection();
    const int line = isShown(selection.file) ? selection.line : 0;
    shownEditor().setNotes(notes());
    if (!editor_->scrollToWords(workspace().question().value_or(""))) shownEditor().selectLine(line);

    if (showCounts_->isChecked()) shares_.follow();
    margin_->setCounts(countsOf(workspace().result()), resultOfText() != nullptr, line);
    if (const Result* result = resultOfText(); result && revealedRun_ != workspace().shown()->key) {
      revealedRun_ = workspace().shown()->key;
      const auto found = std::ranges::find_if(
          result->findings, [this](const Finding& each) { return each.line > 0 && isShown(each.file); });
      if (found != result->findings.end() && found->severity == Severity::Error)
        shownEditor().bringIntoView(found->line);
    }
    ptx_->setVisible(showPtx_->isChecked() && !isProgram() && otherName_.empty());
    if (!ptx_->isHidden()) showPtx();
  }

 private:
  bool isProgram() const { return workspace().experiment().is<UserProgram>(); }
  /// What findings call the text that can be edited.
  std::string ownName() const { return isProgram() ? document_.fileName() : std::string(); }
  bool isOwn(const std::string& file) const { return file == document_.fileName() || file == ownName(); }
  bool isShown(const std::string& file) const { return otherName_.empty() ? isOwn(file) : file == otherName_; }
  CodeEditor& shownEditor() const { return otherName_.empty() ? *editor_ : *other_; }

  /// A file that the experiment does not hold, such as a header on disk, if the shown run speaks of it.
  std::optional<std::string> otherText(const std::string& file) const {
    const Result* result = workspace().result();
    if (!result || file.empty() || isOwn(file)) return std::nullopt;
    if (const std::string* text = textIn(*result, file)) return *text;
    const auto namesIt = [&](const Finding& finding) { return finding.file == file || finding.otherFile == file; };
    return workspace().mayRunResult() && std::ranges::any_of(result->findings, namesIt) ? textOnDisk(file)
                                                                                        : std::nullopt;
  }

  void showOtherFile() {
    std::string file = workspace().selection().file;
    // A program that was built elsewhere has only such files.
    const Result* result = workspace().result();
    const bool hasNoText = isProgram() && workspace().experiment().program().files.empty();
    if (file.empty() && hasNoText && result && result->program && !result->program->files.empty())
      file = result->program->files.front().name;
    const std::optional<std::string> text = otherText(file);
    otherName_ = text ? file : std::string();
    if (text && *text != other_->bytes()) {
      other_->setReadOnly(false);
      other_->replaceBytes(*text, false);
      other_->setReadOnly(true);
    }
    editor_->setVisible(!text);
    margin_->setVisible(!text);
    other_->setVisible(text.has_value());
  }

  void turnToFirstError() {
    const RunRecord* shown = workspace().shown();
    if (!shown || std::exchange(turnedRun_, shown->key) == shown->key || shown->result->findings.empty()) return;
    const Finding& first = shown->result->findings.front();
    const bool isElsewhere = !first.file.empty() && !isOwn(first.file);
    if (first.severity == Severity::Error && first.line > 0 && isElsewhere)
      workspace().selectLine(first.file, first.line);
  }

  void listFiles() {
    std::set<std::string> names;
    const auto add = [&](const std::string& name) {
      if (!name.empty() && !isOwn(name)) names.insert(name);
    };
    if (!isProgram() || !ownName().empty()) names.insert(ownName());
    if (isProgram()) {
      for (const SourceFile& file : workspace().experiment().program().files) add(file.name);
    }
    if (const Result* result = workspace().resultIsCurrent() ? workspace().result() : nullptr) {
      for (const Finding& finding : result->findings) add(finding.file);
      if (result->program) {
        for (const SourceFile& file : result->program->files) add(file.name);
      }
    }
    add(otherName_);
    picker_->clear();
    for (const std::string& name : names)
      picker_->addItem(name.empty() ? kernelName(workspace().experiment()) : toQt(name).section('/', -1), toQt(name));
    picker_->setCurrentIndex(picker_->findData(toQt(otherName_.empty() ? ownName() : otherName_)));
    picker_->setVisible(names.size() > 1);
  }

  /// The comments and macros at a text's top are what a reader needs least, and of a long text its helpers too.
  void skipPreamble() {
    constexpr int kLinesOfSlide = 24;
    const std::string text = '\n' + editor_->bytes();
    const auto lineOf = [&](const char* start) {
      const std::size_t found = text.find(start);
      return found == std::string::npos ? 1 : static_cast<int>(std::ranges::count(text.substr(0, found), '\n')) + 1;
    };
    const int first = lineOf("\n__");
    const bool isLong = workspace().experiment().is<BuiltIn>() && editor_->lines() - first > kLinesOfSlide;
    editor_->scrollTo(isLong ? std::max(first, lineOf("\n__global__")) : first);
  }

  /// A library has no text to show, but the call to it has.
  void makeWayForHostCode() {
    const Preview* preview = workspace().preview();
    if (!preview || theme().presenting()) return;
    const bool library = namesLibrary(preview->experiment);
    if (std::exchange(wasLibrary_, library) == library) return;
    if (library) madeWay_ = !isHidden();
    if (madeWay_) workspace().reveal(library ? "host-code" : name());
  }

  QAction* addCommand(const QString& entry, const QString& button, const QKeySequence& keys,
                      const std::function<void()>& command) {
    QAction* action = addAction(entry, keys);
    connect(action, &QAction::triggered, this, [this, command] {
      workspace().reveal(name());
      command();
      invalidate();
    });
    if (button.isEmpty()) return action;
    action->setIconText(button);
    action->setToolTip(entry);
    QToolButton* control = buttons_.emplace_back(new QToolButton);
    control->setDefaultAction(action);
    addControl(control);
    return action;
  }

  void buildActions() {
    addCommand(tr("New kernel"), tr("New"), Qt::CTRL | Qt::SHIFT | Qt::Key_N, [this] {
      document_.startNew();
      editor_->setFocus();
    });
    addCommand(tr("Open a kernel or a program…"), tr("Open"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] {
      const QStringList paths =
          QFileDialog::getOpenFileNames(this, tr("Open a kernel, or a program's files"), {},
                                        tr("Source files (*.cu *.cuh *.cpp *.cc *.c *.h);;All files (*)"));
      if (!paths.isEmpty()) document_.open(paths);
    });
    addCommand(tr("Save the kernel"), tr("Save"), {}, [this] { document_.save(); });
    addCommand(tr("Save the kernel as…"), {}, {}, [this] { document_.saveAs(); });
    revert_ = addCommand(tr("Revert to the saved or built-in text"), tr("Revert"), {}, [this] { document_.revert(); });
    showCounts_ = addCommand(tr("Counts beside each line"), tr("Counts"), {}, [] {});
    showPtx_ = addCommand(tr("PTX of the selected line"), tr("PTX"), {},
                          [this] { reader_->readBuiltIns(showPtx_->isChecked()); });
    showCounts_->setCheckable(true);
    showCounts_->setChecked(true);
    showPtx_->setCheckable(true);
  }

  void buildContent() {
    editor_->setObjectName("editor");
    editor_->setAccessibleName(tr("The kernel's text"));
    other_->setObjectName("otherFile");
    other_->setAccessibleName(tr("Another file's text"));
    other_->setReadOnly(true);
    other_->hide();
    picker_->setObjectName("file");
    picker_->setAccessibleName(tr("File"));
    picker_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    picker_->hide();
    addControl(picker_);
    state_->setContentsMargins(10, 0, 4, 0);
    state_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    ptx_->setObjectName("ptx");
    ptx_->setAccessibleName(showPtx_->text());
    ptx_->setReadOnly(true);
    ptx_->setLineWrapMode(QPlainTextEdit::NoWrap);
    ptx_->setMinimumHeight(1);
    setLook(ptx_, Look::Code);
    ptx_->viewport()->setBackgroundRole(QPalette::AlternateBase);

    auto* content = new QWidget;
    auto* grid = new QGridLayout(content);
    grid->setContentsMargins(2, 2, 2, 4);
    grid->setSpacing(0);
    grid->addWidget(notice_, 0, 0, 1, 2);
    grid->addWidget(state_, 1, 0);
    grid->addWidget(editor_, 2, 0);
    grid->addWidget(other_, 2, 0);
    grid->addWidget(margin_, 1, 1, 2, 1);
    grid->addWidget(ptx_, 3, 0, 1, 2);
    grid->setRowStretch(2, 1);
    setContent(content);
    setFocusProxy(editor_);
  }

  /// The shown run, if it ran the very text that the editor holds.
  const Result* resultOfText() const {
    const Result* result = workspace().result();
    if (!result || !otherName_.empty()) return result;
    const std::string* text = textIn(*result, ownName());
    return text && *text == editor_->bytes() ? result : nullptr;
  }

  CountColumns countsOf(const Result* result) const {
    if (!showCounts_->isChecked() || !result) return {};
    std::vector<LineCounts> lines = result->counters ? result->counters->lines : std::vector<LineCounts>();
    std::erase_if(lines, [this](const LineCounts& line) { return !isShown(line.file); });
    return {std::move(lines), isShown(kernelFileOf(workspace())) ? shares_.lines() : std::nullopt};
  }
  CountColumns currentCounts() const { return countsOf(resultOfText()); }

  std::vector<CodeEditor::Note> notes() const {
    std::vector<CodeEditor::Note> notes;
    const auto isInSight = [this](const std::string& file) { return isShown(file); };
    const bool isCompiled = reader_->isCurrent();
    if (isCompiled) {
      for (const Finding& message : reader_->signature().messages) addNotes(notes, message, isInSight);
    }
    if (const Result* result = resultOfText()) {
      for (const Finding& finding : result->findings) {
        const bool isKnown = isCompiled && finding.kind == FindingKind::Compile;
        const bool isOfText = finding.launch == result->mainLaunch || !result->experiment.is<BuiltIn>();
        if (!isKnown && isOfText) addNotes(notes, finding, isInSight);
      }
    }
    return notes;
  }

  void showPtx() {
    const int line = workspace().selection().line;
    const std::vector<PtxOfLine>& lines = reader_->signature().ptx;
    const auto found = std::ranges::find(lines, line, &PtxOfLine::line);
    QString heading = tr("Line %1 left no instructions of its own.").arg(line), instructions;
    if (!workspace().mayRunExperiment()) {
      heading = tr("This text is from a file. Run compiles it.");
    } else if (!reader_->isCurrent()) {
      heading = tr("Compiling…");
    } else if (lines.empty()) {
      heading = tr("There is no PTX until the text compiles.");
    } else if (line == 0) {
      heading = tr("Select a line to see its PTX.");
    } else if (found != lines.end()) {
      heading = tr("PTX of line %1, optimised").arg(line);
      instructions = toQt(found->instructions).trimmed();
    }
    ptx_->setPlainText("// " + heading + '\n' + instructions);
    ptx_->setFixedHeight(std::min(static_cast<int>(6 * theme().line(Type::Code)), height() / 3));
  }

  CodeEditor* editor_ = new CodeEditor;
  CodeEditor* other_ = new CodeEditor;
  std::string otherName_;  ///< Empty while the editor is shown.
  QComboBox* picker_ = new QComboBox;
  CountsMargin* margin_ = new CountsMargin(*editor_);
  Notice* notice_ = new Notice(Notice::Form::Box);
  QLabel* state_ = makeLabel({}, Look::Muted);
  QPlainTextEdit* ptx_ = new QPlainTextEdit;
  QAction *revert_ = nullptr, *showCounts_ = nullptr, *showPtx_ = nullptr;
  std::vector<QToolButton*> buttons_;
  bool presenting_ = false, wasLibrary_ = false, madeWay_ = false, isAskedAnew_ = false;
  EntryKey turnedRun_ = 0, revealedRun_ = 0;  ///< Whose first error has been turned to, and scrolled to.
  std::shared_ptr<SignatureReader> reader_;
  KernelDocument document_;
  LineShares shares_{workspace(), [this] { invalidate(); }};
};

}  // namespace

View* makeKernelView(Workspace& workspace) { return new KernelView(workspace); }

}  // namespace warpglass::gui
