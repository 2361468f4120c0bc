// The kernel's text: an editor, with findings on their lines, counts beside them and PTX below.
#include <QAction>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QToolButton>

#include "editor/editor.h"
#include "editor/kernel_document.h"
#include "editor/kernel_figure.h"
#include "model/finding_words.h"
#include "view/view.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

void addNotes(std::vector<CodeEditor::Note>& notes, const Finding& finding) {
  const bool isError = finding.severity == Severity::Error;
  const QString words = tr("%1: %2").arg(titleOf(finding), toQt(finding.message));
  if (finding.line > 0 && finding.file.empty())
    notes.push_back({finding.line, isError, !isError && finding.kind != FindingKind::Compile, words});
  if (finding.otherLine > 0 && finding.otherLine != finding.line && finding.otherFile.empty() && finding.file.empty()) {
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
    editor_->onLineChosen = [&workspace](int line) {
      Selection selection = workspace.selection();
      selection.line = line;
      workspace.select(selection);
    };
    refreshOn({&Workspace::experimentChanged, &Workspace::previewChanged, &Workspace::resultChanged,
               &Workspace::selectionChanged});
    connect(reader_.get(), &SignatureReader::changed, this, &KernelView::invalidate);
    connect(&workspace, &Workspace::previewChanged, this, [this] { makeWayForHostCode(); });
  }

  // The editor may still signal while it is destroyed, which is after the document.
  ~KernelView() override { editor_->disconnect(); }

  Table table() const override { return tableOfKernel(*editor_, currentCounts()); }
  double figureHeight(double width) const override {
    return layOutKernelFigure(nullptr, {0, 0, width, 0}, *editor_, currentCounts());
  }
  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    layOutKernelFigure(&painter, rect, *editor_, currentCounts());
  }
  QString figureCaption() const override { return resultOfText() ? View::figureCaption() : QString(); }

 protected:
  void refresh() override {
    const std::string before = theme().presenting() ? editor_->bytes() : std::string();
    const bool hasText = document_.load();
    const bool isRefused = workspace().refusal() && !namesLibrary(workspace().experiment());
    setPlaceholder(hasText     ? QString()
                   : isRefused ? tr("The kernel's text appears once the form describes something that can run.")
                               : tr("A library does not publish its kernels' text. Choose another kernel in the form, "
                                    "or “New kernel” in the Kernel menu."));
    // On a projector the text gets all the room; the Kernel menu still has the commands.
    if (std::exchange(presenting_, theme().presenting()) != theme().presenting()) showCounts_->setChecked(!presenting_);
    for (QToolButton* button : buttons_) button->setVisible(!presenting_);
    state_->setVisible(!presenting_ || showCounts_->isChecked());
    state_->setText(document_.describe());
    state_->setMinimumHeight(static_cast<int>(CountColumns::heightOfHeadings()));
    revert_->setEnabled(document_.canRevert());
    if (presenting_ && editor_->bytes() != before) skipPreamble();
    editor_->setNotes(notes());
    editor_->selectLine(workspace().selection().line);

    const Result* result = workspace().result();
    const bool hasCounts = showCounts_->isChecked() && result && result->counters;
    margin_->setCounts(hasCounts ? CountColumns(result->counters->lines) : CountColumns(), resultOfText() != nullptr,
                       workspace().selection().line);
    if (resultOfText() && revealedRun_ != workspace().shown()->number) {
      revealedRun_ = workspace().shown()->number;
      const auto found = std::ranges::find_if(result->findings, [](const Finding& each) { return each.line > 0; });
      if (found != result->findings.end() && found->severity == Severity::Error) editor_->bringIntoView(found->line);
    }
    ptx_->setVisible(showPtx_->isChecked());
    if (showPtx_->isChecked()) showPtx();
  }

 private:
  /// Of a text that is too long for the screen, the comments and macros at its top are what a class needs least.
  void skipPreamble() {
    const std::string text = editor_->bytes();
    if (const std::size_t code = text.find("\n__"); code != std::string::npos && !text.starts_with("__")) {
      editor_->scrollTo(static_cast<int>(std::ranges::count(text.substr(0, code), '\n')) + 2);
    }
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
    addCommand(tr("Open a kernel…"), tr("Open"), Qt::CTRL | Qt::SHIFT | Qt::Key_O, [this] {
      const QString path =
          QFileDialog::getOpenFileName(this, tr("Open a kernel"), {}, tr("CUDA files (*.cu *.cuh);;All files (*)"));
      if (!path.isEmpty()) document_.open(path);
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
    grid->addWidget(margin_, 1, 1, 2, 1);
    grid->addWidget(ptx_, 3, 0, 1, 2);
    grid->setRowStretch(2, 1);
    setContent(content);
    setFocusProxy(editor_);
  }

  /// The shown run, if it ran the very text that the editor holds.
  const Result* resultOfText() const {
    const Result* result = workspace().result();
    return result && result->source && result->source->text == editor_->bytes() ? result : nullptr;
  }

  CountColumns currentCounts() const {
    const Result* result = resultOfText();
    return showCounts_->isChecked() && result && result->counters ? CountColumns(result->counters->lines)
                                                                  : CountColumns();
  }

  std::vector<CodeEditor::Note> notes() const {
    std::vector<CodeEditor::Note> notes;
    const bool isCompiled = reader_->isCurrent();
    if (isCompiled) {
      for (const Finding& message : reader_->signature().messages) addNotes(notes, message);
    }
    if (const Result* result = resultOfText()) {
      for (const Finding& finding : result->findings) {
        const bool isKnown = isCompiled && finding.kind == FindingKind::Compile;
        if (!isKnown && finding.launch == result->mainLaunch) addNotes(notes, finding);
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
  CountsMargin* margin_ = new CountsMargin(*editor_);
  Notice* notice_ = new Notice(Notice::Form::Box);
  QLabel* state_ = makeLabel({}, Look::Muted);
  QPlainTextEdit* ptx_ = new QPlainTextEdit;
  QAction *revert_ = nullptr, *showCounts_ = nullptr, *showPtx_ = nullptr;
  std::vector<QToolButton*> buttons_;
  bool presenting_ = false, wasLibrary_ = false, madeWay_ = false;
  int revealedRun_ = 0;  ///< Whose first error has been scrolled to.
  std::shared_ptr<SignatureReader> reader_;
  KernelDocument document_;
};

}  // namespace

View* makeKernelView(Workspace& workspace) { return new KernelView(workspace); }

}  // namespace warpglass::gui
