#include "exercise/extension.h"

#include <QDockWidget>
#include <QEvent>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QMenu>
#include <utility>

#include "exercise/exercise_card.h"
#include "exercise/exercise_session.h"
#include "exercises/shelf.h"
#include "model/words.h"
#include "options/experiment_options.h"
#include "shell/main_window.h"
#include "shell/room.h"
#include "view/notice.h"

namespace warpglass::gui {
namespace {

/// The exercise sets all that the form does, so it takes the place of the form's cards while it is open.
class ExerciseDock : public QDockWidget {
 public:
  ExerciseDock(MainWindow& window, ExerciseSession& session) : QDockWidget(&window), window_(window) {
    setObjectName("exerciseDock");
    setFeatures(QDockWidget::NoDockWidgetFeatures);
    setTitleBarWidget(new QWidget);
    auto* frame = new QWidget;
    auto* layout = new QHBoxLayout(frame);
    layout->setContentsMargins(8, 8, 0, 8);
    layout->addWidget(new ExerciseCard(session));
    setWidget(frame);
    window.addDockWidget(Qt::LeftDockWidgetArea, this);
    hide();
    window.installEventFilter(this);
    connect(&session, &ExerciseSession::opened, this, [this, &session] {
      setVisible(session.exercise());
      session.exercise() ? putCardsAway() : bringCardsBack();
    });
  }

 protected:
  /// The layout that is remembered is the one without an exercise.
  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() == QEvent::Close) bringCardsBack();
    return false;
  }

 private:
  void putCardsAway() {
    window_.room().endPresentation();
    for (QDockWidget* card : window_.centralWidget()->findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly)) {
      if (card->isHidden() && card->testAttribute(Qt::WA_WState_ExplicitShowHide)) continue;
      card->hide();
      putAway_.push_back(card);
    }
  }

  void bringCardsBack() {
    for (QDockWidget* card : std::exchange(putAway_, {})) card->show();
  }

  MainWindow& window_;
  std::vector<QDockWidget*> putAway_;
};

class ExerciseExtension : public Extension {
 public:
  std::vector<options::Option> options() override {
    return {options::text("--exercise", "NAME|FILE", "Open an exercise; with --export, check the code that is given",
                          wanted_),
            options::flag("--task", "Export the exercise as it opens, without checking", showsTaskOnly_)};
  }

  void install(MainWindow& window) override {
    session_ = new ExerciseSession(window.workspace(), &window);
    new ExerciseDock(window, *session_);
    window.addFileType({tr("Exercises"), toQt(exercises::kExerciseExtension),
                        [this](const QString& path) { session_->open(exercises::readExercise(path.toStdString())); }});
    Notice& notice = window.addNotice();
    QObject::connect(session_, &ExerciseSession::refused, &notice, [this, &window, &notice](const Refusal& why) {
      if (why.culprit() != Culprit::Confinement || !isAttended_) {
        emit window.workspace().runRefused(why);
        return;
      }
      notice.post(
          Look::Warning,
          toQt(why.message()) + ' ' + tr("Unconfined, it can read and change whatever you can. Do you trust it?"),
          {{tr("Run it unconfined"), [this] { session_->checkUnconfined(); }}});
    });
    QObject::connect(session_, &ExerciseSession::opened, &notice, &QWidget::hide);
    fillMenu(window.addMenu(tr("Exer&cises")), window);
  }

  bool start(MainWindow& window, const options::ExperimentOptions& given) override {
    if (wanted_.empty() && given.subject.ends_with(exercises::kExerciseExtension)) wanted_ = given.subject;
    if (wanted_.empty() && showsTaskOnly_) throw Refusal(say("--task is for an exercise. Name one with --exercise."));
    if (wanted_.empty()) return false;
    session_->open(exercises::readExercise(wanted_), true);
    // Only --export lets a file's code run before Check is pressed.
    if (window.workspace().mayRunExperiment() && !showsTaskOnly_) session_->check();
    return true;
  }

  void attend() override { isAttended_ = true; }
  bool failed() const override { return !allPass(session_->marks()); }

 private:
  void fillMenu(QMenu& menu, MainWindow& window) {
    for (int number = 0; const exercises::ShelvedExercise& known : exercises::builtInExercises()) {
      const QString title = QString("%1. %2").arg(++number).arg(literalMenuText(exerciseText(titleOf(known))));
      menu.addAction(title, &window,
                     [this, &known] { session_->open(exercises::readExercise(std::string(known.name))); });
    }
    menu.addSeparator();
    const QList<QAction*> commands{
        menu.addAction(tr("&Check"), Qt::Key_F7, session_, [this] { session_->check(); }),
        menu.addAction(tr("Back to the &starter"), session_, &ExerciseSession::restoreStarter)};
    for (QAction* command : commands) {
      command->setEnabled(false);
      QObject::connect(session_, &ExerciseSession::opened, command,
                       [this, command] { command->setEnabled(session_->exercise()); });
    }
    menu.addSeparator();
    const QString filter = QString("%1 (*%2)").arg(tr("Exercises"), toQt(exercises::kExerciseExtension));
    menu.addAction(tr("&Open an exercise…"), &window, [&window, filter] {
      const QString path = QFileDialog::getOpenFileName(&window, tr("Open an exercise"), {}, filter);
      if (!path.isEmpty()) window.openFile(path);
    });
    window.addToolButton(menu.menuAction());
  }

  std::string wanted_;
  bool showsTaskOnly_ = false, isAttended_ = false;
  ExerciseSession* session_ = nullptr;
};

}  // namespace

std::unique_ptr<Extension> makeExerciseExtension() { return std::make_unique<ExerciseExtension>(); }

}  // namespace warpglass::gui
