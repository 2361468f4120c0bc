#include <utility>

#include "io/saved_formats.h"
#include "warpglass/files.h"
#include "warpglass/input_files.h"
#include "warpglass/json.h"

namespace warpglass {

namespace {

namespace fs = std::filesystem;

struct DecodedExperiment {
  Experiment experiment;
  std::vector<std::string> namedFiles;  ///< Those of a program that it only names, and that the experiment lacks.
};

DecodedExperiment decodeExperiment(std::string_view json) {
  DecodedExperiment decoded;
  codec::readDocument(json, codec::Format::Json, codec::UnknownKeys::Refuse, [&](const codec::In& in) {
    codec::decodeFile(in, kExperimentFile, decoded.experiment);
    if (!decoded.experiment.is<UserProgram>()) return;
    const std::optional<codec::In> program = in.find(UserProgram::tag), listed = program->find("files");
    std::vector<SourceFile>& files = decoded.experiment.program().files;
    for (std::size_t index = 0; SourceFile & file : std::exchange(files, {})) {
      const bool isNamed = listed->element(index++).kind() == codec::Kind::String;
      isNamed ? decoded.namedFiles.push_back(file.name) : files.push_back(std::move(file));
    }
  });
  return decoded;
}

}  // namespace

std::string formatExperiment(const Experiment& experiment) {
  return codec::writeDocument(codec::Format::Json,
                              [&](const codec::Out& out) { codec::encodeFile(out, kExperimentFile, experiment); });
}

Experiment parseExperiment(std::string_view json) { return decodeExperiment(json).experiment; }

Experiment readExperimentFile(const fs::path& path) {
  const std::string json = readFile(path, kMaxExperimentBytes);
  Experiment experiment;
  try {
    DecodedExperiment decoded = decodeExperiment(json);
    experiment = std::move(decoded.experiment);
    if (!decoded.namedFiles.empty()) addFilesWithin(path.parent_path(), decoded.namedFiles, experiment.program());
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
  const std::string json = formatExperiment(seenFrom(experiment, path));
  if (std::ssize(json) > kMaxExperimentBytes) {
    throw Refusal(say("The experiment %1 would be larger than %2, the most that Warpglass opens.", path.string(),
                      byteSize(kMaxExperimentBytes)));
  }
  writeFile(path, {json});
}

KernelSource readKernelFile(const fs::path& path) { return {path.string(), readFile(path, kMaxSourceBytes)}; }

}  // namespace warpglass
