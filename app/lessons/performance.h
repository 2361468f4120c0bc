// Carrying a lesson's steps out: live, or from the runs that were recorded on a GPU.
#pragma once

#include <variant>
#include <vector>

#include "lessons/lesson.h"
#include "warpglass/notebook.h"

namespace warpglass::lessons {

using Outcome = std::variant<Result, Sweep>;

/// Where the engine would run a kernel. Throws its Refusal for a GPU that is not there.
DeviceInfo deviceChosen(Engine& engine, const DeviceChoice& choice, const Context& context);

/// A refusal is what some steps set out to show, so it takes its place among the runs, as one that failed.
Result resultOfRefusal(Experiment experiment, DeviceInfo device, const Refusal& why);

/// An outcome for each trial of the step. Throws Stopped, and a Refusal if its program cannot be confined.
std::vector<Outcome> perform(Engine& engine, const Step& step, const DeviceChoice& device, const Context& context);

/// The one beside a lesson's file; empty if there is none. Throws Refusal.
Notebook readRecording(const std::filesystem::path& lessonFile);
/// A recording holds the outcomes of the steps that need a GPU, in order.
void addToRecording(Notebook& recording, Outcome outcome);
/// Throws a Refusal if the recording lacks the step, or was made of other experiments.
std::vector<Outcome> replay(const Lesson& lesson, std::size_t step, const Notebook& recording);

/// What is wrong with each of the step's claims that does not hold. `engine` is asked for values, where they are
/// claimed.
std::vector<Text> brokenClaims(const Step& step, const std::vector<Outcome>& outcomes, Engine& engine);

}  // namespace warpglass::lessons
