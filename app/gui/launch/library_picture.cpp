#include "launch/library_picture.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"
#include "mapping/painting.h"
#include "view/legend.h"
#include "view/paragraph.h"

namespace warpglass::gui {
namespace {

struct Kernel {
  const LaunchInfo* launch = nullptr;
  std::int64_t times = 0;
};

/// Streams launch one kernel many times.
std::vector<Kernel> distinctKernels(const Result& result) {
  std::vector<Kernel> kernels;
  for (const LaunchInfo& launch : result.launches) {
    const auto same = std::ranges::find_if(kernels, [&](const Kernel& kernel) {
      return kernel.launch->name == launch.name && kernel.launch->shape == launch.shape;
    });
    ++(same == kernels.end() ? kernels.emplace_back(Kernel{&launch}) : *same).times;
  }
  return kernels;
}

template <class Wanted>
const Wanted* detail(const Details& details, const char* key) {
  const auto found = details.find(key);
  return found == details.end() ? nullptr : std::get_if<Wanted>(&found->second);
}

QString choicesText(const Details& details) {
  QStringList parts;
  if (const auto* name = detail<std::string>(details, "algorithm")) parts << tr("algorithm %1").arg(toQt(*name));
  if (const auto* bytes = detail<std::int64_t>(details, "workspace_bytes")) {
    parts << (*bytes == 0 ? tr("no workspace") : tr("%1 of workspace").arg(toQt(byteSize(double(*bytes)))));
  }
  if (const auto* math = detail<std::string>(details, "math_type")) parts << tr("math %1").arg(toQt(*math));
  return parts.join(" · ");
}

/// Cells in rows, as large as fit. Those of one group share a colour.
void paintCells(QPainter& painter, const QRectF& rect, std::int64_t count, std::int64_t across, std::int64_t group,
                const std::function<QColor(std::int64_t)>& colourOfGroup) {
  const std::int64_t rows = divideUp(count, across);
  const double side = std::min({rect.width() / double(across), rect.height() / double(rows), theme().px(22)});
  if (side >= 3) {
    for (std::int64_t i = 0; i < count; ++i) {
      const std::int64_t row = i / across;
      const QRectF cell(rect.left() + double(i % across) * side, rect.top() + double(row) * side, side - 1, side - 1);
      painter.fillRect(cell, colourOfGroup(i / group));
    }
    return;
  }
  // Too many to draw one by one: bands stand for the groups.
  const QSizeF size = QSizeF(double(across) * side, double(rows) * side).expandedTo({8, 8});
  const std::int64_t groups = divideUp(count, group),
                     bands = std::min<std::int64_t>(groups, std::llround(size.height() / 2));
  for (std::int64_t band = 0; band < bands; ++band) {
    const double top = size.height() * double(band) / double(bands);
    painter.fillRect(QRectF(rect.left(), rect.top() + top, size.width(), size.height() - top), colourOfGroup(band));
  }
}

QColor waveColour(std::int64_t wave) {
  return wave % 2 == 0 ? mix(theme().fill(0), theme().series(0), 0.5) : theme().fill(4);
}
QColor warpColour(std::int64_t warp) {
  return warp % 2 == 0 ? mix(theme().fill(1), theme().series(1), 0.5) : theme().fill(1);
}

/// At the top of `rect`, of which it takes what it needs.
void paintKernelName(QPainter& painter, QRectF& rect, const LaunchInfo& launch, int number) {
  const Theme& look = theme();
  const QString prefix = QString::number(number) + ". ";
  QString name = toQt(launch.name);
  // The CSV has its namespaces and template arguments.
  if (look.widthOf(prefix + name, Type::Code) > rect.width())
    name = name.section('<', 0, 0).section('(', 0, 0).section("::", -1);
  name.prepend(prefix);
  const Type type = look.widthOf(name, Type::Code) <= rect.width() ? Type::Code : Type::SmallCode;
  name.replace(' ', QChar::Nbsp);
  paintParagraph(painter, takeTop(rect, heightOfParagraph(name, rect.width(), type)), name, type, look.text);
}

void paintKernel(QPainter& painter, QRectF rect, const Kernel& kernel, int number, const DeviceInfo& device) {
  const Theme& look = theme();
  const LaunchInfo& launch = *kernel.launch;
  const LaunchShape& shape = launch.shape;
  const double line = look.line(Type::Small);
  painter.fillRect(takeTop(rect, 1), look.border);
  takeTop(rect, look.px(4));
  paintKernelName(painter, rect, launch, number);
  takeBottom(rect, look.px(6));

  const double width = rect.width(), gap = look.px(14);
  QRectF grid(rect.left(), rect.top(), 0.36 * width - gap, rect.height());
  QRectF block(grid.right() + gap, rect.top(), 0.26 * width - gap, rect.height());
  QRectF facts(block.right() + gap, rect.top(), 0.38 * width, rect.height());
  paintLabel(painter, takeTop(grid, look.line()), Qt::AlignLeft, tr("grid %1").arg(toQt(formatExtent(shape.grid))),
             Type::Strong);
  paintLabel(painter, takeTop(block, look.line()), Qt::AlignLeft, tr("block %1").arg(toQt(formatExtent(shape.block))),
             Type::Strong);

  const std::int64_t blocks = std::max<std::int64_t>(shape.grid.volume(), 1);
  const double skew = double(shape.grid.x) * double(shape.grid.x) / double(blocks);
  const std::int64_t wrapped = std::llround(std::ceil(std::sqrt(double(blocks) * grid.width() / grid.height())));
  const bool keepsShape = blocks > shape.grid.x && skew > 0.2 && skew < 20;
  const std::int64_t resident =
      launch.occupancy ? launch.occupancy->blocksPerMultiprocessor * device.limits.multiprocessors : 0;
  paintCells(painter, grid, blocks, std::max<std::int64_t>(keepsShape ? shape.grid.x : wrapped, 1),
             resident > 0 ? resident : blocks, waveColour);
  paintCells(painter, block, std::max<std::int64_t>(shape.block.volume(), 1), kWarpSize, kWarpSize, warpColour);

  QStringList lines{totalsText(shape)};
  lines << resourcesText(launch).split(" · ");
  if (launch.occupancy) lines.back() += " · " + tr("%1 waves").arg(launch.occupancy->waves, 0, 'f', 2);
  if (kernel.times > 1) lines << tr("launched %1 times").arg(countText(kernel.times));
  takeTop(facts, look.px(3));
  for (const QString& words : lines) {
    if (heightOfParagraph(words, facts.width(), Type::Small) <= facts.height() + line / 2)
      paintSentence(painter, facts, words, Type::Small, look.mutedText);
  }
}

double leastKernelHeight() { return theme().px(96); }

}  // namespace

double heightOfLibraryLaunches(const Result& result) {
  const auto kernels = double(distinctKernels(result).size());
  return 4 * theme().line() + std::max(kernels * 1.7, 2.4) * leastKernelHeight();
}

void paintLibraryLaunches(QPainter& painter, const QRectF& whole, const Result& result) {
  const Legend legend{{{tr("a block; the shade changes with each wave"), waveColour(0)},
                       {tr("a thread; each row is a warp"), warpColour(0)}}};
  QRectF rect = whole;
  const QString function = result.libraryCall ? toQt(result.libraryCall->function) : kernelName(result.experiment);
  paintSentence(painter, rect,
                result.launches.size() == 1
                    ? tr("%1 launched one kernel").arg(function)
                    : tr("%1 launched %2 kernels").arg(function, countText(std::ssize(result.launches))),
                Type::Heading);
  paintSentence(painter, rect, choicesText(result.details));
  takeTop(rect, theme().px(4));

  const std::vector<Kernel> kernels = distinctKernels(result);
  // On a slide, which kernels ran matters more than their pictures.
  const bool namesOnly = theme().presenting() && double(kernels.size()) * leastKernelHeight() > rect.height();
  if (!namesOnly) rect = legend.paintBelow(painter, rect);
  const int fit = std::clamp(static_cast<int>(rect.height() / theme().px(namesOnly ? 54 : 72)), 1,
                             static_cast<int>(kernels.size()));
  if (fit < std::ssize(kernels)) {
    paintLabel(painter, takeBottom(rect, theme().line()), Qt::AlignLeft,
               tr("Enlarge the pane, or export it, to see the other %1.").arg(std::ssize(kernels) - fit), Type::Small,
               theme().mutedText);
  }
  const double each = rect.height() / fit;
  for (int i = 0; i < fit; ++i) {
    if (namesOnly) {
      paintKernelName(painter, rect, *kernels[i].launch, i + 1);
      paintSentence(painter, rect, totalsText(kernels[i].launch->shape), Type::Small, theme().mutedText);
      takeTop(rect, theme().px(6));
    } else {
      paintKernel(painter, takeTop(rect, each), kernels[i], i + 1, result.device);
    }
  }
}

Table tableOfLaunches(const Result& result) {
  Table table{{"kernel", "grid_x", "grid_y", "grid_z", "block_x", "block_y", "block_z", "registers", "shared_bytes",
               "occupancy", "stream"}};
  for (const LaunchInfo& launch : result.launches) {
    const auto& [grid, block, sharedBytes] = launch.shape;
    table.rows.push_back({toQt(launch.name), grid.x, grid.y, grid.z, block.x, block.y, block.z,
                          std::int64_t{launch.resources.registers}, launch.resources.staticSharedBytes + sharedBytes,
                          launch.occupancy ? Table::Cell(launch.occupancy->fraction) : QString(),
                          std::int64_t{launch.stream}});
  }
  return table;
}

}  // namespace warpglass::gui
