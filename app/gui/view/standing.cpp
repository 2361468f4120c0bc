#include "view/standing.h"

#include "view/theme.h"
#include "warpglass/result.h"

namespace warpglass::gui {

Standing standingOf(const Result& result) {
  if (result.verdict == Verdict::Fail) return {"✗", theme().bad, Look::Bad};
  if (result.partlySearched()) return {"◐", theme().warning, Look::Warning};
  if (result.verdict == Verdict::Pass) return {"✓", theme().good, Look::Good};
  return {{}, theme().mutedText, Look::Info};
}

}  // namespace warpglass::gui
