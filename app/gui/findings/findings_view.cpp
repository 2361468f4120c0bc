// What the inspection found, what the kernel printed, and its counters.
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>
#include <algorithm>

#include "findings/extension.h"
#include "findings/findings_report.h"
#include "model/program_launch.h"
#include "view/style_sheet.h"
#include "view/view.h"

namespace warpglass::gui {
namespace {

class FindingsView final : public View {
 public:
  explicit FindingsView(Workspace& workspace) : View(workspace, "findings", tr("Findings"), Pane::Source) {
    buildReport();
    insist_->setObjectName("insist");
    insist_->setToolTip(tr("If it does hang, Stop or the timeout ends it."));
    connect(insist_, &QPushButton::clicked, this, [&workspace] {
      workspace.edit([](Experiment& experiment) { experiment.kernel().insist = true; });
      workspace.run();
    });
    printed_->setObjectName("printed");
    printed_->setAccessibleName(printedHeading_->text());
    printed_->setReadOnly(true);
    setLook(printed_, Look::Code);
    printedHeading_->setContentsMargins(8, 4, 0, 0);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(2, 2, 2, 4);
    layout->setSpacing(2);
    layout->addWidget(insist_, 0, Qt::AlignHCenter);
    layout->addWidget(printedHeading_);
    layout->addWidget(printed_, 1);
    layout->addWidget(scroller_, 1);
    setContent(content);

    refreshOn({&Workspace::resultChanged, &Workspace::experimentChanged});
    connect(&workspace, &Workspace::resultChanged, this, [this] { takeResult(); });
    takeResult();
  }

  Table table() const override {
    Table table{
        {"kind", "severity", "line", "other_line", "repeats", "buffer", "message", "remedy", "file", "other_file"}};
    if (!result_) return table;
    const auto lineCell = [](int line) { return line > 0 ? Table::Cell(std::int64_t{line}) : QString(); };
    for (const Finding& finding : result_->findings) {
      table.rows.push_back({toQt(nameOf(finding.kind)), toQt(nameOf(finding.severity)), lineCell(finding.line),
                            lineCell(finding.otherLine), finding.count, toQt(finding.buffer), toQt(finding.message),
                            toQt(finding.remedy), toQt(finding.file), toQt(finding.otherFile)});
    }
    return table;
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    if (result_) layOutFindings(&painter, rect, *result_, -1, true);
  }

  double figureHeight(double width) const override {
    return result_ ? layOutFindings(nullptr, {0, 0, width, 0}, *result_, -1, true).height : 0;
  }

 protected:
  void refresh() override {
    if (!resultOrPlaceholder()) return;
    insist_->setVisible(result_->heldBack && workspace().resultIsCurrent() && result_->experiment.is<UserKernel>());
    printedHeading_->setVisible(!result_->printed.empty());
    printed_->setVisible(!result_->printed.empty());
    if (std::exchange(printedIsStale_, false)) printed_->setPlainText(toQt(result_->printed));
    fitReport();
  }

  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Resize) fitReport();
    return false;
  }

 private:
  void buildReport() {
    report_->setObjectName("report");
    report_->setAccessibleName(title());
    report_->setFocusPolicy(Qt::StrongFocus);
    report_->installEventFilter(this);
    report_->onClick = [this](const QPointF& point) {
      const auto card = std::ranges::find_if(cards_, [&](const QRectF& each) { return each.contains(point); });
      if (card == cards_.end()) return;
      const bool isSecondClick = card - cards_.begin() == chosen_;
      choose(static_cast<int>(card - cards_.begin()));
      if (isSecondClick) showSource();
    };
    report_->onKey = [this](int key) {
      if (cards_.empty() || (key != Qt::Key_Up && key != Qt::Key_Down && key != Qt::Key_Return)) return false;
      choose(std::clamp<int>(chosen_ + (key == Qt::Key_Down) - (key == Qt::Key_Up), 0,
                             static_cast<int>(cards_.size()) - 1));
      if (key == Qt::Key_Return) showSource();
      return true;
    };
    scroller_->setWidget(report_);
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
  }

  void takeResult() {
    result_ = workspace().shown() ? workspace().shown()->result : nullptr;
    cards_.clear();
    chosen_ = -1;
    printedIsStale_ = true;
    setBadge(result_ && !result_->findings.empty() ? QString::number(result_->findings.size()) : QString());
  }

  void fitReport() {
    if (!result_) return;
    const FindingsLayout layout = layOutFindings(nullptr, report_->paintedRect(), *result_, chosen_, false);
    cards_ = layout.cards;
    report_->setMinimumHeight(static_cast<int>(layout.height + report_->height() - report_->paintedRect().height()));
    report_->setToolTip(cards_.empty() ? QString() : tr("Click a finding to select it, and again to see its line."));
    report_->update();
  }

  void choose(int index) {
    chosen_ = index;
    const QRect card = cards_[index].toRect();
    scroller_->ensureVisible(card.x(), card.center().y(), 0, card.height() / 2 + 4);
    report_->update();
    selectFinding(workspace(), result_->findings[index]);
  }

  void showSource() {
    if (workspace().selection().line > 0) workspace().reveal("kernel");
  }

  std::shared_ptr<const Result> result_;
  std::vector<QRectF> cards_;
  int chosen_ = -1;
  bool printedIsStale_ = true;
  QPushButton* insist_ = new QPushButton(tr("Run on the GPU anyway"));
  QScrollArea* scroller_ = new QScrollArea;
  Picture* report_ = new Picture([this](QPainter& painter, const QRectF& rect) {
    if (result_) layOutFindings(&painter, rect, *result_, chosen_, false);
  });
  QLabel* printedHeading_ = makeLabel(tr("Printed by the kernel"), Look::Strong);
  QPlainTextEdit* printed_ = new QPlainTextEdit;
};

}  // namespace

std::unique_ptr<Extension> makeFindingsExtension() { return extensionOf({.views = {makeView<FindingsView>}}); }

}  // namespace warpglass::gui
