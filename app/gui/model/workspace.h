// All that the window shows, apart from any widget: the experiment being edited, the history and the selection.
#pragma once

#include <QObject>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "model/asker.h"
#include "model/selection.h"
#include "warpglass/notebook.h"

namespace warpglass::gui {

class Sweeps;

/// What a lesson runs is in the history while the lesson lasts, and in no notebook.
enum class Owner { User, Lesson };

/// One entry of the history.
struct RunRecord {
  enum class Origin {
    Ran,      ///< In this window.
    Opened,   ///< Read from a notebook.
    Recorded  ///< Shipped with a lesson, for those who have no GPU.
  };
  int number = 0;  ///< From 1, in the order of arrival. It is saved, so another notebook has the same numbers.
  Origin origin = Origin::Ran;
  Experiment asked;  ///< As the form had it, with defaults left unset.
  std::shared_ptr<const Result> result;
  Owner owner = Owner::User;
  EntryKey key = 0;  ///< Never used twice.
  RunRemarks remarks;

  QString name() const;  ///< The user's, or else its kernel's.
};

class Workspace : public QObject {
  Q_OBJECT

 public:
  static constexpr int kHistoryCap = 1000;  ///< Beyond it the oldest run goes.
  enum class Activity { Idle, Running, Repeating };

  explicit Workspace(std::shared_ptr<Engine> engine);
  ~Workspace() override;
  EngineLink& link() { return link_; }
  /// Stops what is running and turns to another engine, and to one of its devices. The history stays.
  void useEngine(std::shared_ptr<Engine> engine, const DeviceChoice& device, const QString& remoteCommand = {});
  const QString& remoteCommand() const { return remoteCommand_; }  ///< That started the engine; empty on this computer.

  // The experiment in the form.

  const Experiment& experiment() const { return experiment_; }
  void setExperiment(Experiment experiment);
  void edit(const std::function<void(Experiment&)>& change);
  /// Sets an experiment that came from a file or a lesson: see mayRunExperiment.
  void openExperiment(Experiment experiment);
  /// The engine's reading of the experiment, which arrives a moment after each change. None while it is refused.
  const Preview* preview() const { return preview_ ? &*preview_ : nullptr; }
  /// False for that moment, while `preview` and `refusal` still speak of the experiment before the change.
  bool previewIsCurrent() const { return !previewer_.busy(); }
  /// Why the experiment cannot be run, from its preview or from Run, until the next change. It may be a library's.
  const Refusal* refusal() const { return refusal_ ? &*refusal_ : nullptr; }

  // Code from a file is neither compiled nor run until the user presses Run. Check these before any request that
  // would do either: a signature, PTX, a mapping, a trace.

  bool mayRunExperiment() const { return trustsFiles_ || !experimentIsForeign_; }
  bool mayRun(const RunRecord& run) const { return trustsFiles_ || run.origin == RunRecord::Origin::Ran; }
  bool mayRunResult() const { return shown() && mayRun(*shown()); }
  void trustFiles() { trustsFiles_ = true; }  ///< `--export` stands for the press.

  // The history.

  const std::deque<RunRecord>& history() const { return history_; }  ///< Oldest first.
  const RunRecord* record(int number) const;
  const RunRecord* shown() const { return record(shownNumber_); }
  /// The shown run's. Do not keep the pointer; keep `shown()->result`. Its `id` is 0 if it came from a file.
  const Result* result() const { return shown() ? shown()->result.get() : nullptr; }
  /// Whether the form still describes the shown run.
  bool resultIsCurrent() const { return shown() && shown()->asked == experiment_; }
  /// Shows an earlier run, and puts its experiment in the form. A number that the history lacks does nothing.
  void show(int number);
  void showNone();
  /// Appends a run that was made elsewhere (a sweep's point, a recording), and shows it.
  void add(Result result, RunRecord::Origin origin, Owner owner = Owner::User);
  /// Replaces all that a notebook holds, and shows its last run.
  void openNotebook(Notebook notebook);
  /// Takes in what a save found that others had added or deleted, and the numbers that the runs have in the file.
  void followSaved(Notebook saved);
  /// Takes a cheap snapshot of what a notebook holds. The function, which copies it all, may run on any thread.
  std::function<Notebook()> notebook() const;
  void remove(int number);
  /// Gives a run a name and notes, either of which may be empty. A lesson's run becomes the user's by it.
  void annotate(EntryKey key, std::string name, std::string notes);
  /// An experiment whose edited kernel had not been run when an earlier run or a file took its place in the form.
  const std::optional<Experiment>& draft() const { return draft_; }
  void restoreDraft();
  /// What a notebook keeps: the form's experiment if its text has not been run, and else `draft`.
  std::optional<Experiment> draftToSave() const { return hasUnrunText() ? experiment_ : draft_; }
  /// Whether the form holds a text of the user's that no run in the history has.
  bool hasUnrunText() const;

  // What else a notebook holds.

  Sweeps& sweeps() const { return *sweeps_; }
  const std::map<std::string, Roofs>& roofs() const { return roofs_; }  ///< By the GPU's name.
  void keepRoofs(const std::string& gpuName, Roofs roofs, Owner owner = Owner::User);

  // Lessons.

  /// As openExperiment, but its text is no work of the user's, and a run of it as it stands is the lesson's.
  void openLessonExperiment(Experiment experiment);
  /// Drops all that is the lesson's, and goes back to what was on show before it, unless the user's own work is.
  void endLesson();
  /// While a lesson's question is open, views of code hide what would answer it, and open on the first line that holds
  /// these words, if there are any.
  const std::optional<std::string>& question() const { return question_; }
  void setQuestion(std::optional<std::string> aboutCode);

  // Running.

  /// What the Run button does. Before a long simulation it emits `longSimulation` instead.
  void run();
  void runHoweverLong();
  /// Adds a run that only estimates the time, which is quick at any size. Not for a program.
  void estimate();
  /// Goes on sampling the shown run until stopped; if the form has changed or the engine has lost it, runs first.
  void repeat();
  void stop();
  Activity activity() const { return activity_; }
  /// With the end of all that a program has printed so far.
  const Progress& progress() const { return progress_; }
  /// The samples of the run under way; while repeating, those that the shown run is about to gain.
  const Timing& liveTiming() const { return liveTiming_; }

  // The launch in focus. A launch's number is its index in Result::launches.
  /// None until the user picks one, which stands for the main launch.
  std::optional<int> focus() const { return focus_; }
  const LaunchInfo* launchInFocus() const;  ///< Of the shown run, if it launched anything.
  /// Threads, lines and elements are a launch's own, so another launch starts with none selected.
  void focusLaunch(int number);
  /// The shapes that the user gave the buffers of a program's launch, by their names. They last while the run is shown.
  using BufferShapes = std::map<std::string, std::vector<std::int64_t>>;
  BufferShapes bufferShapes() const;
  void setBufferShapes(BufferShapes shapes);

  const Selection& selection() const { return selection_; }
  void select(const Selection& selection);
  void selectLine(const std::string& file, int line);  ///< The rest of the selection stays.

  /// Brings a view to the front of its pane.
  void reveal(const QString& viewName) { emit viewWanted(viewName); }

 signals:
  void engineChanged();  ///< Before experimentChanged. What was refused may now be answered.
  void experimentChanged();
  void previewChanged();    ///< The preview, the refusal, or mayRunExperiment.
  void resultChanged();     ///< Another run is shown, or none.
  void historyChanged();    ///< Runs, sweeps or roofs came or went, or a run gained samples.
  void notebookChanged();   ///< That, where it is the user's work and is still to be saved.
  void selectionChanged();  ///< Or the launch in focus.
  void questionChanged();
  void activityChanged();
  void progressed();  ///< With liveTiming.
  void longSimulation(const warpglass::SimulationForecast& forecast);
  /// During this call `why` is the very exception, so a LibraryRefusal is still one.
  void runRefused(const warpglass::Refusal& why);
  void viewWanted(const QString& name);

 private:
  struct LessonInProgress {
    Experiment experiment;
    std::set<std::string> roofs;
    // What it interrupted.
    Experiment experimentBefore;
    bool wasForeign = false;
    EntryKey shownBefore = 0;
  };

  void noteChange(Owner owner);
  void rememberBeforeLesson();
  RunRecord recordOf(KeptRun run) const;
  int numberOf(EntryKey key) const;  ///< 0 if the history lacks it.
  void askPreview();
  void replaceExperiment(Experiment experiment, bool foreign);
  void begin(Activity activity);
  void startRun(const Experiment& experiment, bool thenRepeat);
  Owner ownerOf(const Experiment& experiment) const;
  void takeResult(const Experiment& experiment, Owner owner, Result result);
  void startRepeat(bool mayRunAgain);
  void refuseRun(const Experiment& experiment, const Refusal& why);
  void takeProgress(const Progress& progress);
  int append(RunRecord record);
  void setShown(int number);
  void keepRepeatedSamples();

  EngineLink link_;
  QString remoteCommand_;
  Asker previewer_{link_}, runner_{link_};

  Experiment experiment_;
  std::optional<Experiment> draft_;
  std::optional<Preview> preview_;
  std::optional<Refusal> refusal_;
  bool experimentIsForeign_ = false, draftIsForeign_ = false, trustsFiles_ = false;

  std::deque<RunRecord> history_;
  int lastNumber_ = 0, shownNumber_ = 0;
  std::vector<EntryKey> deleted_;
  std::optional<LessonInProgress> lesson_;
  std::optional<std::string> question_;
  std::optional<int> focus_;
  std::map<int, BufferShapes> shapes_;  ///< By launch.
  Selection selection_;
  std::unique_ptr<Sweeps> sweeps_;
  std::map<std::string, Roofs> roofs_;

  Activity activity_ = Activity::Idle;
  Progress progress_;
  Timing liveTiming_;
};

}  // namespace warpglass::gui
