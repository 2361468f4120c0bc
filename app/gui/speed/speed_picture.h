// Where one launch's estimated time goes: to which resource, through which memory, and on which line.
#pragma once

#include <QStringList>
#include <vector>

#include "speed/demand_chart.h"
#include "view/table.h"
#include "view/theme.h"
#include "warpglass/speed.h"

namespace warpglass::gui {

class SpeedPicture {
 public:
  SpeedPicture(LaunchSpeed speed, std::optional<Baseline> baseline);

  double height(double width) const;
  void paint(QPainter& painter, const QRectF& rect, int selectedLine) const;
  std::optional<int> lineAt(const QRectF& rect, const QPointF& point) const;
  int lineAfter(int line, int rows) const;  ///< The listed line that lies this many rows on; 0 if none is listed.
  QString inWords() const;
  Table table() const;

 private:
  enum class Part { Demands, Flows, Lines, Queue };
  struct Sentence {
    QString words;
    Type type = Type::Body;
    QColor ink;
  };
  struct Layout {
    std::vector<std::pair<Sentence, QRectF>> sentences;
    std::vector<std::pair<Part, QRectF>> parts;  ///< Each below its title.
    double bottom = 0;
  };

  QString comparison() const;
  static QString titleOf(Part part);
  double heightOf(Part part, double width) const;
  Layout layOut(const QRectF& rect) const;
  void paintLines(QPainter& painter, QRectF rect, int selectedLine) const;

  LaunchSpeed speed_;
  std::optional<Baseline> baseline_;
  QStringList source_;
  std::vector<LineShare> listed_;  ///< Those that take most, in the source's order.
};

}  // namespace warpglass::gui
