#include "teaching/step_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <algorithm>

#include "shell/desk.h"
#include "shell/main_window.h"
#include "view/style_sheet.h"

namespace warpglass::gui {

StepDialog::StepDialog(MainWindow& window, const QString& path, Added onAdded)
    : QDialog(&window),
      window_(window),
      onAdded_(std::move(onAdded)),
      file_(new QLineEdit(path)),
      title_(new QLineEdit),
      setting_(new QLineEdit),
      picture_(new QLineEdit),
      question_(new QLineEdit),
      answer_(new QLineEdit),
      views_{new QComboBox, new QComboBox},
      refusal_(makeLabel({}, Look::Bad)) {
  setObjectName("stepDialog");
  setWindowTitle(tr("Add what I see as a step"));
  setAttribute(Qt::WA_DeleteOnClose);
  if (path.isEmpty()) file_->setText(QDir().absoluteFilePath(tr("Untitled") + toQt(lessons::kLessonExtension)));
  offerViews();

  auto* form = new QFormLayout(this);
  const auto addRow = [form](const QString& label, QWidget* field, QWidget* beside = nullptr) {
    field->setAccessibleName(label);
    auto* row = new QHBoxLayout;
    row->addWidget(field, 1);
    if (beside) row->addWidget(beside, qobject_cast<QComboBox*>(beside) ? 1 : 0);
    form->addRow(label, row);
  };
  const auto chooser = [this](void (StepDialog::*choose)()) {
    auto* button = new QPushButton(tr("Choose…"));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, choose);
    return button;
  };
  addRow(tr("Step's title"), title_);
  addRow(tr("Introduction"), setting_);
  addRow(tr("Picture"), picture_, chooser(&StepDialog::choosePicture));
  addRow(tr("Question"), question_);
  addRow(tr("Answer"), answer_);
  addRow(tr("Views"), views_[0], views_[1]);
  views_[1]->setAccessibleName(tr("Second view"));
  addRow(tr("Lesson's file"), file_, chooser(&StepDialog::chooseFile));
  form->addRow(QString(), makeLabel(tr("The step goes at its end. A new name starts a new lesson."), Look::Muted));
  refusal_->setWordWrap(true);
  form->addRow(refusal_);
  refusal_->hide();
  auto* buttons = new QDialogButtonBox;
  QPushButton* add = buttons->addButton(tr("Add the step"), QDialogButtonBox::AcceptRole);
  buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole);
  form->addRow(buttons);
  add->setDefault(true);
  setLook(add, Look::Primary);
  setMinimumWidth(static_cast<int>(theme().px(640)));

  connect(buttons, &QDialogButtonBox::accepted, this, &StepDialog::accept);
  connect(buttons, &QDialogButtonBox::rejected, this, &StepDialog::reject);
}

/// Of four panes, it starts with the first and the one in use, as a presentation does.
void StepDialog::offerViews() {
  const Desk& desk = window_.desk();
  const std::vector<View*> visible = desk.visibleViews();
  std::vector<View*> shown = visible;
  if (shown.size() > 2 && desk.active() != shown[0]) shown[1] = desk.active();
  for (std::size_t index = 0; index < views_.size(); ++index) {
    QComboBox& list = *views_[index];
    list.addItem(tr("No view"), QString());
    for (const View* view : desk.views()) {
      if (view->relevant() || std::ranges::count(visible, view) > 0) list.addItem(view->title(), view->name());
    }
    if (index < shown.size()) list.setCurrentIndex(list.findData(shown[index]->name()));
  }
}

void StepDialog::chooseFile() {
  const QString path =
      QFileDialog::getSaveFileName(this, tr("Lesson's file"), file_->text(), "*" + toQt(lessons::kLessonExtension),
                                   nullptr, QFileDialog::DontConfirmOverwrite);
  if (!path.isEmpty()) file_->setText(path);
}

void StepDialog::choosePicture() {
  const QString path =
      QFileDialog::getOpenFileName(this, tr("Picture"), QFileInfo(file_->text()).absolutePath(), "*.png *.jpg *.jpeg");
  if (!path.isEmpty()) picture_->setText(path);
}

void StepDialog::accept() {
  const auto wordsOf = [](const QLineEdit* field) { return field->text().trimmed().toStdString(); };
  lessons::Step step;
  step.title = wordsOf(title_);
  step.setting = wordsOf(setting_);
  step.picture = wordsOf(picture_);
  step.question = wordsOf(question_);
  step.answer = wordsOf(answer_);
  for (const QComboBox* list : views_) {
    std::string name = list->currentData().toString().toStdString();
    if (!name.empty() && std::ranges::count(step.views, name) == 0) step.views.push_back(std::move(name));
  }
  try {
    QString path = file_->text().trimmed();
    if (QFileInfo(path).completeBaseName().isEmpty()) throw Refusal(say("Name a lesson's file."));
    if (const QString ending = toQt(lessons::kLessonExtension); !path.endsWith(ending, Qt::CaseInsensitive))
      path += ending;
    const AddedStep added = addWhatIsShown(window_.workspace(), path, std::move(step));
    QDialog::accept();
    onAdded_(QFileInfo(path).absoluteFilePath(), added);
  } catch (const Refusal& why) {
    refusal_->setText(toQt(why.message()));
    refusal_->show();
  }
}

}  // namespace warpglass::gui
