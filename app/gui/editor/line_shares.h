// Each line's share of the shown run's estimated time.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "model/workspace.h"
#include "warpglass/speed.h"

namespace warpglass::gui {

class LineShares {
 public:
  LineShares(Workspace& workspace, std::function<void()> onChange)
      : workspace_(workspace), onChange_(std::move(onChange)) {}

  /// Asks the engine, unless the launch is the one that it asked about before.
  void follow();
  /// None where there will be none; empty while they are on their way.
  const std::optional<std::vector<LineShare>>& lines() const { return lines_; }

 private:
  std::optional<Subject> subject() const;

  Workspace& workspace_;
  std::function<void()> onChange_;
  Asker asker_{workspace_.link()};
  std::optional<Subject> asked_;
  std::optional<std::vector<LineShare>> lines_;
};

}  // namespace warpglass::gui
