#include "warpglass/sweep.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "compiler/source_text.h"
#include "core/arithmetic.h"
#include "core/strings.h"
#include "warpglass/catalog.h"
#include "warpglass/command.h"
#include "warpglass/input_files.h"
#include "warpglass/requests.h"
#include "warpglass/signature.h"

namespace warpglass {
namespace {

std::vector<std::string> wordsOf(std::string_view list, char separator, std::string_view whole) {
  std::vector<std::string> words;
  for (const std::string_view piece : splitAt(list, separator)) {
    if (trimmed(piece).empty()) throw Refusal(say("“%1” is not of the form KEY=V1,V2,…", whole), Culprit::Sweep);
    words.emplace_back(trimmed(piece));
  }
  return words;
}

bool isParameter(const Experiment& experiment, const std::string& key) {
  return !experiment.operation.empty() &&
         std::ranges::count(findOperation(experiment.operation).parameters, key, &ParameterInfo::name) != 0;
}

Refusal refusalOfLooseKey(const std::string& key) {
  return Refusal(say("There is no “%1” to sweep. Use grid or block, give a scalar its place among the arguments with "
                     "--arg %1=1, or name a macro with --define %1=1.",
                     key),
                 Culprit::Sweep);
}

/// Returns whether the kernel has such an argument, or may have such a macro.
bool assignToKernel(UserKernel& kernel, const std::string& key, const std::string& value) {
  if (const auto given = std::ranges::find(kernel.arguments, key, &Binding::name); given != kernel.arguments.end()) {
    given->spec = value;
    return true;
  }
  KernelSource& source = kernel.source;
  const std::string code = codeOf(source.text);
  if (declaresParameter(code, key)) {
    if (!guessesTheRest(kernel)) throw refusalOfLooseKey(key);
    kernel.arguments.push_back({key, value});
    return true;
  }
  const bool mayBeMacro =
      isIdentifier(key) && (source.defines.contains(key) || mentionsName(code, key) || !source.includeFolders.empty());
  if (mayBeMacro) source.defines[key] = value;
  return mayBeMacro;
}

/// Refuses a key that the experiment does not have. Whether the value suits it is for the run to say.
void assign(Experiment& experiment, const std::string& key, const std::string& value) {
  if (experiment.is<UserProgram>()) {
    if (!isIdentifier(key))
      throw Refusal(say("Only a macro of a whole program can be swept, and “%1” is none.", key), Culprit::Sweep);
    experiment.program().defines[key] = value;
    return;
  }
  if (key == "impl" && !experiment.operation.empty()) {
    experiment.implementation = findImplementation(findOperation(experiment.operation), value).name;
  } else if (key == "grid" || key == "block") {
    (key == "grid" ? experiment.grid : experiment.block) = parseExtent(key, value);
  } else if (isParameter(experiment, key)) {
    experiment.parameters[key] = parseValue(value);
  } else if (!experiment.is<UserKernel>() || !assignToKernel(experiment.kernel(), key, value)) {
    if (experiment.operation.empty()) throw refusalOfLooseKey(key);
    throw Refusal(say("There is no “%1” to sweep. Use impl, grid, block or a parameter: %2.", key,
                      listOf(findOperation(experiment.operation).parameters, &ParameterInfo::name)),
                  Culprit::Sweep);
  }
}

}  // namespace

std::string SweepAxis::name() const { return fmt::format("{}", fmt::join(keys, "+")); }

SweepAxis parseSweepAxis(std::string_view text) {
  return {wordsOf(before(text, "="), '+', text), wordsOf(after(text, "="), ',', text)};
}

std::size_t Sweep::size() const {
  std::int64_t count = 1;
  for (const SweepAxis& axis : axes) count = saturatingProduct({count, std::ssize(axis.values)});
  return count;
}

std::size_t Sweep::placeOf(std::size_t point, std::size_t axis) const {
  for (std::size_t later = axis + 1; later < axes.size(); ++later) point /= axes[later].values.size();
  return point % axes[axis].values.size();
}

std::string Sweep::labelOf(std::size_t point) const {
  std::vector<std::string> parts(axes.size());
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    parts[axis] = axes[axis].name() + "=" + axes[axis].values[placeOf(point, axis)];
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

Experiment Sweep::experimentAt(std::size_t point) const {
  Experiment experiment = base;
  for (std::size_t axis = 0; axis < axes.size(); ++axis) {
    for (const std::string& key : axes[axis].keys) assign(experiment, key, axes[axis].values[placeOf(point, axis)]);
  }
  return experiment;
}

const Result* Sweep::firstRun() const {
  const auto ran = std::ranges::find_if(points, [](const SweepPoint& point) { return point.result.has_value(); });
  return ran == points.end() ? nullptr : &*ran->result;
}

Sweep planSweep(Experiment base, std::vector<SweepAxis> axes) {
  if (axes.empty() || axes.size() > kMaxSweepAxes) {
    throw Refusal(say("A sweep varies one or two settings, not %1.", axes.size()), Culprit::Sweep);
  }
  Sweep sweep{std::move(base), std::move(axes)};
  if (sweep.size() == 0 || sweep.size() > kMaxSweepPoints) {
    throw Refusal(say("The sweep has %1 points, but it must have from 1 to %2.", sweep.size(), kMaxSweepPoints),
                  Culprit::Sweep);
  }
  std::set<std::string> keys;
  Experiment trial = sweep.base;
  for (const SweepAxis& axis : sweep.axes) {
    for (const std::string& key : axis.keys) {
      if (!keys.insert(key).second) throw Refusal(say("“%1” is swept twice.", key), Culprit::Sweep);
      for (const std::string& value : axis.values) assign(trial, key, value);
    }
  }
  return sweep;
}

std::vector<std::filesystem::path> inputFilesOf(const Sweep& sweep) {
  std::set<std::filesystem::path> files;
  for (std::size_t point = 0; point < sweep.size(); ++point) {
    std::ranges::move(inputFilesOf(sweep.experimentAt(point)), std::inserter(files, files.end()));
  }
  return {files.begin(), files.end()};
}

SweepPoint runSweepPoint(Engine& engine, const Sweep& sweep, std::size_t point, const Context& context) {
  try {
    const Experiment experiment = sweep.experimentAt(point);
    return {sweep.onlyEstimates ? engine.ask(EstimateRun{experiment}, context) : engine.ask(Run{experiment}, context)};
  } catch (const Refusal& refusal) {
    // Either would be the answer to every other point too.
    if (refusal.culprit() == Culprit::Link || refusal.culprit() == Culprit::Confinement) throw;
    return {.refusal = refusal.message()};
  }
}

}  // namespace warpglass
