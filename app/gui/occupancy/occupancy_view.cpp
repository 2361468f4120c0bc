// The Occupancy view: this launch on the GPU in use, or on the chosen card.
#include <algorithm>

#include "mapping/mapping_view.h"
#include "occupancy/extension.h"
#include "occupancy/occupancy_picture.h"

namespace warpglass::gui {
namespace {

class OccupancyView final : public MappingView {
 public:
  explicit OccupancyView(Workspace& workspace) : MappingView(workspace, "occupancy", tr("Occupancy"), Pane::Launch) {
    setContent(screen_);
    screen_->setObjectName("chart");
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
    const Card card = cardOf(result ? &result->device : preview ? &preview->device : nullptr);
    if (result && result->launch() && result->device.limits.computeCapability == card.limits.computeCapability) {
      return present(*workspace().launchInFocus(), card);
    }
    const std::optional<Target> target = targetOrPlaceholder();
    if (!target) return;
    asker_.ask(
        CompileFor{target->subject, card.limits.computeCapability},
        [this, card](LaunchInfo launch) { present(std::move(launch), card); }, showRefusal());
  }

 private:
  /// A library's kernels were chosen for the GPU that ran them, so no other card will do.
  Card cardOf(const DeviceInfo* device) const {
    const std::string& chosen = workspace().experiment().device.card;
    if (device && device->isGpu() && (chosen.empty() || libraryRun()))
      return {.name = device->name, .limits = device->limits};
    const auto known = std::ranges::find(knownCards(), toQt(chosen).toLower().toStdString(), &Card::id);
    return known == knownCards().end() ? knownCards().front() : *known;
  }

  void present(LaunchInfo launch, const Card& card) {
    picture_.emplace(std::move(launch), card);
    setPlaceholder({});
    screen_->setAccessibleDescription(picture_->heading());
    screen_->update();
  }

  Asker asker_{workspace().link()};
  std::optional<OccupancyPicture> picture_;
  Picture* screen_ = new Picture([this](QPainter& painter, QRectF rect) {
    if (picture_) picture_->paint(painter, rect);
  });
};

}  // namespace

std::unique_ptr<Extension> makeOccupancyExtension() { return extensionOf({.views = {makeView<OccupancyView>}}); }

}  // namespace warpglass::gui
