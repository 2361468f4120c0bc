// Runs a lesson without a window, to check what it claims and to record its steps that need a GPU.
#include "cli/commands.h"
#include "lessons/performance.h"
#include "options/experiment_options.h"

namespace warpglass::cli {

ExitStatus lessonCommand(const options::Arguments& arguments, Terminal& terminal) {
  std::string file, deviceName = "auto";
  bool records = false, unconfined = false;
  EngineOptions engineOptions;
  const options::Syntax syntax{
      "warpglass-cli lesson",
      "Runs every step of a lesson, and checks what it claims. With no GPU, the steps that need one are read from the "
      "lesson's recording.",
      {{"Options",
        {options::text("file", "FILE.lesson", "The lesson", file),
         options::flag("--record", "Save the steps that need a GPU beside it, as FILE.recorded.warpglass", records),
         options::flag("--unconfined", "Give your rights to the lesson's kernels and whole programs", unconfined),
         options::text("--device", "auto|gpu[:N]|sim", "auto takes a GPU if there is one, else the simulator",
                       deviceName),
         options::text("--remote", "COMMAND", "Run on the engine that this starts", engineOptions.remoteCommand)}}}};
  if (!terminal.parse(syntax, arguments)) return ExitStatus::Done;
  if (file.empty()) throw Refusal(say("Name a lesson's file."));

  lessons::Lesson lesson = lessons::readLesson(file);
  for (lessons::Step& step : lesson.steps) {
    for (lessons::Trial& trial : step.trials) {
      if (trial.experiment.is<UserProgram>()) trial.experiment.program().confined = !unconfined;
      if (trial.experiment.is<UserKernel>()) trial.experiment.kernel().source.confined = !unconfined;
    }
  }
  const std::filesystem::path recordingPath = lessons::recordingPathOf(file);
  const DeviceChoice device = parseDeviceChoice(deviceName);
  const std::unique_ptr<Engine> engine = makeEngine(engineOptions);
  const DeviceInfo chosen = lessons::deviceChosen(*engine, device, terminal.context());
  if (records && !chosen.isGpu()) throw Refusal(say("A recording is made on a GPU, and this run has none."));
  if (records) checkOutputFiles({{recordingPath, FileType::Notebook}}, {file});
  Notebook recording = chosen.isGpu() ? Notebook() : lessons::readRecording(file);

  bool allHold = true;
  for (std::size_t index = 0; index < lesson.steps.size(); ++index) {
    const lessons::Step& step = lesson.steps[index];
    const bool replays = step.needsGpu && !chosen.isGpu();
    const auto outcomes = replays ? lessons::replay(lesson, index, recording)
                                  : lessons::perform(*engine, step, device, terminal.context());
    options::Interruption::throwIfSignalled();
    const std::vector<Text> broken = lessons::brokenClaims(step, outcomes, *engine);
    terminal.print(std::string(broken.empty() ? "holds  " : "FAILS  ") + std::to_string(index + 1) + ". " + step.title +
                   (replays ? " (recorded)\n" : "\n"));
    for (const Text& claim : broken) terminal.print("       " + claim.english() + '\n');
    allHold &= broken.empty();
    if (!records || !step.needsGpu) continue;
    for (const lessons::Outcome& outcome : outcomes) lessons::addToRecording(recording, outcome);
    if (recording.roofs.empty() && std::ranges::count(step.views, "roofline") != 0) {
      recording.roofs[chosen.name] = engine->ask(MeasureRoofs{device}, terminal.context());
    }
  }
  if (records && !(recording.runs.empty() && recording.sweeps.empty())) writeNotebook(recordingPath, recording);
  return allHold ? ExitStatus::Done : ExitStatus::Failed;
}

}  // namespace warpglass::cli
