// A whole program's files, and the toolkit for building one with its own Makefile.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "warpglass/experiment.h"

namespace warpglass {

constexpr std::size_t kMaxProgramFiles = 512;
constexpr std::int64_t kMaxProgramBytes = std::int64_t{64} << 20;  ///< Of all its files together.

/// Sources, with any headers and data that go with them; or one executable. It comes back confined. Throws Refusal.
UserProgram readProgramFiles(const std::vector<std::string>& paths);

/// Adds the headers that its #include lines find beside its files and in its include folders, so that it can be built
/// where those are out of reach: confined, or on another machine. Only for a program that is the user's own, since a
/// text may name any file. Throws Refusal.
void attachHeaders(UserProgram& program);
/// The same for a program that is somebody else's: only what really lies in or below the folders of its files, or its
/// include folders.
void attachHeadersBelow(UserProgram& program);

/// A command, with the variables that it is to run with.
struct ShadowedCommand {
  std::vector<std::string> command;
  std::map<std::string, std::string> variables;
};

/// Changes a command such as `make` so that it finds a shadow of the toolkit, whose programs run on the simulator.
/// The shadow's nvcc is `compiler`, followed by the arguments for runShadowCompiler. Throws Refusal.
ShadowedCommand withShadowToolkit(std::vector<std::string> command, const std::vector<std::string>& compiler);
/// Takes the shadow's folder and then nvcc's arguments, and gives nvcc's exit status. Throws Refusal.
int runShadowCompiler(const std::vector<std::string>& arguments);

}  // namespace warpglass
