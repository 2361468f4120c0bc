#include "ladders/ladders_entries.h"

#include <fmt/format.h>

#include <algorithm>

namespace warpglass::testing {
namespace {

using Sizes = std::array<int, 3>;  ///< m, n and k.

Entry product(const char* type, int m, int n, int k) {
  return {"matmul",
          m == n && n == k ? fmt::format("{}, {}³", type, m) : fmt::format("{}, m={} n={} k={}", type, m, n, k),
          fmt::format("dtype={} m={} n={} k={}", type, m, n, k)};
}

/// Height comes before width.
struct Layer {
  int n, c, h, w, k, r, s, padding, stride = 1;
};

Layer square(int n, int c, int side, int k, int taps, int stride = 1) {
  return {n, c, side, side, k, taps, taps, taps / 2, stride};
}

/// In f16 and NHWC, unless `more` says otherwise.
Entry convolution(const Layer& layer, const std::string& more = "") {
  const auto& [n, c, h, w, k, r, s, padding, stride] = layer;
  std::string title = fmt::format("{}×{}×{}, {} filters {}×{}", n, c,
                                  h == w ? fmt::format("{}²", h) : fmt::format("{}×{}", h, w), k, r, s);
  if (stride > 1) title += fmt::format(", stride {}", stride);
  if (padding != r / 2) title += fmt::format(", padding {}", padding);
  return {
      "conv", more.empty() ? title : title + ", " + more,
      fmt::format("dtype=f16 layout=nhwc n={0} c={1} h={2} w={3} k={4} r={5} s={6} pad_h={7} pad_w={7} stride_h={8} "
                  "stride_w={8} {9}",
                  n, c, h, w, k, r, s, padding, stride, more)};
}

Entry blas(const std::string& operation, const char* transa, int m, int n) {
  return {operation, fmt::format("f32, {}×{}, transa={}", m, n, transa),
          fmt::format("m={} n={} transa={} beta=0", m, n, transa)};
}

Entry ladder(Entry entry, std::vector<std::string> rungs, double floor) {
  entry.rungs = std::move(rungs);
  entry.floor = floor;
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

std::vector<Entry> headlines() {
  const auto floats = [](const char* operation) { return Entry{operation, "f32, 2²⁶", "n=67108864"}; };
  return {
      ladder(product("f32", 4096, 4096, 4096),
             {"naive", "tiled", "register-tiles", "vector-loads", "warp-tiles", "double-buffered", "dmma", "tuned"},
             0.90),
      ladder(product("f16", 4096, 4096, 4096), {"wmma", "mma", "wgmma", "tuned"}, 0.90),
      ladder(convolution(square(8, 64, 224, 128, 3)), {"tiled", "implicit-gemm", "wgmma", "halo", "tuned"}, 0.60),
      ladder(blas("gemv", "n", 8192, 8192), {"naive", "tuned"}, 1.0),
      ladder(blas("gemv", "t", 8192, 8192), {"naive", "tuned"}, 1.0),
      ladder(blas("geam", "t", 8192, 8192), {"naive", "tiled", "tuned"}, 0.97),
      ladder(againstCopy(floats("vector-add")), {"guarded", "vectorized"}, 0.97),
      ladder(againstCopy(floats("reduce")), {"interleaved", "sequential", "shuffle", "tuned"}, 0.97),
      ladder(floats("scan"), {"multi-launch", "one-pass", "tuned"}, 0.95),
      ladder(histogramOf(256, "uniform"), {"global-atomics", "privatized", "coarsened", "tuned"}, 0.95),
      ladder(histogramOf(256, "skewed"), {"global-atomics", "privatized", "coarsened", "tuned"}, 0.95),
      ladder(stencilOf(8192, 8192, 1), {"naive", "tiled", "tuned"}, 0.85),
      ladder(stencilOf(512, 512, 256), {"naive", "tiled", "marching", "tuned"}, 0.85),
      ladder(softmaxOf(1024), {"thread-per-row", "warp-per-row", "online", "tuned"}, 1.0),
      ladder(againstCopy(softmaxOf(8192)), {"tuned"}, 0.90),
      ladder(sparse(1 << 21, 16, "even"), {"thread-per-row", "warp-per-row", "ell", "tuned"}, 0.90),
      ladder(sparse(1 << 21, 16, "skewed"), {"thread-per-row", "warp-per-row", "tuned"}, 0.90),
  };
}

/// From DeepBench's training set, some from each of its networks, and then ResNet-50's kinds of layer.
std::vector<Layer> networkLayers() {
  return {
      // Speech recognition, and telling speakers apart.
      {4, 1, 161, 700, 32, 5, 20, 0, 2},
      {4, 32, 79, 341, 32, 5, 10, 0, 2},
      {16, 1, 161, 700, 64, 5, 5, 1, 2},
      {16, 128, 40, 175, 128, 3, 3, 1},
      {16, 256, 20, 84, 512, 5, 5, 1, 2},
      // Reading text.
      {16, 1, 48, 480, 16, 3, 3, 1},
      {16, 16, 24, 240, 32, 3, 3, 1},
      {16, 32, 12, 120, 64, 3, 3, 1},
      {16, 64, 6, 60, 128, 3, 3, 1},
      // Faces.
      square(8, 3, 108, 64, 3, 2),
      square(8, 64, 54, 64, 3),
      square(8, 128, 27, 128, 3),
      square(8, 128, 14, 256, 3),
      square(8, 256, 7, 512, 3),
      // VGG.
      square(8, 3, 224, 64, 3),
      square(8, 128, 56, 256, 3),
      square(8, 512, 14, 512, 3),
      // Inception.
      square(16, 192, 28, 32, 5),
      square(16, 512, 14, 192, 1),
      square(16, 832, 7, 128, 5),
      // ResNet-50.
      square(32, 3, 224, 64, 7, 2),
      square(32, 64, 56, 64, 3),
      square(32, 256, 56, 64, 1),
      square(32, 128, 56, 128, 3, 2),
      square(32, 128, 28, 128, 3),
      square(32, 256, 14, 256, 3),
      square(32, 1024, 14, 256, 1),
      square(8, 1024, 14, 2048, 1, 2),
      square(32, 512, 7, 512, 3),
      square(1, 64, 56, 64, 3),
  };
}

std::vector<Sizes> networkProducts() {
  return {
      // DeepBench's speech and language networks, in training.
      {1760, 16, 1760},
      {1760, 128, 1760},
      {1760, 7000, 1760},
      {2048, 32, 2048},
      {2560, 64, 2560},
      {4096, 16, 4096},
      {4096, 128, 4096},
      {7680, 32, 2560},
      {3072, 128, 1024},
      {35, 8457, 2560},
      {1024, 700, 512},
      // The same, in inference.
      {5124, 700, 2048},
      {35, 700, 2048},
      {3072, 1500, 1024},
      {512, 6000, 2816},
      {176, 1500, 1408},
      // Transformers, as tokens × outputs × inputs: BERT-base, ViT-L on eight images, and Llama 7B.
      {4096, 2304, 768},
      {4096, 768, 3072},
      {384, 3072, 768},
      {1576, 4096, 1024},
      {1576, 1024, 1024},
      {16, 4096, 4096},
      {64, 11008, 4096},
      {512, 4096, 11008},
  };
}

void addSuites(std::vector<Entry>& entries) {
  const auto add = [&](Entry entry, const Suite& suite) {
    entry.suite = &suite;
    entries.push_back(std::move(entry));
  };
  for (const Layer& layer : networkLayers()) add(convolution(layer), kSuites[0]);
  for (const Layer& layer : networkLayers()) {
    Entry entry = convolution(layer);
    entry.settings += " dtype=f32 layout=nchw";
    add(entry, kSuites[1]);
  }
  for (const auto& [m, n, k] : networkProducts()) add(product("f16", m, n, k), kSuites[2]);
  for (const auto& [m, n, k] : networkProducts()) add(product("f32", m, n, k), kSuites[3]);
  add(product("f64", 4096, 4096, 4096), kSuites[4]);
}

std::vector<Entry> otherShapes() {
  constexpr std::array<Sizes, 9> kProducts{{{256, 256, 256},
                                            {1000, 1000, 1000},
                                            {2048, 2048, 2048},
                                            {3000, 3000, 3000},
                                            {1023, 1025, 1027},
                                            {4095, 4097, 4093},
                                            {4096, 4096, 128},
                                            {256, 256, 16384},
                                            {65536, 64, 64}}};
  std::vector<Entry> entries;
  for (const char* type : {"f32", "f16"}) {
    for (const auto& [m, n, k] : kProducts) entries.push_back(product(type, m, n, k));
  }
  entries.insert(entries.end(),
                 {product("bf16", 4096, 4096, 4096), product("f64", 2048, 2048, 2048),
                  convolution(square(32, 64, 56, 256, 1), "beta=1 epilogue=bias-relu"),
                  convolution(square(3, 21, 37, 45, 5)), convolution(square(32, 64, 56, 64, 3), "groups=64"),
                  convolution(square(8, 64, 224, 128, 3), "epilogue=bias-relu"),
                  convolution(square(8, 64, 224, 128, 3), "layout=nchw")});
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

}  // namespace

std::vector<Entry> allEntries() {
  std::vector<Entry> entries = headlines();
  addSuites(entries);
  std::ranges::move(otherShapes(), std::back_inserter(entries));
  return entries;
}

}  // namespace warpglass::testing
