// The solution's answers, as the students' copy of an exercise holds them.
#pragma once

#include "exercises/exercise.h"

namespace warpglass::exercises {

/// A line of JSON for each.
std::string formatAnswers(const Answers& answers);
Answers parseAnswers(const std::string& text);  ///< Throws Refusal.

}  // namespace warpglass::exercises
