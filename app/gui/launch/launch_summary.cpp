#include "launch/launch_summary.h"

#include <algorithm>
#include <cmath>

#include "mapping/launch_words.h"

namespace warpglass::gui {
namespace {

void addWriterRows(const Subject& subject, const std::string& wanted, Engine& engine, const Context& context,
                   const Table::AddRow& addRow) {
  LaunchSurvey survey;
  while (!survey.finished) survey = engine.ask(ObserveLaunch{subject, 1}, context);
  if (!isComplete(survey))
    throw Refusal(say("Not every block could be observed, so the list would be incomplete. %1", survey.caveat));
  if (survey.outputs.empty()) return;
  auto output = std::ranges::find(survey.outputs, wanted, [](const OutputSurvey& one) { return one.tensor.name; });
  if (output == survey.outputs.end()) output = survey.outputs.begin();

  constexpr std::int64_t kPage = 1 << 18;
  const std::int64_t elements = output->tensor.elements();
  for (std::int64_t first = 0; first < elements; first += kPage) {
    const Writers page =
        engine.ask(ReadWriters{subject, output->tensor.name, first, std::min(kPage, elements - first)}, context);
    for (std::size_t i = 0; i < page.threads.size(); ++i) {
      if (!hasThread(page.mark(i))) continue;
      const auto [block, thread] = threadOf(page.threads[i], survey.launch.shape);
      addRow({first + static_cast<std::int64_t>(i), block.x, block.y, block.z, thread.x, thread.y, thread.z});
    }
  }
}

}  // namespace

bool isComplete(const LaunchSurvey& survey) { return survey.finished && survey.caveat.empty(); }

std::int64_t unwrittenIn(const LaunchSurvey& survey, const OutputSurvey* tensor) {
  return tensor && isComplete(survey) ? tensor->tensor.elements() - tensor->written : 0;
}

QString summaryOf(const LaunchSurvey& survey, const OutputSurvey* tensor) {
  const LaunchShape& shape = survey.launch.shape;
  QStringList parts;
  const auto add = [&](std::int64_t count, const QString& one, const QString& many) {
    if (count > 0) parts << counted(count, one, many);
  };
  if (!survey.caveat.empty()) parts << toQt(survey.caveat);
  if (survey.blocksObserved < shape.grid.volume()) {
    parts << tr("%1 of %2 blocks observed.").arg(countText(survey.blocksObserved), countText(shape.grid.volume()));
  }
  add(survey.strayedThreads, tr("1 thread writes out of range."), tr("%1 threads write out of range."));
  add(unwrittenIn(survey, tensor), tr("1 element is never written."), tr("%1 elements are never written."));
  add(tensor ? tensor->writtenTwice : 0, tr("1 element is written by several threads."),
      tr("%1 elements are written by several threads."));
  const std::int64_t writers = shape.threads() - survey.idleThreads - survey.helperThreads;
  if (parts.isEmpty() && tensor && tensor->combined == 0) {
    const double each = double(tensor->written) / double(std::max<std::int64_t>(writers, 1));
    parts << (each > 1
                  ? tr("A thread writes %1 elements on average.").arg(each, 0, 'f', each == std::floor(each) ? 0 : 1)
                  : tr("Every element is written by one thread."));
  }
  if (tensor && tensor->layout.panels > 1) parts << tr("Each panel is a slice.");
  add(survey.idleThreads, tr("1 thread is idle."), tr("%1 threads are idle."));
  add(survey.helperThreads, tr("1 thread works, but writes no global memory."),
      tr("%1 threads work, but write no global memory."));
  if (const std::int64_t lanes = shape.block.volume() % kWarpSize; lanes != 0) {
    parts << (shape.block.volume() < kWarpSize ? tr("Each warp uses %1 of its 32 lanes.")
                                               : tr("Each block's last warp uses %1 of its 32 lanes."))
                 .arg(lanes);
  }
  return parts.join(' ');
}

Table tableOfWriters(const std::optional<Subject>& subject, const std::string& tensor) {
  Table table{{"index", "block_x", "block_y", "block_z", "thread_x", "thread_y", "thread_z"}};
  if (subject) table.moreRows = std::bind_front(addWriterRows, *subject, tensor);
  return table;
}

}  // namespace warpglass::gui
