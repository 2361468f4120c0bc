#include "options/program_options.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>

#include "warpglass/files.h"
#include "warpglass/notebook.h"
#include "warpglass/program_files.h"

namespace warpglass::options {
namespace {

double parseSeconds(const std::string& given) {
  const Value value = parseValue(given);
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  if (const auto* real = std::get_if<double>(&value)) return *real;
  throw Refusal(say("%1 takes a number, not “%2”.", "--time-limit", given));
}

void appendTo(std::vector<std::string>& list, const std::vector<std::string>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Option ProgramOptions::noting(Option option) {
  option.take = [this, name = option.name, take = std::move(option.take)](const std::string& value) {
    if (firstGiven_.empty()) firstGiven_ = name;
    take(value);
  };
  return option;
}

Group ProgramOptions::group() {
  const auto list = [this](const char* name, const char* valueName, const char* help,
                           std::vector<std::string>& values) {
    return noting({name, valueName, help, [&values](const std::string& value) { values.push_back(value); }});
  };
  const auto define = [this](const std::string& value) {
    const bool isBare = value.find('=') == std::string::npos;
    const auto [name, text] = splitAssignment("-D", "NAME=VALUE", isBare ? value + "=1" : value);
    given_.defines[name] = text;
  };
  return {"A whole program",
          {{"files", "FILE…", "Its other source files, and data for a confined one. Its own arguments follow --",
            [this](const std::string& value) { moreFiles_.push_back(value); }},
           list("-I", "FOLDER", "Where to look for headers", given_.includeFolders),
           noting({"-D", "NAME=VALUE", "A macro", define}),
           list("-l", "LIBRARY", "A library to link; NVIDIA's, OpenMP and pthreads need no naming", given_.libraries),
           list("--nvcc", "OPTION", "One that changes the code, as in --nvcc=-std=c++20", given_.nvccOptions),
           noting(text("--stdin", "FILE", "Its standard input", inputFile_)),
           noting({"--time-limit", "SECONDS", "For the whole run, simulation included; none unless it is confined",
                   [this](const std::string& value) { given_.limitSeconds = parseSeconds(value); }}),
           noting({"--confined", "", "Keep it from your files and the network, as for one that is not yours",
                   [this](const std::string&) { confined_ = true; }}),
           {"--unconfined", "", "Give your rights to a program that came in an experiment's file",
            [this](const std::string&) { confined_ = false; }}}};
}

bool ProgramOptions::namesProgram(const std::string& subject) {
  if (isCompiledFile(subject)) return true;
  std::error_code missing;
  return !subject.ends_with(".json") && !subject.ends_with(kNotebookExtension) &&
         std::filesystem::is_regular_file(subject, missing) && ::access(subject.c_str(), X_OK) == 0;
}

UserProgram ProgramOptions::read(const std::string& subject) const {
  std::vector<std::string> paths{subject};
  appendTo(paths, moreFiles_);
  UserProgram program = readProgramFiles(paths);
  program.confined = false;
  return program;
}

void ProgramOptions::applyTo(Experiment& experiment) const {
  const bool isOwn = experiment.is<UserProgram>() && !experiment.program().confined;
  if (!isOwn && !moreFiles_.empty()) {
    throw Refusal(say("“%1” is one word too many. Only a program has several files.", moreFiles_.front()));
  }
  if (!experiment.is<UserProgram>()) {
    if (firstGiven_.empty() && arguments.empty()) return;
    throw Refusal(say("%1 is for a whole program. Name its source files.", firstGiven_.empty() ? "--" : firstGiven_));
  }
  UserProgram& program = experiment.program();
  appendTo(program.includeFolders, given_.includeFolders);
  appendTo(program.libraries, given_.libraries);
  appendTo(program.nvccOptions, given_.nvccOptions);
  for (const auto& [name, value] : given_.defines) program.defines[name] = value;
  if (!arguments.empty()) program.arguments = arguments;
  if (givesInput()) program.input = readFile(inputFile_, kMaxProgramBytes);
  if (given_.limitSeconds) program.limitSeconds = given_.limitSeconds;
  program.confined = confined_.value_or(program.confined);
  if (isOwn && program.confined) attachHeadersBelow(program);
}

}  // namespace warpglass::options
