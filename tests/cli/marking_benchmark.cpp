// A class's worth of submissions, all different and none compiled before, from their folder to the feedback.
#include <benchmark/benchmark.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>

#include "exercises/shelf.h"
#include "support/programs.h"
#include "support/scratch_folder.h"
#include "warpglass/command.h"

namespace warpglass {
namespace {

constexpr int kStudents = 100;

/// A quarter each are right, leave the starter as it is, make `right` into `wrong`, and do not compile.
void markAClass(benchmark::State& state, const std::string& name, const std::string& right, const std::string& wrong) {
  const exercises::Exercise exercise = exercises::readExercise(name);
  const std::string& solution = exercise.solution.front().text;
  const std::array texts{solution, exercise.starter.front().text,
                         std::string(solution).replace(solution.find(right), right.size(), wrong), solution + '}'};
  while (state.KeepRunning()) {
    state.PauseTiming();
    const testing::ScratchFolder folder;
    for (int student = 0; student < kStudents; ++student) {
      const std::string number = std::to_string(student);
      folder.write("in/" + number + "/answer.cu",
                   "constexpr int kStudent = " + number + ";\n" + texts[student % texts.size()]);
    }
    state.ResumeTiming();
    const std::string command =
        joinCommand({"env", "XDG_CACHE_HOME=" + folder / "cache", testing::commandLineProgram(), "grade", "--exercise",
                     name, folder / "in", "--csv", folder / "grades.csv", "--feedback", folder / "feedback"});
    const int status = std::system((command + " >/dev/null").c_str());
    if (WEXITSTATUS(status) != 1) return state.SkipWithError("The class was not marked.");
    state.counters["students"] = static_cast<double>(std::ranges::count(folder.read("grades.csv"), '\n') - 1);
  }
}

BENCHMARK_CAPTURE(markAClass, scaleAndAdd, "scale-and-add", "if (i < n) ", "")
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(markAClass, tiledProduct, "tiled-product", "__syncthreads();", "")
    ->Iterations(1)
    ->UseRealTime()
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace warpglass
