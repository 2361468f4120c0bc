// The commands of warpglass-cli.
#pragma once

#include "cli/terminal.h"
#include "options/parser.h"

namespace warpglass::cli {

enum class ExitStatus { Done = 0, Failed = 1, Refused = 2 };

/// Not for people: the nvcc that `build` puts on the PATH starts it.
constexpr const char* kShadowCompilerCommand = "shadow-nvcc";
/// With it, or with an exercise's file, `grade` is gradeExerciseCommand.
constexpr const char* kExerciseOption = "--exercise";

// Each takes the arguments after its name, and may throw Refusal or Stopped.
ExitStatus listCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus devicesCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus fetchCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus runCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus estimateCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus execCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus buildCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus sweepCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus gradeCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus gradeExerciseCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus exerciseCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus lessonCommand(const options::Arguments& arguments, Terminal& terminal);
ExitStatus serveCommand(const options::Arguments& arguments, Terminal& terminal);

/// Where no kernel could be compiled and somebody is at the terminal, asks whether to fetch the compiler first.
void offerCompiler(Terminal& terminal);

}  // namespace warpglass::cli
