#include "cli/marker.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <thread>

#include "options/interruption.h"
#include "warpglass/files.h"
#include "warpglass/remote.h"

namespace warpglass::cli {
namespace {

namespace fs = std::filesystem;

/// A crash then costs one size's points.
std::unique_ptr<Engine> makeGuardedEngine() { return makeEngine({.isolateEveryRun = true}); }

/// A kernel's #include looks on disk, so one student's files are put where there are no others'.
class HeaderFolder {
 public:
  HeaderFolder() : path_(fs::temp_directory_path() / "warpglass-XXXXXX") {
    if (::mkdtemp(path_.data())) return;
    throw Refusal(say("Cannot write %1: %2.", path_, std::generic_category().message(errno)));
  }
  HeaderFolder(const HeaderFolder&) = delete;
  HeaderFolder& operator=(const HeaderFolder&) = delete;
  ~HeaderFolder() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
  }

  /// Gives the folders to look in. Throws Refusal.
  std::vector<std::string> hold(const std::vector<SourceFile>& files, const SourceFile& kernel) const {
    for (const SourceFile& file : files) {
      std::error_code toldBelow;
      fs::create_directories((fs::path(path_) / file.name).parent_path(), toldBelow);
      writeFile(fs::path(path_) / file.name, {file.text});
    }
    return {(fs::path(path_) / kernel.name).parent_path(), path_};
  }

 private:
  std::string path_;
};

}  // namespace

Marker::Marker(const exercises::Exercise& exercise, bool confined, const Context& context)
    : exercise_(exercise),
      confined_(confined),
      engine_(makeGuardedEngine()),
      answers_(answersOf(*engine_, exercise, confined, context)) {}

void Marker::checkSolution(const Context& context) {
  exercises::checkSolution(*engine_, exercise_, answers_, confined_, context);
}

exercises::Marks Marker::mark(Engine& engine, const HandIn& student, const Context& context) const {
  exercises::Attempt attempt{.files = student.files, .confined = confined_};
  std::optional<HeaderFolder> headers;
  if (!exercise_.isOfPrograms() && student.files.size() > 1) headers.emplace();
  try {
    if (!student.problem.empty()) throw Refusal(student.problem);
    if (headers) attempt.includeFolders = headers->hold(student.files, kernelFileOf(exercise_, attempt));
  } catch (const Refusal& why) {
    return exercises::Marks(exercise_.sizes.size(), exercises::Mark{.reason = why.message()});
  }
  exercises::Marks marks = exercises::mark(engine, exercise_, answers_, attempt, context);
  options::Interruption::throwIfSignalled();
  return marks;
}

void Marker::markAll(std::span<const HandIn> students, std::size_t jobs, const std::stop_token& stop,
                     const OnMarked& onMarked) {
  std::stop_source stopAll;
  const std::stop_callback passOn(stop, [&] { stopAll.request_stop(); });
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto work = [&](Engine& engine) {
    try {
      for (std::size_t index = next++; index < students.size(); index = next++) {
        onMarked(index, mark(engine, students[index], {stopAll.get_token()}));
      }
    } catch (const std::exception&) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      next = students.size();
      stopAll.request_stop();
    }
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min(jobs, students.size()))
      others.emplace_back([&] { work(*makeGuardedEngine()); });
    work(*engine_);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace warpglass::cli
