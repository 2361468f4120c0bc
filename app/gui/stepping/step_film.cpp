#include "stepping/step_film.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

#include "model/words.h"
#include "stepping/step_picture.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kUsualFrames = 150;

std::vector<int> stepsWorthAFrame(const BlockTrace& trace, int shownStep) {
  const int count = static_cast<int>(trace.steps.size());
  std::map<std::pair<int, bool>, std::vector<int>> alike;  // By line, and by whether there is something to see.
  for (int at = 0; at < count; ++at) {
    const TraceStep& step = trace.steps[at];
    alike[{step.line, step.releases || !step.touches.empty()}].push_back(at);
  }
  std::set<int> kept;
  for (std::size_t share = 4 * kUsualFrames; share > 0; share = share * 7 / 8) {
    kept = {0, shownStep, count - 1};
    for (const auto& [kind, steps] : alike) {
      const std::size_t taken = std::min(steps.size(), kind.second ? share : share / 4);
      for (std::size_t i = 0; i < taken; ++i) kept.insert(steps[i * steps.size() / taken]);
    }
    if (kept.size() <= kUsualFrames) break;
  }
  return {kept.begin(), kept.end()};
}

}  // namespace

int holdMsOf(const TraceStep& step) {
  constexpr int kPlainMs = 40, kTouchingMs = 160, kBarrierMs = 1200;
  return step.releases ? kBarrierMs : step.touches.empty() ? kPlainMs : kTouchingMs;
}

Film filmOf(const BlockTrace& trace, int shownStep) {
  // Frames may lie many steps apart, so each needs time to be taken in.
  constexpr int kLeastHoldMs = 300;
  const std::vector<int> steps = stepsWorthAFrame(trace, shownStep);
  Film film;
  for (const int step : steps) {
    if (step == shownStep) film.shown = film.frames.size();
    film.frames.push_back({tr("step %1 of %2").arg(countText(step + 1), countText(std::ssize(trace.steps))),
                           std::max(holdMsOf(trace.steps[step]), kLeastHoldMs)});
  }
  film.paint = [kept = std::make_shared<const BlockTrace>(trace), steps](QPainter& painter, const QRectF& rect,
                                                                         std::size_t frame) {
    StepPicture(*kept, steps.at(frame)).paint(painter, rect);
  };
  return film;
}

}  // namespace warpglass::gui
