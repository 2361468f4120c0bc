// The parts of planning the user's own kernel.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/debug_info.h"
#include "plan/plan.h"
#include "warpglass/array_file.h"
#include "warpglass/signature.h"

namespace warpglass {

/// Puts the experiment's own kernel, with its arguments and buffers, into planOperation's plan. It compiles, to learn
/// the signature. Throws Refusal, and CompileFailure.
void planUserKernel(Plan& plan, const Context& context);

/// `plan` is planOperation's. Throws Refusal, but a text that does not compile is an answer.
Signature readSignature(const Plan& plan, const Context& context);

namespace user_kernel {

/// The text that a plan's main launch is to run, compiled for its types.
struct UserBuild {
  KernelSource source;  ///< With the entry and the macros that it takes over from the implementation.
  CompileOptions options;
  std::shared_ptr<const CompiledKernel> debug;
  DebugInfo info;
  std::vector<SourceVariable> parameters;  ///< All have names.

  std::shared_ptr<const CompiledKernel> optimised(const Context& context) const;
  std::string declaration() const;  ///< "add(const float* a, int n)"
};

/// Throws CompileFailure, and Refusal.
UserBuild buildUserKernel(const Plan& plan, const Context& context);

/// The implementation's arguments for these parameters: by name if all their names are known, or else in order.
/// Nothing if they do not fit.
std::optional<std::vector<Argument>> keptArguments(const Plan& plan, const std::vector<SourceVariable>& parameters);
/// What the operation offers under a parameter's name, whatever its case, if it suits the parameter's type.
std::optional<Argument> offeredByName(const Plan& plan, const SourceVariable& parameter);
/// An argument converted to a parameter's type; nothing if it is of another kind or does not fit.
std::optional<Argument> adapted(const Argument& argument, const SourceVariable& parameter);

/// The text's variables that the entry may use and that the compiler described, by their names in C++.
std::vector<std::string> usedVariables(const UserBuild& build);

struct PossibleEntries {
  std::vector<std::string> names;
  bool hasMain = false;
  std::string ptx;
};
/// The kernels that the entry of the plan's own text may mean. Throws CompileFailure, and Refusal.
PossibleEntries possibleEntries(const Plan& plan, const Context& context);

/// With what the experiment gives of its launch. The likeliest comes first.
std::vector<LaunchShape> likelyLaunches(const Experiment& experiment, const UserBuild& build);
/// Completes the launch of a kernel that guessesTheRest and has no operation, in the plan's experiment.
void guessLaunch(Plan& plan, const UserBuild& build, const Context& context);
/// With arguments to suggest.
std::vector<KernelParameter> describeParameters(const Plan& plan, const UserBuild& build, const Context& context);
/// Turns the arguments of a kernel that guessesTheRest into a full list, in the plan's experiment.
void guessArguments(Plan& plan, const UserBuild& build, const Context& context);

/// What the simulator saw in some blocks.
struct Trial {
  std::map<std::string, std::int64_t> reachBytes;  ///< By buffer, the end of the farthest access.
  bool overrunsShared = false;
  bool strays = false;  ///< It followed a pointer to no buffer.
};
/// `plan` is planOperation's.
Trial runTrial(Plan plan, const Context& context);

/// Makes the kernel's buffers, and gives the arguments that its specs stand for.
std::vector<Argument> bindArguments(Plan& plan, const UserBuild& build);

/// What the user's own program would need, and what of the text does not run. `plan` has its step.
void addNotes(Plan& plan, const UserBuild& build, const Context& context);

/// These put --symbol, --input and --expect into a plan that has its buffers and its step.
void setSymbols(Plan& plan, const UserBuild& build, const Context& context);
void fillOwnBuffers(Plan& plan);
void expectFiles(Plan& plan, const Context& context);

/// With a file's contents read, from UserKernel::files if it is there.
Fill loaded(const Plan& plan, Fill fill, const ShapeCheck& checkShape = {});
/// Loaded, and in the tensor's shape if either of them is flat and their sizes agree.
Fill loadedFor(const Plan& plan, const Fill& fill, const TensorInfo& tensor);
/// Without padding, and with axes named by their number.
TensorInfo shapedTensor(const std::string& name, DataType type, Role role, const std::vector<std::int64_t>& shape);
const TensorInfo* findTensor(const Plan& plan, std::string_view name);

}  // namespace user_kernel
}  // namespace warpglass
