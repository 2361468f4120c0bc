// The views of a launch's speed.
#pragma once

namespace warpglass::gui {

class View;
class Workspace;

View* makeSpeedView(Workspace& workspace);
View* makeMachineCodeView(Workspace& workspace);

}  // namespace warpglass::gui
