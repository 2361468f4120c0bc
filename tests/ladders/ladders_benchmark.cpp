// Measures the rungs beside the libraries on a GPU, and writes the figures and the chart of docs/performance.md.
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "core/parallel.h"
#include "core/stopwatch.h"
#include "gpu/gpu.h"
#include "ladders/experiments.h"
#include "ladders/ladders_report.h"
#include "plan/workload.h"
#include "run/preparation.h"
#include "warpglass/catalog.h"
#include "warpglass/files.h"
#include "warpglass/remote.h"
#include "warpglass/requests.h"

namespace warpglass::testing {
namespace {

const DeviceChoice kGpu{DeviceChoice::Kind::Gpu};

/// A headline is timed as any run is; its lower rungs and the other shapes, being many, more briefly.
Experiment experimentFor(const Entry& entry, const std::string& implementation, const std::string& more = "") {
  Experiment experiment = experimentOf(entry.operation, implementation, entry.settings + " " + more);
  experiment.device = kGpu;
  if (!entry.floor) experiment.samples = 30;
  if (std::find(entry.rungs.begin(), entry.rungs.end() - 1, implementation) != entry.rungs.end() - 1)
    experiment.samples = 7;
  return experiment;
}

/// Fills the compiler's cache, on all cores.
void compileAhead(std::span<const Entry> entries) {
  std::vector<Experiment> experiments;
  for (const Entry& entry : entries) {
    for (const std::string& rung : entry.rungs) experiments.push_back(experimentFor(entry, rung));
  }
  parallelFor(std::ssize(experiments), 1, [&](std::int64_t index, std::int64_t) {
    try {
      compileWorkload(experiments[index], {});
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): its own run will say why.
    }
  });
}

/// Whether a search got beyond the plain call and the named algorithms.
bool timedOffers(const Result& result) {
  const auto isOffer = [](const AlgorithmTrial& trial) { return trial.algorithm.starts_with('#'); };
  return result.libraryCall && std::ranges::any_of(result.libraryCall->ranking, isOffer);
}

/// A search goes by time alone, and cuDNN's Winograd for 5×5 filters can miss the tolerance. Leaving such a winner out
/// would flatter us.
bool wonRoughly(const Result& result) {
  return result.verdict == Verdict::Fail && result.details.contains("fastest_us") && !hasError(result.findings) &&
         result.check() && result.check()->unwritten == 0 && result.check()->maxRelError < 0.05;
}

enum class Searching { On, Off };

class Bench {
 public:
  explicit Bench(Searching searching) : searching_(searching) {}

  /// None unless the best rung and the library were both right. Each run that was not says why.
  std::optional<Contest> hold(const Entry& entry) {
    Contest contest{entry};
    for (const std::string& rung : entry.rungs) {
      if (const auto measured = measure(entry, rung)) contest.rungs.push_back(*measured);
    }
    if (contest.rungs.empty() || contest.rungs.back().name != entry.rungs.back()) return std::nullopt;
    if (entry.againstCopy) {
      // The time that a copy takes to move as many bytes.
      contest.library = {"a copy", latestBytes_ / roofs_.copyGigabytesPerSecond / 1000};
      return contest;
    }
    const OperationInfo& operation = findOperation(entry.operation);
    const ImplementationInfo& library = *std::ranges::find_if(
        operation.implementations, [](const auto& each) { return each.library != Library::None; });
    const std::optional<Measurement> plain = measure(entry, library.name);
    if (!plain) return std::nullopt;
    contest.library = {std::string(nameOf(library.library)), plain->medianUs};
    if (std::ranges::count(operation.parameters, "algorithm", &ParameterInfo::name) == 0) return contest;
    const std::optional<Measurement> searched =
        searching_ == Searching::On ? measure(entry, library.name, "algorithm=search") : std::nullopt;
    if (searched) contest.searchUs = searched->medianUs;
    contest.lacksSearch = !searched || !latestTimedOffers_;
    contest.searchIsRough = searched && latestWonRoughly_;
    return contest;
  }

  const DeviceInfo& device() const { return device_; }
  bool allWereRight() const { return allWereRight_; }

  std::string timeSpent() const {
    std::vector<std::string> parts;
    parts.reserve(spentUs_.size());
    for (const auto& [phase, us] : spentUs_) parts.push_back(fmt::format("{} {:.1f} s", nameOf(phase), us / 1e6));
    return fmt::format("{}", fmt::join(parts, ", "));
  }

 private:
  std::optional<Measurement> measure(const Entry& entry, const std::string& implementation,
                                     const std::string& more = "") {
    try {
      const Result result = run(experimentFor(entry, implementation, more));
      latestBytes_ = result.timing.work.bytes;
      latestTimedOffers_ = timedOffers(result);
      latestWonRoughly_ = wonRoughly(result);
      const double us = result.timing.medianUs();
      const bool arithmetic = entry.operation == "matmul" || entry.operation == "conv";
      return Measurement{implementation, us,
                         arithmetic ? fmt::format("{:.1f} TFLOP/s", result.timing.work.flops / us / 1e6)
                                    : fmt::format("{:.0f} GB/s", latestBytes_ / us / 1e3)};
    } catch (const std::exception& problem) {
      fmt::print(stderr, "Left out: {} {}, {} {}: {}\n", entry.operation, entry.title, implementation, more,
                 problem.what());
      allWereRight_ = false;
      if (dynamic_cast<const gpu::DeviceLost*>(&problem)) goOnInChild();
      return std::nullopt;
    }
  }

  /// Throws if the result is wrong.
  Result run(const Experiment& experiment) {
    Result result = engine_->ask(Run{experiment}, {});
    for (const PhaseTime& time : result.phases) spentUs_[time.phase] += time.microseconds;
    if (result.deviceLost) goOnInChild();
    if (result.verdict != Verdict::Pass && !wonRoughly(result)) throw std::runtime_error(result.summary.english());
    remember(result.device);
    return result;
  }

  /// After a fault, this process can use the GPU no more.
  void goOnInChild() {
    engine_ = makeEngine({.childProgram = std::filesystem::read_symlink("/proc/self/exe"), .isolateEveryRun = true});
  }

  /// A result names the version of a library only if it took part.
  void remember(DeviceInfo device) {
    if (device.versions.cublas.empty()) device.versions.cublas = device_.versions.cublas;
    if (device.versions.cudnn.empty()) device.versions.cudnn = device_.versions.cudnn;
    device_ = std::move(device);
  }

  Searching searching_;
  std::unique_ptr<Engine> engine_ = makeLocalEngine();
  Roofs roofs_ = engine_->ask(MeasureRoofs{kGpu}, {});
  DeviceInfo device_;
  double latestBytes_ = 0;
  bool latestTimedOffers_ = false, latestWonRoughly_ = false;
  std::map<Phase, double> spentUs_;
  bool allWereRight_ = true;
};

void printProgress(const Contest& contest, double seconds) {
  std::string times;
  for (const Measurement& rung : contest.rungs) times += fmt::format("{} {:.1f}, ", rung.name, rung.medianUs);
  times += fmt::format("{} {:.1f}", contest.library.name, contest.library.medianUs);
  if (contest.searchUs) times += fmt::format(", search{} {:.1f}", contest.searchIsRough ? "‡" : "", *contest.searchUs);
  fmt::print(stderr, "{:5.1f} s  {:.2f}{} {} {}: {} µs\n", seconds, contest.share(), contest.lacksSearch ? "†" : " ",
             contest.entry.suite ? contest.entry.suite->name : contest.entry.operation, contest.entry.title, times);
}

/// Calls `report` after each entry, so that a run that is cut short leaves what it measured. Returns whether every
/// result was right and every floor reached.
template <class Report>
bool measureAll(std::span<const Entry> entries, Searching searching, const Report& report) {
  constexpr std::size_t kCompiledAtOnce = 64;  // All of their kernels must fit in the compiler's cache.
  const Stopwatch stopwatch;
  Bench bench(searching);
  std::vector<Contest> contests;
  double compilingSeconds = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (i % kCompiledAtOnce == 0) {
      const Stopwatch compiling;
      compileAhead(entries.subspan(i, std::min(kCompiledAtOnce, entries.size() - i)));
      compilingSeconds += compiling.seconds();
    }
    const std::optional<Contest> contest = bench.hold(entries[i]);
    if (!contest) continue;
    printProgress(contests.emplace_back(*contest), stopwatch.seconds());
    report(contests, bench.device());
  }
  fmt::print("{}", ladderTables(contests, bench.device()));
  const std::string missed = missedFloors(contests);
  fmt::print(stderr, "It took {:.0f} s: compiling ahead {:.1f} s, {}\n{}", stopwatch.seconds(), compilingSeconds,
             bench.timeSpent(), missed);
  return bench.allWereRight() && missed.empty();
}

bool measureOnly(std::span<char*> names, Searching searching) {
  const std::vector<Entry> all = allEntries();
  std::vector<Entry> entries;
  const auto isNamed = [](const Entry& entry, std::string_view name) {
    return entry.operation == name || entry.part() == name;
  };
  for (const char* name : names) {
    if (std::ranges::none_of(all, [&](const Entry& entry) { return isNamed(entry, name); })) {
      throw std::runtime_error(fmt::format("The benchmark has no part and no operation named {}.", name));
    }
  }
  std::ranges::copy_if(all, std::back_inserter(entries), [&](const Entry& entry) {
    return std::ranges::any_of(names, [&](const char* name) { return isNamed(entry, name); });
  });
  return measureAll(entries, searching, [](const auto&, const auto&) {});
}

bool measureInto(const std::filesystem::path& docs, Searching searching) {
  constexpr std::string_view kBegin = "<!-- ladders_benchmark writes from here -->\n", kEnd = "<!-- to here -->";
  const std::filesystem::path path = docs / "performance.md";
  const std::string page = readFile(path, 1 << 20);
  const std::size_t begin = page.find(kBegin), end = page.find(kEnd, begin);
  if (end == std::string::npos)
    throw std::runtime_error(path.string() + " lacks the comments that mark the tables' place.");

  std::filesystem::create_directories(docs / "images");
  return measureAll(allEntries(), searching, [&](const std::vector<Contest>& contests, const DeviceInfo& device) {
    writeFile(path, {page.substr(0, begin), kBegin, "\n", ladderTables(contests, device), "\n", page.substr(end)});
    writeFile(docs / "images/ladders.svg", {ladderChart(contests, device)});
  });
}

void printUsage() {
  fmt::print(stderr,
             "Usage: ladders_benchmark [--no-search] DOCS_FOLDER\n"
             "       ladders_benchmark [--no-search] --only NAME…   (prints their tables alone)\n"
             "A name is an operation's, or one of: headlines");
  for (const Suite& suite : kSuites) fmt::print(stderr, " {}", suite.name);
  fmt::print(stderr, " others\n");
}

int runBenchmark(std::span<char*> words) {
  const auto take = [&](std::string_view flag) {
    const bool given = !words.empty() && words.front() == flag;
    if (given) words = words.subspan(1);
    return given;
  };
  if (take("serve")) serve(Client::Parent);  // As its own child.
  const Searching searching = take("--no-search") ? Searching::Off : Searching::On;
  if (take("--only") && !words.empty()) return measureOnly(words, searching) ? 0 : 1;
  if (words.size() == 1 && words.front()[0] != '-') return measureInto(words.front(), searching) ? 0 : 1;
  printUsage();
  return 2;
}

}  // namespace
}  // namespace warpglass::testing

int main(int count, char** arguments) try {
  return warpglass::testing::runBenchmark(std::span(arguments + 1, count - 1));
} catch (const std::exception& problem) {
  std::fprintf(stderr, "%s\n", problem.what());
  return 2;
}
