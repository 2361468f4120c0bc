#include "compiler/launch_hints.h"

#include <bit>

#include "compiler/compiler.h"
#include "compiler/constant_skimmer.h"
#include "core/demangle.h"
#include "core/strings.h"

namespace warpglass {
namespace {

/// The position of the kernel's name in `name<…><<<` or `name<<<`.
std::size_t launchedName(const ConstantSkimmer& tokens, std::size_t chevrons) {
  constexpr std::size_t kMostTemplateTokens = 64;
  std::size_t at = chevrons - 1;
  for (int depth = 0; chevrons - at < kMostTemplateTokens; --at) {
    if (depth == 0 && tokens[at] != ">") break;
    depth += (tokens[at] == ">") - (tokens[at] == "<");
  }
  return at;
}

/// The position of <<< in the first launch of that kernel, or of any if `name` is empty.
std::size_t launchOf(const ConstantSkimmer& tokens, std::string_view name) {
  std::size_t at = tokens.find("<<<");
  while (at < tokens.size() && !name.empty() && tokens[launchedName(tokens, at)] != name) {
    at = tokens.find("<<<", at + 1);
  }
  return at;
}

/// The position of the name in that kernel's definition, or in the first kernel's if `name` is empty.
std::size_t definedName(const ConstantSkimmer& tokens, std::string_view name) {
  for (std::size_t at = tokens.find("__global__"); at < tokens.size(); at = tokens.find("__global__", at)) {
    at = tokens.find("(", at);
    if (tokens[at - 1] == "__launch_bounds__") at = tokens.find("(", tokens.closing(at));
    const std::size_t found = at - 1;
    at = tokens.closing(at);
    if ((name.empty() || tokens[found] == name) && tokens[at + 1] == "{") return found;
  }
  return tokens.size();
}

/// What the kernel's body shows of the launch that it expects.
class KernelBody {
 public:
  KernelBody(const ConstantSkimmer& tokens, std::size_t name)
      : tokens_(tokens), begin_(tokens.find("{", name)), end_(tokens.closing(begin_)) {}

  Dim3 block() const {
    const int axes = uses("threadIdx", 2) ? 3 : uses("threadIdx", 1) ? 2 : 1;
    if (axes == 3) return {8, 8, 8};
    const std::optional<std::int64_t> side = sharedSide();
    if (axes == 2) return side && *side <= kWarpSize ? Dim3{*side, *side} : Dim3{16, 16};
    const auto names = [&](std::string_view word) { return tokens_.find(word, begin_) < end_; };
    const bool worksByWarps = std::ranges::any_of(
        std::array{"__shfl_sync", "__shfl_down_sync", "__shfl_up_sync", "__shfl_xor_sync", "wmma"}, names);
    if (!side && worksByWarps) return {kWarpSize};
    return {side && *side <= 1024 ? *side : 64};
  }

  Dim3 grid() const {
    Dim3 grid;
    for (int axis = 0; axis < 3; ++axis) grid[axis] = !uses("blockIdx", axis) ? 1 : uses("blockIdx", 2) ? 2 : 4;
    return grid;
  }

  bool hasDynamicSharedMemory() const {
    for (std::size_t at = tokens_.find("__shared__"); at < end_; at = tokens_.find("__shared__", at + 1)) {
      if (tokens_[at - 1] == "extern") return true;
    }
    return false;
  }

 private:
  /// A kernel that never names `index` may leave that to a device function above it.
  bool uses(std::string_view index, int axis) const {
    const bool namesIndices = tokens_.find("threadIdx", begin_) < end_ || tokens_.find("blockIdx", begin_) < end_;
    for (std::size_t at = namesIndices ? begin_ : 0; at < end_; ++at) {
      if (tokens_[at] == "__global__") at = std::min(tokens_.closing(tokens_.find("{", at)), end_);
      if (tokens_[at] == index && tokens_[at + 2] == std::string_view("xyz").substr(axis, 1)) return true;
    }
    return false;
  }

  /// A shared array mostly has an element for each thread, and perhaps a halo or padding.
  std::optional<std::int64_t> sharedSide() const {
    const std::size_t bracket = tokens_.find("[", tokens_.find("__shared__", begin_));
    if (bracket >= end_) return std::nullopt;
    const double size = tokens_.numberAt(bracket + 1).value_or(0);
    if (size < 2) return std::nullopt;
    const auto whole = static_cast<std::uint64_t>(size);
    return static_cast<std::int64_t>(tokens_[bracket + 2] == "]" ? whole : std::bit_floor(whole));
  }

  const ConstantSkimmer& tokens_;
  std::size_t begin_, end_;
};

/// From the last `cudaMalloc(&name, bytes)` above the name's use.
std::optional<std::int64_t> allocatedBytes(const ConstantSkimmer& tokens, std::size_t use) {
  if (!isIdentifier(tokens[use]) || (tokens[use + 1] != "," && tokens[use + 1] != ")")) return std::nullopt;
  for (std::size_t at = use; at-- > 0;) {
    if (tokens[at] != "cudaMalloc" && tokens[at] != "cudaMallocManaged") continue;
    const std::size_t comma = tokens.find(",", at);
    if (tokens[comma - (tokens[comma - 1] == ")" ? 2 : 1)] != tokens[use]) continue;
    const double bytes = tokens.numberAt(comma + 1).value_or(0);
    return bytes >= 1 ? std::optional(static_cast<std::int64_t>(bytes)) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

LaunchHints launchHintsOf(const KernelSource& source) {
  if (std::ssize(source.text) > kMaxSourceBytes) return {};
  const ConstantSkimmer tokens(source);
  LaunchHints hints{std::string(bareName(source.entry))};
  if (definedName(tokens, hints.entry) == tokens.size()) hints.entry.clear();
  const std::size_t launch = launchOf(tokens, hints.entry);
  const bool isLaunched = launch < tokens.size();
  if (hints.entry.empty()) hints.entry = tokens[isLaunched ? launchedName(tokens, launch) : definedName(tokens, {})];

  std::vector<std::size_t> settings = isLaunched ? tokens.itemsOf(launch) : std::vector<std::size_t>();
  settings.resize(3, tokens.size());
  const KernelBody body(tokens, definedName(tokens, hints.entry));
  const std::optional<Dim3> grid = tokens.extentAt(settings[0]);
  hints.shape = {grid.value_or(body.grid()), tokens.extentAt(settings[1]).value_or(body.block())};
  // A program that leaves the size out has made a mistake, which the run is to show.
  if (const auto bytes = tokens.numberAt(settings[2]); bytes && *bytes >= 0) {
    hints.shape.sharedBytes = static_cast<std::int64_t>(*bytes);
  } else if (body.hasDynamicSharedMemory() && (!isLaunched || settings[2] < tokens.size())) {
    hints.shape.sharedBytes = 16 * std::min<std::int64_t>(hints.shape.block.volume(), 1024);
  }

  if (!isLaunched || !grid) return hints;  // The program's sizes suit only its own grid.
  constexpr std::size_t kMostArguments = 64;
  for (const std::size_t at : tokens.itemsOf(tokens.closing(launch) + 1)) {
    if (hints.arguments.size() == kMostArguments) break;
    hints.arguments.push_back({tokens.numberAt(at), allocatedBytes(tokens, at)});
  }
  return hints;
}

}  // namespace warpglass
