// Measures the rungs beside the libraries on a GPU, and writes the figures and the chart of docs/performance.md.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <filesystem>
#include <stdexcept>

#include "core/parallel.h"
#include "ladders/experiments.h"
#include "ladders/ladders_report.h"
#include "plan/workload.h"
#include "run/preparation.h"
#include "warpglass/catalog.h"
#include "warpglass/engine.h"
#include "warpglass/files.h"
#include "warpglass/requests.h"

namespace warpglass::testing {
namespace {

struct Entry {
  std::string operation, title, settings;
  std::vector<std::string> rungs{"tuned"};
  std::optional<Target> target;
  bool againstCopy = false;  ///< In place of the operation's library.
};

Entry product(const char* type, int m, int n, int k) {
  return {"matmul",
          m == n && n == k ? fmt::format("{}, {}³", type, m) : fmt::format("{}, m={} n={} k={}", type, m, n, k),
          fmt::format("dtype={} m={} n={} k={}", type, m, n, k)};
}

/// In f16 and NHWC, unless `more` says otherwise.
Entry layer(int n, int c, int side, int k, int taps, int stride = 1, const std::string& more = "") {
  return {"conv",
          fmt::format("{0}×{1}×{2}², {3} filters {4}×{4}{5}{6}{7}", n, c, side, k, taps,
                      stride > 1 ? fmt::format(", stride {}", stride) : "", more.empty() ? "" : ", ", more),
          fmt::format("dtype=f16 layout=nhwc n={0} c={1} h={2} w={2} k={3} r={4} s={4} pad_h={5} pad_w={5} "
                      "stride_h={6} stride_w={6} {7}",
                      n, c, side, k, taps, taps / 2, stride, more)};
}

Entry blas(const std::string& operation, const char* transa, int m, int n) {
  return {operation, fmt::format("f32, {}×{}, transa={}", m, n, transa),
          fmt::format("m={} n={} transa={} beta=0", m, n, transa)};
}

Entry ladder(Entry entry, std::vector<std::string> rungs, Target target) {
  entry.rungs = std::move(rungs);
  entry.target = target;
  return entry;
}

Entry againstCopy(Entry entry) {
  entry.againstCopy = true;
  return entry;
}

Entry softmaxOf(int columns, const char* type = "f32") {
  const int rows = (1 << 26) / columns;
  return {"softmax", fmt::format("{}, {}×{}", type, rows, columns),
          fmt::format("dtype={} rows={} columns={}", type, rows, columns)};
}

Entry stencilOf(int width, int height, int depth, const char* type = "f32") {
  return againstCopy({"stencil", fmt::format("{}, {}×{}×{}", type, width, height, depth),
                      fmt::format("dtype={} width={} height={} depth={}", type, width, height, depth)});
}

Entry histogramOf(int bins, const char* data) {
  return {"histogram", fmt::format("2²⁶, {} bins, {}", bins, data),
          fmt::format("n=67108864 bins={} data={}", bins, data)};
}

Entry sparse(int rows, int perRow, const char* lengths) {
  return {"spmv", fmt::format("{}², {} a row, {}", rows, perRow, lengths),
          fmt::format("rows={0} columns={0} per_row={1} lengths={2}", rows, perRow, lengths)};
}

std::vector<Entry> targets() {
  const auto floats = [](const char* operation) { return Entry{operation, "f32, 2²⁶", "n=67108864"}; };
  return {
      ladder(product("f32", 4096, 4096, 4096),
             {"naive", "tiled", "register-tiles", "vector-loads", "warp-tiles", "double-buffered", "tuned"},
             {0.90, 1.0}),
      ladder(product("f16", 4096, 4096, 4096), {"wmma", "mma", "wgmma", "tuned"}, {0.90, 1.05}),
      ladder(layer(8, 64, 224, 128, 3), {"tiled", "implicit-gemm", "wgmma", "halo", "tuned"}, {0.60, 1.0}),
      ladder(blas("gemv", "n", 8192, 8192), {"naive", "tuned"}, {1.05, 1.15}),
      ladder(blas("gemv", "t", 8192, 8192), {"naive", "tuned"}, {1.05, 1.15}),
      ladder(blas("geam", "t", 8192, 8192), {"naive", "tiled", "tuned"}, {0.97, 1.03}),
      ladder(againstCopy(floats("vector-add")), {"guarded", "vectorized"}, {0.97, 1.03}),
      ladder(againstCopy(floats("reduce")), {"interleaved", "sequential", "shuffle", "tuned"}, {0.97, 1.03}),
      ladder(floats("scan"), {"multi-launch", "one-pass", "tuned"}, {0.95, 1.0}),
      ladder(histogramOf(256, "uniform"), {"global-atomics", "privatized", "coarsened", "tuned"}, {0.95, 1.0}),
      ladder(histogramOf(256, "skewed"), {"global-atomics", "privatized", "coarsened", "tuned"}, {0.95, 1.0}),
      ladder(stencilOf(8192, 8192, 1), {"naive", "tiled", "tuned"}, {0.85, 0.95}),
      ladder(stencilOf(512, 512, 256), {"naive", "tiled", "marching", "tuned"}, {0.85, 0.95}),
      ladder(softmaxOf(1024), {"thread-per-row", "warp-per-row", "online", "tuned"}, {1.0, 1.05}),
      ladder(againstCopy(softmaxOf(8192)), {"tuned"}, {0.90, 0.95}),
      ladder(sparse(1 << 21, 16, "even"), {"thread-per-row", "warp-per-row", "ell", "tuned"}, {0.90, 1.0}),
      ladder(sparse(1 << 21, 16, "skewed"), {"thread-per-row", "warp-per-row", "tuned"}, {0.90, 1.0}),
  };
}

std::vector<Entry> otherShapes() {
  constexpr std::array<std::array<int, 3>, 11> kProducts{{{256, 256, 256},
                                                          {1000, 1000, 1000},
                                                          {2048, 2048, 2048},
                                                          {3000, 3000, 3000},
                                                          {1023, 1025, 1027},
                                                          {4095, 4097, 4093},
                                                          {16, 4096, 4096},
                                                          {4096, 128, 4096},
                                                          {4096, 4096, 128},
                                                          {256, 256, 16384},
                                                          {65536, 64, 64}}};
  std::vector<Entry> entries;
  for (const char* type : {"f32", "f16"}) {
    for (const auto& [m, n, k] : kProducts) entries.push_back(product(type, m, n, k));
  }
  entries.insert(
      entries.end(),
      {product("bf16", 4096, 4096, 4096), product("f64", 2048, 2048, 2048),
       // ResNet-50's kinds of layer.
       layer(32, 3, 224, 64, 7, 2), layer(32, 64, 56, 64, 3), layer(32, 64, 56, 256, 1, 1, "beta=1 epilogue=bias-relu"),
       layer(32, 256, 56, 64, 1), layer(32, 128, 56, 128, 3, 2), layer(32, 128, 28, 128, 3), layer(32, 256, 14, 256, 3),
       layer(32, 1024, 14, 256, 1), layer(32, 512, 7, 512, 3), layer(1, 64, 56, 64, 3), layer(3, 21, 37, 45, 5),
       layer(32, 64, 56, 64, 3, 1, "dtype=f32 layout=nchw"), layer(32, 64, 56, 64, 3, 1, "groups=64"),
       layer(8, 64, 224, 128, 3, 1, "epilogue=bias-relu"), layer(8, 64, 224, 128, 3, 1, "layout=nchw")});
  for (const char* transa : {"n", "t"}) {
    entries.insert(entries.end(), {blas("gemv", transa, 1024, 1024), blas("gemv", transa, 5001, 4999),
                                   blas("gemv", transa, 64, 524288), blas("gemv", transa, 524288, 64)});
  }
  entries.insert(entries.end(),
                 {blas("geam", "t", 1024, 1024), blas("geam", "t", 5001, 4999), blas("geam", "t", 64, 524288)});
  entries.insert(entries.end(), {{"reduce", "f32, 2²⁶", "n=67108864"},
                                 {"scan", "f64, 2²⁵", "n=33554432 dtype=f64"},
                                 {"scan", "i32, 2²⁰", "n=1048576 dtype=i32"},
                                 histogramOf(4096, "uniform"),
                                 histogramOf(65536, "skewed"),
                                 stencilOf(511, 511, 255),
                                 stencilOf(512, 512, 256, "f16"),
                                 softmaxOf(128),
                                 softmaxOf(1001),
                                 softmaxOf(8192),
                                 softmaxOf(4096, "f16"),
                                 softmaxOf(131072),
                                 sparse(1 << 23, 4, "even"),
                                 sparse(1 << 18, 128, "skewed")});
  return entries;
}

const DeviceChoice kGpu{DeviceChoice::Kind::Gpu};

/// A target is timed as any run is; the other shapes, being many, more briefly.
Experiment experimentFor(const Entry& entry, const std::string& implementation) {
  Experiment experiment = experimentOf(entry.operation, implementation, entry.settings);
  experiment.device = kGpu;
  if (!entry.target) experiment.samples = 30;
  return experiment;
}

/// Fills the compiler's cache, on all cores.
void compileAhead(const std::vector<Entry>& entries) {
  parallelFor(std::ssize(entries), 1, [&](std::int64_t index, std::int64_t) {
    for (const std::string& rung : entries[index].rungs) compileWorkload(experimentFor(entries[index], rung), {});
  });
}

class Bench {
 public:
  /// Throws if a result is wrong.
  Contest hold(const Entry& entry) {
    Contest contest{entry.operation, entry.title, entry.target};
    for (const std::string& rung : entry.rungs) contest.rungs.push_back(measure(entry, rung));
    if (entry.againstCopy) {
      // The time that a copy takes to move as many bytes.
      contest.library = {"a copy", latestBytes_ / roofs_.copyGigabytesPerSecond / 1000};
    } else {
      const ImplementationInfo& library =
          *std::ranges::find_if(findOperation(entry.operation).implementations,
                                [](const auto& each) { return each.library != Library::None; });
      contest.library = measure(entry, library.name);
      contest.library.name = nameOf(library.library);
    }
    return contest;
  }

  const DeviceInfo& device() const { return device_; }

 private:
  Measurement measure(const Entry& entry, const std::string& implementation) {
    const Result result = engine_->ask(Run{experimentFor(entry, implementation)}, {});
    const std::string what = fmt::format("{} {}, {}", entry.operation, entry.title, implementation);
    if (result.verdict != Verdict::Pass) throw std::runtime_error(what + ": " + result.summary.english());
    remember(result.device);
    latestBytes_ = result.timing.work.bytes;
    const double us = result.timing.medianUs();
    fmt::print(stderr, "{}: {:.1f} µs\n", what, us);
    const bool arithmetic = entry.operation == "matmul" || entry.operation == "conv";
    return {implementation, us,
            arithmetic ? fmt::format("{:.1f} TFLOP/s", result.timing.work.flops / us / 1e6)
                       : fmt::format("{:.0f} GB/s", latestBytes_ / us / 1e3)};
  }

  /// A result names the version of a library only if it took part.
  void remember(DeviceInfo device) {
    if (device.versions.cublas.empty()) device.versions.cublas = device_.versions.cublas;
    if (device.versions.cudnn.empty()) device.versions.cudnn = device_.versions.cudnn;
    device_ = std::move(device);
  }

  std::unique_ptr<Engine> engine_ = makeLocalEngine();
  Roofs roofs_ = engine_->ask(MeasureRoofs{kGpu}, {});
  DeviceInfo device_;
  double latestBytes_ = 0;
};

std::vector<Entry> allEntries() {
  std::vector<Entry> entries = targets();
  std::ranges::move(otherShapes(), std::back_inserter(entries));
  return entries;
}

/// Calls `report` after each entry, so that a run that is cut short leaves what it measured. Returns whether every
/// result was right and every floor reached.
template <class Report>
bool measureAll(const std::vector<Entry>& entries, const Report& report) {
  Bench bench;
  std::vector<Contest> contests;
  compileAhead(entries);
  for (const Entry& entry : entries) {
    try {
      contests.push_back(bench.hold(entry));
    } catch (const std::exception& problem) {
      fmt::print(stderr, "Left out: {}\n", problem.what());
    }
    report(contests, bench.device());
  }
  fmt::print("{}", ladderTables(contests, bench.device()));
  return contests.size() == entries.size() && std::ranges::none_of(contests, &Contest::missesTarget);
}

bool measureOnly(std::span<char*> operations) {
  for (const char* name : operations) findOperation(name);
  std::vector<Entry> entries = allEntries();
  std::erase_if(entries, [&](const Entry& entry) {
    return std::ranges::none_of(operations, [&](const char* name) { return entry.operation == name; });
  });
  return measureAll(entries, [](const auto&, const auto&) {});
}

bool measureInto(const std::filesystem::path& docs) {
  constexpr std::string_view kBegin = "<!-- ladders_benchmark writes from here -->\n", kEnd = "<!-- to here -->";
  const std::filesystem::path path = docs / "performance.md";
  const std::string page = readFile(path, 1 << 20);
  const std::size_t begin = page.find(kBegin), end = page.find(kEnd, begin);
  if (end == std::string::npos)
    throw std::runtime_error(path.string() + " lacks the comments that mark the tables' place.");

  std::filesystem::create_directories(docs / "images");
  return measureAll(allEntries(), [&](const std::vector<Contest>& contests, const DeviceInfo& device) {
    writeFile(path, {page.substr(0, begin), kBegin, "\n", ladderTables(contests, device), "\n", page.substr(end)});
    writeFile(docs / "images/ladders.svg", {ladderChart(contests, device)});
  });
}

}  // namespace
}  // namespace warpglass::testing

int main(int count, char** arguments) try {
  if (count > 2 && arguments[1] == std::string_view("--only")) {
    return warpglass::testing::measureOnly(std::span(arguments + 2, count - 2)) ? 0 : 1;
  }
  if (count == 2) return warpglass::testing::measureInto(arguments[1]) ? 0 : 1;
  std::fputs(
      "Usage: ladders_benchmark DOCS_FOLDER\n       ladders_benchmark --only OPERATION…   (prints their tables "
      "alone)\n",
      stderr);
  return 2;
} catch (const std::exception& problem) {
  std::fprintf(stderr, "%s\n", problem.what());
  return 2;
}
