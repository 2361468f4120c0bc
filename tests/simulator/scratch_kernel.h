// Compiles a kernel and launches it straight on the simulator, with buffers that a test can look into.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "simulated/debug_declarations.h"
#include "simulator/simulator.h"

namespace warpglass::testing {

/// Its kernels take (int* in, int* out, int* unset), or the first of these. `in` counts up from 0, `out` holds zeros,
/// and `unset` is an output that nothing has written.
class ScratchKernel {
 public:
  static constexpr int kElements = 4096;

  /// `entry` is needed if the text has several kernels. The others can be launched too if they are extern "C".
  explicit ScratchKernel(std::string text, Build build = Build::Optimised, std::string entry = {})
      : source_{"scratch.cu", std::move(text), std::move(entry)},
        options_{.build = build},
        compiled_(compile(source_, options_)),
        module_(compiled_->ptx),
        declarations_(source_, options_, {}) {}

  sim::Outcome launch(const LaunchShape& shape, sim::Options options = {}, const std::string& entry = {}) {
    constexpr std::uint64_t kPoison = 0xA5A5A5A5'A5A5A5A5;
    std::vector<int> in(kElements), unset(kElements, static_cast<int>(kPoison));
    std::iota(in.begin(), in.end(), 0);
    out_.assign(kElements, 0);
    sim::Memory memory(module_);
    const auto map = [&](const char* name, std::span<int> values, std::optional<std::uint64_t> poison = {}) {
      return memory.map({.name = name, .bytes = std::as_writable_bytes(values), .elementBytes = 4, .poison = poison});
    };
    const std::array addresses{map("in", in), map("out", out_), map("unset", unset, kPoison)};
    options.declarations = &declarations_;
    return sim::launch(module_, module_.entry(entry.empty() ? compiled_->loweredName : entry), shape,
                       std::as_bytes(std::span(addresses)), memory, options);
  }

  std::span<const int> out(std::size_t count) const { return std::span(out_).first(count); }

 private:
  KernelSource source_;
  CompileOptions options_;
  std::shared_ptr<const CompiledKernel> compiled_;
  sim::Module module_;
  DebugDeclarations declarations_;
  std::vector<int> out_;
};

}  // namespace warpglass::testing
