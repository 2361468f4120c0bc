#include "compiler/back_ends.h"

#include <fmt/core.h>

#include "core/process.h"

namespace warpglass {

std::vector<std::string> commonArguments(const CompileOptions& options) {
  const bool isDebug = options.build == Build::Debug;
  std::vector<std::string> arguments{fmt::format("--gpu-architecture={}_{}{}", isDebug ? "compute" : "sm",
                                                 options.computeCapability, options.needsHopper ? "a" : ""),
                                     "--std=c++20", options.fuseMultiplyAdd ? "--fmad=true" : "--fmad=false",
                                     isDebug ? "-G" : "-lineinfo"};
  if (!isDebug) arguments.emplace_back("--ptxas-options=-v");
  return arguments;
}

CompilerOutput fromDiskOr(const std::vector<std::string>& key, bool failsAlike,
                          const std::function<CompilerOutput()>& run) {
  const DiskCache cache = DiskCache::ofUser();
  if (std::optional<CacheEntry> entry = cache.find(key)) {
    const auto part = [&](const char* name) { return std::move(entry->parts[name]); };
    return {.succeeded = !part("succeeded").empty(),
            .log = part("log"),
            .ptx = part("ptx"),
            .machineCode = part("cubin"),
            .loweredInstantiation = part("instantiation"),
            .hasMain = !part("main").empty(),
            .headers = std::move(entry->provenance)};
  }
  CompilerOutput output = run();
  if (output.headers && (output.succeeded || failsAlike)) {
    cache.store(key, {{{"succeeded", output.succeeded ? "yes" : ""},
                       {"log", output.log},
                       {"ptx", output.ptx},
                       {"cubin", output.machineCode},
                       {"instantiation", output.loweredInstantiation},
                       {"main", output.hasMain ? "yes" : ""}},
                      *output.headers});
  }
  return output;
}

Refusal refusalOf(const Ending& ending, const ProcessLimits& limits) {
  const auto passed = [](const Text& limit) {
    return Refusal(say("The compiler was stopped at its limit of %1. Look for a template that multiplies its own "
                       "instances, a huge loop that is unrolled, or a huge array with an initialiser.",
                       limit),
                   Culprit::Kernel);
  };
  switch (ending.cause) {
    case Ending::Cause::ProcessorTime: return passed(say("%1 seconds", limits.processorSeconds));
    case Ending::Cause::Memory: return passed(say("%1 of memory", byteSize(static_cast<double>(limits.memoryBytes))));
    case Ending::Cause::Time:
      return Refusal(
          say("The compiler had not finished after %1 seconds, though it was mostly waiting. Check that each "
              "#include names a plain file.",
              limits.seconds),
          Culprit::Kernel);
    default: return Refusal(say("The compiler failed: %1", describeEnding(ending)), Culprit::Kernel);
  }
}

}  // namespace warpglass
