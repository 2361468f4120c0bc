// What the editor and its form do to an experiment.
#pragma once

#include <string>
#include <vector>

#include "warpglass/signature.h"

namespace warpglass::gui {

/// The text as a kernel on its own, with everything guessed, on the device of `current`.
Experiment ownKernel(const Experiment& current, KernelSource source);
Experiment ownProgram(const Experiment& current, UserProgram program);
/// The user's own files: a kernel where they are one text without a `main`, and otherwise a program. Throws Refusal.
Experiment ownExperimentOf(const Experiment& current, const std::vector<std::string>& paths);
bool definesMain(const std::string& text);
/// The texts that the editor can change: a kernel's, or a program's.
std::vector<SourceFile> ownFilesOf(const Experiment& experiment);
/// What "New kernel" starts from.
KernelSource starterKernel();

/// Checks the kernel against an operation, or against none. Its arguments and launch go back to being guessed.
void setReferenceOperation(Experiment& experiment, const std::string& operation);

/// What the user gave for a parameter; empty if it is left to be guessed.
std::string chosenArgument(const UserKernel& kernel, const std::vector<KernelParameter>& parameters, std::size_t index);
void chooseArgument(UserKernel& kernel, const std::vector<KernelParameter>& parameters, std::size_t index,
                    const std::string& spec);

}  // namespace warpglass::gui
