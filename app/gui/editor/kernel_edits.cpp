#include "editor/kernel_edits.h"

#include <QRegularExpression>
#include <algorithm>

#include "model/words.h"
#include "warpglass/json.h"
#include "warpglass/program_files.h"

namespace warpglass::gui {

Experiment ownKernel(const Experiment& current, KernelSource source) {
  return {.seed = current.seed,
          .code = UserKernel{std::move(source), {guessTheRest()}},
          .device = current.device,
          .inspect = current.inspect,
          .timeoutSeconds = current.timeoutSeconds};
}

Experiment ownProgram(const Experiment& current, UserProgram program) {
  Experiment experiment = ownKernel(current, {});
  experiment.code = std::move(program);
  return experiment;
}

Experiment ownExperimentOf(const Experiment& current, const std::vector<std::string>& paths) {
  if (paths.size() == 1 && (paths[0].ends_with(".cu") || paths[0].ends_with(".cuh"))) {
    KernelSource source = readKernelFile(paths[0]);
    if (!definesMain(source.text) || !isCompiledFile(paths[0])) return ownKernel(current, std::move(source));
  }
  UserProgram program = readProgramFiles(paths);
  attachHeaders(program);
  program.confined = false;
  return ownProgram(current, std::move(program));
}

bool definesMain(const std::string& text) {
  static const QRegularExpression comment(R"(//.*|/\*[\s\S]*?\*/)"), main(R"(\b(int|void|auto)\s+main\s*\()");
  return text.find("main") != std::string::npos && toQt(text).remove(comment).contains(main);
}

std::vector<SourceFile> ownFilesOf(const Experiment& experiment) {
  if (experiment.is<UserProgram>()) return experiment.program().files;
  if (experiment.is<BuiltIn>()) return {};
  return {{experiment.kernel().source.fileName, experiment.kernel().source.text}};
}

KernelSource starterKernel() {
  return {.text = R"(// Write or paste any __global__ function,
// or a whole program. Ctrl+Enter runs it.
__global__ void square(const float* in,
                       float* out, int n) {
  int i = blockIdx.x * blockDim.x
          + threadIdx.x;
  if (i < n) out[i] = in[i] * in[i];
}
)"};
}

void setReferenceOperation(Experiment& experiment, const std::string& operation) {
  if (experiment.operation == operation) return;
  const UserKernel before = experiment.kernel();
  experiment = ownKernel(experiment, before.source);
  experiment.operation = operation;
  experiment.kernel().symbols = before.symbols;
  experiment.kernel().fuseMultiplyAdd = before.fuseMultiplyAdd;
}

std::string chosenArgument(const UserKernel& kernel, const std::vector<KernelParameter>& parameters,
                           std::size_t index) {
  if (guessesTheRest(kernel)) return givenSpec(kernel, parameters[index].name);
  return index < kernel.arguments.size() ? kernel.arguments[index].spec : "";
}

void chooseArgument(UserKernel& kernel, const std::vector<KernelParameter>& parameters, std::size_t index,
                    const std::string& spec) {
  std::vector<Binding>& arguments = kernel.arguments;
  if (!guessesTheRest(kernel)) {
    // A full list, as from the command line, keeps its labels: other settings may name its buffers by them.
    if (arguments.size() == parameters.size() && !spec.empty()) {
      arguments[index].spec = spec;
      return;
    }
    arguments.resize(std::min(arguments.size(), parameters.size()));
    for (std::size_t each = 0; each < arguments.size(); ++each) arguments[each].name = parameters[each].name;
    arguments.push_back(guessTheRest());
  }
  std::erase_if(arguments, [&](const Binding& argument) { return argument.name == parameters[index].name; });
  if (!spec.empty()) arguments.push_back({parameters[index].name, spec});
}

}  // namespace warpglass::gui
