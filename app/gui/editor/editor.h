// The parts of the window for a user's own kernel.
#pragma once

namespace warpglass::gui {

class FormSection;
class View;
class Workspace;

View* makeKernelView(Workspace& workspace);
/// The form's section with the entry, the reference, the arguments, the symbols and the macros.
FormSection* makeKernelForm(Workspace& workspace);

}  // namespace warpglass::gui
