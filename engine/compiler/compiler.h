// CUDA C++ to PTX and machine code, with or without a GPU.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "ptx/compiled_file.h"
#include "warpglass/device.h"
#include "warpglass/experiment.h"
#include "warpglass/finding.h"

namespace warpglass {

enum class Build {
  Optimised,  ///< With lines, machine code and resources.
  Debug,      ///< -G: PTX alone, with DWARF.
};

struct CompileOptions {
  int computeCapability = 90;
  bool needsHopper = false;  ///< For sm_90a. A text whose PTX turns out to need that gets it anyway.
  Build build = Build::Optimised;
  bool fuseMultiplyAdd = true;

  bool operator==(const CompileOptions&) const = default;
};

/// A `__device__` or `__constant__` variable of the kernel's file.
struct DeviceVariable {
  std::string loweredName;  ///< As the PTX and the machine code name it.
  std::int64_t sizeBytes = 0;
  bool isConstant = false, isManaged = false;
};

struct CompiledKernel {
  std::string ptx;
  std::vector<std::byte> machineCode;  ///< A cubin for the options' compute capability.
  std::string loweredName;             ///< The entry, as the PTX and the machine code name it.
  std::string name;                    ///< The entry as C++ spells it: `scale<float, 16>`.
  std::vector<std::string> entries;    ///< All of the text's own kernels, spelt so.
  KernelResources resources;
  std::map<std::string, DeviceVariable> variables;  ///< By their names in C++.
  std::vector<Finding> warnings;                    ///< Of kind Compile and severity Advice.
  std::int64_t mostThreads = 0;                     ///< In a block, by its __launch_bounds__; 0 if it has none.
  bool hasMain = false;                             ///< The text is a whole program.
  // Of the entry, with the functions that it may call:
  bool needsHopper = false, prints = false, asserts = false;

  /// Throws a Refusal that names the variables that there are.
  const DeviceVariable& variable(const std::string& variableName) const;
};

/// The text does not compile.
class CompileFailure : public std::runtime_error {
 public:
  explicit CompileFailure(std::vector<Finding> findings);
  /// Errors first, with their lines in the kernel's own file.
  const std::vector<Finding>& findings() const { return findings_; }

 private:
  std::vector<Finding> findings_;
};

/// The text compiles, but the entry names none of its kernels, or several.
class UnclearEntry : public Refusal {
 public:
  UnclearEntry(Text message, std::vector<std::string> entries, std::vector<std::string> candidates);
  const std::vector<std::string>& entries() const { return entries_; }
  const std::vector<std::string>& candidates() const { return candidates_; }  ///< Those that it may mean.

 private:
  std::vector<std::string> entries_, candidates_;
};

/// Thread-safe, and answers repeats from bounded caches in memory and on disk. Throws CompileFailure and Stopped, and
/// Refusal when the text is too long, the entry is unknown or not the only one, or a compiler is missing or passes its
/// limits.
std::shared_ptr<const CompiledKernel> compile(const KernelSource& source, const CompileOptions& options,
                                              const std::stop_token& stop = {});

/// NVRTC, the CUDA headers and nvcc, in that order.
std::vector<Component> compilerComponents();
std::string nvrtcVersion();  ///< "13.0". Empty if it is missing.

}  // namespace warpglass
