// An exercise's task, its sizes with their verdicts, and Check.
#pragma once

#include <QWidget>
#include <vector>

class QLabel;
class QPushButton;
class QScrollArea;

namespace warpglass::gui {

class ExerciseSession;
class SizeRow;

class ExerciseCard : public QWidget {
 public:
  explicit ExerciseCard(ExerciseSession& session);
  QSize sizeHint() const override;

 private:
  void rebuild();
  void refresh();

  ExerciseSession& session_;
  QScrollArea* scroller_;
  QLabel* score_;
  QPushButton* check_;
  std::vector<SizeRow*> rows_;
  const SizeRow* followed_ = nullptr;  ///< That was last scrolled to.
};

/// An exercise's own words, in the window's language if they have been translated.
QString exerciseText(const std::string& english);

}  // namespace warpglass::gui
