// One student's marks for an exercise, as text, as a row of CSV, as Gradescope's JSON and as a page.
#pragma once

#include <string>

#include "cli/hand_ins.h"
#include "exercises/marking.h"

namespace warpglass::cli {

struct MarkedWork {
  const exercises::Exercise& exercise;
  const HandIn& student;
  const exercises::Marks& marks;

  std::string score() const;  ///< "7.5 of 10 points"
};

/// "add.cu, line 4: ", or as much of it as is known.
std::string placeOf(const exercises::Mark& mark);
/// What would help, if anything is known to.
Text remedyOf(const exercises::Mark& mark);

std::string reportMarks(const MarkedWork& work);
std::string marksHeading(const exercises::Exercise& exercise);
std::string marksRow(const MarkedWork& work);
std::string formatGradescope(const MarkedWork& work);
/// It needs no other file, and has no script.
std::string formatFeedbackPage(const MarkedWork& work);

}  // namespace warpglass::cli
