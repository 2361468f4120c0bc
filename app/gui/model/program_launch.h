// A program's launches, which the engine knows only from a run that it keeps.
#pragma once

#include <QString>
#include <cstdint>
#include <variant>

#include "warpglass/mapping.h"
#include "warpglass/result.h"

namespace warpglass::gui {

class Workspace;

/// The launch in focus, or a sentence that says why it cannot be opened.
std::variant<Subject, QString> programLaunchOf(const Workspace& workspace);

/// What the user counts a launch as: from 1, among all that the run made.
std::int64_t ordinalOf(const Result& result, int launch);
/// Where the kernel of the launch in focus is defined. Empty unless a program is shown.
std::string kernelFileOf(const Workspace& workspace);

/// The text that ran under this name, if the result holds it. No name stands for a kernel's own text.
const std::string* textIn(const Result& result, const std::string& file);

/// Brings a finding's launch into focus, and selects its line, its thread and its element.
void selectFinding(Workspace& workspace, const Finding& finding);

}  // namespace warpglass::gui
