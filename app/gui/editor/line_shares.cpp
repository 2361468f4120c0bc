#include "editor/line_shares.h"

#include "model/program_launch.h"

namespace warpglass::gui {

std::optional<Subject> LineShares::subject() const {
  const Result* result = workspace_.result();
  if (!result || !workspace_.mayRunResult()) return std::nullopt;
  if (!result->program) return result->estimate ? std::optional(Subject{result->experiment}) : std::nullopt;
  const std::variant<Subject, QString> launch = programLaunchOf(workspace_);
  const auto* kept = std::get_if<Subject>(&launch);
  return kept ? std::optional(*kept) : std::nullopt;
}

void LineShares::follow() {
  const std::optional<Subject> wanted = subject();
  if (std::exchange(asked_, wanted) == wanted) return;
  lines_.reset();
  if (!wanted) return asker_.cancel();
  lines_.emplace();
  const auto take = [this](std::optional<std::vector<LineShare>> lines) {
    lines_ = std::move(lines);
    onChange_();
  };
  asker_.ask(
      ExplainSpeed{*wanted}, [take](LaunchSpeed speed) { take(std::move(speed.lines)); },
      [take](const Refusal&) { take(std::nullopt); });
}

}  // namespace warpglass::gui
