#include "teaching/extension.h"

#include <QFileDialog>
#include <QMenu>

#include "model/words.h"
#include "model/workspace.h"
#include "options/experiment_options.h"
#include "shell/desk.h"
#include "shell/main_window.h"
#include "shell/room.h"
#include "teaching/history_lesson.h"
#include "teaching/lesson_card.h"
#include "teaching/lesson_files.h"
#include "teaching/lesson_page.h"
#include "teaching/lesson_player.h"
#include "teaching/step_dialog.h"
#include "view/notice.h"
#include "view/save_dialog.h"

namespace warpglass::gui {
namespace {

class LessonExtension : public Extension {
 public:
  std::vector<options::Option> options() override {
    const auto takeStep = [this](const std::string& given) {
      bool isNumber = false;
      step_ = toQt(given).toInt(&isNumber);
      if (!isNumber || *step_ < 1) throw Refusal(say("--step takes a step's number, from 1, not “%1”.", given));
    };
    return {options::text("--lesson", "NAME|FILE|list", "Open a lesson; list names those that are built in", wanted_),
            {"--step", "N", "The lesson's step to open at", takeStep},
            options::flag("--question", "Export the step as it is asked, without running it", asksOnly_)};
  }

  std::optional<std::string> prepare() override {
    if (wanted_.empty() && (step_ || asksOnly_))
      throw Refusal(say("--step and --question are for a lesson. Name one with --lesson."));
    if (wanted_ != "list") return std::nullopt;
    QString list;
    for (const ShelvedLesson& known : builtInLessons())
      list += known.name.leftJustified(18) + lessonText(known.titles.title) + '\n';
    return list.toStdString();
  }

  void install(MainWindow& window) override {
    window_ = &window;
    player_ = new LessonPlayer(window, Owner::Lesson);
    auto* card = new LessonCard(*player_);
    window.addStrip(card);
    new LessonPage(*player_, window);
    added_ = &window.addNotice();
    new LessonFollower(*player_, window.addNotice());
    window.addFileType(
        {tr("Lessons"), toQt(lessons::kLessonExtension), [this](const QString& path) { teach(openLesson(path), 0); }});
    QObject::connect(player_, &LessonPlayer::changed, &window, [this] {
      window_->room().setToolBarAway(player_->lesson());
      if (!player_->lesson() && std::exchange(beganPresenting_, false)) window_->room().endPresentation();
    });
    fillLessonsMenu(window.addMenu(tr("&Lessons")), *card);
    fillExamplesMenu(window.addMenu(tr("E&xamples")));
  }

  bool start(MainWindow& window, const options::ExperimentOptions& given) override {
    if (wanted_.empty()) return false;
    if (given.namesExperiment())
      throw Refusal(say("A lesson brings its own experiments, so name none beside --lesson."));
    teach(openLesson(toQt(wanted_)), step_.value_or(1) - 1);
    // Only --export lets a file's code run before Run is pressed.
    if (window.workspace().mayRunExperiment() && !asksOnly_) player_->answer();
    return true;
  }

  bool showsRefusals() const override { return player_->stage() == LessonPlayer::Stage::Running; }

 private:
  void teach(OpenLesson lesson, int step) {
    added_->hide();
    // The card is shown first, since a hidden one would keep its small type.
    player_->open(std::move(lesson), step);
    if (player_->lesson()->isUsersFile()) rememberLessonFile(player_->lesson()->fileName);
    if (window_->desk().presenting()) return;
    beganPresenting_ = true;
    window_->room().present();
    player_->showViews();
  }

  void fillLessonsMenu(QMenu& menu, LessonCard& card) {
    for (int number = 0; const ShelvedLesson& known : builtInLessons()) {
      const QString title = QString("%1. %2").arg(++number).arg(literalMenuText(lessonText(known.titles.title)));
      menu.addAction(title, window_, [this, &known] { teach(openLesson(known.name), 0); });
    }
    menu.addSeparator();
    // The keys that a presenter's remote sends.
    const QList<QAction*> moves{
        menu.addAction(tr("Answer, or next step"), Qt::Key_PageDown, &card, &LessonCard::advance),
        menu.addAction(tr("Previous step"), Qt::Key_PageUp, player_,
                       [this] { player_->goTo(player_->stepIndex() - 1); }),
        addStepsMenu(menu).menuAction()};
    for (QAction* move : moves) {
      move->setEnabled(false);
      QObject::connect(player_, &LessonPlayer::changed, move, [this, move] { move->setEnabled(player_->lesson()); });
    }
    menu.addSeparator();
    const QString filter = QString("%1 (*%2)").arg(tr("Lessons"), toQt(lessons::kLessonExtension));
    menu.addAction(tr("&Open a lesson…"), window_, [this, filter] {
      const QString path = QFileDialog::getOpenFileName(window_, tr("Open a lesson"), {}, filter);
      if (!path.isEmpty()) window_->openFile(path);
    });
    addOwnLessonsMenu(menu);
    menu.addAction(tr("&Add what I see as a step…"), Qt::CTRL | Qt::SHIFT | Qt::Key_A, window_, [this] { addStep(); });
    menu.addAction(tr("&Save the history as a lesson…"), window_, [this] { saveHistory(); });
    window_->addToolButton(menu.menuAction());
  }

  QMenu& addStepsMenu(QMenu& menu) {
    QMenu* steps = menu.addMenu(tr("&Go to a step"));
    QObject::connect(steps, &QMenu::aboutToShow, steps, [this, steps] {
      steps->clear();
      for (int index = 0; player_->lesson() && index < std::ssize(player_->lesson()->lesson.steps); ++index) {
        const QString title = literalMenuText(lessonText(player_->lesson()->lesson.steps[index].title));
        QAction* entry = steps->addAction(QString::number(index + 1) + ". " + title, player_,
                                          [this, index] { player_->goTo(index); });
        entry->setCheckable(true);
        entry->setChecked(index == player_->stepIndex());
      }
    });
    return *steps;
  }

  void addOwnLessonsMenu(QMenu& menu) {
    QMenu* own = menu.addMenu(tr("&Your lessons"));
    QObject::connect(&menu, &QMenu::aboutToShow, own, [this, own] {
      own->clear();
      for (const QString& path : recentLessonFiles())
        own->addAction(literalMenuText(path), window_, [this, path] { window_->openFile(path); });
      own->setEnabled(!own->isEmpty());
    });
  }

  void addStep() {
    const OpenLesson* open = player_->lesson();
    const auto tell = [this](const QString& path, const AddedStep& step) {
      lastWritten_ = path;
      rememberLessonFile(path);
      const QString done = tr("Step %1 is added to %2.").arg(QString::number(step.number), path);
      added_->post(step.whyUnrecorded.isEmpty() ? Look::Good : Look::Warning,
                   (done + ' ' + step.whyUnrecorded).trimmed());
    };
    (new StepDialog(*window_, open && open->isUsersFile() ? open->fileName : lastWritten_, tell))->open();
  }

  void saveHistory() {
    askWhereToSave(window_, tr("Save the history as a lesson"), tr("Untitled") + toQt(lessons::kLessonExtension), {},
                   [this](const QString& path) { saveHistoryAsLesson(window_->workspace(), path); });
  }

  void fillExamplesMenu(QMenu& menu) {
    // A player of their own, which has no card, so that an example leaves a lesson where it is.
    auto* examples = new LessonPlayer(*window_, Owner::User);
    QObject::connect(
        examples, &LessonPlayer::changed, examples,
        [examples] {
          if (examples->lesson() && examples->stage() == LessonPlayer::Stage::Answered) examples->close();
        },
        Qt::QueuedConnection);
    for (const ShelvedLesson& known : builtInLessons()) {
      QMenu* group = menu.addMenu(literalMenuText(lessonText(known.titles.title)));
      for (int step = 0; step < std::ssize(known.titles.steps); ++step) {
        group->addAction(literalMenuText(lessonText(known.titles.steps[step].title)), examples,
                         [examples, &known, step] {
                           examples->open(openLesson(known.name), step);
                           examples->answer();
                         });
      }
    }
  }

  std::string wanted_;
  std::optional<int> step_;
  bool asksOnly_ = false, beganPresenting_ = false;
  MainWindow* window_ = nullptr;
  LessonPlayer* player_ = nullptr;
  Notice* added_ = nullptr;
  QString lastWritten_;
};

}  // namespace

std::unique_ptr<Extension> makeLessonExtension() { return std::make_unique<LessonExtension>(); }

}  // namespace warpglass::gui
