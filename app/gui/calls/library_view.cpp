#include <QPainter>
#include <QScrollArea>
#include <algorithm>

#include "calls/call_views.h"
#include "view/view.h"
#include "warpglass/catalog.h"

namespace warpglass::gui {
namespace {

/// A call as it was answered, with the cause if that was a refusal.
struct Answered {
  LibraryCall call;
  Text whyRefused;
  Experiment experiment;
  Text verdict;              ///< Of a run, which the verdict bar shows.
  bool couldSearch = false;  ///< It ran on a GPU, and its operation has a choice of algorithms.
};

bool isTimed(const AlgorithmTrial& trial) { return trial.medianUs.has_value(); }

/// Of a long search: the first in the library's order, the fastest, and those that have no time.
std::vector<AlgorithmTrial> worthShowing(const std::vector<AlgorithmTrial>& trials) {
  constexpr std::ptrdiff_t kFirst = 10, kFastest = 8;
  std::vector<AlgorithmTrial> shown;
  for (const AlgorithmTrial& trial : trials) {
    const auto isFaster = [&](const AlgorithmTrial& other) {
      return isTimed(other) && std::pair(other.medianUs, &other) < std::pair(trial.medianUs, &trial);
    };
    if (std::ssize(shown) < kFirst || std::ranges::count_if(trials, isFaster) < kFastest) shown.push_back(trial);
  }
  return shown;
}

/// Sets the call out from top to bottom. Without a painter it only measures.
class CallPage {
 public:
  CallPage(const Answered& answered, const QRectF& rect, QPainter* painter)
      : rect_(rect), painter_(painter), y_(rect.top()) {
    const LibraryCall& call = answered.call;
    head(call, answered.whyRefused, answered.whyRefused.empty() ? answered.verdict : answered.whyRefused);
    const bool searched = std::ranges::any_of(call.ranking, isTimed);
    if (searched) search(call.ranking);
    // The short ones first, so that the tensors' shapes are in sight together.
    std::vector<Descriptor> descriptors = call.descriptors;
    std::ranges::stable_sort(descriptors, {}, [](const Descriptor& each) { return each.settings.size(); });
    for (const Descriptor& descriptor : descriptors) settings(toQt(descriptor.name), descriptor.settings);
    settings(tr("Arguments"), call.arguments);
    if (searched) return;
    if (!call.ranking.empty()) {
      ranking(call.ranking);
      remark(tr("Set algorithm to search, to time each of them."));
    } else if (answered.couldSearch) {
      y_ += theme().px(8);
      remark(tr("The library chose the algorithm. Set algorithm to search, to time its others too."));
    }
  }

  double height() const { return y_ - rect_.top(); }

 private:
  static double gap() { return theme().px(12); }

  /// Wraps, and returns the height that it took.
  double write(double x, double width, const QString& words, Type type = Type::Body,
               const QColor& colour = theme().text) const {
    constexpr int kFlags = Qt::TextWordWrap;
    const QFontMetricsF metrics(theme().font(type));
    const double margin = (theme().line() - metrics.height()) / 2;
    const QRectF room(x, y_ + margin, width, 1e4);
    if (painter_) {
      painter_->setFont(theme().font(type));
      painter_->setPen(colour);
      painter_->drawText(room, kFlags, words);
    }
    return metrics.boundingRect(room, kFlags, words).height() + 2 * margin;
  }

  void remark(const QString& words) { y_ += write(rect_.left(), rect_.width(), words, Type::Body, theme().mutedText); }

  void fill(const QRectF& rect, const QColor& colour) const {
    if (painter_) painter_->fillRect(rect, colour);
  }

  void head(const LibraryCall& call, const Text& whyRefused, const Text& outcome) {
    const Theme& look = theme();
    const bool refused = !call.status.ends_with("SUCCESS");
    // The status may be that of a call that prepares this one.
    const std::string said = outcome.english();
    const bool unreached =
        refused && said.find(call.status) != std::string::npos && said.find(call.function) == std::string::npos;
    const QString status = unreached ? tr("not reached") : (refused ? "✗ " : "✓ ") + toQt(call.status);
    const double nameWidth = look.widthOf(toQt(call.function), Type::Heading) + gap();
    const double statusWidth = look.widthOf(status, Type::Code) + gap();
    write(rect_.left(), nameWidth, toQt(call.function), Type::Heading);
    const bool beside = nameWidth + statusWidth <= rect_.width();
    if (!beside) y_ += look.line(Type::Heading);
    const double x = rect_.left() + (beside ? nameWidth : 0);
    fill({x, y_, statusWidth, look.line()}, refused ? look.badWash : look.goodWash);
    write(x + gap() / 2, statusWidth, status, Type::Code, refused ? look.bad : look.good);
    y_ += look.line(Type::Heading);
    if (!whyRefused.empty()) y_ += write(rect_.left(), rect_.width(), toQt(whyRefused), Type::Body, look.bad);
  }

  void section(const QString& title) {
    y_ += theme().px(8);
    y_ += write(rect_.left(), rect_.width(), title, Type::Strong);
    fill({rect_.left(), y_, rect_.width(), 1}, theme().border);
    y_ += theme().px(2);
  }

  void fitColumns(const std::vector<CallArgument>& arguments) {
    nameWidth_ = valueWidth_ = 0;
    for (const CallArgument& argument : arguments) {
      nameWidth_ = std::max(nameWidth_, theme().widthOf(toQt(argument.name), Type::Code) + gap());
      const double width = theme().widthOf(toQt(argument.value), Type::Code) + gap();
      if (width < rect_.width() / 3) valueWidth_ = std::max(valueWidth_, width);
    }
  }

  void settings(const QString& title, const std::vector<CallArgument>& arguments) {
    const Theme& look = theme();
    section(title);
    fitColumns(arguments);
    const double valueX = rect_.left() + nameWidth_, meaningX = valueX + valueWidth_;
    for (const CallArgument& argument : arguments) {
      write(rect_.left(), nameWidth_, toQt(argument.name), Type::Code);
      const double x = std::min(valueX, rect_.right() - look.widthOf(toQt(argument.value), Type::Code));
      if (x < valueX) y_ += look.line(Type::Code);
      write(std::max(x, rect_.left()), rect_.width(), toQt(argument.value), Type::Code, look.accent);
      // A long constant takes the line, and its meaning follows on the next.
      if (look.widthOf(toQt(argument.value), Type::Code) + gap() > valueWidth_) y_ += look.line(Type::Code);
      y_ += write(meaningX, rect_.right() - meaningX, toQt(argument.meaning), Type::Body, look.mutedText);
    }
  }

  static QString mathOf(const AlgorithmTrial& trial) {
    return toQt(trial.mathType).remove("CUDNN_").remove("_MATH").toLower().replace('_', '-');
  }

  void search(const std::vector<AlgorithmTrial>& trials) {
    const auto own = std::ranges::find_if(trials, isTimed);
    const auto chosen = std::ranges::find(trials, true, &AlgorithmTrial::chosen);
    if (chosen != trials.end() && isTimed(*chosen)) {
      const QString outcome = chosen == own
                                  ? tr("Algorithms timed: %1. The library's own choice is the fastest, at %2.")
                                  : tr("Algorithms timed: %1. The fastest takes %2, and the library's own choice %3.");
      QString words = outcome.arg(std::ranges::count_if(trials, isTimed)).arg(durationText(*chosen->medianUs));
      if (chosen != own) words = words.arg(durationText(*own->medianUs));
      y_ += write(rect_.left(), rect_.width(), words);
    }
    const std::vector<AlgorithmTrial> shown = worthShowing(trials);
    ranking(shown);
    if (shown.size() == trials.size()) return;
    remark(tr("Not shown: %1 more, none of them among the fastest. The view's CSV has all.")
               .arg(trials.size() - shown.size()));
  }

  void ranking(const std::vector<AlgorithmTrial>& trials) {
    const Theme& look = theme();
    double slowestUs = 0, nameWidth = 0;
    for (const AlgorithmTrial& trial : trials) {
      slowestUs = std::max(slowestUs, trial.medianUs.value_or(0));
      nameWidth = std::max(nameWidth, look.widthOf("▶ " + toQt(trial.algorithm), Type::Strong) + gap());
    }
    section(tr("Algorithms, in the heuristic's order"));
    const double mathX = rect_.left() + nameWidth, workspaceX = mathX + look.widthOf("tensor-op") + gap();
    const double errorX = workspaceX + look.widthOf("1000.0 MiB") + gap(),
                 timeX = errorX + look.widthOf("1.0e-00") + gap();
    const auto cell = [&](double x, const QString& words, const QColor& colour) {
      return write(x, rect_.right() - x, words, Type::Body, colour);
    };
    cell(mathX, tr("math"), look.mutedText);
    cell(workspaceX, tr("workspace"), look.mutedText);
    if (slowestUs > 0) {
      cell(errorX, tr("error"), look.mutedText);
      cell(timeX, tr("time"), look.mutedText);
    }
    y_ += look.line();

    for (const AlgorithmTrial& trial : trials) {
      const bool refused = !trial.whyRefused.empty();
      if (trial.chosen && !refused) fill({rect_.left(), y_, rect_.width(), look.line()}, look.accentWash);
      const QString name = toQt(trial.algorithm);
      write(rect_.left(), nameWidth, trial.chosen ? "▶ " + name : name, trial.chosen ? Type::Strong : Type::Body,
            refused ? look.mutedText : look.text);
      if (refused) {
        y_ += cell(mathX, "✗ " + toQt(trial.whyRefused), trial.chosen ? look.bad : look.mutedText);
        continue;
      }
      cell(mathX, mathOf(trial), look.text);
      cell(workspaceX, toQt(byteSize(static_cast<double>(trial.workspaceBytes))), look.text);
      if (trial.maxRelError) cell(errorX, QString::number(*trial.maxRelError, 'e', 1), look.text);
      if (trial.medianUs) {
        const double barX = timeX + look.widthOf("00.0 ms") + gap() / 2;
        fill({barX, y_ + 3, std::max(rect_.right() - barX, 0.0) * *trial.medianUs / slowestUs, look.line() - 6},
             look.fill(0));
        cell(timeX, durationText(*trial.medianUs), look.text);
      }
      y_ += look.line();
    }
  }

  QRectF rect_;
  QPainter* painter_;
  double y_, nameWidth_ = 0, valueWidth_ = 0;
};

/// The libraries that the experiment's operation can be run with.
const ImplementationInfo* libraryImplementation(const Experiment& experiment) {
  const auto operation = std::ranges::find(catalog(), experiment.operation, &OperationInfo::name);
  if (operation == catalog().end()) return nullptr;
  const auto found =
      std::ranges::find_if(operation->implementations, [](const auto& each) { return each.library != Library::None; });
  return found == operation->implementations.end() ? nullptr : &*found;
}

/// A picture that is as tall as its width makes it.
class Page final : public Picture {
 public:
  Page(Paint paint, std::function<double(double)> height) : Picture(std::move(paint)), height_(std::move(height)) {}

  void fitHeight() {
    setMinimumHeight(static_cast<int>(height_(paintedRect().width()) + height() - paintedRect().height()));
  }

 protected:
  void resizeEvent(QResizeEvent*) override { fitHeight(); }

 private:
  std::function<double(double)> height_;
};

class LibraryView final : public View {
 public:
  explicit LibraryView(Workspace& workspace) : View(workspace, "library", tr("Library call"), Pane::Launch) {
    auto* scroller = new QScrollArea;
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setWidgetResizable(true);
    scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    scroller->setWidget(page_);
    setContent(scroller);
    connect(&workspace, &Workspace::resultChanged, this, [this] { takeResult(); });
    connect(&workspace, &Workspace::experimentChanged, this, [this] { takeResult(); });
    connect(&workspace, &Workspace::runRefused, this, [this](const Refusal& why) { takeRefusal(why); });
    takeResult();
  }

  void paintFigure(QPainter& painter, const QRectF& rect, const FigureSettings&) override {
    const double scale = std::min(1.0, rect.height() / figureHeight(rect.width()));
    painter.save();
    painter.translate(rect.topLeft());
    painter.scale(scale, scale);
    if (answered_) CallPage(*answered_, {0, 0, rect.width(), 0}, &painter);
    painter.restore();
  }

  double figureHeight(double width) const override {
    return answered_ ? CallPage(*answered_, {0, 0, width, 0}, nullptr).height() : View::figureHeight(width);
  }

  QString figureCaption() const override {
    return answered_ && !answered_->whyRefused.empty() ? problemText(answered_->experiment) : View::figureCaption();
  }

  Table table() const override {
    Table table{
        {"part", "name", "value", "meaning", "math_type", "workspace_bytes", "median_us", "max_rel_error", "chosen"}};
    if (!answered_) return table;
    const auto add = [&](Table::Row row) {
      row.resize(table.columns.size());
      table.rows.push_back(std::move(row));
    };
    const auto addSettings = [&](const QString& part, const std::vector<CallArgument>& settings) {
      for (const CallArgument& each : settings) add({part, toQt(each.name), toQt(each.value), toQt(each.meaning)});
    };
    const auto cell = [](const std::optional<double>& number) { return number ? Table::Cell(*number) : Table::Cell(); };
    const LibraryCall& call = answered_->call;
    add({"call", toQt(call.function), toQt(call.status), toQt(answered_->whyRefused)});
    addSettings("argument", call.arguments);
    for (const Descriptor& descriptor : call.descriptors) addSettings(toQt(descriptor.name), descriptor.settings);
    for (const AlgorithmTrial& trial : call.ranking) {
      add({"algorithm", toQt(trial.algorithm), toQt(trial.status), toQt(trial.whyRefused), toQt(trial.mathType),
           trial.workspaceBytes, cell(trial.medianUs), cell(trial.maxRelError), std::int64_t{trial.chosen}});
    }
    return table;
  }

 protected:
  void refresh() override {
    const ImplementationInfo* library = libraryImplementation(workspace().experiment());
    setPlaceholder(answered_ ? QString()
                   : library ? tr("Run the implementation %1 to see its call to %2: each argument, and the status.")
                                   .arg(toQt(library->name), toQt(nameOf(library->library)))
                             : tr("This operation calls no library."));
    page_->fitHeight();
    page_->update();
  }

 private:
  void takeResult() {
    const Result* result = workspace().result();
    answered_.reset();
    if (result && result->libraryCall) {
      answered_ = {.call = *result->libraryCall,
                   .verdict = result->summary,
                   .couldSearch = result->device.isGpu() && result->experiment.parameters.contains("algorithm")};
    }
    setRelevant(answered_ || namesLibrary(workspace().experiment()));
    invalidate();
  }

  void takeRefusal(const Refusal& why) {
    const auto* refusal = dynamic_cast<const LibraryRefusal*>(&why);
    if (refusal == nullptr) return;
    answered_ = {refusal->call(), refusal->message(), workspace().experiment()};
    invalidate();
    workspace().reveal(name());
  }

  std::optional<Answered> answered_;
  Page* page_ = new Page(
      [this](QPainter& painter, const QRectF& rect) {
        if (answered_) CallPage(*answered_, rect, &painter);
      },
      [this](double width) { return figureHeight(width); });
};

}  // namespace

View* makeLibraryView(Workspace& workspace) { return new LibraryView(workspace); }

}  // namespace warpglass::gui
