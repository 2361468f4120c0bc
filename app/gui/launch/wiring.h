// A small launch as a row of threads, with a wire from each to every element that it writes.
#pragma once

#include <map>

#include "mapping/map_scene.h"
#include "model/selection.h"
#include "view/explorable.h"

namespace warpglass::gui {

class Wiring {
 public:
  /// `output` must have links. It keeps references to both.
  Wiring(const LaunchSurvey& survey, const OutputSurvey& output, const QRectF& rect);

  void paint(QPainter& painter, Colouring colouring, const Selection& selection) const;
  std::optional<ThreadId> threadAt(const QPointF& point) const;
  std::optional<std::int64_t> elementAt(const QPointF& point) const;
  std::vector<Hint> hints() const;  ///< For each element and each thread.
  static double naturalHeight();

 private:
  QRectF threadRect(ThreadNumber thread) const;
  QRectF elementRect(std::int64_t index) const;
  Mark markOf(std::int64_t index) const;
  void paintBlock(QPainter& painter, std::int64_t block, Colouring colouring) const;
  void paintElements(QPainter& painter, Colouring colouring) const;
  std::int64_t labelEvery(std::int64_t largest, double width) const;

  const LaunchShape& shape_;
  const OutputSurvey& output_;
  bool finished_;
  std::multimap<std::int64_t, ThreadNumber> writers_;
  std::int64_t first_ = 0, end_ = 0;  ///< The elements drawn, those out of range too.
  double threadWidth_ = 0, blockPitch_ = 0, elementWidth_ = 0;
  QRectF blocks_, threads_, elements_;
};

}  // namespace warpglass::gui
