// Compiles a kernel and launches it straight on the simulator, with buffers that a test can look into.
#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "capture/declarations.h"
#include "simulator/simulator.h"

namespace warpglass::testing {

/// Its kernels take (int* in, int* out, int* unset), or the first of these. `in` counts up from 0, `out` holds zeros,
/// and `unset` is an output that nothing has written.
class ScratchKernel {
 public:
  static constexpr int kElements = 4096;

  /// `entry` is needed if the text has several kernels. The others can be launched too if they are extern "C".
  explicit ScratchKernel(std::string text, Build build = Build::Optimised, std::string entry = {})
      : code_({"scratch.cu", std::move(text), std::move(entry)}, {}), build_(build), module_(code_.module(build, {})) {}

  sim::Outcome launch(const LaunchShape& shape, sim::Options options = {}, const std::string& entry = {}) {
    std::vector<int> in(kElements), unset(kElements, static_cast<int>(0xA5A5A5A5));
    std::vector<std::byte> noneWritten(kElements * sizeof(int));
    std::iota(in.begin(), in.end(), 0);
    out_.assign(kElements, 0);
    sim::Device device;
    const auto map = [&](const char* name, std::span<int> values, std::span<std::byte> written = {}) {
      return device.map({.name = name, .bytes = std::as_writable_bytes(values), .elementBytes = 4, .written = written});
    };
    const std::array addresses{map("in", in), map("out", out_), map("unset", unset, noneWritten)};
    const DebugDeclarations declarations(code_, build_, {});
    options.declarations = &declarations;
    return sim::launch(module_, module_.entry(entry.empty() ? code_.compiled(build_, {})->loweredName : entry), shape,
                       std::as_bytes(std::span(addresses)), device, options);
  }

  const sim::Module& module() const { return module_; }
  std::span<const int> out(std::size_t count) const { return std::span(out_).first(count); }

 private:
  KernelCode code_;
  Build build_;
  sim::Module module_;
  std::vector<int> out_;
};

}  // namespace warpglass::testing
