// Command lines as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass {

/// Splits at spaces and honours quotes and backslashes as a shell does, but expands nothing. Throws Refusal.
std::vector<std::string> splitCommand(std::string_view command);
/// Quoted so that a shell, or splitCommand, gives the same words back.
std::string joinCommand(const std::vector<std::string>& words);

/// "4", "16,16" or "16x16". Throws a Refusal that names `option`.
Dim3 parseExtent(const std::string& option, const std::string& given);

/// What follows `warpglass-cli run`, or `exec` for a program, to repeat an experiment. The user's own code is named by
/// its files, so its text must be saved there.
std::vector<std::string> argumentsOf(const Experiment& experiment);
/// The whole command, ready to paste into a shell. A program's long input is left for the user to name, as FILE.
std::string formatCommand(const Experiment& experiment, const std::string& remoteCommand = {});

}  // namespace warpglass
