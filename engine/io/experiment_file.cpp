#include "io/saved_formats.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"

namespace warpglass {

namespace fs = std::filesystem;

std::string formatExperiment(const Experiment& experiment) {
  return codec::writeDocument(codec::Format::Json,
                              [&](const codec::Out& out) { codec::encodeFile(out, kExperimentFile, experiment); });
}

Experiment parseExperiment(std::string_view json) {
  Experiment experiment;
  codec::readDocument(json, codec::Format::Json, codec::UnknownKeys::Refuse,
                      [&](const codec::In& in) { codec::decodeFile(in, kExperimentFile, experiment); });
  return experiment;
}

Experiment readExperimentFile(const fs::path& path) {
  const std::string json = readFile(path, kMaxExperimentBytes);
  Experiment experiment;
  try {
    experiment = parseExperiment(json);
  } catch (const Refusal& refusal) {
    throw Refusal(say("Cannot open the experiment %1. %2", path.string(), refusal.message()));
  }
  rebaseInputFiles(experiment, path.parent_path());
  if (experiment.is<UserKernel>() && !experiment.kernel().source.fileName.empty()) {
    KernelSource& source = experiment.kernel().source;
    if (source.text.empty()) {
      source.fileName = (path.parent_path() / source.fileName).string();
      source.text = readKernelFile(source.fileName).text;
    }
  }
  return experiment;
}

void writeExperimentFile(const fs::path& path, const Experiment& experiment) {
  writeFile(path, {formatExperiment(seenFrom(experiment, path))});
}

KernelSource readKernelFile(const fs::path& path) { return {path.string(), readFile(path, kMaxSourceBytes)}; }

}  // namespace warpglass
