// The parts of the window for a whole program.
#pragma once

namespace warpglass::gui {

class FormSection;
class View;
class Workspace;

View* makeProgramView(Workspace& workspace);
/// Its arguments, its standard input, and how it is built and confined.
FormSection* makeProgramSection(Workspace& workspace);

}  // namespace warpglass::gui
