// Choosing the card that the simulator stands for, and that estimates are for.
#pragma once

#include "devices/tool_list.h"

namespace warpglass::gui {

class Workspace;

class CardList : public ToolList {
 public:
  explicit CardList(Workspace& workspace);

 private:
  void refresh();

  Workspace& workspace_;
  bool onGpu_ = false;
};

}  // namespace warpglass::gui
