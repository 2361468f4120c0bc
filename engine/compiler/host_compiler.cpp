#include "compiler/host_compiler.h"

#include <fmt/core.h>

#include <cstdlib>
#include <mutex>

#include "compiler/toolkit.h"
#include "core/process.h"
#include "core/strings.h"

namespace warpglass {
namespace {

std::int64_t majorVersionOf(const std::filesystem::path& compiler) {
  static std::mutex mutex;
  static std::map<std::string, std::int64_t> known;
  const std::scoped_lock lock(mutex);
  std::int64_t& version = known[identityOf(compiler)];
  if (version == 0) version = leadingNumber(runToEnd({{compiler, "-dumpversion"}}, {}).output);
  return version;
}

}  // namespace

HostCompiler HostCompiler::find() {
  const auto usual = findOnPath("g++");
  if (!usual) return {.whyNone = say("nvcc needs g++ to compile host code. Install g++.")};
  const std::optional<std::int64_t> newest = newestGccOfNvcc();
  if (!newest || majorVersionOf(*usual) <= *newest) return {};

  if (const char* chosen = std::getenv("NVCC_CCBIN"); chosen && *chosen) return {.forCpp = chosen};
  constexpr std::int64_t kOldestGcc = 9;
  for (std::int64_t version = *newest; version >= kOldestGcc; --version) {
    if (const auto older = findOnPath(fmt::format("g++-{}", version))) {
      return {*older, findOnPath(fmt::format("gcc-{}", version)).value_or("")};
    }
  }
  // These may name a compiler too, as they do in a conda environment.
  if (std::getenv("NVCC_PREPEND_FLAGS") || std::getenv("NVCC_APPEND_FLAGS")) return {};
  return {.whyNone = say("nvcc takes no g++ newer than %1, and this system's is %2. Install g++-%1 beside it.", *newest,
                         majorVersionOf(*usual))};
}

std::map<std::string, std::string> HostCompiler::addedTo(std::map<std::string, std::string> variables) const {
  if (!forCpp.empty()) variables["NVCC_CCBIN"] = forCpp;
  return variables;
}

}  // namespace warpglass
