#include "teaching/lesson_card.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>

#include "model/words.h"
#include "teaching/inline_code.h"
#include "teaching/lesson_player.h"
#include "view/style_sheet.h"
#include "view/theme.h"
#include "warpglass/command.h"

namespace warpglass::gui {

LessonCard::LessonCard(LessonPlayer& player)
    : player_(player),
      heading_(makeLabel({}, Look::Heading)),
      setting_(makeLabel()),
      question_(makeLabel({}, Look::Strong)),
      answer_(makeLabel()),
      back_(new QPushButton(tr("Back"))),
      forward_(new QPushButton) {
  setObjectName("lesson");
  setAttribute(Qt::WA_StyledBackground);
  setLook(this, Look::Card);
  setLook(forward_, Look::Primary);
  auto* close = new QPushButton(tr("End lesson"));
  setLook(close, Look::Link);
  heading_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

  auto* head = new QHBoxLayout;
  head->setSpacing(8);
  head->addWidget(heading_, 1);
  for (QPushButton* button : {close, back_, forward_}) head->addWidget(button);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(14, 6, 14, 9);
  column->setSpacing(2);
  column->addLayout(head);
  for (QLabel* label : {setting_, question_, answer_}) {
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    column->addWidget(label);
  }

  connect(close, &QPushButton::clicked, &player, &LessonPlayer::close);
  connect(back_, &QPushButton::clicked, this, [this] { player_.goTo(player_.stepIndex() - 1); });
  connect(forward_, &QPushButton::clicked, this, &LessonCard::advance);
  connect(&player, &LessonPlayer::changed, this, &LessonCard::refresh);
  // What a style sheet has once styled does not follow the application's type.
  connect(&themeSignals(), &ThemeSignals::changed, this, [this] {
    for (QWidget* part : findChildren<QWidget*>()) {
      part->style()->unpolish(part);
      part->setFont(theme().font());
      part->style()->polish(part);  // Which adds the weight and the size of its look.
    }
  });
  hide();
}

void LessonCard::advance() {
  if (!player_.lesson() || player_.stage() == LessonPlayer::Stage::Running) return;
  if (player_.stage() == LessonPlayer::Stage::Asking) return player_.answer();
  const int next = player_.stepIndex() + 1;
  next < std::ssize(player_.lesson()->lesson.steps) ? player_.goTo(next) : player_.close();
}

void LessonCard::refresh() {
  const OpenLesson* open = player_.lesson();
  setVisible(open);
  if (!open) return;
  const lessons::Step& step = player_.step();
  const bool answered = player_.stage() == LessonPlayer::Stage::Answered;
  const auto number = player_.stepIndex() + 1;
  const auto count = std::ssize(open->lesson.steps);
  heading_->setText(QString("%1/%2  %3").arg(number).arg(count).arg(lessonText(step.title)));
  heading_->setToolTip(plainToolTip(lessonText(open->lesson.title)));

  const auto fill = [](QLabel* label, bool wanted, const QString& words) {
    setTextWithCode(*label, words);
    label->setVisible(wanted && !words.isEmpty());
  };
  // The answer takes the setting's place, to leave the views their room.
  fill(setting_, !answered && !step.runsNothing(), lessonText(step.setting));
  fill(question_, true, lessonText(step.question));
  fill(answer_, answered, (lessonText(step.answer) + ' ' + lessonText(step.invitation)).trimmed());
  // That is for the teacher. The verdict tells the class that the run is a recording.
  const QString command = toQt(joinCommand({"warpglass-cli", "lesson", open->fileName.toStdString(), "--record"}));
  answer_->setToolTip(player_.recordedOn().isEmpty() ? QString()
                                                     : plainToolTip(tr("To record it again: %1").arg(command)));

  // The focus must not fall to “End lesson”, where Space would press it.
  setFocus();
  back_->setEnabled(number > 1);
  forward_->setEnabled(player_.stage() != LessonPlayer::Stage::Running);
  forward_->setFocus();
  const QString toAnswer = step.runsNothing() ? tr("Show the answer") : tr("Run and see");
  forward_->setText(!answered ? toAnswer : number < count ? tr("Next step") : tr("Finish"));
}

}  // namespace warpglass::gui
