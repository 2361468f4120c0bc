#include "model/asker.h"

#include <QCoreApplication>
#include <QThreadPool>
#include <QTimer>
#include <exception>
#include <mutex>
#include <new>
#include <optional>

#include "model/progress.h"

namespace warpglass::gui {
namespace {

constexpr int kProgressIntervalMs = 40;
constexpr int kMostThreads = 64;  // They mostly wait for the engine, and no question may queue behind a run.

}  // namespace

EngineLink::EngineLink(std::shared_ptr<Engine> engine) : engine_(std::move(engine)), threads_(new QThreadPool(this)) {
  threads_->setMaxThreadCount(kMostThreads);
  threads_->setExpiryTimeout(-1);  // A child process is tied to the life of the thread that started it.
}

EngineLink::~EngineLink() { threads_->waitForDone(); }

void EngineLink::setEngine(std::shared_ptr<Engine> engine) {
  // An engine's end waits for its process, which the GUI thread must not.
  threads_->start([old = std::exchange(engine_, std::move(engine))]() mutable { old.reset(); });
}

void EngineLink::defer(QObject* owner, std::function<void()> action) {
  QMetaObject::invokeMethod(owner, [action = std::move(action), busy = busy_] { action(); }, Qt::QueuedConnection);
}

void EngineLink::settle(const std::stop_token& stop) {
  QTimer heartbeat;
  heartbeat.start(5);
  // Layouts answer with events of their own, which may lead to new questions: idle must last a few rounds.
  for (int quietRounds = 0; quietRounds < 3 && !stop.stop_requested(); quietRounds = idle() ? quietRounds + 1 : 0) {
    QCoreApplication::processEvents(idle() ? QEventLoop::AllEvents : QEventLoop::WaitForMoreEvents);
  }
}

struct Asker::Job {
  EngineLink* link = nullptr;
  std::shared_ptr<Engine> engine;
  std::function<void(Engine&, const Context&)> task;
  std::stop_source stop;
  std::exception_ptr refusal;  ///< Always a Refusal, perhaps of a derived type.

  // The GUI thread's alone.
  Asker* asker = nullptr;  ///< None once the answer is unwanted.
  Callbacks callbacks;
  std::shared_ptr<Job> next;
  std::shared_ptr<const bool> busy;

  std::mutex mutex;
  std::optional<Progress> undelivered;

  void run(const Context& context) {
    try {
      context.throwIfStopped();
      task(*engine, context);
    } catch (const Refusal&) {
      refusal = std::current_exception();
    } catch (const std::bad_alloc&) {
      refusal = std::make_exception_ptr(Refusal(say("There is not enough memory for this. Try a smaller size.")));
    } catch (const std::exception& error) {
      refusal = std::make_exception_ptr(Refusal(verbatim(error.what())));
    }
    task = {};
    engine.reset();
  }
};

void Asker::start(std::function<void(Engine&, const Context&)> task, Callbacks callbacks) {
  cancel();
  wanted_ = std::make_shared<Job>();
  wanted_->link = &link_;
  wanted_->engine = link_.engine_;
  wanted_->task = std::move(task);
  wanted_->asker = this;
  wanted_->callbacks = std::move(callbacks);
  wanted_->busy = link_.busy_;
  if (const auto running = running_.lock(); running && running->busy) {
    running->next = wanted_;
  } else {
    launch(wanted_);
  }
}

void Asker::cancel() {
  const std::shared_ptr<Job> job = std::exchange(wanted_, nullptr);
  if (!job) return;
  job->asker = nullptr;
  job->callbacks = {};
  job->stop.request_stop();
}

void Asker::launch(const std::shared_ptr<Job>& job) {
  job->asker->running_ = job;
  Context context{job->stop.get_token()};
  if (job->callbacks.onProgress) context.onProgress = [job](const Progress& progress) { collect(job, progress); };
  job->link->threads_->start([job, context] {
    job->run(context);
    QMetaObject::invokeMethod(job->link, [job] { finish(*job); }, Qt::QueuedConnection);
  });
}

void Asker::collect(const std::shared_ptr<Job>& job, const Progress& progress) {
  const std::lock_guard lock(job->mutex);
  if (!job->undelivered) {
    job->undelivered = progress;
    const auto deliverSoon = [job] {
      QTimer::singleShot(kProgressIntervalMs, job->link, [job] { deliverProgress(*job); });
    };
    QMetaObject::invokeMethod(job->link, deliverSoon, Qt::QueuedConnection);
    return;
  }
  Progress& merged = *job->undelivered;
  advance(merged, progress);
  if (!progress.newSamplesUs.empty()) merged.sampleSource = progress.sampleSource;
  merged.newSamplesUs.insert(merged.newSamplesUs.end(), progress.newSamplesUs.begin(), progress.newSamplesUs.end());
}

void Asker::deliverProgress(Job& job) {
  std::optional<Progress> progress;
  {
    const std::lock_guard lock(job.mutex);
    progress.swap(job.undelivered);
  }
  // A copy, because the callback may cancel its own job.
  if (const OnProgress onProgress = job.callbacks.onProgress; onProgress && progress) onProgress(*progress);
}

void Asker::finish(Job& job) {
  deliverProgress(job);
  const auto busy = std::exchange(job.busy, nullptr);
  if (const auto next = std::exchange(job.next, nullptr); next && next->asker) launch(next);
  if (!job.asker) return;
  std::exchange(job.asker, nullptr)->wanted_.reset();
  const Callbacks callbacks = std::exchange(job.callbacks, {});
  if (!job.refusal) return callbacks.onAnswer();
  try {
    std::rethrow_exception(job.refusal);
  } catch (const Refusal& why) {
    if (callbacks.onRefusal) callbacks.onRefusal(why);
  }
}

}  // namespace warpglass::gui
