// The views of a sweep.
#pragma once

namespace warpglass::gui {

class View;
class Workspace;

View* makeSweepView(Workspace& workspace);
View* makeRooflineView(Workspace& workspace);

}  // namespace warpglass::gui
