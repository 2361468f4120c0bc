// A view's data, for CSV.
#pragma once

#include <QStringList>
#include <cstdint>
#include <functional>
#include <variant>
#include <vector>

class QPainter;
class QRectF;

namespace warpglass {
class Engine;
struct Context;
}  // namespace warpglass

namespace warpglass::gui {

struct Table {
  using Cell = std::variant<QString, std::int64_t, double>;  ///< Numbers go in as numbers; an empty string is blank.
  using Row = std::vector<Cell>;
  using AddRow = std::function<void(const Row&)>;

  QStringList columns;  ///< In snake_case with their units, and not translated: scripts read them.
  std::vector<Row> rows;
  /// For rows that are too many to hold, or that the engine has. It runs on another thread after `rows` are written,
  /// so it captures values only. It may throw Refusal.
  std::function<void(Engine&, const Context&, const AddRow&)> moreRows;
};

/// Paints the headings and `rows` as a table, with as many rows as fit. Long cells wrap.
void paintTable(QPainter& painter, const QRectF& rect, const Table& table);

/// Paints numbered lines of code, as many as fit. Long ones wrap.
void paintCode(QPainter& painter, const QRectF& rect, const QString& code);
double heightOfCode(const QString& code, double width);
Table tableOfCode(const QString& code);

}  // namespace warpglass::gui
