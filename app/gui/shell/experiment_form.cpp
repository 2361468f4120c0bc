#include "shell/experiment_form.h"

#include <QBoxLayout>
#include <algorithm>

#include "view/form_section.h"
#include "view/notice.h"

namespace warpglass::gui {
namespace {

/// The experiment with the field that is to blame back at its default.
Experiment withDefaultFor(Experiment experiment, const Culprit& culprit) {
  switch (culprit.kind) {
    case Culprit::Named:
      experiment.parameters.erase(culprit.name);
      experiment.inputs.erase(culprit.name);
      break;
    case Culprit::Implementation: experiment.implementation.clear(); break;
    case Culprit::Grid: experiment.grid.reset(); break;
    case Culprit::Block: experiment.block.reset(); break;
    case Culprit::Shared: experiment.sharedBytes.reset(); break;
    case Culprit::Samples: experiment.samples.reset(); break;
    case Culprit::Warmup: experiment.warmup.reset(); break;
    case Culprit::Device: experiment.device = {}; break;
    default: break;
  }
  return experiment;
}

/// The widgets that Tab can reach, as they lie.
void collectFields(const QLayout& layout, std::vector<QWidget*>& fields) {
  for (int i = 0; i < layout.count(); ++i) {
    QWidget* widget = layout.itemAt(i)->widget();
    if (widget && (widget->focusPolicy() & Qt::TabFocus)) {
      fields.push_back(widget);
    } else if (const QLayout* inner = widget ? widget->layout() : layout.itemAt(i)->layout()) {
      collectFields(*inner, fields);
    }
  }
}

}  // namespace

ExperimentForm::ExperimentForm(Workspace& workspace, std::vector<FormSection*> sections)
    : workspace_(workspace), sections_(std::move(sections)), refusal_(new Notice(Notice::Form::Box)) {
  setObjectName("form");
  setFocusPolicy(Qt::NoFocus);
  refusal_->setObjectName("refusal");
  auto* content = new QWidget;
  auto* column = new QVBoxLayout(content);
  column->setContentsMargins(11, 8, 9, 6);
  column->setSpacing(10);
  for (FormSection* section : sections_) column->addWidget(section);
  column->addStretch();
  content->setMinimumWidth(1);  // It takes the column's width, whatever its longest line is.
  setWidget(content);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setMinimumWidth(200);
  sections_.front()->placeNotice(*refusal_, {});
  connect(&workspace, &Workspace::experimentChanged, this, &ExperimentForm::refresh);
  connect(&workspace, &Workspace::previewChanged, this, &ExperimentForm::refresh);
  refresh();
}

void ExperimentForm::refresh() {
  for (FormSection* section : sections_) section->refresh();
  if (!workspace_.previewIsCurrent()) return;
  explainRefusal();
  orderTabs();
}

void ExperimentForm::explainRefusal() {
  const Refusal* why = workspace_.refusal();
  // A lost link is no fault of the form's, nor is a system that cannot confine.
  if (!why || why->culprit() == Culprit::Link || why->culprit() == Culprit::Confinement) return refusal_->hide();
  const auto hasField = [&](FormSection* section) {
    return section->placeNotice(*refusal_, toQt(why->culprit().spelling()));
  };
  if (std::ranges::none_of(sections_, hasField)) {
    const auto last = std::find_if(sections_.rbegin(), sections_.rend(), [](const FormSection* section) {
      return section->statesProblem() && !section->isHidden();
    });
    (last == sections_.rend() ? sections_.front() : *last)->placeNotice(*refusal_, {});
  }

  std::vector<Notice::Offer> offers;
  if (withDefaultFor(workspace_.experiment(), why->culprit()) != workspace_.experiment()) {
    offers.push_back({tr("Use the default"), [this, culprit = why->culprit()] {
                        workspace_.setExperiment(withDefaultFor(workspace_.experiment(), culprit));
                      }});
  }
  refusal_->post(Look::Bad, toQt(why->message()), offers);
}

void ExperimentForm::orderTabs() {
  std::vector<QWidget*> fields;
  collectFields(*widget()->layout(), fields);
  for (std::size_t i = 1; i < fields.size(); ++i) setTabOrder(fields[i - 1], fields[i]);
}

}  // namespace warpglass::gui
