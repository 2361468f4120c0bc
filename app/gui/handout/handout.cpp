#include "handout/handout.h"

#include <QFileInfo>

#include "handout/animation.h"
#include "handout/stage.h"
#include "model/sweeps.h"
#include "shell/desk.h"
#include "teaching/lesson_player.h"
#include "view/explorable.h"
#include "view/standing.h"
#include "warpglass/catalog.h"
#include "warpglass/files.h"
#include "warpglass/plain_text.h"

namespace warpglass::gui {
namespace {

Listing listingOf(const QString& name, const Table& code) {
  Listing listing{name, {}, 0};
  for (const Table::Row& row : code.rows) {
    const QString text = QString(std::get<QString>(row.at(1))).replace('\t', "    ");
    listing.lines.push_back({static_cast<int>(listing.lines.size()) + 1, text, {}, false});
  }
  return listing;
}

Listing listingOf(const View& view) {
  const auto* excerpting = dynamic_cast<const Excerpting*>(&view);
  Listing listing = listingOf(excerpting ? view.title() : QString(), view.table());
  if (excerpting) listing.opening = std::max(excerpting->openingLine(), 1);
  return listing;
}

/// The code of the form's experiment.
std::vector<Listing> listingsOn(Stage& stage) {
  const Experiment experiment = stage.workspace().experiment();
  std::vector<Listing> listings;
  if (experiment.is<UserProgram>()) {
    for (const SourceFile& file : experiment.program().files)
      listings.push_back(listingOf(QFileInfo(toQt(file.name)).fileName(), tableOfCode(toQt(file.text))));
  } else if (const View& view = stage.show(namesLibrary(experiment) ? "host-code" : "kernel");
             view.placeholder().isEmpty()) {
    listings.push_back(listingOf(view));
  }
  return listings;
}

/// As in the window, a built-in kernel's comments come with the answer.
void prepareForQuestion(Listing& listing, const QString& about, bool isBuiltIn, bool withAnswers) {
  const auto isAbout = [&](const Listing::Line& line) { return !about.isEmpty() && line.code.contains(about); };
  if (const auto line = std::ranges::find_if(listing.lines, isAbout); line != listing.lines.end()) {
    constexpr int kLinesBefore = 10;
    line->marked = true;
    if (listing.opening > 0) listing.opening = std::max(line->number - kLinesBefore, 1);
  }
  if (!isBuiltIn) return;
  if (!withAnswers)
    std::erase_if(listing.lines, [](const Listing::Line& line) { return line.code.trimmed().startsWith("//"); });
  for (Listing::Line& line : listing.lines) {
    const qsizetype start = line.code.indexOf("//");
    if (start < 0) continue;
    if (withAnswers) line.comment = line.code.mid(start);
    line.code.truncate(start);
  }
}

void addVerdict(Leaf& leaf, const Workspace& workspace) {
  const Result* result = workspace.result();
  if (!result) return;
  leaf.verdict = (standingOf(*result).mark + ' ' + toQt(result->summary)).trimmed();
  if (workspace.shown()->origin == RunRecord::Origin::Recorded)
    leaf.notes << tr("This run was recorded on %1.").arg(toQt(result->device.name));
  for (const Text& note : result->notes) leaf.notes << toQt(note);
}

/// A long text would be too small as a figure.
void addView(Leaf& leaf, View& view) {
  if (!dynamic_cast<const Excerpting*>(&view) || !view.placeholder().isEmpty()) {
    leaf.views.push_back(&view);
  } else if (std::ranges::count(leaf.listings, view.title(), &Listing::name) == 0) {
    leaf.listings.push_back(listingOf(view));
  }
}

void addLesson(LeafWriter& writer, Stage& stage, const OpenLesson& lesson, const Handout& handout) {
  LessonPlayer player(stage.window(), Owner::Lesson);
  Text cause;
  QObject::connect(&stage.workspace(), &Workspace::runRefused, &player,
                   [&cause](const Refusal& why) { cause = why.message(); });
  player.open(lesson, 0);
  const std::vector<lessons::Step>& steps = lesson.lesson.steps;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    handout.report(index, steps.size());
    const lessons::Step& step = steps[index];
    player.goTo(static_cast<int>(index));
    stage.settle();
    Leaf leaf;
    leaf.title = QString::number(index + 1) + ". " + lessonText(step.title);
    leaf.setting = lessonText(step.setting);
    leaf.question = lessonText(step.question);
    leaf.picture = lesson.pictureOf(step);
    if (handout.withAnswers) leaf.answer = lessonText(step.answer);
    if (!step.runsNothing()) leaf.listings = listingsOn(stage);
    for (Listing& listing : leaf.listings)
      prepareForQuestion(listing, toQt(step.code), stage.workspace().experiment().is<BuiltIn>(), handout.withAnswers);
    if (handout.withAnswers && !step.runsNothing()) {
      player.answer();
      stage.settle();
      if (player.stage() != LessonPlayer::Stage::Answered)
        throw Refusal(say("The step “%1” has no answer to hand out. %2", step.title, cause));
      addVerdict(leaf, stage.workspace());
      for (const std::string& name : step.views) {
        // The listing has the kernel already, and beside it the other view needs the room.
        if (name != "kernel" || step.views.size() == 1) addView(leaf, stage.show(toQt(name)));
      }
      if (step.views.empty()) leaf.views.push_back(&stage.show("launch"));
    }
    writer.add(leaf);
  }
}

QStringList viewsWorthShowing(const Result& result) {
  if (result.onlyEstimated) return {"speed"};
  QStringList names{result.program ? "program" : "launch"};
  if (!result.findings.empty()) names << "findings";
  const LaunchInfo* launch = result.launch();
  if (launch && launch->resources.staticSharedBytes + launch->shape.sharedBytes > 0) names << "stepping";
  if (result.verdict == Verdict::Fail && !result.program) names << "error";
  if (result.device.isGpu() && !result.program) names << "timings";
  return names;
}

void addNotebook(LeafWriter& writer, Stage& stage, const Workspace& source, const Handout& handout) {
  // Copies, since a run that is under way may end meanwhile.
  const std::vector<RunRecord> runs(source.history().begin(), source.history().end());
  const std::vector<SweepRecord> sweeps(source.sweeps().all().begin(), source.sweeps().all().end());
  if (runs.empty() && sweeps.empty()) throw Refusal(say("The history has no run to hand out."));
  Workspace& workspace = stage.workspace();
  if (std::ranges::all_of(runs, [&](const RunRecord& run) { return source.mayRun(run); })) workspace.trustFiles();
  std::size_t done = 0;
  for (const RunRecord& run : runs) {
    handout.report(done++, runs.size() + sweeps.size());
    workspace.select({});
    workspace.add(*run.result, run.origin);
    workspace.annotate(workspace.shown()->key, run.remarks.name, {});
    stage.settle();
    Leaf leaf;
    leaf.title = QString::number(run.number) + ". " + run.name();
    leaf.setting = captionOf(*run.result);
    leaf.remarks = toQt(run.remarks.notes);
    leaf.listings = listingsOn(stage);
    addVerdict(leaf, workspace);
    for (const QString& name : viewsWorthShowing(*run.result)) {
      if (View& view = stage.show(name); view.placeholder().isEmpty()) leaf.views.push_back(&view);
    }
    writer.add(leaf);
  }
  workspace.showNone();
  for (const SweepRecord& sweep : sweeps) {
    handout.report(done++, runs.size() + sweeps.size());
    workspace.sweeps().add(*sweep.sweep, sweep.origin);
    Leaf leaf;
    leaf.views = {&stage.show("sweep")};
    leaf.title = leaf.views.front()->title();
    writer.add(leaf);
  }
}

std::string contentsOf(MainWindow& window, MakeExtensions makeAll, const Handout& handout) {
  const auto makeWriter = typeOfHandout(handout.kind, handout.path) == FileType::Pdf ? makePdfWriter : makeWebWriter;
  if (handout.kind == Handout::Kind::Animation) {
    View* view = window.desk().find("stepping");
    window.desk().reveal(view);
    window.workspace().link().settle(handout.stop);
    return animationOf(*view, handout);
  }
  Stage stage(window.workspace(), makeAll(), handout.stop);
  if (handout.kind == Handout::Kind::Notebook) {
    const auto writer = makeWriter(QFileInfo(handout.path).completeBaseName());
    addNotebook(*writer, stage, window.workspace(), handout);
    return writer->finish();
  }
  const OpenLesson* open = window.findChild<LessonPlayer*>()->lesson();
  if (!open) throw Refusal(say("There is no lesson to hand out. Name one with --lesson."));
  const auto writer = makeWriter(lessonText(open->lesson.title));
  addLesson(*writer, stage, OpenLesson(*open), handout);
  return writer->finish();
}

}  // namespace

QString spelledOut(const QString& text) { return toQt(printable(text.toStdString())); }

void Handout::report(std::size_t done, std::size_t all) const {
  if (onProgress) onProgress(done, all);
  if (stop.stop_requested()) throw Stopped();
}

std::optional<Handout::Kind> handoutNamed(const QString& name) {
  if (name == "lesson") return Handout::Kind::Lesson;
  if (name == "notebook") return Handout::Kind::Notebook;
  if (name == "animation") return Handout::Kind::Animation;
  return std::nullopt;
}

FileType typeOfHandout(Handout::Kind kind, const QString& path) {
  const std::optional<FileType> type = typeByName(path.toStdString());
  if (kind == Handout::Kind::Animation) {
    if (type == FileType::Png) return FileType::Png;
    throw Refusal(say("Cannot write an animation to “%1”: the name must end in .png.", path.toStdString()));
  }
  if (type == FileType::Feedback || type == FileType::Pdf) return *type;
  throw Refusal(say("Cannot write a handout to “%1”: the name must end in .html or .pdf.", path.toStdString()));
}

void writeHandout(MainWindow& window, MakeExtensions makeAll, const Handout& handout) {
  const std::string contents = contentsOf(window, makeAll, handout);
  handout.report(1, 1);
  writeFile(handout.path.toStdString(), {contents});
}

}  // namespace warpglass::gui
