// Asks for a new step's words, and adds it to a lesson's file.
#pragma once

#include <QDialog>
#include <array>
#include <functional>

#include "teaching/history_lesson.h"

class QComboBox;
class QLabel;
class QLineEdit;

namespace warpglass::gui {

class MainWindow;

/// It deletes itself when it closes. While the step is refused it stays open, so that no words are lost.
class StepDialog : public QDialog {
 public:
  using Added = std::function<void(const QString& path, const AddedStep& step)>;

  /// `path` is the lesson to offer, if there is one.
  StepDialog(MainWindow& window, const QString& path, Added onAdded);

  void accept() override;

 private:
  void offerViews();
  void chooseFile();
  void choosePicture();

  MainWindow& window_;
  Added onAdded_;
  QLineEdit *file_, *title_, *setting_, *picture_, *question_, *answer_;
  std::array<QComboBox*, 2> views_{};
  QLabel* refusal_;
};

}  // namespace warpglass::gui
