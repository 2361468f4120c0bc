// What a class has handed in: a folder of kernels, or of whole programs.
#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "cli/terminal.h"
#include "warpglass/experiment.h"

namespace warpglass::cli {

struct Submission {
  std::filesystem::path name;                ///< Within the class's folder: a file, or for a program also a subfolder.
  std::filesystem::path home;                ///< The student's own folder. Empty for a file that lies among others'.
  std::vector<std::filesystem::path> files;  ///< As they can be opened.
};

/// Relative to the folder, without hidden files and CMake's build folders. Throws Refusal.
std::set<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

// Both come in the order of their names, say what they pass over, and throw a Refusal if there is none.

/// Every .cu file, in subfolders too.
std::vector<Submission> kernelsIn(const std::filesystem::path& folder, Terminal& terminal);
/// Every source file that lies directly in the folder, and every subfolder that has one.
std::vector<Submission> programsIn(const std::filesystem::path& folder, Terminal& terminal);

/// A confined program sees no file of the teacher's, so this gives it copies: of the `data` files under their own
/// names, and of the headers in its include folders. Throws Refusal.
void provide(UserProgram& program, const std::vector<std::filesystem::path>& data);

/// The teacher's experiment, with the submission's code in it. Throws Refusal.
Experiment withSubmission(Experiment experiment, const Submission& submission);

}  // namespace warpglass::cli
