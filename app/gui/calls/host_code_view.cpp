#include <QApplication>
#include <QClipboard>
#include <QLabel>
#include <QPushButton>

#include "calls/call_views.h"
#include "view/code_editor.h"
#include "view/explorable.h"
#include "view/save_dialog.h"
#include "view/style_sheet.h"
#include "view/view.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"

namespace warpglass::gui {
namespace {

class HostCodeView final : public View, public Excerpting {
 public:
  explicit HostCodeView(Workspace& workspace) : View(workspace, "host-code", tr("Host code"), Pane::Source) {
    showOnlyFor(Audience::Kernels);
    addButton(tr("Copy"), &HostCodeView::copy);
    addButton(tr("Save…"), &HostCodeView::save);
    addControl(status_);
    status_->setWordWrap(true);
    text_->setReadOnly(true);
    text_->onSave = [this] { save(); };
    text_->setAccessibleName(title());
    setContent(text_);
    refreshOn({&Workspace::previewChanged, &Workspace::questionChanged});
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    paintCode(painter, rect, program_);
  }
  double figureHeight(double width) const override { return heightOfCode(program_, width); }
  QString figureCaption() const override { return problem_; }
  int openingLine() const override { return workLine_; }
  Table table() const override { return tableOfCode(program_); }

 protected:
  void refresh() override {
    const Experiment& experiment = workspace().experiment();
    if (experiment.is<UserProgram>()) {
      writer_.cancel();
      return present({}, tr("A whole program has its own host code."));
    }
    if (experiment.is<UserKernel>() && !workspace().mayRunExperiment()) {
      writer_.cancel();
      return present({}, tr("This kernel came from a file. Press Run to compile it and see its host program."));
    }
    const Preview* preview = workspace().preview();
    problem_ = problemText(preview ? preview->experiment : experiment);
    writer_.ask(
        WriteHostProgram{experiment}, [this](const HostProgram& program) { present(program, {}); },
        [this](const Refusal& why) { present({}, toQt(why.message())); });
  }

 private:
  void addButton(const QString& label, void (HostCodeView::*action)()) {
    auto* button = new QPushButton(label);
    connect(button, &QPushButton::clicked, this, action);
    addControl(button);
  }

  void present(const HostProgram& written, const QString& whyNone) {
    const QString program = toQt(written.text);
    setPlaceholder(whyNone);
    const std::string topic = workspace().question().value_or("");
    const bool isSameTopic = std::exchange(topic_, topic) == topic;
    if (std::exchange(program_, program) == program && isSameTopic) return;
    status_->clear();
    workLine_ = written.workLine;
    text_->setText(program);
    text_->selectLine(0);
    // Otherwise the launch or the call, which a hundred lines of preparation would hide.
    if (!text_->scrollToWords(topic)) text_->scrollTo(written.workLine);
  }

  void copy() {
    QApplication::clipboard()->setText(program_);
    status_->setText(tr("Copied."));
  }

  void save() {
    // The name that the program's own first lines use.
    const std::string& operation = workspace().experiment().operation;
    const QString fileName = toQt(operation.empty() ? "kernel.cu" : operation + ".cu");
    askWhereToSave(this, tr("Save the host program"), fileName, inputFilesOf(workspace().experiment()),
                   [this](const QString& path) {
                     const auto write = [file = path.toStdString(), program = program_.toStdString()](Engine&,
                                                                                                      const Context&) {
                       writeFile(file, {program});
                       return true;
                     };
                     saver_.work(
                         write, [this](bool) { status_->setText(tr("Saved.")); },
                         [this](const Refusal& why) { status_->setText(toQt(why.message())); });
                   });
  }

  QString program_, problem_;
  int workLine_ = 0;
  std::string topic_;
  Asker writer_{workspace().link()}, saver_{workspace().link()};
  QLabel* status_ = makeLabel({}, Look::Muted);
  CodeEditor* text_ = new CodeEditor;
};

}  // namespace

View* makeHostCodeView(Workspace& workspace) { return new HostCodeView(workspace); }

}  // namespace warpglass::gui
