#include "teaching/lesson_focus.h"

#include "model/workspace.h"

namespace warpglass::gui {

lessons::Focus focusOf(const Workspace& workspace) {
  lessons::Focus focus;
  const Result* result = workspace.result();
  if (!result) return focus;
  const Selection& selection = workspace.selection();
  focus.launch = workspace.focus().value_or(-1) + 1;
  if (selection.element) {
    focus.element = selection.element->index;
    if (selection.element->tensor != result->output) focus.tensor = selection.element->tensor;
  }
  if (const LaunchInfo* launch = workspace.launchInFocus(); launch && selection.thread) {
    focus.block = launch->shape.grid.indexOf(selection.thread->block);
    focus.thread = launch->shape.block.indexOf(selection.thread->thread);
  }
  focus.scope = static_cast<lessons::Focus::Scope>(selection.scope);
  focus.line = selection.line;
  if (!result->experiment.is<UserKernel>() || selection.file != result->experiment.kernel().source.fileName)
    focus.file = selection.file;
  if (selection.step)
    (selection.step->unit == Selection::Step::Unit::Barrier ? focus.barrier : focus.step) = selection.step->number;
  return focus;
}

void applyFocus(const lessons::Focus& focus, Workspace& workspace) {
  workspace.focusLaunch(focus.launch - 1);
  Selection selection;
  const Result* result = workspace.result();
  if (const TensorInfo* tensor =
          result ? result->tensor(focus.tensor.empty() ? result->output : focus.tensor) : nullptr;
      tensor && focus.element && *focus.element < tensor->elements()) {
    selection.element = {tensor->name, *focus.element};
  }
  const std::int64_t block = focus.block.value_or(0), thread = focus.thread.value_or(0);
  if (const LaunchInfo* launch = workspace.launchInFocus(); launch && (focus.block || focus.thread) &&
                                                            block < launch->shape.grid.volume() &&
                                                            thread < launch->shape.block.volume()) {
    selection.thread = ThreadId{launch->shape.grid.position(block), launch->shape.block.position(thread)};
  }
  selection.scope = static_cast<Selection::Scope>(focus.scope);
  selection.line = focus.line;
  selection.file = focus.file;
  if (focus.barrier != 0) selection.step = {focus.barrier, Selection::Step::Unit::Barrier};
  if (focus.step != 0) selection.step = {focus.step};
  workspace.select(selection);
}

}  // namespace warpglass::gui
