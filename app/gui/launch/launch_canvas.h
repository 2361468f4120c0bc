// The zoomable map of one launch: it asks the engine for the pixels in sight, and says what is under the pointer.
#pragma once

#include "mapping/map_scene.h"
#include "model/workspace.h"
#include "view/explorable.h"
#include "view/sheet_canvas.h"

namespace warpglass::gui {

class LaunchCanvas : public SheetCanvas {
 public:
  struct Content {
    Subject subject;
    LaunchShape shape;
    std::optional<OutputSurvey> output;  ///< None for the grid itself.
    Colouring colouring = Colouring::Block;
    std::int64_t blocksObserved = 0;
    QString summary;  ///< Shown below while nothing is hovered.
    ThreadId thread;  ///< The one that the other views show: the selection's, or their default.
  };

  explicit LaunchCanvas(Workspace& workspace);

  void setContent(Content content);
  void showSelection();
  /// One for each cell, or on a large map for each patch, which then speaks of the cell in its middle.
  std::vector<Hint> hintsOfLastPainting() const;

  /// Called when the engine turns out to have forgotten blocks that it had observed.
  std::function<void()> onForgotten;

 private:
  struct Spot {
    std::optional<std::int64_t> element;
    std::optional<ThreadId> thread;
    Mark mark = Mark::Nothing;
    MapLayout::Point point;
  };

  void chooseTicks();
  void askForPixels();
  void takeScene(MapScene scene);
  void paintCells(QPainter& painter, const SheetFrame& frame) const;
  Region regionIn(const SheetFrame& frame) const;
  Spot spotAt(const Region& cells) const;
  QString describe(const Spot& spot) const;
  void pick(const Region& cells);

  Workspace& workspace_;
  Asker asker_{workspace_.link()};
  std::optional<Content> content_;
  MapLayout layout_;
  MapScene scene_, overview_;  ///< The overview fills in around the scene while the user pans.
  bool stale_ = false;         ///< The frame moved, or more was observed, while a request was under way.
  mutable SheetFrame painted_;
  std::vector<QLine> outline_, warpOutline_;
};

}  // namespace warpglass::gui
