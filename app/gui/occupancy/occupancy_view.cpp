// The Occupancy view: this launch on the GPU in use, or on a card from a list.
#include <QComboBox>
#include <algorithm>

#include "mapping/mapping_view.h"
#include "occupancy/extension.h"
#include "occupancy/occupancy_picture.h"

namespace warpglass::gui {
namespace {

class OccupancyView final : public MappingView {
 public:
  explicit OccupancyView(Workspace& workspace) : MappingView(workspace, "occupancy", tr("Occupancy"), Pane::Launch) {
    choice_ = addChoice("card", tr("Card"));
    setContent(screen_);
    screen_->setObjectName("chart");
    connect(choice_, &QComboBox::currentIndexChanged, this, [this] {
      wanted_ = choice_->currentText();
      invalidate();
    });
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    if (picture_) picture_->paint(painter, rect);
  }
  double figureHeight(double) const override { return theme().px(380); }
  QString figureTitle() const override {
    return picture_ ? tr("Occupancy on %1").arg(toQt(picture_->card().name)) : title();
  }
  QString figureCaption() const override { return captionWith(tr("by CUDA's occupancy calculator")); }
  Table table() const override { return picture_ ? picture_->table() : Table(); }

 protected:
  void refresh() override {
    asker_.cancel();
    const Result* result = workspace().resultIsCurrent() ? workspace().result() : nullptr;
    const Preview* preview = workspace().preview();
    const Card card = chooseCard(result    ? &result->device
                                 : preview ? &preview->device
                                           : nullptr,
                                 libraryRun() != nullptr);
    if (result && result->launch() && result->device.limits.computeCapability == card.limits.computeCapability) {
      return present(*workspace().launchInFocus(), card);
    }
    const std::optional<Target> target = targetOrPlaceholder();
    if (!target) return;
    asker_.ask(
        CompileFor{target->subject, card.limits.computeCapability},
        [this, card](LaunchInfo launch) { present(std::move(launch), card); },
        [this](const Refusal& why) {
          // The choice of cards stays within reach, since another may do.
          picture_.reset();
          whyNone_ = toQt(why.message());
          setPlaceholder({});
          screen_->update();
        });
  }

 private:
  /// A library's kernels were chosen for the GPU that ran them, so no other card is offered.
  Card chooseCard(const DeviceInfo* device, bool fromLibrary) {
    std::vector<Card> cards = fromLibrary ? std::vector<Card>() : knownCards();
    if (device && (device->isGpu() || cards.empty())) cards.insert(cards.begin(), {"", device->name, device->limits});
    QStringList names;
    for (const Card& card : cards) names << toQt(card.name);
    const int index = std::max(0, static_cast<int>(names.indexOf(wanted_)));
    setItems(*choice_, names, index);
    return cards[index];
  }

  void present(LaunchInfo launch, const Card& card) {
    picture_.emplace(std::move(launch), card);
    setPlaceholder({});
    screen_->setAccessibleDescription(picture_->heading());
    screen_->update();
  }

  Asker asker_{workspace().link()};
  std::optional<OccupancyPicture> picture_;
  QString wanted_, whyNone_;
  QComboBox* choice_ = nullptr;
  Picture* screen_ = new Picture([this](QPainter& painter, QRectF rect) {
    picture_ ? picture_->paint(painter, rect) : paintSentence(painter, rect, whyNone_);
  });
};

}  // namespace

std::unique_ptr<Extension> makeOccupancyExtension() { return extensionOf({.views = {makeView<OccupancyView>}}); }

}  // namespace warpglass::gui
