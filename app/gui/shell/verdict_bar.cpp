#include "shell/verdict_bar.h"

#include <QGridLayout>
#include <QLabel>

#include "model/estimate_words.h"
#include "model/words.h"
#include "model/workspace.h"
#include "view/standing.h"
#include "view/style_sheet.h"
#include "view/theme.h"

namespace warpglass::gui {
namespace {

QString measuredText(const Result& result) {
  if (!result.device.isGpu() || result.timing.samplesUs.empty()) return {};
  const QString median = durationText(result.timing.medianUs());
  return result.estimate ? tr("measured %1").arg(median) : median;
}

QString launchAndTime(const Result& result) {
  if (result.program) return kernelName(result.experiment).left(32) + "   " + launchesText(*result.program);
  QStringList parts;
  const LaunchInfo* launch = result.launch();
  const QString shape = launch && !launch->fromLibrary ? toQt(formatLaunch(launch->shape)) : QString();
  // Large type leaves no room for both.
  parts << (theme().presenting() && !shape.isEmpty() ? shape : kernelName(result.experiment).left(32) + shape);
  return (parts << measuredText(result)).join("   ").trimmed();
}

QStringList notesOn(const RunRecord& record) {
  const Result& result = *record.result;
  QStringList notes;
  // The history has all of them.
  constexpr qsizetype kMostRemarked = 240;
  QStringList remarks{toQt(record.remarks.name), toQt(record.remarks.notes)};
  remarks.removeAll(QString());
  const QString remarked = remarks.join(": ").simplified();
  if (!remarked.isEmpty()) notes << "“" + remarked.left(kMostRemarked) + (remarked.size() > kMostRemarked ? "…”" : "”");
  if (record.origin == RunRecord::Origin::Recorded) {
    notes << tr("This run was recorded on %1, not made on this computer.").arg(toQt(result.device.name));
  } else if (record.origin == RunRecord::Origin::Opened) {
    notes << (result.device.isGpu()
                  ? tr("This run is from a notebook, and was made on %1.").arg(toQt(result.device.name))
                  : tr("This run is from a notebook, and was made on the simulator."));
  }
  for (const Text& note : result.notes) notes << toQt(note);
  return notes;
}

}  // namespace

VerdictBar::VerdictBar(Workspace& workspace)
    : workspace_(workspace),
      verdict_(makeLabel({}, Look::Heading)),
      notes_(makeLabel()),
      aside_(makeLabel()),
      estimate_(makeLabel({}, Look::Estimate)) {
  setObjectName("verdictBar");
  verdict_->setObjectName("verdict");
  aside_->setObjectName("verdictAside");
  estimate_->setObjectName("verdictEstimate");
  for (QLabel* label : {verdict_, notes_}) {
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  auto* layout = new QGridLayout(this);
  layout->setContentsMargins(14, 9, 14, 9);
  layout->setHorizontalSpacing(14);
  layout->setVerticalSpacing(2);
  layout->addWidget(verdict_, 0, 0);
  layout->addWidget(aside_, 0, 1);
  layout->addWidget(estimate_, 0, 2, Qt::AlignVCenter);
  layout->addWidget(notes_, 1, 0, 1, 3);
  layout->setColumnStretch(0, 1);
  for (const auto change : {&Workspace::resultChanged, &Workspace::experimentChanged, &Workspace::historyChanged,
                            &Workspace::activityChanged}) {
    connect(&workspace, change, this, &VerdictBar::refresh);
  }
  connect(&themeSignals(), &ThemeSignals::changed, this, &VerdictBar::refresh);
  refresh();
}

void VerdictBar::refresh() {
  setLook(verdict_, theme().presenting() ? Look::Strong : Look::Heading);
  const RunRecord* shown = workspace_.shown();
  const bool running = workspace_.activity() == Workspace::Activity::Running;
  const QStringList notes = shown ? notesOn(*shown) : QStringList();
  notes_->setText(notes.join(' '));
  notes_->setVisible(!notes.isEmpty());
  setVisible(shown || running || !theme().presenting());
  if (!shown || !shown->result->estimate) estimate_->hide();
  if (!shown) {
    setLook(this, Look::Card);
    const QString next = workspace_.experiment().is<BuiltIn>() ? tr("Choose an experiment, and press Run.")
                                                               : tr("This code has not run yet.");
    verdict_->setText(running ? tr("Running…") : next);
    aside_->clear();
    return;
  }
  const Result& result = *shown->result;
  const Standing standing = standingOf(result);
  verdict_->setText((standing.mark + ' ' + toQt(result.summary)).trimmed());
  const bool current = workspace_.resultIsCurrent();
  setLook(this, current ? standing.look : Look::Card);
  setLook(aside_, current && !theme().presenting() ? Look::Code : Look::Muted);
  aside_->setText(current   ? launchAndTime(result)
                  : running ? tr("From the run before")
                            : tr("From before your changes"));
  if (!result.estimate) return;
  const Estimate& estimate = *result.estimate;
  estimate_->setText(estimate.calibrated ? estimateText(estimate)
                                         : tr("%1, not calibrated").arg(estimateText(estimate)));
  estimate_->setToolTip(
      plainToolTip(QStringList{estimateHeading(estimate), toQt(estimate.cause), toQt(estimate.remedy)}.join('\n')));
  // The launch, which the form has too, gives way before the verdict wraps.
  const double needed =
      theme().widthOf(verdict_->text(), Type::Heading) + aside_->sizeHint().width() + estimate_->sizeHint().width();
  if (current && needed + theme().px(60) > width()) aside_->setText(measuredText(result));
  // On a slide the estimate does too.
  const double verdict = theme().widthOf(verdict_->text(), Type::Strong) + aside_->sizeHint().width();
  const bool crowds = verdict + estimate_->sizeHint().width() + theme().px(44) > width();
  estimate_->setVisible(current && !(theme().presenting() && crowds));
}

}  // namespace warpglass::gui
