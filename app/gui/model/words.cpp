#include "model/words.h"

#include <QCoreApplication>
#include <QStringList>
#include <algorithm>

#include "warpglass/catalog.h"
#include "warpglass/command.h"
#include "warpglass/program.h"
#include "warpglass/result.h"
#include "warpglass/signature.h"

namespace warpglass::gui {

QString tr(const char* english) { return QCoreApplication::translate("warpglass", english); }

QString toQt(const Text& text) {
  return toQt(text.render([](const std::string& pattern) { return tr(pattern.c_str()).toStdString(); }));
}

QString axisText(const std::string& name) {
  if (name == "row") return tr("row");
  if (name == "column") return tr("column");
  if (name == "slice") return tr("slice");
  return name == "product" ? tr("product") : toQt(name);
}

QString countText(std::int64_t count) { return toQt(grouped(count)); }

QString durationText(double microseconds) { return toQt(duration(microseconds)); }

QString plainToolTip(const QString& plain) {
  return plain.isEmpty() ? plain : "<p style='white-space:pre-wrap'>" + plain.toHtmlEscaped() + "</p>";
}

QString literalMenuText(QString plain) { return plain.replace('&', "&&"); }

QString kernelName(const Experiment& experiment) {
  if (experiment.is<UserProgram>()) return toQt(nameOf(experiment.program()));
  if (experiment.is<BuiltIn>()) return toQt(experiment.implementation);
  const std::vector<Binding>& arguments = experiment.kernel().arguments;
  const KernelSource& source = experiment.kernel().source;
  // A text with a file of its own has only the rung's arguments and launch.
  if (!experiment.implementation.empty() && source.fileName.empty() &&
      (arguments.empty() || arguments == std::vector{guessTheRest()})) {
    return tr("%1 (edited)").arg(toQt(experiment.implementation));
  }
  const std::string& name = source.entry.empty() ? source.fileName : source.entry;
  return name.empty() ? tr("your kernel") : toQt(name).section('/', -1);
}

QString problemText(const Experiment& experiment) {
  if (experiment.is<UserProgram>()) return toQt(joinCommand(experiment.program().arguments));
  // A notebook may hold an operation that this version lacks.
  const auto operation = std::ranges::find(catalog(), experiment.operation, &OperationInfo::name);
  if (operation == catalog().end()) return toQt(experiment.operation);
  QStringList parts{toQt(operation->name)};
  for (const ParameterInfo& parameter : operation->parameters) {
    const auto given = experiment.parameters.find(parameter.name);
    if (given == experiment.parameters.end()) continue;
    const bool essential = parameter.kind == ParameterInfo::Kind::Size || parameter.name == kTypeParameter;
    if (essential || (parameter.byDefault && formatValue(*parameter.byDefault) != formatValue(given->second))) {
      parts << toQt(parameter.name + "=" + formatValue(given->second));
    }
  }
  return parts.join(", ");
}

QString sizesText(const Experiment& experiment) {
  const auto operation = std::ranges::find(catalog(), experiment.operation, &OperationInfo::name);
  if (operation == catalog().end()) return {};
  QStringList parts;
  for (const ParameterInfo& parameter : operation->parameters) {
    const auto given = experiment.parameters.find(parameter.name);
    if (given == experiment.parameters.end() || parameter.kind != ParameterInfo::Kind::Size) continue;
    parts << toQt(parameter.name + "=" + formatValue(given->second));
  }
  return parts.join(", ");
}

QStringList settingsUnlike(const Experiment& experiment, const Experiment& other) {
  QStringList settings;
  for (const auto& [name, value] : experiment.parameters) {
    const auto others = other.parameters.find(name);
    if (experiment.operation != other.operation || others == other.parameters.end()) continue;
    if (formatValue(value) != formatValue(others->second)) settings << toQt(name + "=" + formatValue(value));
  }
  if (experiment.operation != other.operation) return settings;
  const auto addExtent = [&](const char* name, const std::optional<Dim3>& own, const std::optional<Dim3>& others) {
    if (own && own != others) settings << name + toQt(formatExtent(*own)).remove(' ');
  };
  addExtent("block=", experiment.block, other.block);
  addExtent("grid=", experiment.grid, other.grid);
  if (experiment.sharedBytes && experiment.sharedBytes != other.sharedBytes)
    settings << QString("shared=%1").arg(*experiment.sharedBytes);
  if (!experiment.is<UserKernel>() || !other.is<UserKernel>()) return settings;
  const auto& defines = other.kernel().source.defines;
  for (const auto& [name, value] : experiment.kernel().source.defines) {
    if (!defines.contains(name) || defines.at(name) != value) settings << toQt(name) + '=' + toQt(value);
  }
  return settings;
}

QString launchesText(const ProgramRun& run) {
  return run.launchesMade == 1 ? tr("1 launch") : tr("%1 launches").arg(countText(run.launchesMade));
}

QString captionOf(const Result& result) {
  QString kernel = kernelName(result.experiment);
  if (const LaunchInfo* launch = result.launch(); launch && !launch->fromLibrary && !result.program) {
    kernel += toQt(formatLaunch(launch->shape));
  }
  QStringList parts{problemText(result.experiment), kernel,
                    result.onlyEstimated    ? tr("estimated only")
                    : result.device.isGpu() ? toQt(result.device.name)
                                            : tr("simulated on the CPU")};
  if (result.partlySearched()) parts << toQt(result.search->leftOut);
  parts.removeAll(QString());
  return parts.join("  ·  ");
}

}  // namespace warpglass::gui
