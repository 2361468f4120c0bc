#include "handout/extension.h"

#include <QFileInfo>
#include <QMenu>
#include <QProgressDialog>
#include <QTimer>

#include "model/words.h"
#include "shell/main_window.h"
#include "teaching/lesson_player.h"
#include "view/notice.h"
#include "view/save_dialog.h"
#include "warpglass/input_files.h"

namespace warpglass::gui {
namespace {

class HandoutExtension final : public Extension {
 public:
  explicit HandoutExtension(MakeExtensions makeAll) : makeAll_(makeAll) {}

  void install(MainWindow& window) override {
    using Kind = Handout::Kind;
    window_ = &window;
    player_ = window.findChild<LessonPlayer*>();
    saved_ = &window.addNotice();
    QObject::connect(player_, &LessonPlayer::changed, saved_, &QWidget::hide);
    QObject::connect(&window.workspace(), &Workspace::resultChanged, saved_, &QWidget::hide);
    QMenu* menu = window.fileMenu().addMenu(tr("&Hand out"));
    const auto offer = [&](const QString& entry, Kind kind, const QString& ending, bool withAnswers) {
      return menu->addAction(entry, &window, [=, this] { askForFile(kind, ending, withAnswers); });
    };
    const QList<QAction*> ofLesson{offer(tr("Run the whole lesson, for a web page…"), Kind::Lesson, ".html", true),
                                   offer(tr("Run the whole lesson, for a PDF…"), Kind::Lesson, ".pdf", true),
                                   offer(tr("The lesson's questions as a web page…"), Kind::Lesson, ".html", false),
                                   offer(tr("The lesson's questions as a PDF…"), Kind::Lesson, ".pdf", false)};
    menu->addSeparator();
    offer(tr("The history as a web page…"), Kind::Notebook, ".html", true);
    offer(tr("The history as a PDF…"), Kind::Notebook, ".pdf", true);
    menu->addSeparator();
    offer(tr("Stepping as an animation…"), Kind::Animation, ".png", true);
    for (QAction* action : ofLesson) {
      action->setEnabled(false);
      QObject::connect(player_, &LessonPlayer::changed, action,
                       [this, action] { action->setEnabled(player_->lesson() != nullptr); });
    }
  }

 private:
  void askForFile(Handout::Kind kind, const QString& ending, bool withAnswers) {
    const QString name =
        kind == Handout::Kind::Lesson ? QFileInfo(player_->lesson()->name).completeBaseName() : tr("Untitled");
    askWhereToSave(window_, tr("Hand out"), name + ending, inputFilesOf(window_->workspace().experiment()),
                   [=, this](const QString& path) {
                     checkOutputFiles({{path.toStdString(), typeOfHandout(kind, path)}}, {});
                     // Later, when the file dialog has closed.
                     QTimer::singleShot(0, window_, [=, this] { write({kind, path, withAnswers, {}, {}}); });
                   });
  }

  void write(Handout handout) {
    constexpr int kWhole = 100;
    saved_->hide();
    std::stop_source stopper;
    QProgressDialog progress(tr("Making the handout…"), tr("Stop"), 0, kWhole, window_);
    progress.setWindowModality(Qt::ApplicationModal);
    progress.show();
    QObject::connect(&progress, &QProgressDialog::canceled, &progress, [&stopper] { stopper.request_stop(); });
    handout.stop = stopper.get_token();
    handout.onProgress = [&progress](std::size_t done, std::size_t all) {
      progress.setValue(static_cast<int>(kWhole * done / all));
    };
    try {
      writeHandout(*window_, makeAll_, handout);
      saved_->post(Look::Good, tr("Saved %1.").arg(handout.path));
    } catch (const Stopped&) {
      return;
    } catch (const Refusal& why) {
      window_->complain(toQt(why.message()));
    }
  }

  MakeExtensions makeAll_;
  MainWindow* window_ = nullptr;
  LessonPlayer* player_ = nullptr;
  Notice* saved_ = nullptr;
};

}  // namespace

std::unique_ptr<Extension> makeHandoutExtension(MakeExtensions makeAll) {
  return std::make_unique<HandoutExtension>(makeAll);
}

}  // namespace warpglass::gui
