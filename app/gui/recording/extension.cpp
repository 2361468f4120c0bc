#include "recording/extension.h"

#include "model/program_launch.h"
#include "model/words.h"
#include "model/workspace.h"
#include "recording/recording_parts.h"
#include "shell/main_window.h"
#include "warpglass/program.h"

namespace warpglass::gui {
namespace {

/// `ordinal` counts all that the run launched, of which a long program lists only some.
void focusOnOrdinal(Workspace& workspace, std::int64_t ordinal) {
  const Result& result = *workspace.result();
  for (int launch = 0; launch < std::ssize(result.launches); ++launch) {
    if (ordinalOf(result, launch) == ordinal) return workspace.focusLaunch(launch);
  }
  if (result.launches.empty() && result.verdict == Verdict::Fail) return;  // The verdict says why.
  const std::int64_t made = result.program ? result.program->launchesMade : std::ssize(result.launches);
  emit workspace.runRefused(Refusal(
      ordinal > made ? say("There is no launch %1: the run made %2.", ordinal, made)
                     : say("Launch %1 is not listed. A program lists its first %2 launches, and later ones of note.",
                           ordinal, kLaunchesListedInRow)));
}

class RecordingExtension final : public Extension {
 public:
  RecordingExtension() : Extension({.views = {makeProgramView}, .formSections = {makeProgramSection}}) {}

  std::vector<options::Option> options() override {
    return {{"--launch", "N", "Open this launch of the run, from 1", [this](const std::string& given) {
               launch_ = toQt(given).toLongLong();
               if (launch_ < 1) throw Refusal(say("--launch takes a launch's number, from 1, not “%1”.", given));
             }}};
  }

  void install(MainWindow& window) override {
    Workspace& workspace = window.workspace();
    QObject::connect(&workspace, &Workspace::resultChanged, &window, [this, &workspace] {
      if (!launch_ || !workspace.result()) return;
      // Later, when the notices that a new result hides are gone.
      workspace.link().defer(&workspace, [&workspace, ordinal = *std::exchange(launch_, std::nullopt)] {
        if (workspace.result()) focusOnOrdinal(workspace, ordinal);
      });
    });
  }

 private:
  std::optional<std::int64_t> launch_;
};

}  // namespace

std::unique_ptr<Extension> makeRecordingExtension() { return std::make_unique<RecordingExtension>(); }

}  // namespace warpglass::gui
