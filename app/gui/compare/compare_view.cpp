// The Compare view: the shown run beside a pinned one.
#include <QComboBox>
#include <QPainter>
#include <QPushButton>
#include <algorithm>

#include "compare/differences.h"
#include "compare/extension.h"
#include "mapping/access_picture.h"
#include "mapping/map_painter.h"
#include "mapping/mapping_view.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

/// What the simulator sees of one run: a warp's accesses, and the corner of its launch.
struct Glimpse {
  std::optional<WarpAccesses> accesses;
  MapScene corner;
  QString whyNone;
};

Glimpse glimpseOf(const Subject& subject, Engine& engine, const Context& context) {
  constexpr std::int64_t kRows = 64, kColumns = 128;
  try {
    const LaunchSurvey survey = engine.ask(ObserveLaunch{subject, 0.3}, context);
    Glimpse glimpse{engine.ask(TraceAccesses{subject}, context)};
    const auto tensor = survey.outputs.empty() ? std::nullopt : std::optional(survey.outputs.front().tensor);
    const ReadLaunchMap corner{
        subject, tensor ? tensor->name : std::string(), {0, 0, kRows, kColumns}, kColumns, kRows};
    glimpse.corner = {engine.ask(corner, context), survey.launch.shape, tensor, Colouring::Warp};
    return glimpse;
  } catch (const Refusal& why) {
    return {.whyNone = toQt(why.message())};
  }
}

class CompareView final : public View {
 public:
  explicit CompareView(Workspace& workspace) : View(workspace, "compare", tr("Compare"), Pane::Launch) {
    showOnlyFor(Audience::Kernels);
    refreshOn({&Workspace::resultChanged, &Workspace::historyChanged});
    pin_->setObjectName("pin");
    pin_->setCheckable(true);
    pin_->setToolTip(
        tr("Compare every later run with this one. Without a pin, each is compared with the run before it."));
    pictures_->setObjectName("pictures");
    pictures_->addItems({tr("a memory access"), tr("the launch"), tr("the numbers alone")});
    addControl(pin_);
    addControl(pictures_, tr("Show"));
    setContent(screen_);
    connect(pin_, &QPushButton::clicked, this, [this](bool on) {
      pinnedNumber_ = on && this->workspace().shown() ? this->workspace().shown()->number : 0;
      invalidate();
    });
    connect(pictures_, &QComboBox::currentIndexChanged, screen_, qOverload<>(&QWidget::update));
    connect(pictures_, &QComboBox::activated, this, [this] { userHasChosen_ = true; });
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override { paint(painter, rect); }
  double figureHeight(double) const override {
    return headingHeight() + (hasPictures() ? 2 * pictureHeight() : 0) + heightOfDifferences(differences_) +
           theme().line(Type::Small);
  }
  QString figureCaption() const override {
    if (!sides_[0].run.result) return View::figureCaption();
    return tr("Left: %1. Right: %2.").arg(captionOf(*sides_[0].run.result), captionOf(*sides_[1].run.result));
  }
  Table table() const override { return tableOfDifferences(differences_); }

 protected:
  void refresh() override {
    if (!resultOrPlaceholder()) return;
    const RunRecord& shown = *workspace().shown();
    const RunRecord* pinned = workspace().record(pinnedNumber_);
    pin_->setChecked(pinned != nullptr);
    pin_->setText(pinned ? tr("Unpin run %1").arg(pinned->number) : tr("Pin this run"));
    const auto& history = workspace().history();
    if (const auto at = std::ranges::find(history, shown.number, &RunRecord::number);
        !pinned && at != history.begin()) {
      pinned = &at[-1];
    }
    differences_.clear();
    if (pinned && pinned != &shown) {
      differences_ = differencesOf(*pinned->result, *shown.result);
      observe(sides_[0], *pinned);
      observe(sides_[1], shown);
    } else {
      for (Side& side : sides_) side.run = {};
    }
    present();
  }

 private:
  enum Choice { kAccess, kLaunch, kNumbers };

  struct Side {
    Asker asker;
    RunRecord run;
    Glimpse glimpse;
  };

  void observe(Side& side, const RunRecord& run) {
    if (std::exchange(side.run, run).key == run.key) return;
    side.asker.cancel();
    side.glimpse = {};
    if (namesLibrary(run.result->experiment)) return;
    if (!workspace().mayRun(run)) {
      side.glimpse.whyNone = tr("This run came from a file. Run it to see its pictures.");
      return;
    }
    side.asker.work(std::bind_front(glimpseOf, Subject{run.result->experiment}),
                    [this, &side](Glimpse glimpse) {
                      side.glimpse = std::move(glimpse);
                      present();
                    },
                    {});
  }

  static double headingHeight() { return theme().line(Type::Strong) + theme().line(Type::Small) + theme().px(4); }
  static double pictureHeight() { return theme().px(200); }
  bool couldHavePictures() const { return sides_[0].glimpse.accesses || sides_[1].glimpse.accesses; }
  bool hasPictures() const { return couldHavePictures() && pictures_->currentIndex() != kNumbers; }

  /// On a slide, pictures that tell no difference leave their room to the numbers.
  void present() {
    if (!userHasChosen_) pictures_->setCurrentIndex(theme().presenting() && !accessesDiffer() ? kNumbers : kAccess);
    pictures_->setVisible(couldHavePictures());
    screen_->update();
  }

  /// In what they waste, or in which of their lanes work.
  bool accessesDiffer() const {
    const AccessSite *one = siteOf(sides_[0]), *other = siteOf(sides_[1]);
    if (!one || !other) return one != other;
    const WarpRequest &left = one->requests[worstRequest(*one)], &right = other->requests[worstRequest(*other)];
    const double waste = double(left.cost * right.leastCost) / double(right.cost * left.leastCost);
    return left.lanes != right.lanes || left.faulty != right.faulty || waste >= 2 || waste <= 0.5;
  }

  /// The more wasteful of the two runs' worst accesses, and its like in the other run.
  const AccessSite* siteOf(const Side& side) const {
    const auto worst = [](const Side& of) {
      return of.glimpse.accesses ? mostTellingSite(*of.glimpse.accesses) : nullptr;
    };
    const Side& other = sides_[&side == sides_.data() ? 1 : 0];
    const AccessSite *own = worst(side), *others = worst(other);
    if (!own || !others || own->cost * others->leastCost >= others->cost * own->leastCost) return own;
    const WarpAccesses& accesses = *side.glimpse.accesses;
    const std::string& name = other.glimpse.accesses->launch.buffers[others->buffer].tensor.name;
    const auto like = std::ranges::find_if(accesses.sites, [&](const AccessSite& site) {
      return site.direction == others->direction && accesses.launch.buffers[site.buffer].tensor.name == name;
    });
    return like == accesses.sites.end() ? own : &*like;
  }

  void paintHeading(QPainter& painter, QRectF rect, const Side& side) const {
    const Theme& look = theme();
    const Result& result = *side.run.result;
    painter.fillRect(takeLeft(rect, look.px(4)).adjusted(0, 2, 0, -look.px(4)),
                     look.series(&side == sides_.data() ? 6 : 0));
    takeLeft(rect, look.px(6));
    const Experiment& other = sides_[&side == sides_.data() ? 1 : 0].run.result->experiment;
    QStringList what(side.run.name());
    if (side.run.remarks.name.empty()) what << settingsUnlike(result.experiment, other);
    // The line below has the launch too.
    if (rect.width() < look.px(260))
      what.removeIf([](const QString& setting) { return setting.startsWith("block=") || setting.startsWith("grid="); });
    const QString name = tr("Run %1: %2").arg(QString::number(side.run.number), what.join(", "));
    const bool wrong = result.verdict == Verdict::Fail;
    paintSqueezed(painter, takeTop(rect, look.line(Type::Strong)), Qt::AlignLeft,
                  wrong ? tr("%1 ✗ wrong").arg(name) : name, wrong ? look.bad : look.text, Type::Strong);
    const QString launch = result.launch() ? toQt(formatLaunch(result.launch()->shape)) + "  " : QString();
    QString setting = launch + problemText(result.experiment);
    for (const QString& less : {sizesText(result.experiment), QString()}) {
      if (!fitsSqueezed(setting, rect.width())) setting = (launch + less).trimmed();
    }
    paintSqueezed(painter, takeTop(rect, look.line(Type::Small)), Qt::AlignLeft, setting, look.mutedText);
  }

  void paintAccess(QPainter& painter, QRectF rect, const Side& side) const {
    const AccessSite* site = siteOf(side);
    if (!site) return paintSentence(painter, rect, side.glimpse.whyNone, Type::Small, theme().mutedText);
    const TracedLaunch& launch = side.glimpse.accesses->launch;
    const AccessPicture picture(launch, *site, site->requests[worstRequest(*site)]);
    const double line = theme().line(Type::Small);
    paintLabel(painter, takeTop(rect, line), Qt::AlignLeft, tr("The first warp, %1").arg(siteText(launch, *site)),
               Type::Small, theme().mutedText);
    paintSqueezed(painter, takeTop(rect, line + theme().px(2)), Qt::AlignLeft | Qt::AlignTop, picture.verdict(),
                  picture.verdictColour());
    picture.paint(painter, rect, std::nullopt);
  }

  static void paintCorner(QPainter& painter, QRectF rect, const Side& side) {
    const MapScene& scene = side.glimpse.corner;
    if (scene.image.isNull()) return paintSentence(painter, rect, side.glimpse.whyNone, Type::Small, theme().mutedText);
    paintLabel(painter, takeTop(rect, theme().line(Type::Small)), Qt::AlignLeft,
               tr("The output's corner; each colour is a warp"), Type::Small, theme().mutedText);
    const Region& region = scene.picture.region;
    const double cell =
        std::min({rect.width() / double(region.columns), rect.height() / double(region.rows), theme().px(28)});
    rect.setSize({cell * double(region.columns), cell * double(region.rows)});
    paintMap(painter, {rect, rect.topLeft(), cell, cell}, scene);
  }

  void paint(QPainter& painter, QRectF rect) const {
    const Theme& look = theme();
    if (!sides_[0].run.result) {
      return paintSentence(
          painter, rect,
          tr("Change the kernel, a size or the launch, and press Run: that run will stand beside this one."),
          Type::Body, look.mutedText);
    }
    const auto forBoth = [&](const QRectF& row, const auto& paintSide) {
      const double gap = look.px(16), width = (row.width() - gap) / 2;
      paintSide(QRectF(row.left(), row.top(), width, row.height()), sides_[0]);
      paintSide(QRectF(row.right() - width, row.top(), width, row.height()), sides_[1]);
    };
    forBoth(takeTop(rect, headingHeight()),
            [&](const QRectF& room, const Side& side) { paintHeading(painter, room, side); });
    const bool both = rect.height() >= 2 * pictureHeight() + heightOfDifferences(differences_, 4);
    const bool explains = !(sides_[0].glimpse.whyNone + sides_[1].glimpse.whyNone).isEmpty();
    const double height = hasPictures()
                              ? std::min(pictureHeight(), rect.height() - heightOfDifferences(differences_, 4))
                              : (explains ? 3 : 0.5) * look.line();
    const bool numbersAlone = couldHavePictures() && !hasPictures();
    for (int row = 0; !numbersAlone && row < (both && hasPictures() ? 2 : 1); ++row) {
      const bool access = row == pictures_->currentIndex();
      QRectF room = takeTop(rect, height).adjusted(0, 0, 0, -look.px(4));
      const Side& keyed = sides_[siteOf(sides_[0]) ? 0 : 1];
      if (const AccessSite* site = siteOf(keyed); site && access) {
        room = AccessPicture(keyed.glimpse.accesses->launch, *site, site->requests.front())
                   .legend()
                   .paintBelow(painter, room);
      }
      forBoth(room, [&](const QRectF& half, const Side& side) {
        access ? paintAccess(painter, half, side) : paintCorner(painter, half, side);
      });
    }
    paintDifferences(painter, rect, differences_);
  }

  int pinnedNumber_ = 0;
  bool userHasChosen_ = false;
  std::array<Side, 2> sides_{Side{Asker(workspace().link())}, Side{Asker(workspace().link())}};
  std::vector<Difference> differences_;
  QPushButton* pin_ = new QPushButton;
  QComboBox* pictures_ = new QComboBox;
  Picture* screen_ = new Picture([this](QPainter& painter, const QRectF& rect) { paint(painter, rect); });
};

}  // namespace

std::unique_ptr<Extension> makeCompareExtension() { return extensionOf({.views = {makeView<CompareView>}}); }

}  // namespace warpglass::gui
