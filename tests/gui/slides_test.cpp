// Every step of every lesson, asked and answered, on two projectors and in both languages; and its views as narrow
// figures. With WARPGLASS_SLIDES set to a folder, it leaves their pictures there.
#include <QAbstractScrollArea>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <any>
#include <mutex>
#include <set>

#include "export/figure.h"
#include "gui/window_test.h"
#include "io/codec.h"
#include "language/extension.h"
#include "shell/room.h"
#include "teaching/lesson_player.h"
#include "view/code_editor.h"
#include "view/painted_text.h"
#include "view/plot_view.h"
#include "warpglass/buffers.h"
#include "warpglass/signature.h"
#include "warpglass/speed.h"
#include "warpglass/traces.h"

namespace warpglass::testing {
namespace {

using ::testing::ElementsAre;

/// Answers each question once, so that a step costs one run however often it is laid out.
class RememberingEngine : public Engine {
 public:
  void answer(const AnyCall& call, const Context& context) override {
    std::visit([&](const auto& one) { recall(one, call.index(), context); }, call);
  }

 private:
  template <class Request>
  void recall(const Call<Request>& call, std::size_t kind, const Context& context) {
    // Their answers grow while the launch is observed.
    if constexpr (std::is_same_v<Request, ObserveLaunch> || std::is_same_v<Request, ReadLaunchMap> ||
                  std::is_same_v<Request, ReadWriters>) {
      engine_->answer(call, context);
    } else {
      const std::pair key(kind, codec::serialise(call.request, codec::Format::Cbor));
      std::unique_lock lock(mutex_);
      if (!answers_.contains(key)) {
        lock.unlock();
        auto fresh = engine_->ask(call.request, context);
        lock.lock();
        answers_.emplace(key, std::move(fresh));
      }
      call.reply.answer = std::any_cast<typename Request::Answer>(answers_.at(key));
    }
  }

  std::unique_ptr<Engine> engine_ = makeLocalEngine();
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::string>, std::any> answers_;
};

std::vector<std::string> plain(const QStringList& lines) {
  std::vector<std::string> plain;
  for (const QString& line : lines) plain.push_back(line.toStdString());
  return plain;
}

/// What a scroll bar can bring into sight is not lost.
QStringList flawsShownBy(QWidget& window) {
  std::vector<gui::PaintedText> texts = gui::textShownBy(window);
  for (const QAbstractScrollArea* area : window.findChildren<QAbstractScrollArea*>()) {
    if (!area->isVisible() || area->verticalScrollBar()->maximum() == 0) continue;
    const QRectF sight(area->viewport()->mapTo(&window, QPoint()), area->viewport()->size());
    std::erase_if(texts, [&](const gui::PaintedText& text) {
      return sight.contains(text.room) && (text.box.top() < sight.top() || text.box.bottom() > sight.bottom());
    });
  }
  // A button that opens a dialog ends in dots of its own.
  for (const QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
    if (!button->isVisible() || !button->text().endsWith("…") || button->width() < button->sizeHint().width()) continue;
    const QRectF face(button->mapTo(&window, QPoint()), button->size());
    std::erase_if(texts, [&](const gui::PaintedText& text) { return face.contains(text.box); });
  }
  QStringList flaws = gui::flawsOf(std::move(texts));
  // A label does not even paint the lines that it has no room for.
  for (const QLabel* label : window.findChildren<QLabel*>()) {
    if (label->isVisible() && label->wordWrap() && label->heightForWidth(label->width()) > label->height())
      flaws << "too low: " + label->text();
  }
  return flaws;
}

class Slides : public WindowTest {
 protected:
  void teachAll(const char* language, const QSize& projector, bool withFigures) {
    setUpRoom(language, projector);
    for (const gui::ShelvedLesson& lesson : gui::builtInLessons()) {
      open(lesson.name);
      for (int step = 1; step <= std::ssize(lesson.titles.steps); ++step) {
        const QString name = QString("%1-%2").arg(lesson.name).arg(step);
        player().goTo(step - 1);
        checkSlide(name + "-asked");
        checkCodeInSight(name);
        player().answer();
        checkSlide(name + "-answered");
        ASSERT_EQ(player().stage(), gui::LessonPlayer::Stage::Answered) << name.toStdString();
        for (gui::View* shown : window().desk().visibleViews()) {
          EXPECT_EQ(shown->placeholder().toStdString(), "") << name.toStdString();
          if (withFigures) checkFigure(name, *shown);
        }
      }
    }
    if (!withFigures) return;
    for (const gui::View* each : window().desk().views())
      EXPECT_TRUE(figured_.contains(each->name())) << each->name().toStdString() << " is in no lesson.";
  }

  void setUpRoom(const char* language, const QSize& projector) {
    ASSERT_FALSE(options::parse({.groups = {{"", language_->options()}}}, {"--language", language}));
    language_->prepare();
    restart();
    projector_ = projector;
    room_ = QString("%1-%2-").arg(language).arg(projector.width());
    window().resize(projector);
    window().room().present();
  }

  /// An engine for each lesson, since one keeps the tensors of its latest runs only.
  void useEngineOf(const QString& lesson) {
    static std::map<QString, std::shared_ptr<Engine>> engines;
    if (!engines.contains(lesson)) engines[lesson] = std::make_shared<RememberingEngine>();
    workspace().useEngine(engines[lesson], quick("", "", {}).device);
  }

  void open(const QString& lesson) {
    player().close();
    useEngineOf(lesson);
    player().open(gui::openLesson(lesson), 0);
  }

  gui::LessonPlayer& player() { return *window().findChild<gui::LessonPlayer*>(); }

  void checkSlide(const QString& name) {
    settle();
    QStringList flaws = flawsShownBy(window());
    if (window().size() != projector_) flaws << "the window has outgrown the projector";
    if (3 * window().desk().height() < 2 * projector_.height())
      flaws << QString("the views get only %1 pixels").arg(window().desk().height());
    report(name, flaws, [&] { return window().grab().toImage(); });
  }

  void checkCodeInSight(const QString& name) {
    const auto& editor = static_cast<gui::CodeEditor&>(*window().desk().active()->findChild<QsciScintilla*>());
    QString inSight;
    for (int line = editor.lineAtY(0); line <= editor.lineAtY(editor.viewport()->height() - 1); ++line)
      inSight += editor.text(line - 1);
    const std::string& about = player().step().code;
    const char* usual = editor.isReadOnly() ? "// The work." : "__global__";
    EXPECT_THAT(inSight.toStdString(), ::testing::HasSubstr(about.empty() ? usual : about)) << name.toStdString();
  }

  void checkFigure(const QString& name, gui::View& shown) {
    const FigureSettings column{.widthMm = 85, .dotsPerInch = 200};
    figured_.insert(shown.name());
    report(name + "-figure-" + shown.name(), gui::figureFlaws(shown, column),
           [&] { return gui::figureImage(shown, column); });
  }

  void report(const QString& name, const QStringList& flaws, const std::function<QImage()>& picture) {
    if (const QString folder = qEnvironmentVariable("WARPGLASS_SLIDES"); !folder.isEmpty()) {
      EXPECT_TRUE(picture().save(folder + '/' + room_ + name + ".png", nullptr, 90));
    }
    for (const QString& flaw : flaws) ADD_FAILURE() << (room_ + name + ": " + flaw).toStdString();
  }

 private:
  std::unique_ptr<gui::Extension> language_ = gui::makeLanguageExtension();
  QSize projector_;
  QString room_;
  std::set<QString> figured_;
};

TEST_F(Slides, FitASmallProjectorAndAColumn) { teachAll("en", {1366, 768}, true); }
TEST_F(Slides, FitALargeProjector) { teachAll("en", {1920, 1080}, false); }
TEST_F(Slides, FitASmallProjectorAndAColumnInChinese) { teachAll("zh_CN", {1366, 768}, true); }
TEST_F(Slides, FitALargeProjectorInChinese) { teachAll("zh_CN", {1920, 1080}, false); }

TEST_F(Slides, AsExamplesFitTheFourPanesOfASmallScreen) {
  gui::LessonPlayer examples(window(), gui::Owner::User);
  for (const gui::ShelvedLesson& lesson : gui::builtInLessons()) {
    useEngineOf(lesson.name);
    for (int step = 1; step <= std::ssize(lesson.titles.steps); ++step) {
      workspace().openNotebook({});
      examples.open(gui::openLesson(lesson.name), step - 1);
      examples.answer();
      settle();
      QStringList flaws;
      for (const std::string& name : examples.step().views) flaws << flawsShownBy(view(gui::toQt(name)));
      report(QString("example-%1-%2").arg(lesson.name).arg(step), flaws, [&] { return window().grab().toImage(); });
    }
  }
}

TEST_F(Slides, SteppingStillFitsWithTheFormOpen) {
  setUpRoom("en", {1366, 768});
  open("tiling");
  player().goTo(1);
  player().answer();
  settle();
  press(Qt::Key_F9);
  settle();
  EXPECT_THAT(plain(flawsShownBy(view("stepping"))), ::testing::IsEmpty());
}

TEST_F(Slides, AStepPlotsItsOwnRunsByWhatDiffers) {
  open("cudnn");
  for (const int step : {4, 5}) {
    player().goTo(step);
    player().answer();
    settle();
  }
  EXPECT_THAT(plain(static_cast<gui::PlotView&>(view("timings")).seriesNames()),
              ElementsAre("3. cudnn math=tensor-op", "4. cudnn math=default"));
}

TEST_F(Slides, EachKindOfFlawIsNoticed) {
  const auto paint = [](QPainter& painter) {
    gui::paintLabel(painter, {0, 0, 200, 20}, Qt::AlignLeft, "Fine");
    gui::paintLabel(painter, {0, 20, 1, 20}, Qt::AlignLeft, "No room");
    gui::paintLabel(painter, {190, 40, 200, 20}, Qt::AlignLeft, "Over the edge");
    gui::paintLabel(painter, {0, 60, 200, 20}, Qt::AlignLeft, "Below");
    gui::paintLabel(painter, {20, 64, 200, 20}, Qt::AlignLeft, "Above");
  };
  EXPECT_THAT(plain(gui::flawsOf(gui::textPaintedBy(paint, {200, 100}))),
              ElementsAre("elided: …", "cut: Over the edge", "overlap: Below | Above"));

  QWidget panel;
  (new QPushButton("Barrier", &panel))->setGeometry(0, 0, 30, 30);
  auto* label = new QLabel("Two lines", &panel);
  label->setWordWrap(true);
  label->setGeometry(0, 40, 40, label->fontMetrics().height());
  panel.show();
  EXPECT_THAT(plain(flawsShownBy(panel)), ::testing::IsSupersetOf({"cut: Barrier", "too low: Two lines"}));
}

}  // namespace
}  // namespace warpglass::testing
