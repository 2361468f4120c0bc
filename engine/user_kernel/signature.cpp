// Describes a kernel to a client.
#include "compiler/ptx_outline.h"
#include "core/strings.h"
#include "user_kernel/user_kernel.h"

namespace warpglass {
namespace {

/// Of the entry and the device functions; the file's other kernels are left out.
std::vector<PtxOfLine> ptxByLine(const CompiledKernel& kernel) {
  const std::vector<int> sourceLines = sourceLinesOf(kernel.ptx);
  std::map<int, std::string> byLine;
  bool isWanted = false;
  std::size_t index = 0;
  for (const std::string_view whole : splitAt(kernel.ptx, '\n')) {
    const int sourceLine = sourceLines[index++];
    if (whole.starts_with('.')) {
      if (contains(whole, ".func")) isWanted = true;
      if (contains(whole, ".entry ")) isWanted = between(whole, ".entry ", "(") == kernel.loweredName;
    }
    std::string line(trimmed(before(whole, "//")));
    if (!isWanted || sourceLine == 0 || line.empty() || line.starts_with('.') || line == "{" || line == "}") continue;
    std::erase(line, '\t');
    byLine[sourceLine].append(line).push_back('\n');
  }
  std::vector<PtxOfLine> lines;
  lines.reserve(byLine.size());
  for (auto& [line, instructions] : byLine) lines.push_back({line, std::move(instructions)});
  return lines;
}

Signature describe(const Plan& plan, const Context& context) {
  const operations::UserBuild build = operations::buildUserKernel(plan, context);
  CompileOptions options = build.options;
  options.build = Build::Optimised;
  const auto optimised = compile(build.source, options, context.stop);
  Signature signature{.messages = optimised->warnings,
                      .entries = optimised->entries,
                      .entry = optimised->name,
                      .parameters = operations::describeParameters(plan, build, context),
                      .ptx = ptxByLine(*optimised)};
  for (const auto& [name, variable] : optimised->variables) {
    const auto type = build.info.variables.find(name);
    if (type != build.info.variables.end())
      signature.symbols.push_back({name, type->second->name, variable.isConstant});
  }
  return signature;
}

}  // namespace

Signature readSignature(const Plan& plan, const Context& context) {
  try {
    return describe(plan, context);
  } catch (const CompileFailure& failure) {
    return {.messages = failure.findings()};
  } catch (const UnclearEntry& unclear) {
    return {.entries = unclear.entries(), .whyNoEntry = unclear.message()};
  }
}

}  // namespace warpglass
