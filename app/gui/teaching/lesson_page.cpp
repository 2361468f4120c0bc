#include "teaching/lesson_page.h"

#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QPainter>

#include "shell/desk.h"
#include "shell/main_window.h"
#include "teaching/inline_code.h"
#include "teaching/lesson_player.h"
#include "view/style_sheet.h"

namespace warpglass::gui {

LessonPage::LessonPage(LessonPlayer& player, MainWindow& window)
    : QWidget(&window.desk()),
      player_(player),
      workspace_(window.workspace()),
      words_(makeLabel()),
      canvas_(new Picture([this](QPainter& painter, const QRectF& room) {
        QRectF fitted({}, QSizeF(picture_.size()).scaled(room.size(), Qt::KeepAspectRatio));
        fitted.moveCenter(room.center());
        const QSize pixels = (fitted.size() * devicePixelRatio()).toSize();
        painter.drawImage(fitted, picture_.scaled(pixels, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
      })) {
  setObjectName("lessonPage");
  setAttribute(Qt::WA_StyledBackground);
  setLook(this, Look::Card);
  canvas_->setObjectName("lessonPicture");
  words_->setWordWrap(true);
  words_->setMinimumWidth(1);
  words_->setMargin(16);
  words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* column = new QVBoxLayout(this);
  column->addWidget(words_);
  column->addWidget(canvas_, 1);
  window.desk().installEventFilter(this);
  connect(&player, &LessonPlayer::changed, this, &LessonPage::refresh);
  connect(&workspace_, &Workspace::resultChanged, this, &LessonPage::refresh);
  connect(&themeSignals(), &ThemeSignals::changed, this, &LessonPage::refresh);
  hide();
}

void LessonPage::refresh() {
  const OpenLesson* open = player_.lesson();
  // It gives way to a run of the user's own.
  coversDesk_ = open && player_.step().runsNothing() && !workspace_.result();
  const bool asks = open && player_.stage() != LessonPlayer::Stage::Answered && !workspace_.result();
  picture_ = coversDesk_ || asks ? open->pictureOf(player_.step()) : QImage();
  const QString words = coversDesk_ ? lessonText(player_.step().setting) : QString();
  setTextWithCode(*words_, words);
  const double enlargement = picture_.isNull() ? 1.5 : 1.1;
  words_->setStyleSheet(QString("font-size: %1px").arg(qRound(enlargement * theme().font().pixelSize())));
  words_->setVisible(!words.isEmpty());
  canvas_->setVisible(!picture_.isNull());
  canvas_->update();
  setVisible(coversDesk_ || !picture_.isNull());
  if (coversDesk_) setFocus();  // Or else keys would go to an editor beneath it.
  place();
}

void LessonPage::place() {
  constexpr int kGap = 8;
  QWidget& desk = *parentWidget();
  const int share = coversDesk_ ? desk.width() : desk.width() * 2 / 5;
  desk.setContentsMargins(0, 0, isHidden() || coversDesk_ ? 0 : share + kGap, 0);
  setGeometry(desk.width() - share, 0, share, desk.height());
  raise();
}

bool LessonPage::eventFilter(QObject*, QEvent* event) {
  if (!isHidden() && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)) place();
  return false;
}

}  // namespace warpglass::gui
