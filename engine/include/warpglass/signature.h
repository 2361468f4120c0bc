// What a kernel's text asks for: the form for its arguments is built from this.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "warpglass/experiment.h"
#include "warpglass/finding.h"

namespace warpglass {

struct KernelParameter {
  enum class Kind { Number, Pointer, Struct };
  std::string name;  ///< Made up, if the text gives none.
  std::string type;  ///< As C++ spells it; a struct's with its fields.
  Kind kind = Kind::Number;
  std::string suggestion;            ///< A spec that suits the type, the launch and the operation.
  std::vector<std::string> choices;  ///< Other specs to offer.

  WARPGLASS_FIELDS(name, type, kind, suggestion, choices)
};
WARPGLASS_NAMES(KernelParameter::Kind, "number", "pointer", "struct")

/// A `__constant__` or `__device__` variable.
struct KernelSymbol {
  std::string name, type;
  bool isConstant = false;

  WARPGLASS_FIELDS(name, type, isConstant)
};

/// The optimised instructions that came from one line of the text.
struct PtxOfLine {
  int line = 0;
  std::string instructions;

  WARPGLASS_FIELDS(line, instructions)
};

struct Signature {
  std::vector<Finding> messages;     ///< The compiler's errors and warnings.
  std::vector<std::string> entries;  ///< The text's kernels. A template is among them only once it is instantiated.
  std::string entry;                 ///< Empty if the text does not compile or the choice is open; so is all below.
  Text whyNoEntry;                   ///< When the choice is open.
  std::vector<KernelParameter> parameters;
  std::vector<KernelSymbol> symbols;
  std::vector<PtxOfLine> ptx;  ///< Ascending.

  WARPGLASS_FIELDS(messages, entries, entry, whyNoEntry, parameters, symbols, ptx)
};

/// Compiles the experiment's own kernel, or else its implementation's. To guess the size of a buffer, it may
/// simulate a few blocks.
struct ReadSignature {
  using Answer = Signature;
  Experiment experiment;

  WARPGLASS_FIELDS(experiment)
};

/// One kept launch of a program's run, as a kernel of the user's own: with its real arguments and inputs, and its
/// output as the reference. Refused for a launch with an argument that no spec can stand for.
struct ExtractLaunch {
  using Answer = Experiment;
  std::uint64_t run = 0;  ///< Result::id
  int launch = 0;         ///< Its place in Result::launches.

  WARPGLASS_FIELDS(run, launch)
};

/// The argument `*=auto`. Beside it the others go to the parameters of their names, in any order, and what is missing
/// is guessed: arguments, entry and launch.
inline Binding guessTheRest() { return {"*", "auto"}; }
bool guessesTheRest(const UserKernel& kernel);
/// The spec of the argument of that name; empty if there is none.
std::string givenSpec(const UserKernel& kernel, std::string_view name);

}  // namespace warpglass
