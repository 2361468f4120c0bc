#include "model/progress.h"

namespace warpglass::gui {
namespace {

constexpr std::size_t kMostLiveBytes = 1 << 15;

void appendToEnd(std::string& end, const std::string& more) {
  end += more;
  if (end.size() > kMostLiveBytes) end.erase(0, end.size() - kMostLiveBytes);
}

}  // namespace

void advance(Progress& progress, const Progress& newer) {
  appendToEnd(progress.output, newer.output);
  appendToEnd(progress.errors, newer.errors);
  progress.phase = newer.phase;
  const bool isOnlyPrinted = newer.launch == 0 && (!newer.output.empty() || !newer.errors.empty());
  if (isOnlyPrinted && newer.phase == Phase::Program) return;
  progress.fraction = newer.fraction;
  progress.note = newer.note;
  progress.launch = newer.launch;
  progress.secondsLeft = newer.secondsLeft;
}

}  // namespace warpglass::gui
