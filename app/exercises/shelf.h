// The exercises that come with Warpglass, and those in the user's files.
#pragma once

#include <span>

#include "exercises/exercise.h"

namespace warpglass::exercises {

struct ShelvedExercise {
  std::string_view name, text;
};

/// In the order of a course. The build makes it from resources/exercises.
std::span<const ShelvedExercise> builtInExercises();
std::string titleOf(const ShelvedExercise& exercise);

/// Of a built-in exercise's name, or of a file. Throws Refusal.
std::string readExerciseText(const std::string& nameOrFile);
inline Exercise readExercise(const std::string& nameOrFile) {
  return parseExercise(readExerciseText(nameOrFile), nameOrFile);
}

}  // namespace warpglass::exercises
