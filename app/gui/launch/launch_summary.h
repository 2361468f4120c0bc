// An observed launch in words, and as a table.
#pragma once

#include "view/table.h"
#include "warpglass/mapping.h"

namespace warpglass::gui {

bool isComplete(const LaunchSurvey& survey);  ///< Every block was observed to its end.

// `tensor` is one of the survey's outputs, or none for the grid itself.

std::int64_t unwrittenIn(const LaunchSurvey& survey, const OutputSurvey* tensor);  ///< 0 until it is complete.
/// What there is to say of the whole launch, the worst first.
QString summaryOf(const LaunchSurvey& survey, const OutputSurvey* tensor);

/// A row for each written element of the tensor, or else of the main output. Writing it observes the whole launch.
Table tableOfWriters(const std::optional<Subject>& subject, const std::string& tensor);

}  // namespace warpglass::gui
