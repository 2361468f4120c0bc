#include "exercises/shelf.h"

#include "warpglass/files.h"

namespace warpglass::exercises {

std::string titleOf(const ShelvedExercise& exercise) { return lessons::parseTitles(exercise.text).title; }

std::string readExerciseText(const std::string& nameOrFile) {
  if (nameOrFile.find_first_of("./") != std::string::npos) return readFile(nameOrFile, kMaxExerciseBytes);
  std::vector<Text> names;
  for (const auto& [name, text] : builtInExercises()) {
    if (name == nameOrFile) return std::string(text);
    names.push_back(verbatim(name));
  }
  throw Refusal(say("There is no exercise “%1”. The exercises are: %2.", nameOrFile, joined(names)));
}

}  // namespace warpglass::exercises
