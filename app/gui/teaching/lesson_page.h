// What a step shows in place of views: its picture, and the words of one that runs nothing.
#pragma once

#include <QImage>
#include <QWidget>

class QLabel;

namespace warpglass::gui {

class LessonPlayer;
class MainWindow;
class Workspace;

/// It lies over the whole desk for a step that runs nothing, and beside the code while another's question is open.
class LessonPage : public QWidget {
 public:
  LessonPage(LessonPlayer& player, MainWindow& window);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void refresh();
  void place();

  LessonPlayer& player_;
  Workspace& workspace_;
  QLabel* words_;
  QWidget* canvas_;
  QImage picture_;
  bool coversDesk_ = false;
};

}  // namespace warpglass::gui
