// The Memory view: what one access of one warp asks of the memory system.
#include <QComboBox>
#include <QPainter>
#include <algorithm>

#include "mapping/access_picture.h"
#include "mapping/mapping_view.h"
#include "mapping/source_listing.h"
#include "memory/extension.h"
#include "view/index_box.h"

namespace warpglass::gui {
namespace {

class MemoryView final : public AskingView<std::tuple<Subject, Dim3, int>> {
 public:
  explicit MemoryView(Workspace& workspace) : AskingView(workspace, "memory", tr("Memory"), Pane::Launch) {
    site_ = addChoice("access", {});
    site_->setAccessibleName(tr("Which access"));
    request_->setObjectName("request");
    warp_->setObjectName("warp");
    addControl(request_, tr("Request"));
    addControl(warp_, tr("Warp"));
    addControl(block_, tr("Block"));
    setContent(picture_);
    connect(site_, &QComboBox::activated, this, [this](int index) { chooseSite(index); });
    connect(request_, &QSpinBox::valueChanged, this, [this] { present(); });
    connect(warp_, &QSpinBox::valueChanged, this, [this](int warp) { chooseLane(warp, 0); });

    picture_->setObjectName("lanes");
    picture_->setAccessibleName(tr("The lanes of a warp, and the memory that they reach"));
    picture_->setFocusPolicy(Qt::StrongFocus);
    picture_->onClick = [this](const QPointF& point) { click(point); };
    picture_->onKey = [this](int key) { return press(key); };
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override { paint(painter, rect); }
  double figureHeight(double) const override {
    return site() ? access().naturalHeight() + 6 * theme().line() + listHeight(kMostListed) : 0;
  }
  QString figureTitle() const override { return tr("One warp's request to memory"); }

  Table table() const override {
    Table table{{"line", "buffer", "space", "direction", "request", "warp", "lane", "byte_offset", "bytes", "element",
                 "sector", "bank", "request_cost", "least_cost"}};
    if (!accesses_) return table;
    for (const AccessSite& site : accesses_->sites) {
      const TracedBuffer& buffer = accesses_->launch.buffers[site.buffer];
      for (const WarpRequest& request : site.requests) {
        const AccessPicture access(accesses_->launch, site, request);
        for (int lane = 0; lane < kWarpSize; ++lane) {
          if (!access.isActive(lane)) continue;
          const auto targetIn = [&](MemorySpace space) {
            return buffer.space == space ? Table::Cell(access.targetOf(lane)) : QString();
          };
          table.rows.push_back({std::int64_t{site.line}, toQt(buffer.tensor.name), toQt(nameOf(buffer.space)),
                                toQt(nameOf(site.direction)), request.number, std::int64_t{accesses_->warp},
                                std::int64_t{lane}, request.offsets[lane], std::int64_t{site.bytes},
                                access.elementOf(lane), targetIn(MemorySpace::Global), targetIn(MemorySpace::Shared),
                                std::int64_t{request.cost}, std::int64_t{request.leastCost}});
        }
      }
    }
    return table;
  }

 protected:
  void follow(const Target& target) override {
    shape_ = target.shape;
    const ThreadId thread = chosenThread(shape_);
    const auto warp = static_cast<int>(shape_.block.indexOf(thread.thread) / kWarpSize);
    block_->setPosition(thread.block, shape_.grid);
    const QSignalBlocker quiet(warp_);
    warp_->setMaximum(static_cast<int>((shape_.block.volume() - 1) / kWarpSize));
    warp_->setValue(warp);
    if (isNew({target.subject, thread.block, warp})) {
      asker_.ask(
          TraceAccesses{target.subject, thread}, [this](WarpAccesses accesses) { take(std::move(accesses)); },
          showRefusal());
    } else if (accesses_ && workspace().selection().line != line_) {
      followLine();
    }
    picture_->update();
  }

 private:
  static constexpr int kMostListed = 8;

  struct Layout {
    QRectF code, verdict, caveat, access, legend, list;
    int firstListed = 0, listed = 0;
  };

  const AccessSite* site() const {
    return accesses_ && site_->currentIndex() >= 0 ? &accesses_->sites.at(site_->currentIndex()) : nullptr;
  }
  const WarpRequest& request() const { return site()->requests.at(request_->value() - 1); }
  AccessPicture access() const { return {accesses_->launch, *site(), request()}; }

  std::optional<int> selectedLane() const {
    const Selection& selection = workspace().selection();
    if (!selection.thread || selection.scope != Selection::Scope::Thread || !hasThread(shape_, *selection.thread))
      return {};
    return static_cast<int>(shape_.block.indexOf(selection.thread->thread) % kWarpSize);
  }

  void take(WarpAccesses accesses) {
    const QString before = site_->currentText();
    const bool sameKernel = accesses_ && accesses_->launch.source == accesses.launch.source;
    accesses_ = std::move(accesses);
    QStringList names;
    for (const AccessSite& site : accesses_->sites) names << siteText(accesses_->launch, site);
    const bool stays = sameKernel && line_ != 0 && line_ == workspace().selection().line && names.contains(before);
    setItems(*site_, names, static_cast<int>(names.indexOf(before)));
    stays ? showSite(site_->currentIndex()) : followLine();
    setPlaceholder({});
  }

  void followLine() {
    line_ = workspace().selection().line;
    const AccessSite* telling = mostTellingSite(*accesses_, line_);
    showSite(telling ? static_cast<int>(telling - accesses_->sites.data()) : -1);
  }

  void showSite(int index) {
    site_->setCurrentIndex(index);
    site_->setVisible(site() != nullptr);
    request_->setVisible(site() && site()->requests.size() > 1);
    if (site()) {
      const QSignalBlocker quiet(request_);
      request_->setRange(1, static_cast<int>(site()->requests.size()));
      request_->setValue(worstRequest(*site()) + 1);
    }
    present();
  }

  void present() {
    picture_->setAccessibleDescription(site() ? access().verdict() : QString());
    picture_->update();
  }

  void chooseSite(int index) {
    showSite(index);
    line_ = site()->line;
    chooseLine(line_);
  }

  void chooseLane(int warp, int lane) {
    const auto number = std::clamp<std::int64_t>(warp * kWarpSize + lane, 0, shape_.block.volume() - 1);
    choose({chosenThread(shape_).block, shape_.block.position(number)});
  }

  void click(const QPointF& point) {
    if (!site()) return;
    const Layout layout = layoutIn(picture_->paintedRect());
    if (const auto lane = AccessPicture::laneAt(layout.access, point)) chooseLane(accesses_->warp, *lane);
    const auto row = static_cast<int>((point.y() - layout.list.top()) / theme().line(Type::Small)) - 1;
    if (layout.list.contains(point) && row >= 0 && row < layout.listed) chooseSite(layout.firstListed + row);
  }

  bool press(int key) {
    if (!site()) return false;
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
      chooseLane(accesses_->warp, selectedLane() ? *selectedLane() + (key == Qt::Key_Left ? -1 : 1) : 0);
    } else if (key == Qt::Key_Up || key == Qt::Key_Down) {
      chooseSite(std::clamp(site_->currentIndex() + (key == Qt::Key_Up ? -1 : 1), 0, site_->count() - 1));
    } else {
      return false;
    }
    return true;
  }

  double listHeight(int most) const { return (std::min(site_->count(), most) + 1) * theme().line(Type::Small); }

  Layout layoutIn(QRectF rect) const {
    const Theme& look = theme();
    Layout layout{takeTop(rect, look.line(Type::Code)), takeTop(rect, look.line(Type::Heading) + look.px(4))};
    if (!accesses_->launch.caveat.empty()) layout.caveat = takeBottom(rect, look.line(Type::Small));
    const double spare = rect.height() - 0.75 * access().naturalHeight() - 3.5 * look.line(Type::Small);
    layout.listed = std::min({static_cast<int>(spare / look.line(Type::Small)), site_->count(), kMostListed});
    if (layout.listed < 2) layout.listed = 0;
    if (layout.listed > 0) layout.list = takeBottom(rect, listHeight(layout.listed));
    layout.firstListed = std::clamp(site_->currentIndex() - layout.listed / 2, 0, site_->count() - layout.listed);
    const double legend = access().legend().heightBelow(rect.width());
    layout.access = takeTop(rect, std::min(rect.height() - legend - 0.4 * look.line(), 1.3 * access().naturalHeight()));
    layout.legend = takeTop(rect, legend + 0.15 * look.line());
    return layout;
  }

  void paintList(QPainter& painter, const Layout& layout) const {
    const Theme& look = theme();
    QRectF rect = layout.list;
    const double line = look.line(Type::Small), width = rect.width();
    const auto paintRow = [&](QRectF row, const QStringList& cells, const QColor& ink) {
      constexpr std::array kShares{0.36, 0.14, 0.2};
      for (int i = 0; i < cells.size(); ++i)
        paintLabel(painter, takeLeft(row, kShares.at(i) * width), Qt::AlignLeft, cells[i], Type::Small, ink);
      return row;
    };
    painter.fillRect(QRectF(rect.left(), rect.top(), width, 1), look.border);
    const QRectF last =
        paintRow(takeTop(rect, line), {tr("This warp's accesses"), tr("requests"), tr("each costs")}, look.mutedText);
    paintLabel(painter, last, Qt::AlignLeft, tr("times the least possible"), Type::Small, look.mutedText);
    for (int i = layout.firstListed; i < layout.firstListed + layout.listed; ++i) {
      const AccessSite& one = accesses_->sites[i];
      const QRectF row = takeTop(rect, line);
      if (&one == site()) painter.fillRect(row, look.accentWash);
      QRectF rest = paintRow(
          row, {siteText(accesses_->launch, one), countText(one.requestCount), costText(accesses_->launch, one)},
          look.text);
      const double ratio = double(one.cost) / double(one.leastCost);
      paintLabel(painter, takeLeft(rest, look.px(36)), Qt::AlignLeft, QString::number(ratio, 'g', 2) + "×",
                 Type::Small);
      painter.fillRect(takeLeft(rest, rest.width() * ratio / kWarpSize).adjusted(0, line / 4, 0, -line / 4),
                       look.series(ratio < 2 ? 0 : 1));
    }
  }

  void paint(QPainter& painter, QRectF rect) const {
    if (!accesses_) return;
    const TracedLaunch& launch = accesses_->launch;
    const QString who = tr("%1, warp %2").arg(blockText(launch.block, launch.shape), QString::number(accesses_->warp));
    if (!site() && !launch.caveat.empty()) return paintSentence(painter, rect, toQt(launch.caveat));
    if (!site()) return paintSentence(painter, rect, tr("%1 reads and writes no memory.").arg(who));
    const Theme& look = theme();
    const AccessPicture picture = access();
    Layout layout = layoutIn(rect);
    const std::optional<int> lane = selectedLane();
    const QString where = lane && picture.isActive(*lane)
                              ? tr("lane %1 → %2").arg(QString::number(*lane), picture.elementOf(*lane))
                              : who;
    paintLabel(painter, takeRight(layout.code, look.widthOf(where, Type::Small) + look.px(10)), Qt::AlignRight, where,
               Type::Small, look.mutedText);
    paintSqueezed(painter, layout.code, Qt::AlignLeft, codeAt(launch, site()->line), look.text, Type::Code);
    paintLabel(painter, layout.verdict, Qt::AlignLeft | Qt::AlignTop, picture.verdict(), Type::Heading,
               picture.verdictColour());
    paintSqueezed(painter, layout.caveat, Qt::AlignLeft, toQt(launch.caveat), look.warning);
    picture.paint(painter, layout.access, lane);
    picture.legend().paintBelow(painter, layout.legend);
    if (layout.listed > 0) paintList(painter, layout);
  }

  std::optional<WarpAccesses> accesses_;
  LaunchShape shape_;
  int line_ = 0;  ///< The selection's, when the access was last chosen.

  QComboBox* site_ = nullptr;
  QSpinBox *request_ = new IndexBox, *warp_ = new IndexBox;
  PositionField* block_ =
      new PositionField("blockIdx", [this](const Dim3& block) { choose({block, chosenThread(shape_).thread}); });
  Picture* picture_ = new Picture([this](QPainter& painter, const QRectF& rect) { paint(painter, rect); });
};

}  // namespace

std::unique_ptr<Extension> makeMemoryExtension() { return extensionOf({.views = {makeView<MemoryView>}}); }

}  // namespace warpglass::gui
