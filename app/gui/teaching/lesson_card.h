// A step's words, and the buttons that move through the lesson.
#pragma once

#include <QWidget>

class QLabel;
class QPushButton;

namespace warpglass::gui {

class LessonPlayer;

class LessonCard : public QWidget {
 public:
  explicit LessonCard(LessonPlayer& player);

  /// What the card's main button does: answers the step, or goes on to the next.
  void advance();

 private:
  void refresh();

  LessonPlayer& player_;
  QLabel *heading_, *setting_, *question_, *answer_;
  QPushButton *back_, *forward_;
};

}  // namespace warpglass::gui
