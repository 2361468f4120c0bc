// Asking the engine without ever waiting on the GUI thread.
#pragma once

#include <QObject>
#include <functional>
#include <memory>
#include <type_traits>
#include <utility>

#include "warpglass/context.h"
#include "warpglass/engine.h"

class QThreadPool;

namespace warpglass::gui {

/// The engine in use and the threads that call it. It outlives its Askers.
class EngineLink : public QObject {
 public:
  explicit EngineLink(std::shared_ptr<Engine> engine);
  ~EngineLink() override;

  const std::shared_ptr<Engine>& engine() const { return engine_; }
  /// Later requests go to `engine`; those under way finish where they are.
  void setEngine(std::shared_ptr<Engine> engine);

  /// Calls `action` from the event loop, unless `owner` is gone by then. Until it has, the link is not idle.
  void defer(QObject* owner, std::function<void()> action);

  bool idle() const { return busy_.use_count() == 1; }
  /// Runs the event loop until every request, and all that its answer set off, is done. For `--export` and tests.
  /// It returns sooner if `stop` asks for that.
  void settle(const std::stop_token& stop = {});

 private:
  friend class Asker;
  std::shared_ptr<Engine> engine_;
  QThreadPool* threads_;
  std::shared_ptr<const bool> busy_ = std::make_shared<const bool>();  ///< Unfinished work holds a copy.
};

/// One line of questions. A newer request stops and displaces the one before, whose callbacks are then never called;
/// so does the Asker's end. Callbacks run on the GUI thread and may capture the object that owns the Asker.
/// Questions that must not displace each other each have their own Asker, and are answered side by side.
///
///     detail_.ask(ReadErrorMap{…}, [this](ErrorMap map) { … }, [this](const Refusal& why) { … });
class Asker {
 public:
  using OnRefusal = std::function<void(const Refusal&)>;    ///< Any other exception arrives as a Refusal too.
  using OnProgress = std::function<void(const Progress&)>;  ///< Reports are merged, to about 25 a second.

  explicit Asker(EngineLink& link) : link_(link) {}
  ~Asker() { cancel(); }
  Asker(const Asker&) = delete;
  Asker& operator=(const Asker&) = delete;

  template <class Request, class OnAnswer>
  void ask(Request request, OnAnswer onAnswer, OnRefusal onRefusal, OnProgress onProgress = {}) {
    work(
        [request = std::move(request)](Engine& engine, const Context& context) { return engine.ask(request, context); },
        std::move(onAnswer), std::move(onRefusal), std::move(onProgress));
  }

  /// The same for any slow `task(Engine&, const Context&)` that returns a value: several requests, or a file.
  /// It runs on another thread, so it captures values only.
  template <class Task, class OnAnswer>
  void work(Task task, OnAnswer onAnswer, OnRefusal onRefusal, OnProgress onProgress = {}) {
    auto answer = std::make_shared<std::invoke_result_t<Task&, Engine&, const Context&>>();
    start([task = std::move(task), answer](Engine& engine, const Context& context) { *answer = task(engine, context); },
          {[onAnswer = std::move(onAnswer), answer] { onAnswer(std::move(*answer)); }, std::move(onRefusal),
           std::move(onProgress)});
  }

  /// Stops the request and drops its answer. Returns at once.
  void cancel();
  bool busy() const { return wanted_ != nullptr; }

 private:
  struct Job;
  struct Callbacks {
    std::function<void()> onAnswer;
    OnRefusal onRefusal;
    OnProgress onProgress;
  };

  void start(std::function<void(Engine&, const Context&)> task, Callbacks callbacks);
  static void launch(const std::shared_ptr<Job>& job);
  static void collect(const std::shared_ptr<Job>& job, const Progress& progress);
  static void deliverProgress(Job& job);
  static void finish(Job& job);

  EngineLink& link_;
  std::shared_ptr<Job> wanted_;  ///< The request whose answer is awaited.
  std::weak_ptr<Job> running_;   ///< The one that has a thread. A newer one waits for it, so no queue builds up.
};

}  // namespace warpglass::gui
