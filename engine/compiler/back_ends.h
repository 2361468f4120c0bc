// The two compilers: NVRTC for device code alone, and nvcc for whole programs. Each runs in another process.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/compiler.h"
#include "core/disk_cache.h"
#include "core/process_limits.h"

namespace warpglass {

constexpr std::string_view kPreludeName = "warpglass_prelude.h";
/// The file that messages about an instantiation name. NVRTC chose it.
constexpr std::string_view kInstantiationFileName = "__nv_name_map";

/// The time on the clock is for a compiler that waits, as for a header that is a pipe.
constexpr ProcessLimits kNvrtcLimits{.seconds = 200, .processorSeconds = 20, .memoryBytes = std::int64_t{2} << 30};
constexpr ProcessLimits kNvccLimits{.seconds = 600, .processorSeconds = 120, .memoryBytes = std::int64_t{4} << 30};

struct CompileJob {
  std::string text;
  std::string prelude;              ///< Included first, as kPreludeName, so that the text keeps its line numbers.
  std::string instantiation;        ///< A template's instance to make: `scale<float,16>`.
  std::filesystem::path ownFolder;  ///< Of the text's file, where `#include "…"` looks first. Empty if it has none.
  std::vector<std::filesystem::path> includeFolders;
  bool confined = false;  ///< It may read only those, the toolkit and the system.
  CompileOptions options;

  bool operator==(const CompileJob&) const = default;
};

struct CompilerOutput {
  bool succeeded = false;
  std::string log, ptx, machineCode;
  std::string loweredInstantiation;
  bool hasMain = false;
  std::optional<Provenance> headers;  ///< None if it is not known what was read; the output is then never used again.
};

/// The options that both compilers spell alike.
std::vector<std::string> commonArguments(const CompileOptions& options);

/// These answer from the disk where they can. They throw Stopped, and Refusal when the compiler is missing or passes a
/// limit.
CompilerOutput compileWithNvrtc(const CompileJob& job, const std::stop_token& stop,
                                const ProcessLimits& limits = kNvrtcLimits);
CompilerOutput compileWithNvcc(const CompileJob& job, const std::stop_token& stop,
                               const ProcessLimits& limits = kNvccLimits);

/// `key` is all that the output depends on, but for its headers. A failure is kept only if it `failsAlike` each time.
CompilerOutput fromDiskOr(const std::vector<std::string>& key, bool failsAlike,
                          const std::function<CompilerOutput()>& run);

/// For a compiler that was killed, or crashed.
Refusal refusalOf(const Ending& ending, const ProcessLimits& limits);

Component nvrtcComponent();
Component headersComponent();
Component nvccComponent();
bool canRunNvcc();

/// What NVRTC gets in place of the standard headers, which it lacks. The one named kStandInName is always included.
struct StandIn {
  const char* name;
  const char* text;
};
std::span<const StandIn> standIns();
constexpr std::string_view kStandInName = "warpglass_standard.h";

}  // namespace warpglass
