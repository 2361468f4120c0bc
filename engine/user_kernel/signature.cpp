// Describes a kernel to a client.
#include "ptx/outline.h"
#include "user_kernel/user_kernel.h"

namespace warpglass {
namespace {

/// Of the entry and the functions that it may call.
std::vector<PtxOfLine> ptxByLine(const CompiledKernel& kernel) {
  const ptx::Unit unit = ptx::outline(kernel.ptx);
  const int ownFile = ptx::fileNumber(unit, kCompiledFileName);
  std::map<int, std::string> byLine;
  for (const ptx::Function* function : ptx::usageOf(unit, kernel.loweredName).functions) {
    const std::vector<int> located = ptx::linesIn(ownFile, *function);
    for (const ptx::Statement& statement : function->statements) {
      if (statement.location < 0 || located[statement.location] == 0) continue;
      std::string text(statement.text);
      std::erase(text, '\t');
      byLine[located[statement.location]].append(text).push_back('\n');
    }
  }
  std::vector<PtxOfLine> lines;
  lines.reserve(byLine.size());
  for (auto& [line, instructions] : byLine) lines.push_back({line, std::move(instructions)});
  return lines;
}

Signature describe(Plan plan, const Context& context) {
  const user_kernel::UserBuild build = user_kernel::buildUserKernel(plan, context);
  user_kernel::guessLaunch(plan, build, context);
  const auto optimised = build.optimised(context);
  Signature signature{.messages = optimised->warnings,
                      .entries = optimised->entries,
                      .entry = optimised->name,
                      .parameters = user_kernel::describeParameters(plan, build, context),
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
