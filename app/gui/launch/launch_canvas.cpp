#include "launch/launch_canvas.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/map_painter.h"
#include "mapping/mapping_view.h"

namespace warpglass::gui {
namespace {

/// A figure may be larger than the pane, so a small launch is fetched cell by cell whatever the zoom.
constexpr int kLeastPixels = 512;

bool covers(const Region& outer, const Region& inner) {
  return outer.top <= inner.top && outer.left <= inner.left && outer.top + outer.rows >= inner.top + inner.rows &&
         outer.left + outer.columns >= inner.left + inner.columns;
}

}  // namespace

LaunchCanvas::LaunchCanvas(Workspace& workspace)
    : SheetCanvas([this](QPainter& painter, const SheetFrame& frame) { paintCells(painter, frame); }),
      workspace_(workspace) {
  setObjectName("map");
  setAccessibleName(tr("Map of the launch"));
  connect(this, &SheetCanvas::frameChanged, this, &LaunchCanvas::askForPixels);
  connect(this, &SheetCanvas::picked, this, &LaunchCanvas::pick);
  connect(this, &SheetCanvas::hovered, this, [this](const std::optional<Region>& cells) {
    const QString words = cells && content_ ? describe(spotAt(*cells)) : QString();
    if (content_) setNote(words.isEmpty() ? content_->summary : words);
  });
}

void LaunchCanvas::setContent(Content content) {
  const auto tensorOf = [](const Content& of) { return of.output ? of.output->tensor.name : std::string(); };
  const MapLayout layout = content.output ? content.output->layout : gridLayout(content.shape);
  const bool samePlace = content_ && layout == layout_ && tensorOf(*content_) == tensorOf(content);
  const bool sameLaunch = samePlace && content_->subject == content.subject && content_->colouring == content.colouring;
  const bool upToDate = sameLaunch && content_->blocksObserved == content.blocksObserved;
  content_ = std::move(content);
  layout_ = layout;
  setNote(content_->summary);
  if (upToDate) return showSelection();
  if (!sameLaunch) {
    asker_.cancel();
    overview_ = {};
  }

  const QSignalBlocker quiet(this);
  const std::optional<OutputSurvey>& output = content_->output;
  const bool onePlainPanel = output && layout.panels == 1 && layout.topMargin == 0;
  if (onePlainPanel) {
    setTensor(output->tensor);

  } else {
    setSheet({1, layout.height(), layout.width(), layout.height() * layout.width()}, {});
  }
  setAxesShown(onePlainPanel);
  setOverhang(layout.height() - sheet().rows, layout.width() - sheet().columns);
  askForPixels();
}

Region LaunchCanvas::regionIn(const SheetFrame& frame) const {
  const QRectF area = frame.area.translated(-frame.origin);
  const auto top = static_cast<std::int64_t>(area.top() / frame.cellHeight);
  const auto left = static_cast<std::int64_t>(area.left() / frame.cellWidth);
  const Sheet all{1, layout_.height(), layout_.width()};
  return all.clip({top, left, std::llround(std::ceil(area.bottom() / frame.cellHeight)) - top,
                   std::llround(std::ceil(area.right() / frame.cellWidth)) - left});
}

/// The axes count in blocks while several are in sight.
void LaunchCanvas::chooseTicks() {
  if (!content_ || !content_->output) return;
  const Region visible = frame().visible;
  const auto step = [](std::int64_t block, std::int64_t shown) { return 2 * block <= shown ? block : 0; };
  setTickSteps(step(content_->output->blockRows, visible.rows), step(content_->output->blockColumns, visible.columns));
}

void LaunchCanvas::askForPixels() {
  chooseTicks();
  // A request is left to finish: were each move to displace it, nothing would arrive during a drag.
  stale_ = asker_.busy();
  if (stale_ || !content_) return;
  const SheetFrame now = frame();
  const auto pixels = [this](double length) {
    return std::max(kLeastPixels, static_cast<int>(length * devicePixelRatioF()));
  };
  const std::optional<TensorInfo> tensor = content_->output ? std::optional(content_->output->tensor) : std::nullopt;
  ReadLaunchMap request{content_->subject, tensor ? tensor->name : std::string(), regionIn(now),
                        pixels(now.area.width()), pixels(now.area.height())};
  asker_.work([request = std::move(request), tensor, shape = content_->shape, colouring = content_->colouring](
                  Engine& engine,
                  const Context& context) { return MapScene(engine.ask(request, context), shape, tensor, colouring); },
              [this](MapScene scene) { takeScene(std::move(scene)); },
              [this](const Refusal& why) { setNote(toQt(why.message())); });
}

void LaunchCanvas::takeScene(MapScene scene) {
  const bool forgotten = !stale_ && scene.picture.blocksObserved < content_->blocksObserved;
  const Region whole{0, 0, layout_.height(), layout_.width()};
  if (covers(scene.picture.region, whole)) overview_ = scene;
  scene_ = std::move(scene);
  showSelection();
  if (stale_) askForPixels();
  if (forgotten && onForgotten) onForgotten();
}

void LaunchCanvas::showSelection() {
  if (!content_) return;
  const Selection& selection = workspace_.selection();
  const LaunchShape& shape = content_->shape;
  const auto& output = content_->output;
  outline_ = warpOutline_ = {};
  std::optional<Sheet::Cell> cell;
  if (scene_.shape == shape && (selection.thread || !selection.element)) {
    const ThreadNumber number = numberOf(content_->thread, shape);
    outline_ = scene_.outlineOf(number, static_cast<Scope>(selection.scope));
    if (selection.scope == Selection::Scope::Thread) warpOutline_ = scene_.outlineOf(number, Scope::Warp);
    const std::int64_t thread = shape.block.indexOf(content_->thread.thread);
    if (!output && selection.thread)
      cell = {shape.grid.indexOf(content_->thread.block), thread / layout_.columns, thread % layout_.columns};
  }
  if (output && selection.element && selection.element->tensor == output->tensor.name &&
      selection.element->index < output->tensor.elements()) {
    cell = sheetOf(output->tensor).cellOf(selection.element->index);
  }
  if (cell) {
    const MapLayout::Point point = layout_.pointOf(*cell);
    setMark(Sheet::Cell{0, point.row, point.column});
  } else if (!hasFocus()) {
    setMark(std::nullopt);  // With the focus it stays, so that the arrows can cross a gap between panels.
  }
  update();
}

void LaunchCanvas::paintCells(QPainter& painter, const SheetFrame& frame) const {
  painted_ = frame;
  if (!covers(scene_.picture.region, regionIn(frame))) paintBackdrop(painter, frame, overview_);
  paintMap(painter, frame, scene_);
  if (painter.device() != this && !workspace_.selection().thread) return;  // A figure marks only what was chosen.
  paintSelection(painter, frame, scene_, warpOutline_, theme().accent);
  paintSelection(painter, frame, scene_, outline_, warpOutline_.empty() ? theme().accent : theme().text);
}

LaunchCanvas::Spot LaunchCanvas::spotAt(const Region& cells) const {
  Spot spot{.point = {cells.top + cells.rows / 2, cells.left + cells.columns / 2}};
  const std::optional<Sheet::Cell> cell = layout_.cellAt(spot.point);
  if (!cell) return spot;
  const LaunchShape& shape = content_->shape;
  std::optional<std::size_t> pixel;
  if (scene_.shape == shape) pixel = scene_.pixelAt(spot.point.row, spot.point.column);
  if (pixel) spot.mark = scene_.picture.pixels.mark(*pixel);
  if (content_->output) {
    spot.element = sheetOf(content_->output->tensor).indexOf(*cell);
    if (hasThread(spot.mark)) spot.thread = threadOf(scene_.picture.pixels.threads[*pixel], shape);
  } else if (const std::int64_t thread = cell->row * layout_.columns + cell->column;
             thread >= 0 && thread < shape.block.volume()) {
    spot.thread = {shape.grid.position(cell->slice), shape.block.position(thread)};
  }
  return spot;
}

QString LaunchCanvas::describe(const Spot& spot) const {
  // Where a pixel stands for many elements, only the block can be told from it.
  const bool exact = !content_->output || scene_.picture.rowStep * scene_.picture.columnStep == 1;
  const QString who =
      spot.thread ? threadsText(*spot.thread, exact ? Scope::Thread : Scope::Block, content_->shape) : QString();
  const QString state = legendEntry(spot.mark, !content_->output).label;
  if (!spot.element) return spot.thread ? QString("%1 · %2").arg(who, state) : QString();
  QString element = toQt(content_->output->tensor.formatElement(*spot.element));
  if (!exact) element = tr("near %1").arg(element);
  if (spot.mark == Mark::Written) return tr("%1 is written by %2").arg(element, who);
  return spot.thread ? tr("%1: %2, among others by %3").arg(element, state, who)
                     : QString("%1: %2").arg(element, state);
}

std::vector<Hint> LaunchCanvas::hintsOfLastPainting() const {
  constexpr std::int64_t kMostHints = 8192;
  std::vector<Hint> hints;
  if (!content_) return hints;
  const Region all = regionIn(painted_);
  std::int64_t side = 1;
  while (divideUp(all.rows, side) * divideUp(all.columns, side) > kMostHints) side *= 2;
  for (std::int64_t row = 0; row < all.rows; row += side) {
    for (std::int64_t column = 0; column < all.columns; column += side) {
      const Region cells{all.top + row, all.left + column, std::min(side, all.rows - row),
                         std::min(side, all.columns - column)};
      if (const QString words = describe(spotAt(cells)); !words.isEmpty())
        hints.push_back({painted_.rectOf(cells) & painted_.area, words});
    }
  }
  return hints;
}

void LaunchCanvas::pick(const Region& cells) {
  if (!content_) return;
  const Spot spot = spotAt(cells);
  if (!spot.element && !spot.thread) return;
  Selection selection = workspace_.selection();
  // An element's thread is then looked up exactly, as it is for an element picked in any other view.
  selection.thread = spot.element ? std::nullopt : spot.thread;
  selection.element.reset();
  if (spot.element) selection.element = {content_->output->tensor.name, *spot.element};
  if (selection.element && selection.element == workspace_.selection().element) return;
  workspace_.select(selection);
  setNote(describe(spot));
}

}  // namespace warpglass::gui
